"""Real runners run the chosen tests, and say in which file each test is."""

import shutil

import pytest

from pcheck.checks.context import Context
from pcheck.checks.tests import run_suite
from pcheck.host.files import Files
from pcheck.model.checks import commands
from pcheck.model.protocol import Protocol
from pcheck.model.testids import TestId
from pcheck.model.testruns import RunOutcome
from pcheck.testing.selection import narrowed
from support.node import javascript
from support.tools import use_go

PASSING = "def test_a():\n    pass\n\ndef test_b():\n    pass\n"
GO_TEST = 'package p\n\nimport "testing"\n\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) {}\n'


@pytest.fixture
def run(repo, tmp_path):
    def run(line, *chosen, quickly=False):
        def adapt(command):
            tests = [TestId.of(*each.partition("::")[::2]) for each in chosen]
            return narrowed(command, tests, tmp_path, quickly=quickly)

        context = Context(
            Files(repo.root), Protocol(name="p", path=None, places={}, test_files=("**/*test*",)), None
        )
        return run_suite([line], commands.Tests(run=line), context, adapt if chosen else None)[0]

    return run


def passed(run):
    assert run.outcome is RunOutcome.GREEN, run
    return sorted(run.passed_ids)


@pytest.mark.parametrize("options", ["", "-p xdist -n 1"])
def test_pytest_runs_the_chosen_tests_and_loads_no_other_file(repo, run, options):
    repo.write("pytest.ini", "[pytest]\naddopts = --doctest-modules --ignore=test_ignored.py\n")
    for name in ("one", "whole", "ignored"):
        repo.write(f"test_{name}.py", PASSING)
    repo.write("test_broken.py", "import missing\n")
    repo.write("v1.0/Calc.py", 'def half():\n    """\n    >>> 1\n    1\n    """\n')
    chosen = ["test_one.py::test_a", "v1.0/Calc.py::Calc.half"]

    result = run(
        f"python -m pytest {options}", *chosen, "test_whole.py", "test_ignored.py", "test_gone.py::test_a"
    )

    assert passed(result) == sorted([*chosen, "test_whole.py::test_a", "test_whole.py::test_b"])


def test_pytest_finds_the_plugin_by_itself_and_a_missing_test_is_no_error(repo, run, monkeypatch):
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    repo.write("test_one.py", PASSING)

    assert run("python -m pytest", "test_one.py::test_gone").outcome is RunOutcome.EMPTY


def test_a_test_runs_in_the_classes_that_inherit_it(repo, run):
    repo.write("test_base.py", "class Base:\n    def test_a(self):\n        pass\n")
    repo.write("test_sub.py", "from test_base import Base\n\nclass TestSub(Base):\n    pass\n")

    assert passed(run("python -m pytest", "test_base.py::Base::test_a")) == ["test_sub.py::TestSub::test_a"]


@pytest.mark.parametrize("script", ["jest", "vitest --globals", "mocha", "node --test"])
def test_javascript_runs_the_chosen_files(repo, run, script):
    javascript(repo, script)
    header = "const { it } = require('node:test');\n" if "node" in script else ""
    repo.write("test/one.test.js", header + "it('a <b>', () => {});\n")
    repo.write("test/two.test.js", header + "it('fails', () => { throw 1 });\n")

    assert passed(run("npm test", "test/one.test.js::a <b>", "test/gone.test.js")) == [
        "test/one.test.js::a <b>"
    ]
    assert run("npm test", "test/gone.test.js").outcome is RunOutcome.EMPTY


@pytest.mark.parametrize("script", ["jest", "vitest --globals"])
def test_jest_and_vitest_can_choose_by_title(repo, run, script):
    javascript(repo, script)
    repo.write("one.test.js", "it('a_b (é) $c', () => {});\nit('fails', () => { throw 1 });\n")
    chosen = "one.test.js::a_b (é) $c"

    assert passed(run("npm test", chosen, quickly=True)) == [chosen]


def test_options_reach_a_runner_in_another_script_that_has_its_own_reporter(repo, run):
    javascript(repo, "")
    repo.write("package.json", '{"scripts": {"test": "true && npm run unit", "unit": "mocha -R dot"}}')
    repo.write("test/one.js", "it('adds', () => {});\n")

    assert passed(run("npm test")) == ["test/one.js::adds"]


def test_go_runs_the_chosen_tests_of_the_chosen_packages(repo, run, monkeypatch):
    use_go(monkeypatch)
    repo.write("go.mod", "module example.test/calc\n\ngo 1.18\n")
    repo.write("p_test.go", GO_TEST)
    repo.write("inner/p_test.go", GO_TEST)
    repo.write("tagged/p_test.go", "//go:build never\n\n" + GO_TEST)
    repo.write("broken/p.go", "package p\n\nvar x = missing\n")
    repo.write("broken/p_test.go", GO_TEST)
    chosen = ["inner/p_test.go::TestA", "p_test.go::TestA"]

    assert passed(run("go test ./...", *chosen, "gone/p_test.go", "tagged/p_test.go::TestA")) == chosen
    assert run("go test ./...", "gone/p_test.go").outcome is RunOutcome.EMPTY
    unloaded = run("go test ./...", "broken/p_test.go").cases
    assert {(case.file, case.status) for case in unloaded} >= {("broken/p_test.go", "unloaded")}


def test_cargo_runs_the_tests_of_the_chosen_names(repo, run):
    if not shutil.which("cargo"):
        pytest.skip("cargo is not installed")
    repo.write("Cargo.toml", '[package]\nname = "calc"\nversion = "0.1.0"\n[lib]\ndoctest = false\n')
    repo.write("src/lib.rs", "mod inner;\n#[test]\nfn halves() {}\n#[test]\nfn other() {}\n")
    repo.write("src/inner.rs", "mod tests {\n    #[test]\n    fn halves() {}\n}\n")
    repo.write("tests/outer.rs", "#[test]\nfn halves() {}\n")

    assert passed(run("cargo test", "src/lib.rs::halves")) == [
        "src/inner.rs::inner::tests::halves",
        "src/lib.rs::halves",
        "tests/outer.rs::halves",
    ]


def test_unittest_locates_its_doctests(repo, run):
    docstring = '    """\n    >>> 1\n    1\n    """\n'
    repo.write("src/calc.py", f"def half():\n{docstring}\ndef third():\n{docstring}")
    repo.write(
        "test_docs.py", "import calc, doctest\n\ndef load_tests(*_):\n    return doctest.DocTestSuite(calc)\n"
    )

    result = run("PYTHONPATH=src python -m unittest")

    assert passed(result) == ["src/calc.py::calc::half", "src/calc.py::calc::third"]


def test_go_leaves_the_other_tests_uncompiled_and_nothing_looks_different(repo, run, monkeypatch):
    use_go(monkeypatch)
    repo.write("go.mod", "module example.test/calc\n\ngo 1.18\n")
    source = """\ufeff//go:build !never

package p

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

const sample = `
func TestInText(t *testing.T) {
`

func TestChosen(t *testing.T) {
	TestCalled(t)
	program, _ := os.ReadFile(os.Args[0])
	if sample[6] != 'T' || bytes.Contains(program, []byte("calc.Test"+os.Getenv("OTHER"))) {
		t.Fail()
	}
}

func TestCalled(t *testing.T) {
}

// TestUnwanted is all that uses one of the imports.
func TestUnwanted(t *testing.T) {
	t.Log(strings.ToUpper("a"))
}
"""
    monkeypatch.setenv("OTHER", "Unwanted")
    repo.write("p_test.go", source)
    chosen = "p_test.go::TestChosen"

    assert passed(run("go test ./...", chosen)) == [chosen]
    assert run("go test ./...").outcome is RunOutcome.RED

    repo.replace("p_test.go", "ToUpper", "Missing")
    (unloaded,) = run("go test ./...", chosen).cases
    assert (unloaded.file, unloaded.status) == ("p_test.go", "unloaded")
    assert "./p_test.go:29:16: undefined: strings.Missing" in unloaded.detail


def test_go_still_inlines_for_a_test_that_counts_allocations(repo, run, monkeypatch):
    use_go(monkeypatch)
    repo.write("go.mod", "module example.test/calc\n\ngo 1.18\n")
    repo.write("p.go", "package p\n\nfunc New() *[9]int { return new([9]int) }\n")
    counting = "if testing.AllocsPerRun(9, func() { New()[0]++ }) > 0 { t.Fail() }"
    repo.write("p_test.go", GO_TEST.replace("{}", f"{{ {counting} }}", 1))

    assert passed(run("go test ./...", "p_test.go::TestA")) == ["p_test.go::TestA"]
