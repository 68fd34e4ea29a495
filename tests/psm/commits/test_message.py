"""Trailers go where git will keep them, and never rescue a message that git would refuse."""

import pytest


@pytest.fixture
def verified(work):
    work.ok("hook", "install")
    work.green()
    work.git("add", "-A")
    return work


def commit(work, settings, *arguments):
    options = [word for setting in settings for word in ("-c", setting)]
    return work.run("git", "-c", "core.editor=true", *options, "commit", *arguments)


def test_an_empty_message_still_aborts(verified, monkeypatch):
    verified.write(".git/template", "Why:\n\n# Say why.\n")
    for setting in (
        "core.commentChar=;",
        "core.commentChar=auto",
        "commit.cleanup=scissors",
        "commit.verbose=true",
        "commit.template=.git/template",
    ):
        assert "Aborting commit" in commit(verified, [setting], "--signoff").err, setting
    assert "Aborting commit" in commit(verified, ["commit.cleanup=strip"], "-m", "# A comment").err
    monkeypatch.setenv("GIT_EDITOR", ":")
    assert "Aborting commit" in commit(verified, []).err


@pytest.mark.parametrize(
    ("settings", "arguments"),
    [
        ([], []),
        (["core.commentChar=;"], ["--edit", "--verbose"]),
        (["core.commentChar=auto"], ["--edit"]),
        (["commit.cleanup=scissors"], ["--edit"]),
        (["commit.cleanup=whitespace"], ["--edit"]),
        (["commit.cleanup=verbatim"], []),
    ],
)
def test_a_subject_that_starts_with_a_hash_gets_its_trailers(verified, settings, arguments):
    assert commit(verified, settings, "-m", "#55 Halve", *arguments).code == 0

    assert verified.git("log", "-1", "--format=%s") == "#55 Halve"
    assert verified.git("log", "-1", "--format=%B").splitlines()[-1].startswith("Pcheck-Test:")
    verified.ok("audit", "HEAD~1..HEAD")
