"""Installs and uninstalls the hooks.

Both take out all that pcheck added before, and then put it in afresh for the roots that want it. That also
repairs what a hook manager displaced, and what an earlier release wrote.
"""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.git import Git
from pcheck.model.errors import PcheckError
from pcheck.psm.hooks import first_format, forwarding, husky, kept, lefthook, script
from pcheck.psm.hooks.edits import (
    CannotInstallError,
    Edits,
    add_block,
    is_editable_script,
    is_executable,
    text_of,
)
from pcheck.psm.hooks.places import (
    HooksFolder,
    active_folder,
    is_lefthook_script,
    is_pre_commit_script,
    program_folder_file,
    root_name,
)
from pcheck.psm.hooks.removal import installed_hooks, remove_all


@dataclass(frozen=True)
class Installation:
    paths: list[Path]
    notes: list[str]


def install(git: Git, root: Path) -> Installation:
    name = root_name(git, root)
    try:
        if "\n" in name:
            raise CannotInstallError("the root's name holds a line break")
        with Edits() as edits:
            team_files = husky.files_with_pcheck(git)
            roots = remove_all(git, edits)
            if name not in roots:
                roots.append(name)
            installation = _place(git, roots, edits)
            husky.put_back(team_files, roots, edits)
    except (PcheckError, OSError) as error:
        raise PcheckError(f"{error}. Nothing was changed.", details=_by_hand(git, name)) from None
    for each in installed_hooks(git):
        if each.is_shared:
            installation.notes.append(
                f"An earlier pcheck wrote {each.path}, which other repositories run too. To take it out, "
                "run `pcheck hook uninstall`, then install again."
            )
    return installation


def uninstall(git: Git, root: Path) -> list[Path]:
    name = root_name(git, root)
    hooks = [each for each in installed_hooks(git) if name in each.roots]
    if not hooks and any(not each.is_shared for each in installed_hooks(git)):
        return []
    with Edits() as edits:
        team_files = husky.files_with_pcheck(git)
        others = [other for other in remove_all(git, edits) if other != name]
        for each in hooks:
            if each.is_shared:
                first_format.remove(each.path, each.hook, edits, only_root=name)
        if others:
            _place(git, others, edits)
            husky.put_back(team_files, others, edits)
    return [each.path for each in hooks]


def _place(git: Git, roots: Sequence[str], edits: Edits) -> Installation:
    edits.write(program_folder_file(git), f"{_program_folder()}\n", 0o644)
    folder = active_folder(git)
    if folder.is_private and all(map(_can_take_block, _files_to_edit(folder))):
        return _place_in_private_folder(folder, roots, edits)
    if husky.can_edit_files(folder):
        note = "Commit these files, and every clone that has pcheck on its PATH will run it."
        return Installation(husky.install(folder, roots, edits), [note])
    note = f"The hooks in {folder.path} are unchanged. In this repository, pcheck's scripts now run them."
    return Installation(forwarding.install(folder, roots, edits), [note])


def _files_to_edit(folder: HooksFolder) -> dict[Path, str]:
    """Each file, with the hook that it is for."""
    files = {}
    for hook in script.HOOKS:
        path = folder.path / hook
        files[path] = hook
        if is_executable(path) and is_pre_commit_script(text_of(path)):
            # The next `pre-commit install` writes its script anew, but leaves this file and runs it.
            files[folder.path / f"{hook}.legacy"] = hook
    return files


def _can_take_block(path: Path) -> bool:
    if not os.path.lexists(path):
        return not any(parent.is_file() for parent in path.parents)
    return is_editable_script(path) or kept.can_be_moved(path)


def _place_in_private_folder(folder: HooksFolder, roots: Sequence[str], edits: Edits) -> Installation:
    paths = []
    for path, hook in _files_to_edit(folder).items():
        first = lefthook.keeping_setting(folder.git) if is_lefthook_script(text_of(path)) else ""
        if hook == "pre-commit":
            first += script.KEEPS_TRAILERS_LAST
        block = script.block(hook, roots, first=first)
        if os.path.lexists(path) and not is_editable_script(path):
            edits.write(path, script.with_block(kept.move_aside(path, edits), block))
        else:
            add_block(path, block, edits)
        paths.append(path)
    if lefthook.configurations(folder.git) or lefthook.local_configurations(folder.git):
        paths.append(lefthook.install(folder, roots, edits))
    return Installation(paths, [])


def _program_folder() -> str:
    folder = Path(sys.argv[0]).resolve().parent
    if not shutil.which("pcheck", path=folder):
        folder = Path(sys.executable).parent
    # Git's sh spells C:/ as /C/, since a colon parts the entries of PATH.
    return re.sub(r"^(\w):/", r"/\1/", folder.as_posix())


def _by_hand(git: Git, root: str) -> list[str]:
    if lefthook.configurations(git):
        lines = ["Add this to lefthook's configuration by hand, and run `lefthook install`:"]
        for hook in script.HOOKS:
            command = script.call(hook, root).replace('"$1"', "{1}")
            lines += [f"  {hook}:", "    commands:", "      pcheck:", f"        run: {command}"]
    else:
        lines = ["Add each line by hand to the hook that it names, right below the `#!` line:"]
        lines += [f"  {script.call(hook, root)} || exit" for hook in script.HOOKS]
    return [*lines, "Then run `pcheck doctor` to see that it fires."]
