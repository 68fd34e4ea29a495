"""Test results that are kept by content. It is safe to delete them: what cannot be read is a miss."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pcheck.host.files import stamp
from pcheck.host.git import Git
from pcheck.host.store import keep_newest, read_json, write_json
from pcheck.model.errors import PcheckError
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.code.functions import Function
from pcheck.testing.lines import FileLines

VERSION = 1
MOST_RESULTS = 60
_MOST_DETAIL = 2000
_DIGITS = 32
_SLOWDOWN, _GRACE_SECONDS = 3, 10


@dataclass(frozen=True)
class SuiteResult:
    run: Run
    output: str = ""
    """The end of what the runner printed."""
    asked_lines_of: tuple[str, ...] = ()
    lines: Mapping[str, FileLines] = field(default_factory=dict)
    """For those of `asked_lines_of` that could be measured."""
    may_be_reused: bool = True
    """False while it has failures that nothing has explained, which a new run might cure."""
    seconds: float = 0


@dataclass(frozen=True)
class ResultKey:
    content: str
    manner: str
    """How the tests were run, and which of them."""


def hang_limit(usual_seconds: float) -> float:
    """After this long, tests are taken to hang, where other code has let them finish in the usual time."""
    return _SLOWDOWN * usual_seconds + _GRACE_SECONDS


class ResultStore:
    """One file to a run, replaced atomically, so that processes and worktrees share the folder without a lock."""

    def __init__(self, git: Git) -> None:
        self.folder = git.test_results

    @property
    def is_empty(self) -> bool:
        return not any(self.folder.glob("*.json"))

    def get(self, key: ResultKey) -> SuiteResult | None:
        return _in_file(self._path(key))

    def about(self, content: str) -> list[SuiteResult]:
        """The newest first."""
        paths = sorted(self.folder.glob(f"{content[:_DIGITS]}-*.json"), key=lambda path: stamp(path) or (0,))
        return list(filter(None, map(_in_file, reversed(paths))))

    def put(self, key: ResultKey, result: SuiteResult) -> None:
        with suppress(PcheckError):
            write_json(self._path(key), VERSION, _written(result))
            keep_newest(self.folder.glob("*.json"), MOST_RESULTS)

    def _path(self, key: ResultKey) -> Path:
        return self.folder / f"{key.content[:_DIGITS]}-{key.manner[:_DIGITS]}.json"


def _in_file(path: Path) -> SuiteResult | None:
    with suppress(PcheckError, KeyError, TypeError, ValueError, AttributeError):
        return _read(read_json(path, VERSION))
    return None


def _written(result: SuiteResult) -> dict[str, Any]:
    cases = [
        (each.name, each.status, each.file, each.detail[-_MOST_DETAIL:], each.suite)
        for each in result.run.cases
    ]
    return {
        "run": {**asdict(replace(result.run, cases=())), "cases": cases},
        "output": result.output,
        "may_be_reused": result.may_be_reused,
        "seconds": result.seconds,
        "asked_lines_of": result.asked_lines_of,
        "lines": {
            path: {
                "missed": sorted(lines.missed),
                "unrun_functions": list(map(_written_function, lines.unrun_functions)),
                "tests": lines.tests,
            }
            for path, lines in result.lines.items()
        },
    }


def _read(data: dict[str, Any]) -> SuiteResult:
    cases = tuple(Case(name, Status(status), *rest) for name, status, *rest in data["run"]["cases"])
    run = Run(**{**data["run"], "outcome": RunOutcome(data["run"]["outcome"]), "cases": cases})
    lines = {
        path: FileLines(
            frozenset(each["missed"]),
            tuple(_read_function(**one) for one in each["unrun_functions"]),
            {int(line): tests for line, tests in each.get("tests", {}).items()},
        )
        for path, each in data["lines"].items()
    }
    asked = tuple(data["asked_lines_of"])
    return SuiteResult(run, data["output"], asked, lines, data["may_be_reused"], data.get("seconds", 0))


def _written_function(function: Function) -> dict[str, Any]:
    return {key: getattr(function, key) for key in ("name", "line", "first_line", "end_line", "body")}


def _read_function(body: str, **rest: Any) -> Function:
    return Function(**rest, find_body=lambda: body)
