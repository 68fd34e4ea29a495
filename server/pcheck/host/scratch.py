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


def borrow(installed: Path, top: Path, scratch: Path) -> None:
    """Links installed packages into another checkout. An npm workspace's own must lead to that checkout's."""
    packages = [*installed.glob("[!@]*"), *installed.glob("@*/*")] if installed.name == "node_modules" else []
    targets = {package: package.resolve() for package in packages}
    own = {
        package: scratch / target.relative_to(top)
        for package, target in targets.items()
        if target.is_relative_to(top) and "node_modules" not in target.relative_to(top).parts
    }
    for package in packages if own else [installed]:
        link = scratch / package.relative_to(top)
        link.parent.mkdir(parents=True, exist_ok=True)
        link_or_copy(link, own.get(package, package))


def remove_tree(folder: Path) -> None:
    """Windows will not delete a read-only file, which each of git's objects is."""
    for path in folder.rglob("*") if sys.platform == "win32" else ():
        with suppress(OSError):
            path.chmod(stat.S_IWRITE)
    shutil.rmtree(folder, ignore_errors=True)
