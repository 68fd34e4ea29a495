"""The outline of a fast-check property, and a copy of its file that reports which steps a run reaches."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from tree_sitter import Node

from pcheck.pgs.model import Property
from pcheck.pgs.vacuity.model import Dependence, Outline, Step
from pcheck.pgs.vacuity.script_names import Script, ScriptNames, is_inside
from pcheck.testing.lines.script_probes import end_of_code, with_insertions
from pcheck.testing.source.javascript import FUNCTIONS, parse_script, runner_call
from pcheck.testing.source.syntax import descendants, encoded, field, first_line, parts, text

_STATEMENT_LISTS = ("statement_block", "switch_case", "switch_default")
_STATEMENTS = ("expression_statement", "return_statement", "throw_statement", "if_statement")
_CHECKING_CALL = re.compile(r"(?!fc\.assert$).*(expect|assert|should|fail|check|verify)", re.I | re.S)
_ALWAYS_PASSES = re.compile(r"expect\(true\)\.toBe(\(true\)|Truthy\(\))")
_IDLE = re.compile(
    rf"(return( true)?|true|continue|break|console\.\w+\(.*\)|fc\.pre\(false\)|{_ALWAYS_PASSES.pattern});?",
    re.S,
)
_FAILS_PAST_HANDLERS = re.compile(r"\bexpect\.(assertions|hasAssertions|soft)\b|\bdone\b")


def script_outline(prop: Property, names: ScriptNames) -> Outline | None:
    script = names.script(prop.file)
    test = _test_at(script, prop)
    if test is None or script.root.has_error:
        return None
    own_nodes: dict[Node | None, list[Node]] = defaultdict(list)
    step_of: dict[Node, Node | None] = {}
    for node in descendants(test):
        parent = script.parents[node]
        step_of[node] = node if node != test and _is_step(node, parent) else step_of.get(parent)
        own_nodes[step_of[node]].append(node)
    may_swallow = "catch" in text(test) and not _FAILS_PAST_HANDLERS.search(text(test))
    set_up = [names.of_one(script, node, test) for node in own_nodes.pop(None, [])]
    set_up += [names.of_all(script, each) for each in _set_up_around(test)]
    steps = []
    for step in sorted(filter(None, own_nodes), key=lambda each: each.start_byte):
        nodes = own_nodes[step]
        is_swallowed = may_swallow and _is_swallowed(step, test)
        checks = _gives_verdict(step, script.predicate_spans) or any(_checks(node, script) for node in nodes)
        dependence = max(names.of_one(script, node, test) for node in nodes)
        is_idle = step.type == "try_statement" or (bool(_IDLE.fullmatch(text(step))) and not dependence)
        steps.append(Step((step.start_byte,), dependence, checks and not is_idle, is_swallowed, is_idle))
    return Outline(tuple(steps), max(set_up, default=Dependence.NONE))


def with_probes(path: str, source: str, marks: Collection[int]) -> bytes | None:
    """Every line keeps its number. None if the result would not parse."""
    is_typed = path.endswith((".ts", ".tsx", ".mts", ".cts"))
    scope = "(globalThis as any)" if is_typed else "globalThis"
    openings, closings = [], []
    for node in descendants(parse_script(path, source)):
        if node.start_byte not in marks or not _is_step(node, node.parent):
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


def _test_at(script: Script, prop: Property) -> Node | None:
    """None unless just one test is written on these lines."""
    found, waiting = [], [script.root]
    while waiting:
        node = waiting.pop()
        if first_line(node) <= prop.line and prop.end_line <= node.end_point[0] + 1:
            call = runner_call(node)
            if call and call.words & {"it", "test", "fit"}:
                found.append(node)
            else:
                waiting += node.named_children
    return found[0] if len(found) == 1 else None


def _is_step(node: Node, parent: Node | None) -> bool:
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


def _outwards(node: Node, test: Node) -> Iterator[Node]:
    around: Node | None = node
    while around and around != test:
        yield around
        around = around.parent


def _set_up_around(test: Node) -> Iterator[Node]:
    """The hooks and other statements of the groups around a test, and the imports made for their effect."""
    scope = test.parent
    while scope:
        for statement in parts(scope) if scope.type in ("program", "statement_block") else ():
            if statement.type == "import_statement":
                if len(parts(statement)) == 1:
                    yield statement
            elif statement.type.endswith("_statement") and not is_inside(test, statement):
                is_test_or_group = any(map(runner_call, parts(statement)))
                if statement.type != "export_statement" and not is_test_or_group:
                    yield statement
        scope = scope.parent


def _checks(node: Node, script: Script) -> bool:
    if node.type != "call_expression":
        return node.type == "throw_statement"
    callee = field(node, "function")
    if callee and callee.type == "identifier":
        declaration = script.declaration(text(callee), node)
        is_local_helper = declaration and declaration.type == "function_declaration"
        if is_local_helper or (field(declaration, "value") or node).type in FUNCTIONS:
            return True
    if text(callee) == "assert":  # The argument of fast-check's own `assert` is the property.
        return "roperty(" not in text(node)
    return bool(_CHECKING_CALL.match(text(callee)))


def _gives_verdict(step: Node, predicate_spans: Collection[tuple[int, int]]) -> bool:
    """Whether it is the value that a predicate returns."""
    is_body = step.parent is not None and step.parent.type == "arrow_function"
    if step.type != "return_statement" and not is_body:
        return False
    function = step.parent
    while function and function.type not in FUNCTIONS:
        function = function.parent
    return function is not None and function.byte_range in predicate_spans


def _is_swallowed(step: Node, test: Node) -> bool:
    """A value that is returned from inside `try`, or a promise that is not awaited there, gets past `catch`."""
    escapes = False
    for node in _outwards(step, test):
        if node.type in FUNCTIONS:
            escapes = text(node).startswith("async") and not _is_awaited(node, test)
        elif node.type == "return_statement" and not _IDLE.fullmatch(text(node)):
            escapes = True
        parent = node.parent
        if parent and parent.type == "try_statement" and node == field(parent, "body") and not escapes:
            handler = field(field(parent, "handler"), "body")
            if handler and all(_IDLE.fullmatch(text(each)) for each in parts(handler)):
                return True
    return False


def _is_awaited(function: Node, test: Node) -> bool:
    return any(node.type == "await_expression" for node in _outwards(function, test))
