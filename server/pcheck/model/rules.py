"""The rule language: clauses that give a verdict, over queries that find parts of a Markdown document."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pcheck.model.keys import Heading, Keys, Prose, Regex, RuleName

RuleId = Annotated[str, "rule_id"]


@dataclass(frozen=True, kw_only=True)
class TermPattern(Keys):
    """One way to match a term, with examples that `pcheck validate` runs. A plain string is a `pattern`."""

    one_of = ("pattern", "words")

    pattern: Regex | None = None
    """A regular expression."""
    words: tuple[Regex, ...] = dataclasses.field(default=(), metadata={"min_length": 1})
    """Words or phrases, each a regular expression that must match whole words."""
    match: tuple[str, ...] = ()
    """Texts in which this must find a match."""
    no_match: tuple[str, ...] = ()
    """Texts in which this must find none."""


def term_choices(patterns: Sequence[TermPattern]) -> tuple[str, ...]:
    """A term's regular expressions. All its words share one, so that a boundary is looked for only once."""
    choices = [each.pattern for each in patterns if each.pattern is not None]
    words = [word for each in patterns for word in each.words]
    if words:
        choices.append(rf"\b(?:{'|'.join(words)})\b")
    return tuple(choices)


@dataclass(frozen=True, kw_only=True)
class Query(Keys):
    """Finds parts of a document. One key says what to look for, and the others narrow it."""

    one_of = (
        *("section", "heading", "field", "front_matter", "box", "item", "column"),
        *("text", "line", "placeholder", "code", "inline_code", "quotation", "names_file", "any", "all"),
    )

    section: tuple[Heading, ...] = ()
    """Sections with one of these headings. A name from `headings` stands for all its aliases."""
    heading: Regex | None = None
    """Sections whose heading matches this regular expression."""
    field: tuple[Heading, ...] = ()
    """`Key: value` lines, two-column table rows and front matter entries with one of these keys."""
    front_matter: tuple[Heading, ...] = ()
    """Front matter entries with one of these keys."""
    box: Literal["ticked", "unticked", "any"] | None = None
    """Task list items."""
    item: Literal["any", "top", "numbered"] | None = None
    """List items and table rows: all of them, those not nested in another, or the numbered ones."""
    column: tuple[Heading, ...] = ()
    """Table cells in a column with one of these headings."""
    text: Regex | None = None
    """Words that match this regular expression, outside code and comments."""
    line: Regex | None = None
    """Whole lines, other than headings, in which this regular expression matches. `.` finds any content."""
    placeholder: Literal["any"] | None = None
    """Template text that was never filled in, such as `[FEATURE NAME]`."""
    code: Regex | None = None
    """Code blocks whose language matches this regular expression."""
    inline_code: Regex | None = None
    """Inline code in which this regular expression matches."""
    quotation: Literal["any"] | None = None
    """Block quotes, and words between double quotation marks."""
    names_file: Literal["any", "test"] | None = None
    """Paths in the text, inline code included, that exist: any file, or one of `test_files`."""
    any: tuple[Query, ...] = ()
    """Whatever any of these queries finds."""
    all: tuple[Query, ...] = ()
    """What the first of these queries finds, provided that each of the others finds something too."""

    inside: tuple[Heading, ...] = dataclasses.field(default=(), metadata={"alias": "in"})
    """Look only in these sections. `preamble` is the text before the first heading under the title."""
    not_in: tuple[Heading, ...] = ()
    """Leave these sections out."""
    matches: Regex | None = None
    """Keep a part only if this matches its text: a field's value, a section's body, the line of a `text`."""
    unless: Regex | None = None
    """Drop a part if this matches its text."""
    has: Query | None = None
    """Keep a section or item only if this query finds something in it. An item counts as in itself."""
    lacks: Query | None = None
    """Keep a section or item only if this query finds nothing in it."""
    within: Query | None = None
    """Keep a part only if it lies inside something that this query finds."""
    outside: Query | None = None
    """Keep a part only if it lies inside nothing that this query finds."""
    heads: Query | None = None
    """Keep a part only if it is on the first line of something that this query finds."""
    not_among: Query | None = None
    """Keep a part only if this query finds nothing with the same heading, key or words."""
    level: int | None = dataclasses.field(default=None, metadata={"ge": 1, "le": 6})
    """Keep a section only if its heading has this many `#`."""
    repeated: bool = False
    """Keep a part only if an earlier one has the same heading, key or words."""
    under_one_heading: bool = False
    """With `repeated`, the earlier part counts only if no heading comes between the two."""
    at_least: int = dataclasses.field(default=1, metadata={"ge": 1})
    """How many parts it takes for the query to hold."""


@dataclass(frozen=True, kw_only=True)
class Clause(Keys):
    """One line of a rule. Clauses are read in order."""

    one_of = ("require", "forbid", "pass_if", "undecided_if", "otherwise", "use")

    require: Query | None = None
    """Fail if this is absent. Parts that are empty or hold only placeholders do not count."""
    forbid: Query | None = None
    """Fail on each part that this finds."""
    pass_if: Query | None = None
    """Stop and pass if this holds and no earlier clause has failed."""
    undecided_if: Query | None = None
    """Stop and abstain if this holds and no earlier clause has failed."""
    otherwise: Literal["pass", "fail", "undecided"] | None = None
    """The verdict when no earlier clause has given one."""
    use: RuleName | None = None
    """Read the clauses of this entry of `rules` here."""
    id: RuleId | None = None
    """The `rule` of its findings, in kebab-case. The default is made from what the clause looks for."""
    severity: Literal["error", "warning"] = "error"
    """A warning is shown, and fails nothing. Beside `use`, it makes warnings of all that rule's findings."""
    once: bool = False
    """Report only the first part that `forbid` finds."""
    message: Prose | None = None
    """What to tell the author. `{found}` stands for the words found."""
    fix: Prose | None = None
    """What the author should do about it."""
    replace_with: Prose | None = None
    """What an editor offers to put in place of the words that `forbid` finds. `{found}` stands for them."""


@dataclass(frozen=True, kw_only=True)
class Rule(Keys):
    """A named rule, with examples that `pcheck validate` runs. A plain list stands for its `clauses`."""

    clauses: tuple[Clause, ...]
    """The clauses, which are read in order."""
    passing: tuple[str, ...] = dataclasses.field(default=(), metadata={"alias": "pass"})
    """Markdown documents in which the rule must find nothing."""
    failing: tuple[str, ...] = dataclasses.field(default=(), metadata={"alias": "fail"})
    """Markdown documents in which the rule must find an error or a warning."""
