"""Weighs the clues to whose requirement a test names. A wrong link could verify a requirement, so none is guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.traced import Defined, defined_in
from pcheck.engine.tracing.owners import Owners
from pcheck.engine.tracing.task_citations import TaskCitations
from pcheck.formats.text import Text
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import ARCHIVES, PROJECT
from pcheck.testing.source.model import Definition, Group, SourceFile
from pcheck.trace.claims import Note
from pcheck.trace.likeness import Likeness
from pcheck.trace.mentions import Form, Mention, MentionReader


class Clues:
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


class Attribution:
    def __init__(
        self,
        owners: Owners,
        reader: MentionReader,
        numbered: Mapping[Subject, list[Defined]],
        contexts: Mapping[Subject, Context],
    ) -> None:
        """`numbered` has the requirements of the projects that cite them by bare numbers, as Kiro does."""
        self.owners, self._reader, self._numbered, self._contexts = owners, reader, numbered, contexts

    def by_own_words(self, notes: Sequence[Note], said: Sequence[Mention], header: str) -> str | None:
        """The project that a test itself points to, which may be gone. One file often holds the tests of several."""
        if all(mention.form is Form.NAME for mention in said) or notes[0].is_feature_near:
            return None
        numbers = [
            number for mention in said if mention.form is Form.NUMBER for number in _spelt_out(mention)
        ]
        if len(numbers) > 1 and len(self._numbered) > 1:
            near = "\n".join(note.text for note in notes if not note.is_general)
            if len(copied := self._task_citations.copied_by(near, numbers)) == 1:
                return copied.pop().project
        for note in notes:
            citing = [line for line in note.text.split("\n") if self._reader.read(line, note.is_own)]
            for words in (*citing[:1], note.text):
                if len(found := self.owners.named_in(words)) == 1:
                    return found.pop().project
            if found:
                return None
            if gone := self.owners.gone_project_in(note.text):
                return gone
        return self.owners.gone_project_in(header)

    def clues_about(self, text: Text, header: str) -> Clues:
        return Clues(self._clues(text, header))

    def _clues(self, text: Text, header: str) -> Iterator[set[Subject]]:
        yield from self.owners.clues(text.path, header, text.content)
        numbers = {
            number for mention in self._reader.numbers_in(text.content) for number in _spelt_out(mention)
        }

        def numbers_of(subject: Subject) -> set[str]:
            known = numbers.intersection(each.id for each in self._numbered[subject])
            # One number that the project lacks may be a slip. More show that another spec is meant.
            return known if len(numbers - known) <= 1 else set()

        yield self._task_citations.closest_to(text.path, numbers_of)
        if isinstance(winner := self._likeness.clear_winner(text.content, numbers), Subject):
            yield {winner}

    @cached_property
    def _task_citations(self) -> TaskCitations:
        return TaskCitations(self._numbered, self._contexts)

    @cached_property
    def _likeness(self) -> Likeness[Subject | str]:
        """An archived spec goes by its path. It takes part, so that its tests go to no live one."""
        specs: dict[Subject | str, list[Defined]] = dict(self._archived_specs())
        specs.update(self._numbered.items())
        return Likeness({spec: {each.id: each.requirement.text for each in specs[spec]} for spec in specs})

    def _archived_specs(self) -> Iterator[tuple[str, list[Defined]]]:
        sources = {
            each.source: self._contexts[subject] for subject, own in self._numbered.items() for each in own
        }
        for source, context in sources.items():
            for pattern in source.files:
                for path in context.files.find(pattern.replace(PROJECT, f"{ARCHIVES}/*")):
                    with suppress(PcheckError):
                        yield path, defined_in(context.document(path), source, context)


def header_of(text: Text, source: SourceFile) -> str:
    """What stands before the file's first test or group."""
    members: list[Group | Definition] = [*source.groups, *source.tests]
    first_line = min((each.first_line for each in members), default=1)
    return "\n".join(text.content.split("\n")[: first_line - 1])


def _spelt_out(mention: Mention) -> list[str]:
    """`3.1-3.3` stands for 3.1, 3.2 and 3.3. Of a range that spans requirements, only its ends are sure."""
    ends = [mention.id, *filter(None, [mention.reference.through])]
    match = re.fullmatch(r"(\d+)\.(\d{1,2}) \1\.(\d{1,2})", " ".join(ends))
    return [f"{match[1]}.{part}" for part in range(int(match[2]), int(match[3]) + 1)] if match else ends
