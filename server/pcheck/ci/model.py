"""What is said about a branch."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pcheck.model.report import Finding, Outcome, Place, Report, Severity, outcome_of, worst
from pcheck.psm.proof.model import CHECK, Proof

BRANCH = "ci"
"""Stands for a check's id in the findings that are about the branch as a whole."""
WORK_KEPT = "work_kept"
"""The same in the findings about unfinished work that has gone."""


@dataclass(frozen=True)
class Base:
    commit: str
    """Where the branch left it."""
    name: str
    source: str
    """How it was found, such as the name of a variable."""


@dataclass(frozen=True)
class BranchFinding:
    check: str
    finding: Finding
    is_new: bool
    blocks: bool
    """Whether it keeps the branch from passing."""

    @property
    def is_for_reviewer(self) -> bool:
        """It is new and no mere warning, but the branch may pass: a question, a missing approval or an option."""
        return self.is_new and not self.blocks and self.finding.severity is Severity.ERROR


@dataclass(frozen=True)
class ProjectVerdict:
    report: Report
    """Its gates and checks have their usual outcomes. Its own outcome and next step are the branch's."""
    findings: tuple[BranchFinding, ...]
    """One for each finding that the report lists."""
    scope: str
    """What was asked of the project, and why, in a few words."""


class Touch(StrEnum):
    ADDED = "added"
    REWORDED = "reworded"
    REMOVED = "removed"
    WORKED_ON = "worked on"
    """The branch ticks a task that names it."""


@dataclass(frozen=True)
class TouchedRequirement:
    project: str | None
    id: str
    place: Place
    text: str
    touch: Touch


class DecisionKind(StrEnum):
    WAIVER = "waiver"
    REASON = "reason"
    """For changing older tests."""
    DROP = "drop"
    SIGNOFF = "sign-off"
    PROTOCOL = "protocol"


@dataclass(frozen=True)
class BranchDecision:
    """Something that the branch's author decided, and that a reviewer should agree with."""

    kind: DecisionKind
    about: str
    text: str
    place: Place | None = None
    diff: str = ""


@dataclass(frozen=True)
class BranchVerdict:
    root: Path
    repository: Path
    """The top of the git repository, from which CI counts paths."""
    base: Base | None = None
    findings: tuple[Finding, ...] = ()
    """Those about no one project: there is no base, or the branch's protocol cannot be loaded."""
    projects: tuple[ProjectVerdict, ...] = ()
    proof: Proof | None = None
    has_code: bool = False
    requirements: tuple[TouchedRequirement, ...] = ()
    decisions: tuple[BranchDecision, ...] = ()
    descriptions: tuple[tuple[str, str], ...] = ()
    """Each check that was evaluated, with what passing it means."""

    @property
    def outcome(self) -> Outcome:
        outcomes = [outcome_of(self.findings), *(project.report.outcome for project in self.projects)]
        return worst([*outcomes, self.proof.outcome] if self.proof else outcomes)

    @property
    def every_finding(self) -> list[BranchFinding]:
        """The proof's too, each once. Those that block come first, and the old ones last."""
        found = [_brought(BRANCH, finding) for finding in self.findings]
        found += [finding for project in self.projects for finding in project.findings]
        if self.proof:
            found += [_brought(CHECK, finding) for finding in self.proof.findings]
        return sorted(dict.fromkeys(found), key=lambda each: (not each.blocks, not each.is_new))


def _brought(check: str, finding: Finding) -> BranchFinding:
    return BranchFinding(check, finding, is_new=True, blocks=finding.severity is Severity.ERROR)
