"""What a proof is asked, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum

from pcheck.formats.wording import count
from pcheck.model.report import Finding, Next, Outcome, Severity, Waived, outcome_of
from pcheck.model.testids import TestId
from pcheck.testing.mutants.model import Mutant, Tally

CHECK = "prove"
"""The name by which a waiver means a proof's findings."""
BROKEN, REMOVED = NEED_A_REASON = "test-broken", "test-removed"
"""The rules about older tests."""
_COMMIT = Next("Commit this content.")


class Kind(StrEnum):
    BEHAVIOUR = "behaviour"
    """A test went from red to green."""
    REFACTOR = "refactor"
    TESTS = "tests"
    """No code changed."""
    COSMETIC = "cosmetic"
    """Only comments, docstrings, layout or exempt paths changed."""


@dataclass(frozen=True)
class Reason:
    """Why older tests were changed or removed."""

    text: str
    tests: tuple[TestId, ...] = ()
    """Those that it was given for. With none, it is for all."""

    def is_for(self, test: TestId) -> bool:
        return not self.tests or any(each.leaf == test.leaf or each == test.file for each in self.tests)


@dataclass(frozen=True)
class Line:
    path: str
    line: int


@dataclass(frozen=True)
class Proof:
    kind: Kind
    findings: tuple[Finding, ...] = ()
    waived: tuple[Waived, ...] = ()
    """What a reason or a waiver has set aside."""
    base: str | None = None
    """The commit that the change was compared with."""
    passed: int = 0
    red: tuple[TestId, ...] = ()
    """They fail on the base's code, and pass on the new."""
    failing: tuple[TestId, ...] = ()
    """They fail now, and did not before."""
    broken: tuple[TestId, ...] = ()
    """The base's tests that fail on the new code."""
    removed: tuple[TestId, ...] = ()
    """The base's tests that no longer run."""
    already_failing: tuple[TestId, ...] = ()
    flaky: tuple[TestId, ...] = ()
    unrun: tuple[Line, ...] | None = None
    """The changed lines that no test ran. None if no changed code was measured."""
    unmeasured: tuple[str, ...] = ()
    """The changed source files in which lines could not be measured."""
    survivors: tuple[Mutant, ...] | None = None
    """The faults on changed lines that no test noticed, and no waiver covers. None if none were planted."""
    mutation: Tally | None = None
    reasons: tuple[str, ...] = ()
    output: str = ""
    """The end of what the runner printed, where that is the explanation."""
    next: Next = _COMMIT

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.findings)

    @property
    def summary(self) -> str:
        """In one line."""
        errors = [finding for finding in self.findings if finding.severity is Severity.ERROR]
        if errors:
            more = f" (and {count(len(errors) - 1, 'more finding')})" if errors[1:] else ""
            return errors[0].message + more
        return {
            Kind.BEHAVIOUR: f"A change of behaviour: {count(len(self.red), 'test')} went from red to green",
            Kind.REFACTOR: "A refactor: no test went from red to green, and none fails that passed",
            Kind.TESTS: "A change of tests alone",
            Kind.COSMETIC: "A cosmetic change, which needs no test run",
        }[self.kind]


class CannotProveError(Exception):
    """Something that is not the change's doing leaves the proof undecided."""

    def __init__(self, rule: str, message: str, fix: str, output: str = "") -> None:
        super().__init__(message)
        self.rule, self.fix, self.output = rule, fix, output
