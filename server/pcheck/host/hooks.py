"""Installs git hooks beside whatever is there already."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from pcheck.host.files import read_bytes
from pcheck.host.git import Git
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError

HOOKS = ("pre-commit", "commit-msg", "post-commit")
_MARK = "# Written by `pcheck hook install`; `pcheck hook uninstall` restores what was here."
_OURS = re.compile(r"^.*# pcheck hook\n?", re.M)
_SCRIPT = """\
#!/bin/sh
{mark}
if [ -x "$0.before-pcheck" ]; then "$0.before-pcheck" "$@" || exit; fi
{path}"""


def _folder(git: Git) -> tuple[Path, bool]:
    """Where hooks go, and whether husky owns them: it rewrites its own folder, and runs the files beside it."""
    folder = git.top / git.run("rev-parse", "--git-path", "hooks")
    is_husky = folder.parts[-2:] == (".husky", "_")
    return folder.parent if is_husky else folder, is_husky


def _line(git: Git, root: Path, hook: str) -> str:
    where = [] if root == git.top else ["-C", root.relative_to(git.top).as_posix()]
    argument = ' "$1"' if hook == "commit-msg" else ""
    return f"{shlex.join(['pcheck', 'hook', hook, *where])}{argument} || exit # pcheck hook\n"


def _text(path: Path) -> str:
    return read_bytes(path, str(path), 2**28).decode("utf-8", "surrogateescape") if path.exists() else ""


def _write(path: Path, text: str, mode: int) -> None:
    write_atomically(path, text.encode("utf-8", "surrogateescape"), mode)


def install(git: Git, root: Path) -> Iterator[Path]:
    folder, is_husky = _folder(git)
    # A git client started from the desktop has a short PATH. A hook that may be committed gets no local path.
    is_private = folder.resolve().is_relative_to(git.common_folder)
    program_folder = Path(sys.argv[0]).resolve().parent.as_posix()
    # Git's sh spells C:/ as /C/, since a colon parts the entries of PATH.
    program_folder = re.sub(r"^(\w):/", r"/\1/", program_folder)
    extra = f'PATH="$PATH":{shlex.quote(program_folder)}\n' if is_private else ""
    for hook in HOOKS:
        path, line = folder / hook, _line(git, root, hook)
        text, mode = _text(path), path.stat().st_mode & 0o777 if is_husky and path.exists() else 0o755
        if not is_husky and _MARK not in text:
            if path.exists() or path.is_symlink():
                if (kept := folder / f"{hook}.before-pcheck").exists():
                    raise PcheckError(f"{kept} is in the way; move it, then install again")
                path.rename(kept)
            text = _SCRIPT.format(mark=_MARK, path=extra)
        if line not in text:
            if text and not text.endswith("\n"):
                text += "\n"
            _write(path, text + line, mode)
        yield path


def uninstall(git: Git, root: Path) -> Iterator[Path]:
    folder, _ = _folder(git)
    for hook in HOOKS:
        path, line = folder / hook, _line(git, root, hook)
        if line not in (text := _text(path)):
            continue
        rest = text.replace(line, "")
        if _OURS.search(rest) or (rest.strip() and _MARK not in rest):
            _write(path, rest, path.stat().st_mode & 0o777)
        elif (kept := folder / f"{hook}.before-pcheck").exists() or kept.is_symlink():
            kept.replace(path)
        else:
            path.unlink()
        yield path
