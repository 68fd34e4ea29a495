"""What every way of installing the hooks must achieve."""

import os

from support.cycle import ADD, CODE, FIXED, HALF

# The team's own check: it notes that it ran, and refuses while there is a file named `veto.md`.
LINT = "echo ran >>ran.log; test ! -e veto.md"


def hook_file(repo, path, text):
    file = repo.write(path, text)
    file.chmod(0o755)
    return file


def files_under(folder):
    """The content and mode of every file, and the target of every link, apart from git's and pcheck's records."""
    found = {}
    for path in folder.rglob("*"):
        if {"objects", "pcheck", "node_modules", "index"} & set(path.relative_to(folder).parts):
            continue
        if path.is_symlink():
            found[path] = os.readlink(path)  # noqa: PTH115
        elif path.is_file():
            found[path] = (path.read_bytes(), path.stat().st_mode)
    return found


def try_commit(repo, name="note.md"):
    repo.write(name, repo.git("rev-parse", "HEAD"))
    repo.git("add", "-A")
    return repo.run("git", "commit", "-m", "Note")


def assert_team_decides(repo):
    (repo.root / "ran.log").unlink(missing_ok=True)
    assert try_commit(repo, "veto.md").code != 0
    assert repo.read("ran.log") == "ran\n"
    repo.git("rm", "-qf", "veto.md")
    allowed = try_commit(repo)
    assert allowed.code == 0, allowed


def assert_pcheck_decides(repo):
    repo.write(CODE, ADD + FIXED)
    refused = repo.run("git", "commit", "-m", "Unverified", CODE)
    assert refused.code != 0
    assert "GUIDE" in refused.out + refused.err
    repo.write(CODE, ADD + HALF)
    assert repo.json("status").hook.state == "installed"


def assert_verified_commit_gets_trailers(repo):
    repo.green()
    repo.commit()
    assert repo.git("log", "-1", "--format=%B").count("Pcheck-Protocol: TDD_CYCLE") == 1
    repo.ok("audit", "HEAD~1..HEAD")


def doctor(repo, name):
    (item,) = [item for item in repo.json("doctor")["items"] if item.id == name]
    return item


def assert_doctor_proves_it_and_changes_nothing(repo):
    before = files_under(repo.root)
    assert doctor(repo, "hook").health == "ok", doctor(repo, "hook")
    assert files_under(repo.root) == before
