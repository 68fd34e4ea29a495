"""The source files of a root, told apart into tests and code."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Sources:
    paths: Collection[str]
    test_files: Collection[str]
    read: Callable[[str], str | None]

    def is_helper(self, path: str, importer: str) -> bool:
        """A helper that has a file of tests named after it is the code of those tests."""
        tested = re.sub(r"^test_|_test$", "", PurePosixPath(importer).name.partition(".")[0])
        return path in self.test_files and PurePosixPath(path).name.partition(".")[0] != tested
