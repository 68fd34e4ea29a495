"""The terms of a protocol that may not be valid yet, and the examples beside their patterns."""

from collections.abc import Iterator
from functools import lru_cache

from pcheck.formats import regexes
from pcheck.formats.text import Text
from pcheck.formats.wording import excerpt
from pcheck.formats.yaml_tree import Map, Node, Scalar, listed
from pcheck.model.report import Problem
from pcheck.model.rules import TermPattern, term_choices


def terms_in(tree: Map) -> dict[str, tuple[str, ...]]:
    """The regular expressions that each term stands for. Whatever has the wrong shape is left out."""
    return {name: _choices_of(value) for name, value in tree.map("terms").values.items()}


@lru_cache(maxsize=1024)  # The inherited terms are many, and are the same nodes after each edit.
def _choices_of(term: Node) -> tuple[str, ...]:
    return term_choices([_pattern_of(node) for node in listed(term)])


def _pattern_of(node: Node) -> TermPattern:
    if isinstance(node, Scalar):
        return TermPattern(pattern=node.value)
    if isinstance(node, Map):
        words = tuple(word.value for word in node.scalars("words"))
        return TermPattern(pattern=node.string("pattern"), words=words)
    return TermPattern()


def example_problems(tree: Map, own: Text) -> Iterator[Problem]:
    """Runs the examples that are written in the file `own`, each against the pattern beside it."""
    terms = terms_in(tree)
    for name, value in tree.map("terms").values.items():
        for node in listed(value):
            if isinstance(node, Map) and node.text is own:
                yield from _failed_examples(name, node, terms)


def _failed_examples(name: str, node: Map, terms: dict[str, tuple[str, ...]]) -> Iterator[Problem]:
    pattern = "|".join(term_choices([_pattern_of(node)]))
    for key in ("match", "no_match"):
        for example in node.scalars(key):
            quoted = f'"{excerpt(example.value)}"'
            try:
                found = regexes.search(regexes.expand(pattern, terms), example.value)
            except regexes.RegexError as error:
                yield Problem(example.inner, f'the example {quoted} of term "{name}" cannot be run: {error}')
                return  # The other examples would fail in the same way, and perhaps as slowly.
            if key == "match" and not found:
                message = f'this pattern of term "{name}" does not match {quoted}'
                yield Problem(example.inner, f"{message}; widen the pattern, or correct the example")
            elif key == "no_match" and found:
                message = (
                    f'this pattern of term "{name}" finds "{excerpt(found[0])}" in {quoted}, but must not'
                )
                yield Problem(example.inner, f"{message}; narrow the pattern, or correct the example")
