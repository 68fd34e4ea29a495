"""The board evaluates only what is shown or has changed, and says the same as if it had evaluated everything."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

from pcheck.engine.evaluation import Evaluation
from pcheck.host import kept_results
from support.repo import PCHECK, PLAN, READY_PLAN, READY_SPEC, SPEC

CHANGE = "openspec/changes/fees"
DELTA = (
    "## MODIFIED Requirements\n\n### Requirement: Borrow\n\nIt SHALL lend.\n\n#### Scenario: Usual\n\n- Ask\n"
)
TASKS = "- [x] T001 Write the printer in `till/receipt_printer.py`\n- [ ] T002 Ship it\n"
STATUS = "codev/projects/0007-export/status.yaml"


@pytest.fixture
def mixed(repo, monkeypatch):
    """Three layouts. No file is too young for its stamp to be trusted, as none is in a real repository."""
    monkeypatch.setattr(kept_results, "SETTLED_NANOSECONDS", 0)
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/0008-import.md", READY_SPEC)
    repo.write("codev/reviews/0008-import.md", "# Review\n")
    repo.write(f"{CHANGE}/specs/loans/spec.md", DELTA)
    repo.write("openspec/specs/loans/spec.md", "# Loans\n\n" + DELTA.replace("MODIFIED ", ""))
    repo.write("specs/001-till/spec.md", "# Till\n\nThe rate is TBD.\n")
    repo.write("specs/001-till/tasks.md", TASKS)
    repo.commit()
    return repo


@pytest.fixture
def evaluated(monkeypatch):
    """The projects that are evaluated in full."""
    projects, report = [], Evaluation.report

    def noting(self, subject, members=None, **options):
        if members is None:
            projects.append(subject.project)
        return report(self, subject, members, **options)

    monkeypatch.setattr(Evaluation, "report", noting)
    return projects


def point_link_at(repo, target):
    (repo.root / PLAN).parent.mkdir(exist_ok=True)
    (repo.root / PLAN).unlink(missing_ok=True)
    (repo.root / PLAN).symlink_to(repo.root / target)


CHANGES = {
    "an edit of the same size": lambda repo: repo.replace(SPEC, "Approved", "Rejected"),
    "a new document": lambda repo: repo.write("codev/plans/0008-import.md", READY_PLAN),
    "a new project": lambda repo: repo.write("codev/specs/0009-print.md", "# Print\n"),
    "a deleted project": lambda repo: shutil.rmtree(repo.root / "specs/001-till"),
    "a claim by another protocol": lambda repo: repo.append(SPEC, "\n## TICK-001: Quotes\n"),
    "a record of another protocol": lambda repo: repo.write(STATUS, "protocol: aspir\nphase: plan\n"),
    "a damaged record": lambda repo: repo.write(STATUS, "phase: [\n"),
    "a sign-off": lambda repo: repo.pcheck("approve", "spec_human_reviewed", "--project", "8", "--reject"),
    "a waiver": lambda repo: repo.append(SPEC, "\n<!-- pcheck-ignore-file plan_exists: It is small. -->\n"),
    "the spec that a change amends": lambda repo: repo.replace(
        "openspec/specs/loans/spec.md", "Usual", "Late"
    ),
    "a rival change": lambda repo: repo.write("openspec/changes/holds/specs/loans/spec.md", DELTA),
    "an ignored folder": lambda repo: repo.write(f"{CHANGE}/specs/.gitignore", "loans/\n"),
    "the code that a tick names": lambda repo: repo.write("till/receipt_printer.py", "WIDTH = 40\n"),
    "a branch": lambda repo: repo.git("checkout", "-qB", "tick/8-import"),
    "a protocol": lambda repo: repo.protocol("extends: spir\nchecks:\n  spec_exists: {optional: true}\n"),
    "a file that is not text": lambda repo: repo.write("codev/specs/0008-import.md", b"\xff\xfe\x00"),
    "a link to nowhere": lambda repo: point_link_at(repo, "nowhere.md"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_seen_as_it_is_with_nothing_kept(mixed, change):
    before = mixed.json()

    CHANGES[change](mixed)

    assert before != mixed.json() == mixed.json("--no-cache")


@pytest.mark.parametrize("seed", [1, 2])
def test_so_is_any_series_of_changes_whichever_board_is_asked_for(mixed, seed):
    chance = random.Random(seed)

    for change in chance.sample(list(CHANGES)[4:], 8):
        CHANGES[change](mixed)
        if chance.random() < 0.3:
            mixed.commit()
        arguments = chance.choice([(), ("--show", "finished"), ("--format", "json")])

        assert mixed.pcheck(*arguments) == mixed.pcheck(*arguments, "--no-cache"), change


def test_a_key_and_the_models_answer_are_seen(mixed, request):
    mixed.write(PLAN, READY_PLAN)
    without_key = mixed.json()
    request.getfixturevalue("model")
    unanswered = mixed.json()
    assert without_key != unanswered == mixed.json("--no-cache")

    mixed.pcheck("spec_ready", "--project", "7")

    judges = {check.decided_by for report in mixed.json().reports for check in report.checks}
    assert "model" in judges


def test_only_what_is_shown_or_has_changed_is_evaluated(mixed, evaluated):
    mixed.pcheck()
    assert "0007" in evaluated
    assert "0008" not in evaluated

    evaluated.clear()
    mixed.json()
    assert evaluated == ["0008"]

    evaluated.clear()
    mixed.append(SPEC, "\nExports are also emailed.\n")
    mixed.write("codev/specs/0009-print.md", "# Print\n")
    mixed.json()
    assert evaluated == ["001-till", "0007", "0009"]  # A tick may name the new file.


@pytest.mark.parametrize("damage", ["cut short", "one byte changed", "unwritable"])
def test_a_damaged_or_unwritable_cache_is_only_a_miss(mixed, monkeypatch, tmp_path, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    expected = mixed.json()
    (file,) = (tmp_path / "cache/pcheck/results").iterdir()
    content = file.read_bytes()

    if damage == "unwritable":
        shutil.rmtree(file.parent)
        file.parent.write_text("A file is in the way.")
    else:
        file.write_bytes(content[:-40] if damage == "cut short" else content.replace(b"TBD", b"TBC"))

    assert mixed.json() == expected


def test_results_are_kept_for_a_bounded_number_of_roots(mixed, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(kept_results, "_MOST_ROOTS", 2)

    for number in range(3):
        mixed.pcheck("-C", str(shutil.copytree(mixed.root, tmp_path / f"copy{number}")))

    assert len(list(Path(tmp_path, "cache/pcheck/results").iterdir())) == 2


def test_several_processes_give_what_one_does(mixed, tmp_path):
    for number in range(10, 40):
        mixed.write(f"codev/specs/00{number}-more.md", READY_SPEC.replace("1,000", "TBD"[: number % 4]))
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}

    first, again = (mixed.run(PCHECK, "--format", "json", env=environment).out for _ in range(2))
    mixed.append("codev/specs/0025-more.md", "\nThe fee is TBD.\n")
    edited = mixed.run(PCHECK, "--format", "json", env=environment).out

    assert first == again != edited
    assert json.loads(edited) == mixed.json("--no-cache")
