"""Maven and Gradle. They would download their plugins, so a script stands in for each and writes its reports."""

import os

import pytest

from support.cycle import Work

CODE, TEST = "till/src/main/java/shop/Till.java", "till/src/test/java/shop/TillTest.java"
SOURCE = """\
package shop;

class TillTest {
  @Test
  void adds() {
    assertEquals(2, Till.add(1, 1));
  }
}
"""
REPORT = """\
<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="shop.TillTest" tests="1" skipped="0" failures="$failures" errors="0" time="0.02">
  <properties/>
  <testcase name="{name}" classname="shop.TillTest" time="0.01">$failure</testcase>
  <system-out><![CDATA[]]></system-out>
</testsuite>"""
BUILD = """\
#!/bin/sh
echo "$@" >arguments.log
[ -e {code} ] || {{ echo "{missing}"; exit 1; }}
failures=0
grep -q 'a + b' {code} || failures=1 failure='<failure message="expected: 2" type="AssertionFailedError">
	at shop.TillTest.adds(TillTest.java:6)</failure>'
mkdir -p till/{reports}
cat >till/{reports}/TEST-shop.TillTest.xml <<END
{report}
END
exit $failures
"""
MAVEN = ("pom.xml", "target/surefire-reports", "adds", f"[ERROR] $PWD/{TEST}:[6,21] cannot find symbol")
GRADLE = (
    "settings.gradle.kts",
    "build/test-results/test",
    "adds()",
    f"$PWD/{TEST}:6: error: cannot find symbol",
)


@pytest.fixture(params=["mvnw", "gradlew", "mvn", "gradle"])
def shop(request, tmp_path, monkeypatch):
    program = request.param
    build_file, reports, name, missing = MAVEN if program.startswith("mvn") else GRADLE
    work = Work.init(tmp_path / "shop")
    script = BUILD.format(code=CODE, missing=missing, reports=reports, report=REPORT.format(name=name))
    work.write(program if program.endswith("w") else f"bin/{program}", script.encode()).chmod(0o755)
    monkeypatch.setenv("PATH", f"{work.root / 'bin'}{os.pathsep}{os.environ['PATH']}")
    work.write(build_file, "")
    work.write(".gitignore", "target\nbuild\n*.log\n")
    work.write(
        f"old/{reports}/TEST-Old.xml", "<testsuite><testcase name='old'><failure/></testcase></testsuite>"
    )
    work.commit()
    work.ok("declare", "TDD_CYCLE")
    work.write(TEST, SOURCE)
    return work


def test_from_a_test_that_does_not_compile_to_a_commit_that_replays(shop):
    shop.ok("hook", "install")
    shop.ok("evidence", "run")
    shop.write(CODE, "class Till { static int add(int a, int b) { return a + b; } }")

    assert "1 passed" in shop.ok("evidence", "run").out, "a report from an earlier run does not count"
    shop.commit()
    assert f"{TEST}::adds" in shop.git("log", "-1")
    shop.ok("audit", "--replay", "HEAD~1..HEAD")


def test_a_failure_is_placed_on_its_line_and_the_test_may_not_be_disabled(shop):
    shop.write(CODE, "class Till { static int add(int a, int b) { return 0; } }")
    assert f"{TEST}:6:" in shop.ok("evidence", "run").out
    assert {"--fail-at-end", "cleanTest"} & set(shop.read("arguments.log").split())

    shop.replace(TEST, "class TillTest", "@Disabled class TillTest")

    assert shop.ruling() == "BLOCK"
