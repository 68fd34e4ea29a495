"""Where one protocol's projects are on disk."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.records import read_record_in
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.formats.regexes import RegexError
from pcheck.model.cached import cached_property
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import PROJECT, Protocol

MOST_GROUP_LEVELS = 3


@dataclass(frozen=True)
class Sighting:
    """A file or folder that reveals a project."""

    path: str
    project: str
    """The id, as this path spells it."""


class Discovery:
    def __init__(self, workspace: Workspace, protocols: list[Protocol]) -> None:
        self._workspace = workspace
        self._files = workspace.files
        self._protocols = protocols

    def everything(self) -> Iterator[Sighting]:
        """A project comes once for each path that reveals it."""
        searched = set()
        for protocol in self._protocols:
            for pattern in self._patterns(protocol):
                if (pattern, protocol.ignore) in searched:
                    continue
                searched.add((pattern, protocol.ignore))
                for path, project in self._files.walk(pattern):
                    inside = self._in_group(protocol, pattern, Sighting(path, project)) if project else []
                    yield from (each for each in inside if self._counts(protocol, pattern, each))

    def of_project(self, protocol: Protocol, project: str, *, exact: bool) -> list[Sighting]:
        """At most one path for each of the protocol's patterns, in their order."""
        if "/" in project and not protocol.grouped:
            return []
        found = []
        for pattern in self._patterns(protocol):
            for path, spelt in self._files.walk(pattern, project, exact=exact):
                sighting = Sighting(path, spelt or project)
                is_group = self._in_group(protocol, pattern, sighting) != [sighting]
                if not is_group and self._counts(protocol, pattern, sighting):
                    found.append(sighting)
                    break
        return found

    def ids_in(self, protocol: Protocol, path: str) -> Iterator[str]:
        """The ids of the projects that a path may belong to."""
        for pattern in (*protocol.documents, *self._patterns(protocol)):
            yield from patterns.ids_around(pattern, path, grouped=protocol.grouped)

    def recorded_protocol(self, protocol: Protocol, path: str) -> Protocol | None:
        """The protocol that this file names. One of the repository's stands in for the one that it extends."""
        name = self._recorded_name(protocol, path)
        return self._by_name.get(protocol_key(name)) if name else None

    @cached_property
    def _known(self) -> list[Protocol]:
        return list(dict.fromkeys([*self._workspace.catalog.applicable, *self._protocols]))

    @cached_property
    def _by_name(self) -> dict[str, Protocol]:
        by_name = {protocol_key(each.name): each for each in self._known if each.path is None}
        own = [each for each in self._known if each.path is not None]
        for each in reversed(own):
            parents = (source.name for source in self._workspace.catalog.lineage(each) if source.bundled)
            if parent := next(parents, None):
                by_name[protocol_key(parent)] = each
        return by_name | {protocol_key(each.name): each for each in own}

    def _recorded_name(self, protocol: Protocol, path: str) -> str | None:
        """None if the file is damaged, which the project's checks will report."""
        record = protocol.recorded_protocol
        if not record or not patterns.matches([record.file], path):
            return None
        try:
            recorded = read_record_in(path, record, Context(self._files, protocol, None))
        except (UndecidedError, RegexError):
            return None
        return recorded.value if recorded else None

    @staticmethod
    def _patterns(protocol: Protocol) -> tuple[str, ...]:
        record = protocol.recorded_protocol
        if record and PROJECT in record.file and record.file not in protocol.project_patterns:
            return (*protocol.project_patterns, record.file)
        return protocol.project_patterns

    def _counts(self, protocol: Protocol, pattern: str, sighting: Sighting) -> bool:
        path = sighting.path
        if pattern.endswith("/") and not self._files.is_folder(path):
            return False
        if patterns.matches(protocol.ignore, path):
            return False
        record = protocol.recorded_protocol
        if record and patterns.matches([record.file], path):
            return self._record_counts(protocol, sighting)
        return protocol.path is not None or not self._is_the_teams_own(protocol, sighting)

    def _record_counts(self, protocol: Protocol, sighting: Sighting) -> bool:
        """Work under a protocol that pcheck does not have is not judged by another."""
        path = sighting.path
        # One protocol may read `fix-12-crash` as project 12, where the others would see a project `fix-12`.
        files = {each.recorded_protocol.file for each in self._known if each.recorded_protocol}
        ids = filter(None, (patterns.capture(pattern, path) for pattern in files))
        if project_key(min(ids, key=len, default="")) != project_key(sighting.project):
            return False
        return not self._recorded_name(protocol, path) or bool(self.recorded_protocol(protocol, path))

    def _is_the_teams_own(self, bundled: Protocol, sighting: Sighting) -> bool:
        """Whether a protocol written from scratch leaves this path out, or knows it under another id."""
        for own in self._known:
            if own.path is None or own.layout == bundled.layout:
                continue
            if patterns.matches(own.ignore, sighting.path):
                return True
            ids = (patterns.capture(f"{pattern}/**", sighting.path) for pattern in own.project_patterns)
            keys = {project_key(project) for project in ids if project}
            if keys and project_key(sighting.project) not in keys:
                return True
        return False

    def _in_group(self, protocol: Protocol, pattern: str, folder: Sighting) -> list[Sighting]:
        """The projects in a folder that has no document of its own. Any other folder is itself the project."""
        if not protocol.grouped or not pattern.endswith(f"/{PROJECT}/"):
            return [folder]
        if folder.project.count("/") >= MOST_GROUP_LEVELS or self._has_document(protocol, folder.project):
            return [folder]
        inside = []
        for path, name in self._files.walk(f"{patterns.literal(folder.path)}/{PROJECT}/"):
            if self._files.is_folder(path):
                inside += self._in_group(protocol, pattern, Sighting(path, f"{folder.project}/{name}"))
        return [each for each in inside if self._has_document(protocol, each.project)] or [folder]

    def _has_document(self, protocol: Protocol, project: str) -> bool:
        return any(self._files.find(pattern, project) for pattern in protocol.single_documents)
