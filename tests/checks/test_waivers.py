import pytest

from support.editor import editing
from support.repo import PLAN, READY_PLAN, READY_SPEC, SPEC

CHECK = "spec_no_unresolved"
WAIVER = f"<!-- pcheck-ignore {CHECK}: Finance sets it in May. -->"


def checked(repo, text, check=CHECK):
    repo.write(SPEC, f"{READY_SPEC}\n## Fees\n\n{text}\n")
    return repo.check(check)


def rules(result):
    return [(finding.rule, finding.severity) for finding in result.findings]


@pytest.mark.parametrize(
    "text",
    [
        f"The fee is TBD. {WAIVER}",
        f"{WAIVER}\nThe fee is TBD.",
        f"{WAIVER}\n\n- The fee is TBD.",
        f"| Fee | Note |\n|---|---|\n| It is TBD. | {WAIVER} |",
        f"The fee is TBD.\n\n{WAIVER.replace('ignore', 'ignore-file')}",
        f"The fee is TBD. {WAIVER.replace(CHECK, f'{CHECK}/unresolved-marker')}",
        f"<!-- pcheck-ignore {CHECK}:\n  Finance sets\n  it in May. -->\nThe fee is TBD.",
    ],
)
def test_a_waiver_sets_a_finding_aside_and_keeps_its_reason(repo, text):
    result = checked(repo, text)

    assert (result.outcome, result.findings) == ("pass", [])
    assert [(repo.words(each), each.reason) for each in result.waived] == [("TBD", "Finance sets it in May.")]


@pytest.mark.parametrize(
    ("comment", "warning"),
    [
        (f"<!-- pcheck-ignore {CHECK} -->", "waiver-without-reason"),
        (f"<!-- pcheck-ignore {CHECK}:  -->", "waiver-without-reason"),
        (f"<!-- pcheck-ignore {CHECK} Finance sets it -->", "waiver-without-reason"),
        ("<!-- pcheck-ignore spec_no_unresolve: Later. -->", "waiver-of-unknown-check"),
        ("<!-- pcheck-ignore -->", "waiver-of-unknown-check"),
        (f"<!-- pcheck-ignore {CHECK}/open-question: Later. -->", "unused-waiver"),
        (f"\n\n{WAIVER}\nThe limit is ten.", "unused-waiver"),
    ],
)
def test_a_waiver_that_waives_nothing_is_a_warning(repo, comment, warning):
    result = checked(repo, f"The fee is TBD. {comment}")

    assert (result.outcome, rules(result)) == ("fail", [("unresolved-marker", "error"), (warning, "warning")])


def test_an_unused_waiver_fails_nothing(repo):
    assert rules(checked(repo, f"The fee is ten. {WAIVER}")) == [("unused-waiver", "warning")]
    assert (repo.pcheck(CHECK).code, "warning: This waiver is unused" in repo.pcheck(CHECK).out) == (0, True)


@pytest.mark.parametrize(
    "example", [f"`{WAIVER}`", f"\n\n```\n{WAIVER.replace('ignore', 'ignore-file')}\n```"]
)
def test_a_waiver_shown_as_code_is_only_an_example(repo, example):
    assert rules(checked(repo, f"The fee is TBD. {example}")) == [("unresolved-marker", "error")]


def test_waiving_one_finding_hides_no_other(repo):
    repo.protocol("""
        checks:
          tidy:
            type: markdown
            file: notes.md
            rule:
              - {forbid: {box: unticked}, once: true}
              - undecided_if: {text: perhaps}
              - {otherwise: fail, id: never-enough}
    """)
    lines, seen = ["# Notes", "", "- [ ] One", "- [ ] Two", "", "Perhaps."], []
    for _ in range(4):
        repo.write("notes.md", "\n".join(lines))
        (finding,) = repo.check("tidy").findings
        seen.append(finding.line)
        lines[finding.line - 1] += " <!-- pcheck-ignore tidy: Agreed. -->"

    assert seen == [3, 4, 6, 1]


def test_an_absence_is_waived_for_the_file(repo):
    waivers = "<!-- pcheck-ignore-file spec_has_testable_criteria, plan_exists: It is a spike. -->"
    repo.write(SPEC, f"# Spike\n\nWe try the new parser for a day.\n\n{waivers}\n")

    assert [repo.check(name).outcome for name in ("spec_has_testable_criteria", "plan_exists")] == [
        "pass"
    ] * 2


@pytest.mark.parametrize("check", ["spec_human_reviewed", "tests_pass", CHECK])
def test_approvals_tests_and_what_a_team_protects_cannot_be_waived(repo, check):
    repo.protocol(f"extends: spir\ntest_command: 'false'\nchecks:\n  {CHECK}: {{waivable: false}}\n")
    repo.write(
        SPEC,
        READY_SPEC.replace("Approved", "Draft")
        + f"\nTBD\n\n<!-- pcheck-ignore-file {check}: Trust me. -->\n",
    )

    assert (repo.check(check).outcome, repo.check(check).waived) == ("fail", [])
    assert f"{check} cannot be waived" in repo.pcheck("spec_ready").out


@pytest.mark.parametrize(
    "edit",
    [
        ("with them.", f"with them. {WAIVER}"),
        ("People cannot", f"{WAIVER}\nPeople cannot"),
        ("People cannot", f"{WAIVER}\n\n{WAIVER}\n\nPeople cannot"),
        ("# Spec 0007", f"{WAIVER}\n\n# Spec 0007"),
        ("- Codex", f"  {WAIVER}\n- Codex"),
        ("large ones.\n", f"large ones.\n\n{WAIVER}"),
    ],
)
def test_adding_a_waiver_withdraws_no_sign_off(repo, edit):
    repo.write(SPEC, READY_SPEC)
    repo.write(PLAN, READY_PLAN)
    repo.pcheck("approve", "plan_covers_spec")

    repo.replace(SPEC, *edit)

    assert repo.check("plan_covers_spec").decided_by == "person"


async def test_in_the_editor_an_unused_waiver_is_a_warning_on_the_comment(repo):
    repo.write(SPEC, f"{READY_SPEC}\nThe fee is ten. {WAIVER}\n")

    async with editing(repo) as editor:
        await editor.open(SPEC)

        (diagnostic,) = editor.diagnostics(SPEC, CHECK)
        assert (diagnostic.severity, editor.words(SPEC, diagnostic.range)) == (2, WAIVER)
