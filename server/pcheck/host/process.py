"""Runs a repository's commands: no input, bounded time and output, and no process left behind."""

import logging
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pcheck.formats.text import decode_output
from pcheck.model.errors import CancelledError, PcheckError

logger = logging.getLogger(__name__)
MOST_OUTPUT = 32 * 2**20
OUTPUT_LINES = 30
NOT_FOUND = (9009,) if sys.platform == "win32" else (126, 127)
# Other GIT_ variables are dropped: what git sets for a hook would turn a test's `git init` on the user's repository.
_KEPT_GIT = re.compile(r"GIT_(SSL|SSH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|ASKPASS|TERMINAL|CEILING)")


class StoppedError(PcheckError):
    """The command gave no verdict: it hung, flooded its output or could not be started."""

    output = ""


class OutOfTimeError(StoppedError):
    pass


@dataclass(frozen=True)
class Finished:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def output(self) -> str:
        return "\n".join(filter(None, (self.stdout, self.stderr)))


def last_lines(output: str, most: int) -> str:
    return "\n".join([line[:200] for line in output[-20_000:].split("\n") if line.strip()][-most:])


def environment() -> dict[str, str]:
    return {k: v for k, v in os.environ.items() if not k.startswith("GIT_") or _KEPT_GIT.match(k)}


def redact(text: str) -> str:
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        if len(secret := os.environ.get(name, "").strip()) >= 8:
            text = text.replace(secret, f"<{name}>")
    return text


def run_shell(
    command: str,
    folder: Path,
    timeout: float,
    cancel: threading.Event,
    variables: Mapping[str, str] | None = None,
    progress: Path | None = None,
    meanwhile: Callable[[], None] | None = None,
) -> Finished:
    """The `timeout` starts again whenever the file `progress` grows. `meanwhile` is called once it has started."""
    logger.debug("Running `%s` in %s", redact(command), folder)
    # Files, not pipes: a background child that keeps a pipe open would keep us waiting.
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        try:
            process = subprocess.Popen(
                command,
                shell=True,
                cwd=folder,
                env={**environment(), **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise StoppedError(f"could not be started: {error}") from None
        try:
            if meanwhile:
                meanwhile()
            code = _wait(process, timeout, cancel, (stdout, stderr), progress)
        except StoppedError as error:
            error.output = Finished(0, _read(stdout), _read(stderr)).output
            raise
        finally:
            _kill_tree(process)
        logger.debug("It exited with %d", code)
        return Finished(code, _read(stdout), _read(stderr))


def _wait(
    process: subprocess.Popen[bytes],
    timeout: float,
    cancel: threading.Event,
    outputs: Sequence[IO[bytes]],
    progress: Path | None,
) -> int:
    deadline, size = time.monotonic() + timeout, 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
        if cancel.is_set():
            raise CancelledError
        if sum(os.fstat(output.fileno()).st_size for output in outputs) > MOST_OUTPUT:
            raise StoppedError(f"was stopped after more than {MOST_OUTPUT // 2**20} MB of output")
        if process.returncode is not None:
            return process.returncode
        with suppress(OSError):
            if progress and progress.stat().st_size > size:
                deadline, size = time.monotonic() + timeout, progress.stat().st_size
        if time.monotonic() > deadline:
            raise OutOfTimeError(f"timed out after {timeout:g} s and was stopped")


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _read(output: IO[bytes]) -> str:
    output.seek(0)
    return redact(decode_output(output.read(MOST_OUTPUT)))
