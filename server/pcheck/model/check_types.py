"""The registry of check types, and all that the rest of pcheck may ask about a check.

Code elsewhere never tests a check's class. It asks one of the questions here, so that a new type needs only to answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, TypeVar

from pcheck.model.keys import Glob, Keys, Member, Prose
from pcheck.model.records import Record
from pcheck.model.rules import Clause


class Cost(Enum):
    QUICK = auto()
    """It only reads files. It is evaluated everywhere: on each save, on the board and in the git hook."""
    MODEL = auto()
    """It is quick by its rule, and may also put a question to a model."""
    COMMAND = auto()
    """It runs something of the repository's. That happens only on request, needs trust, and is remembered."""


@dataclass(frozen=True, kw_only=True)
class Check(Keys):
    type: ClassVar[str]
    cost: ClassVar[Cost]
    can_be_signed: ClassVar[bool]
    can_be_waived: ClassVar[bool]
    gives_test_results: ClassVar[bool] = False
    differs_by_project: ClassVar[bool] = False
    """It needs no project, but where there is one it is about that project alone."""
    advises_on_finished_work: ClassVar[bool] = False
    """It only warns, so a gate can be decided without it, and an editor leaves it out until its gate is reached."""

    description: Prose | None = None
    """What passing means, in a few words."""
    not_yet: Prose | None = None
    """What an editor's status says while the work waits for this check, such as "The spec is not approved yet"."""
    fix: Prose | None = None
    """What to do when it fails."""
    optional: bool = False
    """Report a failure as a warning, which closes no gate."""
    only_if: tuple[Glob, ...] = ()
    """The check applies only where each of these paths exists."""
    only_if_recorded: Record | None = None
    """The check applies only where this value is recorded."""
    needs_no_file_if: Record | None = None
    """Where this is recorded, the check applies only once one of its documents exists."""
    shown_after: Member | None = None
    """Its findings are left out while this check fails, unless it is asked for by name. Its outcome is the same."""
    waivable: bool = True
    """Whether a comment may waive its findings. Approvals and the results of commands never can be."""

    @property
    def runs_command(self) -> bool:
        return self.cost is Cost.COMMAND

    @property
    def subjects(self) -> tuple[str, ...]:
        """The patterns of the documents that it judges, which are also what a sign-off is about."""
        return ()

    @property
    def reads(self) -> tuple[str, ...]:
        """The patterns of all the files that the verdict is about."""
        return self.subjects

    @property
    def single_document(self) -> str | None:
        """The pattern that must match exactly one file, if it has one."""
        return None

    @property
    def scan_report(self) -> str | None:
        """The pattern that a submitted security scan can stand in for."""
        return None

    @property
    def command_line(self) -> str | None:
        """What it runs, with its placeholders still in it."""
        return None

    @property
    def expected_from_command(self) -> str:
        """What the command must print or write, in which a project's id can stand too."""
        return ""

    def watched(self, test_files: tuple[str, ...]) -> tuple[str, ...]:
        """The patterns of the files whose saving evaluates it again."""
        return self.reads

    @property
    def clauses(self) -> tuple[Clause, ...]:
        """The rule that decides it, if one does."""
        return ()

    @property
    def asks(self) -> str | None:
        """The question that a judge answers."""
        return None

    @property
    def signed_question(self) -> str | None:
        """What a person agrees to by signing. Put in it each key that changes that, since the sign-off then lapses."""
        return None

    @property
    def passing_records(self) -> tuple[Record, ...]:
        """What a layout's tool may have recorded, any of which passes it where no sign-off decides."""
        return ()

    @property
    def signs_changes(self) -> bool:
        """Whether a sign-off is about the uncommitted changes, and not about documents."""
        return False

    @property
    def is_approval(self) -> bool | None:
        """Whether a lapsed sign-off fails it. None leaves that to the words of its question."""
        return False

    @property
    def fix_for_missing_file(self) -> str | None:
        """Most checks' `fix` is about a file's content, and is no help when there is no file."""
        return None


CheckT = TypeVar("CheckT", bound=Check)
REGISTERED: dict[str, type[Check]] = {}


def check_type(
    name: str, *, cost: Cost, can_be_signed: bool, can_be_waived: bool
) -> Callable[[type[CheckT]], type[CheckT]]:
    """Registers a dataclass, whose fields are the check's keys, as the `type` of that name in checks.yaml.

    `can_be_signed` lets a person decide it with `pcheck approve`. `can_be_waived` lets a comment set one of its
    findings aside; it must be false for what records a fact, such as an approval or a test's result.
    """

    def register(keys: type[CheckT]) -> type[CheckT]:
        keys.type, keys.cost = name, cost
        keys.can_be_signed, keys.can_be_waived = can_be_signed, can_be_waived
        REGISTERED[name] = keys
        return keys

    return register


def of_type(checks: Mapping[str, Check], keys: type[CheckT]) -> dict[str, CheckT]:
    """For a system that owns a type, as PGS owns `properties`, and so needs its keys."""
    return {name: check for name, check in checks.items() if isinstance(check, keys)}
