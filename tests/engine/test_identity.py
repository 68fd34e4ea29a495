"""A finding can be known again, and a check's outcome is nothing but its findings."""

from dataclasses import replace

from pcheck import api
from support.repo import READY_SPEC, SPEC


def findings(repo, check="spec_no_unresolved"):
    return repo.check(check).findings


def test_a_fingerprint_lasts_when_lines_move_and_other_findings_come_and_go(repo):
    repo.write(SPEC, READY_SPEC + "\nThe fee is TBD.\n")
    (before,) = findings(repo)

    repo.replace(SPEC, "with them.\n", "with them.\n\nThe limit is TBD.\n")

    new, moved = findings(repo)
    assert (moved.line > before.line, moved.fingerprint) == (True, before.fingerprint)
    assert (new.rule, new.severity, new.fingerprint != moved.fingerprint) == (moved.rule, "error", True)


def test_the_same_words_twice_are_two_findings(repo):
    repo.write(SPEC, READY_SPEC + "\nThe fee is TBD.\n" * 2)

    assert len({finding.fingerprint for finding in findings(repo)}) == 2


def test_a_clause_with_no_id_is_named_after_what_it_looks_for(repo):
    repo.write("plan.md", "# Plan\n\n- [ ] Ship\n")
    repo.protocol("""
        checks:
          ready:
            type: markdown
            file: plan.md
            rule:
              - require: {section: Rollback Plan}
              - {forbid: {box: unticked}, id: open-box}
    """)

    assert [finding.rule for finding in findings(repo, "ready")] == [
        "require-section-rollback-plan",
        "open-box",
    ]


def test_a_fault_in_one_document_does_not_hide_a_doubt_about_another(repo):
    repo.write("a.md", "Wrong.\n")
    repo.write("b.md", "Unclear.\n")
    repo.protocol("""
        checks:
          ready: {type: markdown, files: "*.md", rule: [forbid: {text: wrong}, undecided_if: {text: unclear}]}
    """)

    (result,) = api.check(repo.root).reports[0].checks

    outcomes = [replace(result, findings=result.findings[removed:]).outcome for removed in range(3)]
    assert outcomes == ["fail", "undecided", "pass"]
