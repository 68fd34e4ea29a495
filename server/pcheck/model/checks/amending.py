"""The check types for documents that will be merged into others."""

from dataclasses import dataclass

from pcheck.model.check_types import Cost, check_type
from pcheck.model.checks.documents import DocumentCheck
from pcheck.model.keys import Glob, Regex
from pcheck.model.records import Record
from pcheck.model.rules import Clause, Query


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
    merges_now: bool = False
    """It is merged before its `rivals`, so it cannot count on a section that one of them adds."""
