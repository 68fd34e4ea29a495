import pytest

from support.repo import PLAN, READY_PLAN, READY_SPEC, SPEC, Repo


@pytest.mark.parametrize(
    ("spec", "plan", "typed", "project"),
    [
        ("0364-x.md", "364-0364-x.md", "364", "0364"),
        ("secfix-1-auth.md", "secfix-1-auth.md", "secfix-1", "secfix-1"),
        ("003-.md", "003-x.md", "3", "003"),
        ("0071-café menu.md", "0071-café menu.MD", "71", "0071"),
        ("add-user-form.md", "add-user-steps.md", "add-user", "add-user"),
    ],
)
def test_a_spec_is_paired_with_its_plan(repo, spec, plan, typed, project):
    repo.write(f"codev/specs/{spec}", READY_SPEC)
    repo.write(f"codev/plans/{plan}", READY_PLAN)

    report = repo.report("plan_has_phases", "--project", typed)

    assert (report.project, report.outcome) == (project, "pass")
    assert len(repo.json().reports) == 1


def test_two_specs_with_one_id_are_undecided_and_both_are_named(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/7-other.md", READY_SPEC)

    result = repo.check("spec_no_unresolved")

    assert result.outcome == "undecided"
    assert [finding.path for finding in result.findings] == [SPEC, "codev/specs/7-other.md"]


@pytest.mark.parametrize(
    ("branch", "protocol", "project"),
    [
        ("builder/0007-export", "spir", "0007"),
        ("spir/8/implement", "spir", "0008"),
        ("tick/7-limits", "tick", "0007"),
        ("feature/7-tick-marks", "spir", "0007"),
        ("builder/bugfix-12-crash", "bugfix", "12"),
    ],
)
def test_the_branch_names_the_project_and_protocol(repo, branch, protocol, project):
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/0008-import.md", READY_SPEC)
    repo.git("checkout", "-qb", branch)

    report = repo.report("--next")

    assert (report.protocol, report.project) == (protocol, project)


@pytest.mark.parametrize(
    ("text", "protocol"),
    [
        ("**Protocol**: BUGFIX\n", "bugfix"),
        ("Protocol: TICK\n", "spir"),
        ("## TICK-001: Limits\n", "tick"),
        ("Protocol: SPIKE\n", "spir"),
    ],
)
def test_a_document_points_to_its_protocol_even_after_init(repo, text, protocol):
    repo.write(SPEC, f"# Export\n\n{text}")
    assert repo.report().protocol == protocol

    repo.pcheck("init")

    assert repo.report().protocol == protocol


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["spec_ready"], "give --project ID or --all. The projects are 0007 and 0008"),
        (["spec_ready", "--project", "0009"], 'unknown project "0009"; did you mean'),
        (["spec_ready", "--project", "../*"], "unknown project"),
        (["spec_redy"], 'did you mean "spec_ready"'),
        (["--protocol", "spirr"], 'did you mean "spir"'),
        (["--next", "--list"], "give one of"),
    ],
)
def test_what_cannot_be_found_is_wrong_usage_with_near_matches(repo, arguments, message):
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/0008-import.md", READY_SPEC)

    run = repo.pcheck(*arguments)

    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_a_unique_prefix_names_a_folder(repo):
    repo.protocol("checks:\n  it: {type: file_exists, pattern: 'work/{project}/spec.md'}\n")
    for name in ("001-export", "010-import", "010-index"):
        repo.write(f"work/{name}/spec.md", "x")

    assert repo.report("it", "--project", "1").project == "001-export"
    assert repo.report("it", "--project", "010-im").project == "010-import"
    assert "could be" in repo.pcheck("it", "--project", "10").err


@pytest.mark.parametrize("folder", ["app", "app/codev", "app/codev/specs", "app/codev/protocols/spir"])
def test_each_part_of_a_monorepo_has_its_own_root(repo, folder):
    repo.write("codev/specs/0001-outer.md", READY_SPEC)
    repo.write(f"app/{SPEC}", READY_SPEC)
    repo.write("app/codev/protocols/spir/checks.yaml", "extends: spir\n")

    assert repo.report("-C", folder).project == "0007"


def test_git_is_not_needed(tmp_path):
    folder = Repo(tmp_path)
    folder.write(SPEC, READY_SPEC)
    folder.write(PLAN, READY_PLAN)

    assert folder.pcheck("spec_ready").code == 0


@pytest.mark.parametrize("words", [("--all",), ("ready", "--all")])
def test_a_pattern_that_finds_no_project_does_not_pass(repo, words):
    repo.write("rfcs/1-export.md", "# Export\n")
    repo.protocol(
        "checks:\n  a: {type: file_exists, pattern: 'rfc/{project}-*.md'}\ngates:\n  ready: {all: [a]}\n"
    )

    assert repo.pcheck(*words).code == 3


def test_a_repository_with_a_cycle_and_no_specs_has_that_cycles_checks(repo):
    repo.pcheck("init", "TDD_CYCLE")

    assert [check.id for check in repo.report().checks] == ["tests"]
    assert repo.pcheck("--list").code == 0


@pytest.mark.parametrize(("typed", "meant"), [("statsu", "status"), ("next", "--next")])
def test_a_mistyped_command_is_recognised(repo, typed, meant):
    repo.protocol("extends: spir\n")

    assert f'did you mean "{meant}"?' in repo.pcheck(typed).err
