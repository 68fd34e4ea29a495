"""Hooks that cannot hold pcheck's block: links, programs in other languages, and files that are not executable.

Such a hook moves to a folder beside the hooks folder and keeps its name. That folder has a link to each of the
hook's old neighbours, so paths that start from the hook's own folder lead where they did.
"""

import os
from pathlib import Path

from pcheck.psm.hooks.edits import CannotInstallError, Edits, is_executable
from pcheck.psm.hooks.script import SHEBANG

_RUNNER = """\
# pcheck moved the hook that was here. `pcheck hook uninstall` moves it back.
here=$(CDPATH= cd "$(dirname "$0")" && pwd -P)
kept="$here.before-pcheck"
for entry in "$here"/* "$here"/.[!.]*; do
  link="$kept/${{entry##*/}}"
  if [ -e "$entry" ] && [ ! -e "$link" ] && [ ! -L "$link" ]; then
    ln -s "../${{here##*/}}/${{entry##*/}}" "$link"
  fi
done
if [ -x "$kept/{name}" ]; then "$kept/{name}" "$@" || exit; fi
"""


def kept_folder(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.with_name(f"{folder.name}.before-pcheck")


def can_be_moved(hook: Path) -> bool:
    if os.name == "nt":
        return False
    place = hook.parent.resolve() / hook.name
    for entry in place.parent.iterdir():
        if entry.is_symlink() and Path(os.path.normpath(entry.parent / entry.readlink())) == place:
            return False  # That link would run pcheck's script in the hook's place.
        if entry.is_dir() and is_executable(hook):
            return False  # The hook may search it with `find`, which does not follow a link.
    return True


def move_aside(hook: Path, edits: Edits) -> str:
    """Returns the script that runs the hook in its new place."""
    target = kept_folder(hook.parent) / hook.name
    if os.path.lexists(target) and not _is_link_to_neighbour(target, hook.parent):
        raise CannotInstallError(f"{target} is in the way; move it, then install again")
    edits.move(hook, target)
    return SHEBANG + _RUNNER.format(name=hook.name)


def move_back(path: Path, text: str, hook: str, edits: Edits) -> bool:
    """Whether the text was the script from `move_aside`. A hook manager may have renamed its file since."""
    for name in (hook, f"{hook}.legacy"):
        if text == SHEBANG + _RUNNER.format(name=name):
            original = kept_folder(path.parent) / name
            if os.path.lexists(original) and not _is_link_to_neighbour(original, path.parent):
                edits.move(original, path)
            else:
                edits.remove(path)
            return True
    return False


def runs_kept_hook(text: str) -> bool:
    return _RUNNER.partition("\n")[0] in text


def tidy(folder: Path, edits: Edits) -> None:
    """Removes the links, and brings back any file that a moved hook wrote beside itself."""
    kept = kept_folder(folder)
    if not kept.is_dir():
        return
    for entry in list(kept.iterdir()):
        if _is_link_to_neighbour(entry, folder):
            edits.remove(entry)
        elif not os.path.lexists(folder / entry.name):
            edits.move(entry, folder / entry.name)
    edits.remove_folder_if_empty(kept)


def _is_link_to_neighbour(entry: Path, folder: Path) -> bool:
    return entry.is_symlink() and entry.readlink() == Path("..", folder.resolve().name, entry.name)
