"""Filling and removing scratch folders, where Windows differs."""

import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path


def link_or_copy(link: Path, target: Path) -> None:
    try:
        link.symlink_to(target, target.is_dir())
    except OSError:  # Windows allows links only in developer mode.
        (shutil.copytree if target.is_dir() else shutil.copy)(target, link)


def remove_tree(folder: Path) -> None:
    """Windows will not delete a read-only file, which each of git's objects is."""
    for path in folder.rglob("*") if sys.platform == "win32" else ():
        with suppress(OSError):
            path.chmod(stat.S_IWRITE)
    shutil.rmtree(folder, ignore_errors=True)
