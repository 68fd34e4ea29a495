"""Measures JavaScript and TypeScript, through a script that every Node.js process of the run loads first."""

import json
import os
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.host.files import read_bytes
from pcheck.host.git import Git, GitError
from pcheck.model.errors import UnreadableError
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.lines import flags
from pcheck.testing.lines.model import INJECTED, FileLines, without_unrun_functions
from pcheck.testing.lines.script_probes import ProbedScript, with_probes

# A tool reads these for itself, often through a bundler.
_CONFIGURATION = re.compile(r"(\.config|\.workspace|(^|/)\.\w+rc)\.\w+$")
_OWN_SCRIPTS = Path(__file__).resolve().parents[1] / "injected"
_BUILD_FOLDERS = {"dist", "build"}


class JavaScriptMeter:
    def __init__(self, root: Path, sources: Mapping[str, bytes], folder: Path) -> None:
        self._root, self._folder = root, folder
        self._top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
        self._flags = flags.Flags(folder)
        self._scripts: dict[str, tuple[range, ProbedScript]] = {}
        """Each file's stretch of flags, and its probes."""
        for path, content in sources.items():
            start = self._flags.reserve(content)
            with suppress(UnicodeError):
                if not _CONFIGURATION.search(path) and (script := with_probes(path, content.decode(), start)):
                    self._scripts[path] = range(start, self._flags.size), script
                    (folder / f"{start}.plain").write_bytes(content)
                    (folder / f"{start}.probed").write_bytes(script.content)
        self._flags.create()
        starts = {str((root / path).resolve()): stretch.start for path, (stretch, _) in self._scripts.items()}
        settings = {"repository": str(self._top), "watched": starts}
        (folder / "watched.json").write_text(json.dumps(settings), encoding="utf-8")
        (folder / "loaded").touch()
        for name in ("pcheck_watch.cjs", "pcheck_children.cjs"):
            shutil.copy(INJECTED / name, folder)

    def adapt(self, command: SuiteCommand) -> SuiteCommand:
        option = f"--require {json.dumps(str(self._folder / 'pcheck_watch.cjs'), ensure_ascii=False)}"
        if sys.platform != "win32":  # The line may set the variable itself.
            prefix = shell_line([f"{option} "])
            command = replace(
                command, line=re.sub(r"\bNODE_OPTIONS=", lambda match: match[0] + prefix, command.line)
            )
        return command.with_variables(NODE_OPTIONS=f"{option} {command.variable('NODE_OPTIONS')}".strip())

    def results(self) -> dict[str, FileLines]:
        reached = self._flags.read()
        if not reached[flags.TESTS_STARTED]:
            return {}
        built = self._built_code()
        found = {}
        for path, (stretch, script) in self._scripts.items():
            start = stretch.start
            lines = FileLines(
                frozenset(
                    line for line in script.statement_lines if not reached[flags.statement_flag(start, line)]
                ),
                tuple(function for function, flag in script.functions.items() if not reached[flag]),
            )
            if reached[start + flags.LOADED] or any(reached[flags.statement_flag(start, 0) : stretch.stop]):
                # Other tests may have run a copy of the same functions, which a build made.
                names = {function.name.rpartition(".")[2].encode() for function in lines.unrun_functions}
                is_doubtful = any(name in code for name in names for code in built)
            else:
                was_used = reached[start + flags.GIVEN_PROBES] or reached[start + flags.READ_AS_TEXT]
                is_doubtful = bool(was_used or built)
            if not is_doubtful and not reached[start + flags.RAN_UNWATCHED]:
                found[path] = lines
        return without_unrun_functions(found) if reached[flags.UNWATCHED_PROCESS] else found

    def _built_code(self) -> list[bytes]:
        """The content of each script that the tests loaded and that may be the output of a compiler or bundler."""
        loaded = {Path(os.fsdecode(line)) for line in (self._folder / "loaded").read_bytes().splitlines()}
        loaded = {file for file in loaded if not file.is_relative_to(_OWN_SCRIPTS)}
        top = self._top
        tracked: set[Path] = set()
        with suppress(GitError):
            tracked = {top / path for path in Git(top, top / ".git").run("ls-files", "-z").split("\0")}
        sources = {
            file for file in tracked & loaded if _BUILD_FOLDERS.isdisjoint(file.relative_to(top).parts)
        }
        built = []
        for file in loaded - sources - {self._root / path for path in self._scripts}:
            try:
                built.append(read_bytes(file, file.name))
            except UnreadableError:  # A test has removed it.
                built.append(b"")
        return built
