"""Where a project's files went."""

import posixpath
from collections.abc import Sequence

from pcheck.ci.branch import Branch
from pcheck.formats.text import is_markdown


def destinations(branch: Branch, project: str, deleted: Sequence[str]) -> dict[str, str]:
    """The new path of each deleted file that has one.

    git's own idea of a rename is not enough. Ticking a list changes every line of it, and archiving a change may copy
    its words to a second place. So a folder that took most of the files is believed first.
    """
    added = {path for path, kind in branch.paths.items() if kind == "A"}
    renames = {path: branch.renames[path] for path in deleted if path in branch.renames}
    renames = {old: new for old, new in renames.items() if is_markdown(old)}
    folder = _folder_of(project, deleted)
    if not folder:
        for path in deleted:
            namesakes = [each for each in added if posixpath.basename(each) == posixpath.basename(path)]
            if len(namesakes) == 1:
                renames.setdefault(path, namesakes[0])
        return renames
    tails = {path: path.removeprefix(folder) for path in deleted if path.startswith(f"{folder}/")}
    candidates = [new.removesuffix(tails[old]) for old, new in renames.items() if old in tails]
    name = posixpath.basename(folder)
    for path in sorted(added):
        parents = (path.removesuffix(tail) for tail in tails.values() if path.endswith(tail))
        candidates += [parent for parent in parents if posixpath.basename(parent).endswith(name)]
    choices = (
        {old: candidate + tail for old, tail in tails.items() if candidate + tail in added}
        for candidate in dict.fromkeys(candidates)
    )
    return max(choices, key=len, default={}) or renames


def _folder_of(project: str, paths: Sequence[str]) -> str | None:
    """None where a project's documents share their folders with those of others."""
    for path in paths:
        above, found, _ = f"/{path}".partition(f"/{project}/")
        if found:
            return f"{above}/{project}".removeprefix("/")
    return None
