"""Slow work, in the background, with progress. A newer job with the same key cancels the older one."""

import asyncio
import logging
import threading
import uuid
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from pcheck.lsp.markup import as_label, without_links
from pcheck.model.errors import CancelledError, PcheckError

logger = logging.getLogger(__name__)
_SECONDS_TO_STOP = 5

Work = Callable[[threading.Event], Callable[[], None] | None]
"""Runs in a thread. What it returns is then called on the event loop, unless the job was cancelled."""


@dataclass(eq=False)
class _Job:
    token: str = field(default_factory=lambda: str(uuid.uuid4()))
    cancel: threading.Event = field(default_factory=threading.Event)
    task: "asyncio.Task[None] | None" = None
    showing: "asyncio.Task[None] | None" = None
    shown: bool = False
    shows_progress: bool = True


class Jobs:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._threads = ThreadPoolExecutor(8)
        self._running: dict[tuple[Path, Hashable], _Job] = {}

    def is_running(self, root: Path, name: Hashable = None) -> bool:
        return any(key[0] == root and name in (None, key[1]) for key in self._running)

    def start(
        self,
        root: Path,
        name: Hashable,
        title: str,
        work: Work,
        ended: Callable[[], None],
        *,
        shows_progress: bool = True,
    ) -> "asyncio.Task[None]":
        key = root, name
        older = self._running.get(key)
        job = self._running[key] = _Job(shows_progress=shows_progress)
        if older:
            older.cancel.set()
        job.task = asyncio.create_task(self._run(key, job, older, title, work, ended))
        return job.task

    def cancel(self, *, root: Path | None = None, name: Hashable = None, token: object = None) -> None:
        for key, job in self._running.items():
            if root in (None, key[0]) and name in (None, key[1]) and token in (None, job.token):
                job.cancel.set()

    async def wait(self, tasks: "list[asyncio.Task[None]]") -> None:
        """For a command's own jobs. If its request is cancelled, they are stopped before it is answered."""
        try:
            await asyncio.wait(tasks)
        except asyncio.CancelledError:
            for job in self._running.values():
                if job.task in tasks:
                    job.cancel.set()
            await asyncio.wait(tasks)
            raise

    def stop(self) -> None:
        """Returns once every command has been killed. Work that only computes is not waited for to its end."""
        self.cancel()
        stopping = threading.Thread(target=lambda: self._threads.shutdown(cancel_futures=True), daemon=True)
        stopping.start()
        stopping.join(_SECONDS_TO_STOP)

    async def _run(
        self,
        key: tuple[Path, Hashable],
        job: _Job,
        older: _Job | None,
        title: str,
        work: Work,
        ended: Callable[[], None],
    ) -> None:
        logger.info("%s in %s", title, key[0])
        job.showing = asyncio.create_task(self._show(job, title))
        try:
            if older and older.task:
                await asyncio.wait([older.task])  # Two runs of one test suite would disturb each other.
            if not job.cancel.is_set():
                finish = await asyncio.get_running_loop().run_in_executor(self._threads, work, job.cancel)
                if finish and not job.cancel.is_set():
                    finish()
        except CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, PcheckError):
                logger.exception("%s failed", title)
            message = without_links(f"pcheck: {error}")
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        finally:
            if job.shown:
                self._server.work_done_progress.end(job.token, types.WorkDoneProgressEnd())
                self._server.work_done_progress.tokens.pop(job.token, None)
            job.cancel.set()
            if self._running.get(key) is job:
                del self._running[key]
            ended()

    async def _show(self, job: _Job, title: str) -> None:
        window = self._server.client_capabilities.window
        if not (job.shows_progress and window and window.work_done_progress):
            return
        with suppress(JsonRpcException):
            await self._server.window_work_done_progress_create_async(
                types.WorkDoneProgressCreateParams(job.token)
            )
            if not job.cancel.is_set():
                job.shown = True
                self._server.work_done_progress.begin(
                    job.token, types.WorkDoneProgressBegin(as_label(title), cancellable=True)
                )
