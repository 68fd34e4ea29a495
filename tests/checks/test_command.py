import json
import shutil
import signal
import subprocess

import pytest

from support.repo import PCHECK, READY_SPEC, SPEC, eventually, is_alive


def run(repo, command, *arguments, **keys):
    protocol = {"projects": "specs/{project}/", "checks": {"it": {"type": "command", "run": command, **keys}}}
    repo.protocol(json.dumps(protocol))
    return repo.check("it", *arguments)


@pytest.mark.parametrize(
    ("command", "keys", "outcome", "said"),
    [
        ("true", {}, "pass", "exited with 0"),
        ("echo broken >&2; exit 1", {}, "fail", "broken"),
        ("exit 3", {"exit_code": 3}, "pass", "exited with 3"),
        ("echo ' ok '", {"stdout": "ok"}, "pass", "exited"),
        ("echo dirty", {"stdout": ""}, "fail", "dirty"),
        ("cat", {"stdout": ""}, "pass", "exited"),
        (r"printf '\033[31m\377red'; exit 1", {}, "fail", "\ufffdred"),
        ("no-such-program", {}, "undecided", "not found"),
        ("sleep 60", {"timeout": 0.1}, "undecided", "timed out after 0.1 s"),
        ("yes", {}, "undecided", "32 MB"),
    ],
)
def test_outcomes(repo, command, keys, outcome, said):
    result = run(repo, command, **keys)

    assert result.outcome == outcome
    assert said in " ".join([result.reason, *(finding.message for finding in result.findings)])


def test_a_background_child_is_not_waited_for_and_not_left_behind(repo):
    assert run(repo, "sleep 600 & echo $! > pid").outcome == "pass"

    eventually(lambda: not is_alive(int(repo.read("pid"))))


def test_stopping_pcheck_stops_the_command(repo):
    repo.protocol("checks:\n  it: {type: command, run: 'echo $$ > new; mv new pid; exec sleep 600'}\n")
    process = subprocess.Popen([PCHECK, "it"], cwd=repo.root)
    eventually((repo.root / "pid").exists)

    process.send_signal(signal.SIGTERM)

    assert process.wait() == 143
    assert not is_alive(int(repo.read("pid")))


@pytest.mark.parametrize("command", ["echo {project}", 'echo "{project}"', "sh -c 'echo {project}'"])
@pytest.mark.parametrize("project", ["$(touch pwned)", "a;touch pwned", "`touch pwned`", "a';touch pwned;'"])
def test_a_project_id_never_runs(repo, command, project):
    repo.write(f"specs/{project}/spec.md", "x")

    assert run(repo, command).outcome == "undecided"
    assert run(repo, 'echo "$PCHECK_PROJECT"', stdout=project).outcome == "pass"
    assert not (repo.root / "pwned").exists()


@pytest.mark.parametrize(
    "path", ["specs/{project}/spec.md", '"specs/{project}/spec.md"', "'specs/{project}'/spec.md"]
)
def test_an_id_with_spaces_and_accents_is_one_word(repo, path):
    repo.write("specs/café menu/spec.md", "x")

    assert run(repo, f"test -f {path}").outcome == "pass"


def test_a_command_does_not_inherit_a_hooks_repository_or_leak_the_key(repo, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", "elsewhere")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-secret-key")

    (finding,) = run(repo, 'echo "[$GIT_INDEX_FILE] $ANTHROPIC_API_KEY"; false').findings

    assert finding.message.endswith("[] <ANTHROPIC_API_KEY>")


def test_a_command_shared_by_projects_runs_once(repo):
    repo.write("specs/a/spec.md", "x")
    repo.write("specs/b/spec.md", "x")
    run(repo, "echo ran >> log")

    assert len(repo.json("it", "--all").reports) == 2
    assert repo.read("log") == "ran\n" * 2


def test_a_repository_with_pytest_has_its_tests_run_and_stays_clean(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("total.py", "TOTAL = 1\n")
    repo.write("tests/test_total.py", "from total import TOTAL\ndef test_total():\n    assert TOTAL == 1\n")
    repo.commit()
    assert repo.pcheck("pr_ready").code == 0

    repo.write("total.py", "TOTAL = 2\n")

    failed = [check.id for check in repo.report("pr_ready").checks if check.outcome == "fail"]
    assert failed == ["tests_pass", "clean_working_tree"]


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        ({"package.json": '{"scripts": {"test": "jest"}}'}, ["npm test"]),
        ({"package.json": '{"scripts": {"test": "jest"}}', "yarn.lock": ""}, ["yarn test"]),
        ({"package.json": '{"scripts": {"test": "echo \\"Error: no test specified\\""}}'}, []),
        ({"package.json": "{"}, []),
        ({"Cargo.toml": "", "go.mod": ""}, ["cargo test", "go test ./..."]),
        ({"pyproject.toml": "[tool.pytest.ini_options]", "package.json": "{}"}, ["python -m pytest -q"]),
    ],
)
def test_the_test_command_is_detected(repo, files, commands):
    for path, text in files.items():
        repo.write(path, text)

    listed = [line.strip() for line in repo.pcheck("trust").out.splitlines()[1:]]

    assert [line for line in listed if not line.startswith("git")] == commands


def test_with_no_tests_the_check_is_undecided_until_the_team_names_a_command(repo):
    repo.write(SPEC, READY_SPEC)
    assert "No test command" in repo.check("tests_pass").reason

    repo.protocol("extends: spir\ntest_command: exit 1\n")

    assert repo.check("tests_pass").outcome == "fail"
    assert repo.check("tests_pass", "--protocol", "bugfix").outcome == "fail"


@pytest.mark.parametrize(
    "check",
    [
        "test_command: test {project} = a\nchecks:\n  it: {type: tests, accept_exit_code: true}\n",
        "test_command: test $PCHECK_PROJECT = a\nchecks:\n  it: {type: tests, accept_exit_code: true}\n",
        "checks:\n  it: {type: command, run: echo a, stdout: '{project}'}\n",
    ],
)
def test_a_result_that_depends_on_the_project_is_not_shared(repo, check):
    repo.write("specs/a/spec.md", "")
    repo.write("specs/b/spec.md", "")
    repo.protocol(f"projects: specs/{{project}}/\n{check}")

    assert [report.outcome for report in repo.json("--all").reports] == ["pass", "fail"]


def test_every_report_that_a_run_wrote_is_read_and_no_older_one(repo):
    case = "<testsuite><testcase name='{}'>{}</testcase></testsuite>".format
    repo.write("out/stale.xml", case("stale", "<failure/>"))
    repo.write("run.sh", f'echo "{case("a", "")}" > out/a.xml; echo "{case("b", "")}" > out/b.xml\n')
    repo.protocol("checks:\n  it: {type: tests, run: sh run.sh, report: 'out/*.xml'}\n")

    result = repo.check("it")

    assert (result.outcome, result.reason) == ("pass", "2 passed")


def test_a_check_that_needs_git_is_undecided_outside_it(repo):
    repo.protocol("extends: common\n")
    shutil.rmtree(repo.root / ".git")

    result = repo.check("clean_working_tree")

    assert (result.outcome, result.findings[0].fix) == ("undecided", "Run `git init`.")
