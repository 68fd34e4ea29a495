"""What cargo and tox have built of a project's dependencies, which one run in a scratch checkout leaves to the next.

Both build the project's own code again, since each file of a new layout is newer than what they made.
"""

from collections.abc import Iterable
from pathlib import Path

from pcheck.host.temporary import remove_tree

# Each folder's name, and a file in it which shows that the tool made it.
_MARKS = {"target": ".rustc_info.json", ".tox": "*/.tox-info.json"}


class BuildCaches:
    def __init__(self, folder: Path) -> None:
        """`folder` holds them while the checkout's content is replaced."""
        self._folder = folder
        self._set_aside: dict[Path, Path] = {}

    def set_aside(self, folders: Iterable[Path]) -> None:
        """Takes them out of these folders of the checkout."""
        self._folder.mkdir(exist_ok=True)
        for folder in folders:
            for name, mark in _MARKS.items():
                cache = folder / name
                if cache.is_dir() and cache.resolve() == cache and any(cache.glob(mark)):
                    self._set_aside[cache] = cache.rename(self._folder / str(len(self._set_aside)))

    def put_back(self) -> None:
        for cache, place in self._set_aside.items():
            # A link in the new content could lead out of the checkout.
            if cache.parent.is_dir() and cache.resolve() == cache and not cache.is_file():
                remove_tree(cache)
                place.rename(cache)
        self._set_aside = {}
        remove_tree(self._folder)
