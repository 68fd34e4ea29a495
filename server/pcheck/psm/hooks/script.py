"""The block of shell that pcheck puts at the top of a hook.

The block runs its own file a second time, and steps aside in that run. So the rest of the file has the name,
folder, arguments and input that it always had, and no `exit` or `exec` in it can skip pcheck.
"""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress

HOOKS = ("pre-commit", "commit-msg", "post-commit")
TOP = "."
"""A root is named by its path from the top of the repository. This is the top itself."""
PROBE_VARIABLE = "PCHECK_HOOK_PROBE"
SHEBANG = "#!/bin/sh\n"
CREATED = "# pcheck created this file. Lines added below run before pcheck does.\n"

_START = "# >>> Added by `pcheck hook install`. It runs the rest of this file, then pcheck.\n"
_END = "# <<< `pcheck hook uninstall` removes this block.\n"
_BLOCK = """\
case "${{0##*[/\\\\]}}" in {hook} | {hook}.*)
  if [ "${{PCHECK_INSIDE_HOOK-}}" != "$PWD:{hook}" ]; then
    if [ -z "${{{probe}-}}" ]; then
      PCHECK_INSIDE_HOOK="$PWD:{hook}" {launcher}"$0" "$@" || {on_failure}
    fi
    if pcheck_folder=$(cat "$(git rev-parse --git-common-dir)/pcheck-hooks/program-folder" 2>/dev/null); then
      PATH="$PATH:$pcheck_folder"
{elsewhere}
    fi
{calls}
    exit 0
  fi
esac
"""
_IN_ANOTHER_REPOSITORY = """\
    else
      exit 0 # pcheck was not installed for this repository."""
_IN_ANOTHER_CLONE = """\
    elif ! command -v pcheck >/dev/null; then
      echo "pcheck is not on PATH, so its {hook} hook was skipped." >&2
      exit 0"""

KEEPS_TRAILERS_LAST = rf"""# The pre-commit framework runs commit-msg.legacy before the team's
# checks, which must not see pcheck's trailers. So when `pre-commit install` has written
# commit-msg anew, pcheck's block is copied back into that script.
pcheck_script="$(dirname "$0")/commit-msg"
if [ -z "${{{PROBE_VARIABLE}-}}" ] && [ ! -L "$pcheck_script" ] && [ -x "$pcheck_script.legacy" ] &&
  grep -qs '^ARGS=(hook-impl' "$pcheck_script" && ! grep -q '^# >>> Added by .pcheck' "$pcheck_script" &&
  grep -q '^# >>> Added by .pcheck' "$pcheck_script.legacy"; then
  cp -p "$pcheck_script" "$pcheck_script.$$" && {{
    sed -n 1p "$pcheck_script" &&
      sed -n '/^# >>> Added by .pcheck/,/^# <<< .pcheck/p' "$pcheck_script.legacy" &&
      sed 1d "$pcheck_script"
  }} >"$pcheck_script.$$" && mv -f "$pcheck_script.$$" "$pcheck_script" || rm -f "$pcheck_script.$$"
fi
"""
"""Shell for the pre-commit hook, which git runs before it reads commit-msg."""

_BLOCKS = re.compile(f"^{re.escape(_START)}.*?^{re.escape(_END)}", re.M | re.S)
_SHELL_SHEBANG = re.compile(r"#! *(\S*/env +(-S +)?)?(\S*/)?(sh|bash|dash|ash|ksh|zsh)( [^\r\n]*)?\n")
# A script that starts in the shell and hands itself to another language, which could not read the block.
_HANDS_ITSELF_OVER = re.compile(r"\bexec\b.*\$\{?0\}?\"?\s")
_ENDS_THE_SCRIPT = re.compile(r"(exit\b|exec +[^\d<> ])")


def call(hook: str, root: str) -> str:
    """The command that runs pcheck for one root."""
    words = ["pcheck", "hook", hook]
    if root != TOP:
        words += ["-C", root]
    argument = ' "$1"' if hook == "commit-msg" else ""
    return shlex.join(words) + argument


def block(
    hook: str, roots: Sequence[str], *, is_committed: bool = False, launcher: str = "", first: str = ""
) -> str:
    """`launcher` goes before the file's name to run it again. `first` is shell to run before all else."""
    calls = []
    for root in roots:
        # A branch or a linked worktree may lack the root's folder.
        guard = "" if root == TOP else f"[ ! -d {shlex.quote(root)} ] || "
        calls.append(f"    {guard}{call(hook, root)} || exit")
    body = _BLOCK.format(
        hook=hook,
        probe=PROBE_VARIABLE,
        launcher=launcher,
        # The commit is already made when post-commit runs, so pcheck must hear of it in any case.
        on_failure="true" if hook == "post-commit" else "exit",
        elsewhere=_IN_ANOTHER_CLONE.format(hook=hook) if is_committed else _IN_ANOTHER_REPOSITORY,
        calls="\n".join(calls),
    )
    return _START + first + body + _END


def can_hold_block(text: str) -> bool:
    """Whether this is a shell script. Git gives a file with no `#!` line to the shell."""
    if not text or "\0" in text or _HANDS_ITSELF_OVER.search(text):
        return False
    return not text.startswith("#!") or bool(_SHELL_SHEBANG.match(text))


def with_block(text: str, new_block: str) -> str:
    at = _after_shebang(text)
    return text[:at] + new_block + text[at:]


def without_blocks(text: str) -> str:
    return _BLOCKS.sub("", text)


def blocks_in(text: str) -> str:
    return "".join(_BLOCKS.findall(text))


def starts_with_block(text: str) -> bool:
    return bool(_BLOCKS.match(text, _after_shebang(text)))


def needs_program_folder(text: str) -> bool:
    return _IN_ANOTHER_REPOSITORY in text


def _after_shebang(text: str) -> int:
    return text.find("\n") + 1 if text.startswith("#!") else 0


def roots_called(text: str, hook: str) -> list[str]:
    """The roots for which a script or a configuration runs pcheck, apart from comments and dead code."""
    command = re.compile(rf"\b(?:pcheck|git[- ]protocol)[\"']? +(?:-C +(\S+) +)?hook +{hook}\b(.*)")
    roots = []
    for line in text.split("\n"):
        found = command.search(line)
        if found and not line.lstrip().startswith(("#", "echo ")):
            roots.append(found[1] or _root_among(found[2]))
        elif _ENDS_THE_SCRIPT.match(line):
            break
    return roots


def _root_among(arguments: str) -> str:
    with suppress(ValueError, IndexError):
        words = shlex.split(arguments, comments=True)
        return words[words.index("-C") + 1].removeprefix("./").rstrip("/")
    return TOP
