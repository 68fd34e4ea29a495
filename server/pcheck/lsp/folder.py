"""Keeps one root's diagnostics current: a quick pass on every change, and slow checks in the background."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from pcheck.api import editor
from pcheck.api.editor import (
    FileReport,
    RunKey,
    Subject,
    View,
    ViewRequest,
)
from pcheck.formats.text import is_markdown
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.session import Session
from pcheck.lsp.status import STATUS, status_json
from pcheck.lsp.tracing import Tracing
from pcheck.model.errors import CancelledError
from pcheck.model.verdicts import Question

logger = logging.getLogger(__name__)
_PAUSE_SECONDS = 0.4


class Folder:
    def __init__(self, session: Session, root: Path) -> None:
        self.session = session
        self.root = root
        self.view = View.empty(root)
        self.results = editor.SlowResults()
        self.tracing = Tracing(session, root, self.send_status)
        self._running: dict[RunKey, tuple[Subject, tuple[str, ...]]] = {}
        self._asking: dict[Subject, list[list[Question]]] = {}
        self._touched: dict[str, OpenFile] = {}
        self._saved: set[str] = set()
        self._awaiting_status: dict[str, OpenFile] = {}
        self._included: list[OpenFile] = []
        """Files that are not open, but that a running command is about."""
        self.stand_in: OpenFile | None = None
        """The root itself, once a client has asked for its status with no file open."""
        self._stale = self._evaluating = False
        self._is_only_typing = True
        """Nothing but typing has happened since the last full pass."""
        self._pause: asyncio.TimerHandle | None = None
        self._outdated = threading.Event()
        self._passes: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._stale or self._evaluating or self.session.jobs.is_running(self.root)

    def touch(self, file: OpenFile, *, saved: bool = False) -> None:
        """The file was opened or saved."""
        self._touched[file.uri] = file
        if saved:
            self._saved.add(file.relative)
            self.results.notice_save(file.relative)
        self.refresh()

    def follow_typing(self, file: OpenFile) -> None:
        """The rules' findings follow at once, and the status at a pause. Commands and the model wait for a save."""
        file_report = self.view.involving(file.relative)
        if file_report and (file_report.is_document or is_markdown(file.relative)):
            self._start_pass()

    @contextmanager
    def including(self, file: OpenFile) -> Iterator[None]:
        """Has the view cover a file, as it does an open one."""
        if self.session.documents.get(file.uri):
            yield
            return
        self._included.append(file)
        self.refresh()
        try:
            yield
        finally:
            self._included.remove(file)
            self.refresh()

    def files_in_use(self) -> list[OpenFile]:
        """The most recently used first."""
        return self.session.documents.recent(self.root) or ([self.stand_in] if self.stand_in else [])

    def refresh(self) -> None:
        self._is_only_typing = False
        self._start_pass()

    def _start_pass(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._stale = True
        self._outdated.set()
        if not self._passes or self._passes.done():
            self._passes = asyncio.create_task(self._catch_up())

    async def current(self) -> View:
        """The view, once it reflects every event so far."""
        if self._passes:
            await asyncio.wait([self._passes])
        return self.view

    async def notice_outside_changes(self) -> None:
        """Neovim on Linux sends no file events, so what the last pass read is looked at again."""
        view, runs = self.view, list(self.results.runs.values())
        changed = await self.session.quickly(view.workspace.files.changed)
        changed = changed or await asyncio.to_thread(editor.has_worktree_changed, view)
        lapsed = await asyncio.to_thread(editor.lapsed_runs, view.workspace, runs) if runs else []
        if (changed and view is self.view) or lapsed:
            self.results.forget(lapsed)
            self.refresh()
        elif await self.tracing.is_stale():
            self.refresh()

    def run(self, subject: Subject, check: str) -> "asyncio.Task[None]":
        def work(cancel: threading.Event) -> Callable[[], None]:
            runs = editor.run_check(self.root, subject, check, cancel)
            return lambda: self.results.remember(runs)

        key = editor.run_key(subject, check)
        self._running[key] = subject, subject.protocol.watched_by(subject.protocol.checks[check])
        return self.session.jobs.start(self.root, key, f"Running {check}", work, self.refresh)

    def ask(self, file_report: FileReport) -> "asyncio.Task[None] | None":
        """Puts the project's unanswered questions to the model. The rules' verdicts show in the meantime."""
        view, subject, jobs = self.view, file_report.subject, self.session.jobs
        batches = [] if self.session.settings.offline else editor.unanswered_questions(view, file_report)
        self._asking = {key: asked for key, asked in self._asking.items() if jobs.is_running(self.root, key)}
        if not batches or self._asking.get(subject) == batches:
            return None

        def work(cancel: threading.Event) -> Callable[[], None]:
            faults = editor.ask_model(view, batches, cancel)
            return lambda: self.results.faults.update(faults)

        self._asking[subject] = batches
        return jobs.start(self.root, subject, f"Asking {batches[0][0].model}", work, self.refresh)

    def request(self) -> ViewRequest:
        """The root as the editor has it now."""
        documents, settings = self.session.documents, self.session.settings
        paths = [file.relative for file in (*self._included, *self.files_in_use())]
        buffers = documents.buffers(self.root)
        return ViewRequest(
            self.root, paths, buffers, settings.protocol, settings.trusted, self.results.options()
        )

    def send_status(self, touched: Iterable[OpenFile] = ()) -> None:
        """One for each file that was opened or saved, else for the one in use."""
        self._awaiting_status |= {file.uri: file for file in touched}
        for file in list(self._awaiting_status.values()) or self.files_in_use()[:1]:
            self.session.server.protocol.notify(STATUS, status_json(self.view, file, busy=self.busy))
        if not self.busy:
            self._awaiting_status.clear()

    async def _catch_up(self) -> None:
        touched: dict[str, OpenFile] = {}
        while self._stale:
            touched |= self._touched
            self._stale, self._evaluating, self._touched = False, True, {}
            before, start, request = self.view, time.monotonic(), self.request()
            self._outdated = threading.Event()
            options = replace(request.options, cancel=self._outdated)
            is_current = self._is_only_typing and not before.errors
            request = replace(request, options=options, before_typing=before if is_current else None)
            try:
                self.view = await self.session.quickly(editor.build_view, request)
                logger.info("Evaluated %s in %d ms", self.root, (time.monotonic() - start) * 1000)
            except CancelledError:
                continue
            except Exception as error:
                logger.exception("Evaluating %s failed", self.root)
                self.view = View.empty(self.root, f"internal error: {error!r}")
            # A protocol that has only just been begun gets one hint on its first line, and no message.
            is_begun = any(
                editor.is_just_begun(file.buffer) for file in self.files_in_use() if file.is_protocol
            )
            for message in self.view.errors:
                if message not in before.errors and not is_begun:
                    self.session.tell(message, types.MessageType.Error)
        self._evaluating = False
        if self._is_only_typing:
            self._publish(())
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self.refresh)
            return
        self._is_only_typing = True
        after_save = bool(self._saved)
        self._start_commands()
        for file in touched.values():
            if file_report := self.view.involving(file.relative):
                self.ask(file_report)
        self._publish(touched)
        self.tracing.follow(self.view, after_save=after_save)
        if self.session.can("workspace.code_lens.refresh_support"):
            self.session.server.workspace_code_lens_refresh(None)
        self.send_status(touched.values())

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
            if any(editor.depends_on(watched, path) for path in saved)
        }
        for path in saved & self.view.file_reports.keys():
            file_report = self.view.file_reports[path]
            for check in file_report.concerns(path):
                if file_report.subject.protocol.runs_command(check):
                    due[editor.run_key(file_report.subject, check)] = file_report.subject
        for key, subject in due.items():
            self.run(subject, key[0])

    def _publish(self, touched: Iterable[str]) -> None:
        documents = self.session.documents
        convert = documents.converter(self.view.workspace.files)
        being_edited = {file.relative for file in documents.recent(self.root) if file.is_protocol}
        by_uri: dict[str, list[types.Diagnostic]] = {}
        for note in self.view.notes:
            if documents.is_calm and note.is_restated:
                continue
            by_uri.setdefault(convert.uri(note.finding.place.path), []).append(convert.note(note))
        for problem in self.view.unchecked:
            diagnostic = convert.problem(problem)
            diagnostic.severity = types.DiagnosticSeverity.Information
            by_uri.setdefault(convert.uri(problem.place.path), []).append(diagnostic)
        for problem in self.view.problems:
            if problem.place.path not in being_edited and documents.recent(self.root):
                by_uri.setdefault(convert.uri(problem.place.path), []).append(convert.problem(problem))
        self.session.publisher.replace(self.root, by_uri, always=touched)
