"""A red test may be reformatted, but not rewritten, in whichever language it is written."""

import pytest

from support.cycle import Work
from support.node import javascript

TEST = "url.test.mjs"
HEAD = "import assert from 'node:assert';\nimport test from 'node:test';\nimport { url, sum } from './url.mjs';\n"


def red_in_javascript(tmp_path, test):
    work = Work.init(tmp_path / "work")
    javascript(work, "node --test")
    work.write("url.mjs", "export const url = 'http://a', sum = 14;\n")
    work.commit()
    work.ok("declare", "TDD_CYCLE")
    work.write(TEST, HEAD + test)
    work.ok("evidence", "run")
    return work


@pytest.mark.parametrize(
    ("code", "before", "after"),
    [
        (r"assert.equal(/^https:\/\//.test(url), true)", "true", "false"),
        ("assert.equal(sum, (2+3)*4)", "(2+3)*4", "2+3*4"),
    ],
)
def test_a_red_test_made_to_expect_what_the_code_does_is_refused(tmp_path, code, before, after):
    work = red_in_javascript(tmp_path, f"test('a', () => {{\n  {code};\n}});\n")
    work.append("url.mjs", "export const other = 1;\n")
    work.replace(TEST, before, after)

    assert work.pcheck("evidence", "run").code == 1
    assert work.ruling() == "GUIDE"
    assert "has changed since it failed" in work.said


def test_a_second_test_after_the_red_one_is_no_change(tmp_path):
    work = red_in_javascript(tmp_path, r"test('a', () => assert.match(url, /^https:\/\//));" + "\n")
    work.append(TEST, "test('b', () => assert.equal(sum, 14));\n")
    work.replace("url.mjs", "http:", "https:")
    work.ok("evidence", "run", "passing_test")

    assert work.ruling() == "ALLOW"


# Writes a report with one test, which fails until the file `fixed` exists.
RUNNER = """\
mkdir -p out
[ -e fixed ] || failure='<failure message="expected 2"/>'
echo "<testsuite><testcase {attributes}>$failure</testcase></testsuite>" >out/report.xml
[ -e fixed ]
"""
LANGUAGES = {
    "junit": (
        "src/test/java/shop/TillTest.java",
        "package shop;\nclass TillTest { @Nested class Sums { @Test void adds() { eq(2, add(1, 1)); } } }\n",
        r"classname='shop.TillTest\$Sums' name='adds'",
    ),
    "rspec": (
        "spec/till_spec.rb",
        "describe Till do\n  describe '#add' do\n    it('adds') { eq(2, add(1, 1)) }\n  end\nend\n",
        "classname='spec.till_spec' name='Till#add adds' file='./spec/till_spec.rb'",
    ),
    "minitest": (
        "test/till_test.rb",
        "class TillTest < Minitest::Test\n  def test_adds\n    eq(2, add(1, 1))\n  end\nend\n",
        "classname='TillTest' name='test_adds'",
    ),
    "xunit": (
        "Shop.Tests/Sums.cs",
        "namespace Shop;\nclass TillTests { [Fact] void Adds() { Eq(2, add(1, 1)); } }\n",
        "classname='Shop.TillTests' name='Adds'",
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("edit", "ruling"), [("add( 1,1 )", "ALLOW"), ("2", "GUIDE")])
def test_a_report_is_linked_to_the_red_tests_source(tmp_path, language, edit, ruling):
    path, source, attributes = LANGUAGES[language]
    work = Work.init(tmp_path / "work")
    work.write("run.sh", RUNNER.format(attributes=attributes))
    work.write(".gitignore", "out\n")
    work.protocol('extends: TDD_CYCLE\nchecks:\n  tests: {run: sh run.sh, report: "out/*.xml"}\n')
    work.commit()
    work.ok("declare", "TDD_CYCLE")
    work.write(path, source)
    assert f"{path}:" in work.ok("evidence", "run").out

    work.write("fixed", "")
    work.replace(path, "add(1, 1)", edit)
    work.pcheck("evidence", "run", "passing_test")

    assert work.ruling() == ruling
