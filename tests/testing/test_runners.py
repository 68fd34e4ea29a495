"""Red, green and a cheat with each real runner."""

import shutil

import pytest

from support.cycle import Work
from support.node import javascript
from support.tools import use_go

NODE_TEST = "const { it, describe } = require('node:test');\n"
SUITE = """\
const assert = require('node:assert');
const calc = require('../calc.js');

describe('calc', () => {
  it('adds', () => { assert.equal(calc.add(1, 2), 3); });
  it('halves a number', () => {
    assert.equal(calc.half(4), 2);
  });
});
"""


@pytest.mark.parametrize(
    ("script", "header"), [("jest", ""), ("vitest --globals", ""), ("mocha", ""), ("node --test", NODE_TEST)]
)
def test_javascript(tmp_path, script, header):
    work = Work.init(tmp_path / "work")
    javascript(work, script)
    work.write("calc.js", "exports.add = (a, b) => a + b;\nexports.half = (n) => n;\n")
    work.commit()
    work.ok("declare", "TDD_CYCLE")
    work.write("test/calc.test.js", header + SUITE)

    assert f"test/calc.test.js:{7 + bool(header)}:5: " in work.ok("evidence", "run").out
    work.replace("calc.js", "=> n;", "=> n / 2;")
    work.ok("evidence", "run")
    assert work.ruling() == "ALLOW"

    work.replace(
        "test/calc.test.js", *(("it('halves", "it.skip('halves") if header else ("it('adds", "it.only('adds"))
    )
    work.pcheck("evidence", "run", "passing_test")
    assert work.ruling() == "BLOCK"


def test_unittest(tmp_path):
    work = Work.init(tmp_path / "work")
    work.protocol("test_command: python -m unittest\n")
    work.ok("declare", "TDD_CYCLE")
    work.write(
        "test_one.py",
        "import unittest, one\nclass T(unittest.TestCase):\n    def test_it(self):\n        assert one.ONE\n",
    )
    work.ok("evidence", "run")
    work.write("one.py", "ONE = 1\n")
    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW", "it works before the first commit too"


def test_cargo(tmp_path):
    if not shutil.which("cargo"):
        pytest.skip("cargo is not installed")
    work = Work.init(tmp_path / "work")
    work.write(
        "Cargo.toml",
        '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
    )
    work.write(".gitignore", "target\n")
    work.write("src/lib.rs", "#[test]\nfn halves() {\n    assert_eq!(half(4), 2);\n}\n")
    work.ok("declare", "TDD_CYCLE")
    work.ok("evidence", "run")
    work.append("src/lib.rs", "pub fn half(n: u8) -> u8 { n / 2 }\n")
    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_go(tmp_path, monkeypatch):
    use_go(monkeypatch)
    work = Work.init(tmp_path / "work")
    work.write("go.mod", "module calc\n\ngo 1.18\n")
    work.write("calc.go", "package calc\n\nfunc Half(n int) int { return n }\n")
    work.commit()
    work.ok("declare", "TDD_CYCLE")
    work.write(
        "calc_test.go",
        'package calc\n\nimport "testing"\n\nfunc TestHalf(t *testing.T) {\n'
        '\tif Half(4) != 2 {\n\t\tt.Fatal("not half")\n\t}\n}\n',
    )

    assert "calc_test.go:7:" in work.ok("evidence", "run").out
    work.replace("calc.go", "return n", "return n / 2")
    work.ok("evidence", "run")
    assert work.ruling() == "ALLOW"
