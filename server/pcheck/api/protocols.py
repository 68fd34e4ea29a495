"""Starting, validating and trusting a repository's protocols."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from pcheck.api.workspaces import Folder, open_workspace
from pcheck.checks.rule_examples import rule_example_problems
from pcheck.config.loader import ConfigError
from pcheck.config.sources import GENERIC, MAIN, Source, source_of
from pcheck.engine.guidance import first_document
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats.text import decode
from pcheck.host.files import read_bytes
from pcheck.host.trust import set_trust
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Problem

_FIRST_PROTOCOL = """\
# This repository's protocol. `pcheck --list` shows what it inherits; keys here override that.
extends: {name}

# The tests are detected from the repository's files. To run something else:
# test_command: make test

# To teach pcheck your own headings:
# headings:
#   criteria: [Ready When]
"""


@dataclass(frozen=True)
class Started:
    path: str
    extends: Protocol
    first_document: str | None
    """An example of the path that starts a project, if the protocol has projects."""


@dataclass(frozen=True)
class Validation:
    paths: tuple[str, ...]
    """The files that were read."""
    problems: tuple[Problem, ...]

    @property
    def is_valid(self) -> bool:
        return all(problem.warning for problem in self.problems)


@dataclass(frozen=True)
class Trust:
    root: Path
    commands: tuple[str, ...]
    """What an editor may now run."""


@dataclass(frozen=True)
class Names:
    """What a user can name in a root. Each is looked up only when it is asked for."""

    _workspace: Workspace
    _protocol: str | None

    @property
    def _in_use(self) -> list[Protocol]:
        catalog = self._workspace.catalog
        return [catalog.named(self._protocol)] if self._protocol else catalog.applicable

    @property
    def members(self) -> list[str]:
        """The gates and checks."""
        return [name for protocol in self._in_use for name in (*protocol.gates, *protocol.checks)]

    @property
    def own_members(self) -> list[str]:
        """The gates and checks of the repository's own protocols."""
        own = self._workspace.catalog.own_protocols
        return [name for protocol in own for name in (*protocol.gates, *protocol.checks)]

    @property
    def signable(self) -> list[str]:
        return [name for protocol in self._in_use for name in protocol.signable]

    @property
    def projects(self) -> list[str]:
        return Projects(self._workspace, self._in_use).ids()

    @property
    def protocols(self) -> list[str]:
        return self._workspace.catalog.names

    @property
    def cycles(self) -> list[str]:
        return self._workspace.catalog.cycles


def names(folder: Folder = ".", *, protocol: str | None = None) -> Names:
    """The ids that the other functions take, for one protocol or for those that apply."""
    return Names(open_workspace(folder), protocol)


def init(folder: Folder = ".", protocol: str | None = None) -> Started:
    """Writes a checks.yaml that extends the protocol named, or the one that fits. Nothing is overwritten."""
    workspace = open_workspace(folder)
    if (workspace.root / MAIN).is_symlink() or (workspace.root / MAIN).exists():
        raise PcheckError(f"{workspace.root / MAIN} already exists and was left as it is")
    if not workspace.files.is_inside(MAIN):
        raise PcheckError(f"{(workspace.root / MAIN).parent} is a link to somewhere outside the root")
    catalog = workspace.catalog
    parent = (
        catalog.named(protocol)
        if protocol
        else next(iter(catalog.applicable), None) or catalog.named(GENERIC)
    )
    name = parent.name if re.fullmatch(r"\w[\w-]*", parent.name) else json.dumps(parent.name)
    workspace.files.create(MAIN, _FIRST_PROTOCOL.format(name=name))
    return Started(MAIN, parent, first_document(parent) if parent.documents else None)


def validate(folder: Folder = ".", file: Folder | None = None) -> Validation:
    """Finds the problems in a checks.yaml, or in each of the repository's. `file` is relative to `folder`."""
    if file and not Path(folder, file).is_file():
        raise PcheckError(f"{file} is not a file")
    workspace = open_workspace(Path(folder, file).parent if file else folder)
    sources: list[Source] = []
    try:
        sources = [_source(workspace, Path(folder), Path(file))] if file else workspace.catalog.own
        catalog = workspace.catalog
        problems = [problem for source in sources for problem in catalog.problems(source)]
        for source in sources:
            problems += rule_example_problems(source, catalog, workspace.files)
        sources = list(
            dict.fromkeys(each for source in sources for each in catalog.with_extended_files(source))
        )
    except ConfigError as error:
        problems = error.problems
    return Validation(tuple(source.path for source in sources), tuple(dict.fromkeys(problems)))


def _source(workspace: Workspace, folder: Path, file: Path) -> Source:
    path = (folder / file).resolve()
    if relative := workspace.files.relative(path):
        return workspace.catalog.read(relative)
    return source_of(file.as_posix(), decode(read_bytes(path, str(file)), str(file)))


def trust(folder: Folder = ".") -> Trust:
    """Lets an editor run the root's commands, as they stand now, and ask a model about its documents."""
    workspace = open_workspace(folder)
    commands = workspace.commands()
    set_trust(workspace.root, commands)
    return Trust(workspace.root, tuple(commands))


def revoke_trust(folder: Folder = ".") -> Trust:
    """Takes the root off the user's trust list."""
    root = open_workspace(folder).root
    set_trust(root, None)
    return Trust(root, ())
