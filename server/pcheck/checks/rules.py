"""Reads a rule's clauses in order, and gives its verdict on documents."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pcheck.checks import clauses
from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.formats.document import Document, Part
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Outcome, outcome_of
from pcheck.model.rules import Clause, Query

MOST_FINDINGS = 100
"""For one clause in one document."""


@dataclass(frozen=True)
class Verdict:
    reason: str
    findings: tuple[Finding, ...]


def apply_rule(
    check: str,
    rule: tuple[Clause, ...],
    documents: list[Document],
    context: Context,
    *,
    if_no_verdict: str | None = None,
) -> Verdict:
    """Every document must keep the rule. With no verdict it is kept, unless `if_no_verdict` doubts that."""
    readings = [_Reading(check, Finder(document, context), context) for document in documents]
    for reading in readings:
        reading.read(rule)
    findings = [finding for reading in readings for finding in sorted(reading.findings, key=_position)]
    unjudged = [reading for reading in readings if not reading.has_verdict]
    if if_no_verdict and unjudged and outcome_of(findings) is Outcome.PASS:
        findings.append(Finding("no-rule", documents[-1].top, if_no_verdict, is_doubt=True))
    outcome = outcome_of(findings)
    if outcome is Outcome.PASS:
        return Verdict(readings[0].why_it_passes or "The rule is kept", tuple(findings))
    return Verdict(next(each for each in findings if outcome_of([each]) is outcome).message, tuple(findings))


def with_fix_for_doubts(findings: tuple[Finding, ...], fix: str) -> tuple[Finding, ...]:
    return tuple(replace(each, fix=each.fix or fix) if each.is_doubt else each for each in findings)


def clauses_of(
    rule: tuple[Clause, ...], protocol: Protocol, used: set[str] | None = None
) -> Iterator[Clause]:
    """With each `use` written out, once."""
    used = set() if used is None else used
    for clause in rule:
        if clause.use is None:
            yield clause
        elif clause.use not in used:
            used.add(clause.use)
            yield from clauses_of(protocol.rules[clause.use], protocol, used)


def _position(finding: Finding) -> tuple[int, int]:
    return finding.place.line, finding.place.column


@dataclass
class _Reading:
    """One document, read by one rule. The same words, or the same absence, are reported by the first clause only."""

    check: str
    finder: Finder
    context: Context
    findings: list[Finding] = field(default_factory=list)
    has_verdict: bool = False
    why_it_passes: str | None = None
    _blamed: list[Part] = field(default_factory=list)

    def read(self, rule: tuple[Clause, ...]) -> None:
        for clause in clauses_of(rule, self.finder.protocol):
            if clause.forbid:
                self._forbid(clause, clause.forbid)
            elif clause.require:
                self._require(clause, clause.require)
            elif outcome_of(self.findings) is Outcome.FAIL or self._concludes(clause):
                self.has_verdict = True
                return

    def _forbid(self, clause: Clause, query: Query) -> None:
        room = 1 if clause.once else MOST_FINDINGS
        for part in self.finder.find(query):
            if any(part.start < other.head and other.start < part.head for other in self._blamed):
                continue
            self._blamed.append(part)
            self.findings.append(clauses.found(clause, part, self.finder))
            room -= 1
            if not room:
                return

    def _require(self, clause: Clause, query: Query) -> None:
        if self.finder.first(query, filled=True):
            return
        finding = clauses.absence(clause, query, self.finder)
        if not any(
            (other.scaffold or other.message) == (finding.scaffold or finding.message)
            for other in self.findings
        ):
            self.findings.append(finding)

    def _concludes(self, clause: Clause) -> bool:
        """Whether a `pass_if`, `undecided_if` or `otherwise` ends the reading."""
        if query := clause.pass_if or clause.undecided_if:
            part = self.finder.first(query, filled=bool(clause.pass_if))
            if not part:
                return False
            finding = clauses.found(clause, part, self.finder)
        else:
            finding = clauses.otherwise(clause, self.finder)
        if clause.pass_if or clause.otherwise == "pass":
            self.why_it_passes = finding.message if query else clause.message
        else:
            self.findings.append(finding)
        return True
