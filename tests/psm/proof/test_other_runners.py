"""One change with a red, an untested function and a hidden regression, under each runner but pytest."""

import os

import pytest

from support.cycle import Proving
from support.node import javascript
from support.tools import use_go

CODE = "export function add(a, b) {\n  return a + b;\n}\n"
MORE = "export function half(n) {\n  return n / 2;\n}\nexport function double(n) {\n  return n * 2;\n}\n"
HEADERS = {
    "vitest run --allowOnly": "import { test } from 'vitest';\n",
    "node --test": "import { test } from 'node:test';\n",
}
TESTS = """import assert from 'node:assert';
import * as calc from './calc.mjs';

test('adds', () => assert.equal(calc.add(1, 2), 3));
"""
GO_TEST = """package calc

import "testing"

func TestAdd(t *testing.T) {
	if Add(1, 2) != 3 {
		t.Fail()
	}
}
"""
GO_TABLE = """package calc

import "testing"

func TestAdd(t *testing.T) {
	for _, name := range []string{"one", "two"} {
		t.Run(name, func(t *testing.T) {
			if Add(1, 2) != 3 {
				t.Error("not the sum")
			}
		})
	}
}
"""


def found(proof):
    return [(finding.rule, finding.path) for finding in proof.findings]


@pytest.mark.parametrize(
    ("script", "hiding"), [("vitest run --allowOnly", "test.only('halves'"), ("node --test", "test('halves'")]
)
def test_javascript(tmp_path, script, hiding):
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, script)
    repo.write("calc.mjs", CODE)
    repo.write("calc.test.mjs", HEADERS[script] + TESTS)
    repo.commit()
    repo.write("calc.mjs", CODE.replace("+", "*") + MORE)
    repo.append("calc.test.mjs", f"{hiding}, () => assert.equal(calc.half(4), 2));\n")
    if "only" not in hiding:
        repo.replace("calc.test.mjs", "(1, 2), 3", "(1, 2), 2")

    proof = repo.prove()

    assert "calc.test.mjs::halves" in proof.red
    assert proof.broken == ["calc.test.mjs::adds"]
    assert found(proof)[:2] == [("test-broken", "calc.test.mjs"), ("untested-function", "calc.mjs")]


@pytest.mark.parametrize("runner", ["vitest run --globals && node -v", "jest", "mocha -R dot calc.test.js"])
def test_a_runner_that_no_argument_reaches_still_names_its_tests(tmp_path, runner):
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, "sh suite.sh")
    repo.write("suite.sh", runner)
    repo.write("calc.js", "exports.add = (a, b) => a + b;\n")
    header = "const assert = require('node:assert');\nconst calc = require('./calc.js');\n"
    repo.write("calc.test.js", header + "it('adds', () => assert.equal(calc.add(1, 2), 3));\n")
    repo.write("other.test.js", header + "it('keeps', () => assert.equal(calc.add(0, 0), 0));\n")
    repo.commit()
    repo.replace("calc.js", "+", "*")
    repo.replace("calc.test.js", "(1, 2), 3", "(1, 2), 2")

    proof = repo.prove()

    assert (proof.red, proof.broken) == (["calc.test.js::adds"], ["calc.test.js::adds"])


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    """Makes a project with this test script. Its other file of tests and its type checker each count their runs."""

    def project(script):
        monkeypatch.setenv("COUNTS", str(tmp_path / "counts"))
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        (tmp_path / "tsd").write_text('#!/bin/sh\ntest $# = 0 && echo types >> "$COUNTS"\n')
        (tmp_path / "tsd").chmod(0o755)
        repo = Proving.init(tmp_path / "calc")
        javascript(repo, script)
        header = "const assert = require('node:assert');\nconst calc = require('./calc.js');\n"
        header += "const { it } = require('node:test');\n" if "--test" in script else ""
        count = "require('node:fs').appendFileSync(process.env.COUNTS, 'other\\n')"
        repo.write("calc.js", "exports.add = (a, b) => a + b;\n")
        repo.write("calc.test.js", header + "it('adds', () => assert.equal(calc.add(1, 2), 3));\n")
        repo.write("other.test.js", header + f"it('counts', () => {count});\n")
        repo.commit()
        return repo

    return project


@pytest.mark.parametrize("runner", ["jest", "vitest run --globals", "mocha *.test.js", "node --test"])
def test_tests_are_chosen_though_a_type_checker_follows_their_runner(scripted, tmp_path, runner):
    repo = scripted(f"{runner} && tsd")
    repo.append("calc.js", "exports.half = (n) => n / 2;\n")
    repo.append("calc.test.js", "it('halves', () => assert.equal(calc.half(4), 2));\n")

    proof = repo.prove()

    assert (proof.outcome, proof.red) == ("pass", ["calc.test.js::halves"])
    assert (tmp_path / "counts").read_text().split() == ["other", "types"]


@pytest.mark.parametrize("script", ["jest -i", "jest -i && tsd", "jest -i && node -v", "mocha calc.test.js"])
def test_the_tests_do_not_see_the_arguments_that_pcheck_gives_their_runner(scripted, script):
    repo = scripted(script)
    given = script.split()[1]
    repo.append(
        "calc.test.js", f"it('parses', () => assert.equal(process.argv.slice(2).join(), '{given}'));\n"
    )

    assert repo.prove().outcome == "pass"


def test_a_file_of_tests_cannot_go_with_its_code_where_the_runner_names_no_files(tmp_path):
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, "sh suite.sh")
    repo.write("suite.sh", "node --test")
    repo.write("calc.mjs", CODE + MORE)
    repo.write("calc.test.mjs", HEADERS["node --test"] + TESTS)
    imports = HEADERS["node --test"] + "import { half } from './calc.mjs';\n"
    repo.write("half.test.mjs", imports + "test('halves', () => half(4));\n")
    repo.commit()
    repo.write("calc.mjs", CODE)
    (repo.root / "half.test.mjs").unlink()

    proof = repo.prove()

    assert (proof.outcome, proof.broken) == ("fail", ["halves"])


def test_go(go_calc):
    repo = go_calc
    repo.commit()
    repo.append(
        "calc.go", "\nfunc Sum(a, b int) int { return a + b }\n\nfunc Double(n int) int { return n * 2 }\n"
    )
    repo.write("sum_test.go", GO_TEST.replace("Add", "Sum"))
    repo.write("calc_test.go", f"// +build never\n\n{GO_TEST}")

    proof = repo.prove()

    assert (proof.red, proof.removed) == (["sum_test.go::TestSum"], ["calc_test.go::TestAdd"])
    assert found(proof) == [("test-removed", "calc_test.go"), ("untested-function", "calc.go")]


@pytest.fixture
def go_calc(tmp_path, monkeypatch):
    use_go(monkeypatch)
    repo = Proving.init(tmp_path / "calc")
    repo.write("go.mod", "module calc\n\ngo 1.20\n")
    repo.write("calc.go", "package calc\n\nfunc Add(a, b int) int { return a + b }\n")
    repo.write("calc_test.go", GO_TEST)
    return repo


def test_one_error_that_stops_a_whole_go_package_is_one_finding_on_the_test_that_has_it(go_calc):
    others = "".join(f"\nfunc TestA{number}(t *testing.T) {{ t.Log(1) }}\n" for number in range(12))
    go_calc.write("a_test.go", GO_TEST.partition("\nfunc")[0] + others)
    go_calc.commit()
    go_calc.replace("calc.go", "Add", "Sum")
    go_calc.replace("calc_test.go", "Add(1", "Sum(1")

    proof = go_calc.prove()

    (finding,) = proof.findings
    assert (finding.path, finding.line, len(proof.broken)) == ("calc_test.go", 5, 13)
    assert "TestAdd (with 12 more tests)" in finding.message
    assert "undefined: Add" in finding.message


def test_an_example_that_only_shares_a_file_with_the_red_is_not_red(go_calc):
    go_calc.append("calc_test.go", "\nfunc Example() {\n\tAdd(1, 2)\n\t// Output:\n}\n")
    go_calc.commit()
    go_calc.append("calc.go", "\nfunc Zero() int { return 0 }\n")
    go_calc.replace("calc_test.go", "Add(1, 2) != 3", "Add(1, 2) != 3+Zero()")

    assert go_calc.prove().red == ["calc_test.go::TestAdd"]


def test_the_subtests_of_a_go_table_are_one_finding(go_calc):
    go_calc.write("calc_test.go", GO_TABLE)
    go_calc.commit()
    go_calc.replace("calc.go", "a + b", "a * b")
    go_calc.replace("calc_test.go", "!= 3", "!= 2")

    (finding,) = go_calc.prove().findings

    assert "TestAdd/one (with 1 more case)" in finding.message
    assert finding.message.endswith("not the sum")


def test_a_new_row_of_a_table_is_shown_red_in_one_more_run(tmp_path):
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, "node --test")
    table = "const rows = [\n  [2, 2, 4],\n];\nfor (const [a, b, sum] of rows) {\n"
    table += "  test(`${a} and ${b}`, () => assert.equal(calc.add(a, b), sum));\n}\n"
    repo.write("calc.mjs", CODE.replace("+", "*"))
    repo.write("calc.test.mjs", HEADERS["node --test"] + TESTS.partition("test(")[0] + table)
    repo.commit()
    repo.write("calc.mjs", CODE)
    repo.replace("calc.test.mjs", "  [2, 2, 4],\n", "  [2, 2, 4],\n  [1, 2, 3],\n")

    run = repo.pcheck("prove")

    assert run.err.splitlines() == ["Running the tests…", "Running the tests on the base's code…"]
    assert "calc.test.mjs::1 and 2" in run.out


def test_a_failure_under_node_gives_the_values(tmp_path):
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, "node --test")
    repo.write("calc.mjs", CODE)
    repo.write("calc.test.mjs", HEADERS["node --test"] + TESTS.replace("assert.equal", "assert.strictEqual"))
    repo.commit()
    repo.replace("calc.mjs", "+", "*")

    assert repo.prove().findings[0].message.endswith("strictly equal: 2 !== 3")


@pytest.fixture
def linted(tmp_path, monkeypatch):
    """Its linter forbids the word `var`, and counts its runs."""
    monkeypatch.setenv("LINTED", str(tmp_path / "linted"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "xo").write_text('#!/bin/sh\nprintf x >> "$LINTED"\n! grep -w var calc.mjs\n')
    (tmp_path / "xo").chmod(0o755)
    repo = Proving.init(tmp_path / "calc")
    javascript(repo, "xo && node --test")
    repo.write("calc.mjs", CODE)
    repo.write("calc.test.mjs", HEADERS["node --test"] + TESTS)
    repo.commit()
    return repo


def test_a_linter_in_the_test_script_judges_only_the_new_code(linted, tmp_path):
    linted.append("calc.mjs", "export const half = (n) => n / 2;\n")
    linted.append("calc.test.mjs", "test('halves', () => assert.equal(calc.half(4), 2));\n")

    proof = linted.prove()

    assert (proof.outcome, proof.red) == ("pass", ["calc.test.mjs::halves"])
    assert (tmp_path / "linted").read_text() == "x"


def test_mending_what_the_linter_finds_passes_and_taking_the_linter_out_does_not(linted):
    linted.append("calc.mjs", "export var one = 1;\n")
    linted.replace("package.json", "xo && ", "")
    assert linted.prove().outcome == "fail"

    linted.replace("package.json", "node --test", "xo && node --test")
    linted.commit()
    linted.replace("calc.mjs", "var", "const")
    assert linted.prove().outcome == "pass"

    linted.commit()
    linted.replace("calc.mjs", "const", "var")
    assert linted.prove().outcome == "fail"
