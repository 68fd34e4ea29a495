"""What nobody need act on stays out of the way, and changes no outcome."""

import pytest

from support.repo import Repo


@pytest.fixture(autouse=True)
def protocol(repo):
    repo.write("notes.md", "# Notes\n\nIt is fast.\n")
    repo.protocol("""
        checks:
          long_form: {type: markdown, file: notes.md, rule: [require: {section: Design}]}
          short_form: {type: markdown, file: notes.md, rule: [{forbid: {text: fast}, severity: warning}]}
          sensible: {type: llm_check, file: notes.md, question: 'Is it sensible?', optional: true}
        gates:
          ready: {all: [sensible], any: [long_form, short_form]}
    """)


@pytest.mark.parametrize("name", ["long_form", "sensible"])
def test_an_unused_choice_and_an_optional_question_speak_only_when_asked_for(repo, name):
    (check,) = [each for each in repo.report("ready").checks if each.id == name]

    assert (check.outcome != "pass", check.quiet, check.findings) == (True, True, [])
    assert name not in repo.pcheck("ready").out
    assert repo.check(name).findings


def test_a_warning_is_shown_everywhere_and_fails_nothing(repo):
    text, github = (repo.pcheck("ready", "--format", form) for form in ("text", "github"))

    assert (text.code, 'notes.md:3:7: warning: "fast"' in text.out) == (0, True)
    assert (github.code, github.out.split()[0], github.out.count("\n")) == (0, "::warning", 1)


def test_a_task_list_that_was_pasted_twice_is_not_a_wall_of_findings(tmp_path):
    repo = Repo.init(tmp_path / "till")
    repo.write("specs/001-tips/spec.md", "# Tips\n")
    tasks = "".join(f"- [ ] T{number:03} Build part {number}\n" for number in range(1, 41))
    repo.write("specs/001-tips/tasks.md", f"# Tasks\n\n{tasks}{tasks}")

    findings = repo.check("tasks_listed", "--project", "001-tips").findings

    assert [finding.line for finding in findings] == [43, 44, 45, 46, 47]
