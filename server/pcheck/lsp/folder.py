"""Keeps one root's diagnostics current: a quick pass on every change, and slow checks in the background."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from pcheck.api.editor import memory
from pcheck.api.editor.view import FileReport, Request, View, build_view
from pcheck.checks.answers import Answers, ModelReply
from pcheck.engine.evaluation import Evaluation, Options, RunKey, run_key
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.host import models
from pcheck.host.verdicts import Verdicts
from pcheck.lsp.documents import OpenFile
from pcheck.model.protocol import Protocol
from pcheck.model.report import Report
from pcheck.model.verdicts import Fault, Question

if TYPE_CHECKING:
    from pcheck.lsp.session import Session

logger = logging.getLogger(__name__)


class Folder:
    def __init__(self, session: "Session", root: Path) -> None:
        self.session = session
        self.root = root
        self.view = View(Workspace(root, may_run_git=False))
        self._memories: dict[RunKey, memory.RememberedRun] = {}
        self._running: dict[RunKey, tuple[Subject, tuple[str, ...]]] = {}
        self._faults: dict[str, ModelReply] = {}
        self._asking: dict[Subject, list[list[Question]]] = {}
        self._touched: dict[str, OpenFile] = {}
        self._saved: set[str] = set()
        self._stale = self._looking = False
        self._passes: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._stale or self._looking or self.session.jobs.is_running(self.root)

    def touch(self, file: OpenFile, *, saved: bool = False) -> None:
        """The file was opened or saved."""
        self._touched[file.uri] = file
        if saved:
            self._faults.clear()  # A save is the user's way to try again.
            self._saved.add(file.relative)
            self._forget(m for m in self._memories.values() if memory.depends_on(m.watched, file.relative))
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._passes or self._passes.done():
            self._passes = asyncio.create_task(self._catch_up())

    async def current(self) -> View:
        """The view, once it reflects every event so far."""
        if self._passes:
            await asyncio.wait([self._passes])
        return self.view

    async def notice_outside_changes(self) -> None:
        """Neovim on Linux sends no file events, so what the last pass read is looked at again."""
        view, memories = self.view, list(self._memories.values())
        changed = await self.session.quickly(view.workspace.files.changed)
        if view.changes is not None and not changed:
            changed = await asyncio.to_thread(memory.changes_in, view.workspace) != view.changes
        lapsed = await asyncio.to_thread(memory.lapsed, view.workspace, memories) if memories else []
        if (changed and view is self.view) or lapsed:
            self._forget(lapsed)
            self.refresh()

    def run(self, subject: Subject, check: str) -> "asyncio.Task[None]":
        key, definition = run_key(subject, check), subject.protocol.checks[check]
        watched = subject.protocol.watched_by(definition)

        def work(cancel: threading.Event) -> Callable[[], None]:
            workspace = Workspace(self.root)
            report = Evaluation(workspace, Options(commands=True, cancel=cancel)).report(subject, [check])
            remembered = memory.RememberedRun(key, report.checks[0], watched, memory.changes_in(workspace))
            return lambda: self._memories.update({key: remembered})

        self._running[key] = subject, watched
        return self.session.jobs.start(self.root, key, f"Running {check}", work, self.refresh)

    async def adopt(self, protocol: Protocol, report: Report) -> None:
        """Shows the results of commands that were run for evidence."""
        changes = await asyncio.to_thread(memory.changes_in, Workspace(self.root))
        for result in report.checks:
            if (check := protocol.checks[result.check]).runs_command:
                key = run_key(Subject(protocol, report.project), result.check)
                self._memories[key] = memory.RememberedRun(key, result, protocol.watched_by(check), changes)
        self.refresh()

    def ask(self, file_report: FileReport) -> "asyncio.Task[None] | None":
        """Puts the project's unanswered questions to the model. The rules' verdicts show in the meantime."""
        if not self.view.trusted or self.session.settings.offline or not models.is_configured():
            return None
        subject, answers = file_report.subject, Answers(Verdicts(self.view.workspace.git))
        batches = answers.batches(filter(None, (result.unasked for result in file_report.report.checks)))
        self._asking = {k: v for k, v in self._asking.items() if self.session.jobs.is_running(self.root, k)}
        if not batches or self._asking.get(subject) == batches:
            return None

        def work(cancel: threading.Event) -> Callable[[], None]:
            replies = answers.ask(batches, cancel)
            return lambda: self._faults.update(
                {key: each for key, each in replies.items() if isinstance(each, Fault)}
            )

        self._asking[subject] = batches
        return self.session.jobs.start(
            self.root, subject, f"Asking {batches[0][0].model}", work, self.refresh
        )

    def options(self) -> Options:
        recalled = {key: each.result for key, each in self._memories.items()}
        return Options(replies=dict(self._faults), recalled=recalled)

    def workspace(self) -> Workspace:
        """The root as it is now, with the open files' text. git runs in it only if the user trusts it."""
        may_run_git = self.session.settings.trusted or self.view.workspace.may_run_git
        return Workspace(self.root, self.session.documents.buffers(self.root), may_run_git=may_run_git)

    def _forget(self, memories: Iterable[memory.RememberedRun]) -> None:
        for stale in list(memories):
            if self._memories.get(stale.key) is stale:
                del self._memories[stale.key]

    async def _catch_up(self) -> None:
        touched: dict[str, OpenFile] = {}
        while self._stale:
            touched |= self._touched
            self._stale, self._looking, self._touched = False, True, {}
            before = self.view
            try:
                self.view = await self.session.quickly(build_view, self._request())
            except Exception as error:
                logger.exception("Evaluating %s failed", self.root)
                self.view = View(
                    Workspace(self.root, may_run_git=False), errors=[f"internal error: {error!r}"]
                )
            for message in self.view.errors:
                if message not in before.errors:
                    self.session.tell(message, types.MessageType.Error)
        self._looking = False
        self._start_commands()
        for file in touched.values():
            if file_report := self.view.involving(file.relative):
                self.ask(file_report)
        self._publish(touched)
        if self.session.can("workspace.code_lens.refresh_support"):
            self.session.server.workspace_code_lens_refresh(None)
        self.session.report(self, touched.values())

    def _request(self) -> Request:
        documents, settings = self.session.documents, self.session.settings
        options = self.options()
        paths = [file.relative for file in documents.recent(self.root)]
        return Request(
            self.root, paths, documents.buffers(self.root), settings.protocol, settings.trusted, options
        )

    def _start_commands(self) -> None:
        """Those that watch a saved file, and again those that were running on what the save replaced."""
        saved, self._saved = self._saved, set()
        self._running = {k: v for k, v in self._running.items() if self.session.jobs.is_running(self.root, k)}
        if not self.view.trusted:
            for key in (*self._running, *self._asking):
                self.session.jobs.cancel(name=key)
            return
        due = {
            key: subject
            for key, (subject, watched) in self._running.items()
            if any(memory.depends_on(watched, path) for path in saved)
        }
        for path in saved & self.view.file_reports.keys():
            file_report = self.view.file_reports[path]
            for check in file_report.concerns(path):
                if file_report.subject.protocol.runs_command(check):
                    due[run_key(file_report.subject, check)] = file_report.subject
        for key, subject in due.items():
            self.run(subject, key[0])

    def _publish(self, touched: Iterable[str]) -> None:
        documents = self.session.documents
        convert = documents.converter(self.view.workspace.files)
        being_edited = {file.relative for file in documents.recent(self.root) if file.is_protocol}
        by_uri: dict[str, list[types.Diagnostic]] = {}
        for note in self.view.notes:
            by_uri.setdefault(convert.uri(note.finding.place.path), []).append(convert.note(note))
        for problem in self.view.problems:
            if problem.place.path not in being_edited and documents.recent(self.root):
                by_uri.setdefault(convert.uri(problem.place.path), []).append(convert.problem(problem))
        self.session.publisher.replace(self.root, by_uri, always=touched)
