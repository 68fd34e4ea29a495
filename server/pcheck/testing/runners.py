"""Works out how a repository runs its tests."""

import json
import re
import shutil
from itertools import islice, product
from pathlib import Path

import yaml

from pcheck.formats import patterns
from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files
from pcheck.testing import jvm
from pcheck.testing.launchers import content, managed_pytest

NONE_FOUND = "No test command was found (pytest, npm, cargo, go, Maven or Gradle)"
_PYTEST_FILES = (
    "{pytest.ini,pytest.toml,conftest.py,test_*.py,*_test.py}",
    "{test,tests}/**/{test_*,*_test}.py",
    "{*,src/*}/{test,tests}/{test_*,*_test}.py",
)
_ANY_PYTEST_FILE = "{*,*/*,*/*/*}/{test_*,*_test}.py"
"""It counts only where nothing else does, since it may be a stray script, or belong to a package with its own suite."""
PACKAGE_MANIFESTS = (
    "{*,*/*,*/*/*}/{package.json,pyproject.toml,setup.py,setup.cfg,pytest.ini,go.mod,Cargo.toml,pom.xml}"
)
_NODE_TEST_FILES = (
    "{,src/,lib/}*.test.{js,mjs,cjs}",
    "{test,tests,src}/**/*.test.{js,mjs,cjs}",
    "test/*.{js,mjs,cjs}",
)
_INTERPRETERS = ("bin/python", "Scripts/python.exe")
_PACKAGE_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}


def test_commands(files: Files) -> list[str]:
    """One command for each kind of test suite at the root, since passing half of them is no pass."""
    found = (
        f"{pytest_command(files)} -q" if _uses_pytest(files) else None,
        *_javascript_commands(files),
        "cargo test" if files.find("Cargo.toml") else None,
        "go test ./..." if files.find("go.mod") else None,
        jvm.build_command(files),
    )
    commands = [command for command in found if command]
    if not commands and next(files.walk(_ANY_PYTEST_FILE), None) and not files.find(PACKAGE_MANIFESTS):
        return [f"{pytest_command(files)} -q"]
    return commands


def pytest_command(files: Files) -> str:
    """`python -m pytest` also finds modules in the root, so it is preferred where it is the same pytest."""
    for folder, program in product((".venv", "venv"), _INTERPRETERS):
        # Not `find`, which stays inside the root: an environment is often a link to elsewhere.
        if (files.root / folder / program).exists():
            return shell_line([str(Path(folder, program)), "-m", "pytest"])
    if managed := managed_pytest(files):
        return managed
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
    settings = (content(files, name) for name in ("pyproject.toml", "setup.cfg", "tox.ini"))
    return any(re.search(r"^\[(tool[.:])?pytest\b", text, re.M) for text in settings) or any(
        next(files.walk(pattern), None) for pattern in _PYTEST_FILES
    )


def package_test_script(files: Files, manifest: str = "package.json", name: str = "test") -> str | None:
    script = package_scripts(content(files, manifest)).get(name)
    return None if script is None or "no test specified" in script else script


def package_scripts(manifest: str) -> dict[str, str]:
    """From the text of a package.json."""
    try:
        return {name: each for name, each in json.loads(manifest)["scripts"].items() if isinstance(each, str)}
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}


def _javascript_commands(files: Files) -> list[str]:
    manager = next((name for lock, name in _PACKAGE_MANAGERS.items() if files.find(lock)), "npm")
    if package_test_script(files):
        return [f"{manager} test"]
    if packages := _workspace_packages(files):
        # Each has a command of its own, since each may have another runner and writes its own report.
        return [shell_line(["pnpm", "--dir", folder, "test"]) for folder in packages]
    sources = (
        content(files, path) for pattern in _NODE_TEST_FILES for path, _ in islice(files.walk(pattern), 5)
    )
    return ["node --test"] if any(re.search("""['"]node:test['"]""", source) for source in sources) else []


def _workspace_packages(files: Files) -> list[str]:
    """The folders of a pnpm workspace's packages that have tests."""
    text = content(files, "pnpm-workspace.yaml")
    if not text:
        return []
    try:
        listed = [each.replace("./", "", 1).rstrip("/") for each in yaml.safe_load(text)["packages"]]
    except (yaml.YAMLError, RecursionError, KeyError, TypeError, AttributeError):
        return []
    manifests = [f"{each}/package.json" for each in listed if not patterns.fault(each.removeprefix("!"))]
    left_out = [each[1:] for each in manifests if each.startswith("!")]
    found = {path for each in manifests if not each.startswith("!") for path in files.find(each)}
    return sorted(
        path.removesuffix("/package.json")
        for path in found
        if not patterns.matches([*left_out, "**/node_modules/**"], path) and package_test_script(files, path)
    )
