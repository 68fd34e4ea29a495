"""Links each test to the requirements that it names, in whichever project they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.traced import Defined, notation_of
from pcheck.engine.tracing.owners import Owners
from pcheck.engine.tracing.task_citations import TaskCitations
from pcheck.engine.workspace import Workspace
from pcheck.formats import regexes
from pcheck.formats.text import Text
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.testing.source import is_source, read_source
from pcheck.testing.source.model import Definition, SourceFile
from pcheck.trace.claims import FileClaims, Note
from pcheck.trace.id_index import IdIndex
from pcheck.trace.likeness import Likeness
from pcheck.trace.mentions import Form, Mention, MentionReader, family_of, name_key
from pcheck.trace.requirements import Requirement, id_key

_Owned = tuple[Subject, Defined]


@dataclass
class Links:
    tests: dict[Defined, list[Definition]] = field(default_factory=lambda: defaultdict(list))
    ambiguous: list[Definition] = field(default_factory=list)
    """Tests that name a requirement which several projects have, with nothing to say whose is meant."""


def test_sources(workspace: Workspace) -> list[str]:
    """Rust keeps tests in the files of its code too."""
    patterns = workspace.catalog.for_cycle(None).test_files
    patterns += ("**/src/**/*.rs",) if workspace.files.find("Cargo.toml") else ()
    return list(
        dict.fromkeys(
            path for pattern in patterns for path in workspace.files.find(pattern) if is_source(path)
        )
    )


class Linker:
    def __init__(
        self,
        workspace: Workspace,
        contexts: Mapping[Subject, Context],
        defined: Mapping[Subject, Sequence[Defined]],
    ) -> None:
        self._workspace, self._contexts = workspace, contexts
        self._by_name: dict[str, list[_Owned]] = defaultdict(list)
        self._with_ids: dict[Subject, list[Defined]] = defaultdict(list)
        self._having: dict[str, set[Subject]] = defaultdict(set)
        """The projects that have each id, or a part of it."""
        for subject, definitions in defined.items():
            for each in definitions:
                self._add(subject, each)
        with_ids = [
            (subject, each) for subject, definitions in self._with_ids.items() for each in definitions
        ]
        sources = {(each.source, subject.protocol) for subject, each in with_ids if each.source.numbered}
        self._numbered_projects = {subject for subject, each in with_ids if each.source.numbered}
        numbered = {notation_of(source, protocol) for source, protocol in sources}
        self._reader = MentionReader({each.id for _, each in with_ids}, numbered, self._by_name)
        self._indexes: dict[Subject, tuple[IdIndex, dict[Requirement, Defined]]] = {}

    def links(self) -> Links:
        links = Links()
        for path in self._test_files if self._by_name or self._with_ids else ():
            with suppress(PcheckError):
                text = self._workspace.files.read(path)
                if self._reader.may_be_in(text.content):
                    self._link_file(text, links)
        return links

    def _add(self, subject: Subject, each: Defined) -> None:
        if each.source.named or each.is_item or not (each.source.numbered or family_of(each.id)):
            pattern = each.source.scenario and regexes.expand(each.source.scenario, subject.protocol.terms)
            scenarios = regexes.find_all(rf"^(?:{pattern})", each.requirement.text) if pattern else ()
            for name in dict.fromkeys(map(name_key, (each.id, *(match[1] for match in scenarios)))):
                self._by_name[name].append((subject, each))
            return
        self._with_ids[subject].append(each)
        for key in {id_key(each.id), id_key(each.id).partition(".")[0]}:
            self._having[key].add(subject)

    @cached_property
    def _test_files(self) -> list[str]:
        return test_sources(self._workspace)

    @cached_property
    def _owners(self) -> Owners:
        return Owners(self._workspace, self._contexts, self._test_files)

    @cached_property
    def _likeness(self) -> Likeness[Subject]:
        numbered = (subject for subject in self._with_ids if subject in self._numbered_projects)
        return Likeness(
            {
                subject: {each.id: each.requirement.text for each in self._with_ids[subject]}
                for subject in numbered
            }
        )

    @cached_property
    def _task_citations(self) -> TaskCitations:
        return TaskCitations({each: self._with_ids[each] for each in self._numbered_projects}, self._contexts)

    def _clues_about(self, text: Text, source: SourceFile) -> Iterator[set[Subject]]:
        first_line = min(
            [each.first_line for each in source.groups] + [each.first_line for each in source.tests],
            default=0,
        )
        header = "\n".join(text.content.split("\n")[:first_line])
        yield from self._owners.clues(text.path, header, text.content)
        numbers = {
            number for mention in self._reader.numbers_in(text.content) for number in _spelt_out(mention)
        }

        def numbers_of(subject: Subject) -> set[str]:
            known = numbers.intersection(each.id for each in self._with_ids[subject])
            # One number that the project lacks may be a slip. More show that another spec is meant.
            return known if len(numbers - known) <= 1 else set()

        yield self._task_citations.closest_to(text.path, numbers_of)
        if winner := self._likeness.clear_winner(text.content, numbers):
            yield {winner}

    def _link_file(self, text: Text, links: Links) -> None:
        source = read_source(text.path, text.content)
        claims = FileClaims(source, text.content, lambda comment: self._reader.read(comment, True))
        clues = _Clues(self._clues_about(text, source))
        for test in source.tests:
            notes = list(claims.notes_on(test))
            said = list(self._mentions(notes))
            named = {mention.id for mention, _ in said}
            owner = self._owner_by_own_words(notes, [mention for mention, _ in said])
            meant = [self._meant(mention, owner or feature, clues, named) for mention, feature in said]
            for each in dict.fromkeys(each for found in meant for each in found or ()):
                links.tests[each].append(test)
            if None in meant and not any(meant):
                links.ambiguous.append(test)

    def _owner_by_own_words(self, notes: Sequence[Note], said: Sequence[Mention]) -> str | None:
        """The project that a test's own words point to. One file often holds the tests of several."""
        if all(mention.form is Form.NAME for mention in said) or notes[0].is_feature_near:
            return None
        if len(self._with_ids) == 1:
            return None
        numbers = [
            number for mention in said if mention.form is Form.NUMBER for number in _spelt_out(mention)
        ]
        near = "\n".join(note.text for note in notes if not note.is_general)
        if len(numbers) > 1 and len(copied := self._task_citations.copied_by(near, numbers)) == 1:
            return copied.pop().project
        for note in notes:
            citing = [line for line in note.text.split("\n") if self._reader.read(line, note.is_own)]
            for words in (*citing[:1], note.text):
                if len(found := self._owners.named_in(words)) == 1:
                    return found.pop().project
            if found:
                break
        return None

    def _mentions(self, notes: Sequence[Note]) -> Iterator[tuple[Mention, str | None]]:
        """What a whole file says counts only for a test that says nothing nearer."""
        has_said = False
        for note in notes:
            if not (has_said and note.is_general):
                for mention in self._reader.read(note.text, note.is_own):
                    has_said = True
                    yield mention, note.feature

    def _meant(
        self, mention: Mention, feature: str | None, clues: "_Clues", named: set[str]
    ) -> list[Defined] | None:
        """None if that cannot be told."""
        if mention.form is Form.NAME:
            return self._meant_by_name(self._by_name[mention.id], feature, clues, named)
        having = self._having.get(id_key(mention.id), set())
        if not having:
            return []
        is_bare = mention.form is Form.NUMBER
        if feature and ((called := self._owners.called(feature)) or is_bare or feature[0].isdigit()):
            chosen = called & having
            return self._covered(chosen.pop(), mention) if len(chosen) == 1 else []
        # A number that only one spec has today may still be from a spec that is gone.
        if len(self._numbered_projects if is_bare else having) == 1:
            return self._covered(next(iter(having)), mention)
        owner = clues.owner_among(self._numbered_projects if is_bare else having)
        return self._covered(owner, mention) if owner else None

    def _meant_by_name(
        self, owned: list[_Owned], feature: str | None, clues: "_Clues", named: set[str]
    ) -> list[Defined] | None:
        """A scenario's name may be used under several requirements. A change restates a requirement under its own."""
        owned = [each for each in owned if name_key(each[1].id) in named] or owned
        if not _are_one_requirement(owned):
            subjects = {subject for subject, _ in owned}
            called = subjects & self._owners.called(feature) if feature else set()
            owner = called.pop() if len(called) == 1 else clues.owner_among(subjects)
            owned = [each for each in owned if each[0] == owner]
        return [each for _, each in owned] if _are_one_requirement(owned) else None

    def _covered(self, subject: Subject, mention: Mention) -> list[Defined]:
        if subject not in self._indexes:
            labelled = {replace(each.requirement, id=each.id): each for each in self._with_ids[subject]}
            self._indexes[subject] = IdIndex(list(labelled)), labelled
        index, labelled = self._indexes[subject]
        return [labelled[each] for each in index.covered([mention.reference])]


def _spelt_out(mention: Mention) -> list[str]:
    """`3.1-3.3` stands for 3.1, 3.2 and 3.3. Of a range that spans requirements, only its ends are sure."""
    ends = [mention.id, *filter(None, [mention.reference.through])]
    match = re.fullmatch(r"(\d+)\.(\d{1,2}) \1\.(\d{1,2})", " ".join(ends))
    return [f"{match[1]}.{part}" for part in range(int(match[2]), int(match[3]) + 1)] if match else ends


def _are_one_requirement(owned: list[_Owned]) -> bool:
    """They have one name, and their documents lie in folders of one name."""
    return len({(name_key(each.id), *each.requirement.place.path.split("/")[-2:]) for _, each in owned}) == 1


class _Clues:
    """For one file. Each kind of clue is looked for only when the surer ones have not settled the matter."""

    def __init__(self, clues: Iterator[set[Subject]]) -> None:
        self._unread = clues
        self._read: list[set[Subject]] = []

    def owner_among(self, subjects: set[Subject]) -> Subject | None:
        narrowed = subjects
        for clue in self._all():
            narrowed = narrowed & clue or narrowed
            if len(narrowed) == 1 and narrowed <= clue:
                return next(iter(narrowed))
        return None

    def _all(self) -> Iterator[set[Subject]]:
        yield from self._read
        for clue in self._unread:
            self._read.append(clue)
            yield clue
