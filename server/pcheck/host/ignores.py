"""The .gitignore files above a folder. They are read here because git may not be run in an untrusted folder."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class Ignores:
    specs: tuple[tuple[str, "GitIgnoreSpec"], ...] = ()

    def entering(self, root: Path, folder: str) -> "Ignores":
        path = root / folder / ".gitignore"
        with suppress(OSError, ValueError):
            if path.is_file() and not path.is_symlink():
                from pathspec import GitIgnoreSpec  # Slow to load.

                lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
                return Ignores((*self.specs, (folder, GitIgnoreSpec.from_lines(lines))))
        return self

    def exclude(self, folder: str) -> bool:
        return any(spec.match_file(folder[len(base) :].lstrip("/") + "/") for base, spec in self.specs)
