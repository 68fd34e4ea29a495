"""Unfinished work does not go unnoticed."""

import pytest

from support.shop import FOLDER, PLAN, TASKS, blockers

CHANGE, ARCHIVE = "openspec/changes/till", "openspec/changes/archive/2026-01-01-till"


def propose(shop, tasks):
    shop.write(f"{CHANGE}/proposal.md", "## Why\nBuyers need proof.\n\n## What Changes\n- A receipt.\n")
    shop.write(f"{CHANGE}/tasks.md", tasks)


@pytest.mark.parametrize(
    ("on_base", "archived", "rules"),
    [
        ("- [ ] 1.1 Print it\n", "- [ ] 1.1 Print it\n", ["archived-unfinished"]),
        ("- [ ] 1.1 Print it\n", "- [x] 1.1 Print it\n", []),
        ("- [x] 1.1 Print it\n", "- [x] 1.1 Print it\n- [ ] 1.2 Cut paper\n", ["archived-unfinished"]),
        ("- [x] 1.1 Print it\n- [ ] 1.2 Cut paper\n", "- [x] 1.1 Print it\n", ["open-tasks-removed"]),
        (None, "- [ ] 1.1 Print it\n", ["archived-unfinished"]),
        (None, "- [x] 1.1 Print it\n", []),
    ],
)
def test_only_finished_work_may_be_archived(shop, on_base, archived, rules):
    if on_base:
        propose(shop, on_base)
    shop.start()
    propose(shop, archived)
    shop.move(CHANGE, ARCHIVE)

    assert blockers(shop.ci()) == rules


@pytest.mark.parametrize("path", [FOLDER, TASKS])
def test_deleting_unfinished_work_needs_a_reason_that_names_it(shop, path):
    shop.add()
    shop.start()
    shop.git("rm", "-qr", path)
    assert blockers(shop.ci(message="Tidy\n\nPcheck-Drop: 002-other: Cancelled")) == ["deleted-unfinished"]

    result = shop.ci(message="Pcheck-Drop: 001-till: The shop has closed.")
    assert result.outcome == "pass"
    assert [(each.kind, each.text) for each in result.decisions] == [("drop", "The shop has closed.")]


@pytest.mark.parametrize("is_finished_on_base", [True, False])
def test_finished_work_may_be_deleted(shop, is_finished_on_base):
    shop.add()
    if is_finished_on_base:
        shop.tick_all()
    shop.start()
    if not is_finished_on_base:
        shop.tick_all()
        shop.commit()
    shop.git("rm", "-qr", FOLDER)

    assert shop.ci().outcome == "pass"


def test_deleting_a_plan_does_not_undo_its_gate(shop):
    shop.add()
    shop.start()
    shop.git("rm", "-q", PLAN)

    assert blockers(shop.ci()) == ["missing-file"]


@pytest.mark.parametrize(
    ("task", "is_lost"),
    [
        ("", True),
        ("- [ ]* T002 Cut its paper\n", True),
        ("- [x] T003 Tidy the desk\n", True),
        ("- [x] T002 Slice the roll\n", False),
        ("- [x] T007 Cut its paper\n", False),
        ("- [ ] T003 Buy a printer with a blade\n", False),
    ],
)
def test_a_task_may_be_reworded_or_replaced_but_not_lost(shop, task, is_lost):
    shop.add()
    shop.start()
    shop.write(TASKS, f"# Tasks\n\n- [ ] T001 Print the receipt (FR-001, FR-002)\n{task}")

    assert ("open-tasks-removed" in blockers(shop.ci())) is is_lost


def test_a_specs_own_status_neither_finishes_its_work_nor_lets_it_be_deleted(shop):
    shop.add()
    shop.start()
    spec = f"{FOLDER}/spec.md"
    shop.write(spec, shop.read(spec).replace("\n", "\n\n**Status**: Superseded\n", 1))
    assert blockers(shop.ci()) == []

    shop.git("rm", "-qr", FOLDER)
    assert blockers(shop.ci()) == ["deleted-unfinished"]
