"""Reads what a layout's own tool has recorded, in a YAML or JSON file beside the documents."""

from dataclasses import dataclass
from functools import lru_cache

from pcheck.checks.context import Context, UndecidedError
from pcheck.formats import regexes
from pcheck.formats.text import Text
from pcheck.formats.yaml_tree import Map, Node, Scalar, is_null, read_yaml
from pcheck.model.records import Record
from pcheck.model.report import Place


@dataclass(frozen=True)
class Recorded:
    place: Place
    value: str


def read_record(record: Record, context: Context) -> Recorded | None:
    """None if nothing like it is recorded. A damaged file raises `UndecidedError`, which names the place."""
    for path in context.find(record.file):
        if record.key is None:
            return Recorded(Place(path), "")
        node: Node | None = _parsed(path, context.text(path).content)
        for key in record.key.split("."):
            node = node.values.get(key) if isinstance(node, Map) else None
        if isinstance(node, Scalar) and not is_null(node):
            pattern = regexes.expand(record.matches or "", context.protocol.terms)
            if regexes.is_found(pattern, node.value):
                return Recorded(node.inner, node.value)
    return None


def may_be_recorded(record: Record, context: Context) -> bool:
    """A file that cannot be read may hold the value, so it must not excuse a check that depends on it."""
    try:
        return read_record(record, context) is not None
    except (UndecidedError, regexes.RegexError):
        return True


@lru_cache(maxsize=64)
def _parsed(path: str, content: str) -> Map:
    # JSON is YAML, but for the tabs that it may be indented with.
    tree, problems = read_yaml(Text(path, content.replace("\t", " ") if path.endswith(".json") else content))
    if isinstance(tree, Map):
        return tree
    cause = f"line {problems[0].place.line}: {problems[0].message}" if problems else "it holds no keys"
    raise UndecidedError(f"{path} is damaged ({cause})", "Repair it, or restore it from git.", (path,))
