"""What an evaluator is given, and the results that every check type gives in the same way."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pcheck.checks.answers import Answers
from pcheck.checks.scaffolds import document_scaffold
from pcheck.checks.ticks.search import Search
from pcheck.checks.waivers import Waivers
from pcheck.checks.workflows import Workflow, workflow_of
from pcheck.formats.document import Document
from pcheck.formats.markdown import read_markdown
from pcheck.formats.patterns import example_path, literal, project_key, without_companions
from pcheck.formats.text import Text, is_markdown
from pcheck.formats.wording import series
from pcheck.host.files import Files
from pcheck.host.process import OUTPUT_LINES, last_lines
from pcheck.host.signoffs import read_signoff
from pcheck.model.cached import cached_property
from pcheck.model.check_types import Check
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import Finding, Judge, Place, Result
from pcheck.model.verdicts import SignOff


class MissingError(Exception):
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class UndecidedError(PcheckError):
    """The check cannot be decided, through no fault of the author's words."""

    rule = "cannot-be-checked"

    def __init__(
        self, message: str, fix: str | None = None, paths: tuple[str, ...] = (), *, output: str = ""
    ) -> None:
        super().__init__(message)
        self.fix, self.paths, self.output = fix, paths, output


@dataclass(frozen=True)
class Context:
    files: Files
    protocol: Protocol
    project: str | None
    cancel: threading.Event = field(default_factory=threading.Event)
    answers: Answers | None = None
    substitutes: Mapping[str, str] = field(default_factory=dict)
    """Submitted files, by the pattern that each stands in for."""
    changes: Callable[[], dict[str, str]] | None = None
    """Gives git's object for each uncommitted change that needs a cycle. None where git may not be run."""
    variables: Mapping[str, str] = field(default_factory=dict)
    lists_repeats: bool = False
    """Whether a clause with `once` reports every fault all the same."""
    search: Search | None = None
    """Finds files and identifiers in the repository, for all the projects of an evaluation."""
    meanwhile: Callable[[], None] | None = None
    """Is called each time that a command has started."""

    def signoff(self, check: str) -> SignOff | None:
        project = self.project if self.protocol.needs_project(check) else None
        return read_signoff(self.files, project, check)

    @cached_property
    def waivers(self) -> Waivers:
        return Waivers(self.files, self.protocol)

    def fill(self, text: str) -> str:
        return text.replace(PROJECT, self.project or "ID")

    def find(self, pattern: str) -> list[str]:
        if pattern in self.substitutes:
            return self.files.find(literal(self.substitutes[pattern]))
        if PROJECT not in pattern:
            return self.files.find(pattern)
        if self.project is None:
            raise UndecidedError("No project is selected", "Name one with --project.")
        paths = self.files.find(self._as_moved(pattern), self.project)
        if len(paths) > 1 and pattern in self.protocol.single_documents:
            return without_companions(paths, self.protocol.companions)
        return paths

    @cached_property
    def workflow(self) -> Workflow | None:
        """The workflow that the team has defined for this project, if any."""
        return workflow_of(self.files, self.protocol, self.project) if self.project else None

    def _as_moved(self, pattern: str) -> str:
        """Where the project's workflow keeps the document."""
        can_move = self.protocol.workflows is not None and pattern in self.protocol.workflows.moves
        if can_move and self.workflow:
            return self.workflow.moved.get(pattern, pattern)
        return pattern

    @cached_property
    def paths(self) -> list[str]:
        """The project's documents, in the order in which the protocol first reads them."""
        patterns = self.protocol.documents if self.project else ()
        found = dict.fromkeys(path for pattern in patterns for path in self.find(pattern))
        return [path for path in found if not self.files.is_folder(path)]

    def matched(self, pattern: str, *, single: bool) -> list[str]:
        paths = [path for path in self.find(pattern) if not self.files.is_folder(path)]
        if not paths:
            raise MissingError(pattern)
        if single and len(paths) > 1:
            message = f"{self.fill(pattern)} matches {series(paths)}"
            raise UndecidedError(message, "Give each an id of its own, or remove one.", tuple(paths))
        return paths

    def documents(self, check: Check) -> list[Document]:
        if not check.subjects:
            raise UndecidedError("The check names no document", 'Give it "file" or "files" in checks.yaml.')
        # A pattern that another check needs to be unique is as ambiguous in a list as it is alone.
        unique = self.protocol.single_documents
        found = (
            path for pattern in check.subjects for path in self.matched(pattern, single=pattern in unique)
        )
        return [self.document(path) for path in dict.fromkeys(found)]

    def document(self, path: str) -> Document:
        try:
            return read_markdown(path, self.files.read(path).content)
        except UnreadableError as error:
            raise UndecidedError(str(error), paths=(path,)) from None

    def text(self, path: str) -> Text:
        try:
            return self.files.read(path)
        except UnreadableError as error:
            raise UndecidedError(str(error), paths=(path,)) from None

    def top(self, path: str) -> Place:
        """The title of a document, or the first line of any other file."""
        try:
            if not is_markdown(path):
                return self.files.read(path).line_place(1)
            return self.document(path).top
        except PcheckError:
            return Place(path)

    def home(self, check: str, *, of_project: bool, fallback: str = ".") -> Place:
        """Where to put a finding that no words are to blame for."""
        defined = self.protocol.places.get(check)
        if self.paths and (of_project or not defined):
            return self.top(self.paths[0])
        return defined or Place(self.protocol.path or fallback)

    def pcheck(self, *arguments: str) -> tuple[str, ...]:
        """A pcheck command about this project."""
        project = ("--project", self.project) if self.project else ()
        return ("pcheck", *arguments, *project, "--protocol", self.protocol.name)

    def missing(self, check: str, pattern: str) -> Result:
        path = self.new_path(self._as_moved(pattern))
        scaffold = document_scaffold(self.protocol, pattern, path, self.project)
        place = self.home(check, of_project=PROJECT in pattern, fallback=path)
        reason = f"No file matches {self.fill(self._as_moved(pattern))}"
        fix = self.fill(self.protocol.checks[check].fix_for_missing_file or f"Create {path}.")
        finding = Finding("missing-file", place, reason, fix, about=pattern, scaffold=scaffold, floating=True)
        return Result(check, Judge.RULE, reason, (finding,), missing=pattern)

    def undecided(self, check: str, error: UndecidedError) -> Result:
        home = self.home(check, of_project=self.protocol.needs_project(check))
        findings = tuple(
            Finding(error.rule, place, str(error), error.fix, is_doubt=True, floating=not error.paths)
            for place in [self.top(path) for path in error.paths] or [home]
        )
        return Result(check, None, str(error), findings, output=last_lines(error.output, OUTPUT_LINES))

    def new_path(self, pattern: str) -> str:
        """A name for a missing document, which takes its words from a sibling: `0007-export.md`."""
        project = self.project or "ID"
        slug = project if f"{PROJECT}/" in pattern else "untitled"
        for path in self.paths[:1]:
            stem = path.rpartition("/")[2].rpartition(".")[0]
            for end in range(1, len(stem) - 1):
                if stem[end] in "-_ " and project_key(stem[:end]) == project_key(project):
                    slug = stem[end + 1 :]
        return example_path(pattern, project, slug)
