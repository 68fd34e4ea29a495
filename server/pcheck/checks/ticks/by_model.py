"""The model's view of each task that was ticked on this branch, given the branch's diff."""

import re
from dataclasses import dataclass, field

from pcheck.checks.context import Context
from pcheck.checks.ticks.claims import Task, Wording, ticked_tasks
from pcheck.checks.ticks.search import Search
from pcheck.formats.markdown import read_markdown
from pcheck.formats.text import normalize
from pcheck.formats.wording import excerpt, sentence
from pcheck.host.git import GitError
from pcheck.host.models import model_name
from pcheck.host.written.branch import Branch
from pcheck.model.report import Finding, Severity
from pcheck.model.verdicts import Answer, Fault, Question

_TASKS_IN_A_REQUEST = 20
"""The answers about more might not fit in one reply."""

_QUESTION = (
    'Does the document "branch.diff" carry out the task headed "Task {number}" in the document "ticked-tasks"? '
    "Quote only from the diff. Answer yes if the work is there, under any name, and quote the lines that show it. "
    "Answer no if it is absent or only a stub. Answer unsure if the task would leave no trace in a diff, as running "
    "tests or checking by hand would not."
)
_FIX = "Finish the task or untick it. If the model is wrong, waive this with the reason."


@dataclass
class Opinion:
    findings: list[Finding] = field(default_factory=list)
    unasked: list[Question] = field(default_factory=list)
    answered: int = 0
    cached: int = 0


def ask_about(tasks: list[Task], search: Search, wording: Wording, context: Context) -> Opinion:
    opinion = Opinion()
    if not (tasks and search.branch and context.answers):
        return opinion
    # The task lists are left out, so that a tick cannot be quoted as the proof of itself.
    lists = {search.from_top(task.document.path) for task in tasks}
    try:
        tasks = _ticked_on_branch(tasks, search, search.branch, wording)
        if not tasks:
            return opinion
        diff = search.branch.diff(lambda path: path not in lists and not wording.is_in("{unsent_path}", path))
    except GitError as error:
        return Opinion([_no_answer(tasks[0], str(error).partition("\n")[0])])
    faults: dict[str, Task] = {}
    for task, question in _questions(tasks, diff, model_name(context.protocol.model)):
        reply, is_cached = context.answers.get(question)
        if reply is None:
            opinion.unasked.append(question)
        elif isinstance(reply, Fault):
            faults.setdefault(reply.cause, task)
        else:
            opinion.answered += 1
            opinion.cached += is_cached
            opinion.findings += _findings(task, reply, diff)
    opinion.findings += [_no_answer(task, cause) for cause, task in faults.items()]
    return opinion


def _ticked_on_branch(tasks: list[Task], search: Search, branch: Branch, wording: Wording) -> list[Task]:
    new = []
    for path in dict.fromkeys(task.document.path for task in tasks):
        old_text = branch.text_at_base(search.from_top(path))
        if old_text is not None:
            old = {
                task.title.lower() for task in ticked_tasks(read_markdown(path, normalize(old_text)), wording)
            }
            new += [task for task in tasks if task.document.path == path and task.title.lower() not in old]
    return new


def _questions(tasks: list[Task], diff: str, model: str) -> list[tuple[Task, Question]]:
    """A task's words go in a document and never in the question, since the question is part of the instructions."""
    questions = []
    for first in range(0, len(tasks), _TASKS_IN_A_REQUEST):
        numbered = list(enumerate(tasks[first : first + _TASKS_IN_A_REQUEST], 1))
        listing = "\n\n".join(f"Task {number}\n{task.text}" for number, task in numbered)
        documents = (("branch.diff", diff), ("ticked-tasks", listing))
        questions += [(task, Question(model, _QUESTION.format(number=n), documents)) for n, task in numbered]
    return questions


def _findings(task: Task, answer: Answer, diff: str) -> list[Finding]:
    quotations = [each for each in answer.quotations if _is_in_diff(each, diff)]
    if answer.answer == "no":
        message = f"The model does not find this task done on the branch: {excerpt(answer.reason, 600)}"
        if quotations:
            message = f'{sentence(message)} The diff has "{excerpt(quotations[0], 160)}"'
        return [_warning("not-in-diff", task, message, _FIX)]
    if answer.answer == "yes" and not quotations:
        message = "The model takes this task for done, but quotes nothing that is in the branch's diff"
        return [_warning("not-quoted", task, message, f"Check that the work is on this branch. {_FIX}")]
    return []


def _is_in_diff(quotation: str, diff: str) -> bool:
    """White space and the marks at the start of a diff's lines may differ; the code may not."""
    pieces = re.sub(r"(?m)^[+-]", "", quotation[:2000]).split()
    if not any(character.isalnum() for character in quotation):
        return False
    return re.search(r"(?:\n[+-]|\s)+".join(map(re.escape, pieces)), diff) is not None


def _no_answer(task: Task, cause: str) -> Finding:
    message = f"The model did not judge the tasks ticked on this branch: {cause}"
    return _warning("no-answer", task, message, "Use --offline for the rule alone.")


def _warning(rule: str, task: Task, message: str, fix: str) -> Finding:
    place = task.document.place(task.item)
    return Finding(rule, place, message, fix, about=task.title, severity=Severity.WARNING)
