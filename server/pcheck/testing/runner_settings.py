"""The files that tell a test runner what to run and how, and so could hide a failure without touching a test."""

import configparser
import json
import re
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from pcheck.formats import patterns

_ONLY_FOR_TESTS = (
    "**/{,.}pytest.{ini,toml}",
    "**/{tox.ini,tox.toml,noxfile.py,conftest.py,sitecustomize.py,.rspec,junit-platform.properties}",
    "**/{jest,vitest,ava,karma,playwright}.{config,workspace,setup,conf}.*",
    "**/{.mocharc*,setupTests.*}",
    "**/__mocks__/**",
)
_RUNNER = re.compile(r"\b(?:jest|vitest|mocha)\b| --test\b")
_FILES_OF_SCRIPT_TESTS = ("**/*.{test,spec}.{,c,m}{js,ts}{,x}",)
_SETTINGS_OF_SCRIPTS = ("**/package.json", "**/{vite,vitest}.{config,workspace}.*")
_MAY_SHARE_A_PROCESS = re.compile(r"\b(?:mocha|jasmine|karma|tape|uvu|bun test|isolate|isolation)\b")
_PYTEST_ALONE = re.compile(r"(?!.*(?:\b(?:tox|nox|make)\b|[;&|]))(?:.*[ /\\])?pytest(?: .*)?")
_SECTION_FOR_PYTEST = re.compile(r"^\[\s*(?:pytest|tool:|coverage).*(?:\n(?!\[[\w:.-]+\]$).*)*", re.M)
_PACKAGE_KEYS = ("jest", "mocha", "ava", "vitest")


def is_only_for_tests(path: str) -> bool:
    return patterns.matches(_ONLY_FOR_TESTS, path)


def is_unread_change(path: str, old: str, new: str, commands: Iterable[str]) -> bool:
    """Whether only the settings of tox or nox have changed, where the tests are run without either."""
    name = PurePosixPath(path).name
    if name not in ("tox.ini", "tox.toml", "noxfile.py") or not all(map(_PYTEST_ALONE.fullmatch, commands)):
        return False
    before, after = (_SECTION_FOR_PYTEST.findall("\n".join(text.splitlines())) for text in (old, new))
    return before == after


def keeps_files_apart(path: str, paths: Iterable[str], read: Callable[[str], str]) -> bool:
    """Whether this file of JavaScript tests runs apart from the others, as under jest, vitest and node:test.

    `paths` are all the files of the repository, and `read` gives the text of one.
    """
    if not patterns.matches(_FILES_OF_SCRIPT_TESTS, path):
        return False
    folders = PurePosixPath(path).parents
    files = (each for each in paths if patterns.matches(_SETTINGS_OF_SCRIPTS, each))
    settings = "\n".join(read(each) for each in files if PurePosixPath(each).parent in folders)
    return bool(_RUNNER.search(settings)) and not _MAY_SHARE_A_PROCESS.search(settings)


def with_settings_of(path: str, text: str, other: str) -> str:
    """A file that holds both the runner's settings and the program's, with the runner's as they are in `other`.

    Only package.json is put together from the two, since the code may need the rest of it in order to load.
    """
    name = PurePosixPath(path).name
    with suppress(ValueError, AttributeError, TypeError, configparser.Error):
        if name == "package.json":
            return _package_with_settings_of(text, other)
        if _settings(name, text) != _settings(name, other):
            return other
    return text


def _package_with_settings_of(text: str, other: str) -> str:
    package, other_package = json.loads(text), json.loads(other)
    if _split_package(package)[0] == _split_package(other_package)[0]:
        return text
    settings, rest = _split_package(other_package)[0], _split_package(package)[1]
    scripts = {**rest["scripts"], **settings["scripts"]}
    return json.dumps({**rest, **settings, "scripts": scripts}, indent=2)


def _split_package(package: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The runner's settings, and the rest."""
    settings: dict[str, Any] = {"scripts": {}}
    rest: dict[str, Any] = {"scripts": {}}
    for key, value in package.items():
        if key != "scripts":
            (settings if key in _PACKAGE_KEYS else rest)[key] = value
    for name, script in package.get("scripts", {}).items():
        (settings if "test" in name or _RUNNER.search(str(script)) else rest)["scripts"][name] = script
    return settings, rest


def _settings(name: str, text: str) -> object:
    """What a file says to a test runner. None for a file that says nothing."""
    if name == "pyproject.toml":
        tools = tomllib.loads(text).get("tool", {})
        return tools.get("pytest"), tools.get("tox")
    if name == "setup.cfg":
        parser = configparser.RawConfigParser(strict=False)
        parser.read_string(text)
        return {
            section: dict(parser[section]) for section in parser if section.startswith(("tool:pytest", "tox"))
        }
    if name.startswith("vite.config."):
        return text.partition("test:")[2]
    if name in ("Makefile", "justfile", "pom.xml", "build.gradle", "build.gradle.kts", "Rakefile"):
        return [line.strip() for line in text.split("\n") if _chooses_tests(line)]
    return None


def _chooses_tests(line: str) -> bool:
    return any(
        word in line.lower()
        for word in ("pytest", "jest", "vitest", "go test", "cargo test", "skiptests", "exclude")
    )
