"""Puts probes into JavaScript or TypeScript. Every line keeps its number, so no source map is needed."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from pcheck.testing.code.functions import Function
from pcheck.testing.code.tree_functions import function_nodes
from pcheck.testing.lines import flags
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.syntax import COMMENTS, encoded, field, first_line, parts, text

_STATEMENT_LISTS = ("program", "statement_block", "switch_case", "switch_default")
_WITH_BODY = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_NOT_EXECUTABLE = ("import_statement", "empty_statement", "statement_block", "function_signature")
_VARIABLES = ("lexical_declaration", "variable_declaration")
_IS_MAIN = re.compile(r"require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main\b")
_COVERAGE_HINT = re.compile(r"\b(istanbul|[cv]8) ignore\b")
# It comes last, where it is hoisted from and moves no line. In jest, a global takes far longer to reach than a
# variable does. Every branch in it is taken, so that it does not lower the project's own coverage.
_FOOTER = """
;{loaded};
// @ts-ignore
var {name}_seen; function {name}(n) {{ ({name}_seen = {name}_seen || new Uint8Array({size}))[n] || \
({name}_seen[n] = 1, globalThis.__pcheck && globalThis.__pcheck({start} + n)); }}
"""


@dataclass(frozen=True)
class ProbedScript:
    content: bytes
    statement_lines: frozenset[int]
    functions: dict[Function, int]
    """The flag of each function."""


def with_probes(path: str, source: str, start: int) -> ProbedScript | None:
    """`start` is where the file's flags start. None if the file cannot be parsed."""
    root = parse_script(path, source)
    if root.has_error:
        return None
    # jest lets the factory of a mock use a name from outside only if it starts like this.
    name = f"__cov_pcheck{start}"
    bodies = {body: function for function, body in function_nodes(path, source)}
    insertions: list[tuple[int, str]] = []
    lines: set[int] = set()
    entered: dict[Function, int] = {}

    def probe(flag: int) -> str:
        """It does nothing in a function that was sent elsewhere as text, such as to a browser."""
        return f'typeof {name}=="function"&&{name}({flag - start})'

    # A pair is text to insert once everything in a node has been visited.
    waiting: list[Node | tuple[int, str]] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple):
            insertions.append(node)
            continue
        if node.type == "ambient_declaration":
            continue
        if function := bodies.get(node):
            flag = entered[function] = flags.function_flag(start, function.first_line)
            if node.type == "statement_block":
                first = next((each for each in parts(node) if not _is_directive(each)), node.children[-1])
                insertions.append((first.start_byte, f";{probe(flag)};"))
            else:
                lines.add(first_line(node))
                on_line = probe(flags.statement_flag(start, first_line(node)))
                insertions.append((node.start_byte, f"({probe(flag)},{on_line},"))
                waiting.append((end_of_code(node), ")"))
        if _is_executable(node) and (_is_in_list(node) or _is_bare_body(node)):
            lines.add(first_line(node))
            opening = "" if _is_in_list(node) else "{"
            insertions.append(
                (node.start_byte, f"{opening}{probe(flags.statement_flag(start, first_line(node)))};")
            )
            if opening:
                waiting.append((end_of_code(node), "}"))
        if node.type == "if_statement" and _IS_MAIN.match(text(field(node, "condition")).lstrip("( ")):
            waiting += filter(None, [field(node, "alternative")])
        else:
            waiting += reversed(node.named_children)

    size = flags.statement_flag(0, root.end_point[0] + 2)
    footer = _FOOTER.format(name=name, start=start, size=size, loaded=probe(start + flags.LOADED))
    if _COVERAGE_HINT.search(source):  # A probe would come between a hint and its statement.
        footer += "/* istanbul ignore file -- @preserve */\n"
    content = with_insertions(encoded(source), insertions) + footer.encode()
    if parse_script(path, content.decode()).has_error:
        return None
    return ProbedScript(content, frozenset(lines), entered)


def end_of_code(node: Node) -> int:
    """A statement without a semicolon takes in the comment after it, and a brace must not land in that."""
    while code := [child for child in node.children if child.type not in COMMENTS and text(child)]:
        node = code[-1]
    return node.end_byte


def with_insertions(content: bytes, insertions: list[tuple[int, str]]) -> bytes:
    pieces, done = [], 0
    for offset, added in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [content[done:offset], added.encode()]
        done = offset
    return b"".join([*pieces, content[done:]])


def _is_directive(node: Node) -> bool:
    """Such as `"use strict"`, which counts only if no code comes before it."""
    return node.type == "expression_statement" and [each.type for each in parts(node)] == ["string"]


def _is_executable(node: Node) -> bool:
    if node.type == "export_statement":
        declaration = field(node, "declaration")
        return bool(field(node, "value")) or (declaration is not None and declaration.type in _VARIABLES)
    if node.type == "expression_statement":  # The grammar takes a namespace for an expression.
        return not _is_directive(node) and parts(node)[0].type != "internal_module"
    return node.type in _VARIABLES or (node.type.endswith("_statement") and node.type not in _NOT_EXECUTABLE)


def _is_in_list(statement: Node) -> bool:
    return statement.parent is not None and statement.parent.type in _STATEMENT_LISTS


def _is_bare_body(statement: Node) -> bool:
    """Whether it follows an `if`, an `else` or the head of a loop without braces."""
    parent = statement.parent
    if parent is None:
        return False
    if parent.type in _WITH_BODY:
        return statement == field(parent, "body")
    return parent.type in ("if_statement", "else_clause")
