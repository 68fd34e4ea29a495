"""The keys of checks.yaml for what a layout's own tool records about a project."""

from dataclasses import dataclass, field

from pcheck.model.keys import Glob, Keys, Member, Regex, RuleOfCheck


@dataclass(frozen=True, kw_only=True)
class Record(Keys):
    """A file that a tool keeps, or a value in one."""

    file: Glob
    """The file. With no `key`, it is enough that it exists."""
    key: str | None = None
    """A value in that YAML or JSON file, or at the top of a Markdown file. Dots lead into mappings and lists."""
    entry: str | None = None
    """For a list of many projects: the key that holds each one's id. In Markdown, the list is in `yaml` blocks."""
    matches: Regex | None = None
    """The value counts only if this matches it."""


@dataclass(frozen=True, kw_only=True)
class Pointer(Keys):
    """Where a tool keeps the folder, or the id, of the project that it is working on."""

    some_of = ("variable", "record")

    variable: str | None = None
    """An environment variable. It comes first."""
    record: Record | None = None
    """A value in a file."""


@dataclass(frozen=True, kw_only=True)
class SignOfFinish(Keys):
    """What shows that a project is finished. All that is given must hold."""

    some_of = ("record", "passes")

    record: Record | None = None
    """Something that the layout's tool has recorded."""
    passes: Member | None = None
    """A check or gate that passes, such as that every task is ticked. It is never run, so it needs no command."""
    unless_exists: tuple[Glob, ...] = ()
    """Paths that show the project to be open all the same."""
    unless_fails: tuple[Member, ...] = ()
    """Checks or gates whose failure shows the same, such as that the work cannot be archived as it is."""
    only_on_board: bool = False
    """It is only the author's word, so `pcheck ci` neither asks more for it nor lets open work be deleted."""


@dataclass(frozen=True, kw_only=True)
class Stages(Keys):
    """How to tell active projects from the rest. A stage changes what is shown first, and never a verdict."""

    finished: tuple[SignOfFinish, ...] = ()
    """Any one of these makes a project finished, once its work is merged."""
    dormant_after_days: int = field(default=120, metadata={"ge": 1})
    """An unfinished project is dormant when the repository has gone on for this long without touching it."""
    nearly_done_after_days: int = field(default=21, metadata={"ge": 1})
    """The same for a project with two thirds of its tasks done, or that was built with none ticked."""
    left_behind_after_days: int | None = field(default=None, metadata={"ge": 1})
    """For layouts where one thing is built at a time. After this long, a project that work has left is dormant."""
    overtaken_by_building: tuple[Member, ...] = ()
    """Checks or gates that prepare for the work. Once it is under way, the board only counts their old findings."""
    overtaken_by_finishing: tuple[Member, ...] = ()
    """The same for checks that still matter while it is under way, but not once two thirds of its tasks are done."""
    overtaken_by_merging: tuple[Member, ...] = ()
    """Checks of a document's form or its review. Once it has settled, the board only counts their findings."""
    overtaken_rules: tuple[RuleOfCheck, ...] = ()
    """The same for single rules of a check, each written as `CHECK/RULE`."""
    signs_of_tool: tuple[Glob, ...] = ()
    """Paths that the layout's own tool leaves. With none, the board lists only the progress of settled work."""
