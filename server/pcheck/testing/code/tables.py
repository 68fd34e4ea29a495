"""The rows of a table of test cases. Each is tried by itself, so a new one leaves the others as they were."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from pcheck.testing.code.grammars import syntax_tree
from pcheck.testing.source.javascript import FUNCTIONS
from pcheck.testing.source.python import parse_python
from pcheck.testing.source.syntax import (
    descendants,
    field,
    first_line,
    last_line,
    parts,
    text,
    unescaped,
)

Lines = tuple[int, int]

_LEAVING_STATEMENTS = ("break_statement", "return_statement", "goto_statement")
_SKIPPING = re.compile(r"\.(?:Skip\w*|only)\b")
_CHECKING = re.compile(r"\b(?:t|it|test|expect|assert|require)[.(]|\(t,")
_WRAPPERS = ("expression_list", "as_expression", "satisfies_expression")
_DECLARATIONS = {
    "variable_declarator": "name",
    "var_spec": "name",
    "short_var_declaration": "left",
}


def new_rows(path: str, old: str, new: str) -> list[Lines]:
    """The first and last line of each row that only `new` has. Python, Go, JavaScript and TypeScript are read."""
    older = Counter(row for _, row in _rows(path, old))
    found = []
    for lines, row in _rows(path, new):
        older[row] -= 1
        if older[row] < 0:
            found.append(lines)
    return found


def _rows(path: str, source: str) -> Iterator[tuple[Lines, str]]:
    """Only a row that shares no line with other code counts, so that taking its lines out takes nothing else."""
    lines = source.split("\n")
    for (first, last), row in _python_rows(source) if path.endswith(".py") else _tree_rows(path, source):
        written = "\n".join(lines[first - 1 : last]).strip()
        if written.startswith(row) and re.fullmatch(r",? *(?:(?:#|//).*)?", written[len(row) :]):
            yield (first, last), row
        elif first < last and lines[first - 1].strip() == "}, {" and lines[last - 1].lstrip().startswith("}"):
            yield (first, last - 1), row  # Its last line is left to close the row before it.


def _python_rows(source: str) -> Iterator[tuple[Lines, str]]:
    lines = source.encode(errors="replace").split(b"\n")
    for node in ast.walk(parse_python(source) or ast.Pass()):
        match node:
            case ast.Call(ast.Attribute(attr="parametrize"), [_, ast.List(rows) | ast.Tuple(rows), *_]):
                for row in rows:
                    own = lines[row.lineno - 1 : row.end_lineno]
                    if own:
                        own[-1] = own[-1][: row.end_col_offset]
                        written = b"\n".join(own)[row.col_offset :].decode(errors="replace")
                        yield (row.lineno, row.end_lineno or row.lineno), written


def _tree_rows(path: str, source: str) -> Iterator[tuple[Lines, str]]:
    root = syntax_tree(path, source)
    for node in descendants(root) if root else ():
        is_list = node.type in ("array", "composite_literal")
        if (is_list or (node.type == "object" and _has_distinct_keys(node))) and _is_table(node):
            for row in parts(field(node, "body") or node):
                yield (first_line(row), last_line(row)), text(row)


def _has_distinct_keys(literal: Node) -> bool:
    """In a JavaScript object, a later row replaces one with the same key."""
    keys = [field(row, "key") for row in parts(literal)]
    if not all(key and key.type in ("string", "property_identifier") for key in keys):
        return False
    return len({unescaped(text(key).strip("'\"")) for key in keys}) == len(keys)


def _is_table(literal: Node) -> bool:
    """Nothing is done with it but to go through its rows. A list of expected results is compared, and so is none."""
    holder = literal.parent
    if holder and holder.type in _WRAPPERS and (holder.type != "expression_list" or len(parts(holder)) == 1):
        literal, holder = holder, holder.parent
    if not holder or holder.type not in _DECLARATIONS:
        return _loop_over(literal) is not None
    name, scope = field(holder, _DECLARATIONS[holder.type]), holder.parent
    while scope and scope.type not in ("block", "statement_block", "program", "source_file"):
        scope = scope.parent
    if not (name and scope) or scope.type == "source_file":  # In Go, other files may use it too.
        return False
    uses = [
        each
        for each in descendants(scope)
        if each.type.endswith("identifier") and each.text == name.text and each.start_byte != name.start_byte
    ]
    loops = [loop for loop in map(_loop_over, uses) if loop]
    return bool(loops) and all(_loop_over(use) or _reads_own_row(use, loops) for use in uses)


def _loop_over(table: Node) -> Node | None:
    """What goes through its rows at this place, if that tries every one."""
    user = table.parent
    if user is None:
        return None
    if user.type == "arguments" and user.parent:
        function = text(field(user.parent, "function"))
        if function in ("Object.entries", "Object.keys"):
            return _loop_over(user.parent)
        return user if re.fullmatch(r"(?:it|test|describe)\.each", function) else None
    if user.type == "member_expression" and text(field(user, "property")) == "forEach":
        loop = user.parent
    elif user.type in ("range_clause", "for_in_statement") and field(user, "right") == table:
        loop = user.parent if user.type == "range_clause" else user
    else:
        return None
    return loop if loop and _tries_every_row(loop) else None


def _reads_own_row(use: Node, loops: list[Node]) -> bool:
    """As `rows[key]` does, in `for (const key in rows)`."""
    key = field(use.parent, "index")
    around = (loop for loop in loops if loop.start_byte < use.start_byte < loop.end_byte)
    return key is not None and any(text(field(loop, "left")) == text(key) for loop in around)


def _tries_every_row(loop: Node) -> bool:
    """It checks each row where it meets it, and no row can keep it from the next."""
    if _SKIPPING.search(text(loop)) or not _CHECKING.search(text(loop)):
        return False
    waiting = [loop]
    while waiting:
        node = waiting.pop()
        if node.type in _LEAVING_STATEMENTS:
            return False
        if node.type not in (*FUNCTIONS, "func_literal"):
            waiting += node.named_children
    return True
