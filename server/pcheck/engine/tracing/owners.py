"""Which project a test is about, where several have a requirement with the id that it names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from pcheck.checks.context import Context
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.host.activity import Activity
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError

_NUMBER = re.compile(r"^\d+[-_]")
_LONG_WORD = re.compile(r"[\w.]+(?:-[\w.]+)+")
_SPEC_NUMBER = re.compile(r"(?<![a-z])(?:spec|project|feature)s?[-_ /#]{0,2}(\d+)(?!\.?\d)", re.I)
# As in `test_003_FR_009` and "003/US1", but not `FR-003/FR-009` or "T003 US1".
_NUMBER_BEFORE_AN_ID = re.compile(
    r"(?<![A-Za-z\d])(?<![A-Z]{2}[-_])(?<!\b[T\d][-_])(?<!\d[-/–])(?<!\d, )"
    r"(0\d{2,3})[-_/: ]{1,2}(?=(?i:N?FR|US|SC)[-_]?\d)"
)
_FILE_NAME = re.compile(r"[\w.-]+\.\w{1,4}(?![\w/])")


class Owners:
    def __init__(
        self, workspace: Workspace, contexts: Mapping[Subject, Context], test_files: Sequence[str]
    ) -> None:
        self._workspace, self._contexts, self._test_files = workspace, contexts, test_files
        self._by_name: dict[str, set[Subject]] = defaultdict(set)
        for subject in contexts:
            for name in _names_of(subject.project or ""):
                self._by_name[_key(name)].add(subject)

    def called(self, feature: str) -> set[Subject]:
        """The projects that a `Feature:` note can mean. One that was renumbered keeps its name."""
        return self._by_name.get(_key(feature)) or self._by_name.get(_key(_NUMBER.sub("", feature))) or set()

    def clues(self, path: str, header: str, text: str) -> Iterator[set[Subject]]:
        """The projects that each kind of clue points to, from the surest to the least sure."""
        by_path = self._called_any([*path.split("/")[1:-1], tested_name(path)]) | self.named_in(path)
        # Further down, a mention is about the tests beside it, and only shows that the file is shared.
        yield by_path or (self.named_in(header) if len(self.named_in(text)) == 1 else set())
        by_tasks = self._naming_file.get(PurePosixPath(path).name, set())
        by_history = self._by_history.get(path, set())
        # A later project's tasks may only keep the file passing. Where these two disagree, a later clue must decide.
        yield by_tasks & by_history or by_tasks | by_history

    def named_in(self, text: str) -> set[Subject]:
        """The projects that some words mention, as "003-refunds" or "spec 003"."""
        kinds = (_LONG_WORD, _SPEC_NUMBER, _NUMBER_BEFORE_AN_ID)
        return self._called_any({word for kind in kinds for word in kind.findall(text)})

    def gone_project_in(self, text: str) -> str | None:
        """The number in "spec 163", where projects have numbers and the text mentions none of today's."""
        if not self._has_numbered_projects or self.named_in(text):
            return None
        return next((number for number in _SPEC_NUMBER.findall(text) if len(number) in (3, 4)), None)

    @cached_property
    def _has_numbered_projects(self) -> bool:
        return any(name.isdigit() for name in self._by_name)

    def _called_any(self, words: Iterable[str]) -> set[Subject]:
        return {subject for word in words for subject in self._by_name.get(_key(word), ())}

    @cached_property
    def _naming_file(self) -> dict[str, set[Subject]]:
        """A task often names the file of tests that it is to write."""
        found: dict[str, set[Subject]] = defaultdict(set)
        for subject, context in self._contexts.items():
            for path in (path for pattern in subject.protocol.tasks for path in context.find(pattern)):
                try:
                    names = _FILE_NAME.findall(context.text(path).content)
                except PcheckError:
                    continue
                for name in names:
                    found[name].add(subject)
        return found

    @cached_property
    def _by_history(self) -> dict[str, set[Subject]]:
        """A file that was added with one project's documents, or on that project's branch, is about it."""
        git = self._workspace.git
        if not (git and git.trusted and git.ask("rev-parse", "-q", "--verify", "HEAD")):
            return {}
        prefix, tests = self._workspace.trees.prefix, set(self._test_files)
        found: dict[str, set[Subject]] = {}
        activity = Activity(git, [prefix or "."])
        for commit in activity.every_commit():  # The oldest commit that has a file comes last, and counts.
            paths = [path.removeprefix(prefix) for path in commit.paths]
            if touched := tests.intersection(paths):
                found |= dict.fromkeys(touched, self._only_project_in(paths))
        protocols = list(dict.fromkeys(subject.protocol for subject in self._contexts))
        current = Projects(self._workspace, protocols).current()
        if current.project:
            on_branch = (
                path.removeprefix(prefix) for path in (*activity.uncommitted(), *activity.unmerged())
            )
            found |= {path: {current} for path in on_branch if not found.get(path)}
        return found

    def _only_project_in(self, paths: Sequence[str]) -> set[Subject]:
        """One that has since been archived or removed counts too, and is then none of today's."""
        ids = {
            project
            for path in paths
            if path.endswith(".md")
            for pattern in self._patterns
            for project in patterns.ids_around(pattern, path, grouped=False)
        }
        return self.called(ids.pop()) if len(ids) == 1 else set()

    @cached_property
    def _patterns(self) -> set[str]:
        return {pattern for subject in self._contexts for pattern in subject.protocol.project_patterns}


def tested_name(path: str) -> str:
    """`sale_list` for `tests/test_sale_list.py`, and `SaleList` for `SaleList.property.test.ts`."""
    return re.sub(r"^test_|(?:\.[a-z]+)?[._](?:test|spec)$", "", PurePosixPath(path).stem)


def _names_of(project: str) -> set[str]:
    """`billing/003-refunds` is also called `003-refunds`, `refunds` and `3`."""
    own_name = project.rpartition("/")[2]
    number = _NUMBER.match(own_name)
    return {project, own_name, *((number[0][:-1], own_name[number.end() :]) if number else ())}


def _key(name: str) -> str:
    return project_key(name).replace("_", "-")
