"""Finds the root that a path belongs to."""

from pathlib import Path

from pcheck.config.catalog import Catalog
from pcheck.config.loader import ConfigError
from pcheck.config.sources import bundled_layouts
from pcheck.host.files import Files


def find_root(start: Path) -> Path | None:
    """The nearest folder, upward, with a `.pcheck`, a protocol file, a known layout or a `.git`.

    The inside of a layout can look like a root: `openspec/` holds `specs/*/spec.md`, as a Spec Kit root does.
    So a folder gives way to an outer one whose own layout or protocols it is part of.
    """
    nearest = None
    for folder in (start, *start.parents):
        is_firm = (folder / ".pcheck").is_dir() or (folder / ".git").exists()
        if nearest is None:
            if is_firm or _marks(folder):
                nearest = folder
        elif nearest.relative_to(folder).parts[0] in _marks(folder):
            nearest = folder
        if is_firm:
            break
    return nearest


def _marks(folder: Path) -> set[str]:
    """The entries of the folder that make it a root."""
    files = Files(folder)
    patterns = {pattern for layout in bundled_layouts().values() for pattern in layout}
    paths = [match[0] for pattern in patterns if (match := next(files.walk(pattern), None))]
    try:
        paths += [source.path for source in Catalog(files).own]
    except ConfigError as error:
        paths += [problem.place.path for problem in error.problems]
    return {path.partition("/")[0] for path in paths}
