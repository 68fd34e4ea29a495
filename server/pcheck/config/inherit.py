"""`extends`: lays one protocol's tree over another's. Every node keeps the place that it came from."""

from pcheck.config.gate_edits import edited
from pcheck.config.removals import is_removal, without_mentions_of_removed
from pcheck.formats.yaml_tree import Map, Node, Sequence, is_null, listed

VOCABULARY = ("headings", "terms", "rules", "test_files", "exempt", "needs_no_tests")
_NOT_INHERITED = ("name", "extends")
_EXCLUSIVE = {"file": "files", "files": "file"}


def only(tree: Map, keys: tuple[str, ...]) -> Map:
    kept = [key for key in tree.keys if key in keys]
    return Map(tree.text, 0, 0, {k: tree.keys[k] for k in kept}, {k: tree.values[k] for k in kept})


def inherit(parent: Map, child: Map) -> Map:
    parent = without_mentions_of_removed(parent, child)
    merged = _overlay(only(parent, tuple(key for key in parent.keys if key not in _NOT_INHERITED)), child, ())
    if child.map("gates").keys:
        merged.values["gates"] = edited(merged.map("gates"), child.map("gates"))
    return merged


def _overlay(parent: Map, child: Map, path: tuple[str, ...]) -> Map:
    merged = Map(child.text, child.start, child.end, dict(parent.keys), dict(parent.values))

    def remove(name: str) -> None:
        merged.keys.pop(name, None)
        merged.values.pop(name, None)

    for name, value in child.values.items():
        is_check = path[:1] == ("checks",) and len(path) == 2
        if is_check and name in _EXCLUSIVE and _EXCLUSIVE[name] not in child.keys:
            remove(_EXCLUSIVE[name])
        if name not in parent.values:
            merged.put(child.keys[name], value)
        elif not is_null(value):
            merged.put(child.keys[name], _combined(parent.values[name], value, (*path, name)))
        elif is_removal(value):
            remove(name)
    return merged


def _combined(old: Node, new: Node, path: tuple[str, ...]) -> Node:
    grows = path in (("exempt",), ("needs_no_tests",)) or (
        path[0] in ("headings", "terms") and len(path) == 2
    )
    if path == ("ignore",):
        grows = bool(listed(new))  # `ignore: []` can only be meant to ignore nothing.
    if grows and not isinstance(new, Map):
        return Sequence(new.text, new.start, new.end, [*listed(old), *listed(new)])
    is_rule = path[0] == "rules" and len(path) == 2  # Its examples are about its own clauses.
    if not (isinstance(old, Map) and isinstance(new, Map)) or path[0] == "claims" or is_rule:
        return new
    retyped = path[0] == "checks" and len(path) == 2 and new.string("type") not in (None, old.string("type"))
    return new if retyped else _overlay(old, new, path)
