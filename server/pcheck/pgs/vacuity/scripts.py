"""The outline of a fast-check property."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from pcheck.pgs.model import Property
from pcheck.pgs.vacuity import script_swallowing as swallowing
from pcheck.pgs.vacuity.model import Dependence, Outline, Step
from pcheck.pgs.vacuity.script import Script, is_inside
from pcheck.pgs.vacuity.script_names import ScriptNames
from pcheck.pgs.vacuity.script_probes import is_step
from pcheck.testing.source.fast_check import is_property
from pcheck.testing.source.javascript import FUNCTIONS, runner_call
from pcheck.testing.source.syntax import descendants, field, first_line, parts, text

_CHECKING_CALL = re.compile(r"(?!fc\.assert$).*(expect|assert|should|fail|check|verify)", re.I | re.S)
_FOR_RUNNER = re.compile(r"\b((before|after)(Each|All)|describe|it|test|vi|jest|fc)[.(]")
"""Finds a hook, a test, a group of them or a mock."""
_CHANGES_GLOBALS = re.compile(r"\bexpect\.extend\(|\.prototype\.\w+ =[^=]")
_ALWAYS_FAILS = re.compile(r"(return )?false;?$|throw new |((expect|assert)\.)?(fail|unreachable)\(")
_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_WRAPPERS = ("statement_block", "else_clause", "catch_clause", "finally_clause", "comment")


def script_outline(prop: Property, names: ScriptNames) -> Outline | None:
    script = names.script(prop.file)
    test = _test_at(script, prop)
    if test is None or script.root.has_error:
        return None
    reader = _StepReader(script, names)
    steps = tuple(reader.steps(test, is_swallowed=False))
    around = max((names.of_all(script, each) for each in _set_up_around(test)), default=Dependence.NONE)
    return Outline(steps, max(reader.inputs, min(around, Dependence.POSSIBLE)))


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


def _set_up_around(test: Node) -> Iterator[Node]:
    """The statements around a test that may change what its globals do, such as the import of a polyfill.

    A hook otherwise matters only through the variables that it sets, and those are followed by name.
    """
    scope = test.parent
    while scope:
        for statement in parts(scope) if scope.type in ("program", "statement_block") else ():
            if statement.type == "import_statement":
                if len(parts(statement)) == 1:
                    yield statement
            elif statement.type == "expression_statement" and not is_inside(test, statement):
                written = text(statement)
                if _CHANGES_GLOBALS.search(written) or not _FOR_RUNNER.search(written):
                    yield statement
        scope = scope.parent


class _StepReader:
    """Reads a test, and in their places the functions of its file that it uses."""

    def __init__(self, script: Script, names: ScriptNames) -> None:
        self._script, self._names = script, names
        self._helpers_read: set[tuple[Node, bool]] = set()
        self._predicates = set(script.predicates)
        self.inputs = Dependence.NONE
        """That of the arbitraries in the steps that have been read."""

    def steps(self, top: Node, *, is_swallowed: bool) -> Iterator[Step]:
        own_nodes = self._nodes_by_step(top)
        for node in own_nodes.pop(None, []):
            self.inputs = max(self.inputs, self._names.of_one(self._script, node, top))
        # A step is finished only with its last part, as `expect(() => …).toThrow()` is.
        for step in sorted(filter(None, own_nodes), key=lambda each: _last_start(own_nodes[each])):
            is_dropped = is_swallowed or swallowing.is_swallowed(step, top, self._script)
            dependence = Dependence.NONE
            for node in own_nodes[step]:
                helper = self._script.function_named(node)
                if helper and is_property(self._script.parents[self._script.parents[node]]):
                    self._predicates.add(helper)
                if helper is None or is_inside(helper, top):
                    dependence = max(dependence, self._names.of_one(self._script, node, top))
                elif (helper, is_dropped) not in self._helpers_read:
                    self._helpers_read.add((helper, is_dropped))
                    yield from self.steps(helper, is_swallowed=is_dropped)
            is_idle = swallowing.is_idle(step, top, self._script) and not dependence
            checks = self._gives_verdict(step) or any(map(_checks, own_nodes[step]))
            checks = checks and not (is_idle or is_dropped)
            always_fails = checks and bool(_ALWAYS_FAILS.match(text(step)))
            marks = (step.start_byte,)
            yield Step(marks, dependence, checks, always_fails, is_dropped, is_idle, self._may_repeat(step))

    def _nodes_by_step(self, top: Node) -> dict[Node | None, list[Node]]:
        """Under None are those that no step holds, and the arbitraries."""
        own_nodes: dict[Node | None, list[Node]] = defaultdict(list)
        step_of: dict[Node, Node | None] = {}
        arbitraries: set[Node] = set()
        for node in descendants(top):
            parent = self._script.parents[node]
            if node.type == "call_expression" and is_property(node):
                arbitraries.update(parts(field(node, "arguments"))[:-1])
            if node == top or node in arbitraries:
                step_of[node] = None
            else:
                step_of[node] = node if is_step(node, parent) else step_of[parent]
            own_nodes[step_of[node]].append(node)
        return own_nodes

    def _gives_verdict(self, step: Node) -> bool:
        """Whether it is the value that a predicate returns."""
        is_body = self._script.parents[step].type == "arrow_function"
        if step.type != "return_statement" and not is_body:
            return False
        return next(filter(_is_function, self._around(step)), None) in self._predicates

    def _may_repeat(self, step: Node) -> bool:
        """Any function but the predicate may be called in a loop."""
        nearest = next(
            (each for each in self._around(step) if _is_function(each) or each.type in _LOOPS), None
        )
        return nearest not in self._predicates

    def _around(self, step: Node) -> Iterator[Node]:
        return self._script.outwards(self._script.parents[step], self._script.root)


def _is_function(node: Node) -> bool:
    return node.type in FUNCTIONS or node.type == "function_declaration"


def _last_start(nodes: list[Node]) -> int:
    return max(each.start_byte for each in nodes if each.type not in _WRAPPERS)


def _checks(node: Node) -> bool:
    if node.type != "call_expression":
        return node.type == "throw_statement"
    callee = text(field(node, "function"))
    if callee == "assert":  # The argument of fast-check's own `assert` is the property.
        return "roperty(" not in text(node)
    return bool(_CHECKING_CALL.match(callee))
