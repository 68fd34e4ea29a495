"""Chooses the properties of a round by path, name, project or change."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from pcheck.formats import patterns
from pcheck.host.trees import Trees
from pcheck.model.errors import PcheckError
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.model import Property
from pcheck.pgs.suite import PropertySuite

_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from|import) (?:[^(\n]*\([^)]*|.*)", re.M)
_SCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\b[ (]*["']([^"'\n]+)""")
_WORD = re.compile(r"[\w-]+")
_SHARED_SET_UP = re.compile(r"conftest|setup|\.config\.", re.I)


@dataclass(frozen=True)
class Selection:
    """A property must fit every part that is given."""

    paths: tuple[str, ...] = ()
    """Files, folders or patterns, from the root."""
    names: tuple[str, ...] = ()
    """Text that its name contains, in either case."""
    changed_since: str | None = None
    """A revision."""
    of_project: bool = False
    """Whether to leave out what belongs to other projects than the suite's."""


def selected(suite: PropertySuite, selection: Selection) -> list[str]:
    chosen = list(suite.properties.values())
    if selection.of_project:
        chosen = [prop for prop in chosen if not _is_of_other_projects(prop, suite)]
    for path in selection.paths:
        if not any(_is_under(prop, path) for prop in suite.properties.values()):
            raise PcheckError(f'there is no property in "{path}"; give a file or folder from the root')
    if selection.paths:
        chosen = [prop for prop in chosen if any(_is_under(prop, path) for path in selection.paths)]
    if selection.names:
        names = [name.casefold() for name in selection.names]
        chosen = [prop for prop in chosen if any(name in prop.name.casefold() for name in names)]
        if not chosen:
            raise PcheckError(f'no property has "{selection.names[0]}" in its name')
    if selection.changed_since:
        chosen = _affected(chosen, suite, selection.changed_since)
    return [prop.id for prop in chosen]


def _is_under(prop: Property, path: str) -> bool:
    path = posixpath.normpath(path.replace("\\", "/"))
    if PurePosixPath(prop.file).is_relative_to(path):
        return True
    return not patterns.fault(path) and patterns.matches([path], prop.file)


def _is_of_other_projects(prop: Property, suite: PropertySuite) -> bool:
    """A property that says nothing of where it belongs is part of every project's round."""
    requirements = linked(prop, suite.requirements)[0]
    if any(each.place.path in suite.current_paths for each in requirements):
        return False
    return bool(requirements) or any(claim.feature for claim in prop.claims)


def base_tree(trees: Trees, revision: str) -> str:
    """The content where HEAD left a revision. Before the first commit it is empty."""
    commit = None if revision.startswith("-") else trees.commit(revision)
    if commit is None and revision != "HEAD":
        raise PcheckError(f'"{revision}" is not a commit; give --base a branch, tag or hash')
    return trees.of(commit and (trees.git.ask("merge-base", commit, "HEAD") or commit))


def _affected(properties: list[Property], suite: PropertySuite, revision: str) -> list[Property]:
    trees = suite.workspace.trees
    changed = trees.difference(base_tree(trees, revision), trees.working()).keys()
    code = [path for path in changed if not path.endswith(".md") and not path.startswith(".pcheck/")]
    # No import says who reads a data file or a configuration, or who used a file that is gone.
    if any(path not in suite.sources_of_root.paths or _SHARED_SET_UP.search(path) for path in code):
        return properties
    files = _with_importers(code, suite)
    if any(_SHARED_SET_UP.search(path) and path in suite.test_files for path in files):
        return properties
    return [
        prop
        for prop in properties
        if prop.file in files
        or any(each.place.path in changed for each in linked(prop, suite.requirements)[0])
    ]


def _with_importers(changed: Collection[str], suite: PropertySuite) -> set[str]:
    """Imports are matched by name alone, which may take in too much but needs no knowledge of aliases."""
    importers: dict[str, set[str]] = defaultdict(set)
    for path in suite.sources_of_root.paths if changed else ():
        imports = (_PYTHON_IMPORT if path.endswith(".py") else _SCRIPT_IMPORT).findall(
            suite.source(path) or ""
        )
        for word in _WORD.findall(" ".join(imports)):
            importers[word].add(path)
    found, waiting = set(changed), list(changed)
    while waiting:
        file = PurePosixPath(waiting.pop())
        name = file.name.partition(".")[0]
        names = [name]
        if name in ("__init__", "index"):
            names.append(file.parent.parent.name if file.parent.name == "src" else file.parent.name)
        new = {path for each in names for path in importers[each]} - found
        found |= new
        waiting += new
    return found
