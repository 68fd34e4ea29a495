"""The check types of checks.yaml. A field is a key, and its docstring is the key's description in the schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pcheck.model.check_types import REGISTERED, Cost, check_type
from pcheck.model.check_types import Check as Check
from pcheck.model.keys import Glob, Heading, Keys, Prose, Regex, Shell
from pcheck.model.records import Record
from pcheck.model.rules import Clause, Query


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


@dataclass(frozen=True, kw_only=True)
class RunCheck(Check):
    """A check that runs a command from the repository, and so needs trust in the editor."""

    run: Shell = "{test_command}"
    """A shell command, run in the root. `{test_command}` stands for the repository's test command."""
    timeout: float = field(default=300, metadata={"gt": 0})
    """Seconds before the command is stopped and the check is left undecided."""
    watch: tuple[Glob, ...] | None = None
    """Saving one of these files in the editor runs the command. The default is `test_files`."""

    @property
    def command_line(self) -> str:
        return self.run

    def watched(self, test_files: tuple[str, ...]) -> tuple[str, ...]:
        return test_files if self.watch is None else self.watch


@check_type("command", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Command(RunCheck):
    """Passes when a shell command exits and prints as expected."""

    run: Shell = field()
    """A shell command, run in the root. `{project}` and `{test_command}` are filled in."""
    exit_code: int = 0
    """The exit code that passes."""
    stdout: str | None = None
    """What it must print, apart from white space at either end. `""` requires silence."""

    @property
    def expected_from_command(self) -> str:
        return self.stdout or ""


@check_type("tests", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Tests(RunCheck):
    """Passes when the tests ran and passed, and the runner's exit code and report agree."""

    gives_test_results = True

    report: Glob | None = None
    """The reports that the command writes, such as JUnit XML. By default pcheck reads the runner's own."""
    accept_exit_code: bool = False
    """Go by the exit code alone when the output is in no known format."""

    @property
    def expected_from_command(self) -> str:
        return self.report or ""


@check_type("properties", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Properties(RunCheck):
    """Passes when every Hypothesis and fast-check property passes, and no counterexample is open."""

    specs: tuple[Glob, ...] = field(metadata={"min_length": 1})
    """The documents that hold the requirements which the properties name."""
    requirement: Regex = "{requirement_id}"
    """Matches at the start of the line that defines a requirement. The layout's own notation is read too."""
    run: Shell = "{test_command}"
    """How to start pytest, if the repository's test command is not pytest. vitest is found in `node_modules`."""
    seed: int = 0
    """The seed of each round, so that the same files get the same verdict."""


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


@dataclass(frozen=True, kw_only=True)
class DocumentCheck(Check):
    one_of: ClassVar[tuple[str, ...]] = ("file", "files")

    file: Glob | None = None
    """The document to read. Several matches leave the check undecided."""
    files: tuple[Glob, ...] = field(default=(), metadata={"min_length": 1})
    """The documents to read. Every pattern must match, and all its matches are read."""

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.file,) if self.file else self.files

    @property
    def single_document(self) -> str | None:
        return self.file


@check_type("markdown", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class Markdown(DocumentCheck):
    """Passes when Markdown documents keep a rule about their structure."""

    rule: tuple[Clause, ...] = field(metadata={"min_length": 1})
    """Clauses that each document must keep. The check passes when none fails."""
    exclude: tuple[Glob, ...] = ()
    """Matches of `files` that the rule is not about."""
    also: tuple[Glob, ...] = ()
    """Further documents, which need not exist. They are held to the rule's `forbid` clauses only."""

    @property
    def reads(self) -> tuple[str, ...]:
        return self.subjects + self.also

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.rule


@check_type("llm_check", cost=Cost.MODEL, can_be_signed=True, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class LlmCheck(DocumentCheck):
    """A yes-or-no question about documents, answered by a person, a model or an offline rule."""

    question: Prose
    """The question. Word it so that yes or no answers it."""
    expect: bool = True
    """The answer that passes: true for yes, false for no."""
    offline: tuple[Clause, ...] = ()
    """The rule that decides when no model is asked. It abstains unless a clause passes or fails."""
    about_approval: bool | None = None
    """Whether a lapsed sign-off fails it. The default is true when the question speaks of approval."""
    recorded: tuple[Record, ...] = ()
    """Any of these passes it, unless a sign-off rejects it or an approval has lapsed."""

    @property
    def passing_records(self) -> tuple[Record, ...]:
        return self.recorded

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.offline

    @property
    def asks(self) -> str:
        return self.question

    @property
    def signed_question(self) -> str:
        return f"{self.question} ({'yes' if self.expect else 'no'})"

    @property
    def is_approval(self) -> bool | None:
        return self.about_approval


@check_type("approval", cost=Cost.QUICK, can_be_signed=True, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Approval(DocumentCheck):
    """Passes only when a person has signed off this content, with `pcheck approve`."""

    one_of = ("file", "files", "changes")

    changes: bool = False
    """What is signed off is the uncommitted changes, apart from `exempt` paths."""
    recorded: tuple[Record, ...] = ()
    """Any of these passes it, unless a sign-off rejects it or an approval has lapsed."""

    @property
    def passing_records(self) -> tuple[Record, ...]:
        return self.recorded

    @property
    def signs_changes(self) -> bool:
        return self.changes

    @property
    def is_approval(self) -> bool:
        return True


@check_type("coverage", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class Coverage(DocumentCheck):
    """Passes when every requirement is referred to, and every reference is to a requirement."""

    by: tuple[Glob, ...] = field(metadata={"min_length": 1})
    """The plan, tasks or tests. A reference in any of them covers a requirement."""
    requirement: Regex = "{requirement_id}"
    """Matches at the start of the line that defines a requirement. Its first group, or all of it, is the id."""
    reference: Regex | None = None
    """Matches a reference; its first group holds the id, or the numbers. The default is `requirement`."""
    numbered: bool = False
    """The numbered items under each match are the requirements: `1.2` is the second under `1`."""
    named: bool = False
    """The ids are names, and a name covers its requirement wherever it is mentioned."""
    opt_in: bool = False
    """With `named`, mentions count only once something matches `reference`. Until then they may be chance."""
    without_ids: Literal["undecided", "optional"] = "undecided"
    """When nothing refers to any requirement, the check is undecided. `optional` lets its gate open anyway."""
    ignore_strays: bool = False
    """Where only one id is named, or under a quarter of them, coverage is taken not to be tracked by id."""
    catch_all: Regex | None = None
    """A range of ids covers nothing on a line that this matches, nor when it spans a whole spec of five or more."""
    need_no_cover: tuple[Heading, ...] = ()
    """What is defined in these sections may be referred to, but need not be."""
    noun: str = "requirement"
    """What the ids stand for, in messages. Tests are traced only to those that are called `requirement`."""

    @property
    def reads(self) -> tuple[str, ...]:
        return self.subjects + self.by


@dataclass(frozen=True, kw_only=True)
class AmendingCheck(DocumentCheck):
    """A check of documents whose sections will be merged into those of other documents."""

    amends: Glob
    """The folder of the documents amended. A document's path, from its first wildcard on, is looked up there."""
    restates: Query
    """Finds the sections that will replace those of the same heading."""
    renames: Regex | None = None
    """Matches a change of heading, with the groups `old` and `new`."""
    prefix: Regex | None = None
    """Matches a label at the start of a heading that is no part of its name, such as `Rule:`."""
    exact: bool = False
    """Names that differ in case or spacing are different names."""


@check_type("amendment", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class Amendment(AmendingCheck):
    """Passes when each section that a document restates keeps what it held in the document amended."""

    keeps: Query
    """Finds what such a section must still hold, by name."""
    entries: Query | None = None
    """Finds the sections of the document amended that can be restated. The default is all of them."""


@check_type("delta", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class Delta(AmendingCheck):
    """Passes when what a document renames, removes or restates is in the one amended, and what it adds is not."""

    entries: Query
    """Finds the sections of the document amended that can be changed."""
    adds: Query | None = None
    """Finds the sections that will be added."""
    removes: Query | None = None
    """Finds the names of the sections that will be removed."""
    may_empty_if: Record | None = None
    """If this is given, removing a document's last section fails unless this is recorded."""
    original_rule: tuple[Clause, ...] = ()
    """Clauses that the document amended must keep, or nothing can be merged into it."""
    rivals: Glob | None = None
    """The folders of every project's amending documents. A section that another one changes too is a warning."""


@dataclass(frozen=True, kw_only=True)
class Setting(Keys):
    """What one key of a settings file may hold."""

    kind: Literal["text", "boolean", "list", "mapping"] = "text"
    """The kind of its value."""
    required: bool = False
    """The file must set it."""
    matches: Regex | None = None
    """Its value must match this."""
    names_workflow: bool = False
    """Its value must be one of the protocol's `workflows`."""
    fix: Prose | None = None
    """What to do when it is missing or wrong."""


@check_type("settings", cost=Cost.QUICK, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class Settings(DocumentCheck):
    """Passes when a YAML file can be read, and its keys hold what they should."""

    keys: Mapping[str, Setting] = field(default_factory=dict)
    """What each key may hold. Other keys are allowed."""
    strict_if: Regex | None = None
    """If this is given, faults are only warnings unless it matches in the file."""


CHECK_TYPES: Mapping[str, type[Check]] = REGISTERED
"""By name. Import it from here, since only now are all of them registered."""
