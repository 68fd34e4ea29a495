"""Whether git would run pcheck, judged by reading files. It runs nothing of the repository's."""

import os
import re
import shutil
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pcheck.host.git import Git
from pcheck.psm.hooks import first_format, lefthook, script
from pcheck.psm.hooks.edits import is_executable, text_of
from pcheck.psm.hooks.places import (
    HooksFolder,
    active_folder,
    is_lefthook_script,
    is_pre_commit_script,
    program_folder_file,
    root_name,
)
from pcheck.psm.hooks.removal import installed_hooks

INSTALL = "Run `pcheck hook install`."
NEEDED_HOOKS = {"pre-commit": "commits are not judged", "commit-msg": "commits get no trailers"}
"""What is lost without each. Without post-commit, the next command notices that the cycle has closed."""
_PRE_COMMIT_IDS = {"pre-commit": "pcheck", "commit-msg": "pcheck-trailers"}


class HookState(StrEnum):
    INSTALLED = "installed"
    NOT_INSTALLED = "not_installed"
    NOT_FIRING = "not_firing"


@dataclass(frozen=True)
class HookStatus:
    state: HookState
    problem: str | None = None
    fix: str | None = None


def hook_status(git: Git, root: Path) -> HookStatus:
    folder, name = active_folder(git), root_name(git, root)
    silent = [hook for hook in NEEDED_HOOKS if not calls_pcheck(folder, hook, name)]
    if not silent:
        return _program_status(git)
    loss = NEEDED_HOOKS[silent[0]]
    hooks = installed_hooks(git)
    was_overwritten = not hooks and program_folder_file(git).exists()
    if "pre-commit" not in silent or was_overwritten or any(name in each.roots for each in hooks):
        problem = f"Git's {silent[0]} hook no longer fires pcheck, so {loss}."
        return HookStatus(HookState.NOT_FIRING, problem, INSTALL)
    return HookStatus(HookState.NOT_INSTALLED, f"The git hook is not installed, so {loss}.", INSTALL)


def _program_status(git: Git) -> HookStatus:
    recorded = text_of(program_folder_file(git)).removesuffix("\n")
    if recorded and not shutil.which("pcheck", path=os.environ.get("PATH", "") + os.pathsep + recorded):
        problem = f"The git hook cannot find pcheck, which is neither on PATH nor in {recorded}."
        return HookStatus(HookState.NOT_FIRING, problem, INSTALL)
    return HookStatus(HookState.INSTALLED)


def calls_pcheck(folder: HooksFolder, hook: str, root: str) -> bool:
    has_program_folder = program_folder_file(folder.git).exists()
    for text in _texts_run(folder, hook):
        if script.needs_program_folder(text) and not has_program_folder:
            continue
        if root in script.roots_called(text, hook):
            return True
    return False


def runs_block_first(folder: HooksFolder, hook: str) -> bool:
    """Whether git reaches pcheck's block before any of the team's commands."""
    if folder.has_husky_stub(hook):
        return script.starts_with_block(text_of(folder.path.parent / hook))
    return script.starts_with_block(text_of(folder.path / hook))


def has_first_format(git: Git) -> bool:
    return any(first_format.roots_in(text_of(each.path), each.hook) for each in installed_hooks(git))


def _texts_run(folder: HooksFolder, hook: str) -> list[str]:
    """The script that git runs, and the scripts and settings that a hook manager goes on to."""
    git, path = folder.git, folder.path / hook
    if not is_executable(path):
        return []
    text = text_of(path)
    texts = [text]
    if folder.has_husky_stub(hook):
        texts.append(text_of(folder.path.parent / hook))
    if is_pre_commit_script(text):
        legacy = folder.path / f"{hook}.legacy"
        if is_executable(legacy):
            texts.append(text_of(legacy))
        settings = text_of(git.top / ".pre-commit-config.yaml")
        texts.append(settings)
        if re.search(rf"""^[^#\n]*\bid: *["']?{_PRE_COMMIT_IDS[hook]}(?![\w-])""", settings, re.M):
            texts.append(script.call(hook, script.TOP))
    if is_lefthook_script(text):
        if lefthook.reads_our_rc(text):
            texts.append(text_of(lefthook.rc_file(git)))
        texts += map(text_of, (*lefthook.configurations(git), *lefthook.local_configurations(git)))
    return texts
