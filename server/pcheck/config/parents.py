"""Reads the file that `extends` names by its path, in the repository or in an installed Python package."""

import importlib.util
import posixpath
from pathlib import Path

from pcheck.config.sources import PACKAGE_PREFIX, SHARED_NAME, YAML_SUFFIXES, Source, source_of
from pcheck.formats.text import decode
from pcheck.formats.wording import series
from pcheck.host.files import Files, read_bytes
from pcheck.model.errors import ConfigError, UnreadableError
from pcheck.model.report import Problem


def read_parent(source: Source, files: Files) -> Source:
    """For a source that `extends_file`. A parent that cannot be read is a problem at the `extends` line."""
    word = source.tree.scalars("extends")[0]
    try:
        if word.value.startswith(PACKAGE_PREFIX):
            package, _, path = word.value.removeprefix(PACKAGE_PREFIX).partition("/")
            return _from_package(package, path or SHARED_NAME, files)
        if source.package:
            path = posixpath.join(posixpath.dirname(source.path_in_package), word.value)
            return _from_package(source.package, path, files)
        return _from_repository(source, word.value, files)
    except UnreadableError as error:
        raise ConfigError([Problem(word.inner, f'cannot extend "{word.value}": {error}')]) from None


def candidate_paths(source: Source) -> list[str]:
    """Where in the repository a source's parent is looked for: beside the source, then from the root."""
    written = source.tree.string("extends") or ""
    if source.package or written.startswith(PACKAGE_PREFIX) or not written.endswith(YAML_SUFFIXES):
        return []
    paths = (posixpath.join(folder, written) for folder in (posixpath.dirname(source.path), ""))
    return [path for path in dict.fromkeys(map(posixpath.normpath, paths)) if _stays_inside(path)]


def _stays_inside(path: str) -> bool:
    return not posixpath.isabs(path) and path.split("/")[0] != ".." and "\0" not in path


def _from_repository(source: Source, written: str, files: Files) -> Source:
    if not written.endswith(YAML_SUFFIXES):
        raise UnreadableError("it is not the path of a .yaml or .yml file; name a file, or a protocol")
    paths = candidate_paths(source)
    if not paths:
        raise UnreadableError(
            "the path must be relative, and stay inside the root; copy the file into the root"
        )
    for path in paths:
        if files.exists(path):
            return source_of(path, files.read(path).content)
    raise UnreadableError(
        f"there is no file {series(paths, 'or')} in the root; create it, or correct the path"
    )


def _from_package(package: str, path: str, files: Files) -> Source:
    path = posixpath.normpath(path)
    if not _stays_inside(path) or not path.endswith(YAML_SUFFIXES):
        raise UnreadableError("the path must be that of a .yaml or .yml file inside the package")
    for folder in _package_folders(package):
        file = Path(folder, path)
        files.watch(file)
        if file.is_file():
            content = decode(read_bytes(file, str(file)), str(file))
            return source_of(file.as_posix(), content, package, path)
    raise UnreadableError(
        f'the package "{package}" has no file {path}; correct the path, or upgrade the package'
    )


def _package_folders(package: str) -> list[str]:
    """Python finds a top-level package without running it. For a dotted name it would import the parent."""
    if not package.isidentifier():
        raise UnreadableError(
            f'"{package}" is not the import name of a top-level package; '
            'write it as in "package:team_rules/checks.yaml"'
        )
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        spec = None
    if not spec or not spec.submodule_search_locations:
        raise UnreadableError(
            f'no package "{package}" is installed; install it in the same environment as pcheck'
        )
    return list(spec.submodule_search_locations)
