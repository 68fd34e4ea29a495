"""What a schema cannot see: references, cycles, name clashes, patterns and placeholders."""

import re
from collections.abc import Collection, Iterator

from pcheck.config.gate_edits import EDIT_KEYS
from pcheck.config.hints import strings
from pcheck.config.inherit import VOCABULARY, only
from pcheck.config.shape import unknown
from pcheck.config.terms import terms_in
from pcheck.formats import patterns, regexes
from pcheck.formats.text import Text
from pcheck.formats.wording import nearest, suggestion
from pcheck.formats.yaml_tree import Map, Scalar
from pcheck.model.check_types import Cost
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.checks.commands import Properties
from pcheck.model.keys import FIRST_COMMANDS
from pcheck.model.protocol import Definition
from pcheck.model.report import Problem

ID = re.compile(r"\w[\w.-]*")
RULE_ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
MOST_NESTING = 50
_SLIP = 0.88
PLACEHOLDERS = {"glob": ["project"], "shell": ["project", "test_command"], "prose": ["project", "found"]}
_PLACEHOLDER = re.compile(r"(?<![$@{])\{(\w+)\}")

Edges = dict[str, list[Scalar]]


def reference_problems(tree: Map, inherited: Map, own: Text) -> Iterator[Problem]:
    """`own` is the file being checked; the rest of the tree is `inherited` and has been checked already."""
    checks, gates, rules = tree.map("checks"), tree.map("gates"), tree.map("rules")
    members: Edges = {name: [] for name in gates.keys}
    uses: Edges = {name: [] for name in rules.keys}
    used: set[str] = set()
    terms = terms_in(tree)
    for kind, word, path in strings(Definition, _without_inherited_vocabulary(tree, inherited)):
        if path[0] == "gates" and path[-1] in EDIT_KEYS:
            continue  # What is added has joined "all" by now, and `edit_problems` checks the rest.
        if kind == "member":
            used.add(word.value)
            if path[0] == "gates":
                members[path[1]].append(word)
            if word.value not in checks.keys and word.value not in gates.keys:
                yield unknown(
                    word, f'check or gate "{word.value}" in {_owner(path)}', [*checks.keys, *gates.keys]
                )
        elif kind == "rule":
            if path[0] == "rules":
                uses[path[1]].append(word)
            if word.value not in rules.keys:
                yield unknown(word, f'rule "{word.value}" in {_owner(path)}', list(rules.keys))
        elif kind == "rule_of_check":
            check, _, rule = word.value.partition("/")
            if word.text is own and not (check in checks.keys and RULE_ID.fullmatch(rule)):
                message = f'"{word.value}" is not a known check and one of its rules, written as CHECK/RULE'
                yield Problem(word.place, message)
        elif kind == "step":
            steps = list(tree.map("evidence").keys)
            if word.value not in (earlier := steps[: steps.index(path[1])]):
                yield unknown(word, f'earlier step "{word.value}" in step "{path[1]}"', earlier)
        elif kind == "heading":
            yield from _slip(word, "set of headings", tree.map("headings").keys) if word.text is own else ()
        elif word.text is own:
            yield from _string_problems(kind, word, path, terms)
    for section, noun in (("headings", "set of headings"), ("terms", "term")):
        for name, key in tree.map(section).keys.items():
            if key.text is own and own.content.count(name) == 1:  # Nothing here uses it.
                yield from _slip(key, noun, inherited.map(section).keys)
    for name in [name for name in checks.keys if checks.map(name).string("type") == Properties.type][1:]:
        message = (
            f'"{name}" is a second properties check, but a repository has one history of rounds; merge them'
        )
        yield Problem(checks.keys[name].place, message)
    yield from _id_problems(checks, gates, own)
    yield from _cycles(members, "gates", own)
    yield from _commit_gate_problems(tree, members)
    yield from _cycles(uses, "rules", own)
    for name, key in checks.keys.items():
        if gates.keys and name not in used and key.text is own:
            yield Problem(key.place, f'check "{name}" is in no gate, so it closes none', warning=True)


def _without_inherited_vocabulary(tree: Map, inherited: Map) -> Map:
    """It is most of any tree, and no edit can make it wrong, unless that removes a rule which it uses."""
    keeps_rules = inherited.map("rules").keys.keys() <= tree.map("rules").keys.keys()
    is_same = {key for key in VOCABULARY if keeps_rules and tree.values.get(key) is inherited.values.get(key)}
    return only(tree, tuple(key for key in tree.keys if key not in is_same))


def _commit_gate_problems(tree: Map, members: Edges) -> Iterator[Problem]:
    for gate in tree.scalars("commit_gate"):
        reached = [gate.value]
        for name in reached:
            reached += [word.value for word in members.get(name, ()) if word.value not in reached]
            check = tree.map("checks").map(name)
            if (keys := CHECK_TYPES.get(check.string("type") or "")) and keys.cost is Cost.COMMAND:
                yield Problem(gate.inner, f'the commit gate needs "{name}", but a hook runs no command')


def _slip(word: Scalar, noun: str, known: Collection[str]) -> Iterator[Problem]:
    """Any name is allowed here, so only one that is a keystroke or two from a known one is doubted."""
    if word.value not in known and word.value.islower():
        import difflib

        for meant in difflib.get_close_matches(word.value, known, 1, _SLIP):
            message = f'no {noun} is called "{word.value}"; did you mean "{meant}"?'
            yield Problem(
                word.inner,
                message,
                meant,
                warning=True,
            )


def _owner(path: tuple[str, ...]) -> str:
    return f'{path[0].removesuffix("s")} "{path[1]}"' if len(path) > 1 else f'"{path[0]}"'


def _id_problems(checks: Map, gates: Map, own: Text) -> Iterator[Problem]:
    for key in (*checks.keys.values(), *gates.keys.values()):
        if not ID.fullmatch(key.value):
            yield Problem(key.place, f'"{key.value}" cannot be an id; use letters, digits, "_", "-" and "."')
        elif key.value in FIRST_COMMANDS and key.text is own:
            message = f'"{key.value}" is also a command of pcheck; run this as `pcheck check {key.value}`'
            yield Problem(key.place, message, warning=True)
    for name in checks.keys.keys() & gates.keys.keys():
        key = gates.keys[name] if gates.keys[name].text is own else checks.keys[name]
        yield Problem(key.place, f'"{name}" is both a check and a gate; rename one')


def _string_problems(
    kind: str, word: Scalar, path: tuple[str, ...], terms: dict[str, tuple[str, ...]]
) -> Iterator[Problem]:
    if kind == "glob" and (fault := patterns.fault(word.value)):
        yield Problem(word.place, f'bad pattern "{word.value}" in {_owner(path)}: {fault}')
    elif kind == "shell" and not word.value.strip():
        yield Problem(word.place, f"the command in {_owner(path)} is empty, so it could never fail")
    elif kind == "rule_id" and not RULE_ID.fullmatch(word.value):
        yield _bad_rule_id(word)
    elif kind == "regex":
        if "\b" in word.value:
            message = (
                "in double quotes YAML reads \\b as a backspace; put the regular expression in single quotes"
            )
            yield Problem(word.place, message, warning=True)
        yield from _unknown_names(word, regexes.TERM, "term", list(terms), only_near=False)
        try:
            regexes.compiled(regexes.expand(word.value, terms))
        except regexes.RegexError as error:
            yield Problem(word.place, f"bad regular expression in {_owner(path)}: {error}", warning=True)
    if kind in PLACEHOLDERS and "{" in word.value and path[0] != "templates":
        # A shell has its own uses for braces, as in awk '{print}'.
        yield from _unknown_names(
            word, _PLACEHOLDER, "placeholder", PLACEHOLDERS[kind], only_near=kind == "shell"
        )


def _bad_rule_id(word: Scalar) -> Problem:
    """It is only a warning, because protocols with ids of any form are in use."""
    better = "-".join(re.findall(r"[a-z0-9]+", word.value.lower()))
    message = (
        f'the clause id "{word.value}" is not in kebab-case; use lower-case letters and digits joined by "-", '
        f'such as "{better or "missing-owner"}"'
    )
    return Problem(word.inner, message, better or None, warning=True)


def _unknown_names(
    word: Scalar, syntax: re.Pattern[str], noun: str, known: list[str], *, only_near: bool
) -> Iterator[Problem]:
    for match in syntax.finditer(word.text.content, word.start, word.end):
        if match[1] in known:
            continue
        close = nearest(match[1], known, 1)
        if close or not only_near:
            message = f"unknown {noun} {match[0]}{suggestion(match[1], known, 1)}"
            yield Problem(word.text.place(*match.span(1)), message, next(iter(close), None), warning=True)


def _cycles(edges: Edges, noun: str, own: Text) -> Iterator[Problem]:
    heights: dict[str, int] = {}

    def visit(name: str, trail: list[Scalar], names: list[str]) -> Iterator[Problem]:
        for word in edges[name]:
            if word.value in names:
                at = names.index(word.value)
                blamed = next((w for w in (word, *trail[at:]) if w.text is own), word)
                yield Problem(blamed.inner, f"{noun} form a cycle: {' → '.join([name, *names[at:]])}")
            elif word.value in edges:
                if len(names) + heights.get(word.value, 0) > MOST_NESTING:
                    yield Problem(word.inner, f"{noun} are nested more than {MOST_NESTING} deep")
                elif word.value not in heights:
                    yield from visit(word.value, [*trail, word], [*names, word.value])
        heights[name] = 1 + max((heights.get(word.value, 0) for word in edges[name]), default=0)

    for name in edges:
        if name not in heights:
            yield from visit(name, [], [name])
