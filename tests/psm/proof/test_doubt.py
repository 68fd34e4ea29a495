"""Which older tests a change puts in doubt. Too many cost time, and too few let a regression hide."""

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.doubt import Doubt
from support.cycle import CODE, NEW_TEST, OLD_TESTS, TEST

WHOLE_SUITE = None
GO = 'package calc\n\nimport "testing"\n\nfunc TestA(t *testing.T) { t.Log(1) }\n\nfunc TestB(t *testing.T) {}\n'
SCRIPT = "const calc = require('./calc');\n\ntest('adds', () => {\n  expect(calc.add(1, 2)).toBe(3);\n});\n"
SPY = "test('first', () => {\n  jest.spyOn(calc, 'add').mockReturnValue(3);\n});\n"
SESSION_FIXTURE = "@pytest.fixture(autouse=True, scope='session')\ndef fake():\n    yield\n"
RUNS_UNIT = '{"scripts": {"test": "npm run unit", "unit": "jest"}}'
PYTHON_TABLE = (
    "@pytest.mark.parametrize('n', [\n    1,\n])\ndef test_a(n):\n    assert n in [\n        3,\n    ]\n"
)
GO_TABLE = (
    'package calc\n\nimport "testing"\n\nfunc TestA(t *testing.T) {\n\trows := []int{\n\t\t1,\n\t}\n'
    "\tfor _, n := range rows {\n\t\tt.Log(n)\n\t}\n}\n"
)
GO_LIST = GO_TABLE.replace("\tfor", "\tt.Log(rows)\n\tfor")
GO_BREAKING = GO_TABLE.replace("t.Log(n)", "t.Log(n)\n\t\tif n > 1 { break }")
SCRIPT_TABLE = (
    "const rows = [\n  1,\n];\nfor (const n of rows) {\n  test(`${n}`, () => expect(n).toBe(n));\n}\n"
    + SCRIPT
)
MONKEYPATCH = "\n\ndef fake(monkeypatch):\n    monkeypatch.setattr(calc, 'add', max)\n"
GO_BRACES = GO_TABLE.replace("[]int{\n\t\t1,\n\t}", "[]row{{\n\t\tn: 1,\n\t}}")
GO_HELPED = GO_TABLE.replace("t.Log(n)", "check(t, n)")
GO_STEPS = GO.replace("{ t.Log(1) }", "{\n\tt.Log(1)\n}")
GO_DEFERRED = GO_STEPS.replace("t.Log(1)", "defer mock.Verify(t)\n\tt.Log(1)")
SCRIPT_OBJECT = (
    SCRIPT_TABLE.replace("[\n  1,\n]", "{\n  a: 1,\n}")
    .replace(" of ", " in ")
    .replace("Be(n)", "Be(rows[n])")
)
SCRIPT_ENTRIES = SCRIPT_OBJECT.replace("n in rows", "[n, m] of Object.entries(rows)").replace("rows[n]", "m")
SCRIPT_COUNTED = SCRIPT_OBJECT.replace("rows[n]", "rows[other]")
TYPED_TABLE = SCRIPT_TABLE.replace("\n];", "\n] as const;")
SCRIPT_CALL = "test('adds', () => {\n  calc.check(1, 2)\n});\n"
SCRIPT_OPTIONS = "test('adds', () => calc.check(1, 2), {\n  timeout: 5,\n});\n"
RAISING = "def test_a():\n    setup()\n    with pytest.raises(OSError):\n        calc.add(1, 2)\n"
ANNOTATED = "from typing import Annotated\n\ndef test_a():\n    n: Annotated[int, limit(most=1)] = 1\n"
NEWER_PYTHON = "def test_a():\n    syntax of a later version\n"
SCRIPT_PATCH = "test('first', () => {\n  calc.add = () => 3;\n});\n"


def with_ending(text, line):
    """In the first test of a file in Go or JavaScript."""
    return text.replace("\n}", f"\n{line}\n}}", 1)


def with_row(text, before="1,\n"):
    return text.replace(before, f"2,\n{before}")


CASES = {
    "a row in Python": (TEST, PYTHON_TABLE, PYTHON_TABLE.replace("    1,", "    1,\n    2,"), []),
    "a row with a comment": (TEST, PYTHON_TABLE, PYTHON_TABLE.replace("    1,", "    1,\n    # Even.\n    2,"), []),
    "a row in Go": ("a_test.go", GO_TABLE, GO_TABLE.replace("1,\n", "1,\n\t\t2,\n"), []),
    "a row in JavaScript": ("a.test.js", SCRIPT_TABLE, with_row(SCRIPT_TABLE), []),
    "a row between braces": ("a_test.go", GO_BRACES, GO_BRACES.replace("}}", "}, {\n\t\tn: 2,\n\t}}"), []),
    "a row that a helper checks": ("a_test.go", GO_HELPED, with_row(GO_HELPED), []),
    "a row in TypeScript": ("a.test.ts", TYPED_TABLE, with_row(TYPED_TABLE), []),
    "a row in an object": ("a.test.js", SCRIPT_OBJECT, SCRIPT_OBJECT.replace("a: 1,", "a: 1,\n  b: 2,"), []),
    "a row among entries": ("a.test.js", SCRIPT_ENTRIES, SCRIPT_ENTRIES.replace("a: 1,", "a: 1,\n  b: 2,"), []),
    "a row that replaces one": (
        "a.test.js", SCRIPT_OBJECT, SCRIPT_OBJECT.replace("a: 1,", "a: 1,\n  'a': 2,"), ["a.test.js"]
    ),
    "a row that others look up": (
        "a.test.js", SCRIPT_COUNTED, SCRIPT_COUNTED.replace("a: 1,", "a: 1,\n  b: 2,"), ["a.test.js"]
    ),
    "an ending in Python": (TEST, RAISING, RAISING + "\n    # More.\n    assert calc.add(2, 2) == 4\n", []),
    "an ending in Go": ("a_test.go", GO_STEPS, with_ending(GO_STEPS, "\tt.Log(2)"), []),
    "an ending in JavaScript": ("a.test.js", SCRIPT, with_ending(SCRIPT, "  expect(1).toBe(1);"), []),
    "a line inside the last block": (TEST, RAISING, RAISING + "        raise OSError\n", [f"{TEST}::test_a"]),
    "a line before the checks": (
        TEST, RAISING, RAISING.replace("    with", "    fake()\n    with"), [f"{TEST}::test_a"]
    ),
    "an ending that makes a generator": (TEST, RAISING, RAISING + "    yield\n", [f"{TEST}::test_a"]),
    "an ending before a deferred check": (
        "a_test.go", GO_DEFERRED, with_ending(GO_DEFERRED, "\tmock.Call()"), ["a_test.go::TestA"]
    ),
    "an ending that goes on with a call": (
        "a.test.js", SCRIPT_CALL, with_ending(SCRIPT_CALL, "  .catch(ignore); more()"), ["a.test.js"]
    ),
    "an ending that is hoisted": (
        "a.test.js", SCRIPT, with_ending(SCRIPT, "  function expect() {}"), ["a.test.js"]
    ),
    "an ending that hides a name": ("a.test.js", SCRIPT, with_ending(SCRIPT, "  let calc = 1;"), ["a.test.js"]),
    "one more option": ("a.test.js", SCRIPT_OPTIONS, with_ending(SCRIPT_OPTIONS, "  fails: true,"), ["a.test.js"]),
    "an import of a submodule": (TEST, f"import os\n{OLD_TESTS}", f"import os\nimport os.path\n{OLD_TESTS}", []),
    "an import from elsewhere": (
        TEST, f"import os.path\n{OLD_TESTS}", f"import os.path\nfrom fake import os\n{OLD_TESTS}", [TEST]
    ),
    "an annotation": ("tests/test_a.py", None, ANNOTATED, []),
    "Python that is too new to parse": (TEST, NEWER_PYTHON, NEWER_PYTHON + NEW_TEST, [TEST]),
    "a patch in Go": ("a_test.go", GO, GO + "\nfunc init() { limit = 2 }\n", ["a_test.go"]),
    "an edited row": ("a_test.go", GO_TABLE, GO_TABLE.replace("1,\n", "2,\n"), ["a_test.go::TestA"]),
    "one more accepted result": (TEST, PYTHON_TABLE, with_row(PYTHON_TABLE, "3,\n"), [f"{TEST}::test_a"]),
    "a list that is used whole": ("a_test.go", GO_LIST, with_row(GO_LIST), ["a_test.go::TestA"]),
    "a row that ends the loop": ("a_test.go", GO_BREAKING, with_row(GO_BREAKING), ["a_test.go::TestA"]),
    "a patch that pytest undoes": (TEST, OLD_TESTS, OLD_TESTS + MONKEYPATCH, []),
    "a helper that sets a field": ("a_test.go", GO, GO + "\nfunc set(f *Flags) {\n\tf.Strict = true\n}\n", []),
    "a helper that patches": (TEST, OLD_TESTS, OLD_TESTS + "\n\ndef fake():\n    calc.add = max\n", WHOLE_SUITE),
    "a first test of a file": ("a_test.go", 'package calc\n\nimport "testing"\n', GO, []),
    "a new test": (TEST, OLD_TESTS, OLD_TESTS + NEW_TEST, []),
    "a new helper": (TEST, OLD_TESTS, OLD_TESTS + "\n\ndef even(n):\n    return n % 2\n", []),
    "a new benchmark": ("a_test.go", GO, GO + "\nfunc BenchmarkA(b *testing.B) { b.Log(1) }\n", []),
    "a new table": ("a.test.js", SCRIPT, SCRIPT + "const rows = [[1, 2]];\n", []),
    "a new fake": ("a_test.go", GO, GO + "\ntype fake struct{}\n\nfunc (f *fake) Read() {}\n", []),
    "a call on loading": ("a.test.js", SCRIPT, SCRIPT + "const undo = calc.fake();\n", ["a.test.js"]),
    "an edited test": (TEST, OLD_TESTS, OLD_TESTS.replace("2) == 3", "2) > 0"), [f"{TEST}::test_add"]),
    "an edited test in Go": ("a_test.go", GO, GO.replace("(1)", "(2)"), ["a_test.go::TestA"]),
    "a new set-up": (TEST, OLD_TESTS, OLD_TESTS + "\n\ndef setup_function():\n    fake()\n", [TEST]),
    "a helper that hides a name": (TEST, OLD_TESTS, OLD_TESTS + "\n\ndef calc():\n    return 1\n", [TEST]),
    "a mock that lasts": ("a.test.js", SCRIPT, SPY + SCRIPT, ["a.test.js"]),
    "a patch in a new test": (TEST, OLD_TESTS, OLD_TESTS + "def test_a():\n    calc.add = max\n", WHOLE_SUITE),
    "a fixture for the session": ("tests/test_a.py", None, SESSION_FIXTURE, WHOLE_SUITE),
    "another script": ("package.json", RUNS_UNIT, RUNS_UNIT.replace("jest", "jest a"), WHOLE_SUITE),
    "test.js": ("test.js", SCRIPT, SCRIPT.replace("(3)", "(2)"), ["test.js"]),
    "tests.py": ("shop/tests.py", OLD_TESTS, OLD_TESTS.replace("2) == 3", "2)"), ["shop/tests.py::test_add"]),
    "code that gains a test": ("spec.py", "LIMIT = 1\n", "LIMIT = 2\n" + NEW_TEST, []),
    "a golden file": ("golden/sum.txt", "3", "2", WHOLE_SUITE),
    "a snapshot beside its test": ("a.test.js.snapshot", "3", "2", WHOLE_SUITE),
    "a note about the tests": ("tests/README.md", "Old", "New", []),
}  # fmt: skip


def older_tests_in_doubt(repo, base, command="make test"):
    workspace = Workspace(repo.root)
    protocol = workspace.catalog.for_cycle(None)
    return Doubt(Change(workspace.trees, base, workspace.trees.working(), protocol), [command]).tests


@pytest.mark.parametrize(("path", "old", "new", "in_doubt"), CASES.values(), ids=list(CASES))
def test_the_older_tests_that_must_run_as_they_were(repo, path, old, new, in_doubt):
    repo.write(CODE, "LIMIT = 1\n")
    if old is not None:
        repo.write(path, old)
    base = repo.commit()
    repo.write(CODE, "LIMIT = 2\n")
    repo.write(path, new)

    assert older_tests_in_doubt(repo, base) == in_doubt


@pytest.mark.parametrize(
    ("path", "old", "other", "uses_it"),
    [
        ("a_test.go", GO + "\nconst limit = 1\n", "b_test.go", "package calc\n"),
        (TEST, OLD_TESTS + "\nlimit = 1\n", "tests/test_b.py", "from test_calc import limit\n"),
    ],
    ids=["go", "python"],
)
def test_an_edited_helper_puts_the_other_files_that_use_it_in_doubt(repo, path, old, other, uses_it):
    repo.write(path, old)
    repo.write(other, uses_it)
    base = repo.commit()
    repo.replace(path, "limit = 1", "limit = 2")

    assert older_tests_in_doubt(repo, base) == [path, other]


@pytest.mark.parametrize(
    ("runner", "settings", "in_doubt"),
    [
        ("jest", "", ["a.test.js"]),
        ("node --test", "", ["a.test.js"]),
        ("vitest", "", ["a.test.js"]),
        ("vitest", "export default { test: { isolate: false } }", WHOLE_SUITE),
        ("node --test --test-isolation=none", "", WHOLE_SUITE),
        ("mocha", "", WHOLE_SUITE),
        ("./run-tests", "", WHOLE_SUITE),
    ],
)
def test_a_patch_ends_with_its_file_where_the_runner_keeps_files_apart(repo, runner, settings, in_doubt):
    repo.write("package.json", RUNS_UNIT.replace("jest", runner))
    repo.write("vitest.config.js", settings)
    repo.write("a.test.js", SCRIPT)
    repo.write("b.test.js", SCRIPT)
    base = repo.commit()
    repo.write("a.test.js", SCRIPT + SCRIPT_PATCH)

    assert older_tests_in_doubt(repo, base) == in_doubt


@pytest.mark.parametrize(
    ("command", "old", "new", "in_doubt"),
    [
        (".venv/bin/python -m pytest -q", "py310", "py314", []),
        ("uv run --frozen python -m pytest", "py310", "py314", []),
        ("pytest", "-ra", "-k nothing", WHOLE_SUITE),
        ("tox -e py", "py310", "py314", WHOLE_SUITE),
        ("pytest && tox", "py310", "py314", WHOLE_SUITE),
    ],
)
def test_the_settings_of_tox_count_only_where_they_are_read(repo, command, old, new, in_doubt):
    repo.write("tox.ini", "[pytest]\n\naddopts = -ra\n[tox]\nenvlist = py310\n")
    base = repo.commit()
    repo.replace("tox.ini", old, new)

    assert older_tests_in_doubt(repo, base, command) == in_doubt
