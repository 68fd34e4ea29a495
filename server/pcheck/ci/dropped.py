"""Finds unfinished work that a branch deletes, archives or takes off its list."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.ci import tasks
from pcheck.ci.model import WORK_KEPT
from pcheck.ci.reach import Version
from pcheck.ci.tasks import Task
from pcheck.ci.touched import Comparison, Touched
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.identity import with_fingerprints
from pcheck.engine.projects import Subject
from pcheck.formats import patterns
from pcheck.formats.escaping import shell_line
from pcheck.formats.patterns import project_key
from pcheck.formats.waivers import read_waivers
from pcheck.formats.wording import count, excerpt
from pcheck.model.report import Finding, Judge, Place, Result, Waived

_TRAILER = re.compile(
    r"^[ \t]*Pcheck-Drop: *(?P<project>[^:\n]*[^:\s]) *: *(?P<reason>.*\w.*?)\s*$", re.M | re.I
)
_ARCHIVE = re.compile(r"(?:^|/)_?archive[ds]?/", re.I)


@dataclass(frozen=True)
class Dropped:
    subject: Subject
    result: Result
    """Its finding is waived if a commit says why the work was dropped."""


def find_dropped(comparison: Comparison) -> list[Dropped]:
    found: list[tuple[Subject, Finding]] = []
    for touched in comparison.touched:
        if touched.before and (finding := _loss(comparison, touched, touched.before)):
            found.append((touched.before.subject, finding))
    found += _archived_at_once(comparison)
    trailers = _TRAILER.finditer(comparison.branch.messages)
    reasons = {project_key(match["project"]): match["reason"] for match in trailers}
    dropped = []
    for subject, finding in found:
        if reason := reasons.get(project_key(subject.project or "")):
            result = Result(
                WORK_KEPT, Judge.RULE, "It is dropped on purpose", waived=(Waived(finding, reason),)
            )
        else:
            result = Result(WORK_KEPT, Judge.RULE, finding.message, (finding,))
        dropped.append(Dropped(subject, with_fingerprints(result, subject.project)))
    return dropped


def _loss(comparison: Comparison, touched: Touched, before: Version) -> Finding | None:
    """At most one finding for a project, since one reason answers for it all."""
    project, branch = before.subject.project, comparison.branch
    has_work = before.tasks or (before.final_gates and before.can_tell_finish)
    if project is None or not has_work:
        return None
    lists = tasks.task_lists(before.context)
    gone = [path for path in dict.fromkeys([*before.context.paths, *lists]) if branch.paths.get(path) == "D"]
    last, now = touched.now, touched.now
    # An OpenSpec change can leave a capability of its own name behind, which is no work in progress.
    has_left = gone and (not now or (before.final_gates and not now.final_gates))
    has_lost_list = lists and set(lists) <= set(gone) and not (now and tasks.task_lists(now.context))
    if has_left or has_lost_list:
        last = _as_last_seen(comparison, touched, before)
        if _is_unfinished(before, last):
            path = (gone if has_left and not set(lists) & set(gone) else lists)[0]
            return _removal(project, path, touched.moves.get(path), last.tasks, is_whole=bool(has_left))
    # Where no check asks for every box to be ticked, the boxes are a plan's notes, and may be rewritten freely.
    if not last or not before.task_checks or before.is_finished:
        return None
    lost = tasks.lost(before.tasks, last.tasks, _added_elsewhere(comparison, touched))
    if not lost:
        return None
    path = lost[0].place.path
    message = f'This branch takes {count(len(lost), "open task")} of {project} off the list, from "{_name(lost[0])}" on'
    fix = _way_through("Put back what is still to do", project)
    return Finding("open-tasks-removed", Place(touched.moves.get(path, path)), message, fix)


def _is_unfinished(before: Version, last: Version) -> bool:
    """Work that the base had finished is open again if the branch has added a task to it, or unticked one."""
    open_before, open_last = (sum(not task.is_done for task in each.tasks) for each in (before, last))
    if last.is_finished or (last.tasks and not open_last):
        return False
    return not before.is_finished or open_last > open_before


def _as_last_seen(comparison: Comparison, touched: Touched, before: Version) -> Version:
    """The project in its old place, with the branch's last words: it may have finished the work before moving it."""
    branch, texts = comparison.branch, {}
    for path in dict.fromkeys([*before.context.paths, *tasks.task_lists(before.context)]):
        if path in touched.moves or branch.paths.get(path) == "M":
            text = branch.trees.read(branch.tree, touched.moves.get(path, path))
        else:
            text = branch.last_text(path) if path in branch.paths else None
        if text is not None:
            texts[path] = text
    workspace = branch.before(comparison.catalog, texts)
    return Version(Evaluation(workspace, comparison.quick_options), before.subject)


def _added_elsewhere(comparison: Comparison, touched: Touched) -> list[Task]:
    return [
        task
        for other in comparison.touched
        if other is not touched and other.now
        for task in tasks.added(other.before.tasks if other.before else [], other.now.tasks)
    ]


def _archived_at_once(comparison: Comparison) -> Iterator[tuple[Subject, Finding]]:
    """Work that is started and archived on one branch was never a project on the base."""
    branch = comparison.branch
    moved = {path for touched in comparison.touched for path in touched.moves.values()}
    moved |= {new for old, new in branch.renames.items() if _ARCHIVE.search(old)}
    for path, kind in branch.paths.items():
        if kind != "A" or path in moved or not _ARCHIVE.search(path):
            continue
        for protocol in comparison.protocols:
            names = [f"**/{posixpath.basename(pattern)}" for pattern in protocol.tasks[:1]]
            folders = [f"{pattern.partition('{project}')[0]}**" for pattern in protocol.tasks[:1]]
            if not (patterns.matches(names, path) and patterns.matches(folders, path)):
                continue
            subject = Subject(protocol, posixpath.basename(posixpath.dirname(path)))
            version = Version(comparison.now, subject)
            listed = tasks.read_tasks(version.context, [path])
            is_open = version.task_checks and not all(task.is_done for task in listed)
            if is_open and not _waives(version.context, path, version.task_checks):
                yield subject, _removal(subject.project or "", path, path, listed, is_whole=True)
            break


def _waives(context: Context, path: str, checks: Sequence[str]) -> bool:
    """Whether the list says, with a reason, that its open tasks may stay open."""
    covered = {
        waiver.line
        for waiver in read_waivers(context.text(path))
        if waiver.reason and any(target.check in checks for target in waiver.targets)
    }
    still_open = {task.place.line for task in tasks.read_tasks(context, [path]) if not task.is_done}
    return None in covered or still_open <= covered


def _removal(project: str, path: str, moved_to: str | None, listed: list[Task], *, is_whole: bool) -> Finding:
    still_open = [task for task in listed if not task.is_done]
    what = project if is_whole else f"the task list of {project}"
    state = "before it is finished"
    place = Place(moved_to or path)
    if still_open:
        state = f'with {count(len(still_open), "open task")}, from "{_name(still_open[0])}" on'
        first = still_open[0].place
        if moved_to and first.path == path:
            place = Place(moved_to, first.line, first.column, first.end_line, first.end_column)
    fix = _way_through("Finish the work first", project)
    if moved_to:
        return Finding("archived-unfinished", place, f"This branch archives {what} {state}", fix)
    return Finding("deleted-unfinished", place, f"This branch deletes {what} {state}", fix)


def _name(task: Task) -> str:
    return excerpt(task.label.removeprefix("[ ]"))


def _way_through(cure: str, project: str) -> str:
    command = shell_line(["git", "commit", "--allow-empty", "-m", f"Pcheck-Drop: {project}: the reason"])
    return f"{cure}. If it is dropped on purpose, say why with `{command}`."
