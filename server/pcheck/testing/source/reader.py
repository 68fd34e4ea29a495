"""The walk over a syntax tree that collects groups, tests and comments. Each language says what those look like."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, MutableMapping, Sequence

from tree_sitter import Node

from pcheck.model.testids import TestId
from pcheck.testing.source.assertions import Assertions
from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import Comment, Definition, Group, SourceFile
from pcheck.testing.source.syntax import COMMENTS, descendants, field, first_line, last_line, text

Groups = tuple[Group, ...]


class Reader(ABC):
    hasher = Hasher()

    def __init__(self, path: str, root: Node) -> None:
        self.path = path
        self.root = root
        self.assertions = Assertions(root)
        self.namespace = ""
        self.has_focus = False
        self.tests: list[Definition] = []
        self.constants: MutableMapping[str, Node] = {}
        """Values that are defined outside the tests. Each counts as a part of the tests that name it."""

    @abstractmethod
    def visit(self, node: Node, groups: Groups) -> Group | None:
        """Calls `add_test` if the node is a test. Returns a group if the node is one."""

    def read(self) -> SourceFile:
        comments, all_groups = [], []
        waiting: list[tuple[Node, Groups]] = [(self.root, ())]
        while waiting:
            node, groups = waiting.pop()
            if node.type in COMMENTS:
                comments.append(Comment(text(node), first_line(node), last_line(node)))
                continue
            if group := self.visit(node, groups):
                all_groups.append(group)
                groups = (*groups, group)
            waiting += [(child, groups) for child in reversed(node.named_children)]
        return SourceFile(
            tuple(self.tests),
            tuple(all_groups),
            lambda: comments,
            self.namespace,
            self.has_focus,
            self.root.has_error,
        )

    def add_test(
        self,
        node: Node,
        name: str,
        groups: Groups,
        code: Iterable[Node | None],
        *,
        disabled: bool,
        is_empty: bool,
        is_checked: bool = False,
        handles: Iterable[str] = (),
        start: Node | None = None,
        description: str = "",
        aliases: Sequence[str] = (),
    ) -> None:
        """`code` is what gets hashed. `start` is the test's first attribute, if that stands outside its node.

        A test `is_checked` if it can fail with no assertion in its code. `handles` can report a failure, like Go's `t`.
        """
        own = [each for each in code if each]
        constants, reporters = self.constants, list(handles)
        test = Definition(
            id=TestId.of(self.path, name),
            name=name,
            groups=groups,
            first_line=first_line(start or node),
            line=first_line(field(node, "name") or node),
            end_line=last_line(node),
            find_hashes=lambda: self.hasher.hashes([*own, *_constants_in(own, constants)]),
            find_assertion=lambda: not is_empty and (is_checked or self.assertions.are_in(own, reporters)),
            disabled=disabled or any(group.disabled for group in groups),
            is_empty=is_empty,
            description=description,
            aliases=tuple(aliases),
        )
        self.tests.append(test)


def _constants_in(code: list[Node], constants: Mapping[str, Node]) -> list[Node]:
    if not constants:
        return []
    names = (text(each) for node in code for each in descendants(node) if each.type == "identifier")
    return [constants[name] for name in dict.fromkeys(names) if name in constants]


def group_at(node: Node, name: str, *, disabled: bool = False, description: str = "") -> Group:
    return Group(name, first_line(node), last_line(node), disabled, description)
