import json

import pytest

from support.ticks import TASKS, start_till, tick

PRINTER = 'def print_it(basket):\n    return ""\n'


@pytest.fixture
def till(repo):
    """On a branch, one tick is committed with its code and one is not committed."""
    start_till(repo)
    repo.commit()
    repo.git("switch", "-qc", "printing")
    repo.write("src/paper.py", PRINTER)
    tick(repo, "T001 Print the receipt")
    repo.commit()
    repo.write("src/errors.py", "NO_PAPER = 7\n")
    tick(repo, "T001 Print the receipt", "T002 Show the error")
    return repo


def answering(*answers):
    return lambda question: next(each for n, each in enumerate(answers, 1) if f'"Task {n}"' in question)


def test_the_model_judges_this_branchs_ticks_and_its_answers_are_kept(till, model):
    model.answer = answering(
        ("no", "It prints nothing.", ["made up", '+def print_it(basket):\n+  return ""']),
        ("yes", "It is there.", ["NO_PAPER = 7"]),
    )

    first, second = till.check("ticks_backed"), till.check("ticks_backed")

    (finding,) = first.findings
    assert (first.outcome, finding.rule, finding.severity) == ("pass", "not-in-diff", "warning")
    assert till.words(finding) == "T001 Print the receipt"
    assert "def print_it" in finding.message
    assert "made up" not in finding.message
    assert (len(model.requests), second.cached, second.findings) == (1, True, first.findings)


def test_tasks_and_the_diff_are_sent_as_data_without_old_ticks_or_secrets(till, model):
    till.write(".env", "TOKEN=hush\n")

    till.check("ticks_backed")

    (request,) = model.requests
    data = json.dumps(request["messages"])
    for words in ("T001 Print the receipt", "T002 Show the error", "+def print_it", "+NO_PAPER = 7"):
        assert words in data
        assert words not in request["system"]
    assert "T000" not in data
    assert "hush" not in data


def test_a_yes_is_not_believed_on_a_quotation_that_is_not_in_the_diff(till, model):
    model.answer = answering(("yes", "Done.", ["T001 Print the receipt"]), ("unsure", "It is by hand.", []))

    (finding,) = till.check("ticks_backed").findings

    assert (finding.rule, finding.line) == ("not-quoted", 4)


def test_offline_or_with_no_key_the_model_is_silent(till, model, monkeypatch):
    model.answer = lambda _: ("no", "It is not there.", [])
    assert len(till.check("ticks_backed").findings) == 2

    assert till.check("ticks_backed", "--offline").findings == []
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert till.check("ticks_backed").findings == []
    assert len(model.requests) == 1


def test_a_diff_that_is_too_large_is_one_warning(till, model):
    till.write("src/table.py", "ROW = 1\n" * 60_000)

    result = till.check("ticks_backed")

    (finding,) = result.findings
    assert (result.outcome, finding.rule, model.requests) == ("pass", "no-answer", [])
    assert "too large" in finding.message


def test_many_ticks_are_asked_about_in_several_requests(till, model):
    tick(till, *(f"T{number} Print line {number}" for number in range(1, 26)))

    till.check("ticks_backed")

    asked = sorted(
        len(request["output_config"]["format"]["schema"]["required"]) for request in model.requests
    )
    assert asked == [5, 20]


def test_moving_a_task_list_ticks_nothing(repo, model):
    start_till(repo)
    repo.commit()
    repo.git("mv", TASKS, TASKS.replace("tasks.md", "tasks-old.md"))

    assert (repo.check("ticks_backed").findings, model.requests) == ([], [])
