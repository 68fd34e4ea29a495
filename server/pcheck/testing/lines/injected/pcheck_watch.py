"""Notes which lines of some files run. It is `sitecustomize` to the user's Python, from 3.9 up.

A watched file gets probes when it is imported. One that is run in another way, as a script or by pytest's own loader,
is traced instead, which is slower. If a debugger or coverage tool holds the tracer, the file is noted as unwatched.
"""

# Every process pays for what is imported here, so paths are handled without pathlib.
# ruff: noqa: PTH118, PTH119, PTH120, PTH208
from __future__ import annotations

import atexit
import builtins
import mmap
import os
import re
import subprocess
import sys
import threading
from _io import FileIO  # A test may have replaced `open`.
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# As in `flags.py`.
TESTS_STARTED = 0
UNWATCHED_PROCESS = 1
RAN_UNWATCHED = 0

FOLDER = os.path.dirname(__file__)
_TEST_RUNNERS = ("_pytest.main", "unittest.main")
_EVENTS = {"os.putenv", "os.unsetenv", "os.fork", "exec", "import", "compile"}
_PYTHON = re.compile(r"\b(python|pypy|pytest)|\.py\b")
_IGNORES_ENVIRONMENT = re.compile(r"python[\w.]*( -\w+)* -[A-Za-z]*[IES](?!.*\b(ensure)?pip\b)")


def _read(path: str) -> bytes:
    with FileIO(path) as file:
        return file.readall()


class TestLog:
    """Notes which probes fire during each of pytest's tests. `reaching_tests.py` reads what it writes."""

    def __init__(self, size: int) -> None:
        self.seen = [0] * size
        self.fired: dict[int, int] = {}
        """Its keys are the places in `seen` that are set."""
        self._test = b""

    def write(self, kind: str, details: bytes = b"") -> None:
        with suppress(OSError), FileIO(os.path.join(FOLDER, "tests"), "a") as log:
            log.write(f"{os.getpid()}\t{kind}\t".encode() + details + b"\n")

    def note_variable(self, name: Any, value: Any = b"") -> None:
        """pytest keeps the running test in a variable, and removes that when the test is over."""
        if os.fsencode(name) != b"PYTEST_CURRENT_TEST":
            return
        if fired := list(self.fired):
            for number in fired:
                self.fired.pop(number, None)
                self.seen[number] = 0
            self.write("fired", " ".join(map(str, fired)).encode() + b"\t" + self._test)
        file, _, test = os.fsencode(value).rpartition(b" (")[0].partition(b"::")
        self._test = file and file + b"::" + test.partition(b"[")[0]


class Watcher:
    def __init__(self) -> None:
        with FileIO(os.path.join(FOLDER, "flags"), "r+") as file:
            self.flags = mmap.mmap(file.fileno(), 0)
        self.starts: dict[str, dict[bytes, int]] = {}
        """Where each watched file's flags start, by the file's name and content."""
        for entry in os.listdir(os.path.join(FOLDER, "sources")):
            start, _, name = entry.partition("-")
            self.starts.setdefault(name, {})[_read(os.path.join(FOLDER, "sources", entry))] = int(start)
        self.test_log = TestLog(len(self.flags))
        self.traced: dict[str, tuple[int, dict[int, int]]] = {}
        spec: Any = spec_from_file_location("pcheck_probes", os.path.join(FOLDER, "pcheck_probes.py"))
        self.probes = module_from_spec(spec)
        spec.loader.exec_module(self.probes)

    def install(self) -> None:
        log = self.test_log
        vars(builtins).update(
            __pcheck_flags__=self.flags, __pcheck_seen__=log.seen, __pcheck_fired__=log.fired
        )
        self._probe_imports()
        self._follow_subprocesses()
        self._follow_events()

    def _watched(self, path: str) -> tuple[bytes, int] | None:
        """The content of a watched file, and where its flags start."""
        if starts := self.starts.get(os.path.basename(path)):
            with suppress(OSError, KeyError):
                content = _read(path)
                return content, starts[content]
        return None

    def _probe_imports(self) -> None:
        plain_get_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> Any:
            """Code with probes never comes from the bytecode cache, and never goes into it."""
            path = os.fspath(loader.path)
            watched = self._watched(path)
            # A loader that changes the code itself, as typeguard's does, is left to do so.
            if watched and type(loader).source_to_code is SourceFileLoader.source_to_code:
                self.test_log.write("loaded")
                with suppress(SyntaxError, ValueError, RecursionError):
                    return self.probes.compile_with_probes(watched[0], path, watched[1])
            return plain_get_code(loader, fullname)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]

    def _follow_subprocesses(self) -> None:
        """A test often gives the program that it starts an environment of its own."""
        popen: Any = subprocess.Popen
        plain_execute = popen._execute_child
        position = plain_execute.__code__.co_varnames.index("env") - 2

        def execute(process: Any, words: Any, *rest: Any) -> Any:
            line = " ".join(map(str, words)) if isinstance(words, (list, tuple)) else str(words)
            if _IGNORES_ENVIRONMENT.search(line):
                self.flags[UNWATCHED_PROCESS] = 1
            variables = os.environ if rest[position] is None else rest[position]
            search_path = str(variables.get("PYTHONPATH", ""))
            if FOLDER not in search_path and (search_path or _may_be_python(line)):
                search_path = os.pathsep.join(filter(None, (FOLDER, search_path)))
                rest = (*rest[:position], {**variables, "PYTHONPATH": search_path}, *rest[position + 1 :])
            return plain_execute(process, words, *rest)

        popen._execute_child = execute

    def _follow_events(self) -> None:
        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            """Python calls this very often, so it must be quick to do nothing."""
            if event not in _EVENTS:
                return
            if event in ("os.putenv", "os.unsetenv"):
                self.test_log.note_variable(*arguments)
            elif event == "os.fork":
                self.test_log.write("unknown")
            elif event == "exec":
                self._before_running(arguments[0])
            elif event == "import" and arguments[0] in _TEST_RUNNERS:
                self.flags[TESTS_STARTED] = 1
            elif event == "compile" and arguments[1] == "<string>" and isinstance(arguments[0], bytes):
                # After `exec(file.read())`, nothing tells which file the code is from.
                for starts in self.starts.values():
                    if arguments[0] in starts:
                        self.flags[starts[arguments[0]] + RAN_UNWATCHED] = 1

        sys.addaudithook(audit)

    def _before_running(self, code: object) -> None:
        if not isinstance(code, CodeType) or "__pcheck_seen__" in code.co_names:
            return
        watched = self._watched(code.co_filename)
        if not watched or set(code.co_names) <= {"__doc__"}:  # An empty module has nothing to trace.
            return
        content, start = watched
        if sys.gettrace() not in (None, self._trace_call):
            self.flags[start + RAN_UNWATCHED] = 1
            return
        self.test_log.write("unknown")
        if not self.traced:
            atexit.register(self._check_tracer)
        self.traced[code.co_filename] = start, self.probes.flags_by_line(content, start)
        threading.settrace(self._trace_call)
        sys.settrace(self._trace_call)

    def _trace_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.traced:
            return None
        if code.co_name == "<lambda>" or not code.co_name.startswith("<"):
            start, _ = self.traced[code.co_filename]
            self.flags[self.probes.statement_flag(start, code.co_firstlineno) + 1] = 1
        return self._trace_line

    def _trace_line(self, frame: FrameType, event: str, _argument: object) -> Any:
        _, flags_by_line = self.traced[frame.f_code.co_filename]
        if event == "line" and frame.f_lineno in flags_by_line:
            self.flags[flags_by_line[frame.f_lineno]] = 1
        return self._trace_line

    def _check_tracer(self) -> None:
        if sys.gettrace() != self._trace_call:
            for start, _ in self.traced.values():
                self.flags[start + RAN_UNWATCHED] = 1


def _may_be_python(line: str) -> bool:
    """It names Python, or a program that is installed beside it, such as the project's own."""
    program = os.path.basename(line.partition(" ")[0])
    beside_python = os.path.join(os.path.dirname(sys.executable), program)
    return bool(_PYTHON.search(line)) or os.access(beside_python, os.X_OK)


def _import_hidden_sitecustomize() -> None:
    """The user or their system may have a module of this name too."""
    sys.path[:] = [entry for entry in sys.path if entry != FOLDER]
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this_module)


if __name__ == "sitecustomize":
    with suppress(OSError):  # A process may outlive the measurement.
        Watcher().install()
    _import_hidden_sitecustomize()
