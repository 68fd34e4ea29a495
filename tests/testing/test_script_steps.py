"""Which steps of a test command a run on a mixture of two versions can do without."""

import json

import pytest

from pcheck.testing.script_steps import line_without_linters, manifest_without_linters, steps_before_checks

SCRIPTS = {
    "lint": "eslint . && prettier -c src",
    "style": "xo",
    "prestyle": "node generate.js",
    "check": "eslint . && tsc",
    "again": "npm run again",
}
MANIFEST = json.dumps({"scripts": SCRIPTS})


@pytest.mark.parametrize(
    "linter", ["pnpm lint", "npm run -s lint", "npx eslint .", "uv run ruff check .", "go vet ./..."]
)
def test_a_linter_is_left_out(linter):
    assert line_without_linters(f"{linter} && make && vitest", MANIFEST) == "make && vitest"
    assert line_without_linters(linter, MANIFEST) == linter


@pytest.mark.parametrize(
    "line",
    [
        *(f"{step} && vitest" for step in ("npm run check", "yarn style", "npm run again", "npm run gone")),
        *(f"{step} && vitest" for step in ("eslint --fix .", "prettier -w src", "black .", "xo-build")),
        "eslint . ; make && vitest",
        "sh -c 'make && eslint . && vitest'",
    ],
)
def test_a_step_that_may_do_more_is_kept(line):
    assert line_without_linters(line, MANIFEST) == line


def test_only_the_scripts_that_run_the_tests_are_changed():
    scripts = {**SCRIPTS, "pretest": "npm run lint", "test": "xo && vitest"}

    lighter = json.loads(manifest_without_linters(json.dumps({"name": "calc", "scripts": scripts})))

    assert lighter == {"name": "calc", "scripts": {**SCRIPTS, "pretest": "exit 0", "test": "vitest"}}


@pytest.mark.parametrize(
    "manifest", ["", "[]", '{"scripts": {"test": 1}}', '{"scripts":{"test":"make && jest"}}']
)
def test_a_manifest_with_no_linter_is_left_as_it_is(manifest):
    assert manifest_without_linters(manifest) == manifest


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("make && jest && npm run check", ["make", "jest"]),
        ("jest && npx tsd", ["jest"]),
        ("tsc && jest", []),
        ("jest && c8 check-coverage", []),
        ("jest && tsc || true", []),
        ("jest && npm run again", []),
    ],
)
def test_the_steps_that_only_checks_follow(line, steps):
    assert steps_before_checks(line, MANIFEST) == steps
