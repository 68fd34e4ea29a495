import pytest


def offered(repo, typed):
    words = (f"COMP_WORDS=pcheck {typed}", f"COMP_CWORD={len(typed.split())}")
    done = repo.run("env", "_PCHECK_COMPLETE=bash_complete", *words, "pcheck")
    assert not done.err
    return [item.removeprefix("plain,") for item in done.out.split()]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("evi", ["evidence"]),
        ("evidence ver", ["verify"]),
        ("--off", ["--offline"]),
        ("--he", ["--help"]),
        ("spec_r", ["spec_ready"]),
        ("--offline spec_r", ["spec_ready"]),
        ("--protocol kiro design_r", ["design_ready"]),
        ("approve spec_hu", ["spec_human_reviewed"]),
        ("--project 00", ["0007"]),
        ("--protocol spe", ["speckit"]),
        ("init ki", ["kiro"]),
        ("declare T", ["TDD_CYCLE"]),
    ],
)
def test_the_shell_completes_commands_options_and_the_repositorys_names(repo, typed, expected):
    repo.write("codev/specs/0007-x.md", "# X\n")

    assert offered(repo, typed) == expected


def test_a_broken_protocol_leaves_the_commands_and_prints_no_error(repo):
    repo.protocol("checks: [")

    assert offered(repo, "val") == ["validate"]
