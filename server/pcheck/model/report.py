"""The verdict that the terminal, the editor, the hooks and CI all render."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from pcheck.model.testruns import Run
from pcheck.model.verdicts import Question


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNDECIDED = "undecided"

    @property
    def mark(self) -> str:
        return {"pass": "✓", "fail": "✗", "undecided": "?"}[self]


def worst(outcomes: Iterable[Outcome]) -> Outcome:
    """A failure outranks an undecided check: there is something to fix either way."""
    return min(outcomes, key=(Outcome.FAIL, Outcome.UNDECIDED, Outcome.PASS).index, default=Outcome.PASS)


class Judge(StrEnum):
    RULE = "rule"
    MODEL = "model"
    PERSON = "person"
    COMMAND = "command"

    @property
    def in_words(self) -> str:
        return "the model" if self is Judge.MODEL else f"a {self.value}"


@dataclass(frozen=True)
class Place:
    """A range in a file. The path is relative to the root; lines and columns count characters from 1."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    def holds(self, point: "Place") -> bool:
        start, end = (self.line, self.column), (self.end_line, self.end_column)
        return self.path == point.path and start <= (point.line, point.column) <= end


@dataclass(frozen=True)
class Scaffold:
    """Text that the user may choose to add: a whole document, or a section for the end of one."""

    path: str
    text: str
    section: str | None = None


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    """It fails nothing."""


@dataclass(frozen=True)
class Finding:
    rule: str
    """The id of the clause or fault, such as `missing-file`. Other programs rely on it."""
    place: Place
    message: str
    fix: str | None = None
    about: str = ""
    """What tells it from the rule's other findings in the file, wherever it moves: the words at fault, or an id."""
    is_doubt: bool = False
    """It says why the check cannot be decided, and not that something is wrong."""
    severity: Severity = Severity.ERROR
    scaffold: Scaffold | None = None
    related: tuple[tuple[Place, str], ...] = ()
    floating: bool = False
    """No words are at fault (a file is missing, a command failed), so an editor shows it on what is open."""
    fingerprint: str = ""
    """The engine fills it in."""
    replacement: str | None = None
    """Text to put at `place` that would probably mend it."""


@dataclass(frozen=True)
class Waived:
    finding: Finding
    reason: str


def outcome_of(findings: Iterable[Finding]) -> Outcome:
    """A fault outranks a doubt: there is something to fix either way."""
    errors = [finding for finding in findings if finding.severity is Severity.ERROR]
    if any(not finding.is_doubt for finding in errors):
        return Outcome.FAIL
    return Outcome.UNDECIDED if errors else Outcome.PASS


@dataclass(frozen=True)
class Result:
    """What one check found. Its outcome follows from its findings, so the two can never disagree."""

    check: str
    judge: Judge | None
    reason: str
    findings: tuple[Finding, ...] = ()
    unlisted: tuple[Finding, ...] = ()
    """Findings that count toward the outcome, but that nobody need act on here. `engine/quiet.py` says which."""
    is_quiet: bool = False
    """Its outcome makes no difference to this report, so it is left out of what a person reads."""
    waived: tuple[Waived, ...] = ()
    passed_by: Finding | None = None
    """The clause that passed it, and the words that it found."""
    optional: bool = False
    cached: bool = False
    missing: str | None = None
    """The pattern that matched no file, when that is why the check failed."""
    deferred: bool = False
    """The check is slow and this evaluation was not asked, or not allowed, to run it."""
    command: tuple[str, ...] | None = None
    """The command that moves it forward."""
    evidence: tuple[Place, ...] = ()
    """The passages that the model quoted."""
    run: Run | None = None
    """What the test runner reported."""
    output: str = ""
    """The end of what its command printed."""
    unasked: tuple[Question, ...] = ()
    """What a model would be asked, if one may be."""
    nothing_to_judge: bool = False
    """The documents do not follow the convention that it checks, so it says nothing about them."""
    awaits_signoff: bool = False
    """A person's decision is the way forward."""

    @property
    def outcome(self) -> Outcome:
        return outcome_of((*self.findings, *self.unlisted))

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.WARNING]

    @property
    def is_beyond_rules(self) -> bool:
        """No rule can answer it, as opposed to a call that failed or a file that cannot be read."""
        return self.outcome is Outcome.UNDECIDED and (bool(self.unasked) or self.nothing_to_judge)

    @property
    def decided_by(self) -> Judge | None:
        return None if self.outcome is Outcome.UNDECIDED else self.judge


@dataclass(frozen=True)
class Next:
    title: str
    place: Place | None = None
    command: tuple[str, ...] | None = None
    check: str | None = None
    scaffold: Scaffold | None = None
    awaits_signoff: bool = False


@dataclass(frozen=True)
class GateResult:
    id: str
    outcome: Outcome
    checks: tuple[str, ...]
    """Every check under the gate, nested gates included."""
    blockers: tuple[str, ...]
    """The checks that keep it closed."""
    guidance: str | None = None
    without_choice: Next | None = None
    """What to do when this gate, or one under it, is closed because no member of its `any` applies."""


class Stage(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    DORMANT = "dormant"


@dataclass(frozen=True)
class Summary:
    """What a board says of a project, beside its gates."""

    stage: Stage = Stage.ACTIVE
    title: str = ""
    name: str = ""
    """The title without its template's label, such as "Feature Specification:". Empty if that was all."""
    tasks_done: int = 0
    tasks: int = 0
    progress_checks: tuple[str, ...] = ()
    """The checks that fail only because the work is not done yet."""
    doubt: str | None = None
    """Why the stage may be wrong, such as a status file that is damaged."""
    expects_tasks: bool = True
    """False for a living spec, which describes what has been built already."""
    folded: int = 0
    """How many old findings a board counts in place of listing them."""

    @property
    def is_nearly_done(self) -> bool:
        return not self.expects_tasks or (self.tasks_done > 0 and 3 * self.tasks_done >= 2 * self.tasks)


@dataclass(frozen=True)
class Report:
    protocol: str
    project: str | None
    outcome: Outcome
    gates: tuple[GateResult, ...]
    checks: tuple[Result, ...]
    next: Next
    open_gate: GateResult | None
    """The first gate that has yet to pass: the one being worked on."""
    summary: Summary = Summary()


@dataclass(frozen=True)
class Problem:
    """Something wrong in a checks.yaml."""

    place: Place
    message: str
    replacement: str | None = None
    """What the text at `place` was probably meant to be."""
    warning: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {'warning: ' if self.warning else ''}{self.message}"
