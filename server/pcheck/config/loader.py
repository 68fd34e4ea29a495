"""From a chain of sources to a Protocol, or to the problems that prevent one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from typing import Any

from pcheck.config.gate_edits import edit_problems
from pcheck.config.hints import arguments, build, keys_of
from pcheck.config.inherit import VOCABULARY, inherit, only
from pcheck.config.references import reference_problems
from pcheck.config.shape import shape_problems
from pcheck.config.sources import (
    COMMON,
    Source,
    bundled_sources,
    inherited_name,
    is_location,
    vocabulary_sources,
)
from pcheck.config.terms import example_problems
from pcheck.formats.yaml_tree import Map
from pcheck.host import bundled
from pcheck.host.store import RememberedKey
from pcheck.model.cached import cached_property
from pcheck.model.errors import ConfigError as ConfigError
from pcheck.model.protocol import Definition, Protocol
from pcheck.model.report import Problem

_SUBSTANCE = (
    "extends",
    "checks",
    "gates",
    "evidence",
    "exempt",
    "test_command",
    "test_setup",
    "test_files",
    "needs_no_tests",
    "coverage_report",
)


@dataclass(frozen=True)
class Chain:
    """A protocol's source, then each one that it extends."""

    sources: tuple[Source, ...]

    @cached_property
    def inherited(self) -> Map:
        if len(self.sources) > 1:
            return chain_of(self.sources[1:]).tree
        return only(_common_tree(), VOCABULARY)

    @cached_property
    def tree(self) -> Map:
        own = self.sources[0]
        return _common_tree() if own.bundled and own.name == COMMON else inherit(self.inherited, own.tree)

    @cached_property
    def _tree_without_vocabulary(self) -> Map:
        """Like `tree`, but it lacks the bundled headings and terms, whose files are slow to read."""
        common = bundled_sources()[COMMON]
        *children, root = self.sources
        start = common.tree if root is common else inherit(only(common.tree, VOCABULARY), root.tree)
        return reduce(inherit, (child.tree for child in reversed(children)), start)

    @cached_property
    def problems(self) -> list[Problem]:
        """Those of the first source, in the order of its lines."""
        own = self.sources[0]
        tree, problems = own.parsed
        if tree is None:
            return problems
        found = [
            *problems,
            *shape_problems(self.tree, self.inherited),
            *reference_problems(self.tree, self.inherited, own.text),
            *edit_problems(self.tree, self.inherited, tree),
        ]
        # A file that is only there to be extended may hold nothing but vocabulary.
        substance = _SUBSTANCE if is_location(own.path) else (*_SUBSTANCE, *VOCABULARY)
        if not found and not any(key in tree.keys for key in substance):
            found = [
                Problem(
                    own.text.line_place(1), 'the protocol is empty; add "extends", or "checks" and "gates"'
                )
            ]
        return sorted(
            set(map(self._in_own_file, found)), key=lambda p: (p.place.line, p.place.column, p.message)
        )

    @cached_property
    def failed_examples(self) -> list[Problem]:
        """Those of the first source. They are a protocol's tests, so they do not keep it from being used."""
        if any(not problem.warning for problem in self.problems):
            return []
        return list(example_problems(self.tree, self.sources[0].text))

    def _in_own_file(self, problem: Problem) -> Problem:
        """Removing an inherited check can break an inherited gate, in a file that the author cannot edit."""
        own = self.sources[0]
        if problem.place.path == own.path:
            return problem
        place = own.tree.keys["extends"].place if "extends" in own.tree.keys else own.text.line_place(1)
        return replace(
            problem, place=place, message=f"in what is inherited: {problem.message}", replacement=None
        )

    @cached_property
    def protocol(self) -> Protocol:
        own = self.sources[0]
        if not own.bundled:
            self._validate()
        local = [source.text.path for source in self.sources if source.is_in_repository]
        tree = self._tree_without_vocabulary
        keys = (*tree.map("checks").keys.values(), *tree.map("gates").keys.values())
        values = arguments(Definition, tree)
        # The git hook reads no document, so it should not wait for the vocabulary.
        values["headings"] = _LazySection(self, "headings")
        values["term_patterns"] = _LazySection(self, "terms")
        values["name"] = inherited_name(self.sources)
        places = {key.value: key.place for key in keys if key.text.path in local}
        return Protocol(**values, path=None if own.bundled else own.path, places=places)

    def _validate(self) -> None:
        # Importing jsonschema would double the time of the git hook, so texts that this very pcheck has found
        # valid are remembered.
        contents = (source.content for source in self.sources)
        known_good = RememberedKey("valid", bundled.fingerprint(), *contents)
        if known_good:
            return
        for start in reversed(range(len(self.sources))):
            chain = chain_of(self.sources[start:])
            if not chain.sources[0].bundled and (errors := [p for p in chain.problems if not p.warning]):
                raise ConfigError(errors)
        known_good.add()


class _LazySection(Mapping[str, Any]):
    """A mapping of a protocol, such as its terms, that is built when it is first read."""

    def __init__(self, chain: Chain, key: str) -> None:
        self._chain = chain
        self._key = key

    @cached_property
    def _entries(self) -> dict[str, Any]:
        entries: dict[str, Any] = build(keys_of(Definition)[self._key].hint, self._chain.tree.map(self._key))
        return entries

    def __getitem__(self, name: str) -> Any:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@cache
def _common_tree() -> Map:
    """`common`, with the headings and terms of every vocabulary file."""
    sources = (*vocabulary_sources(), bundled_sources()[COMMON])
    return reduce(inherit, (source.tree for source in sources))


@lru_cache(maxsize=32)
def chain_of(sources: tuple[Source, ...]) -> Chain:
    return Chain(sources)
