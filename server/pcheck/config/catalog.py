"""The protocols that a root can use: its own, then the bundled ones."""

from dataclasses import replace
from functools import cached_property, lru_cache

from pcheck.config.loader import Chain, ConfigError, chain_of
from pcheck.config.shape import unknown
from pcheck.config.sources import COMMON, LOCATIONS, MAIN, Source, bundled_layouts, bundled_sources, source_of
from pcheck.formats.wording import suggestion
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import PROJECT, PROJECT_VARIABLE, Protocol
from pcheck.model.report import Place, Problem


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

    @property
    def sources(self) -> list[Source]:
        """In order of precedence."""
        return [*self.own, *bundled_sources().values()]

    @property
    def names(self) -> list[str]:
        by_key = {protocol_key(s.name): s.name for s in reversed(self.sources) if s.name != COMMON}
        return sorted(by_key.values(), key=str.casefold)

    def named(self, name: str) -> Protocol:
        source = self._find(name, [])
        if not source:
            raise PcheckError(f'unknown protocol "{name}"{suggestion(name, self.names)}')
        return self.chain(source).protocol

    @cached_property
    def own_protocols(self) -> list[Protocol]:
        return list(dict.fromkeys(self.named(source.name) for source in self.own))

    @cached_property
    def cycles(self) -> list[str]:
        """The protocols that can be declared, the repository's own first."""
        names = [protocol.name for protocol in self.own_protocols if protocol.evidence]
        names += [name for name, source in bundled_sources().items() if "evidence" in source.tree.keys]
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
            for source in (*self.lineage(protocol), *self.own)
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
        said = (source.tree.string("test_command") for source in self.own)
        general = (line for line in said if line and PROJECT not in line and PROJECT_VARIABLE not in line)
        return protocol.test_command or next(general, None)

    def has_layout(self, layout: tuple[str, ...]) -> bool:
        return any(next(self._files.walk(pattern), None) for pattern in layout)

    def chain(self, source: Source) -> Chain:
        sources = [source]
        while name := sources[-1].tree.string("extends"):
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
        return broken or [*chain.problems, *chain.failed_examples]

    def _find(self, name: str, but: list[Source]) -> Source | None:
        paths = {source.path for source in but}
        fitting = (s for s in self.sources if protocol_key(s.name) == protocol_key(name))
        return next((source for source in fitting if source.bundled or source.path not in paths), None)

    def _bad_parent(self, name: str, sources: list[Source]) -> Problem:
        word = sources[-1].tree.scalars("extends")[0]
        names = [source.name for source in sources]
        if len(sources) > 1 and protocol_key(name) in map(protocol_key, names[:-1]):
            first = sources[0].tree.scalars("extends")[0]
            return Problem(
                first.inner, f"protocols extend each other in a cycle: {' → '.join([*names, name])}"
            )
        return unknown(word, f'protocol "{name}" in "extends"', [n for n in self.names if n not in names])
