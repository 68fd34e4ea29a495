"""Takes the linters out of a test command, such as the first half of `npm run lint && vitest run`.

Any doubt keeps a step, since it may build what the tests need. So does a type checker, for which tests are written too.
"""

import json
import re
from collections.abc import Mapping

from pcheck.testing.commands import OTHER_SCRIPT
from pcheck.testing.runners import package_scripts

_LINTER = re.compile(
    r"""\s*(?:(?:npx|pnpm(?:\ exec)?|yarn|uv\ run|python3?\ -m)\ )?
    (?: eslint | oxlint | xo | standard | stylelint | biome\ (?:check|ci|lint) | prettier(?=.*\ (?:-c|-l|--check)\b)
      | ruff\ check | flake8 | pylint | (?:ruff\ format|black)(?=.*\ --check) | go\ vet | golangci-lint
    )(?!\S)(?!.*\ (?:--fix|--write|--apply|-w)\b)""",
    re.X,
)
_MORE_THAN_STEPS = re.compile(r"[|;<>#&`()\n]")
_MOST_DEPTH = 5


def line_without(line: str, manifest: str) -> str:
    """`manifest` is the text of the package.json whose scripts the line may call, if there is one."""
    return _without(line, package_scripts(manifest)) or line


def manifest_without(manifest: str) -> str:
    """The text of a package.json, with no linter in `test` and `pretest`."""
    scripts = package_scripts(manifest)
    own = {name: scripts[name] for name in ("pretest", "test") if name in scripts}
    lighter = {name: _without(script, scripts) or "exit 0" for name, script in own.items()}
    if lighter == own:
        return manifest
    package = json.loads(manifest)
    package["scripts"] |= lighter
    return json.dumps(package, indent=2) + "\n"


def _without(script: str, scripts: Mapping[str, str], depth: int = 0) -> str:
    steps = script.split("&&")
    if depth > _MOST_DEPTH or any(_MORE_THAN_STEPS.search(step) or _has_open_quote(step) for step in steps):
        return script
    return "&&".join(step for step in steps if not _only_lints(step, scripts, depth)).strip()


def _has_open_quote(step: str) -> bool:
    return any(step.count(quote) % 2 for quote in "'\"")


def _only_lints(step: str, scripts: Mapping[str, str], depth: int) -> bool:
    called = OTHER_SCRIPT.fullmatch(step)
    if called and called[2] in scripts:
        names = (f"pre{called[2]}", called[2], f"post{called[2]}")
        return not any(_without(scripts.get(name, ""), scripts, depth + 1) for name in names)
    return bool(_LINTER.match(step))
