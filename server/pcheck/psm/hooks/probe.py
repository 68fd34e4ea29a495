"""Proves that a hook fires, by having git run it with a variable that pcheck answers.

pcheck's block skips the team's commands when it sees that variable. Where they would run all the same, the hook
is run in a copy of the repository, so that a formatter cannot touch the user's files. Hooks that are set in git's
configuration are switched off for the run.
"""

import os
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.host import process
from pcheck.host.git import Git
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.errors import CancelledError
from pcheck.psm.hooks import lefthook
from pcheck.psm.hooks.edits import is_executable, text_of
from pcheck.psm.hooks.kept import kept_folder
from pcheck.psm.hooks.places import HooksFolder, own_folder, root_name
from pcheck.psm.hooks.script import PROBE_VARIABLE
from pcheck.psm.hooks.state import runs_block_first
from pcheck.testing.environments import ScratchEnvironment
from pcheck.testing.relocation import Relocation

_SECONDS = 60
_STAGED_FILE = "pcheck-doctor.txt"
_FALSE_VARIABLE = "PCHECK_HOOK_FALSE"


@dataclass(frozen=True)
class Probed:
    fired: bool
    failure: str | None = None
    """What the hook said, if it failed before it reached pcheck."""


class _Answered(threading.Event):
    """Set once pcheck has answered, which stops whatever the hook would go on to run."""

    def __init__(self, answer: Path) -> None:
        super().__init__()
        self._answer = answer

    def is_set(self) -> bool:
        return self._answer.exists()


def probe(folder: HooksFolder, hook: str, root: str, *, has_hook_run: bool) -> Probed:
    """`has_hook_run` says whether git is new enough for `git hook run`."""
    if not is_executable(folder.path / hook):
        return Probed(fired=False)
    with TemporaryFolder() as scratch:
        variables = {PROBE_VARIABLE: str(scratch), _FALSE_VARIABLE: "false"}
        (scratch / "root").write_bytes(os.fsencode(root))
        (scratch / "message").write_text("chore: see that the hook fires\n")
        if not runs_block_first(folder, hook):
            environment = ScratchEnvironment(
                Relocation(folder.git.top, scratch / "repository"), scratch / "environments"
            )
            folder = _copy(folder, scratch / "repository")
            environment.install([folder.git.top])
            variables |= environment.variables(folder.git.top)
        arguments = [str(scratch / "message")] if hook == "commit-msg" else []
        command = _git_hook_run(folder.git, hook) if has_hook_run else [str(folder.path / hook)]
        answered = _Answered(scratch / "answer")
        failure = None
        try:
            line = shell_line([*command, *arguments])
            done = process.run_shell(line, folder.git.top, _SECONDS, answered, variables)
            if done.exit_code:
                failure = done.output.strip() or f"it exited with {done.exit_code}"
        except CancelledError:
            pass
        except process.StoppedError as error:
            failure = f"it {error}"
        return Probed(fired=True) if answered.is_set() else Probed(fired=False, failure=failure)


def _git_hook_run(git: Git, hook: str) -> list[str]:
    """Runs only the script. A new git would first run the commands that `hook.NAME.event` sets for this hook."""
    keys = git.ask("config", "-z", "--name-only", "--get-regexp", r"^hook\..*\.event$") or ""
    names = dict.fromkeys(key.removesuffix(".event") for key in keys.split("\0") if key)
    # Unlike `-c`, this option can take a name that holds an equals sign.
    options = [f"--config-env={name}.enabled={_FALSE_VARIABLE}" for name in names]
    return ["git", *options, "hook", "run", hook, "--"]


def answer(git: Git, root: Path) -> int | None:
    """The exit code for a hook that is being probed, or None for a real commit."""
    scratch = os.environ.get(PROBE_VARIABLE)
    asked_about = text_of(Path(scratch, "root")) if scratch else ""
    if not scratch or not asked_about:
        return None
    if asked_about != root_name(git, root):
        return 0  # The hook goes on to the next root.
    Path(scratch, "answer").touch()
    return 1  # Nothing was judged, so no commit may follow.


def _copy(folder: HooksFolder, top: Path) -> HooksFolder:
    git, copy = folder.git, Git(top, top / ".git")
    git.run("clone", "-q", "--shared", "--no-checkout", "--template=", str(git.top), str(top))
    copy.run("remote", "remove", copy.run("remote"))
    copy.ask("-c", f"core.hooksPath={os.devnull}", "read-tree", "HEAD")
    names = git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    for path in (*(git.top / name for name in names), *lefthook.local_configurations(git)):
        if path.is_symlink() or path.is_file():
            target = top / path.relative_to(git.top)
            target.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                shutil.copy2(path, target, follow_symlinks=False)
    # Some managers run nothing when nothing is staged.
    (top / _STAGED_FILE).write_text("pcheck doctor\n")
    copy.run("-c", f"core.hooksPath={os.devnull}", "add", "--force", _STAGED_FILE)
    hooks = folder.path.resolve()
    for source in (hooks, hooks / "_", kept_folder(hooks), own_folder(git), git.common_folder / "info"):
        target = _in_copy(source, git, copy)
        if source.is_dir() and target != source:
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree(source, target, symlinks=True)
    hooks = _in_copy(hooks, git, copy)
    copy.run("config", "core.hooksPath", str(hooks))
    return HooksFolder(copy, hooks)


def _in_copy(path: Path, git: Git, copy: Git) -> Path:
    """A path outside the repository, or its very top, stays as it is."""
    if git.common_folder in path.parents:
        return copy.folder / path.relative_to(git.common_folder)
    if git.top in path.parents:
        return copy.top / path.relative_to(git.top)
    return path
