"""The steps of a test command that run no tests, such as the first and last of `npm run lint && vitest && tsc`.

A linter can be taken out. Any doubt keeps a step, since it may build what the tests need. A type checker is kept too,
since tests are written for it.
"""

import json
import re
from collections.abc import Mapping
from itertools import takewhile

from pcheck.testing.runners import package_scripts

OTHER_SCRIPT = re.compile(r"\s*(npm|pnpm|yarn) (?:run |run-script )?(?:-s |--silent )?([\w:.-]+)\s*")
_LAUNCHER = r"\s*(?:(?:npx|pnpm(?:\ exec)?|yarn|uv\ run|python3?\ -m)\ )?"
_TYPE_CHECKER = re.compile(rf"{_LAUNCHER}(?:tsc|tsd|tsgo|tstyche|vue-tsc|svelte-check|attw|publint)(?!\S)")
_LINTER = re.compile(
    _LAUNCHER
    + r"""
    (?: eslint | oxlint | xo | standard | stylelint | biome\ (?:check|ci|lint) | prettier(?=.*\ (?:-c|-l|--check)\b)
      | ruff\ check | flake8 | pylint | (?:ruff\ format|black)(?=.*\ --check) | go\ vet | golangci-lint
    )(?!\S)(?!.*\ (?:--fix|--write|--apply|-w)\b)""",
    re.X,
)
_MORE_THAN_STEPS = re.compile(r"[|;<>#&`()\n]")
_MOST_DEPTH = 5


def line_without_linters(line: str, manifest: str) -> str:
    """`manifest` is the text of the package.json whose scripts the line may call, if there is one."""
    return _without(line, package_scripts(manifest)) or line


def manifest_without_linters(manifest: str) -> str:
    """The text of a package.json, with no linter in `test` and `pretest`."""
    scripts = package_scripts(manifest)
    own = {name: scripts[name] for name in ("pretest", "test") if name in scripts}
    lighter = {name: _without(script, scripts) or "exit 0" for name, script in own.items()}
    if lighter == own:
        return manifest
    package = json.loads(manifest)
    package["scripts"] |= lighter
    return json.dumps(package, indent=2) + "\n"


def steps_before_checks(line: str, manifest: str) -> list[str]:
    """If the line ends with linters or type checkers, the steps before those. A script stands for its own steps."""
    steps = _all_steps(line, package_scripts(manifest))
    checks = list(takewhile(lambda step: _LINTER.match(step) or _TYPE_CHECKER.match(step), reversed(steps)))
    return steps[: -len(checks)] if checks and all(map(_is_plain, steps)) else []


def _all_steps(script: str, scripts: Mapping[str, str], depth: int = 0) -> list[str]:
    steps = []
    for step in script.split("&&"):
        called = OTHER_SCRIPT.fullmatch(step)
        if called and called[2] in scripts and depth < _MOST_DEPTH:
            steps += _all_steps(scripts[called[2]], scripts, depth + 1)
        else:
            steps.append(step.strip())
    return steps


def _without(script: str, scripts: Mapping[str, str], depth: int = 0) -> str:
    steps = script.split("&&")
    if depth > _MOST_DEPTH or not all(map(_is_plain, steps)):
        return script
    return "&&".join(step for step in steps if not _only_lints(step, scripts, depth)).strip()


def _is_plain(step: str) -> bool:
    """An open quote shows that the `&&` beside it was only text."""
    return not _MORE_THAN_STEPS.search(step) and not any(step.count(quote) % 2 for quote in "'\"")


def _only_lints(step: str, scripts: Mapping[str, str], depth: int) -> bool:
    called = OTHER_SCRIPT.fullmatch(step)
    if called and called[2] in scripts:
        names = (f"pre{called[2]}", called[2], f"post{called[2]}")
        return not any(_without(scripts.get(name, ""), scripts, depth + 1) for name in names)
    return bool(_LINTER.match(step))
