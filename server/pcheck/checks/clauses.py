"""What one clause of a rule says to the author, and where."""

import re
from dataclasses import fields, replace

from pcheck.checks.queries import PREAMBLE, Finder
from pcheck.checks.scaffolds import section_scaffold
from pcheck.formats.document import Part
from pcheck.formats.wording import excerpt
from pcheck.model.report import Finding, Place, Scaffold, Severity
from pcheck.model.rules import Clause, Query

_MOST_WORDS_IN_ID = 4
_CONTEXT_CHARACTERS = 200


def rule_id(clause: Clause) -> str:
    """Its own id, else one such as `require-section-rollback`, which lasts as long as the clause looks for that."""
    if clause.id:
        return clause.id
    kind = next(key for key in Clause.one_of if getattr(clause, key))
    query = getattr(clause, kind)
    while isinstance(query, Query) and (inner := query.any or query.all):
        query = inner[0]
    sought = str(query)
    if isinstance(query, Query):
        key = next(
            each.name
            for each in fields(query)
            if each.name in Query.one_of and getattr(query, each.name) not in (None, ())
        )
        value = getattr(query, key)
        sought = f"{key} {value[0] if isinstance(value, tuple) else value}"
    words = re.findall(r"[^\W_]+", re.sub(r"\\.|\(\?[-\w]*:", " ", sought).casefold())
    return "-".join([*kind.split("_"), *words[:_MOST_WORDS_IN_ID]])


def _finding(
    clause: Clause, place: Place, message: str, fix: str | None, scaffold: Scaffold | None = None
) -> Finding:
    """`message` and `fix` are for a clause that has none. The usual fix may not suit a clause's own message."""
    if clause.message and not scaffold:
        fix = None
    is_doubt = bool(clause.undecided_if) or clause.otherwise == "undecided"
    return Finding(
        rule_id(clause),
        place,
        clause.message or message,
        clause.fix or fix,
        is_doubt=is_doubt,
        severity=Severity(clause.severity),
        scaffold=scaffold,
    )


def found(clause: Clause, part: Part, finder: Finder) -> Finding:
    """For a part that the clause's query found."""
    message, fix = '"{found}" is not allowed here', "Remove or reword it." if clause.forbid else None
    if not clause.forbid:
        message = 'Found "{found}"' if clause.pass_if else 'No rule can judge "{found}"'
    document = finder.document
    finding = _finding(clause, document.place(part), message, fix)
    start, end = document.line_of(Part(part.start, part.head, part.head))
    words = document.words[
        max(start, part.start - _CONTEXT_CHARACTERS) : min(end, part.start + _CONTEXT_CHARACTERS)
    ]
    label = document.label(part)
    return replace(
        finding,
        message=finding.message.replace("{found}", excerpt(label)),
        about=words,
        replacement=clause.replace_with and clause.replace_with.replace("{found}", label),
    )


def otherwise(clause: Clause, finder: Finder) -> Finding:
    return _finding(clause, finder.document.top, "No clause of the rule passes it", None)


def absence(clause: Clause, query: Query, finder: Finder) -> Finding:
    """Points at the hollow part if there is one, else at the section that should hold it, else at the title."""
    document = finder.document
    first = query
    while not first.inside and (inner := first.any or first.all):
        first = inner[0]
    names = tuple(name for name in first.section or first.inside if name != PREAMBLE)
    sections = finder.sections(names) if names else []
    hollow = [p for p in finder.candidates(query, filled=False) if not finder.is_filled(p)]
    place: Place = document.place(sections[0]) if sections else document.top
    if hollow and not first.text:
        place = document.place(hollow[0])
        message, fix = (
            f'"{excerpt(document.label(hollow[0]))}" is not filled in',
            "Replace it with real content.",
        )
    elif names and not sections and PREAMBLE not in first.inside:
        scaffold = section_scaffold(finder.protocol, document.path, finder.aliases(names))
        message, fix = f'There is no "{scaffold.section}" section', f'Add the "{scaffold.section}" section.'
        return _finding(clause, place, message, clause.fix or fix, scaffold=scaffold)
    else:
        found = len(finder.candidates(query, filled=True))
        where = f' in "{excerpt(document.label(sections[0]))}"' if sections else ""
        least = f"at least {query.at_least} of: " if query.at_least > 1 else ""
        message = f"Expected {least}{_describe(first, finder)}{where}; found {found or 'none'}"
        fix = "Add what is missing."
    return _finding(clause, place, message, fix)


def _describe(query: Query, finder: Finder) -> str:
    if names := query.field or query.front_matter or query.section or query.column:
        kind = "column" if query.column else "field"
        what = f'a "{finder.aliases(names)[0]}" {"section" if query.section else kind}'
    elif query.box or query.item:
        what = f"{query.box or query.item} {'boxes' if query.box else 'items'}".removeprefix("any ")
    elif query.code or query.inline_code:
        what = "a code block" if query.code else "inline code"
    elif query.quotation:
        what = "a quotation"
    elif query.names_file or query.placeholder:
        what = "the path of a file" if query.names_file else "a placeholder"
    else:
        what = f"{'a heading' if query.heading else 'text'} matching /{query.heading or query.text or query.line}/"
    return f"{what} matching /{query.matches}/" if query.matches else what
