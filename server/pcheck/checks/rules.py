"""Reads a rule's clauses in order, and gives its verdict on documents."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pcheck.checks import clauses
from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.formats.document import Document, Part
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Outcome, Severity, outcome_of
from pcheck.model.rules import Clause, Query

MOST_FINDINGS = 100
"""For one clause in one document."""
MOST_REPEATS = 5
"""The same for a clause that looks for repeats. More of them mean that a list was pasted twice, which is one fault."""


@dataclass(frozen=True)
class Verdict:
    reason: str
    findings: tuple[Finding, ...]
    passed_by: Finding | None = None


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
        passed_by = readings[0].passed_by
        return Verdict(passed_by.message if passed_by else "The rule is kept", tuple(findings), passed_by)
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
            for inner in clauses_of(protocol.rules[clause.use], protocol, used):
                yield replace(inner, severity="warning") if clause.severity == "warning" else inner


def _position(finding: Finding) -> tuple[int, int]:
    return finding.place.line, finding.place.column


@dataclass
class _Reading:
    """One document, read by one rule. The same words, or the same absence, are reported by the first clause only.

    A waived finding is passed over here, and not removed afterwards, so that the clauses behind it are still read.
    """

    check: str
    finder: Finder
    context: Context
    findings: list[Finding] = field(default_factory=list)
    has_verdict: bool = False
    passed_by: Finding | None = None
    _blamed: dict[str, list[Part]] = field(default_factory=dict)
    _absent: set[object] = field(default_factory=set)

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
        blamed = self._blamed.setdefault(
            clause.severity, []
        )  # A warning must not hide an error on the same words.
        most = MOST_REPEATS if query.repeated else MOST_FINDINGS
        room = 1 if clause.once and not self.context.lists_repeats else most
        for part in self.finder.find(query):
            if any(part.start < other.head and other.start < part.head for other in blamed):
                continue
            blamed.append(part)
            if self._report(clauses.found(clause, part, self.finder)):
                room -= 1
            if not room:
                return

    def _require(self, clause: Clause, query: Query) -> None:
        if self.finder.first(query, filled=True):
            return
        finding = clauses.absence(clause, query, self.finder)
        if (absent := (clause.severity, finding.scaffold or finding.message)) not in self._absent:
            self._absent.add(absent)
            self._report(finding)

    def _report(self, finding: Finding) -> bool:
        """Returns False if it is waived. That answers what the clause asked, so the rule has a verdict."""
        if self.context.waivers.sets_aside(self.check, finding):
            self.has_verdict = self.has_verdict or finding.severity is Severity.ERROR
            return False
        self.findings.append(finding)
        return True

    def _concludes(self, clause: Clause) -> bool:
        """Whether a `pass_if`, `undecided_if` or `otherwise` ends the reading."""
        if clause.pass_if:
            part = self.finder.first(clause.pass_if, filled=True)
            self.passed_by = clauses.found(clause, part, self.finder) if part else None
            return part is not None
        if clause.undecided_if:
            parts = self.finder.find(clause.undecided_if)
            reported = any(self._report(clauses.found(clause, part, self.finder)) for part in parts)
            return reported and clause.severity == "error"
        if clause.otherwise != "pass":
            self._report(clauses.otherwise(clause, self.finder))
        elif clause.message:
            self.passed_by = replace(clauses.otherwise(clause, self.finder), floating=True)
        return True
