"""Keeps one root's trace current in the background, for as long as a document with requirements is open."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from pcheck.api import editor
from pcheck.api.editor import AbandonedError, DocumentTrace, Pace, Traces, View
from pcheck.lsp.requirement_texts import SUSPECT_LINK, suspect_warning
from pcheck.lsp.session import Session

_JOB = "trace"


class Tracing:
    def __init__(self, session: Session, root: Path, ended: Callable[[], None]) -> None:
        self._session, self._root, self._ended = session, root, ended
        self._view = View.empty(root)
        self._traces: Traces | None = None
        self._asked: object = None
        """What the latest job was started for."""
        self._answered: object = None
        """What the traces are for."""
        self._has_finished = False
        """The latest job ran to its end. One that broke is tried again on the next save, and not at every poll."""

    def of(self, path: str) -> DocumentTrace | None:
        return self._traces.documents.get(path) if self._traces else None

    def follow(self, view: View, *, after_save: bool) -> None:
        """Called after each quick pass. The earlier trace shows until the new one is ready."""
        self._view, jobs = view, self._session.jobs
        documents = editor.requirement_documents(view)
        if not documents:
            jobs.cancel(root=self._root, name=_JOB)
            self._traces = self._asked = self._answered = None
            self._publish()
            return
        owners = {path: (each.protocol.name, each.project) for path, each in documents.items()}
        question = owners, view.workspace.may_run_git
        if question == self._asked and jobs.is_running(self._root, _JOB) and not after_save:
            return
        self._asked, self._has_finished = question, False
        earlier = self._traces if question == self._answered else None

        def work(cancel: threading.Event) -> Callable[[], None] | None:
            with suppress(AbandonedError):
                if earlier and not earlier.is_stale():
                    return lambda: self._show(earlier, question)
                traces = editor.trace_documents(view, documents, Pace(cancel, self._session.is_idle))
                return lambda: self._show(traces, question)
            return None

        jobs.start(self._root, _JOB, "Tracing requirements", work, self._ended, shows_progress=False)

    async def is_stale(self) -> bool:
        """Whether something that the trace rests on has changed outside the editor."""
        if not (self._traces and self._has_finished):
            return False
        return await asyncio.to_thread(self._traces.is_stale)

    def _show(self, traces: Traces, question: object) -> None:
        if traces.error and traces.error != (self._traces and self._traces.error):
            self._session.tell(traces.error, types.MessageType.Warning)
        is_new = traces is not self._traces
        self._traces, self._answered, self._has_finished = traces, question, True
        self._publish()
        if is_new and self._session.can("workspace.code_lens.refresh_support"):
            self._session.server.workspace_code_lens_refresh(None)

    def _publish(self) -> None:
        """A `verified` check that has run reports suspects itself, and they are not shown twice."""
        files = self._session.documents.live(self._root)
        convert = self._session.documents.converter(files)
        findings = (note.finding for note in self._view.notes)
        shown = {(each.place.path, each.place.line) for each in findings if each.rule == SUSPECT_LINK}
        by_uri = {}
        for path, trace in self._traces.documents.items() if self._traces else ():
            if any(each.suspect for each in trace.requirements):
                by_uri[convert.uri(path)] = [
                    suspect_warning(each, convert)
                    for each in trace.placed_in(files, path)
                    if each.suspect and (path, each.place.line) not in shown
                ]
        self._session.publisher.replace((self._root, _JOB), by_uri)
