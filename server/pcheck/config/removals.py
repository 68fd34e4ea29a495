"""When a protocol removes a check or gate with `null`, what it inherits stops referring to that.

A team cannot know of every mention in its parent, and a later version of the parent may gain more of them.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from pcheck.config.gate_edits import MEMBER_LISTS
from pcheck.formats.yaml_tree import Map, Node, Scalar, Sequence, is_null, listed

_LISTS_OF_STAGES = ("overtaken_by_building", "overtaken_by_finishing", "overtaken_by_merging")


def is_removal(value: Node) -> bool:
    """A written `null`. A key with nothing after it is only unfinished."""
    return is_null(value) and value.end > value.start


def without_mentions_of_removed(parent: Map, child: Map) -> Map:
    removed = _removed("checks", parent, child) | _removed("gates", parent, child)
    if not removed:
        return parent
    checks, gates = parent.map("checks"), parent.map("gates")
    ungated = removed & _members_of_edited_gates(gates, child.map("gates"))
    new_checks = {
        name: _with(checks.map(name), {"shown_after": None})
        for name in checks.keys
        if checks.map(name).string("shown_after") in removed
    }
    new_gates = {name: _without_members(gates.map(name), MEMBER_LISTS, ungated) for name in gates.keys}
    return _with(
        parent,
        {
            "checks": _with(checks, new_checks),
            "gates": _with(gates, new_gates),
            "stages": _stages_without(parent.map("stages"), removed),
        },
    )


def _removed(section: str, parent: Map, child: Map) -> set[str]:
    if section in child.values and is_removal(child.values[section]):
        return set(parent.map(section).keys)
    return {name for name, value in child.map(section).values.items() if is_removal(value)}


def _members_of_edited_gates(inherited: Map, written: Map) -> set[str]:
    """Removing a member with no word about any of its gates stays an error, since it would open them unseen."""
    edited = (
        name
        for name, edits in written.values.items()
        if is_removal(edits) or written.map(name).keys.keys() & {*MEMBER_LISTS, "remove"}
    )
    return {
        word.value for name in edited for key in MEMBER_LISTS for word in inherited.map(name).scalars(key)
    }


def _stages_without(stages: Map, removed: Collection[str]) -> Map:
    signs: list[Node] = [
        _without_members(sign, ("unless_fails",), removed)
        for sign in listed(stages.values.get("finished"))
        if isinstance(sign, Map) and sign.string("passes") not in removed
    ]
    finished = Sequence(stages.text, stages.start, stages.end, signs)
    return _with(_without_members(stages, _LISTS_OF_STAGES, removed), {"finished": finished})


def _without_members(owner: Map, lists: Collection[str], names: Collection[str]) -> Map:
    def rest(members: Node) -> Node:
        kept = [each for each in listed(members) if not (isinstance(each, Scalar) and each.value in names)]
        return Sequence(members.text, members.start, members.end, kept)

    return _with(owner, {key: rest(owner.values[key]) for key in lists if key in owner.keys})


def _with(owner: Map, changes: Mapping[str, Node | None]) -> Map:
    """A copy with new values for keys that it has. None takes a key out."""
    changed = {key: changes.get(key, value) for key, value in owner.values.items()}
    values = {key: value for key, value in changed.items() if value is not None}
    return replace(owner, keys={key: owner.keys[key] for key in values}, values=values)
