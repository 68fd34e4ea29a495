"""What a board says of a project: its stage, its title and how many of its tasks are done."""

import re
from contextlib import suppress
from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Subject
from pcheck.engine.quiet import silenced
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
    """A report among many. Nobody goes back to polish the spec of work that is half built, so that is only counted."""
    report, protocol = summarised(evaluation, subject, report, judge), subject.protocol
    members = protocol.stages.overtaken_by_building if protocol.stages else ()
    is_shown = report.summary.stage is Stage.ACTIVE
    if not (members and is_shown and _building_has_begun(report) and judge.has_settled(subject)):
        return report
    overtaken = {check for member in members for check in protocol.checks_under(member)}
    results = [each for each in report.checks if each.check in overtaken and each.findings]
    return replace(
        report,
        checks=tuple(silenced(each) if each in results else each for each in report.checks),
        summary=replace(report.summary, overtaken=sum(len(each.findings) for each in results)),
    )


def _building_has_begun(report: Report) -> bool:
    """A project that is asked for no tasks, such as a living spec, describes what has been built already."""
    is_asked_for_tasks = any(result.check in report.summary.progress_checks for result in report.checks)
    return report.summary.tasks_done > 0 or not is_asked_for_tasks


def summary_of(evaluation: Evaluation, subject: Subject, report: Report | None, judge: StageJudge) -> Summary:
    """A report saves evaluating again the checks on which the stage depends."""
    context, protocol = evaluation.context(subject), subject.protocol
    done, tasks = _task_counts(context)
    stage, doubt = judge.stage(subject, report, done, tasks)
    title, name = _title(context)
    signs = protocol.stages.finished if protocol.stages else ()
    progress_checks = tuple(name for name in protocol.checks if any(sign.passes == name for sign in signs))
    return Summary(stage, title, name, done, tasks, progress_checks, doubt)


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
