"""Examines one root. It makes no commit, runs no test and calls no model."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from pcheck.api.diagnosis.hook import examine_hook
from pcheck.api.diagnosis.items import Diagnosis, Health, Item
from pcheck.api.diagnosis.stores import examine_stores
from pcheck.api.workspaces import Folder, open_workspace
from pcheck.engine.workspace import Workspace
from pcheck.host import models, trust
from pcheck.model.errors import PcheckError
from pcheck.testing import runners

_GIT_WITH_MERGE_TREE = (2, 38)
_GIT_WITH_HOOK_RUN = (2, 36)
# Words that the shell itself understands, so that they need no program.
_SHELL_WORDS = ("cd", ".", "source", "export", "set", "exec", "if", "for", "exit", "eval", "ulimit", "unset")


def doctor(folder: Folder = ".") -> Diagnosis:
    """Says what is set up and what is not. To prove that the git hook fires, it has git run it."""
    workspace = open_workspace(folder, trusted=True)
    version = _git_version()
    has_hook_run = version is not None and version >= _GIT_WITH_HOOK_RUN
    items = (
        _git(workspace, version),
        _attempt("protocol", lambda: _protocol(workspace), "Run `pcheck validate`, and correct the file."),
        _attempt("hook", lambda: examine_hook(workspace, has_hook_run), "Run `pcheck hook install`."),
        _attempt("test_command", lambda: _test_command(workspace)),
        _attempt("trust", lambda: _trust(workspace)),
        _attempt("model", lambda: _model(workspace), "Correct the variable, or unset it."),
        *examine_stores(workspace),
    )
    return Diagnosis(items)


def _attempt(name: str, examine: Callable[[], Item], fix: str | None = None) -> Item:
    """With no fix, the error is one that another item reports, such as a protocol that cannot be loaded."""
    try:
        return examine()
    except (PcheckError, OSError) as error:
        if fix:
            return Item(name, Health.BROKEN, str(error), fix)
        return Item(name, Health.UNKNOWN, str(error), "Repair that file, then run `pcheck doctor` again.")


def _git_version() -> tuple[int, ...] | None:
    try:
        said = subprocess.run(["git", "--version"], capture_output=True, text=True).stdout
    except OSError:
        return None
    found = re.search(r"\d+(\.\d+)+", said)
    return tuple(map(int, found[0].split("."))) if found else None


def _git(workspace: Workspace, version: tuple[int, ...] | None) -> Item:
    upgrade = "Install git 2.38 or later."
    if version is None:
        return Item("git", Health.BROKEN, "git could not be started.", upgrade)
    name = "git " + ".".join(map(str, version))
    if version < _GIT_WITH_MERGE_TREE:
        detail = f"{name} lacks `merge-tree --write-tree`, which the hook needs to judge a merge."
        return Item("git", Health.BROKEN, detail, upgrade)
    if not workspace.git:
        detail = f"{name} is installed, but {workspace.root} is in no repository. Cycles need one."
        return Item("git", Health.OFF, detail, "Run `git init`.")
    try:
        workspace.git.run("rev-parse", "--git-dir")
    except PcheckError as error:
        return Item("git", Health.BROKEN, str(error), "Run `git status`, and do what it says.")
    return Item("git", Health.OK, f"{name} is new enough.")


def _protocol(workspace: Workspace) -> Item:
    names = [protocol.name for protocol in (*workspace.catalog.own_protocols, *workspace.catalog.applicable)]
    if not names:
        detail = "There is no checks.yaml and no known spec layout. Cycles need neither."
        return Item("protocol", Health.OFF, detail, "Run `pcheck init` to start one.")
    return Item("protocol", Health.OK, f"These load: {', '.join(dict.fromkeys(names))}.")


def _test_command(workspace: Workspace) -> Item:
    catalog = workspace.catalog
    named = catalog.test_command(catalog.for_cycle(catalog.default_cycle))
    commands = [named] if named else runners.test_commands(workspace.files)
    if not commands:
        fix = 'Add tests, or set "test_command" in .pcheck/checks.yaml.'
        return Item("test_command", Health.OFF, f"{runners.NONE_FOUND}.", fix)
    for command in commands:
        if program := _missing_program(command, workspace.root):
            fix = f'Install {program}, or set "test_command" in .pcheck/checks.yaml.'
            return Item(
                "test_command", Health.BROKEN, f"`{command}` needs {program}, which is not found.", fix
            )
    shown = " and ".join(f"`{command}`" for command in commands)
    return Item("test_command", Health.OK, f"The tests are run with {shown}.")


def _missing_program(command: str, root: Path) -> str | None:
    """Only a plain first word is looked up. What a longer script needs cannot be told without running it."""
    try:
        words = [word for word in shlex.split(command) if not re.match(r"(?!PATH=)\w+=", word)]
    except ValueError:
        return None
    if not words or words[0] in _SHELL_WORDS or not re.fullmatch(r"[\w./ +-]+", words[0]):
        return None
    program = shutil.which(root / words[0] if "/" in words[0] else words[0])
    if not program:
        return words[0]
    if words[1:3] == ["-m", "pytest"] and not _has_pytest(program, root):
        return f"pytest for {words[0]}"
    return None


def _has_pytest(python: str, root: Path) -> bool:
    code = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pytest'))"
    return subprocess.run([python, "-B", "-c", code], cwd=root, capture_output=True).returncode == 0


def _trust(workspace: Workspace) -> Item:
    if workspace.is_trusted():
        return Item("trust", Health.OK, "The editor may run this folder's commands.")
    detail = "This folder is not trusted, so the editor runs none of its commands."
    if trust.trusted_commands(workspace.root) is not None:
        detail = "This folder's commands have changed since it was trusted, so the editor runs none of them."
    return Item("trust", Health.OFF, detail, "Run `pcheck trust`.")


def _model(workspace: Workspace) -> Item:
    models.deadline_seconds()  # Raises if the variable is malformed.
    if not models.is_configured():
        detail = "No model is set up, so rules and sign-offs decide questions."
        return Item("model", Health.OFF, detail, "Set ANTHROPIC_API_KEY to let Claude decide them.")
    try:
        chosen = next((each.model for each in workspace.catalog.applicable if each.model), None)
    except PcheckError:
        chosen = None
    detail = f"Credentials are set for {models.model_name(chosen)}. They were not tried."
    return Item("model", Health.OK, detail)
