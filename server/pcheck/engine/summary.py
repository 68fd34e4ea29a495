"""What a board says of a project: its stage, its title and how many of its tasks are done."""

import re
from contextlib import suppress
from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.folding import folded
from pcheck.engine.projects import Subject
from pcheck.engine.stages import StageJudge
from pcheck.formats import regexes
from pcheck.formats.document import BOLD_LEVEL
from pcheck.formats.text import is_markdown
from pcheck.model.errors import PcheckError
from pcheck.model.report import Report, Stage, Summary
from pcheck.model.rules import Query

_TASKS = Query(box="any", unless="{optional_task}")
_DONE = Query(box="ticked")


def summarised(evaluation: Evaluation, subject: Subject, report: Report, judge: StageJudge) -> Report:
    return replace(report, summary=summary_of(evaluation, subject, report, judge))


def for_board(evaluation: Evaluation, subject: Subject, report: Report, judge: StageJudge) -> Report:
    """A report among many."""
    report = summarised(evaluation, subject, report, judge)
    if report.summary.stage is Stage.ACTIVE and judge.has_settled(subject):
        return folded(report, subject.protocol)
    return report


def summary_of(evaluation: Evaluation, subject: Subject, report: Report | None, judge: StageJudge) -> Summary:
    """A report saves evaluating again the checks on which the stage depends."""
    context, protocol = evaluation.context(subject), subject.protocol
    done, tasks = _task_counts(context)
    title, name = _title(context)
    signs = protocol.stages.finished if protocol.stages else ()
    progress_checks = tuple(name for name in protocol.checks if any(sign.passes == name for sign in signs))
    asked = {check for member in evaluation.everything(subject) for check in protocol.checks_under(member)}
    expects_tasks = not progress_checks or not asked.isdisjoint(progress_checks)
    summary = Summary(Stage.ACTIVE, title, name, done, tasks, progress_checks, expects_tasks=expects_tasks)
    stage, doubt = judge.stage(subject, report, summary)
    return replace(summary, stage=stage, doubt=doubt)


def _title(context: Context) -> tuple[str, str]:
    """The first document's top heading, and the same without its label. Where that says nothing, the id does."""
    with suppress(PcheckError):
        for document in map(context.document, [path for path in context.paths if is_markdown(path)][:1]):
            for section, title in document.headings[:1]:
                label = regexes.search(regexes.expand(r"\A(?:{title_label})", context.protocol.terms), title)
                name = title[label.end() :].strip() if label else title
                if (
                    section.level < BOLD_LEVEL
                    and (section.level == 1 or document.title)
                    and re.search(r"\w", name)
                ):
                    return title, "" if _repeats_id(name, context.project or "") else name
    return context.project or context.protocol.name, ""


def _repeats_id(name: str, project: str) -> bool:
    """As in "cli-view Specification", which is how OpenSpec heads each capability."""
    return "-" in project and name.startswith(project)


def _task_counts(context: Context) -> tuple[int, int]:
    done = tasks = 0
    with suppress(PcheckError):
        for path in dict.fromkeys(
            path for pattern in context.protocol.tasks for path in context.find(pattern)
        ):
            finder = Finder(context.document(path), context)
            done += len(finder.find(_DONE))
            tasks += len(finder.find(_TASKS))
    return done, tasks
