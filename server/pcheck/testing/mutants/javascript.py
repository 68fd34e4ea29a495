"""The faults that could be planted in a file of JavaScript or TypeScript."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from pcheck.testing.mutants import vocabulary
from pcheck.testing.mutants.model import Edit, Rank, Span
from pcheck.testing.source.syntax import descendants, field, first_line, last_line, parts, text

_OPPOSITES = {"===": "!==", "!==": "===", "==": "!=", "!=": "==", "&&": "||", "||": "&&"}
_OPPOSITE_CALLS = {"min": "max", "max": "min", "floor": "ceil", "ceil": "floor", "round": "floor"}
_OPPOSITE_METHODS = {"some": "every", "every": "some", "startsWith": "endsWith", "endsWith": "startsWith"}
# Each gives back much what it was given, so only a test that looks closely notices when it is skipped.
_REFINING_METHODS = {
    *("sort", "toSorted", "reverse", "toReversed", "filter"),
    *("trim", "trimStart", "trimEnd", "toLowerCase", "toUpperCase"),
}
_NOT_LOGIC = {
    *("throw_statement", "template_string", "import_statement", "decorator", "jsx_attribute"),
    *("type_annotation", "type_alias_declaration", "interface_declaration", "type_arguments"),
    *("type_parameters", "literal_type", "ambient_declaration", "enum_declaration"),
}
# What gives a value a name, and the field that holds the name.
_NAMERS = {
    "variable_declarator": "name",
    "pair": "key",
    "assignment_expression": "left",
    "augmented_assignment_expression": "left",
}
_FUNCTIONS = ("arrow_function", "function_expression")
_IS_MAIN = re.compile(r"\b(require|import\.meta)\.main\b")


def script_edits(root: Node) -> list[Edit]:
    edits: list[Edit] = []
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if not _is_left_alone(node):
            edits += _of_expression(node)
            edits += _of_statement(node)
            names = (field(node, "key"), field(node, "name"))
            waiting += [child for child in parts(node) if child not in names]
    return edits


def _is_left_alone(node: Node) -> bool:
    if node.type in _NAMERS:
        is_function = any(each.type in _FUNCTIONS for each in parts(node))
        return not is_function and vocabulary.is_incidental_name(text(field(node, _NAMERS[node.type])))
    match node.type:
        case "call_expression":
            callee = text(field(node, "function")).replace("?.", ".")
            # `isError(x)` and `onError(x)` do more than word an error.
            return not callee.endswith("Error") and vocabulary.is_incidental_call(callee)
        case "new_expression":
            return vocabulary.is_incidental_call(text(field(node, "constructor")))
        case "expression_statement" | "await_expression" | "statement_block" | "else_clause":
            return all(each.type != "throw_statement" and _is_left_alone(each) for each in parts(node))
        case "if_statement":
            condition, *branches = parts(node)
            only_logs = all(each.type != "throw_statement" and _is_left_alone(each) for each in branches)
            return only_logs or bool(_IS_MAIN.search(text(condition)))
    return node.type in _NOT_LOGIC


def _of_expression(node: Node) -> Iterator[Edit]:
    match node.type:
        case "binary_expression" | "augmented_assignment_expression":
            yield from _of_operator(node)
        case "call_expression":
            yield from _of_call(node)
        case "unary_expression" if text(node).startswith("!"):
            yield _edit(Rank.CONDITION, node.children[0], "!!", node)
        case "true" | "false":
            yield _edit(Rank.CONSTANT, node, "false" if node.type == "true" else "true", node)
        case "number" if re.fullmatch(r"(0|[1-9]\d{0,14})(\.\d+)?", text(node)):
            whole, point, fraction = text(node).partition(".")
            yield _edit(Rank.CONSTANT, node, f"{int(whole) + 1}{point}{fraction}", node)


def _of_call(node: Node) -> Iterator[Edit]:
    callee = field(node, "function")
    owner, method = field(callee, "object"), field(callee, "property")
    if not method or _is_chained(node):
        return
    opposites = _OPPOSITE_CALLS if text(owner) == "Math" else _OPPOSITE_METHODS
    is_on_one_line = first_line(node) == last_line(node)
    if text(method) in opposites:
        yield _edit(Rank.LOGIC, method, opposites[text(method)], node)
    elif text(method) in _REFINING_METHODS and is_on_one_line:
        yield _edit(Rank.SKIPPED_STEP, node, text(owner), node)
    elif text(callee) == "Math.abs" and is_on_one_line:
        yield _edit(Rank.SKIPPED_STEP, node, f"Number{text(field(node, 'arguments'))}", node)


def _of_statement(node: Node) -> Iterator[Edit]:
    for value in parts(node)[:1]:
        if node.type == "if_statement":
            value = parts(value)[0]
        if first_line(value) != last_line(value) or _is_left_alone(value):
            return
        if node.type in ("if_statement", "ternary_expression") and value.type != "unary_expression":
            yield _edit(Rank.CONDITION, value, f"!({text(value)})", value)
        elif node.type == "return_statement" and text(value) not in ("undefined", "null"):
            yield _edit(Rank.EFFECT, value, "undefined", value)
        elif node.type == "expression_statement" and _has_effect(value) and _is_in_function(node):
            yield _edit(Rank.EFFECT, value, "void 0", value)


def _of_operator(node: Node) -> Iterator[Edit]:
    sign, left, right = field(node, "operator"), field(node, "left"), field(node, "right")
    if not (sign and left and right):
        return
    written = text(sign)
    operator = written.removesuffix("=")
    if written in _OPPOSITES:
        yield _edit(Rank.LOGIC, sign, _OPPOSITES[written], node)
    elif written in vocabulary.BOUNDARIES:
        if vocabulary.chooses_an_operand(text(left), text(right), _chosen_values(node)):
            yield _edit(Rank.LOGIC, sign, vocabulary.REVERSALS[written], node)
        else:
            yield _edit(Rank.BOUNDARY, sign, vocabulary.BOUNDARIES[written], node)
    elif operator in vocabulary.ARITHMETIC and not vocabulary.is_neutral(operator, text(right)):
        joins_text = any(each.type in ("string", "template_string") for each in descendants(node))
        if not joins_text:
            yield _edit(
                Rank.ARITHMETIC, sign, written.replace(operator, vocabulary.ARITHMETIC[operator]), node
            )


def _chosen_values(comparison: Node) -> list[str]:
    """What the branches give, if the comparison is the test of an `if` or a `?:`."""
    choice = comparison.parent
    while choice and choice.type == "parenthesized_expression":
        choice = choice.parent
    if choice and choice.type == "ternary_expression":
        return [text(each) for each in parts(choice)[1:]]
    branch = field(choice, "consequence")
    statements = parts(branch) if branch and branch.type == "statement_block" else [branch]
    if len(statements) != 1 or not statements[0] or not parts(statements[0]):
        return []
    value = parts(statements[0])[0]
    if value.type == "assignment_expression":
        return [text(each) for each in parts(value)]
    if statements[0].type == "return_statement" and value.type != "number":
        left, right = text(field(comparison, "left")), text(field(comparison, "right"))
        return [text(value), right if text(value) == left else left]  # The other is usually returned below.
    return []


def _has_effect(value: Node) -> bool:
    if text(value).startswith("super("):
        return False
    return value.type in ("call_expression", "await_expression", "assignment_expression", "update_expression")


def _is_chained(call: Node) -> bool:
    """Brackets around a part of `a?.b().c` would end the optional chain early."""
    return "?." in text(call) and call.parent is not None and call.parent.type == "member_expression"


def _is_in_function(node: Node) -> bool:
    outer = node.parent
    while outer and "function" not in outer.type and outer.type != "method_definition":
        outer = outer.parent
    return outer is not None


def _edit(rank: Rank, replaced: Node, replacement: str, expression: Node) -> Edit:
    outer: Node | None = expression
    while outer and outer.start_byte == expression.start_byte and outer.type != "expression_statement":
        outer = outer.parent
    return Edit(
        rank,
        Span(replaced.start_byte, replaced.end_byte),
        replacement,
        Span(expression.start_byte, expression.end_byte),
        starts_statement=outer is not None and outer.start_byte == expression.start_byte,
    )
