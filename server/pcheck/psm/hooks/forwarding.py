"""For a hooks folder that is not pcheck's to edit, because it is shared with other repositories or committed.

This repository alone is pointed at a folder of pcheck's, whose scripts hand each hook on to the folder that git
would otherwise use. The setting is in an included file. So the earlier setting stays as it is, and applies
again if the repository moves and the file is no longer found.
"""

from collections.abc import Sequence
from pathlib import Path

from pcheck.host.git import Git
from pcheck.psm.hooks import script
from pcheck.psm.hooks.edits import CannotInstallError, Edits, is_executable, text_of
from pcheck.psm.hooks.places import HooksFolder, active_folder, forwarding_folder, own_folder

_ALWAYS_FORWARDED = """
    applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
    post-commit pre-rebase post-checkout post-merge pre-push pre-receive update post-receive post-update
    reference-transaction pre-auto-gc post-rewrite sendemail-validate post-index-change
    p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit
"""
# Git leaves its own work to these hooks whenever they exist, so an idle one would do harm.
_FORWARDED_IF_PRESENT = ("push-to-checkout", "proc-receive")
_FORWARDER = r"""# pcheck hands this hook on to the folder that git would use without it.
folder=$(git config --type=path --get-all core.hooksPath | grep -v '/pcheck-hooks/hooks$' | tail -n 1)
common=$(git rev-parse --path-format=absolute --git-common-dir)
folder=${folder:-$common/hooks}
if [ -x "$folder/${0##*/}" ]; then
  # A hook that asks git for the hooks folder must get its own. Any other repository in which the hook runs git
  # must keep its hooks, so the setting is in a file that is included for this git folder alone.
  file="$common/pcheck-hooks/earlier-$(printf %s "$folder" | git hash-object --stdin)"
  [ -f "$file" ] || git config --file "$file" core.hooksPath "$folder"
  pattern=$(git rev-parse --absolute-git-dir | sed 's/[][*?\\]/\\&/g' | tr '\n' '?')
  key=$(git rev-parse --sq-quote "includeIf.gitdir:${pattern%\?}.path")
  value=$(git rev-parse --sq-quote "$file")
  GIT_CONFIG_PARAMETERS="${GIT_CONFIG_PARAMETERS-}$key=${value# }"
  export GIT_CONFIG_PARAMETERS="${GIT_CONFIG_PARAMETERS# }"
  exec "$folder/${0##*/}" "$@"
fi
"""
_INCLUDED = "pcheck-hooks/config"


def install(earlier: HooksFolder, roots: Sequence[str], edits: Edits) -> list[Path]:
    git = earlier.git
    folder, settings = forwarding_folder(git), git.common_folder / _INCLUDED
    present = [name for name in _FORWARDED_IF_PRESENT if is_executable(earlier.path / name)]
    for name in (*_ALWAYS_FORWARDED.split(), *present):
        if (folder / name).exists():
            raise CannotInstallError(f"{folder / name} is in the way; move it to {earlier.path}")
        block = script.block(name, roots) if name in script.HOOKS else ""
        edits.write(folder / name, script.SHEBANG + block + _FORWARDER)
    edits.remember(settings)
    git.run("config", "--file", str(settings), "core.hooksPath", folder.as_posix())
    edits.remember((git.common_folder / "config").resolve())
    git.run("config", "--local", "--add", "include.path", settings.as_posix())
    if active_folder(git).path != folder:
        raise CannotInstallError(
            f"the hooks in {earlier.path} are not pcheck's to edit, and their core.hooksPath outranks "
            "the one that pcheck would set for this repository"
        )
    return [folder / hook for hook in script.HOOKS]


def remove(git: Git, edits: Edits) -> None:
    pattern = f"/{_INCLUDED}$"
    if git.ask("config", "--local", "--get", "include.path", pattern):
        edits.remember((git.common_folder / "config").resolve())
        git.run("config", "--local", "--unset-all", "include.path", pattern)
    for path in (own_folder(git) / "config", *own_folder(git).glob("earlier-*")):
        edits.remove(path)
    folder = forwarding_folder(git)
    for path in list(folder.glob("*")):
        if script.without_blocks(text_of(path)) == script.SHEBANG + _FORWARDER:
            edits.remove(path)
    edits.remove_folder_if_empty(folder)
