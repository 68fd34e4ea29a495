"""YAML as a tree that keeps every value's place and spelling.

It is built from parser events. PyYAML's own loader reads `0071` as 57, drops duplicate keys in silence, and its
C composer overflows the stack on deep nesting.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from pcheck.formats.text import Text
from pcheck.model.report import Place, Problem

MOST_DEPTH = 50
MOST_VALUES = 200_000
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FALSE_SPACE = re.compile(r"(?:^ *|[:-])([\xa0\u3000])", re.M)
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]+)?")
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


@dataclass(slots=True, eq=False)
class Node:
    text: Text
    start: int
    end: int

    @property
    def place(self) -> Place:
        """Where it starts, to the end of that line at most."""
        newline = self.text.content.find("\n", self.start, self.end)
        return self.text.place(self.start, self.end if newline < 0 else newline)

    @property
    def data(self) -> Any:
        raise NotImplementedError


@dataclass(slots=True, eq=False)
class Scalar(Node):
    value: str
    plain: bool = True

    @property
    def data(self) -> Any:
        if not self.plain:
            return self.value
        if number := _NUMBER.fullmatch(self.value):
            return float(self.value) if number[1] else int(self.value)
        return _WORDS.get(self.value.lower(), self.value)

    @property
    def inner(self) -> Place:
        """The value's place without its quotes."""
        at = self.text.content.find(self.value, self.start, self.end)
        return self.place if at < 0 else self.text.place(at, at + len(self.value))


@dataclass(slots=True, eq=False)
class Sequence(Node):
    items: list[Node] = field(default_factory=list)

    @property
    def data(self) -> Any:
        return [item.data for item in self.items]


@dataclass(slots=True, eq=False)
class Map(Node):
    keys: dict[str, Scalar] = field(default_factory=dict)
    values: dict[str, Node] = field(default_factory=dict)

    @property
    def data(self) -> Any:
        return {key: value.data for key, value in self.values.items()}

    def put(self, key: Scalar, value: Node) -> None:
        self.keys[key.value], self.values[key.value] = key, value

    def map(self, key: str) -> "Map":
        """The mapping under a key, or an empty one."""
        value = self.values.get(key)
        return value if isinstance(value, Map) else Map(self.text, self.start, self.start)

    def scalars(self, key: str) -> list[Scalar]:
        return [node for node in listed(self.values.get(key)) if isinstance(node, Scalar)]

    def string(self, key: str) -> str | None:
        value = self.values.get(key)
        return value.value if isinstance(value, Scalar) and not is_null(value) else None


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.data is None


def listed(node: Node | None) -> list[Node]:
    """A single value stands for a list of one."""
    if node is None or is_null(node):
        return []
    return node.items if isinstance(node, Sequence) else [node]


class _RefusedError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def read_yaml(text: Text) -> tuple[Node | None, list[Problem]]:
    """The tree, or None if the text is not YAML, and what is wrong with it."""
    try:
        reader = _Reader(text)
        return reader.document(), reader.problems
    except _RefusedError as error:
        message, at = str(error), error.offset
    except yaml.MarkedYAMLError as error:
        message, at = _syntax_error(text, error)
    except (yaml.YAMLError, UnicodeEncodeError):
        odd = re.search("[^\t\n\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text.content)
        at = odd.start() if odd else 0
        message = f"YAML does not allow the character U+{ord(text.content[at]):04X}; remove it"
    return None, [Problem(text.place(at, at + 1), message)]


def _syntax_error(text: Text, error: yaml.MarkedYAMLError) -> tuple[str, int]:
    at = error.problem_mark.index if error.problem_mark else 0
    unfinished = "quoted scalar" in (error.context or "") or "simple key" in (error.context or "")
    if error.context_mark and (unfinished or at >= len(text.content)):
        at = error.context_mark.index
    line = text.line(text.place(at, at).line)
    if re.match(r" *\t", line):
        return "YAML does not allow tabs for indentation; use spaces", at
    if line.startswith("```"):
        return "this is a Markdown code fence, not YAML; remove the line", at
    line_before = text.content.rfind("\n", 0, max(text.content.rfind("\n", 0, at), 0)) + 1
    if odd := _FALSE_SPACE.search(text.content, line_before, at + 1):
        return f"U+{ord(odd[1]):04X} looks like a space, but YAML does not take it for one", odd.start(1)
    hint = ""
    if "mapping values are not allowed" in (error.problem or ""):
        hint = '; check the indentation, and put a value that holds ": " in quotes'
    elif re.search(r"[:-] +[*{@`%]", line):
        hint = "; put a value that starts with *, { or another symbol in quotes"
    return f"not valid YAML: {' '.join(filter(None, (error.problem, error.context)))}{hint}", at


class _Reader:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self._next: Callable[[], Any] = _LOADER(text.content).get_event
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = 0
        self._deepest = 0

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return Map(self.text, 0, 0)
        root = self._node(self._next(), 0)
        self._next()
        if isinstance(event := self._next(), yaml.DocumentStartEvent):
            at = event.start_mark.index if event.start_mark else 0
            raise _RefusedError("a second YAML document starts here; a protocol is one document", at)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        kind, start, before = type(event), event.start_mark.index, self._values
        if kind is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                hint = "put a value that starts with * in quotes"
                raise _RefusedError(
                    f'no anchor "{event.anchor}" is complete before this alias; {hint}', start
                )
            target, size, height = self._anchors[event.anchor]
            self._count(size, depth + height, start)
            return target
        self._count(1, depth, start)
        node: Node
        if kind is yaml.ScalarEvent:
            node = Scalar(self.text, start, event.end_mark.index, event.value, not (event.style or event.tag))
        elif kind is yaml.SequenceStartEvent:
            node = Sequence(self.text, start, start)
            node.items = [self._node(inner, depth + 1) for inner in self._children(node)]
        else:
            node = self._map(start, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - before, self._deepest - depth
        return node

    def _children(self, node: Node) -> Iterator[Any]:
        while True:
            event = self._next()
            node.end = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _map(self, start: int, depth: int) -> Map:
        node = Map(self.text, start, start)
        merged: list[Node] = []
        for event in self._children(node):
            key, value = self._node(event, depth + 1), self._node(self._next(), depth + 1)
            if not isinstance(key, Scalar):
                raise _RefusedError(
                    "a key must be plain text; put a value that starts with { in quotes", key.start
                )
            if key.value == "<<" and key.plain:
                merged += listed(value)
            elif key.value in node.keys:
                first = node.keys[key.value].place.line
                self.problems.append(
                    Problem(key.place, f'duplicate key "{key.value}"; first on line {first}')
                )
            else:
                node.put(key, value)
        for other in merged:
            if not isinstance(other, Map):
                raise _RefusedError("<< merges only mappings", other.start)
            for name in other.keys:
                if name not in node.keys:
                    node.put(other.keys[name], other.values[name])
        return node

    def _count(self, values: int, depth: int, at: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MOST_DEPTH:
            raise _RefusedError(f"nested more than {MOST_DEPTH} levels deep", at)
        if self._values > MOST_VALUES:
            raise _RefusedError(f"more than {MOST_VALUES:,} values, counting what aliases repeat", at)
