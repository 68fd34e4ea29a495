"""The source files of a root, told apart into tests and code."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from pcheck.model.cached import cached_property


@dataclass(frozen=True)
class Sources:
    paths: Collection[str]
    test_files: Collection[str]
    read: Callable[[str], str | None]

    def is_helper(self, path: str, importer: str) -> bool:
        """A helper that has a file of tests named after it is the code of those tests."""
        tested = re.sub(r"^test_|_test$", "", PurePosixPath(importer).name.partition(".")[0])
        return path in self.test_files and PurePosixPath(path).name.partition(".")[0] != tested

    @cached_property
    def python_modules(self) -> dict[str, list[str]]:
        """The files by each name under which they could be imported, since any folder may be on the path."""
        found: dict[str, list[str]] = defaultdict(list)
        for path in self.paths:
            if path.endswith(".py"):
                parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
                for start in range(len(parts)):
                    found[".".join(parts[start:])].append(path)
        return dict(found)

    @property
    def code_modules(self) -> dict[str, list[str]]:
        """The same for the code alone."""
        modules = self.python_modules.items()
        return {
            name: code for name, paths in modules if (code := [p for p in paths if p not in self.test_files])
        }
