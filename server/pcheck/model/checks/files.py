"""The check types that ask whether a file is there, or what a tool wrote in one."""

from dataclasses import dataclass
from typing import Literal

from pcheck.model.check_types import Check, Cost, check_type
from pcheck.model.keys import Glob
from pcheck.model.records import Record


@dataclass(frozen=True, kw_only=True)
class PathCheck(Check):
    pattern: Glob
    """A path or glob, relative to the root. `{project}` stands for the project's id."""

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.pattern,)


@check_type("file_exists", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class FileExists(PathCheck):
    """Passes when a path matches the pattern."""

    @property
    def fix_for_missing_file(self) -> str | None:
        return self.fix


@check_type("file_not_exists", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class FileNotExists(PathCheck):
    """Passes when no path matches the pattern."""


@check_type("record", cost=Cost.QUICK, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class RecordCheck(Check):
    """Passes when a tool's YAML or JSON file is sound, and holds a value."""

    record: Record
    """The file, and the value that it must hold."""

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.record.file,)


@check_type("scan", cost=Cost.QUICK, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Scan(Check):
    """Passes when a security scan's alerts are addressed, and none that is severe is left open."""

    file: Glob
    """The report: SARIF, or a common scanner's JSON."""
    plan: Glob | None = None
    """A remediation plan that must address each alert by its id. Without one, any severe alert fails."""
    severe: Literal["low", "medium", "high", "critical", "never"] = "high"
    """The lowest severity that may not be left open."""

    @property
    def scan_report(self) -> str:
        return self.file

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.file, self.plan) if self.plan else (self.file,)
