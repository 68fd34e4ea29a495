import os
import pty
import shutil
import subprocess
import sys

import pytest

from support.repo import CHECKOUT, PCHECK, READY_SPEC, SPEC, Repo
from support.tools import REAL_ENVIRONMENT


@pytest.fixture
def draft(repo):
    repo.write(SPEC, READY_SPEC + "\nThe format is TBD.\n")
    return repo


def on_a_terminal(repo, *arguments, **variables):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", **variables}
    subprocess.run([PCHECK, *arguments], cwd=repo.root, stdout=theirs, stderr=theirs, env=environment)
    return os.read(ours, 65536).decode()


def test_a_finding_shows_its_place_and_fix(draft):
    run = draft.pcheck("spec_ready")

    assert run.code == 1
    assert "✓ spec_exists" in run.out
    assert (
        f'✗ spec_no_unresolved  Nothing in the spec is left open\n      {SPEC}:19:15: "TBD" is unresolved'
        in run.out
    )
    assert "fix: Decide it" in run.out


def test_the_json_has_the_documented_shape(draft):
    data = draft.json("spec_no_unresolved", "--project", "7")
    (report,) = data.reports

    assert (data.version, report.protocol, report.project, report.outcome) == (1, "spir", "0007", "fail")
    assert (report.checks[0].decided_by, report.checks[0].cached) == ("rule", False)
    assert list(report.checks[0].findings[0].values())[:5] == [SPEC, 19, 15, 19, 18]
    assert (report.next.path, report.next.line, report.next.command) == (SPEC, 19, None)


def test_the_board_runs_nothing_and_suggests_a_command_that_runs(repo):
    repo.protocol("checks:\n  it: {type: command, run: touch ran}\n")

    report = repo.report()
    assert (repo.pcheck().code, report.outcome, (repo.root / "ran").exists()) == (0, "undecided", False)

    assert repo.run(*report.next.command).code == 0
    assert (repo.root / "ran").exists()


def test_progress_goes_to_stderr(repo):
    repo.protocol("checks:\n  it: {type: command, run: echo noise}\n")

    run = repo.pcheck("it", "--format", "json")

    assert (run.json.reports[0].outcome, run.err) == ("pass", "Running it…\n")


def test_colour_is_for_terminals_that_want_it(draft):
    assert "\x1b[31m✗" in on_a_terminal(draft, "--next")
    assert "\x1b[" not in on_a_terminal(draft, "--next", NO_COLOR="1")


def test_a_document_cannot_steer_the_terminal(draft):
    draft.append(SPEC, "\n## Open Questions\n\n- [ ] Which \x1b]0;title\x07\x1b[2J format?\n")

    assert "\x1b" not in on_a_terminal(draft, "spec_ready", NO_COLOR="1")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_unicode_gets_plain_marks(draft, encoding):
    run = draft.run(PCHECK, "spec_ready", env={**os.environ, "PYTHONIOENCODING": encoding})

    assert (run.code, run.err) == (1, "")
    assert "x spec_no_unresolved" in run.out


def test_a_closed_pipe_is_silent_and_keeps_the_verdict(draft):
    reader, writer = os.pipe()
    os.close(reader)

    done = subprocess.run([PCHECK, "spec_exists"], cwd=draft.root, stdout=writer, stderr=subprocess.PIPE)

    assert (done.returncode, done.stderr) == (0, b"")


def test_init_writes_a_valid_protocol_once(draft):
    assert draft.pcheck("init", "TICK").code == 0
    assert (draft.pcheck("validate").code, draft.report().protocol) == (0, "tick")

    assert draft.pcheck("init").code == 2
    assert "extends: tick" in draft.read(".pcheck/checks.yaml")


def test_a_repository_without_a_protocol_is_told_how_to_start(repo):
    run = repo.pcheck()

    assert run.code == 2
    assert "pcheck init" in run.err


@pytest.mark.parametrize("content", ["{", '{"version": 99}', '{"version": 1, "folders": 3}'])
def test_a_trust_list_that_cannot_be_read_is_named_and_kept(draft, home, content):
    file = Repo(home).write(".config/pcheck/trust.json", content)

    run = draft.pcheck("trust")

    assert (run.code, file.read_text()) == (2, content)
    assert str(file) in run.err


def test_the_example_has_one_sound_project_and_one_instructive_one():
    good, bad = Repo(CHECKOUT / "examples/library").json().reports

    assert good.gates[0].outcome == "pass"
    assert len([check for check in bad.checks if check.outcome == "fail" and check.findings]) >= 5


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_when_installed_outside_the_checkout(draft, tmp_path, source):
    copy = Repo.init(tmp_path / "source")
    for name in ("server", "protocols", "schemas"):
        shutil.copytree(CHECKOUT / name, copy.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, copy.root)
    copy.commit()

    def uv(*arguments):
        subprocess.run(
            [sys.executable, "-m", "uv", "-q", *arguments], cwd=tmp_path, env=REAL_ENVIRONMENT, check=True
        )

    target = f"git+{copy.root.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "-o", "dist", str(copy.root))
        target = str(next(tmp_path.glob("dist/*.whl")))
    uv("venv", "--python", sys.executable, "env")
    uv("pip", "install", "--python", "env", "-c", str(CHECKOUT / "constraints.txt"), target)
    shutil.rmtree(copy.root)
    draft.pcheck("init")

    assert draft.run(tmp_path / "env/bin/pcheck", "validate").code == 0
    assert "</html>" in draft.run(tmp_path / "env/bin/pcheck", "trace", "--format", "html").out
    assert draft.run(tmp_path / "env/bin/git-protocol", "spec_ready").out == draft.pcheck("spec_ready").out


@pytest.mark.parametrize("name", ["1-a\n::notice::hello", "::error::1-a", "1-##[error]a"])
@pytest.mark.parametrize(
    "arguments", ["", "--all", "--next --all", "--project nobody", "--all --format json"]
)
def test_a_files_name_cannot_give_a_command_to_ci(repo, name, arguments):
    repo.protocol("checks:\n  written: {type: markdown, file: '{project}.md', rule: [use: filled_in]}\n")
    repo.write(f"{name}.md", "TBD\n")
    repo.write("2-b.md", "TBD\n")

    run = repo.pcheck(*arguments.split())

    lines = (run.out + run.err).splitlines()
    assert [line for line in lines if line.strip().startswith("::") or "##[" in line] == []
    assert any("hello" in line or "error" in line for line in lines)
