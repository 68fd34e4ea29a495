"""Which projects there are, and which one is meant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pcheck.engine.choice import Rivals, as_words, by_branch, choose, recorded_choice
from pcheck.engine.discovery import Discovery
from pcheck.engine.pointer import pointed_project
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.formats.wording import nearest, quoted, series
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol


@dataclass(frozen=True)
class Subject:
    """What one report is about. With no project, only the checks that need none apply."""

    protocol: Protocol
    project: str | None


def _natural(text: str) -> list[tuple[int, str]]:
    return [
        (len(part) if part.isdecimal() else 99, part) for part in re.findall(r"\d+|\D+", project_key(text))
    ]


class Projects:
    """The projects of some protocols.

    A project may be on record as following another protocol. Then `all` and `of_path` leave it out, and `named` and
    `current` give it with that protocol. `is_forced` is for a protocol that the user chose, which outranks a record.
    """

    def __init__(self, workspace: Workspace, protocols: list[Protocol], *, is_forced: bool = False) -> None:
        self._workspace = workspace
        self._discovery = Discovery(workspace, protocols)
        self._is_forced = is_forced
        self.protocols = protocols

    def all(self) -> list[Subject]:
        """Every project; or each protocol alone, where none has any."""
        return self.ranked(subject for project in self.ids() for subject in self.with_id(project))

    def ranked(self, found: Iterable[Subject]) -> list[Subject]:
        subjects = [subject for subject in found if subject.protocol in self.protocols]
        alone = [Subject(p, None) for p in self.protocols if not p.project_patterns or not subjects]
        rank = {protocol: at for at, protocol in enumerate(self.protocols)}
        return sorted(subjects, key=lambda subject: rank[subject.protocol]) + (
            alone if subjects else alone[:1]
        )

    def ids(self, most: int | None = None) -> list[str]:
        found: dict[str, str] = {}
        for sighting in self._discovery.everything():
            found.setdefault(project_key(sighting.project), sighting.project)
            if most and len(found) >= most:
                break
        return sorted(found.values(), key=_natural)

    def named(self, project: str) -> Subject:
        if subjects := self.with_id(project) or self._with_protocol_in_id(project):
            return self._for_the_user(subjects[0])
        ids = self.ids()
        if self._is_folder_layout() and (starting := self._starting_with(project, ids)):
            if len(starting) > 1:
                raise PcheckError(f'project "{project}" could be {quoted(starting)}')
            return self._for_the_user(self.with_id(starting[0])[0])
        # Where there is nothing to confuse it with, or the branch agrees, it is a project yet to be written.
        if re.fullmatch(r"[^/\\.][^/\\]*", project) and (not ids or self.branch_names(project)):
            return Subject(by_branch(self._workspace, self.protocols) or self.protocols[0], project)
        close = nearest(project, ids, 5)
        known = f"did you mean {quoted(close)}?" if close else f"the projects are {series(ids) or 'none'}"
        raise PcheckError(f'unknown project "{project}"; {known}')

    def of_path(self, path: str) -> Subject | None:
        ids = (project for protocol in self.protocols for project in self._discovery.ids_in(protocol, path))
        for project in dict.fromkeys(ids):
            for subject in self.with_id(project):
                protocol = self.protocols[0] if self._is_forced else subject.protocol
                below = (f"{pattern}/**" for pattern in protocol.project_patterns)
                own = (patterns.for_group(pattern, project) for pattern in (*protocol.documents, *below))
                if protocol in self.protocols and patterns.matches(own, path):
                    return Subject(protocol, subject.project)
        return None

    def current(self, *, strict: bool = False) -> Subject:
        """The project that the layout's tool points to, else the branch's, else the only one, else none.

        A pointer that cannot be followed is an error if `strict`, and is otherwise passed over.
        """
        teams = self._the_teams_protocols()
        if not any(protocol.project_patterns for protocol in teams):
            return Subject(by_branch(self._workspace, teams) or teams[0], None)
        of_branch = self._of_branch()
        for protocol in self.protocols:
            # One tool's pointer says nothing about a branch that is for another tool's project.
            if of_branch and of_branch.protocol.current_project != protocol.current_project:
                continue
            try:
                project = pointed_project(self._workspace, protocol)
            except PcheckError:
                if strict:
                    raise
                continue
            if project:
                found = (each for each in self.with_id(project) if each.protocol.current_project)
                return self._for_the_user(next(found, Subject(protocol, project)))
        return self._for_the_user(of_branch or self._without_a_name(teams))

    def named_by_branch(self) -> Subject | None:
        """Unlike `current`, this takes no project merely because it is the only one."""
        if subject := self._of_branch():
            return subject
        fitting = self._fitting_branch()
        return self.with_id(fitting[0])[0] if len(fitting) == 1 else None

    def branch_names(self, project: str) -> bool:
        return as_words(project.rpartition("/")[2]) in as_words(self._workspace.branch or "")

    def _of_branch(self) -> Subject | None:
        pointed = by_branch(self._workspace, self.protocols)
        for name in sorted(self._names_in_branch(), key=len, reverse=True):
            subjects = [s for s in self.with_id(name, exact=True) if pointed in (None, s.protocol)]
            if subjects:
                return subjects[0]
        number = self._number_in_branch()
        return Subject(pointed, number) if pointed and number else None

    def _without_a_name(self, teams: list[Protocol]) -> Subject:
        """The only project, else the only one that fits a part of the branch's name."""
        pointed = by_branch(self._workspace, self.protocols)
        ids = Projects(self._workspace, teams).ids(most=2) or self.ids(most=2)
        if len(ids) == 1 and not pointed:
            return self.with_id(ids[0])[0]
        fitting = self._fitting_branch()
        if len(fitting) == 1:
            return self.with_id(fitting[0])[0]
        return Subject(pointed or self.protocols[0], ids[0] if len(ids) == 1 else None)

    def _fitting_branch(self) -> list[str]:
        """The ids that start with the branch's number, else those in a group that end in a part of its name."""
        fitting: list[str] = []
        if (number := self._number_in_branch()) and self._is_folder_layout():
            fitting = self._starting_with(number, self.ids())
        if not fitting and any(protocol.grouped for protocol in self.protocols):
            names = set(map(project_key, self._names_in_branch()))
            fitting = [each for each in self.ids() if project_key(each.rpartition("/")[2]) in names]
        return fitting

    def _names_in_branch(self) -> list[str]:
        branch = self._workspace.branch or ""
        tails = [branch[match.start() :] for match in re.finditer(r"(?<![^/])\w", branch)]
        tails += [re.sub(r"^[^\W\d_]+[_-]", "", tail) for tail in tails]  # As in `spir-7-export`.
        return [tail[: match.end()] for tail in tails for match in re.finditer(r"\w(?=[/_-]|$)", tail)]

    def _number_in_branch(self) -> str | None:
        return next((name for name in self._names_in_branch() if name.isdecimal()), None)

    def _the_teams_protocols(self) -> list[Protocol]:
        """The repository's own, with the others of their layouts. With none of its own, all of them."""
        layouts = [protocol.layout for protocol in self.protocols if protocol.path is not None]
        return [protocol for protocol in self.protocols if protocol.layout in layouts] or self.protocols

    def with_id(self, project: str, *, exact: bool = False) -> list[Subject]:
        """Several, where different layouts use the id for different work."""
        groups: list[Rivals] = []
        for protocol in self.protocols:
            if sightings := self._discovery.of_project(protocol, project, exact=exact):
                rivals = next((group for group in groups if group.overlaps(sightings)), None)
                if not rivals:
                    groups.append(rivals := Rivals(sightings[0].project))
                rivals.found[protocol] = sightings
        subjects: list[Subject] = []
        for rivals in groups:
            recorded = recorded_choice(self._discovery, rivals)
            if any(subject.protocol is recorded for subject in subjects):
                recorded = None  # The record is about the work that has already been found.
            subjects.append(Subject(choose(self._workspace, rivals, recorded), rivals.project))
        pointed = by_branch(self._workspace, [s.protocol for s in subjects]) if len(subjects) > 1 else None
        return sorted(subjects, key=lambda subject: subject.protocol is not pointed)

    def _for_the_user(self, subject: Subject) -> Subject:
        """Asking for a protocol, or for a gate that the usual protocol lacks, holds the project to it."""
        if subject.protocol in self.protocols:
            return subject
        if self._is_forced or not any(protocol.default for protocol in self.protocols):
            return Subject(self.protocols[0], subject.project)
        return subject

    def _with_protocol_in_id(self, name: str) -> list[Subject]:
        """`bugfix-12` is project 12 of the protocol `bugfix`."""
        protocol, _, project = name.partition("-")
        subjects = self.with_id(project, exact=True) if project else []
        return [each for each in subjects if each.protocol.name.casefold() == protocol.casefold()]

    def _is_folder_layout(self) -> bool:
        return any("{project}/" in pattern for p in self.protocols for pattern in p.project_patterns)

    @staticmethod
    def _starting_with(prefix: str, ids: list[str]) -> list[str]:
        """`1` is `001-export` rather than `010-import`, and whole words win over parts of one."""
        by_words = [project for project in ids if as_words(project).startswith(as_words(prefix))]
        in_groups = [each for each in ids if as_words(each.rpartition("/")[2]).startswith(as_words(prefix))]
        return (
            by_words or in_groups or [each for each in ids if each.casefold().startswith(prefix.casefold())]
        )
