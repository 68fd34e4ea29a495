"""What a branch is asked, and which findings it answers for."""

import pytest

from support import repo as codev
from support.shop import FOLDER, PLAN, SPEC, TASKS, blockers, findings, gates

TBD = "\nThe fee is TBD.\n"


def test_each_new_document_brings_its_gate_and_no_later_one(shop):
    shop.start("001-till")
    shop.add(SPEC)
    shop.write(f"{FOLDER}/checklists/requirements.md", "# Checklist\n\n- [ ] No open markers\n")
    shop.write(".specify/scripts/setup.sh", "echo ready\n")
    result = shop.ci()
    assert (result.outcome, gates(result), result.proof) == ("pass", ["spec_ready"], None)

    shop.write(PLAN, "# Plan\n\nWe shall see.\n")
    result = shop.ci()
    assert (gates(result), blockers(result)) == (["spec_ready", "plan_ready"], ["missing-technical-context"])


def test_tasks_need_the_plan_that_the_base_lacked_too(shop):
    shop.add(SPEC)
    shop.start()
    shop.add(TASKS)

    assert blockers(shop.ci()) == ["missing-file"]


def test_an_openspec_change_may_come_before_its_tasks(shop):
    shop.start()
    shop.write(
        "openspec/changes/till/proposal.md",
        "## Why\nBuyers leave with no proof of payment.\n\n## What Changes\n- A receipt.\n",
    )
    delta = "openspec/changes/till/specs/till/spec.md"
    shop.write(delta, "## ADDED Requirements\n\n### Requirement: Receipts\nThe till SHALL print one.\n")
    assert blockers(shop.ci()) == ["missing-scenario"]

    shop.append(delta, "\n#### Scenario: Usual\n- **WHEN** a buyer pays\n- **THEN** one is printed\n")
    assert shop.ci().outcome == "pass"


def test_an_edit_answers_only_for_what_it_brings_even_after_a_rename(shop):
    shop.add()
    shop.append(SPEC, TBD)
    shop.start()
    shop.move(FOLDER, "specs/002-checkout")
    spec = "specs/002-checkout/spec.md"
    shop.replace(spec, "# Till\n", "# Checkout\n\nBuyers pay here.\n")
    result = shop.ci()
    assert (result.outcome, [each.new for each in findings(result)]) == ("pass", [False])

    shop.replace(spec, "Buyers pay here.", "The currency is TBD.")
    result = shop.ci()
    assert (result.outcome, [each.line for each in findings(result) if each.new]) == ("fail", [3])


def test_a_rule_that_reports_only_its_first_fault_neither_blames_nor_hides_the_next(shop):
    checklist = f"{FOLDER}/checklists/ux.md"
    shop.add()
    shop.write(checklist, "# Checklist\n\n- [ ] Fonts chosen\n- [ ] Colours chosen\n")
    shop.start()
    shop.replace(checklist, "[ ] Fonts", "[x] Fonts")
    assert shop.ci().outcome == "pass"

    shop.append(checklist, "- [ ] Logo drawn\n- [ ] Paper chosen\n")
    assert [(each.line, each.blocks) for each in findings(shop.ci())] == [(4, False), (5, True)]


@pytest.mark.parametrize("link", ["name", "variable", "pointer", "tick", "edit", "none"])
def test_code_for_a_project_needs_its_gates_in_full(shop, monkeypatch, link):
    shop.add()
    shop.append(SPEC, TBD)
    if link == "pointer":
        shop.write(".specify/feature.json", f'{{"feature_directory": "{FOLDER}"}}')
    shop.start("001-till" if link == "name" else "topic")
    shop.write("till.py", "RECEIPTS = 1\n")
    if link == "variable":
        shop.git("checkout", "-q", "--detach")
        monkeypatch.setenv("GITHUB_HEAD_REF", "001-till")
    elif link == "tick":
        shop.replace(TASKS, "[ ] T001", "[x] T001")
    elif link == "edit":
        shop.append(PLAN, "\nIt runs on the till itself.\n")

    assert blockers(shop.ci()) == ([] if link == "none" else ["unresolved-marker"])


def test_open_tasks_fail_nothing_and_the_last_tick_brings_the_last_gate(shop):
    shop.add()
    shop.start("001-till")
    shop.write("till.py", "RECEIPTS = 1\n")
    result = shop.ci()
    assert (result.outcome, gates(result)[-1]) == ("pass", "tasks_ready")

    shop.tick_all()
    result = shop.ci()
    assert (result.outcome, gates(result)[-1]) == ("pass", "pr_ready")


def test_a_spec_may_wait_for_approval_but_its_code_may_not(shop):
    shop.start()
    shop.write(codev.SPEC, codev.READY_SPEC.replace("Approved", "Draft"))
    shop.write(codev.PLAN, codev.READY_PLAN)
    result = shop.ci()
    assert result.outcome == "pass"
    assert "still-draft" in [each.rule for each in findings(result)]

    shop.write("export.py", "ROWS = 1\n")
    assert blockers(shop.ci()) == ["still-draft"]

    shop.pcheck("approve", "spec_human_reviewed")
    assert shop.ci().outcome == "pass"


def test_an_edit_to_a_signed_spec_needs_a_new_sign_off(shop):
    shop.write(codev.SPEC, codev.READY_SPEC)
    shop.pcheck("approve", "spec_human_reviewed")
    shop.start()
    shop.replace(codev.SPEC, "1,001", "1,002")

    assert blockers(shop.ci()) == ["signoff-lapsed"]


def test_a_question_that_no_rule_can_answer_is_left_to_a_model_or_else_the_reviewer(shop, model):
    shop.protocol("""
        checks:
          kind: {type: llm_check, file: spec.md, question: "Is the tone kind?"}
        gates:
          ready: {all: [kind]}
    """)
    shop.start()
    shop.write("spec.md", "# Till\n\nIt prints receipts.\n")
    result = shop.ci("--offline")
    assert (result.outcome, [each.rule for each in findings(result)]) == ("pass", ["no-rule"])

    model.answer = lambda question: ("no", "It is curt.", [])
    assert blockers(shop.ci()) == ["model-answer"]

    shop.append("spec.md", "It cuts them too.\n")
    assert shop.ci("--base", "HEAD^").outcome == "pass"

    model.reply = 400, "Not today"
    shop.append("spec.md", "It folds them.\n")
    assert shop.ci("--base", "HEAD^").outcome == "undecided"


@pytest.mark.parametrize("on_base", [True, False], ids=["edited", "first"])
@pytest.mark.parametrize(
    "escape", ["ignore: [specs/**]", "gates: {spec_ready: {remove: [spec_no_unresolved]}}"]
)
def test_a_branch_cannot_weaken_the_protocol(shop, escape, on_base):
    if on_base:
        shop.protocol("extends: speckit\n")
    shop.start()
    shop.protocol(f"extends: speckit\n{escape}\n")
    shop.add(SPEC)
    shop.append(SPEC, TBD)
    result = shop.ci()

    assert blockers(result) == ["unresolved-marker"]
    assert f"+{escape}" in result.decisions[0].diff


STRICT = """
    extends: speckit
    checks:
      has_notes: {type: file_exists, pattern: NOTES.md}
    gates:
      spec_ready: {add: [has_notes]}
"""


def test_a_first_protocol_holds_its_own_branch_and_deleting_it_frees_none(shop):
    shop.start()
    shop.protocol(STRICT)
    shop.add(SPEC)
    assert blockers(shop.ci()) == ["missing-file"]

    shop.git("rm", "-qr", "specs")
    base = shop.commit()
    shop.git("rm", "-qr", ".pcheck")
    shop.add(SPEC)
    assert blockers(shop.ci("--base", base)) == ["missing-file"]


def test_breaking_the_protocol_fails_and_repairing_it_passes(shop):
    shop.protocol("extends: speckit\n")
    shop.start()
    shop.protocol("extends: speckit\nchekcs: {}\n")
    assert blockers(shop.ci()) == ["protocol-broken"]

    shop.protocol("extends: speckit\n")
    assert shop.ci("--base", "HEAD^").outcome == "pass"


def test_a_teams_own_gate_on_the_spec_is_reached_with_the_spec(shop):
    shop.protocol("""
        extends: speckit
        checks:
          has_risks: {type: markdown, file: "specs/{project}/spec.md", rule: [{id: risks, require: {section: Risks}}]}
        gates:
          risks_known: {all: [has_risks], before: plan_ready}
    """)
    shop.start()
    shop.add(SPEC)

    assert blockers(shop.ci()) == ["risks"]
