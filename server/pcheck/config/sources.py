"""Which files are protocols, and what they are called."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from pcheck.config.hints import keys_of
from pcheck.formats import patterns
from pcheck.formats.text import Text, decode
from pcheck.formats.yaml_tree import Map, Sequence, read_yaml
from pcheck.host import bundled
from pcheck.model.cached import cached_property
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.protocol import Definition
from pcheck.model.report import Problem

MAIN = ".pcheck/checks.yaml"
SHARED_NAME = "checks.yaml"
LOCATIONS = (MAIN, SHARED_NAME, "protocols/*/checks.yaml", "codev/protocols/*/checks.yaml")
PACKAGE_PREFIX = "package:"
YAML_SUFFIXES = (".yaml", ".yml")
COMMON = "common"
GENERIC = "generic"
_TELLING_KEYS = {"pattern", "question", "rule", "run"}


@dataclass(frozen=True)
class Source:
    path: str
    content: str
    bundled: bool = False
    package: str | None = None
    """The installed package that holds it, if one does. Its path is then absolute."""
    path_in_package: str = ""

    @cached_property
    def text(self) -> Text:
        return Text(self.path, self.content)

    @cached_property
    def parsed(self) -> tuple[Map | None, list[Problem]]:
        tree, problems = read_yaml(self.text)
        if tree is None or isinstance(tree, Map):
            return tree, problems
        return None, [Problem(tree.place, 'a protocol is a mapping with "checks" and "gates", or "extends"')]

    @property
    def tree(self) -> Map:
        return self.parsed[0] or Map(self.text, 0, 0)

    @property
    def is_in_repository(self) -> bool:
        return not self.bundled and not self.package

    @property
    def extends_file(self) -> bool:
        """Whether `extends` gives a file, in the repository or in a package, and not a protocol's name."""
        parent = self.tree.string("extends") or ""
        return parent.startswith((PACKAGE_PREFIX, "./", "../", "/")) or parent.endswith(YAML_SUFFIXES)

    @cached_property
    def stated_name(self) -> str | None:
        """None for a source that takes its name from the file that it extends, or has none."""
        *folders, _ = self.path.split("/")
        folder = folders[-1] if folders[-2:-1] == ["protocols"] else None
        if self.bundled and folder:
            return folder
        parent = None if self.extends_file else self.tree.string("extends")
        return self.tree.string("name") or folder or parent

    @property
    def name(self) -> str:
        """As far as this file alone tells. `Catalog.name_of` also reads the files that it extends."""
        return self.stated_name or "default"

    @property
    def is_foreign(self) -> bool:
        """Other tools also keep a checks.yaml in the root. Ours has gates, a parent, or checks like ours."""
        if self.path != SHARED_NAME or not self.content.strip():
            return False
        if self.parsed[0] is None:
            return not re.search(r"^(checks|gates|extends):", self.content, re.M)
        if (
            self.tree.map("gates").keys
            or self.tree.map("evidence").keys
            or re.fullmatch(r"[\w-]+", self.tree.string("extends") or "")
        ):
            return False
        has_our_keys = self.tree.keys.keys() <= keys_of(Definition).keys()
        if self.extends_file and has_our_keys and not isinstance(self.tree.values.get("checks"), Sequence):
            return False
        entries = [entry for entry in self.tree.map("checks").values.values() if isinstance(entry, Map)]
        return not any(
            "type" in entry.keys
            and (entry.string("type") in CHECK_TYPES or _TELLING_KEYS & entry.keys.keys())
            for entry in entries
        )


@lru_cache(maxsize=16)
def source_of(path: str, content: str, package: str | None = None, path_in_package: str = "") -> Source:
    """The same object for the same content, so that it is parsed once."""
    return Source(path, content, package=package, path_in_package=path_in_package)


def inherited_name(sources: Iterable[Source]) -> str:
    """The name of the first source, given it and the files that it extends."""
    return next((source.stated_name for source in sources if source.stated_name), "default")


def is_location(path: str) -> bool:
    return patterns.matches(LOCATIONS, path)


@cache
def bundled_sources() -> dict[str, Source]:
    return {name: _bundled_source(path) for name, path in bundled.protocol_files().items()}


@cache
def vocabulary_sources() -> tuple[Source, ...]:
    """The files of headings and terms that `common` is laid over."""
    return tuple(map(_bundled_source, bundled.vocabulary_files()))


def _bundled_source(path: Path) -> Source:
    return Source(path.as_posix(), decode(path.read_bytes(), path.name), bundled=True)


@cache
def bundled_layouts() -> dict[str, tuple[str, ...]]:
    """The layout of each bundled protocol that has one."""
    return {
        name: tuple(word.value for word in tree.scalars("layout"))
        for name, tree in bundled_with_key("layout").items()
    }


@cache
def bundled_with_key(key: str) -> dict[str, Map]:
    """The bundled protocols that have a top-level key, each as a tree of only that key.

    Parsing every bundled file in full would take a tenth of a short run.
    """
    trees = {}
    for name, source in bundled_sources().items():
        # The key's own line, and each line after it that is indented, a comment or empty.
        if lines := re.search(rf"^{key}:.*(?:\n(?:[ #].*|$))*", source.content, re.M):
            trees[name] = Source(source.path, lines[0], bundled=True).tree
    return trees
