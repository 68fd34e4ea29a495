"""What is read from a file of tests, in any language. Lines count from 1."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pcheck.model.cached import cached_property
from pcheck.model.testids import TestId

ANY_TEXT = "\0"
"""In an alias, this stands for a part of the name that is only known when the test runs."""


@dataclass(frozen=True)
class Comment:
    text: str
    line: int
    end_line: int


@dataclass(frozen=True)
class Group:
    """A class, a module or a `describe` block."""

    name: str
    first_line: int
    end_line: int
    disabled: bool = False
    description: str = ""
    """Its docstring or display name."""


@dataclass(frozen=True, kw_only=True)
class Definition:
    """A test as it is written."""

    id: TestId
    name: str
    groups: tuple[Group, ...]
    """Those around it, the outermost first."""
    first_line: int
    """Where its decorators or attributes start."""
    line: int
    end_line: int
    find_hashes: Callable[[], tuple[str, str]] = field(compare=False, repr=False)
    """Gives its `body` and `outline`. That takes most of the time of reading a test, and few callers need them."""
    find_assertion: Callable[[], bool] = field(compare=False, repr=False)
    disabled: bool
    """It or a group around it is marked to be skipped, or expected to fail. The mark may have a condition."""
    is_empty: bool
    """It does nothing, so it cannot fail."""
    description: str = ""
    """Its docstring or display name."""
    aliases: tuple[str, ...] = ()
    """Other names under which a runner may report it."""

    @cached_property
    def _hashes(self) -> tuple[str, str]:
        return self.find_hashes()

    @property
    def body(self) -> str:
        """A hash of its code. Comments, layout, quote style and its own name make no difference to it."""
        return self._hashes[0]

    @property
    def outline(self) -> str:
        """A hash that renaming what it calls leaves unchanged too."""
        return self._hashes[1]

    @cached_property
    def asserts_nothing(self) -> bool:
        """It is empty, or has no assertion, or asserts only constants. It may still fail by raising an error."""
        return not self.find_assertion()


@dataclass(frozen=True)
class SourceFile:
    tests: tuple[Definition, ...] = ()
    groups: tuple[Group, ...] = ()
    find_comments: Callable[[], Iterable[Comment]] = field(default=tuple, compare=False, repr=False)
    namespace: str = ""
    """The Java package or C# namespace."""
    has_focus: bool = False
    """A mark such as `.only` makes the runner leave out the other tests."""
    has_errors: bool = False
    """Some of the file does not parse, so tests may be missing from `tests`."""

    @cached_property
    def comments(self) -> tuple[Comment, ...]:
        """In Python, finding them takes longer than reading the tests."""
        return tuple(self.find_comments())
