"""The edit that links a test to a requirement. Each way of writing it is tried on the linker before it is offered."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pcheck.api.editor.background import Pace, PacedFiles, workspace_on
from pcheck.api.editor.view import View
from pcheck.checks.context import Context
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.traced import Defined, definitions_of
from pcheck.formats.text import Text
from pcheck.formats.wording import excerpt
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.model.tracing import TracedRequirement
from pcheck.testing.source import definitions, is_source, read_source
from pcheck.testing.source.model import Definition
from pcheck.trace.claim_writer import ways_to_claim, with_additions
from pcheck.trace.claims import FileClaims
from pcheck.trace.mentions import name_key
from pcheck.trace.requirements import id_key


class _Link(NamedTuple):
    test: int
    """Its position among the file's tests, which a new comment does not change."""
    requirement: Defined


class _OneTestFile(PacedFiles):
    """Every other source file reads as empty, so that linking this one takes no time."""

    draft = Text("", "")

    def read(self, path: str) -> Text:
        if path == self.draft.path:
            return self.draft
        return Text(path, "") if is_source(path) else super().read(path)


class LinkWriter:
    def __init__(self, view: View, buffers: Mapping[Path, str], subject: Subject, pace: Pace) -> None:
        self._subject = subject
        self._files = _OneTestFile(view.workspace.root, pace, buffers)
        self._workspace = workspace_on(self._files, may_run_git=view.workspace.may_run_git)
        protocols = self._workspace.catalog.applicable
        usual = Projects(self._workspace, protocols).all() if protocols else []
        subjects = [subject, *(each for each in usual if each.project != subject.project)]
        self._contexts = {each: Context(self._files, each.protocol, each.project) for each in subjects}
        self._defined = {each: _readable_definitions(context) for each, context in self._contexts.items()}
        self._owners = {one: each for each, defined in self._defined.items() for one in defined}

    def edits(self, text: Text, test: Definition, chosen: TracedRequirement) -> list[tuple[Place, str]]:
        """Raises an error if no comment would make the link, or if each that does would undo another."""
        tests = definitions(text.path, text.content)
        wanted = _Link(tests.index(test), self._definition(chosen))
        before, undone = self._links(text), []
        for feature in self._features(text, test, wanted.requirement):
            for additions in ways_to_claim(text, test, chosen.id, feature):
                after = self._links(Text(text.path, with_additions(text.content, additions)))
                if wanted not in after:
                    continue
                undone = [link for link in before if link not in after and not self._gives_way(link, wanted)]
                if not undone:
                    return [(text.place(each.offset, each.offset), each.text) for each in additions]
        if undone:
            other, project = undone[0], self._owners[undone[0].requirement].project
            raise PcheckError(
                f"a link to {excerpt(chosen.id)} of {self._subject.project} would undo that of "
                f"{tests[other.test].name} to {excerpt(other.requirement.id)} of {project}. A test can name the "
                f"ids of one project only; for the file's other tests, put `Feature: {project}` at its top first"
            )
        raise PcheckError(
            f"no comment above {test.name} would link it to {excerpt(chosen.id)}. Check that no `Feature:` in "
            "the test names another project, and that the requirement has an id or a name of its own"
        )

    def _definition(self, chosen: TracedRequirement) -> Defined:
        for each in self._defined[self._subject]:
            if (each.id, each.requirement.place.path) == (chosen.id, chosen.place.path):
                return each
        raise PcheckError(f"{chosen.place.path} no longer has {excerpt(chosen.id)}; choose again")

    def _gives_way(self, link: _Link, wanted: _Link) -> bool:
        """What a file's header says of its project's requirements stops counting for a test that names its own."""
        return link.test == wanted.test and self._owners[link.requirement] == self._subject

    def _features(self, text: Text, test: Definition, requirement: Defined) -> list[str | None]:
        """What to try after `Feature:`, in order. None is for no such line."""
        if not self._subject.project:
            return [None]
        name = self._subject.project.rpartition("/")[2]
        notes = FileClaims(read_source(text.path, text.content), text.content).notes_on(test)
        has_feature = any(note.feature and note.feature in note.text for note in notes)
        rivals = (each for each, owner in self._owners.items() if owner != self._subject)
        if not has_feature and any(_could_be_confused(requirement, rival) for rival in rivals):
            return [name, None]
        return [None, name]

    def _links(self, draft: Text) -> list[_Link]:
        from pcheck.engine.tracing.links import Linker  # The first diagnostics need not wait for it to load.

        self._files.draft = draft
        positions = {test: at for at, test in enumerate(definitions(draft.path, draft.content))}
        linked = Linker(self._workspace, self._contexts, self._defined).links().tests
        return [_Link(positions[test], each) for each, tests in linked.items() for test in tests]


def _readable_definitions(context: Context) -> list[Defined]:
    try:
        return definitions_of(context)
    except PcheckError:
        return []  # The trace leaves such a project out too.


def _could_be_confused(one: Defined, other: Defined) -> bool:
    if one.source.numbered:
        return other.source.numbered
    if one.source.named or one.is_item:
        # A change restates a requirement in a folder of the same name, and that is the same requirement.
        homes = {tuple(each.requirement.place.path.split("/")[-2:]) for each in (one, other)}
        return len(homes) > 1 and name_key(one.id) == name_key(other.id)
    return id_key(one.id) == id_key(other.id)
