"""Links a property to its requirements, and reads what they declare."""

import ast
import re
from collections.abc import Callable, Iterable

from pcheck.formats.wording import quoted, series
from pcheck.model.errors import PcheckError
from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.model import Basis, Property
from pcheck.trace.claims import Claim
from pcheck.trace.index import linked_test
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Reference, Requirement


def linked(prop: Property, requirements: RequirementIndex) -> tuple[list[Requirement], list[str]]:
    """The requirements that it names, and the names that match none."""
    found, unknown = _resolved(prop, prop.claims, requirements)
    return found, list(dict.fromkeys(map(_with_feature, unknown)))


def _resolved(
    prop: Property, claims: Iterable[Claim], requirements: RequirementIndex
) -> tuple[list[Requirement], list[Reference]]:
    references = linked_test(prop.id, prop.line, claims, requirements).references
    # In the order in which the test names them.
    found = dict.fromkeys(each for reference in references for each in requirements.covered([reference]))
    return list(found), [each for each in references if not requirements.knows(each)]


def _with_feature(reference: Reference) -> str:
    return f"{reference.id} of {reference.feature}" if reference.feature else reference.id


def basis_of(prop: Property, requirements: RequirementIndex, marker: Callable[[str], str | None]) -> Basis:
    """`marker` finds a note that something needs clarifying.

    Only the nearest claim says whose fault a failure is. A file's header may list all that the file's tests cover.
    """
    found, unknown = _resolved(prop, prop.claims[:1], requirements)
    missing = [each.id for each in unknown]
    ids = [each.id for each in found]
    doubts = [f"{_with_feature(each)} is not in the spec" for each in unknown]
    doubts += [f'{each.id} is marked "{mark}"' for each in found if (mark := marker(each.text))]
    doubts += [
        f"several specs define {name}; choose one with --project" for name in ids if ids.count(name) > 1
    ]
    if not (found or missing):
        doubts.append('it names no requirement with "Validates:"')
    certain = found if len(set(ids)) == len(ids) and not prop.is_machine else []
    # Within one requirement, an input must be in every Domain, and any Unless excepts it.
    domains = [_declared("Domain", "and", each, prop) for each in certain]
    exceptions = [_declared("Unless", "or", each, prop) for each in certain]
    return Basis(
        requirements=tuple(dict.fromkeys([*ids, *missing])),
        text="\n".join(each.text for each in found),
        files=tuple(dict.fromkeys(each.place.path for each in found)),
        # Across requirements, an input is excused only if every one of them excuses it.
        domain=_joined("or", filter(None, domains)),
        unless=_joined("and", filter(None, exceptions)) if all(exceptions) else None,
        doubt=series(dict.fromkeys(doubts)) or None,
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
