"""A cycle: a declared protocol, and the evidence recorded for its steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pcheck.model.report import Finding, Next
from pcheck.model.testids import TestId

DEFAULT_TIMEOUT = 300
PROOF_STEP = "prove"
FIRST_COMMIT = ("commit", "--allow-empty", "--only", "-m", "Start")
"""Arguments for git. With `--only`, whatever is staged stays out of it."""
PROVE = ("pcheck", "prove")


class State(StrEnum):
    UNINITIALIZED = "UNINITIALIZED"
    PROTOCOL_DECLARED = "PROTOCOL_DECLARED"
    EVIDENCE_PENDING = "EVIDENCE_PENDING"
    EVIDENCE_PROVIDED = "EVIDENCE_PROVIDED"
    VERIFIED = "VERIFIED"
    VIOLATION = "VIOLATION"


class Ruling(StrEnum):
    ALLOW = "ALLOW"
    GUIDE = "GUIDE"
    BLOCK = "BLOCK"


@dataclass(frozen=True)
class Event:
    """One entry of a journal."""

    kind: str
    at: int
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Declaration:
    protocol: str
    steps: tuple[str, ...]
    timeout: int
    definition: str
    """A hash of the repository's own rules for the cycle."""


@dataclass(frozen=True)
class RedTest:
    """A test that failed, as it was written then."""

    file: str
    name: str
    body: str | None = None
    """The hash of its code, or None if its definition could not be found."""
    loaded: bool = True
    """False if its file could not even be loaded, so that no runner has named it yet."""
    had_skip_mark: bool = False
    """It ran and failed in spite of a mark such as `skipif`, so that mark is no evasion."""

    @property
    def id(self) -> TestId:
        return TestId.of(self.file, self.name)


@dataclass(frozen=True)
class Evidence:
    step: str
    tree: str
    """The content that it is about."""
    head: str | None
    summary: str
    command: str = ""
    """A hash of how the step's check runs."""
    attested: str | None = None
    """The log that was submitted, when pcheck did not see the run itself."""
    passed: tuple[TestId, ...] = ()
    red: tuple[RedTest, ...] = ()
    newer: tuple[str, ...] = ()
    """Files edited after a submitted log was written."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Submitted files, by the pattern that each stands in for."""
    at: int = 0
    root: str | None = None
    """The folder in which it was recorded. Format 1 did not say."""


@dataclass(frozen=True)
class RecordedProof:
    """The last proof that was decided, whether or not it passed."""

    tree: str
    head: str | None
    kind: str
    has_passed: bool
    is_of_index: bool
    """It is about what was staged, and not the working tree."""
    red: tuple[str, ...] = ()
    reason: str | None = None
    excused: tuple[str, ...] = ()
    """The older tests that the reason is for."""
    findings: tuple[Finding, ...] = ()
    root: str = ""
    at: int = 0


@dataclass(frozen=True)
class Cycle:
    declaration: Declaration | None = None
    declared_at: int | None = None
    renewed_at: int = 0
    evidence: Mapping[str, Evidence] = field(default_factory=dict)
    violations: tuple[str, ...] = ()
    proof: RecordedProof | None = None

    @property
    def all_evidence(self) -> list[Evidence]:
        """That of the steps, and a proof that passed."""
        evidence, proof = list(self.evidence.values()), self.proof
        if proof and proof.has_passed:
            red = tuple(RedTest(test.file, test.name) for test in map(TestId, proof.red))
            evidence.append(Evidence(PROOF_STEP, proof.tree, proof.head, proof.kind, red=red, at=proof.at))
        return evidence


@dataclass(frozen=True)
class CycleStatus:
    state: State
    cycle: Cycle
    provided: tuple[str, ...]
    next: Next
    step: str | None = None
    """The step that `next` is about."""
    lapsed: bool = False
    proof: RecordedProof | None = None
    """The last proof, if it is about this content."""

    @property
    def is_proven(self) -> bool:
        """A proof has verified this content, in place of any steps."""
        return self.proof is not None and self.proof.has_passed and self.provided == (PROOF_STEP,)

    @property
    def waiting(self) -> list[str]:
        """The required steps that have no evidence which holds."""
        steps = self.cycle.declaration.steps if self.cycle.declaration and not self.is_proven else ()
        return [step for step in steps if step not in self.provided]


@dataclass(frozen=True)
class Objection:
    """Why evidence, or a commit, is refused."""

    message: str
    violation: bool = False
    """A rule was broken, as opposed to work being unfinished."""
    redo: str | None = None
    """The step to record again."""


@dataclass(frozen=True)
class Decision:
    ruling: Ruling
    reason: str
    next: Next | None = None
