import pytest

from support.repo import READY_SPEC, SPEC


@pytest.mark.parametrize(
    ("protocol", "existing", "path"),
    [
        (None, SPEC, "codev/specs/0008-gift-cards.md"),
        (None, "specs/012-till/spec.md", "specs/013-gift-cards/spec.md"),
        (None, "openspec/changes/add-tips/proposal.md", "openspec/changes/gift-cards/proposal.md"),
        ("kiro", "README.md", ".kiro/specs/gift-cards/requirements.md"),
    ],
)
def test_a_new_project_follows_the_layout_and_passes_nothing_yet(repo, protocol, existing, path):
    repo.write(existing, "# Earlier\n")

    run = repo.pcheck("new", "Gift cards", *(["--protocol", protocol] if protocol else []))

    assert (run.code, run.out, "Gift cards" in repo.read(path)) == (0, f"{path}\n", True)
    (report,) = [each for each in repo.json().reports if "Gift cards" in each.title]
    assert (report.stage, report.gates[0].outcome) == ("active", "fail")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("export", "already has that name"),
        ("7-other", "already exists"),
        ("../../outside", "leave the root"),
        ("/etc/outside", "leave the root"),
        ("!!", "needs a letter"),
    ],
)
def test_a_name_that_exists_or_is_a_path_is_refused(repo, name, message):
    repo.write(SPEC, READY_SPEC)
    repo.commit()

    run = repo.pcheck("new", name)

    assert (run.code, message in run.err, repo.git("status", "--porcelain")) == (2, True, "")


def test_with_no_layout_the_choices_are_named(repo):
    assert '"speckit"' in repo.pcheck("new", "tips").err


@pytest.mark.parametrize("protocol", ["generic", "kiro", "openspec", "speckit", "spir"])
def test_the_first_spec_of_an_empty_folder_is_checked(repo, protocol):
    for name in ("Gift cards", "Tips"):
        assert repo.pcheck("new", name, "--protocol", protocol).code == 0

    assert [report.outcome for report in repo.json().reports] == ["fail", "fail"]
    assert (repo.root / ".pcheck/checks.yaml").exists() is (protocol == "generic")


def test_a_spec_that_nothing_would_check_says_so(repo):
    repo.protocol("test_command: make test\n")

    assert 'says "extends: generic"' in repo.pcheck("new", "Tips", "--protocol", "generic").err
    assert repo.read(".pcheck/checks.yaml") == "test_command: make test\n"


def test_explain_says_what_a_check_asks(repo):
    repo.write(SPEC, READY_SPEC)

    explanation = repo.json("explain", "spec_no_unresolved")

    assert (explanation.result, explanation.gates, explanation.waivable) == (None, ["spec_ready"], True)
    assert "unresolved-marker" in [clause.rule for clause in explanation.clauses]
    assert explanation.question in repo.pcheck("explain", "spec_no_unresolved").out


@pytest.mark.parametrize(
    ("check", "effect", "words"),
    [("spec_no_unresolved", "failed", "TBD"), ("spec_human_reviewed", "passed", "**Status**: Approved")],
)
def test_with_a_project_it_says_which_clause_decided_on_which_words(repo, check, effect, words):
    repo.write(SPEC, READY_SPEC + "\nThe fee is TBD.\n")

    (ground,) = repo.json("explain", check, "--project", "7").grounds

    assert (ground.effect, ground.words) == (effect, words)
    assert f'{ground.rule} {effect} on "{words}"' in repo.pcheck("explain", check, "--project", "7").out
