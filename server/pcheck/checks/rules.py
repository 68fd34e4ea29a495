"""Reads a rule's clauses in order, and gives its verdict on a document."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.checks.queries import PREAMBLE, Finder
from pcheck.checks.scaffolds import section_scaffold
from pcheck.formats.document import Document, Part
from pcheck.formats.wording import excerpt
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Outcome, Place
from pcheck.model.rules import Clause, Query

MOST_FINDINGS = 100


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str | None = None
    findings: tuple[Finding, ...] = ()


def apply_rule(
    rule: tuple[Clause, ...], documents: list[Document], context: Context, default: Outcome
) -> Verdict:
    """Every document must keep the rule. `default` is the verdict when no clause gives one."""
    verdicts = [_verdict(rule, Finder(document, context), default) for document in documents]
    for outcome in (Outcome.FAIL, Outcome.UNDECIDED):
        if worst := [verdict for verdict in verdicts if verdict.outcome is outcome]:
            return Verdict(outcome, worst[0].reason, tuple(f for verdict in worst for f in verdict.findings))
    return verdicts[0]


def _clauses(rule: tuple[Clause, ...], protocol: Protocol, used: set[str]) -> Iterator[Clause]:
    for clause in rule:
        if clause.use is None:
            yield clause
        elif clause.use not in used:
            used.add(clause.use)
            yield from _clauses(protocol.rules[clause.use], protocol, used)


def _verdict(rule: tuple[Clause, ...], finder: Finder, default: Outcome) -> Verdict:
    # The same words, or the same absence, are reported once, by the first clause to object.
    findings: dict[object, Finding] = {}
    blamed: list[Part] = []
    for clause in _clauses(rule, finder.protocol, set()):
        if clause.forbid:
            for part in finder.find(clause.forbid)[: 1 if clause.once else MOST_FINDINGS]:
                if not any(part.start < other.head and other.start < part.head for other in blamed):
                    blamed.append(part)
                    findings[part] = _at(
                        part, clause, finder, '"{found}" is not allowed here', "Remove or reword it."
                    )
        elif clause.require:
            if not finder.first(clause.require, filled=True):
                finding = _absence(clause, clause.require, finder)
                findings.setdefault(finding.scaffold or finding.message, finding)
        elif findings:
            break
        elif verdict := _early_verdict(clause, finder):
            return verdict
    if not findings:
        return Verdict(default)
    ordered = sorted(findings.values(), key=lambda finding: (finding.place.line, finding.place.column))
    return Verdict(Outcome.FAIL, ordered[0].message, tuple(ordered))


def _early_verdict(clause: Clause, finder: Finder) -> Verdict | None:
    query = clause.pass_if or clause.undecided_if
    if query is None:
        outcome = Outcome(str(clause.otherwise))
        finding = Finding(
            finder.document.top, clause.message or "No clause of the rule passes it", clause.fix
        )
    elif part := finder.first(query, filled=bool(clause.pass_if)):
        outcome = Outcome.PASS if clause.pass_if else Outcome.UNDECIDED
        finding = _at(
            part, clause, finder, 'Found "{found}"' if clause.pass_if else 'No rule can judge "{found}"', None
        )
    else:
        return None
    if outcome is Outcome.PASS:
        return Verdict(outcome, finding.message if query or clause.message else None)
    return Verdict(outcome, finding.message, (finding,))


def _at(part: Part, clause: Clause, finder: Finder, message: str, fix: str | None) -> Finding:
    text = (clause.message or message).replace("{found}", excerpt(finder.document.label(part)))
    return Finding(finder.document.place(part), text, clause.fix or (None if clause.message else fix))


def _absence(clause: Clause, query: Query, finder: Finder) -> Finding:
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
        return Finding(place, clause.message or message, clause.fix or fix, scaffold)
    else:
        found = len(finder.candidates(query, filled=True))
        where = f' in "{excerpt(document.label(sections[0]))}"' if sections else ""
        least = f"at least {query.at_least} of: " if query.at_least > 1 else ""
        message = f"Expected {least}{_describe(first, finder)}{where}; found {found or 'none'}"
        fix = "Add what is missing."
    return Finding(place, clause.message or message, clause.fix or (None if clause.message else fix))


def _describe(query: Query, finder: Finder) -> str:
    if names := query.field or query.front_matter or query.section:
        what = f'a "{finder.aliases(names)[0]}" {"section" if query.section else "field"}'
    elif query.box or query.item:
        what = f"{query.box or query.item} {'boxes' if query.box else 'items'}".removeprefix("any ")
    elif query.code or query.inline_code:
        what = "a code block" if query.code else "inline code"
    elif query.names_file or query.placeholder:
        what = "the path of a file" if query.names_file else "a placeholder"
    else:
        what = f"{'a heading' if query.heading else 'text'} matching /{query.heading or query.text or query.line}/"
    return f"{what} matching /{query.matches}/" if query.matches else what
