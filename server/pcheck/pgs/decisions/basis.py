"""Links a property to its requirements, and reads what they declare."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence

from pcheck.formats.wording import quoted, series
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.model import Basis, Property
from pcheck.trace.requirements import Reference, Requirement, id_key

_ID = re.compile(r"\b[A-Z][A-Z]*[-_]\d+[a-z]?\b|\b[A-Z]+\d+\b|(?<![\w.-])\d+(?:\.\d+)?(?![\w-])")


def linked(prop: Property, requirements: Sequence[Requirement]) -> tuple[list[Requirement], list[str]]:
    """The requirements that it names, and the names that match none."""
    named = [each for each in requirements if " " in each.id and id_key(each.id) in id_key(prop.validates)]
    claims = [] if named else _ID.findall(prop.validates)
    found = {claim: [r for r in requirements if Reference(claim, Place("")).covers(r.id)] for claim in claims}
    missing = [claim for claim, some in found.items() if not some]
    return [*named, *(each for some in found.values() for each in _of_feature(prop, some))], missing


def _of_feature(prop: Property, requirements: list[Requirement]) -> list[Requirement]:
    """Every Kiro feature numbers its requirements from 1, so its tests say `Feature: NAME` too."""
    own = [each for each in requirements if prop.feature and prop.feature in each.place.path.split("/")]
    return own or requirements


def basis_of(
    prop: Property, requirements: Sequence[Requirement], marker: Callable[[str], str | None]
) -> Basis:
    """`marker` finds a note that something needs clarifying."""
    found, missing = linked(prop, requirements)
    found = list(dict.fromkeys(found))
    ids = [each.id for each in found]
    doubts = [f"{name} is not in the spec" for name in missing]
    doubts += [f'{each.id} is marked "{mark}"' for each in found if (mark := marker(each.text))]
    doubts += [
        f"several specs define {name}; choose one with --project" for name in ids if ids.count(name) > 1
    ]
    doubts += [] if found or missing else ['it names no requirement with "Validates:"']
    certain = found if len(set(ids)) == len(ids) else []
    domains = [_declared("Domain", "and", each, prop) for each in certain]
    exceptions = [_declared("Unless", "or", each, prop) for each in certain]
    return Basis(
        tuple(dict.fromkeys([*ids, *missing])),
        "\n".join(each.text for each in found),
        tuple(dict.fromkeys(each.place.path for each in found)),
        # One requirement's word must not excuse a failure that breaks another.
        _joined("or", filter(None, domains)),
        _joined("and", filter(None, exceptions)) if all(exceptions) else None,
        series(dict.fromkeys(doubts)) or None,
    )


def _declared(key: str, joiner: str, requirement: Requirement, prop: Property) -> str | None:
    where = f"{requirement.place}: the {key} of {requirement.id}"
    takes = series(prop.arguments) or "no plain arguments; give the predicate one for each name"
    parts = []
    for text in re.findall(rf"(?mi)^\W*{key} *[:：] *(.+)$", requirement.text):
        try:
            tree = conditions.parse_declared(text)
            if not prop.file.endswith(".py"):
                javascript(tree)
        except conditions.ConditionError as error:
            raise PcheckError(f"{where} cannot be used: {error}") from None
        if unknown := sorted(conditions.names(tree) - set(prop.arguments)):
            raise PcheckError(f"{where} names {quoted(unknown, 'and')}, but {prop.id} takes {takes}")
        parts.append(ast.unparse(tree))
    return _joined(joiner, parts)


def _joined(joiner: str, parts: Iterable[str]) -> str | None:
    text = f" {joiner} ".join(f"({part})" for part in dict.fromkeys(parts))
    return ast.unparse(ast.parse(text)) if text else None
