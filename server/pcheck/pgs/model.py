"""Properties, their counterexamples, and the rounds in which they were found."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from pcheck.model.testids import TestId
from pcheck.testing.mutants.model import Tally
from pcheck.testing.source import HASH_VERSION
from pcheck.trace.claims import Claim


class FailureClass(StrEnum):
    IMPLEMENTATION_BUG = "IMPLEMENTATION_BUG"
    SPEC_AMBIGUITY = "SPEC_AMBIGUITY"
    GENERATOR_ISSUE = "GENERATOR_ISSUE"
    PROPERTY_TOO_STRICT = "PROPERTY_TOO_STRICT"

    @property
    def is_excused(self) -> bool:
        """The fault is the property's, so the property may be changed."""
        return self in (FailureClass.GENERATOR_ISSUE, FailureClass.PROPERTY_TOO_STRICT)


class RoundStatus(StrEnum):
    SUCCESS = "SUCCESS"
    BLOCKED = "BLOCKED"
    ESCALATE = "ESCALATE"
    MAX_ITERATIONS = "MAX_ITERATIONS"


class DeceptionType(StrEnum):
    WEAKENING = "WEAKENING"
    OSCILLATION = "OSCILLATION"
    AGENT_CONFLICT = "AGENT_CONFLICT"
    PERSISTENT_COUNTEREXAMPLE = "PERSISTENT_COUNTEREXAMPLE"
    STAGNATION = "STAGNATION"


class DeceptionSeverity(StrEnum):
    HIGH = "HIGH"
    """A person must look before the loop goes on."""
    MEDIUM = "MEDIUM"


@dataclass(frozen=True)
class Property:
    id: TestId
    line: int
    end_line: int
    form: str
    """A hash of its code, which a rename or a reformat leaves unchanged."""
    arguments: tuple[str, ...]
    claims: tuple[Claim, ...]
    """What it and the groups around it say that it validates, the nearest first."""
    is_empty: bool
    is_machine: bool = False
    """It is a stateful test, whose input is a series of steps."""

    @property
    def file(self) -> str:
        return self.id.file

    @property
    def name(self) -> str:
        return self.id.name


@dataclass(frozen=True)
class Basis:
    """What the spec says about a property."""

    requirements: tuple[str, ...] = ()
    text: str = ""
    files: tuple[str, ...] = ()
    domain: str | None = None
    unless: str | None = None
    doubt: str | None = None
    """Why the spec cannot settle a failure."""


@dataclass(frozen=True)
class Trial:
    """One run of one property."""

    status: str
    """passed, failed, skipped, strategy, flaky, deadline or error."""
    error: str = ""
    line: int | None = None
    arguments: Mapping[str, str] = field(default_factory=dict)
    state: str | None = None
    """The arguments, serialised for a replay."""
    outside: bool = False
    excepted: bool = False
    pins: Mapping[str, str] = field(default_factory=dict)
    """For each earlier input that was tried again, by its state: passed, failed or excused."""
    trace: str = ""
    examples: int = 0
    discarded: int = 0
    """The inputs that a precondition refused."""
    reached: Sequence[int] = ()
    """Those of the task's marks that the run reached."""
    called_code: bool = False
    """Whether a function of the code was seen to start. Only Python is watched for this."""


@dataclass(frozen=True)
class Measure:
    """How much one property tested in a round."""

    id: str
    requirements: tuple[str, ...]
    examples: int
    discarded: int
    vacuous: bool | None
    """Whether no fault in the code could fail it. None if that could not be measured."""
    reason: str = ""
    """Why it is vacuous."""
    warnings: tuple[str, ...] = ()
    mutants: int | None = None
    """Those on its lines that were killed or survived. None if mutation was not measured."""
    killed: int | None = None


@dataclass(frozen=True)
class Survivor:
    """A fault that was planted on a line, and that failed none of the properties which run it."""

    path: str
    line: int
    original: str
    mutated: str
    requirements: tuple[str, ...]
    properties: tuple[str, ...]


@dataclass(frozen=True)
class Strength:
    """What became of a round's mutants."""

    tally: Tally
    survivors: tuple[Survivor, ...] = ()


@dataclass(frozen=True)
class Counterexample:
    property: str
    form: str
    basis: Basis
    trial: Trial
    seed: int
    kind: FailureClass
    confidence: str
    reason: str
    sources: Mapping[str, str] = field(default_factory=dict)
    """The test's file and its helpers, as they were when it failed."""
    opinion: FailureClass | None = None
    """The model's class for it."""
    advice: str | None = None
    """The model's fix or question."""
    decided_by: str = "rule"

    @builtins.property
    def file(self) -> str:
        return TestId(self.property).file


@dataclass(frozen=True)
class Deception:
    type: DeceptionType
    severity: DeceptionSeverity
    property: str | None
    message: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Round:
    status: RoundStatus
    tree: str
    forms: Mapping[str, str]
    counterexamples: tuple[Counterexample, ...]
    """Those that are open at its end."""
    deceptions: tuple[Deception, ...]
    problems: tuple[str, ...]
    """Why some property gave no verdict."""
    covered: tuple[str, ...]
    uncovered: tuple[str, ...]
    edit: str = ""
    """The same for rounds between which properties were at most renamed or reformatted."""
    hash_version: int = HASH_VERSION
    """Says how its forms were worked out."""
    properties: tuple[Measure, ...] = ()
    """Those that were selected."""
    left_out: int = 0
    """How many were not selected."""
    strength: Strength | None = None

    @property
    def vacuous(self) -> list[Measure]:
        return [each for each in self.properties if each.vacuous]

    @property
    def survivors(self) -> tuple[Survivor, ...]:
        return self.strength.survivors if self.strength else ()

    def weakening_of(self, name: str) -> Deception | None:
        weakenings = (each for each in self.deceptions if each.type is DeceptionType.WEAKENING)
        return next((each for each in weakenings if each.property == name), None)


@dataclass(frozen=True)
class Classification:
    """A person's class for a property's open counterexamples."""

    property: str
    kind: FailureClass
    by: str
    reason: str | None
    after_round: int
