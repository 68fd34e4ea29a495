"""Maven and Gradle: how to start them, where their reports are, and what javac refused to compile."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pcheck.host.files import Files
from pcheck.model.testruns import Case, Status

_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_MAVEN = re.compile(r"(?<![\w.-])mvnw?(?:\.cmd)?(?=\s|$)")
_GRADLE = re.compile(r"(?<![\w.-])gradlew?(?:\.bat)?(?=\s|$)")
_REPORT_FOLDERS = {"target": ("surefire-reports", "failsafe-reports"), "build": ("test-results",)}
# Maven writes `[ERROR] FILE:[5,9] message`, and Gradle passes on javac's `FILE:5: error: message`.
_COMPILER_ERROR = re.compile(r"^(?:\[ERROR\] (.+?\.java):\[\d+,\d+\]| *(.+?\.java):\d+: error:) .*", re.M)


def build_command(files: Files) -> str | None:
    """A wrapper comes first, since it pins the version that the project builds with."""
    has_maven = bool(files.find("pom.xml"))
    has_gradle = any(map(files.find, _GRADLE_FILES))
    if has_maven and (wrapper := _wrapper(files, "mvnw", ".cmd")):
        return f"{wrapper} test"
    if has_gradle and (wrapper := _wrapper(files, "gradlew", ".bat")):
        return f"{wrapper} test"
    if has_maven:
        return "mvn test"
    return "gradle test" if has_gradle else None


def _wrapper(files: Files, name: str, windows_suffix: str) -> str | None:
    if sys.platform == "win32":
        return name + windows_suffix if files.find(name + windows_suffix) else None
    if not files.find(name):
        return None
    return f"./{name}" if os.access(files.root / name, os.X_OK) else f"sh {name}"


def is_build(line: str) -> bool:
    return bool(_MAVEN.search(line) or _GRADLE.search(line))


def running_everything(line: str) -> str:
    """Makes the build go on after a module's tests fail, and makes Gradle run tests that it thinks are up to date."""
    line = _MAVEN.sub(r"\g<0> --batch-mode --fail-at-end", line)
    return _GRADLE.sub(r"\g<0> --continue --no-build-cache cleanTest", line)


def report_files(root: Path) -> Iterator[str]:
    """The JUnit reports of every module, relative to the root. They are in folders that git ignores."""
    for folder, subfolders, _ in os.walk(root):
        for output in _REPORT_FOLDERS.keys() & subfolders:
            for name in _REPORT_FOLDERS[output]:
                for report in sorted(Path(folder, output, name).rglob("TEST-*.xml")):
                    yield report.relative_to(root).as_posix()
        left_out = ("node_modules", "src", *_REPORT_FOLDERS)
        subfolders[:] = sorted(name for name in subfolders if name not in left_out and name[0] != ".")


def uncompiled(output: str) -> list[Case]:
    """One case for each file that javac found errors in."""
    errors: dict[str, list[str]] = {}
    for match in _COMPILER_ERROR.finditer(output):
        errors.setdefault(match[1] or match[2], []).append(match[0].strip())
    return [Case("", Status.UNLOADED, file, "\n".join(lines)) for file, lines in errors.items()]
