import os

import pytest

from pcheck.host.files import Files
from support.repo import READY_SPEC, SPEC


def exists(repo, pattern, kind="file_exists"):
    repo.protocol(f"checks:\n  it: {{type: {kind}, pattern: '{pattern}'}}\n")
    return repo.check("it")


@pytest.mark.parametrize(
    ("pattern", "outcome"),
    [
        ("docs/a.md", "pass"),
        ("./docs/*.{txt,md}", "pass"),
        ("DOCS/A.MD", "pass"),
        ("**/deep.md", "pass"),
        ("docs/**", "pass"),
        ("*.md", "fail"),
        ("**/built.md", "fail"),
        ("build/built.md", "pass"),
    ],
)
def test_patterns(repo, pattern, outcome):
    for path in ("docs/a.md", "docs/x/y/deep.md", "build/built.md"):
        repo.write(path, "x")
    repo.write(".gitignore", "build/\n")

    assert exists(repo, pattern).outcome == outcome


def test_each_forbidden_file_is_a_finding(repo):
    repo.write("a.orig", "")
    repo.write("src/b.orig", "")

    assert [f.path for f in exists(repo, "**/*.orig", "file_not_exists").findings] == ["a.orig", "src/b.orig"]


def test_links_never_lead_outside_the_root(repo, tmp_path):
    (tmp_path / "secret.md").write_text("TODO secret")
    (repo.root / "codev/specs").mkdir(parents=True)
    (repo.root / SPEC).symlink_to(tmp_path / "secret.md")
    (repo.root / "out").symlink_to(tmp_path)

    assert {check.outcome for check in repo.report("spec_ready").checks} == {"undecided"}
    assert exists(repo, "out/secret.md").outcome == "fail"


def test_a_link_inside_the_root_is_followed_and_a_loop_is_harmless(repo):
    repo.write("real.md", READY_SPEC)
    (repo.root / "codev/specs").mkdir(parents=True)
    (repo.root / SPEC).symlink_to(repo.root / "real.md")
    (repo.root / "loop").symlink_to(repo.root)

    assert repo.pcheck("spec_ready").code == 0
    assert exists(repo, "**/absent").outcome == "fail"


def test_a_pipe_is_not_waited_on(repo):
    (repo.root / "codev/specs").mkdir(parents=True)
    os.mkfifo(repo.root / SPEC)

    assert "not a regular file" in repo.check("spec_no_unresolved").reason


def test_a_kept_listing_lapses_when_the_folder_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("pcheck.host.listings.SETTLED_NANOSECONDS", 0)
    os.utime(tmp_path, (1, 1))
    assert Files(tmp_path).find("*") == []

    (tmp_path / "new.md").touch()

    assert Files(tmp_path).find("*") == ["new.md"]
