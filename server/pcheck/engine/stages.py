"""Which projects are active, finished or dormant. The protocol says how to tell; a stage never changes a verdict."""

import time
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from pcheck.engine.building import Builds
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Projects, Subject
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.host.activity import MAIN_BRANCHES, Activity, Commit
from pcheck.host.files import stamp
from pcheck.model.cached import cached_property
from pcheck.model.protocol import Protocol
from pcheck.model.records import Stages
from pcheck.model.report import Stage, Summary

_MOST_PROJECTS_IN_ONE_COMMIT = 10
"""A commit that touches more, such as a reformatting, is work on none of them, unless it is all there has been."""

_DAYS_UNTIL_SETTLED = 14
"""After this long without an edit, merged documents are no longer being written."""

_Key = tuple[str, str]
"""A pattern, and the id that it finds in a path."""


class StageJudge:
    """For some projects of one root. git is asked only if a stage depends on it, and only once."""

    def __init__(self, evaluation: Evaluation, subjects: Sequence[Subject]) -> None:
        self._evaluation = evaluation
        self._workspace = evaluation.workspace
        self._protocols = list(dict.fromkeys(subject.protocol for subject in subjects))
        self._patterns = list(
            dict.fromkeys(each for protocol in self._protocols for each in _patterns_of(protocol))
        )
        self._keys_by_path: dict[str, set[_Key]] = {}
        self._tool_in_use: dict[Protocol, bool] = {}
        self._starts: dict[int, tuple[list[int], int]] = {}
        self._history: tuple[int, list[Commit]] | None = None
        self._recent: dict[int, dict[_Key, list[Commit]]] = {}

    def placed(self, subject: Subject, on_record: Summary) -> Summary:
        """From the stage that its own files give it, to the one that it has in view of what git knows."""
        if subject.project is None or self._is_on_this_branch(subject):
            return replace(on_record, stage=Stage.ACTIVE, doubt=None)
        is_open = on_record.stage is Stage.ACTIVE and not on_record.doubt
        if is_open and self._is_dormant(subject, on_record):
            return replace(on_record, stage=Stage.DORMANT)
        return on_record

    def _is_dormant(self, subject: Subject, progress: Summary) -> bool:
        stages = subject.protocol.stages or Stages()
        if not self.was_touched(subject, stages.dormant_after_days):
            return True
        if not self.was_touched(subject, stages.nearly_done_after_days) and (
            progress.is_nearly_done or (not progress.tasks_done and self.was_built(subject))
        ):
            return True
        if not progress.tasks and not self.uses_tool(subject.protocol) and self.has_settled(subject):
            return True  # It has no progress to show, and only lacks the form of a tool that nobody runs.
        days = stages.left_behind_after_days or 0
        last = self._last_commit_if_older(subject, days) if days else None
        if last is None:
            return False
        is_only_notes = not self._evaluation.context(subject).paths
        if is_only_notes or self._has_moved_on(last, stages, progress.is_nearly_done):
            return True
        # Someone who built a project and ticked nothing is not working from its list.
        return not progress.tasks_done and bool(
            self._builds and self._builds.any_brings_code([last.id], subject)
        )

    def was_built(self, subject: Subject) -> bool:
        """Whether code came with its documents, or in a commit that names it."""
        builds, own = self._builds, [commit.id for commit in self._commits_of(subject)]
        if not builds:
            return False
        return builds.any_brings_code(own, subject) or builds.any_brings_code(builds.naming(subject), subject)

    def uses_tool(self, protocol: Protocol) -> bool:
        """Whether the team runs the layout's own tool. A protocol that gives no sign of one is taken at its word."""
        if protocol not in self._tool_in_use:
            signs = protocol.stages.signs_of_tool if protocol.stages else ()
            self._tool_in_use[protocol] = not signs or any(map(self._workspace.files.find, signs))
        return self._tool_in_use[protocol]

    def has_settled(self, subject: Subject) -> bool:
        """Whether its documents are merged, and nobody has edited them for a while."""
        if self._is_on_this_branch(subject):
            return False
        return self._last_commit_if_older(subject, _DAYS_UNTIL_SETTLED) is not None

    def _is_on_this_branch(self, subject: Subject) -> bool:
        named = self._named_by_branch
        if named and named.project == subject.project:
            return True
        return self._is_among(subject, self._uncommitted) or self._is_among(subject, self._unmerged)

    def was_touched(self, subject: Subject, days: int) -> bool:
        if not self._activity:
            root, earliest = self._workspace.root, time.time() - days * 24 * 3600
            times = [stamp(root / path) for path in self._evaluation.context(subject).paths]
            return not times or any(each and each[0] / 10**9 > earliest for each in times)
        return self._is_among(subject, self._touches(days))

    def _last_commit_if_older(self, subject: Subject, days: int) -> Commit | None:
        """The project's last commit, if that was made over so many days before today."""
        last = max(self._commits_of(subject), key=lambda commit: commit.time, default=None)
        return last if last and last.time <= time.time() - days * 24 * 3600 else None

    def _commits_of(self, subject: Subject) -> list[Commit]:
        touches = self._touches((subject.protocol.stages or Stages()).dormant_after_days)
        return [commit for key in _keys_of(subject) for commit in touches.get(key, ())]

    def _has_moved_on(self, last: Commit, stages: Stages, is_nearly_done: bool) -> bool:
        """Two projects have been started since, or this one is nearly done and any other was touched.

        Specs that were written ahead of the work are not left behind, since nothing was started after them.
        """
        starts, latest = self._moves(stages.dormant_after_days)
        return latest > last.time if is_nearly_done else len(starts) > 1 and starts[-2] > last.time

    def _moves(self, days: int) -> tuple[list[int], int]:
        """When each project was started, in order, and when any was last touched."""
        if days not in self._starts:
            times: dict[str, list[int]] = {}
            for (_, project), touches in self._touches(days).items():
                times.setdefault(project, []).extend(commit.time for commit in touches)
            self._starts[days] = sorted(map(min, times.values())), max(map(max, times.values()), default=0)
        return self._starts[days]

    def _touches(self, days: int) -> dict[_Key, list[Commit]]:
        """The commits that worked on each project, within the repository's last days of work."""
        if days not in self._recent:
            commits = [(commit, self._keys(commit.paths)) for commit in self._commits_of_last(days)]
            focused = [
                (commit, keys)
                for commit, keys in commits
                if len({project for _, project in keys}) <= _MOST_PROJECTS_IN_ONE_COMMIT
            ]
            touches = self._recent[days] = {}
            for commit, keys in focused or commits:
                for key in keys:
                    touches.setdefault(key, []).append(commit)
        return self._recent[days]

    def _commits_of_last(self, days: int) -> list[Commit]:
        """A shorter time is cut from a longer one, which spares git a second walk."""
        if not self._activity:
            return []
        since = self._activity.start_of_last(days, is_busy=bool(self._uncommitted))
        if self._history is None or since < self._history[0]:
            self._history = since, self._activity.commits_since(since, "HEAD")
        return [commit for commit in self._history[1] if commit.time >= since]

    @cached_property
    def _named_by_branch(self) -> Subject | None:
        """Spec Kit makes `specs/main` when it is run on the main branch, where that is nobody's work in hand."""
        projects, branch = Projects(self._workspace, self._protocols), self._workspace.branch
        current = projects.current() if branch and branch not in MAIN_BRANCHES else None
        return current if current and current.project and projects.branch_names(current.project) else None

    @cached_property
    def _activity(self) -> Activity | None:
        """None where git cannot be asked. The files' own times stand in for it then."""
        git = self._workspace.git
        if not git or not git.trusted:
            return None
        folders = {folder for pattern in self._patterns for folder in patterns.fixed_folders(pattern)}
        return Activity(git, sorted(self._workspace.trees.prefix + folder or "." for folder in folders))

    @cached_property
    def _builds(self) -> Builds | None:
        if not self._activity:
            return None
        days = max((protocol.stages or Stages()).dormant_after_days for protocol in self._protocols)
        return Builds(self._activity, self._activity.start_of_last(days, is_busy=bool(self._uncommitted)))

    @cached_property
    def _uncommitted(self) -> set[_Key]:
        return self._keys(self._activity.uncommitted()) if self._activity else set()

    @cached_property
    def _unmerged(self) -> set[_Key]:
        return self._keys(self._activity.unmerged()) if self._activity else set()

    def _keys(self, paths: Iterable[str]) -> set[_Key]:
        keys: set[_Key] = set()
        for path in paths:
            if path not in self._keys_by_path:
                inner = path.removeprefix(self._workspace.trees.prefix)
                grouped = any(protocol.grouped for protocol in self._protocols)
                self._keys_by_path[path] = {
                    (pattern, project_key(project))
                    for pattern in self._patterns
                    if not inner.isascii()
                    or inner.casefold().startswith(patterns.fixed_folders(pattern.casefold()))
                    for project in patterns.ids_around(pattern, inner, grouped=grouped)
                }
            keys |= self._keys_by_path[path]
        return keys

    @staticmethod
    def _is_among(subject: Subject, keys: Container[_Key]) -> bool:
        return any(key in keys for key in _keys_of(subject))


def _keys_of(subject: Subject) -> list[_Key]:
    return [(pattern, project_key(subject.project or "")) for pattern in _patterns_of(subject.protocol)]


def _patterns_of(protocol: Protocol) -> tuple[str, ...]:
    return (*protocol.project_patterns, *protocol.documents)
