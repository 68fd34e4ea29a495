"""What a board says of a project: its stage, its title and how many of its tasks are done."""

import re
from contextlib import suppress
from dataclasses import replace

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.queries import Finder
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.finish import is_finished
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


def summary_of(evaluation: Evaluation, subject: Subject, report: Report | None, judge: StageJudge) -> Summary:
    return judge.placed(subject, summary_on_record(evaluation, subject, report))


def summary_on_record(evaluation: Evaluation, subject: Subject, report: Report | None) -> Summary:
    """By the project's own files, with no help from git: it is finished, or else active."""
    return _with_details(evaluation, subject, _stage_on_record(evaluation, subject, report))


def outline_on_record(evaluation: Evaluation, subject: Subject) -> Summary:
    """The same, with no more than it takes to tell the stage. A finished project's documents are not read."""
    summary = _stage_on_record(evaluation, subject, None)
    return summary if summary.stage is Stage.FINISHED else _with_details(evaluation, subject, summary)


def _stage_on_record(evaluation: Evaluation, subject: Subject, report: Report | None) -> Summary:
    try:
        has_finished = subject.project is not None and is_finished(evaluation, subject, report)
    except (UndecidedError, regexes.RegexError) as error:
        return Summary(doubt=str(error))
    return Summary(Stage.FINISHED if has_finished else Stage.ACTIVE)


def _with_details(evaluation: Evaluation, subject: Subject, summary: Summary) -> Summary:
    context, protocol = evaluation.context(subject), subject.protocol
    done, tasks = _task_counts(context)
    title, name = title_of_project(context)
    progress_checks = protocol.progress_checks
    members = evaluation.everything(subject) if progress_checks else []
    asked = {check for member in members for check in protocol.checks_under(member)}
    expects_tasks = not progress_checks or not asked.isdisjoint(progress_checks)
    return Summary(summary.stage, title, name, done, tasks, progress_checks, summary.doubt, expects_tasks)


def title_of_project(context: Context) -> tuple[str, str]:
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
