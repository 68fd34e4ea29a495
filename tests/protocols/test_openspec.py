"""The `openspec` protocol reports what OpenSpec would reject, stop on or lose, and nothing else."""

import pytest

from support.openspec import (
    CHANGE,
    DELTA,
    PROPOSAL,
    PURPOSE,
    SETTINGS,
    SPEC,
    added,
    define_schema,
    modified,
    removed,
    renamed,
    requirement,
    scenario,
    verdict,
)


@pytest.mark.parametrize(
    ("delta", "outcome", "rules"),
    [
        (added("Late fee"), "pass", []),
        (added("Late fee").lower().replace("shall", "SHALL"), "pass", []),
        (added("Late fee", says="The library SHALL charge:\n\n- 20 cents a day"), "pass", []),
        (added("Late fee", says="图书馆必须收取滞纳金。"), "pass", []),
        (added("Late fee", scenarios=scenario("REMOVED Requirements")), "pass", []),
        (added("Late fee", scenarios="#### A day late\n\n```\nfee(1) == 20\n```\n"), "pass", []),
        (added("Late fee", says="The library should charge."), "pass", ["missing-shall"]),
        (added("Late fee") + "#### Scenario: Later\n", "pass", ["empty-scenario"]),
        (added("Late fee").replace("it is done", "..."), "pass", ["empty-scenario-step"]),
        (added("Late fee") + "## Notes\n\n" + requirement("Waive"), "pass", ["requirement-outside-delta"]),
        (added("Late fee") + "### Waive\n\nIt SHALL be waived.\n", "pass", ["unread-heading"]),
        (added("The fee SHALL be charged", says=""), "fail", ["missing-statement"]),
        (added("Late fee", scenarios="```\n" + scenario() + "```\n"), "fail", ["missing-scenario"]),
        (
            added("Late fee") + "## RENAMED Requirements\n\n- FROM: Renew\n- TO: Extend\n",
            "fail",
            ["unreadable-rename"] * 2,
        ),
        (renamed("Renew", "Extend") + removed("Renew"), "fail", ["old-name-in-use", "missing-target"]),
        ("## ADDED Requirements\n\nNone yet.\n", "fail", ["missing-delta"]),
        ("## REMOVED Requirements\n\nNone yet.\n", "fail", ["missing-delta"]),
        (modified("Renew", scenarios=scenario().replace("Scenario: ", "")), "pass", []),
        (modified("Renew", scenarios=scenario("usual")), "fail", ["dropped-content"]),
    ],
)
def test_a_delta_is_judged_as_openspec_validate_judges_it(library, delta, outcome, rules):
    library.write(DELTA, delta)

    found_outcome, found_rules = verdict(library)

    assert (found_outcome, sorted(found_rules)) == (outcome, sorted(rules))


@pytest.mark.parametrize(
    ("delta", "outcome", "rules"),
    [
        (modified("Renew"), "pass", []),
        (removed("Renew"), "pass", []),
        ("## REMOVED Requirements\n\n### Requirement: Renew\n\n**Reason**: Nobody does.\n", "pass", []),
        (renamed("Renew", "Extend") + modified("Extend") + added("Renew"), "pass", []),
        (renamed("Renew", "Extend") + renamed("Extend", "Prolong"), "pass", []),
        (renamed("Renew", "RENEW"), "pass", []),
        (added("Renew"), "pass", []),
        (renamed("Prolong", "Renew"), "pass", []),
        (removed("Reserve"), "pass", ["missing-target"]),
        (removed("renew"), "fail", ["missing-target"]),
        (modified("Reserve"), "fail", ["missing-target"]),
        (modified("renew"), "fail", ["missing-target"]),
        (renamed("Reserve", "Hold"), "fail", ["missing-target"]),
        (renamed("Renew", "Borrow"), "fail", ["name-taken"]),
        (added("Renew", says="The library SHALL allow it twice."), "fail", ["name-taken"]),
        (added("renew"), "fail", ["name-taken"]),
        (removed("Borrow", "Renew"), "fail", ["nothing-left"]),
    ],
)
def test_what_would_stop_the_archive_is_advice_while_the_change_is_built(library, delta, outcome, rules):
    library.write(DELTA, delta)

    assert verdict(library, "deltas_archivable") == (outcome, rules)
    assert verdict(library, "change_ready") == ("pass", rules)


def test_a_missing_requirement_closes_the_last_gate_and_is_shown_once(library):
    library.write(DELTA, modified("Renews"))
    assert verdict(library) == ("pass", ["missing-target"])
    library.replace(f"{CHANGE}/tasks.md", "[ ]", "[x]")

    report = library.report("--project", "fees")

    (found,) = [(c.id, f) for c in report.checks for f in c.findings if f.rule == "missing-target"]
    assert (found[0], library.words(found[1])) == ("deltas_archivable", "Requirement: Renews")
    assert found[1].fix.startswith('Did you mean "Renew"?')


def test_a_capability_may_be_emptied_when_the_change_retires_it(library):
    library.write(DELTA, removed("Borrow", "Renew"))
    library.write(SETTINGS, "schema: spec-driven\nretire_capabilities: true\n")

    assert verdict(library, "deltas_archivable") == ("pass", [])


def test_a_faulty_spec_stops_the_archive_unless_the_change_replaces_the_fault(library):
    library.append(SPEC, requirement("Reserve", scenarios=""))
    assert verdict(library, "deltas_archivable") == ("fail", ["faulty-original"])

    library.write(DELTA, modified("Reserve"))
    assert verdict(library, "deltas_archivable") == ("pass", [])


def test_one_of_two_scenarios_with_the_same_name_may_not_be_dropped(library):
    library.append(SPEC, scenario())
    library.write(DELTA, modified("Renew"))

    assert verdict(library) == ("fail", ["dropped-content"])


def test_capabilities_are_compared_at_any_depth(library):
    deep = "loans/desk/front/spec.md"
    library.write(f"{CHANGE}/specs/{deep}", modified("Stamp"))
    assert verdict(library, "deltas_archivable") == ("fail", ["missing-target"])

    library.write(f"openspec/specs/{deep}", PURPOSE + requirement("Stamp"))
    assert verdict(library, "deltas_archivable") == ("pass", [])

    library.append(f"openspec/specs/{deep}", requirement("Scan", scenarios=""))
    assert verdict(library, "spec_valid", "loans") == ("fail", ["missing-scenario"])


@pytest.mark.parametrize("path", ["spec.md", "loans.md", "loans/more.md", "loans/desk/front/delta.md"])
def test_a_delta_in_a_file_that_openspec_does_not_read_is_reported(library, path):
    library.write(f"{CHANGE}/specs/loans/notes.md", "# Notes\n\nAsk the desk.\n")
    library.write(f"{CHANGE}/specs/{path}", added("Waive"))

    assert verdict(library) == ("fail", ["misplaced-delta"])


def test_two_open_changes_to_one_requirement_are_a_warning(library):
    library.write(DELTA, modified("Renew"))
    library.write("openspec/changes/archive/specs/loans/spec.md", modified("Renew"))
    library.write("openspec/changes/cards/specs/loans/spec.md", modified("Borrow"))
    library.write("openspec/changes/cards/specs/cards/spec.md", modified("Renew"))
    assert verdict(library) == ("pass", [])

    library.write("openspec/changes/strict/specs/loans/spec.md", removed("Renew"))

    assert verdict(library) == ("pass", ["overlapping-change"])
    assert (
        "is also changed by openspec/changes/strict/"
        in library.pcheck("change_ready", "--project", "fees").out
    )

    library.write(DELTA, modified("Renew") + requirement("Borrow"))
    assert verdict(library) == ("pass", ["overlapping-change"])
    assert '"Renew" and 1 more here are' in library.pcheck("change_ready", "--project", "fees").out


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("Why", "Problem Statement", []),
        ("What Changes", "Proposed Solution", []),
        (", and others wait for weeks", "", ["short-why"]),
    ],
)
def test_a_proposal_may_use_other_headings_or_be_brief(library, old, new, rules):
    library.replace(f"{CHANGE}/proposal.md", old, new)

    assert verdict(library, "proposal_ready") == ("pass", rules)


def test_tasks_need_not_name_requirements_until_one_does_on_purpose(library):
    library.append(DELTA, requirement("Fee waiver"))
    library.write(
        f"{CHANGE}/tasks.md", "- [ ] 1.1 Charge the late fee\n- [ ] 1.2 Update requirements: add pytz\n"
    )
    assert verdict(library) == ("pass", [])

    library.replace(f"{CHANGE}/tasks.md", "the late fee", "it (Requirement: Late fee)")
    assert verdict(library) == ("pass", ["uncovered-requirement"])


@pytest.mark.parametrize(
    ("old", "new", "outcome", "rules"),
    [
        ("Scenario: Usual", "Scenario: ADDED requirements", "pass", []),
        ("### Requirement: Renew", "### Renew", "pass", []),
        (" for three weeks, and bring them back", "", "pass", ["short-purpose"]),
        ("Members borrow", "TBD - members borrow", "pass", ["purpose-left-to-write"]),
        ("Members borrow books for three weeks, and bring them back.", "", "fail", ["empty-purpose"]),
        ("## Purpose", "## About", "fail", ["missing-purpose"]),
        (
            "### Requirement: Renew",
            "## Other Requirements\n\n### Requirement: Renew",
            "fail",
            ["misplaced-requirement"],
        ),
        (
            "### Requirement: Renew",
            "## ADDED Requirements\n\n### Requirement: Renew",
            "fail",
            ["delta-in-spec"],
        ),
        (
            "### Requirement: Renew",
            "### Notes\n\nAsk.\n\n### Requirement: Renew",
            "fail",
            ["heading-without-scenario"],
        ),
        ("Requirement: Renew", "Requirement: Borrow", "fail", ["duplicate-requirement"]),
    ],
)
def test_a_spec_is_judged_as_openspec_validate_judges_it(library, old, new, outcome, rules):
    library.replace(SPEC, old, new)

    assert verdict(library, "spec_valid", "loans") == (outcome, rules)


def stages(repo):
    repo.commit()
    return {report.project: report.stage for report in repo.json().reports}


def test_a_valid_capability_and_a_change_with_every_task_ticked_are_finished(library):
    assert stages(library) == {"fees": "active", "loans": "finished"}

    library.replace(f"{CHANGE}/tasks.md", "[ ]", "[x]")
    assert stages(library) == {"fees": "finished", "loans": "finished"}

    library.replace(SPEC, "## Purpose", "## About")
    assert stages(library)["loans"] == "active"


def test_a_change_is_not_finished_by_a_namesake_capability_or_by_needing_no_tasks(library):
    define_schema(library, "brief.md")
    library.write("openspec/changes/loans/brief.md", "Lend for four weeks.\n")

    assert stages(library)["loans"] == "active"


@pytest.mark.parametrize(
    ("delta", "stage"),
    [
        (added("Late fee"), "finished"),
        (modified("Reserve"), "active"),
        (modified("Borrow", scenarios=scenario("Other")), "active"),
    ],
)
def test_a_built_change_stays_active_while_it_cannot_be_archived_as_it_is(library, delta, stage):
    library.write(f"{CHANGE}/tasks.md", "- [x] 1.1 Charge the fee\n")
    library.write(DELTA, delta)
    library.commit()
    assert library.report("--project", "fees").stage == "finished"  # This team has never archived a change.

    library.write("openspec/changes/archive/2026-01-05-loans/proposal.md", "# Loans\n")
    library.commit()
    assert library.report("--project", "fees").stage == stage


def test_a_change_may_build_on_another_and_waits_for_it_only_when_it_is_done(library):
    library.write("openspec/changes/holds/specs/loans/spec.md", added("Reserve") + requirement("Cancel"))
    library.write(DELTA, modified("Reserve") + requirement("Cancel"))
    library.protocol(
        "extends: openspec\ngates:\n  archive_ready: {remove: [tests_pass, clean_working_tree]}\n"
    )

    assert verdict(library) == ("pass", [])
    assert verdict(library, "archive_ready") == ("fail", ["unticked-task"])
    assert verdict(library, "deltas_archivable") == ("fail", ["awaited-change"])
    assert "findings to fix" not in library.pcheck().out

    library.replace(f"{CHANGE}/tasks.md", "[ ]", "[x]")
    assert verdict(library, "archive_ready") == ("fail", ["awaited-change"])


def test_a_spec_that_was_copied_from_a_delta_has_one_fault_and_stops_only_the_archive(library):
    library.write(SPEC, PURPOSE.replace("## Requirements", "## ADDED Requirements") + requirement("Renew"))
    library.write(DELTA, modified("Renew"))

    assert verdict(library, "spec_valid", "loans") == ("fail", ["delta-in-spec"])
    assert verdict(library) == ("pass", [])
    assert verdict(library, "deltas_archivable") == ("fail", ["faulty-original"])


def test_the_headings_of_the_chinese_edition_are_read(library):
    loan = (
        "### 需求:借书\n\n图书馆必须允许借书。\n\n#### 场景:申请\n\n- **当** 会员申请\n- **那么** 借出图书\n"
    )
    library.write(
        SPEC,
        f"# 借阅\n\n## 目的\n\n会员可以借阅图书三个星期，到期之后必须把图书归还给图书馆。\n\n## 需求\n\n{loan}",
    )
    library.write(DELTA, f"## 修改需求\n\n{loan}")

    assert verdict(library, "spec_valid", "loans") == ("pass", [])
    assert verdict(library) == ("pass", [])


def test_a_spec_with_no_requirements_heading_is_one_finding(library):
    library.write(SPEC, "# Loans\n\n" + requirement("Borrow") + requirement("Renew"))

    assert verdict(library, "spec_valid", "loans") == ("fail", ["misplaced-requirement"])


def test_a_requirement_s_name_may_hold_a_generic_type(library):
    library.write(DELTA, added("Fees are kept in a List<Money>"))

    assert verdict(library) == ("pass", [])


def test_a_spec_whose_headings_are_all_a_level_too_deep_is_told_so(library):
    library.write(SPEC, (PURPOSE + requirement("Borrow")).replace("## ", "### "))

    assert verdict(library, "spec_valid", "loans") == ("fail", ["requirement-too-deep"])


@pytest.mark.parametrize(
    ("name", "rules"), [("[LOAN-002] Renewals", []), ("[Name]", ["unnamed-requirement"])]
)
def test_a_requirement_s_name_may_start_with_an_id_in_brackets(library, name, rules):
    library.write(DELTA, added(name))

    assert verdict(library)[1] == rules


def test_the_requirements_of_a_change_are_asked_for_before_its_tasks(repo):
    repo.write(f"{CHANGE}/proposal.md", PROPOSAL)

    assert repo.report().next.title == f"Create {CHANGE}/specs/fees/spec.md."
