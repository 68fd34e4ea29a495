"""The check types that read documents."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pcheck.model.check_types import Check, Cost, check_type
from pcheck.model.keys import Glob, Heading, Keys, Prose, Regex
from pcheck.model.records import Record
from pcheck.model.rules import Clause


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
    """What the ids stand for, in messages. Only a `requirement`, or one with a `prefix`, is traced to tests."""
    prefix: str = ""
    """What stands before a bare id in `pcheck trace` and in tests, such as `US` for user story 1."""

    @property
    def reads(self) -> tuple[str, ...]:
        return self.subjects + self.by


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
