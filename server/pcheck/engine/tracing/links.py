"""Links each test to the requirements that it names, in whichever project they are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.traced import Defined, notation_of
from pcheck.engine.tracing.attribution import Attribution, Clues, header_of
from pcheck.engine.tracing.owners import Owners
from pcheck.engine.workspace import Workspace
from pcheck.formats import regexes
from pcheck.formats.text import Text
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.last_answers import LastAnswers
from pcheck.testing.source import is_source, read_source
from pcheck.testing.source.model import Definition
from pcheck.trace.claims import FileClaims, Note
from pcheck.trace.id_index import IdIndex
from pcheck.trace.mentions import Form, Mention, MentionReader, family_of, name_key
from pcheck.trace.requirements import Requirement, id_key

_Owned = tuple[Subject, Defined]
_MAY_HAVE_MENTIONS = LastAnswers[bool]()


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
                look = partial(self._reader.may_be_in, text.content)
                if _MAY_HAVE_MENTIONS.get(path, (text.digest, self._reader.sought), look):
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
    def _attribution(self) -> Attribution:
        numbered = {each: self._with_ids[each] for each in self._with_ids if each in self._numbered_projects}
        owners = Owners(self._workspace, self._contexts, self._test_files)
        return Attribution(owners, self._reader, numbered, self._contexts)

    def _link_file(self, text: Text, links: Links) -> None:
        source = read_source(text.path, text.content)
        claims = FileClaims(source, text.content, lambda comment: self._reader.read(comment, True))
        header = header_of(text, source)
        clues = self._attribution.clues_about(text, header)
        for test in source.tests:
            notes = list(claims.notes_on(test))
            said = list(self._mentions(notes))
            named = {mention.id for mention, _ in said}
            owner = self._attribution.by_own_words(notes, [mention for mention, _ in said], header)
            meant = [self._meant(mention, owner or feature, clues, named) for mention, feature in said]
            for each in dict.fromkeys(each for found in meant for each in found or ()):
                links.tests[each].append(test)
            if None in meant and not any(meant):
                links.ambiguous.append(test)

    def _mentions(self, notes: Sequence[Note]) -> Iterator[tuple[Mention, str | None]]:
        """What a whole file says counts only for a test that says nothing nearer."""
        has_said = False
        for note in notes:
            if not (has_said and note.is_general):
                for mention in self._reader.read(note.text, note.is_own):
                    has_said = True
                    yield mention, note.feature

    def _meant(
        self, mention: Mention, feature: str | None, clues: Clues, named: set[str]
    ) -> list[Defined] | None:
        """None if that cannot be told."""
        if mention.form is Form.NAME:
            return self._meant_by_name(self._by_name[mention.id], feature, clues, named)
        having = self._having.get(id_key(mention.id), set())
        if not having:
            return []
        is_bare = mention.form is Form.NUMBER
        if feature and (
            (called := self._attribution.owners.called(feature)) or is_bare or feature[0].isdigit()
        ):
            chosen = called & having
            return self._covered(chosen.pop(), mention) if len(chosen) == 1 else []
        # A number that only one spec has today may still be from a spec that is gone.
        if len(self._numbered_projects if is_bare else having) == 1:
            return self._covered(next(iter(having)), mention)
        owner = clues.owner_among(self._numbered_projects if is_bare else having)
        return self._covered(owner, mention) if owner else None

    def _meant_by_name(
        self, owned: list[_Owned], feature: str | None, clues: Clues, named: set[str]
    ) -> list[Defined] | None:
        """A scenario's name may be used under several requirements. A change restates a requirement under its own."""
        owned = [each for each in owned if name_key(each[1].id) in named] or owned
        if not _are_one_requirement(owned):
            subjects = {subject for subject, _ in owned}
            called = subjects & self._attribution.owners.called(feature) if feature else set()
            owner = called.pop() if len(called) == 1 else clues.owner_among(subjects)
            owned = [each for each in owned if each[0] == owner]
        return [each for _, each in owned] if _are_one_requirement(owned) else None

    def _covered(self, subject: Subject, mention: Mention) -> list[Defined]:
        if subject not in self._indexes:
            labelled = {replace(each.requirement, id=each.id): each for each in self._with_ids[subject]}
            self._indexes[subject] = IdIndex(list(labelled)), labelled
        index, labelled = self._indexes[subject]
        return [labelled[each] for each in index.covered([mention.reference])]


def _are_one_requirement(owned: list[_Owned]) -> bool:
    """They have one name, and their documents lie in folders of one name."""
    return len({(name_key(each.id), *each.requirement.place.path.split("/")[-2:]) for _, each in owned}) == 1
