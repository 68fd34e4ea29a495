"""The statements of JavaScript that cannot fail, and those that catch and drop errors."""

import re

from tree_sitter import Node

from pcheck.pgs.vacuity.script import Script, is_inside
from pcheck.testing.source.javascript import FUNCTIONS
from pcheck.testing.source.syntax import descendants, field, parts, text

_IDLE_FORMS = (
    r"return( true)?|true|continue|break|void \w+",
    r"console\.\w+\(.*\)",
    r"expect\(true\)\.toBe(\(true\)|Truthy\(\))",
)
_IDLE = re.compile(f"({'|'.join(_IDLE_FORMS)});?", re.S)
_RECORDS = re.compile(r"(?:let |const )?(\w+)(?: \+?= (?:true|false|null|\d+|\[\])|\+\+|\.push\(\w+\));?")
"""Notes something in a variable, which fails nothing unless the variable is looked at."""
_EXPECTS_VALUE = re.compile(r"expect\((\w+)\)\.toBe(?:Defined|Truthy)\(\);?")
_RUNS_PROPERTY = re.compile(r"(return )?(await )?(fc\.)?assert\(\s*(fc\.)?(asyncP|p)roperty\(")
_IGNORES_RESULT = re.compile(r"(await )?fc\.check\(")
_FAILS_PAST_HANDLERS = re.compile(r"\bexpect\.(assertions|hasAssertions|soft)\b|\bdone\b")


def is_idle(step: Node, top: Node, script: Script) -> bool:
    """Only of the step itself, and not of those inside it."""
    if record := _RECORDS.fullmatch(text(step)):  # A hook could look at a variable from outside the test.
        declaration = script.declaration(record[1], step)
        return declaration is not None and is_inside(declaration, top)
    if _expects_caught_error(step, script):
        return True
    if step.type == "if_statement":
        return not _has_call(field(step, "condition"))
    if text(step).startswith("fc.pre("):
        return sum(each.type == "call_expression" for each in descendants(step)) == 1
    return step.type == "try_statement" or bool(
        _IDLE.fullmatch(text(step)) or _RUNS_PROPERTY.match(text(step))
    )


def is_swallowed(step: Node, top: Node, script: Script) -> bool:
    """A value that is returned from inside `try`, or a promise that is not awaited there, gets past `catch`."""
    escapes = False
    for node in script.outwards(step, top):
        if node.type in FUNCTIONS:
            is_awaited = any(each.type == "await_expression" for each in script.outwards(node, top))
            escapes = text(node).startswith("async") and not is_awaited
        elif node.type == "return_statement" and not _IDLE.fullmatch(text(node)):
            escapes = True
        if not escapes and _drops_errors(node, script):
            return not _FAILS_PAST_HANDLERS.search(text(top))
    return False


def _drops_errors(node: Node, script: Script) -> bool:
    parent = script.parents[node]
    if parent.type == "try_statement" and node == field(parent, "body"):
        handler = field(field(parent, "handler"), "body")
        handling = [
            each
            for each in parts(handler)
            if not (_RECORDS.fullmatch(text(each)) or _expects_caught_error(each, script))
        ]
        return handler is not None and all(map(_is_idle_body, handling))
    if node.type != "expression_statement":
        return False
    call = parts(node)[0]
    if call.type == "await_expression":
        call = parts(call)[0]
    callee, arguments = field(call, "function"), parts(field(call, "arguments"))
    if text(field(callee, "property")) == "catch" and arguments:
        return _is_idle_body(field(arguments[0], "body"))
    helper = script.function_named(callee) if callee else None
    if helper:  # A call among the arguments is made before the helper can catch it.
        is_lazy = all(each.type in FUNCTIONS or not _has_call(each) for each in arguments)
        return is_lazy and _swallows_all(helper)
    return bool(_IGNORES_RESULT.match(text(node)))


def _expects_caught_error(step: Node, script: Script) -> bool:
    """As `catch (error) { expect(error).toBeDefined(); }` does, which any error satisfies."""
    expected = _EXPECTS_VALUE.fullmatch(text(step))
    declaration = script.declaration(expected[1], step) if expected else None
    return declaration is not None and script.parents[declaration].type == "catch_clause"


def _swallows_all(function: Node) -> bool:
    statements = parts(field(function, "body"))
    if len(statements) != 1 or statements[0].type != "try_statement" or field(statements[0], "finalizer"):
        return False
    return _is_idle_body(field(field(statements[0], "handler"), "body"))


def _is_idle_body(body: Node | None) -> bool:
    if body is None:
        return False
    statements = parts(body) if body.type == "statement_block" else [body]
    return all(_IDLE.fullmatch(text(each)) or text(each) in ("undefined", "null") for each in statements)


def _has_call(node: Node | None) -> bool:
    return node is not None and any(
        each.type.endswith(("call_expression", "new_expression")) for each in descendants(node)
    )
