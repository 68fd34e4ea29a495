import shutil

import pytest
import yaml

from support.cycle import CODE, TEST, Work, start
from support.hooks import (
    LINT,
    assert_doctor_proves_it_and_changes_nothing,
    assert_pcheck_decides,
    assert_team_decides,
    assert_verified_commit_gets_trailers,
    files_under,
    hook_file,
    try_commit,
)
from support.repo import CHECKOUT, PCHECK

PRE_COMMIT = ".git/hooks/pre-commit"
SHELL = f"#!/bin/sh\n{LINT}\n"
BY_NAME = f'#!/bin/sh\ncase "$(basename "$0")" in pre-commit) {LINT};; esac\n'
FINDS_PARTS = '#!/bin/sh\nfor part in $(find "$0.d" -type f); do "$part" || exit; done\n'
PYTHON = """\
#!/usr/bin/env python
import os, subprocess, sys
assert os.path.basename(sys.argv[0]) == "pre-commit"
sys.exit(subprocess.call([os.path.join(os.path.dirname(__file__), "lint")]))
"""
PLAIN_HOOKS = {
    "exits early": f"#!/bin/sh\n{LINT} || exit 1\nexit 0\n",
    "execs": '#!/usr/bin/env bash\nset -euo pipefail\nexec "$(dirname "${BASH_SOURCE[0]}")/lint"\n',
    "fails in a list": f"#!/bin/sh -e\n{LINT} && echo formatted",
    "reads its name": BY_NAME,
    "reads its input": f"#!/bin/sh\ncat\n{LINT}\n",
    "has no shebang": LINT,
    "is Python": PYTHON,
    "starts as shell and goes on as Python": '#!/bin/sh\n"exec" "python" "$0" "$@"\n' + PYTHON,
}


def install_and_undo(work):
    """Leaves pcheck installed, having seen that an uninstall leaves no trace."""
    before = files_under(work.root)
    work.ok("hook", "install")
    installed = files_under(work.root)
    work.ok("hook", "install")
    assert files_under(work.root) == installed
    work.ok("hook", "uninstall")
    assert files_under(work.root) == before
    work.ok("hook", "install")


@pytest.mark.parametrize("kind", PLAIN_HOOKS)
def test_a_plain_hook_decides_as_before(work, kind):
    hook_file(work, ".git/hooks/lint", SHELL)
    hook_file(work, PRE_COMMIT, PLAIN_HOOKS[kind])
    install_and_undo(work)

    assert_team_decides(work)
    assert_pcheck_decides(work)
    work.ok("hook", "uninstall")
    assert work.read(PRE_COMMIT) == PLAIN_HOOKS[kind]
    assert [path.name for path in work.root.glob(".git/*hooks*")] == ["hooks"]


@pytest.mark.parametrize("text", [BY_NAME, FINDS_PARTS], ids=["by name", "finds its parts"])
def test_a_linked_hook_decides_as_before_and_its_target_is_not_edited(work, text):
    hook_file(work, "tools/dispatch", text)
    if text == FINDS_PARTS:
        hook_file(work, f"{PRE_COMMIT}.d/lint", SHELL)
    work.commit()
    for name in ("pre-commit", "commit-msg"):
        (work.root / ".git/hooks" / name).symlink_to("../../tools/dispatch")
    install_and_undo(work)

    assert work.git("status", "--porcelain") == ""
    assert_team_decides(work)
    assert_pcheck_decides(work)


@pytest.mark.parametrize("shebang", ["#!/bin/sh", "#!/usr/bin/env -S nice sh"])
def test_hooks_that_link_to_one_another_each_keep_their_name(work, shebang):
    hook_file(work, PRE_COMMIT, f'{shebang}\nbasename "$0" >>.git/names\n')
    for name in ("prepare-commit-msg", "commit-msg"):
        (work.root / ".git/hooks" / name).symlink_to("pre-commit")
    install_and_undo(work)

    assert try_commit(work).err.count("ALLOW") == 1
    assert work.read(".git/names").split() == ["pre-commit", "prepare-commit-msg", "commit-msg"]


def test_a_hook_that_was_not_executable_stays_off(work):
    work.write(PRE_COMMIT, "#!/bin/sh\nexit 1\n")
    install_and_undo(work)

    assert try_commit(work).code == 0
    assert_pcheck_decides(work)


def test_the_teams_message_check_sees_no_trailers(work):
    hook_file(work, ".git/hooks/commit-msg", '#!/bin/sh\n! grep -q Pcheck "$1"\n')
    work.ok("hook", "install")

    assert_verified_commit_gets_trailers(work)


def test_lines_added_after_the_install_run_and_outlive_it(work):
    work.ok("hook", "install")
    work.append(PRE_COMMIT, f"{LINT}\n")
    assert_team_decides(work)

    work.ok("hook", "uninstall")
    assert work.read(PRE_COMMIT) == SHELL


@pytest.mark.parametrize("scope", ["--local", "--global", "--system"])
def test_a_shared_hooks_folder_is_left_alone(work, tmp_path, monkeypatch, scope):
    monkeypatch.delenv("GIT_CONFIG_NOSYSTEM")
    monkeypatch.setenv("GIT_CONFIG_SYSTEM", str(tmp_path / "system"))
    other, shared = start(tmp_path / "other"), tmp_path / "our 'hooks'"
    hook_file(work, shared / "pre-commit", '#!/bin/sh\n"$(git rev-parse --git-path hooks)/lint"\n')
    hook_file(work, shared / "lint", SHELL)
    hook_file(work, shared / "pre-push", "#!/bin/sh\ncat >pushed.log\nexit 1\n")
    for repo in (work, other):
        repo.git("config", scope, "core.hooksPath", str(shared))
    before = files_under(shared)
    install_and_undo(work)

    assert files_under(shared) == before
    assert_team_decides(work)
    assert_pcheck_decides(work)
    assert work.run("git", "push", str(other.root), "main:new").code == 1
    assert "refs/heads/new" in work.read("pushed.log")
    other.fix()
    other.commit()


@pytest.mark.parametrize("folder", [".githooks", ".git/elsewhere"])
def test_a_hooks_folder_in_the_repository_still_decides_after_the_repository_moves(work, tmp_path, folder):
    hook_file(work, f"{folder}/pre-commit", BY_NAME)
    work.commit()
    work.git("config", "core.hooksPath", folder)
    install_and_undo(work)
    work.git("config", "core.hooksPath", folder)  # As a team's set-up script does, again and again.

    assert work.git("status", "--porcelain") == ""
    assert_doctor_proves_it_and_changes_nothing(work)
    assert_team_decides(work)
    assert_pcheck_decides(work)
    assert_verified_commit_gets_trailers(work)
    assert_team_decides(Work(work.root.rename(tmp_path / "moved")))


@pytest.mark.parametrize("name", ["plain", "it's [a=b] *"])
@pytest.mark.parametrize("place", ["../other", "nested", "submodule"])
def test_git_that_a_forwarded_hook_runs_in_another_repository_keeps_that_ones_hooks(tmp_path, name, place):
    work = start(tmp_path / name)
    other = start((work.root / place).resolve())
    if place == "submodule":
        work.git("submodule", "add", "./submodule", "submodule")
        work.git("submodule", "absorbgitdirs")
    hooks = other.git("rev-parse", "--path-format=absolute", "--git-path", "hooks").strip()
    hook_file(other, f"{hooks}/pre-commit", "#!/bin/sh\necho The other repository refuses; exit 1\n")
    mirror = f"#!/bin/sh\nunset GIT_INDEX_FILE GIT_DIR\ngit -C {place} commit --allow-empty -m Mirror\n"
    hook_file(work, ".githooks/mirror", mirror)
    hook_file(work, ".githooks/pre-commit", '#!/bin/sh\n"$(git rev-parse --git-path hooks)/mirror"\n')
    work.git("config", "core.hooksPath", ".githooks")
    work.ok("hook", "install")

    refused = work.run("git", "-c", "color.ui=never", "commit", "--allow-empty", "-m", "Note")

    assert refused.code == 1
    assert "The other repository refuses" in refused.err
    work.ok("hook", "uninstall")
    assert not (work.root / ".git/pcheck-hooks").exists()


def test_hooks_that_were_switched_off_stay_off(work):
    hook_file(work, PRE_COMMIT, "#!/bin/sh\nexit 1\n")
    work.git("config", "core.hooksPath", "/dev/null")
    install_and_undo(work)

    assert try_commit(work).code == 0
    assert_pcheck_decides(work)


def test_a_repository_that_borrows_these_hooks_is_not_judged(work, tmp_path):
    other = start(tmp_path / "other")
    other.git("config", "core.hooksPath", str(work.root / ".git/hooks"))
    work.ok("hook", "install")

    other.fix()
    other.commit()
    assert other.json("status").hook.state != "installed"


@pytest.mark.parametrize("folder", [".git/hooks", ".githooks"])
def test_an_install_in_a_linked_worktree_holds_in_all(work, tmp_path, folder):
    hook_file(work, f"{folder}/pre-commit", SHELL)
    work.commit()
    if folder == ".githooks":
        work.git("config", "core.hooksPath", folder)
    work.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Work(tmp_path / "linked")
    linked.ok("hook", "install")

    for repo in (linked, work):
        assert_team_decides(repo)
        assert_pcheck_decides(repo)


def test_a_refusal_changes_nothing_and_says_what_to_add(work, tmp_path):
    work.git("config", "extensions.worktreeConfig", "true")
    work.git("config", "--worktree", "core.hooksPath", str(tmp_path / "shared"))
    before = files_under(work.root)

    refused = work.pcheck("hook", "install")

    assert refused.code == 2
    assert 'pcheck hook commit-msg "$1" || exit' in refused.err
    assert files_under(work.root) == before


def test_each_root_of_a_monorepo_installs_for_itself(work):
    for root in ("api", "web's app"):
        work.write(f"{root}/.pcheck/checks.yaml", "extends: TDD_CYCLE\n")
        work.ok("hook", "install", "-C", root)
    assert work.json("status").hook.state == "not_installed"
    assert work.pcheck("doctor", "-C", "web's app").code == 0
    assert try_commit(work, "api/code.py").code == 1

    work.ok("hook", "uninstall", "-C", "api")
    assert try_commit(work, "api/code.py").code == 0
    assert try_commit(work, "web's app/code.py").code == 1

    shutil.rmtree(work.root / "web's app")
    assert try_commit(work).code == 0


def test_a_git_client_with_a_short_path_finds_pcheck(work, monkeypatch):
    assert work.run(PCHECK, "hook", "install").code == 0
    monkeypatch.setenv("PATH", "/usr/bin:/bin")

    assert_pcheck_decides(work)


def install_as_the_first_release_did(work, folder):
    for hook, argument in (("pre-commit", ""), ("commit-msg", ' "$1"'), ("post-commit", "")):
        path = work.root / folder / hook
        if path.exists():
            path.rename(f"{path}.before-pcheck")
        text = f"""
            #!/bin/sh
            # Written by `pcheck hook install`; `pcheck hook uninstall` restores what was here.
            if [ -x "$0.before-pcheck" ]; then "$0.before-pcheck" "$@" || exit; fi
            PATH="$PATH":/opt/bin
            pcheck hook {hook}{argument} || exit # pcheck hook
            """
        hook_file(work, path, text)


def test_the_first_releases_hooks_work_and_an_install_repairs_them(work):
    hook_file(work, PRE_COMMIT, BY_NAME)
    install_as_the_first_release_did(work, ".git/hooks")
    assert_pcheck_decides(work)
    assert_doctor_proves_it_and_changes_nothing(work)

    work.ok("hook", "install")

    assert_team_decides(work)
    assert try_commit(work).err.count("ALLOW") == 1


@pytest.mark.parametrize("folder", [".git/hooks", ".githooks", "../shared"])
def test_the_first_releases_hooks_can_be_removed(work, folder):
    work.git("config", "core.hooksPath", folder)
    hook_file(work, f"{folder}/pre-commit", BY_NAME)
    before = files_under(work.root / folder)
    install_as_the_first_release_did(work, folder)

    work.ok("hook", "uninstall")

    assert files_under(work.root / folder) == before


@pytest.mark.parametrize(
    "harm",
    [
        f"chmod -x {PRE_COMMIT}",
        f"echo true >{PRE_COMMIT}",
        f"sed -i '1a exit 0' {PRE_COMMIT}",
        "rm .git/hooks/commit-msg",
        "git config core.hooksPath /dev/null",
    ],
)
def test_status_declare_and_doctor_notice_a_hook_that_no_longer_fires(work, harm):
    assert "hook is not installed" in work.ok("status").out
    work.ok("hook", "install")
    assert "hook" not in work.ok("status").out

    work.run("sh", "-c", harm)

    assert work.json("status").hook.state == "not_firing"
    assert "no longer fires" in work.ok("declare", "TDD_CYCLE").out
    assert work.pcheck("doctor").code == 1
    work.ok("hook", "install")
    work.ok("doctor")


def test_a_partial_or_aborted_commit_loses_no_evidence(work):
    work.ok("hook", "install")
    work.green()

    assert work.run("git", "commit", "-m", "Half", CODE).code == 1
    assert work.run("git", "-c", "core.editor=true", "commit", "-a").code == 1
    assert work.state == "VERIFIED"

    work.git("commit", "-m", "Whole", CODE, TEST)
    work.git("checkout", "-q", "HEAD^")
    assert work.state == "UNINITIALIZED"


def test_the_definitions_for_the_pre_commit_framework_run(work):
    work.write("message", "Work\n")
    for hook in yaml.safe_load((CHECKOUT / ".pre-commit-hooks.yaml").read_text()):
        assert work.run(*hook["entry"].split(), *["message"] * hook["pass_filenames"]).code == 0
