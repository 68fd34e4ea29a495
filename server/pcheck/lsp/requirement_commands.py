"""The commands about requirements: going to their tasks and tests, signing one off, and linking a test to one."""

import threading
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from pcheck.api import editor
from pcheck.api.editor import AbandonedError, DocumentTrace, Pace, ProjectChoice
from pcheck.formats.wording import count, excerpt
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.markup import as_label
from pcheck.lsp.requirement_texts import link_words, state_words
from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.tracing import TracedRequirement

_Value = TypeVar("_Value")
_MOST_IN_THE_FIRST_LIST = 150
_HOW_TO_LINK = 'In a test, use the code action "Link this test to a requirement…".'


async def _show_links(call: Call) -> None:
    requirement = _requirement(call)
    links, name = requirement.links, excerpt(requirement.id)
    if not links:
        call.session.tell(f"no task or test names {name}. {_HOW_TO_LINK}")
    elif len(links) == 1:
        await call.show(links[0].place)
    else:
        places = ((f"{link_words(each)} · {each.place.path}:{each.place.line}", each.place) for each in links)
        await call.show(await _pick(call, f"Go to which task or test of {name}?", places))


async def _approve(call: Call) -> None:
    name, subject = _requirement(call).id, _trace(call).subject
    if call.file.relative in call.session.documents.unsaved(call.folder.root):
        raise PcheckError(f"save {call.file.relative} first: a sign-off is for the words on disk")
    path = await call.session.quickly(
        editor.sign_off_requirement, call.view, subject, name, call.text("reason")
    )
    call.session.tell(f"signed off {excerpt(name)}. Commit {path} to share it.")
    await call.refreshed()


def _trace(call: Call) -> DocumentTrace:
    if trace := call.folder.tracing.of(call.file.relative):
        return trace
    raise PcheckError(f"{call.file.relative} defines no requirements, or they have not been traced yet")


def _requirement(call: Call) -> TracedRequirement:
    name = call.text("requirement") or ""
    for each in _trace(call).requirements:
        if each.id == name:
            return each
    raise PcheckError(f'{call.file.relative} has no requirement "{excerpt(name)}". Is the file saved?')


async def _link_test(call: Call) -> None:
    documents, view, path = call.session.documents, call.view, call.file.relative
    files, line, written = documents.live(call.folder.root), call.details.get("line"), call.file.buffer
    test = editor.linkable_test(view, files, path, line) if isinstance(line, int) else None
    if not test:
        raise PcheckError("put the cursor in a test, in a repository whose documents have requirements")
    text, buffers = files.read(path), documents.buffers(call.folder.root)
    projects = await _slowly(call, lambda pace: editor.link_choices(view, buffers, test, pace))
    if not projects:
        raise PcheckError(f"there is no requirement that {test.name} does not name already")
    project, chosen = await _pick_requirement(call, f"Which requirement does {test.name} validate?", projects)
    edits = await _slowly(
        call, lambda pace: editor.LinkWriter(view, buffers, project.subject, pace).edits(text, test, chosen)
    )
    if call.file.buffer != written:
        raise PcheckError(
            f"{path} has changed meanwhile, and was left as it is; ask for the code action again"
        )
    by_hand = " ".join(f'Add "{" ".join(words.split())}" at {place} by hand.' for place, words in edits)
    await call.apply(documents.converter(files).edit(*edits), "Link to a requirement", by_hand=by_hand)


async def _pick_requirement(
    call: Call, question: str, projects: list[ProjectChoice]
) -> tuple[ProjectChoice, TracedRequirement]:
    """The first list has the projects in hand. Its last entry leads to every other requirement."""
    in_hand = [project for project in projects if project.is_in_hand] or projects
    first = [(project, each) for project in in_hand for each in project.requirements][
        :_MOST_IN_THE_FIRST_LIST
    ]
    entries: list[tuple[str, tuple[ProjectChoice, TracedRequirement] | None]] = [
        (_label(*pair), pair) for pair in first
    ]
    if left_out := sum(len(project.requirements) for project in projects) - len(first):
        entries.append((f"Choose a project first, for {count(left_out, 'more requirement')}…", None))
    if picked := await _pick(call, question, entries):
        return picked
    titles = ((f"{_name(each)} {excerpt(each.title)}".strip(), each) for each in projects)
    project = await _pick(call, "Of which project?", titles)
    return project, await _pick(
        call, question, ((_label(project, each), each) for each in project.requirements)
    )


def _name(project: ProjectChoice) -> str:
    return project.subject.project or project.subject.protocol.name


def _label(project: ProjectChoice, requirement: TracedRequirement) -> str:
    words = excerpt(requirement.statement, 90)
    first_line = requirement.statement.partition("\n")[0]
    if not (requirement.statement.startswith(requirement.id) or first_line.endswith(requirement.id)):
        words = f"{excerpt(requirement.id)}: {words}"
    return f"{words} · {_name(project)} · {state_words(requirement)}"


async def _pick(call: Call, question: str, entries: Iterable[tuple[str, _Value]]) -> _Value:
    """The editor answers with a label, so those that read alike are numbered."""
    by_label: dict[str, _Value] = {}
    for number, (words, value) in enumerate(entries, 1):
        label = as_label(words)
        by_label[f"{label} ({number})" if label in by_label else label] = value
    picked = await call.choice("choice", question, list(by_label))
    if picked not in by_label:
        raise PcheckError(f'"{excerpt(picked)}" is not among the choices')
    return by_label[picked]


async def _slowly(call: Call, compute: Callable[[Pace], _Value]) -> _Value:
    """In a job, which shows its progress, can be cancelled, and reports its own error."""
    results: list[_Value] = []

    def work(cancel: threading.Event) -> Callable[[], None]:
        try:
            result = compute(Pace(cancel, call.session.is_idle))
        except AbandonedError:
            raise CancelledError from None
        return lambda: results.append(result)

    jobs = call.session.jobs
    job = jobs.start(call.folder.root, "link", "Reading the requirements", work, call.folder.send_status)
    await jobs.wait([job])
    if not results:
        raise CancelledError
    return results[0]


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.SHOW_LINKS: _show_links,
    Command.APPROVE_REQUIREMENT: _approve,
    Command.LINK_TEST: _link_test,
}
