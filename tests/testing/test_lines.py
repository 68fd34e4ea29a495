"""Which lines ran, with each real runner.

The sources say what is expected: a line that never runs ends in `missed`, and such a function is called `unrun…`.
"""

import pytest

from pcheck.checks.context import Context
from pcheck.checks.tests import run_suite
from pcheck.config.catalog import Catalog
from pcheck.host.files import Files
from pcheck.model.checks import commands
from pcheck.model.testruns import RunOutcome
from pcheck.testing.lines import Measurement
from support.node import javascript
from support.tools import use_go


def measure(repo, paths, *lines, report=None):
    """The results of a run in which every test passes."""
    files = Files(repo.root)
    context = Context(files, Catalog(files).for_cycle(None), None)
    with Measurement(repo.root, paths, report) as measurement:
        run, output = run_suite(lines, commands.Tests(accept_exit_code=True), context, measurement.adapt)
        assert run.outcome is RunOutcome.GREEN, output
    return measurement.results()


def write(repo, sources):
    for path, source in sources.items():
        repo.write(path, source)


def assert_as_marked(results, sources):
    assert results.keys() == sources.keys()
    for path, source in sources.items():
        lines = dict(enumerate(source.splitlines(), 1))
        missed = {number for number, line in lines.items() if line.endswith("missed")}
        unrun = [number for number, line in lines.items() if "unrun" in line]
        assert results[path].missed == missed, path
        assert [function.line for function in results[path].unrun_functions] == unrun, path


CALC = '''\
"""Sums."""
from __future__ import annotations
import enum, functools, typing

if typing.TYPE_CHECKING:
    import decimal

class Sign(enum.Enum):
    PLUS = 1

class Shape(typing.Protocol):
    def area(self): return 0

@functools.cache
def half(n):
    """
    >>> half(4)
    2
    """
    global calls
    if (
        n < 0
    ):
        raise ValueError(  # missed
            n
        )
    return n // 2

def in_thread(): return 1
def in_killed_process(): return 1
def unrun_one_liner(): return 1
unrun_lambda = lambda n: n + 1
used_lambda: object = lambda n: n - 1
constant_lambda = lambda: None
assert used_lambda(1) == 0

async def unrun_coroutine():
    # A comment.
    total: int
    return 1  # missed

def fails():
    raise KeyError
    return 1  # missed

if __name__ == "__main__":
    print(half(2))
'''
SCRIPT = """\
import sys

def main():
    if len(sys.argv) > 5:
        print("many")  # missed
    return 0

def unrun():
    return 1  # missed

sys.exit(main())
"""
CALC_TESTS = """\
import pathlib, subprocess, sys, threading
import pytest
import calc

def test_thread():
    thread = threading.Thread(target=calc.in_thread)
    thread.start()
    thread.join()

def test_processes():
    program = "import calc, os; calc.in_killed_process(); os._exit(0)"
    subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": "src"}, check=True)
    subprocess.run([sys.executable, "src/script.py"], env={}, check=True)

def test_nothing_looks_different():
    with pytest.raises(KeyError) as caught:
        calc.fails()
    assert str(caught.traceback[-1].statement).strip() == "raise KeyError"
    assert "pcheck" not in pathlib.Path(calc.__file__).read_text() + str(dir(calc))
    assert (calc.__doc__, len(calc.Sign), sys.gettrace()) == ("Sums.", 1, None)
    assert sys.modules["sitecustomize"].IS_THE_USERS
"""


def test_pytest_with_workers_threads_doctests_and_subprocesses(repo):
    sources = {
        "src/calc.py": CALC,
        "src/script.py": SCRIPT,
        "src/unused.py": "import os  # missed\ndef unrun():  # missed\n    return os  # missed\n",
    }
    write(repo, sources | {"test_calc.py": CALC_TESTS, "src/sitecustomize.py": "IS_THE_USERS = True\n"})
    write(repo, {"pytest.ini": "[pytest]\naddopts = --ignore src/script.py --ignore src/unused.py\n"})
    write(repo, {"page.js": "run();\n", "lib.rs": "fn f() { g() }\n"})
    line = "PYTHONPATH=src python -m pytest -p xdist -n 1 --doctest-modules"

    assert_as_marked(measure(repo, [*sources, "page.js", "lib.rs", "deleted.py"], line), sources)


def test_python_that_cannot_be_watched_is_not_measured(repo):
    source = "def used():\n    return 1\n"
    write(repo, {"plain.py": source, "traced.py": source, "pasted.py": source + "\n"})
    repo.write(
        "test_it.py",
        """\
import plain, runpy, sys, unittest
class Test(unittest.TestCase):
    def test_it(self):
        plain.used()
        exec(open("pasted.py").read(), {})
        sys.settrace(lambda *_: None)
        runpy.run_path("traced.py")["used"]()
""",
    )
    paths = ["plain.py", "traced.py", "pasted.py"]

    assert_as_marked(measure(repo, paths, "python -m unittest"), {"plain.py": source})
    assert measure(repo, paths, "env -u PYTHONPATH python -m unittest") == {}


CART = """\
"use strict"
function total(prices) {
  "use strict"
  let sum = 0
  outer: for (const price of prices) if (price < 0) continue outer
    else if (price > 99)
      throw new Error("dear") // missed
    else sum += price
  ;[sum] = [sum]
  switch (sum) {
    case 0:
      return -1 // missed
    default: return this === undefined ? sum : "not strict"
  }
}
const unrunArrow = (n) => n + 1
const double = (n) => ({ value: n * 2 })
function onLoad() { return 1 }
class Cart {
  unrunMethod() {
    // A comment.
    return 1 // missed
  }
  fail = () => { throw new Error("on line 24") }
}
"""
CART_TESTS = """
test("the cart", () => {
  assert.equal(total([1, -1, 2]), 3);
  assert.equal(double(2).value, 4);
  assert.throws(new Cart().fail, (error) => /cart.\\w+:24:/.test(error.stack));
  assert.ok(!fs.readFileSync(CART, "utf8").includes("pcheck"));
  children.execFileSync(process.execPath, ["cli.cjs"], { env: {} });
});
"""
NAMES = "{ total, double, Cart }"
MODULES = {"assert": "node:assert", "fs": "node:fs", "children": "node:child_process"}
REQUIRES = "".join(f"const {name} = require('{module}');" for name, module in MODULES.items())
IMPORTS = "".join(f"import {name} from '{module}';" for name, module in MODULES.items())
CLI = """\
#!/usr/bin/env node
function main() { return 1; }
main();
if (require.main === module && process.argv[2]) {
  main();
}
"""
UNUSED = "exports.unrun = function () { // missed\n  return 1; // missed\n}; // The end."
TYPES = """\
interface Item { price: number }
declare global { var shop: string }
export namespace Shop { export type Name = string }
export const unrunTyped = <T,>(item: T): T => item;
export default function load(a: string): void;
export default function load(a: unknown) { return a as Item; }
load("a");
"""


@pytest.mark.parametrize(
    ("script", "path", "ending", "header"),
    [
        (
            "NODE_OPTIONS=--no-warnings jest",
            "cart.js",
            f"module.exports = {NAMES}; onLoad(); jest.mock('os', () => {{ return {{}}; }}); require('os');",
            f"{REQUIRES} const {NAMES} = require('./cart.js');",
        ),
        (
            "vitest --globals",
            "cart.ts",
            f"export {NAMES}; onLoad();\n{TYPES}",
            f"{IMPORTS} import {NAMES} from './cart'; import raw from './cart.ts?raw'; assert(!/pcheck/.test(raw));",
        ),
        (
            "node --test",
            "cart.mjs",
            f"export {NAMES}; onLoad();",
            f"{IMPORTS} import {NAMES} from './cart.mjs'; import test from 'node:test';",
        ),
    ],
    ids=["jest", "vitest", "node"],
)
def test_javascript(repo, script, path, ending, header):
    sources = {path: CART + ending, "cli.cjs": CLI, "unused.js": UNUSED}
    javascript(repo, script)
    test_file = "cart.test.js" if "jest" in script else "cart.test.mjs"
    write(repo, sources | {test_file: f"{header} const CART = '{path}';{CART_TESTS}"})
    repo.commit()

    assert_as_marked(measure(repo, sources, "npm test"), sources)


def test_javascript_that_ran_as_a_copy_is_not_measured(repo):
    source = "exports.used = () => 1;\n"
    write(repo, {"plain.js": source, "built.js": source, "pasted.js": source, ".gitignore": "out\n"})
    test = "require('node:test')('it', () => { require('./plain.js').used(); %s });"
    repo.write("pasted.test.js", test % "eval(require('fs').readFileSync('pasted.js', 'utf8'));")
    repo.write("built.test.js", test % "require('./out/main.js').used();")
    repo.commit()
    build = "mkdir out && cp built.js out/main.js"

    assert measure(repo, ["plain.js", "pasted.js"], "node --test pasted.test.js").keys() == {"plain.js"}
    assert measure(repo, ["plain.js", "built.js"], f"{build} && node --test built.test.js").keys() == {
        "plain.js"
    }
    assert measure(repo, ["plain.js"], "env -u NODE_OPTIONS node --test pasted.test.js") == {}


GO = """\
package calc

func Half(n int) int {
	if n < 0 {
		// A comment.
		panic( // missed
			"negative",
		)
	}
	switch n {
	case 1:
		return 0 // missed
	}
	return n / 2
}

func unrun() int { return 1 } // missed
"""


def test_go_counts_what_the_tests_of_another_package_run(repo, monkeypatch):
    use_go(monkeypatch)
    sources = {"calc/calc.go": GO, "unused/a.go": "package unused\n\nfunc unrun() { println() } // missed\n"}
    write(repo, sources | {"go.mod": "module example.test/shop\n\ngo 1.18\n"})
    repo.write("calc/other.go", "//go:build other\n\npackage calc\n\nfunc Other() { println() }\n")
    repo.write(
        "shop_test.go",
        'package shop\nimport ("testing"; "example.test/shop/calc")\nfunc TestIt(t *testing.T) { calc.Half(4) }\n',
    )

    assert_as_marked(measure(repo, [*sources, "calc/other.go"], "go test ./..."), sources)


def test_go_measures_an_only_package(repo, monkeypatch):
    use_go(monkeypatch)
    write(repo, {"calc.go": GO, "go.mod": "module example.test/calc\n\ngo 1.18\n"})
    repo.write("calc_test.go", 'package calc\nimport "testing"\nfunc TestIt(t *testing.T) { Half(4) }\n')

    assert_as_marked(measure(repo, ["calc.go"], "go test ./..."), {"calc.go": GO})


RUST = "fn used() -> u8 { 1 }\nfn unrun() { // missed\n    used(); // missed\n}\n"
RUBY = "def used\n  1\nend\ndef unrun\n  2 # missed\nend\n"
LCOV = "SF:src/lib.rs\nFN:1,a\nFN:2,b\nFNDA:3,a\nFNDA:0,b\nDA:1,3\nDA:2,0\nDA:3,0\nDA:4,0\nend_of_record\n"
COBERTURA = """\
<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage><sources><source>lib</source></sources><class filename="a.rb"><lines>
<line number="1" hits="1"/><line number="2" hits="1"/><line number="4" hits="1"/><line number="5" hits="0"/>
</lines></class></coverage>
"""


def test_reports_count_only_if_the_command_wrote_them(repo):
    sources = {"crate/src/lib.rs": RUST, "lib/a.rb": RUBY}
    write(repo, sources | {"src/lib.rs": RUST, "a.txt": LCOV, "b.txt": COBERTURA, "c.txt": COBERTURA[:-30]})
    paths = [*sources, "src/lib.rs"]
    line = "cp a.txt crate/lcov.info && cp b.txt coverage.xml && cp c.txt cobertura.xml"

    assert_as_marked(measure(repo, paths, line), sources)
    assert measure(repo, paths, "true") == {}
    assert_as_marked(measure(repo, paths, f"{line} && cp b.txt b.out", report="*.out"), {"lib/a.rb": RUBY})
