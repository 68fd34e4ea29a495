"""The checks and gates of a checks.yaml: where each is defined and used."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.config.catalog import Catalog
from pcheck.config.hints import strings
from pcheck.config.references import ID
from pcheck.config.sources import Source
from pcheck.formats.yaml_tree import Map, Node, Scalar
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Definition
from pcheck.model.report import Place

SECTIONS = ("checks", "gates")


@dataclass(frozen=True)
class Symbol:
    section: str
    key: Scalar
    body: Node

    @property
    def name(self) -> str:
        return self.key.value

    @property
    def span(self) -> tuple[int, int]:
        written = self.key.text.content[self.key.start : max(self.body.end, self.key.end)]
        return self.key.start, self.key.start + len(written.rstrip())


def symbols(tree: Map) -> Iterator[Symbol]:
    for section in SECTIONS:
        entries = tree.map(section)
        yield from (Symbol(section, entries.keys[name], body) for name, body in entries.values.items())


def _uses(tree: Map) -> list[Scalar]:
    return list(
        dict.fromkeys(word for kind, word, _ in strings(Definition, tree) if kind in ("member", "gate"))
    )


def id_at(source: Source, point: Place) -> Scalar | None:
    words = (*(symbol.key for symbol in symbols(source.tree)), *_uses(source.tree))
    return next((word for word in words if word.place.holds(point)), None)


def definitions(catalog: Catalog, source: Source, name: str) -> list[tuple[Source, Symbol]]:
    """The nearest first: an override, then what it overrides."""
    try:
        chain = catalog.chain(source).sources
    except PcheckError:
        chain = (source,)
    return [(each, symbol) for each in chain for symbol in symbols(each.tree) if symbol.name == name]


def _family(catalog: Catalog, source: Source, name: str) -> list[Source]:
    """The repository's protocols in which the name means the same thing."""
    origin = [each for each, _ in definitions(catalog, source, name)][-1:]
    kin = (
        s
        for s in catalog.own_and_extended
        if origin and [each for each, _ in definitions(catalog, s, name)][-1:] == origin
    )
    return list(dict.fromkeys([source, *kin]))


def occurrences(catalog: Catalog, source: Source, name: str, *, defined: bool) -> list[Place]:
    places = []
    for each in _family(catalog, source, name):
        keys = [symbol.key for symbol in symbols(each.tree) if defined]
        places += [word.inner for word in (*keys, *_uses(each.tree)) if word.value == name]
    return places


def renaming(catalog: Catalog, source: Source, old: str, new: str) -> list[Place]:
    if bundled := next((each for each, _ in definitions(catalog, source, old) if each.bundled), None):
        raise PcheckError(
            f'"{old}" is defined by the bundled protocol {bundled.name}, so it cannot be renamed'
        )
    if package := next((each.package for each, _ in definitions(catalog, source, old) if each.package), None):
        raise PcheckError(f'"{old}" is defined by the package {package}, so it cannot be renamed')
    if not ID.fullmatch(new):
        raise PcheckError(f'"{new}" cannot be an id; use letters, digits, "_", "-" and "."')
    if new != old and any(definitions(catalog, each, new) for each in _family(catalog, source, old)):
        raise PcheckError(f'there is already a check or gate "{new}"')
    return occurrences(catalog, source, old, defined=True)
