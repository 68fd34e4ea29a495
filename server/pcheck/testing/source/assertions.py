"""Whether a test checks anything. A wrong "no" accuses an honest test, so what may be an assertion counts as one."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from pcheck.model.cached import cached_property
from pcheck.testing.source.assertion_names import is_library_word, is_support_module, sounds_like_assertion
from pcheck.testing.source.syntax import COMMENTS, descendants, field, parts, text

_CALLS = ("call_expression", "call", "method_invocation", "invocation_expression", "macro_invocation")
_CHECKS = (
    "throw_statement",
    "throw_expression",
    "try_expression",
    "satisfies_expression",
    "assert_statement",
)
_HELPERS = (
    "function_declaration",
    "method_declaration",
    "method_definition",
    "local_function_statement",
    "function_item",
    "macro_definition",
    "method",
    "singleton_method",
)
_BLOCKS = ("statement_block", "statement_list", "block")
_LITERAL = re.compile(r"string|literal|number|integer|float|true|null|nil|escape")
# What a test can do with the `t` that it is given, without checking anything.
_HOUSEKEEPING = re.compile(r"Logf?|Parallel|Helper|Run|Skip\w*|TempDir|Setenv|Cleanup|Name|diagnostic|skip")


class Assertions:
    """Finds them in one file's syntax tree."""

    def __init__(self, root: Node) -> None:
        self._root = root

    def are_in(self, code: Iterable[Node], handles: Iterable[str] = ()) -> bool:
        """`handles` are the names through which the test can report a failure, such as `t` or `done`."""
        waiting, handles = _until_return(code), set(handles)
        followed: set[str] = set()
        while waiting:
            node = waiting.pop()
            if node.type in (*_CALLS, "assert_statement") and _is_about_constants(node):
                continue
            if node.type in _CHECKS or (node.type in COMMENTS and "@ts-expect-error" in text(node)):
                return True
            if _is_name(node):
                name = text(node)
                if sounds_like_assertion(name) or (name in handles and _can_report(node)):
                    return True
                if name not in followed:
                    followed.add(name)
                    waiting += self._helpers.get(name, [])
            waiting += _parts_that_can_fail(node)
            if node.type in _CALLS and self._calls_helper_elsewhere(node):
                return True
        return False

    @cached_property
    def _helpers(self) -> dict[str, list[Node]]:
        """The file's functions, by name."""
        found: dict[str, list[Node]] = {}
        for node in descendants(self._root):
            value = field(node, "value") if node.type == "variable_declarator" else None
            if node.type in _HELPERS or (value and "function" in value.type):
                found.setdefault(text(field(node, "name")), []).append(node)
        return found

    @cached_property
    def _imported_helpers(self) -> set[str]:
        imports = (node for node in parts(self._root) if is_support_module(text(field(node, "source"))))
        return {text(each) for node in imports for each in descendants(node) if _is_name(each)}

    def _calls_helper_elsewhere(self, call: Node) -> bool:
        """What it does cannot be seen from here. In Java and C#, a bare name is most often inherited."""
        callee = field(call, "function") or field(call, "name")
        if re.match(r"test[A-Z_]|require_", text(callee)):
            return True
        if call.type in ("method_invocation", "invocation_expression") and not field(call, "object"):
            return callee is not None and callee.type == "identifier" and text(callee) not in self._helpers
        return text(field(callee, "object") or callee) in self._imported_helpers


def _parts_that_can_fail(node: Node) -> list[Node]:
    if node.type in _BLOCKS:
        return _until_return(node.named_children)
    if node.type == "try_statement" and _drops_the_error(field(node, "handler")):
        return [part for part in node.named_children if part != field(node, "body")]
    return node.named_children


def _drops_the_error(catch: Node | None) -> bool:
    """In JavaScript a `catch` takes a failed assertion too. One that does nothing, or only logs, ends it there."""
    body = field(catch, "body")
    return body is not None and all(text(each).startswith("console.") for each in parts(body))


def _until_return(statements: Iterable[Node]) -> list[Node]:
    """What follows a `return` never runs. A function that is declared there is still found by its name."""
    reached = []
    for statement in statements:
        reached.append(statement)
        if statement.type == "return_statement":
            break
    return reached


def _is_name(node: Node) -> bool:
    return not node.child_count and (node.type.endswith("identifier") or node.type == "constant")


def _is_about_constants(call: Node) -> bool:
    """As `expect(1).toBe(1)` is. With `false` in it, it more likely marks a line that must not be reached."""
    if any(field(call.parent, role) == call for role in ("object", "receiver", "expression")):
        return False  # The chain of calls goes on.
    has_literal = False
    for node in descendants(call):
        if node.named_child_count:
            continue
        if _LITERAL.search(node.type) and text(node) != "false":
            has_literal = True
        elif text(node) != "()" and not (_is_name(node) and is_library_word(text(node))):
            return False
    return has_literal


def _can_report(handle: Node) -> bool:
    parent = handle.parent
    if parent is None or "parameter" in parent.type:
        return False
    return not _HOUSEKEEPING.fullmatch(text(field(parent, "field") or field(parent, "property")))
