"""lefthook writes its scripts anew whenever it syncs, so a block in one of them does not last.

Each script that it writes reads the file named by its `rc` setting. pcheck puts its blocks in such a file, and
names it in lefthook's local configuration, which is for one clone and is not committed.
"""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from pcheck.host.git import Git
from pcheck.psm.hooks import script
from pcheck.psm.hooks.edits import CannotInstallError, Edits, text_of
from pcheck.psm.hooks.places import HooksFolder, own_folder

RC = '"$(git rev-parse --git-common-dir)/pcheck-hooks/lefthook.sh"'
_NOTE = "# Added by `pcheck hook install`; `pcheck hook uninstall` removes it and the next line.\n"
_ADDED = re.compile(f"^{re.escape(_NOTE)}.*\n", re.M)
_SETS_RC = re.compile(r"""^(rc|\s*"rc") *[:=]""", re.M)
_SCRIPT_READS_RC = re.compile(r"^\[ -f .* \] && \. ", re.M)
_YAML_START = re.compile(r"((#.*|---\s*?| *)\r?\n)*")
_TEAM_RC = r"""# lefthook reads only one rc file, so this one reads the team's too.
pcheck_team_rc=$(
  cat lefthook.* .lefthook.* .config/lefthook.* 2>/dev/null | tr -d '\r' |
    sed -n -E 's/^(rc| *"rc") *[:=] *//p' | sed -E -e 's/ +#.*//' -e 's/,$//' \
      -e "s/^'(.*)'\$/\\1/" -e t -e 's/^"(.*)"$/\1/' -e 's/\\"/"/g' | head -n 1
)
if [ -n "$pcheck_team_rc" ]; then eval "if [ -f $pcheck_team_rc ]; then . $pcheck_team_rc; fi"; fi
"""
_SETTING = f"{_NOTE}rc: '{RC}'\n"
_KEEPS_SETTING = """\
# A sync in a new worktree, or after `git clean -x`, would drop pcheck for want of this local setting.
if [ -z "${{{probe}-}}$(ls lefthook-local.* .lefthook-local.* .config/lefthook-local.* 2>/dev/null)" ] &&
  [ -f {team} ] && git check-ignore -q {local}; then
  printf '%s\\n' {lines} >{local}
fi
"""


def rc_file(git: Git) -> Path:
    return own_folder(git) / "lefthook.sh"


def configurations(git: Git, name: str = "lefthook") -> list[Path]:
    paths = (
        git.top / f"{prefix}{name}.{suffix}"
        for suffix in ("yml", "yaml", "json", "jsonc", "toml")
        for prefix in ("", ".", ".config/")
    )
    return [path for path in paths if path.is_file()]


def local_configurations(git: Git) -> list[Path]:
    return configurations(git, "lefthook-local")


def _local_beside(team: Path) -> Path:
    return team.with_name(f"{team.stem}-local.yml")


def keeping_setting(git: Git) -> str:
    """Shell that writes the local configuration wherever it is missing."""
    team = configurations(git)
    if not team:
        return ""
    return _KEEPS_SETTING.format(
        probe=script.PROBE_VARIABLE,
        team=team[0].relative_to(git.top).as_posix(),
        local=_local_beside(team[0]).relative_to(git.top).as_posix(),
        lines=shlex.join(_SETTING.splitlines()),
    )


def reads_our_rc(text: str) -> bool:
    return RC in script.without_blocks(text)


def install(folder: HooksFolder, roots: Sequence[str], edits: Edits) -> Path:
    git = folder.git
    team, own = configurations(git), local_configurations(git)
    local = own[0] if own else _local_beside(team[0])
    text = text_of(local)
    if _SETS_RC.search(text) or _has_rc_from_elsewhere(folder):
        raise CannotInstallError(
            "lefthook replaces other hooks when it syncs, and the `rc` setting that pcheck needs is taken"
        )
    if local.is_symlink() or git.run("ls-files", "--", str(local)):
        raise CannotInstallError(f"lefthook replaces other hooks when it syncs, and {local} is shared")
    edits.write(local, _with_rc(local, text), 0o644)
    if git.ask("check-ignore", "--", str(local)) is None:
        exclude = _exclude_file(git)
        line = f"/{local.relative_to(git.top).as_posix()}\n"
        edits.write(exclude, _NOTE + line + text_of(exclude), 0o644)
    blocks = "".join(script.block(hook, roots) for hook in script.HOOKS)
    # A block runs the script again and then exits, so the team's rc, which follows it, is read in that run only.
    edits.write(rc_file(git), keeping_setting(git) + blocks + _TEAM_RC, 0o644)
    return local


def remove(git: Git, edits: Edits) -> None:
    local = [path for worktree in _worktrees(git) for path in local_configurations(worktree)]
    for path in (*local, _exclude_file(git)):
        rest, count = _ADDED.subn("", text_of(path))
        if count and rest:
            edits.write(path, rest)
        elif count:
            edits.remove(path)
    # A script that lefthook wrote names this file until the next sync, and the team's rc must be read till then.
    scripts = map(text_of, (git.common_folder / "hooks").glob("*"))
    if rc_file(git).exists() and any(map(reads_our_rc, scripts)) and _team_sets_rc(git):
        edits.write(rc_file(git), _TEAM_RC, 0o644)
    else:
        edits.remove(rc_file(git))


def _worktrees(git: Git) -> list[Git]:
    lines = git.run("worktree", "list", "--porcelain").split("\n")
    tops = [Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")]
    return [Git(top, git.folder) for top in dict.fromkeys([git.top, *tops])]


def _exclude_file(git: Git) -> Path:
    return (git.common_folder / "info/exclude").resolve()


def _team_sets_rc(git: Git) -> bool:
    return any(_SETS_RC.search(text_of(path)) for path in configurations(git))


def _has_rc_from_elsewhere(folder: HooksFolder) -> bool:
    """An `rc` from an extended or remote configuration, which pcheck's file could not find."""
    scripts = (text_of(folder.path / hook) for hook in script.HOOKS)
    reads_one = any(_SCRIPT_READS_RC.search(text) and not reads_our_rc(text) for text in scripts)
    return reads_one and not _team_sets_rc(folder.git)


def _with_rc(path: Path, text: str) -> str:
    if path.suffix == ".toml":
        return f"{_NOTE}rc = '{RC}'\n{text}"
    start = _YAML_START.match(text)
    at = start.end() if start else 0
    if path.suffix not in (".yml", ".yaml") or not re.match(r"""[\w"'#]|\Z""", text[at:]):
        raise CannotInstallError(
            f"lefthook replaces other hooks when it syncs, and pcheck cannot add a line to {path}"
        )
    return f"{text[:at]}{_SETTING}{text[at:]}"
