"""The projects that a branch touches, each as it was and as it is."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pcheck.ci.branch import Branch
from pcheck.ci.moves import destinations
from pcheck.ci.reach import Version
from pcheck.ci.tasks import Task, newly_ticked
from pcheck.config.catalog import Catalog
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.options import Options
from pcheck.engine.pointer import pointed_project
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.workspace import NoProtocolError
from pcheck.formats import patterns
from pcheck.host.signoffs import is_signoff_of
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError


@dataclass(frozen=True)
class Touched:
    before: Version | None
    """None for a project that the branch starts."""
    now: Version | None
    """None for one that it deletes or archives."""
    moves: dict[str, str] = field(default_factory=dict)
    """The new path of each of its files that has moved."""
    is_named: bool = False
    """The branch has its name."""

    @cached_property
    def ticked(self) -> list[Task]:
        return newly_ticked(self.before.tasks if self.before else [], self.now.tasks if self.now else [])

    @property
    def was_finished(self) -> bool:
        return self.before is not None and self.before.is_finished


class Comparison:
    """The base and the branch, under one set of protocols. Its own evaluations only read files."""

    def __init__(self, branch: Branch, catalog: Catalog, options: Options) -> None:
        self.branch, self.catalog = branch, catalog
        self.quick_options = replace(options, commands=False, model=False)
        self.now = Evaluation(branch.now(catalog), self.quick_options)
        self.before = Evaluation(branch.before(catalog), self.quick_options)
        try:
            self.protocols = self.now.workspace.protocols()
        except NoProtocolError:
            self.protocols = []
        self.projects_now = Projects(self.now.workspace, self.protocols)
        self._projects_before = Projects(self.before.workspace, self.protocols)

    @cached_property
    def touched(self) -> list[Touched]:
        if not self.protocols:
            return []
        old_paths = self._by_project(self._projects_before, "A")
        new_paths = self._by_project(self.projects_now, "D")
        named = self.projects_now.named_by_branch() if self.branch.builds else None
        touched = []
        for subject, paths in old_paths.items():
            deleted = [path for path in paths if self.branch.paths[path] == "D"]
            moves = destinations(self.branch, subject.project or "", deleted) if deleted else {}
            before = Version(self.before, subject)
            touched.append(Touched(before, self._successor(before, moves), moves))
        known = {each.now.subject for each in touched if each.now}
        others = [*new_paths, *self._signed_off(), *self._without_projects(), named, *self._pointed_to()]
        for subject in dict.fromkeys(filter(None, others)):
            if subject not in known:
                now = Version(self.now, subject)
                touched.append(Touched(self._predecessor(now), now))
        return [replace(each, is_named=self._has_name(each, named)) for each in touched]

    def _has_name(self, touched: Touched, named: Subject | None) -> bool:
        if not (touched.now and named and named.project) or touched.now.subject != named:
            return False
        return self.projects_now.branch_names(named.project)

    def _by_project(self, projects: Projects, but: str) -> dict[Subject, list[str]]:
        found = defaultdict(list)
        for path, kind in self.branch.paths.items():
            if kind != but and (subject := projects.of_path(path)):
                found[subject].append(path)
        return found

    def _successor(self, before: Version, moves: dict[str, str]) -> Version | None:
        """A project whose documents are still there is judged, even if its record now hides it from its protocol."""
        in_place = Version(self.now, before.subject)
        paths = in_place.context.paths
        paths = paths or [moves[path] for path in before.context.paths if path in moves]
        if subject := next(filter(None, map(self.projects_now.of_path, paths)), None):
            return Version(self.now, subject)
        return in_place if in_place.context.paths else None

    def _predecessor(self, now: Version) -> Version | None:
        in_place = Version(self.before, now.subject)
        if now.subject.project is None:
            return in_place
        subject = next(filter(None, map(self._projects_before.of_path, in_place.context.paths)), None)
        return Version(self.before, subject) if subject else None

    def _signed_off(self) -> list[Subject]:
        """The projects whose sign-offs it adds, edits or removes."""
        paths = [path for path in self.branch.paths if path.startswith(".pcheck/")]
        subjects = self.projects_now.all() if paths else []
        return [each for each in subjects if any(is_signoff_of(each.project, path) for path in paths)]

    def _without_projects(self) -> list[Subject]:
        """The protocols that judge fixed paths, if it changes one of those."""
        subjects = []
        for protocol in self.protocols:
            read = [pattern for check in protocol.checks.values() for pattern in check.reads]
            if not protocol.project_patterns and any(
                patterns.matches(read, path) for path in self.branch.paths
            ):
                subjects.append(Subject(protocol, None))
        return subjects

    def _pointed_to(self) -> list[Subject]:
        """A tool's pointer stays on the last project long after that is finished, and then says nothing."""
        subjects = []
        for protocol in self.protocols if self.branch.builds else ():
            with suppress(PcheckError):
                if project := pointed_project(self.now.workspace, protocol):
                    now = Version(self.now, self.projects_now.named(project))
                    before = self._predecessor(now)
                    if now.context.paths and not (before and before.is_finished):
                        subjects.append(now.subject)
        return subjects
