"""The protocols that a root can use: its own, then the bundled ones."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pcheck.config.loader import Chain, ConfigError, chain_of
from pcheck.config.parents import candidate_paths, read_parent
from pcheck.config.references import MOST_NESTING
from pcheck.config.shape import unknown
from pcheck.config.sources import (
    COMMON,
    LOCATIONS,
    MAIN,
    Source,
    bundled_layouts,
    bundled_sources,
    bundled_with_key,
    inherited_name,
    source_of,
)
from pcheck.formats.wording import suggestion
from pcheck.host.files import Files
from pcheck.model.cached import cached_property
from pcheck.model.check_types import of_type
from pcheck.model.checks.commands import Tests
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import PROJECT, PROJECT_VARIABLE, Protocol
from pcheck.model.report import Place, Problem

_TIMEOUT_OF_A_SUITE = 900


@lru_cache(maxsize=16)
def _shared(protocol: Protocol, exempt: tuple[str, ...], test_files: tuple[str, ...]) -> Protocol:
    return replace(protocol, exempt=exempt, test_files=test_files)


class Catalog:
    def __init__(self, files: Files) -> None:
        self._files = files

    @cached_property
    def own(self) -> list[Source]:
        paths = [path for pattern in LOCATIONS for path in self._files.find(pattern)]
        for misspelt in () if paths else self._files.find(MAIN.replace(".yaml", ".yml")):
            raise ConfigError([Problem(Place(misspelt), f"this file is not read; rename it to {MAIN}")])
        return [source for source in map(self.read, paths) if not source.is_foreign]

    def read(self, path: str) -> Source:
        try:
            return source_of(path, self._files.read(path).content)
        except UnreadableError as error:
            raise ConfigError([Problem(Place(path), str(error))]) from None

    def with_extended_files(self, source: Source) -> list[Source]:
        """The source, then each file that it extends by path, as far as they can be read."""
        found = [source]
        with suppress(ConfigError):
            while found[-1].extends_file:
                found.append(self._parent_file(found))
        return found

    @cached_property
    def own_and_extended(self) -> list[Source]:
        """The repository's protocols, then the files that they extend."""
        extended = (each for source in self.own for each in self.with_extended_files(source))
        return list(dict.fromkeys([*self.own, *extended]))

    @property
    def extended_paths(self) -> list[str]:
        """Each path in the repository where an `extends` looks for a file, whether or not one is there."""
        return [path for source in self.own_and_extended for path in candidate_paths(source)]

    def name_of(self, source: Source) -> str:
        return source.stated_name or inherited_name(self.with_extended_files(source))

    @property
    def sources(self) -> list[Source]:
        """In order of precedence."""
        return [*self.own, *bundled_sources().values()]

    @property
    def names(self) -> list[str]:
        names = map(self.name_of, reversed(self.sources))
        by_key = {protocol_key(name): name for name in names if name != COMMON}
        return sorted(by_key.values(), key=str.casefold)

    def named(self, name: str) -> Protocol:
        source = self._find(name, [])
        if not source:
            raise PcheckError(f'unknown protocol "{name}"{suggestion(name, self.names)}')
        return self.chain(source).protocol

    @cached_property
    def own_protocols(self) -> list[Protocol]:
        return list(dict.fromkeys(self.named(self.name_of(source)) for source in self.own))

    @cached_property
    def cycle_descriptions(self) -> dict[str, str | None]:
        sources = {name: self._find(name, []) for name in self.cycles}
        return {
            name: source.tree.string("description") if source else None for name, source in sources.items()
        }

    @cached_property
    def cycles(self) -> list[str]:
        """The protocols that can be declared, the repository's own first."""
        names = [protocol.name for protocol in self.own_protocols if protocol.evidence]
        names += list(bundled_with_key("evidence"))
        return list({protocol_key(name): name for name in names}.values())

    @property
    def default_cycle(self) -> str:
        own = [protocol.name for protocol in self.own_protocols if protocol.evidence]
        if own:
            return own[0]
        return next(name for name in self.cycles if bundled_sources()[name].tree.string("default") == "true")

    def for_cycle(self, name: str | None) -> Protocol:
        """What a repository says about its exempt paths and test files holds in every cycle."""
        protocol = self.named(name or COMMON)
        said = [other for other in self.own_protocols if other is not protocol]
        if not said:
            return protocol
        exempt = dict.fromkeys(pattern for each in (protocol, *said) for pattern in each.exempt)
        test_files = (
            source.tree.scalars("test_files")
            for source in (*self.lineage(protocol), *self.own_and_extended)
            if not source.bundled
        )
        words = tuple(word.value for word in next(filter(None, test_files), ()))
        return _shared(protocol, tuple(exempt), words or protocol.test_files)

    def lineage(self, protocol: Protocol) -> tuple[Source, ...]:
        source = self._find(protocol.name, [])
        return self.chain(source).sources if source else ()

    @cached_property
    def applicable(self) -> list[Protocol]:
        """The protocols that projects here may follow, the default ones first."""
        gated = [p for p in self.own_protocols if p.gates or (p.checks and not p.evidence)]
        # A protocol of the team's own hides no bundled one. Extending one brings in the others of its layout.
        layouts = [protocol.layout for protocol in gated]
        others = [
            self.named(name)
            for name, layout in bundled_layouts().items()
            if layout in layouts or self.has_layout(layout)
        ]
        ranked = dict.fromkeys([*gated, *others])
        return sorted(ranked, key=lambda protocol: (protocol.path is None, not protocol.default))

    def test_command(self, protocol: Protocol) -> str | None:
        """How a repository runs its tests is true of all its protocols, so one of them may say it for the rest."""
        said = (source.tree.string("test_command") for source in self.own_and_extended)
        general = (line for line in said if line and PROJECT not in line and PROJECT_VARIABLE not in line)
        return protocol.test_command or next(general, None)

    @property
    def test_check(self) -> Tests:
        """The first `tests` check that the repository has written or changed, unless it is about one project."""
        for protocol in self.own_protocols:
            for name, check in of_type(protocol.checks, Tests).items():
                texts = " ".join(protocol.filled_in(check))
                if name in protocol.places and PROJECT not in texts and PROJECT_VARIABLE not in texts:
                    return check
        return Tests(timeout=_TIMEOUT_OF_A_SUITE)

    def shared_setting(self, key: str) -> str | None:
        """What the first of the repository's protocols says for a key that is true of them all."""
        return next(filter(None, (source.tree.string(key) for source in self.own_and_extended)), None)

    def has_layout(self, layout: tuple[str, ...]) -> bool:
        return any(next(self._files.walk(pattern), None) for pattern in layout)

    def chain(self, source: Source) -> Chain:
        sources = [source]
        while name := sources[-1].tree.string("extends"):
            if sources[-1].extends_file:
                sources.append(self._parent_file(sources))
                continue
            parent = bundled_sources().get(name) if sources[-1].bundled else self._find(name, sources)
            if not parent:
                raise ConfigError([self._bad_parent(name, sources)])
            sources.append(parent)
        return chain_of(tuple(sources))

    def problems(self, source: Source) -> list[Problem]:
        try:
            chain = self.chain(source)
        except ConfigError as error:
            return error.problems
        broken = [p for parent in chain.sources[1:] for p in parent.parsed[1]]
        if broken:
            return broken
        found: list[Problem] = []
        # The farthest file comes first, since an error there would be repeated by each file that extends it.
        for each in reversed(self.with_extended_files(source)):
            chain = self.chain(each)
            found += [*chain.problems, *chain.failed_examples]
            if any(not problem.warning for problem in chain.problems):
                break
        return found

    def _parent_file(self, sources: list[Source]) -> Source:
        parent = read_parent(sources[-1], self._files)
        paths = [source.path for source in sources]
        if parent.path in paths:
            message = f"protocols extend each other in a cycle: {' → '.join([*paths, parent.path])}"
        elif len(sources) > MOST_NESTING:
            message = f"protocols extend each other more than {MOST_NESTING} deep"
        else:
            return parent
        raise ConfigError([Problem(sources[0].tree.scalars("extends")[0].inner, message)])

    def _find(self, name: str, but: list[Source]) -> Source | None:
        """`but` is the chain so far. No protocol inherits from itself, nor a package from the repository."""
        paths = {source.path for source in but}
        for source in bundled_sources().values() if but and but[-1].package else self.sources:
            if protocol_key(self.name_of(source)) != protocol_key(name):
                continue
            if source.bundled or paths.isdisjoint(each.path for each in self.with_extended_files(source)):
                return source
        return None

    def _bad_parent(self, name: str, sources: list[Source]) -> Problem:
        word = sources[-1].tree.scalars("extends")[0]
        names = [self.name_of(source) for source in sources]
        # A file with no name of its own is called after what it extends, which is no cycle.
        earlier = [each.stated_name for each in sources[:-1] if each.stated_name]
        if protocol_key(name) in map(protocol_key, earlier):
            first = sources[0].tree.scalars("extends")[0]
            return Problem(
                first.inner, f"protocols extend each other in a cycle: {' → '.join([*names, name])}"
            )
        return unknown(word, f'protocol "{name}" in "extends"', [n for n in self.names if n not in names])
