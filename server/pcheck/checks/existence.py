"""`file_exists` and `file_not_exists`."""

from pcheck.checks.context import Context, UndecidedError
from pcheck.formats.wording import series
from pcheck.model.checks.files import FileExists, FileNotExists
from pcheck.model.report import Finding, Judge, Place, Result


def file_exists(name: str, check: FileExists, context: Context) -> Result:
    paths = context.find(check.pattern)
    if not paths:
        return context.missing(name, check.pattern)
    real = list(filter(context.files.is_real, paths))
    if not real:
        raise UndecidedError(
            f"{paths[0]} is a link that leads outside the root, or nowhere", paths=(paths[0],)
        )
    return Result(name, Judge.RULE, f"Found {series(real, most=3)}")


def file_not_exists(name: str, check: FileNotExists, context: Context) -> Result:
    paths = context.find(check.pattern)
    if not paths:
        return Result(name, Judge.RULE, f"Nothing matches {context.fill(check.pattern)}")
    findings = tuple(
        Finding(
            "forbidden-file",
            Place(path),
            f"{path} must not exist",
            check.fix or "Delete or move it.",
            about=path,
            floating=True,
        )
        for path in paths
    )
    return Result(name, Judge.RULE, f"Found {series(paths, most=3)}", findings)
