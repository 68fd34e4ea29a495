"""The hooks that pcheck's first release wrote: one line for each root, at the end of a script."""

import os
import re
from pathlib import Path

from pcheck.psm.hooks.edits import Edits, text_of
from pcheck.psm.hooks.places import is_lefthook_script, is_pre_commit_script
from pcheck.psm.hooks.script import SHEBANG, roots_called

_LINE = re.compile(r"^pcheck hook .* \|\| exit # pcheck hook$\n?", re.M)
_MARK = "# Written by `pcheck hook install`; `pcheck hook uninstall` restores what was here.\n"
_RUNS_EARLIER = 'if [ -x "$0.before-pcheck" ]; then "$0.before-pcheck" "$@" || exit; fi\n'
_PATH_LINE = re.compile(r'^PATH="\$PATH":.*\n', re.M)


def roots_in(text: str, hook: str) -> list[str]:
    return roots_called("".join(_LINE.findall(text)), hook)


def remove(path: Path, hook: str, edits: Edits, only_root: str | None = None) -> None:
    """Takes out pcheck's lines. With the last of them, the hook that was there before comes back."""
    text = rest = text_of(path)
    for line in _LINE.findall(text):
        if only_root is None or roots_called(line, hook) == [only_root]:
            rest = rest.replace(line, "")
    if rest == text:
        return
    if not rest.strip():
        edits.remove(path)
    elif _LINE.search(rest) or _MARK not in rest:
        edits.write(path, rest)
    elif _PATH_LINE.sub("", rest, count=1) == SHEBANG + _MARK + _RUNS_EARLIER:
        _restore(path, hook, edits)
    else:
        edits.write(path, rest.replace(_MARK, ""))  # Someone has added lines of their own.


def _restore(path: Path, hook: str, edits: Edits) -> None:
    earlier = path.with_name(f"{hook}.before-pcheck")
    text = text_of(earlier)
    if not os.path.lexists(earlier):
        edits.remove(path)
    elif path.name != hook and (is_pre_commit_script(text) or is_lefthook_script(text)):
        # The manager has written its script anew, and must not find an old copy to run.
        edits.remove(earlier)
        edits.remove(path)
    else:
        edits.move(earlier, path)
