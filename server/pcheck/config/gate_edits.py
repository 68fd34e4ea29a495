"""A gate's `add`, `remove` and `before`: applies them to the inherited gates, and finds the mistakes in them."""

from collections.abc import Iterator

from pcheck.formats.wording import nearest, quoted, suggestion
from pcheck.formats.yaml_tree import Map, Node, Scalar, Sequence, listed
from pcheck.model.report import Problem

EDIT_KEYS = ("add", "remove", "before")
MEMBER_LISTS = ("all", "any")


def edited(gates: Map, written: Map) -> Map:
    """The gates in their final order, after the edits that one file has `written`."""
    result = Map(gates.text, gates.start, gates.end)
    for name in _in_order(list(gates.keys), written):
        gate, edits = gates.values[name], written.map(name)
        if isinstance(gate, Map) and ("add" in edits.keys or "remove" in edits.keys):
            gate = _with_members(gate, edits)
        result.put(gates.keys[name], gate)
    return result


def _with_members(gate: Map, edits: Map) -> Map:
    removed = _names(edits, "remove")
    members: dict[str, list[Node]] = {
        key: [node for node in listed(gate.values.get(key)) if getattr(node, "value", None) not in removed]
        for key in MEMBER_LISTS
    }
    held = set(_names(gate, "all")) - set(removed)
    for word in edits.scalars("add"):
        if word.value not in held:
            held.add(word.value)
            members["all"].append(word)
    if not any(members.values()):
        return gate  # `edit_problems` reports that nothing would be left.
    result = Map(gate.text, gate.start, gate.end, dict(gate.keys), dict(gate.values))
    for key, nodes in members.items():
        if nodes:
            name = gate.keys.get(key) or Scalar(edits.text, edits.start, edits.start, key)
            result.put(name, Sequence(edits.text, edits.start, edits.end, nodes))
        elif listed(gate.values.get(key)):
            del result.keys[key], result.values[key]
    return result


def _in_order(names: list[str], written: Map) -> list[str]:
    """Gates that are placed before the same gate keep the order in which they are written."""
    placed_before: dict[str | None, list[str]] = {}
    for name in names:
        placed_before.setdefault(written.map(name).string("before"), []).append(name)
    backwards: list[str] = []
    pending = list(placed_before.get(None, ()))
    while pending:
        backwards.append(pending.pop())
        pending += placed_before.get(backwards[-1], ())
    # A gate whose `before` is mistaken comes last, so that it is still validated.
    return list(dict.fromkeys([*reversed(backwards), *names]))


def edit_problems(tree: Map, inherited: Map, own: Map) -> Iterator[Problem]:
    """`own` is one file, and `tree` is that file laid over what it has `inherited`."""
    written, parents = own.map("gates"), inherited.map("gates")
    for name in written.keys:
        edits = written.map(name)
        yield from _before_problems(name, written, list(tree.map("gates").keys))
        if name in parents.keys:
            yield from _remove_problems(name, edits, parents)
            yield from _dropped_members(name, edits, parents.map(name), tree)
        elif keys := [key for key in ("add", "remove") if key in edits.keys]:
            close = nearest(name, parents.keys, 1)
            advice = f'did you mean "{close[0]}"?' if close else 'list its members under "all"'
            message = f'gate "{name}" is not inherited, so it cannot take "{keys[0]}"; {advice}'
            yield Problem(written.keys[name].inner, message, next(iter(close), None))


def _before_problems(name: str, written: Map, gates: list[str]) -> Iterator[Problem]:
    target = written.map(name).string("before")
    if target is None:
        return
    word = written.map(name).scalars("before")[0]
    if target not in gates:
        others = [gate for gate in gates if gate != name]
        message = f'unknown gate "{target}" in "before" of gate "{name}"{suggestion(target, others, 1)}'
        yield Problem(word.inner, message, next(iter(nearest(target, others, 1)), None))
        return
    trail = [name]
    while target and target not in trail:
        trail.append(target)
        target = written.map(target).string("before")
    if target == name:
        cycle = " → ".join([*trail, name])
        yield Problem(
            word.inner, f'gates are placed before each other in a cycle: {cycle}; drop one "before"'
        )


def _remove_problems(name: str, edits: Map, parents: Map) -> Iterator[Problem]:
    members = _names(parents.map(name), *MEMBER_LISTS)
    for word in edits.scalars("remove"):
        if word.value in members:
            continue
        message = f'gate "{name}" inherits no member "{word.value}" to remove'
        holders = [gate for gate in parents.keys if word.value in _names(parents.map(gate), *MEMBER_LISTS)]
        if holders:
            yield Problem(word.inner, f"{message}; it is a member of {quoted(holders, 'and')}")
        else:
            close = next(iter(nearest(word.value, members, 1)), None)
            yield Problem(word.inner, f"{message}{suggestion(word.value, members, 1)}", close)
    left = {*members, *_names(edits, *MEMBER_LISTS)} - set(_names(edits, "remove"))
    if "remove" in edits.keys and not left and not edits.scalars("add"):
        message = f'this leaves gate "{name}" with no members; to remove the gate, write "{name}: null"'
        yield Problem(edits.keys["remove"].place, message)


def _dropped_members(name: str, edits: Map, parent: Map, tree: Map) -> Iterator[Problem]:
    """A member that is named in `remove`, or that no longer exists, was dropped on purpose."""
    overridden = [key for key in MEMBER_LISTS if key in edits.keys]
    kept = _checks_under(name, tree) if overridden else set()
    for key in overridden:
        dropped = []
        for member in _names(parent, key):
            lost = _checks_under(member, tree) - kept
            if key == "all":
                lost = {check for check in lost if not _closes_nothing_more(tree.map("checks").map(check))}
            if lost and member not in _names(edits, "remove"):
                dropped.append(member)
        if dropped:
            message = (
                f'"{key}" replaces the inherited list, so gate "{name}" loses {quoted(dropped, "and")}; '
                'use "add" to keep what is inherited, or name under "remove" what you mean to drop'
            )
            yield Problem(edits.keys[key].place, message, warning=True)


def _closes_nothing_more(check: Map) -> bool:
    """Whether it is optional, only advises, or only repeats a failure of the tests. It still runs outside the gate."""
    is_advice = check.string("type") in ("ticks_backed", "verified") and not check.data.get("require_all")
    return check.data.get("optional") is True or is_advice


def _checks_under(member: str, tree: Map) -> set[str]:
    """The tree may not be valid, so its gates may form a cycle."""
    reached = [member]
    for name in reached:
        reached += [
            each for each in _names(tree.map("gates").map(name), *MEMBER_LISTS) if each not in reached
        ]
    return set(reached) & tree.map("checks").keys.keys()


def _names(gate: Map, *keys: str) -> list[str]:
    return [word.value for key in keys for word in gate.scalars(key)]
