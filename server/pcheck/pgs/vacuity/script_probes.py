"""The steps of a JavaScript file, and a copy of it that reports which of them a run reaches."""

import json
from collections.abc import Collection

from tree_sitter import Node

from pcheck.testing.lines.script_probes import end_of_code, with_insertions
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.syntax import descendants, encoded, field, text

_STATEMENT_LISTS = ("statement_block", "switch_case", "switch_default")
_STATEMENTS = ("expression_statement", "return_statement", "throw_statement", "if_statement")


def with_probes(path: str, source: str, marks: Collection[int]) -> bytes | None:
    """Every line keeps its number. None if the result would not parse."""
    is_typed = path.endswith((".ts", ".tsx", ".mts", ".cts"))
    scope = "(globalThis as any)" if is_typed else "globalThis"
    openings, closings = [], []
    for node in descendants(parse_script(path, source)):
        if node.start_byte not in marks or not is_step(node, node.parent):
            continue
        probe = f"{scope}.__pcheckReached?.({json.dumps(path)},{node.start_byte})"
        if node.parent and node.parent.type in _STATEMENT_LISTS:
            openings.append((node.start_byte, f";{probe};"))
        elif node.type in _STATEMENTS:
            openings.append((node.start_byte, f"{{{probe};"))
            closings.append((end_of_code(node), "}"))
        else:
            openings.append((node.start_byte, f"({probe},"))
            closings.append((end_of_code(node), ")"))
    content = with_insertions(encoded(source), [*reversed(closings), *openings])
    return None if parse_script(path, content.decode(errors="replace")).has_error else content


def is_step(node: Node, parent: Node | None) -> bool:
    """A statement, or an expression that is not always evaluated with the one around it."""
    if parent is None or not node.is_named or node.type in ("comment", "statement_block"):
        return False
    if parent.type in _STATEMENT_LISTS:
        return node != field(parent, "value")
    if node.type in _STATEMENTS:
        return parent.type in ("if_statement", "else_clause") or node == field(parent, "body")
    if parent.type == "arrow_function":
        return node == field(parent, "body")
    if parent.type == "ternary_expression":
        return node != field(parent, "condition")
    is_lazy = parent.type == "binary_expression" and text(field(parent, "operator")) in ("&&", "||")
    return is_lazy and node == field(parent, "right")
