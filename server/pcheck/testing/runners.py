"""Works out how a repository runs its tests."""

import json
import re
import shutil
from itertools import product
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files
from pcheck.model.errors import UnreadableError
from pcheck.testing import jvm

NONE_FOUND = "No test command was found (pytest, npm, cargo, go, Maven or Gradle)"
_PYTEST_FILES = (
    "{pytest.ini,pytest.toml,conftest.py,test_*.py,*_test.py}",
    "{test,tests}/**/{test_*,*_test}.py",
    "{*,src/*}/{test,tests}/{test_*,*_test}.py",
)
_INTERPRETERS = ("bin/python", "Scripts/python.exe")
_PACKAGE_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}


def test_commands(files: Files) -> list[str]:
    """One command for each kind of test suite at the root, since passing half of them is no pass."""
    found = (
        f"{pytest_command(files)} -q" if _uses_pytest(files) else None,
        _package_script(files),
        "cargo test" if files.find("Cargo.toml") else None,
        "go test ./..." if files.find("go.mod") else None,
        jvm.build_command(files),
    )
    return [command for command in found if command]


def pytest_command(files: Files) -> str:
    """`python -m pytest` also finds modules in the root, so it is preferred where it is the same pytest."""
    for folder, program in product((".venv", "venv"), _INTERPRETERS):
        # Not `find`, which stays inside the root: an environment is often a link to elsewhere.
        if (files.root / folder / program).exists():
            return shell_line([str(Path(folder, program)), "-m", "pytest"])
    pytest = shutil.which("pytest")
    for name in ("python", "python3"):
        python = shutil.which(name)
        if python and (not pytest or Path(python).parent == Path(pytest).parent):
            return f"{name} -m pytest"
    return "pytest"


def without_launcher(command: str) -> str:
    """How pytest is started depends on PATH, which differs between a terminal and an editor."""
    return re.sub(r"(?<!\S)python3? -m (?=pytest\b)", "", command)


def _uses_pytest(files: Files) -> bool:
    settings = (_content(files, name) for name in ("pyproject.toml", "setup.cfg", "tox.ini"))
    return any(re.search(r"^\[(tool[.:])?pytest\b", text, re.M) for text in settings) or any(
        next(files.walk(pattern), None) for pattern in _PYTEST_FILES
    )


def package_test_script(files: Files) -> str | None:
    try:
        script = json.loads(_content(files, "package.json"))["scripts"]["test"]
    except (ValueError, KeyError, TypeError):
        return None
    return script if isinstance(script, str) and "no test specified" not in script else None


def _package_script(files: Files) -> str | None:
    manager = next((name for lock, name in _PACKAGE_MANAGERS.items() if files.find(lock)), "npm")
    return f"{manager} test" if package_test_script(files) else None


def _content(files: Files, path: str) -> str:
    try:
        return files.read(path).content
    except UnreadableError:
        return ""
