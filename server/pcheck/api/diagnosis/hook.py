"""Whether the git hooks fire pcheck, shown by running them."""

from pcheck.api.diagnosis.items import Health, Item
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import excerpt
from pcheck.psm.hooks.places import active_folder, root_name
from pcheck.psm.hooks.probe import probe
from pcheck.psm.hooks.state import (
    INSTALL,
    NEEDED_HOOKS,
    HookState,
    HookStatus,
    has_first_format,
    hook_status,
    runs_block_first,
)


def examine_hook(workspace: Workspace, has_hook_run: bool) -> Item:
    git = workspace.git
    if not git:
        return Item("hook", Health.OFF, "There is no repository to hold a hook.", "Run `git init`.")
    folder, root = active_folder(git), root_name(git, workspace.root)
    status = hook_status(git, workspace.root)
    for hook, loss in NEEDED_HOOKS.items():
        probed = probe(folder, hook, root, has_hook_run=has_hook_run)
        if probed.fired:
            continue
        if hook == "pre-commit" and status.state is HookState.NOT_INSTALLED:
            return Item("hook", Health.BROKEN, f"The git hook is not installed, so {loss}.", INSTALL)
        if (
            probed.failure
            and _may_be_the_teams(probed.failure, status)
            and not runs_block_first(folder, hook)
        ):
            detail = f"The {hook} hook failed before it reached pcheck: {excerpt(probed.failure, 200)}"
            return Item("hook", Health.UNKNOWN, detail, INSTALL)
        detail = f"Git's {hook} hook does not fire pcheck, so {loss}."
        if probed.failure:
            detail += f" It said: {excerpt(probed.failure, 200)}"
        return Item("hook", Health.BROKEN, detail, INSTALL)
    detail = "Git ran the pre-commit and commit-msg hooks, and pcheck answered both."
    if has_first_format(git):
        fix = "An earlier pcheck wrote them, and may have switched off a hook of yours. " + INSTALL
        return Item("hook", Health.OK, detail, fix)
    return Item("hook", Health.OK, detail)


def _may_be_the_teams(failure: str, status: HookStatus) -> bool:
    """A lint that fails today says nothing about whether pcheck would run after it."""
    return status.state is HookState.INSTALLED and "pcheck: " not in failure
