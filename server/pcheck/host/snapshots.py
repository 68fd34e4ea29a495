"""The content that a journal's entries are about, kept for as long as they are of use."""

import shutil
from collections.abc import Collection
from pathlib import Path

from pcheck.host.temporary import remove_tree
from pcheck.model.errors import StoreError


class SnapshotStore:
    """For each journal and each tree, a folder with those of the tree's git objects that the repository lacks."""

    def __init__(self, state_folder: Path) -> None:
        self._state_folder = state_folder
        self._folder = state_folder / "snapshots"
        self._version_1 = state_folder / "objects"

    def object_folders(self) -> list[Path]:
        folders = [self._version_1, *self._folder.glob("*/*")]
        return [folder for folder in folders if folder.is_dir() and not folder.suffix]

    def keep(self, journal: Path, tree: str, objects: Path) -> None:
        """Hold the journal's lock."""
        folder = self._folder / journal.stem / tree
        if folder.exists():
            return
        unfinished = folder.with_suffix(".unfinished")
        remove_tree(unfinished)
        try:
            shutil.copytree(objects, unfinished, copy_function=_copy_or_stop)
            unfinished.rename(folder)
        except OSError as error:
            raise StoreError(f"{self._folder} cannot be written: {error.strerror}") from None
        finally:
            remove_tree(unfinished)

    def keep_only(self, journal: Path, trees: Collection[str]) -> None:
        """Drops the journal's other trees, and all those of journals that are gone. Hold the journal's lock."""
        for folder in (self._folder / journal.stem).glob("*"):
            if folder.name not in trees:
                remove_tree(folder)
        kind = journal.name.partition(".")[0]
        for folder in self._folder.glob(f"{kind}.*"):
            if not (self._state_folder / f"{folder.name}.jsonl").exists():
                remove_tree(folder)

    def drop_version_1(self) -> None:
        """Format 1 kept every tree in one folder, which can go once no open cycle began with it."""
        remove_tree(self._version_1)


def _copy_or_stop(source: str, target: str) -> None:
    """`copytree` would go on after a failure, and report a list of them with no cause to name."""
    try:
        shutil.copyfile(source, target)
    except OSError as error:
        raise StoreError(
            f"the content cannot be stored in {Path(target).parents[3]}: {error.strerror}"
        ) from None
