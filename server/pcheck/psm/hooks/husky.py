"""husky's hooks are files that the team commits, so a block in one of them is for every clone."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.git import Git
from pcheck.psm.hooks import first_format, script
from pcheck.psm.hooks.edits import Edits, add_block, is_editable_script, text_of
from pcheck.psm.hooks.places import HooksFolder, configured_folders, is_lefthook_script


@dataclass(frozen=True)
class TeamFile:
    """One of husky's files, and the roots for which it runs pcheck."""

    folder: HooksFolder
    hook: str
    roots: Sequence[str]

    @property
    def path(self) -> Path:
        assert self.folder.husky_folder
        return self.folder.husky_folder / self.hook

    @property
    def is_run_by_stub(self) -> bool:
        """husky 9 runs the file with `sh -e`, whatever its mode and its `#!` line."""
        return self.folder.husky_folder != self.folder.path


def can_edit_files(folder: HooksFolder) -> bool:
    if not folder.husky_folder or folder.is_shared:
        return False
    has_stubs = folder.husky_folder != folder.path
    for hook in script.HOOKS:
        path = folder.husky_folder / hook
        if has_stubs and (path.is_symlink() or not folder.has_husky_stub(hook)):
            return False
        if not has_stubs and os.path.lexists(path) and not is_editable_script(path):
            return False
        if is_lefthook_script(text_of(path)):
            return False
    return True


def install(folder: HooksFolder, roots: Sequence[str], edits: Edits) -> list[Path]:
    files = [TeamFile(folder, hook, roots) for hook in script.HOOKS]
    for file in files:
        _write(file, edits)
    return [file.path for file in files]


def files_with_pcheck(git: Git) -> list[TeamFile]:
    files = []
    for folder in configured_folders(git):
        if not folder.husky_folder or folder.is_shared:
            continue
        for hook in script.HOOKS:
            text = text_of(folder.husky_folder / hook)
            roots = first_format.roots_in(text, hook) + script.roots_called(script.blocks_in(text), hook)
            if roots:
                files.append(TeamFile(folder, hook, roots))
    return files


def put_back(files: Sequence[TeamFile], wanted_roots: Sequence[str], edits: Edits) -> None:
    """The team keeps pcheck in its files even if this checkout cannot run them, as before husky is set up."""
    for file in files:
        roots = [root for root in file.roots if root in wanted_roots]
        text = text_of(file.path)
        if not roots or file.path.is_symlink() or script.blocks_in(text):
            continue
        if file.is_run_by_stub or not text or script.can_hold_block(text):
            _write(TeamFile(file.folder, file.hook, roots), edits)


def _write(file: TeamFile, edits: Edits) -> None:
    launcher = "sh -e " if file.is_run_by_stub else ""
    add_block(file.path, script.block(file.hook, file.roots, is_committed=True, launcher=launcher), edits)
