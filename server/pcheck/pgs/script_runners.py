"""Finds the vitest or jest, and the fast-check, that a test file uses, and writes the command that runs it."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcheck.formats.escaping import shell_line
from pcheck.model.errors import PcheckError
from pcheck.pgs.vacuity.script_probes import with_probes
from pcheck.testing.relocation import link_or_copy

_INJECTED = Path(__file__).with_name("injected")
_OLDEST = {"fast-check": 3, "vitest": 1, "jest": 27}
_CONFIGURATIONS = ("vitest.config.*", "vitest.workspace.*", "vite.config.*", "jest.config.*")
_MODULES_FLAG = "--experimental-vm-modules"


@dataclass(frozen=True)
class ScriptRunner:
    name: str
    """vitest or jest."""
    folder: Path
    """Where it is started."""

    def command(
        self, root: Path, scratch: Path, marks: Mapping[str, Sequence[int]]
    ) -> tuple[str, dict[str, object]]:
        """The command line and the settings of its job. `marks` has each test file, with the steps to watch."""
        package = _package(self.folder, self.name)
        if package is None:
            raise PcheckError(f"{self.name} is not installed; install the project's packages")
        _require_version(package, self.name)
        for file in _INJECTED.glob("*js"):
            shutil.copy(file, scratch)
        script = _test_script(self.folder)
        named = re.search(rf"\b{self.name}\b[^;&|]*? (?:--config|-c)[ =]([\w./-]+)", script)
        has_modules = _MODULES_FLAG in script or _manifest(self.folder).get("type") == "module"
        job: dict[str, object] = {
            "libraries": {file: _library((root / file).parent) for file in marks},
            "probed": dict(_probed_copies(root, scratch, marks)),
            "config": named and named[1],
            "runner": str(package.resolve() / "package.json"),
            "modules": has_modules,
        }
        node = ["node", "--require", str(scratch / "pcheck_probed_files.cjs")]
        files = [str((root / file).resolve()) for file in marks]
        if self.name == "vitest":
            link_or_copy(scratch / "node_modules", package.parent)
            return shell_line([*node, str(scratch / "pcheck_vitest.mjs"), *files]), job
        node += [_MODULES_FLAG] if has_modules else []
        options = ["--testRunner", str(scratch / "pcheck_jest.cjs"), "--coverage=false", "--bail=0", "--ci"]
        options += ["--config", named[1]] if named else []
        return shell_line([*node, str(package / "bin/jest.js"), *options, "--runTestsByPath", *files]), job


def runner_of(root: Path, file: str) -> ScriptRunner:
    """A configuration in the root may list the packages as projects. Without one, each package runs by itself."""
    folder = root
    if "jest" not in _manifest(root) and not any(any(root.glob(each)) for each in _CONFIGURATIONS):
        packages = (root / each for each in Path(file).parents)
        folder = next((each for each in packages if _test_script(each)), root)
    source = b""
    with suppress(OSError):
        source = (root / file).read_bytes()
    if re.search(rb"""["'](@fast-check/)?vitest["']""", source):
        return ScriptRunner("vitest", folder)
    script = _test_script(folder)
    asks_for_jest = re.search(rb"@jest/globals|@fast-check/jest", source) or (
        "jest" in script and "vitest" not in script
    )
    has_only_jest = _package(folder, "jest") and not _package(folder, "vitest")
    return ScriptRunner("jest" if asks_for_jest or has_only_jest else "vitest", folder)


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        found = json.loads((folder / "package.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _test_script(folder: Path) -> str:
    scripts = _manifest(folder).get("scripts")
    return str(scripts.get("test", "")) if isinstance(scripts, dict) else ""


def _package(folder: Path, name: str) -> Path | None:
    places = (each / "node_modules" / name for each in (folder, *folder.parents))
    return next((each for each in places if each.exists()), None)


def _require_version(package: Path, name: str) -> None:
    version = str(_manifest(package).get("version", ""))
    major = version.partition(".")[0]
    if major.isdecimal() and int(major) < _OLDEST[name]:
        raise PcheckError(f"{name} {version} is too old; upgrade to {name} {_OLDEST[name]} or later")


def _library(folder: Path) -> dict[str, str | None]:
    """The files that `import` and `require` of fast-check load in a folder."""
    connectors = filter(None, (_package(folder, f"@fast-check/{name}") for name in ("vitest", "jest")))
    places = (_package(each, "fast-check") for each in (folder, *(each.resolve() for each in connectors)))
    package = next(filter(None, places), None)
    if package is None:
        raise PcheckError("fast-check is not installed; install the project's packages")
    _require_version(package, "fast-check")
    exports = _manifest(package).get("exports", {}).get(".", "lib/fast-check.js")
    imported, required = (_exported(exports, condition) for condition in ("import", "require"))
    return {
        "version": _manifest(package).get("version"),
        "import": str((package / imported).resolve()),
        "require": None if required == imported else str((package / required).resolve()),
    }


def _exported(exports: Any, condition: str) -> str:
    while isinstance(exports, dict):
        exports = exports.get(condition) or exports.get("default")
    return str(exports)


def _probed_copies(
    root: Path, scratch: Path, marks: Mapping[str, Sequence[int]]
) -> Iterator[tuple[str, str]]:
    for number, (file, own) in enumerate(marks.items()):
        with suppress(OSError, UnicodeError):
            source = (root / file).read_text(encoding="utf-8-sig") if own else ""
            if own and (content := with_probes(file, source, set(own))):
                (copy := scratch / f"{number}.probed").write_bytes(content)
                path = (root / file).resolve()
                yield from ((str(path), str(copy)), (path.as_posix(), str(copy)))
