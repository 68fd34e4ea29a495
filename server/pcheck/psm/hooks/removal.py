"""Takes pcheck out of the hooks, and puts back what was there."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.git import Git
from pcheck.psm.hooks import first_format, forwarding, kept, lefthook, script
from pcheck.psm.hooks.edits import Edits, text_of
from pcheck.psm.hooks.places import configured_folders, forwarding_folder, own_folder, program_folder_file

# The pre-commit framework and lefthook rename a hook that they find in their way.
_SUFFIXES = ("", ".legacy", ".old")


@dataclass(frozen=True)
class InstalledHook:
    path: Path
    hook: str
    roots: tuple[str, ...]
    is_shared: bool
    """Other repositories run it too. Only the first release wrote such hooks."""


def installed_hooks(git: Git) -> list[InstalledHook]:
    found = []
    for path, hook, is_shared in dict.fromkeys(_candidates(git)):
        if path.is_symlink():
            continue
        text = text_of(path)
        roots = first_format.roots_in(text, hook)
        if not is_shared:
            roots += script.roots_called(script.blocks_in(text), hook)
        if roots:
            found.append(InstalledHook(path, hook, tuple(roots), is_shared))
    return found


def _candidates(git: Git) -> Iterator[tuple[Path, str, bool]]:
    for folder in configured_folders(git):
        for hook in script.HOOKS:
            for suffix in _SUFFIXES:
                yield folder.path.resolve() / f"{hook}{suffix}", hook, folder.is_shared
            if folder.husky_folder:
                yield folder.husky_folder.resolve() / hook, hook, folder.is_shared
    yield forwarding_folder(git) / "pre-commit", "pre-commit", False
    yield lefthook.rc_file(git), "pre-commit", False


def remove_all(git: Git, edits: Edits) -> list[str]:
    """Leaves alone what other repositories share. Returns the roots that pcheck was installed for."""
    hooks = [each for each in installed_hooks(git) if not each.is_shared]
    forwarding.remove(git, edits)
    lefthook.remove(git, edits)
    for each in hooks:
        _remove_block(each.path, each.hook, edits)
        first_format.remove(each.path, each.hook, edits)
    for folder in configured_folders(git):
        scripts = (folder.path / f"{hook}{suffix}" for hook in script.HOOKS for suffix in _SUFFIXES)
        if folder.is_private and not any(kept.runs_kept_hook(text_of(path)) for path in scripts):
            kept.tidy(folder.path, edits)
    edits.remove(program_folder_file(git))
    edits.remove_folder_if_empty(own_folder(git))
    return list(dict.fromkeys(root for each in hooks for root in each.roots))


def _remove_block(path: Path, hook: str, edits: Edits) -> None:
    text = text_of(path)
    rest = script.without_blocks(text)
    if rest == text or kept.move_back(path, rest, hook, edits):
        return
    if rest == script.SHEBANG + script.CREATED:
        edits.remove(path)
    else:
        edits.write(path, rest.replace(script.CREATED, ""))
