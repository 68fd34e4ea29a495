"""The data that a tool keeps about projects: YAML, JSON, or YAML inside a Markdown file."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pcheck.formats.patterns import project_key
from pcheck.formats.text import Text, is_markdown
from pcheck.formats.yaml_tree import Map, Node, Scalar, is_null, listed, read_yaml
from pcheck.model.report import Place

_FRONT_MATTER = re.compile(r"\A\n*---[ \t]*\n(.*?)^---", re.M | re.S)
_YAML_BLOCK = re.compile(r"^```ya?ml[ \t]*\n(.*?)(?:^```|\Z)", re.M | re.S)


class DamageError(Exception):
    def __init__(self, cause: str, place: Place) -> None:
        super().__init__(cause)
        self.place = place


@lru_cache(maxsize=512)
def mappings(path: str, content: str) -> list[Map]:
    """The file's one mapping. In Markdown that is the front matter, which it need not have."""
    if is_markdown(path):
        return [tree for tree in _embedded(path, content, _FRONT_MATTER) if isinstance(tree, Map)]
    tree = _whole(path, content)
    if not isinstance(tree, Map):
        raise DamageError("it holds no keys", Text(path, content).line_place(1))
    return [tree]


@lru_cache(maxsize=8)
def entries(path: str, content: str, id_key: str) -> dict[str, list[Map]]:
    """The mappings, at any depth, that have an id under this key. In Markdown they are in `yaml` code blocks."""
    pending = list(_embedded(path, content, _YAML_BLOCK)) if is_markdown(path) else [_whole(path, content)]
    by_id: dict[str, list[Map]] = {}
    for node in pending:
        if isinstance(node, Map):
            if name := node.string(id_key):
                by_id.setdefault(project_key(name), []).append(node)
            pending += node.values.values()
        elif not isinstance(node, Scalar):
            pending += listed(node)
    return by_id


def values_at(node: Node | None, keys: Sequence[str]) -> Iterator[Scalar]:
    """What a path of keys leads to. Where it meets a list, it goes on into each item."""
    for item in listed(node):
        if keys and isinstance(item, Map):
            yield from values_at(item.values.get(keys[0]), keys[1:])
        elif not keys and isinstance(item, Scalar) and not is_null(item):
            yield item


def _whole(path: str, content: str) -> Node:
    text = Text(path, content)
    if path.casefold().endswith(".json"):
        _check_json(text)
    if content.lstrip().startswith("{"):  # JSON is YAML, but for the tabs that it may be indented with.
        text = Text(path, content.replace("\t", " "))
    tree, problems = read_yaml(text)
    if problems:
        raise DamageError(problems[0].message, problems[0].place)
    assert tree is not None
    return tree


def _check_json(text: Text) -> None:
    """YAML accepts much that the tool which owns a JSON file would refuse."""
    try:
        json.loads(text.content)
    except json.JSONDecodeError as error:
        raise DamageError(f"it is not JSON: {error.msg}", text.place(error.pos, error.pos)) from None
    except (RecursionError, ValueError):
        raise DamageError("it is nested too deeply, or has too long a number", text.line_place(1)) from None


def _embedded(path: str, content: str, blocks: re.Pattern[str]) -> Iterator[Node]:
    """People write these by hand, often as examples, so a block that is not YAML is passed over."""
    line, counted = 0, 0
    for block in blocks.finditer(content):
        line += content.count("\n", counted, block.start(1))
        counted = block.start(1)
        tree, _ = read_yaml(Text(path, "\n" * line + block[1]))  # The empty lines keep its places true.
        if tree is not None:
            yield tree
