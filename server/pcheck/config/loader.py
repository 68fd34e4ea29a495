"""From a chain of sources to a Protocol, or to the problems that prevent one."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pcheck.config.hints import arguments
from pcheck.config.inherit import VOCABULARY, inherit, only
from pcheck.config.references import reference_problems
from pcheck.config.shape import shape_problems
from pcheck.config.sources import COMMON, Source, bundled_sources
from pcheck.formats.yaml_tree import Map
from pcheck.host import bundled
from pcheck.host.store import RememberedKey
from pcheck.model.errors import ConfigError as ConfigError
from pcheck.model.protocol import Definition, Protocol
from pcheck.model.report import Problem

_SUBSTANCE = ("extends", "checks", "gates", "evidence", "exempt", "test_command", "test_files")


@dataclass(frozen=True)
class Chain:
    """A protocol's source, then each one that it extends."""

    sources: tuple[Source, ...]

    @cached_property
    def inherited(self) -> Map:
        if len(self.sources) > 1:
            return chain_of(self.sources[1:]).tree
        return only(bundled_sources()[COMMON].tree, VOCABULARY)

    @cached_property
    def tree(self) -> Map:
        own = self.sources[0]
        return own.tree if own.bundled and own.name == COMMON else inherit(self.inherited, own.tree)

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
        ]
        if not found and not any(key in tree.keys for key in _SUBSTANCE):
            found = [
                Problem(
                    own.text.line_place(1), 'the protocol is empty; add "extends", or "checks" and "gates"'
                )
            ]
        return sorted(
            set(map(self._in_own_file, found)), key=lambda p: (p.place.line, p.place.column, p.message)
        )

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
        local = [source.text.path for source in self.sources if not source.bundled]
        keys = (*self.tree.map("checks").keys.values(), *self.tree.map("gates").keys.values())
        values = arguments(Definition, self.tree)
        values["name"] = own.name
        places = {key.value: key.place for key in keys if key.text.path in local}
        return Protocol(**values, path=None if own.bundled else own.path, places=places)

    def _validate(self) -> None:
        # Importing jsonschema takes longer than a whole run, so a text that was valid once is remembered.
        contents = (source.content for source in (*self.sources, bundled_sources()[COMMON]))
        known_good = RememberedKey("valid", bundled.schema_text(), *contents)
        if known_good:
            return
        for start in reversed(range(len(self.sources))):
            chain = chain_of(self.sources[start:])
            if not chain.sources[0].bundled and (errors := [p for p in chain.problems if not p.warning]):
                raise ConfigError(errors)
        known_good.add()


@lru_cache(maxsize=32)
def chain_of(sources: tuple[Source, ...]) -> Chain:
    return Chain(sources)
