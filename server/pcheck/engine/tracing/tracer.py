"""Makes the matrix. It reads every project's requirements once, since a test may name those of any."""

from collections.abc import Sequence

from pcheck.checks.context import Context
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.results import known_runs
from pcheck.engine.traced import Defined, definitions_of, tasks_of
from pcheck.engine.tracing.links import Linker, Links
from pcheck.engine.tracing.outcomes import cases_by_file, results_of
from pcheck.engine.tracing.suspects import Suspects
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count, series
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.testruns import Case, Run
from pcheck.model.tracing import LastResult, TracedRequirement, TracedTest
from pcheck.testing.source import definitions
from pcheck.testing.source.model import Definition
from pcheck.trace.claim_writer import claim_of

_TESTS_IN_OTHER_LANGUAGES = "**/*{test,tests}/**/*.{c,cc,cpp,swift,kt,scala,dart,php,exs}"


class Tracer:
    def __init__(self, workspace: Workspace, subjects: Sequence[Subject] = ()) -> None:
        """`subjects` are held to their own protocols. The root's other projects follow their usual ones."""
        self._workspace = workspace
        given = {subject.project for subject in subjects}
        usual = (
            Projects(workspace, workspace.catalog.applicable).all() if workspace.catalog.applicable else []
        )
        self.subjects = [*subjects, *(each for each in usual if each.project not in given)]
        self._contexts = {
            each: Context(workspace.files, each.protocol, each.project) for each in self.subjects
        }
        self._unread: list[str] = []
        self._defined = {subject: self._definitions(subject) for subject in self.subjects}
        self._new_runs: list[Run] = []
        self._results: dict[str, dict[Definition, LastResult]] = {}

    def requirements(self, subject: Subject) -> tuple[TracedRequirement, ...]:
        context, defined = self._contexts[subject], self._defined[subject]
        try:
            tasks = tasks_of(defined, context) if defined else {}
        except PcheckError as error:
            tasks = {}
            self._unread.append(str(error))
        found = []
        for each in defined:
            tests = tuple(map(self._traced_test, self._links.tests.get(each, ())))
            requirement = each.requirement
            traced = TracedRequirement(
                each.id, requirement.place, requirement.text, tuple(tasks.get(each, ())), tests
            )
            found.append(self._suspects.marked(traced, each, context) if self._suspects else traced)
        return tuple(found)

    def add_run(self, run: Run) -> None:
        """For a run that has just been made, which cannot be stored where there is no git."""
        self._new_runs.insert(0, run)
        self._results.clear()
        self.__dict__.pop("_cases", None)

    def notes(self, requirements: Sequence[TracedRequirement], *, has_run: bool) -> list[str]:
        """What could not be known about these, and what would make the matrix say more."""
        notes = [f"{error}, so it is left out." for error in dict.fromkeys(self._unread)]
        git = self._workspace.git
        if not git:
            notes.append(
                "This is not a git repository, so earlier results and reworded requirements are not known."
            )
        elif not git.trusted:
            notes.append(
                "This folder is not trusted, so earlier results and reworded requirements are not known."
            )
        elif not self._suspects:
            notes.append("Nothing has been committed, so reworded requirements are not known.")
        elif (git.common_folder / "shallow").exists():
            notes.append(
                "This clone is shallow, so a requirement that was reworded before its first commit is missed."
            )
        if ambiguous := self._links.ambiguous:
            files = series(dict.fromkeys(test.id.file for test in ambiguous), most=2)
            notes.append(
                f"Several projects have a requirement that is named by {count(len(ambiguous), 'test')}, in {files}. "
                "Say whose it is with a comment such as `Feature: PROJECT`."
            )
        tests = [test for requirement in requirements for test in requirement.tests]
        if tests and not has_run and not any(test.result for test in tests):
            notes.append("The tests have no result for this content. `pcheck trace --run` runs them.")
        if requirements and not tests and not ambiguous:
            notes.append(self._why_nothing_is_linked(requirements[0]))
        return notes

    def _why_nothing_is_linked(self, example: TracedRequirement) -> str:
        found = self._workspace.files.walk(_TESTS_IN_OTHER_LANGUAGES)
        if endings := sorted({"." + path.rpartition(".")[2] for path, _ in found}):
            return f"Tests in {series(endings)} files cannot be read, so what they name is not known."
        return f"No test names a requirement. Link one with a comment such as `{claim_of(example.id)}`."

    def _definitions(self, subject: Subject) -> list[Defined]:
        try:
            return definitions_of(self._contexts[subject])
        except PcheckError as error:
            if subject.project is not None:
                self._unread.append(str(error))
            return []

    @cached_property
    def _links(self) -> Links:
        return Linker(self._workspace, self._contexts, self._defined).links()

    @cached_property
    def _suspects(self) -> Suspects | None:
        git = self._workspace.git
        if not (git and git.trusted and self._workspace.trees.commit("HEAD")):
            return None
        paths = {each.requirement.place.path for defined in self._defined.values() for each in defined}
        return Suspects(self._workspace, sorted(paths))

    @cached_property
    def _cases(self) -> dict[str, list[list[Case]]]:
        return cases_by_file([*self._new_runs, *known_runs(self._workspace)])

    def _traced_test(self, test: Definition) -> TracedTest:
        text = self._workspace.files.read(test.id.file)
        if text.path not in self._results:
            runs = self._cases.get(text.path)
            self._results[text.path] = results_of(definitions(text.path, text.content), runs) if runs else {}
        hollow = test.is_empty or test.asserts_nothing
        return TracedTest(
            test.id,
            text.line_place(test.line),
            hollow,
            self._results[text.path].get(test),
            first_line=test.first_line,
            last_line=test.end_line,
        )
