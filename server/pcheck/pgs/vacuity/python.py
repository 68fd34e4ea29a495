"""The outline of a Hypothesis property or state machine."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from unittest import TestCase

from pcheck.pgs.model import Property
from pcheck.pgs.vacuity import python_swallowing as swallowing
from pcheck.pgs.vacuity.model import Dependence, Outline, Step
from pcheck.pgs.vacuity.python_module import Module, Use, local_names, uses_in
from pcheck.pgs.vacuity.python_names import PythonNames
from pcheck.testing.source.python import Function, called_name

_CHECKING_CALL = re.compile(r"assert|raises|warns|fail|check|verify|expect", re.I)
_ALWAYS_FAILS = re.compile(r"raise \w|assert (False|0)\b|(\w+\.)?fail\(")
_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_BLOCKS = (ast.If, ast.With, ast.AsyncWith, *_LOOPS)


def python_outline(prop: Property, names: PythonNames) -> Outline | None:
    module = names.module(prop.file)
    if module is None:
        return None
    definitions = [node for node in ast.walk(module.tree) if isinstance(node, Function | ast.ClassDef)]
    own = next((node for node in definitions if node.lineno == prop.line), None)
    if own is None:
        return None
    if prop.is_machine and isinstance(own, Function):
        own = _machine_run_by(own, definitions) or own
    classes = [
        node
        for node in definitions
        if isinstance(node, ast.ClassDef) and node.lineno <= own.lineno <= (node.end_lineno or 0)
    ]
    functions = (
        [own] if isinstance(own, Function) else [each for each in own.body if isinstance(each, Function)]
    )
    around: list[ast.AST] = [each for group in classes for each in group.decorator_list]
    instance = _Instance(module, names, classes, functions)
    steps: list[Step] = []
    for function in functions:
        around += [*function.decorator_list, function.args]
        fixtures = _fixtures(function) if function is own else []
        reader = _StepReader(module, names, function, fixtures, instance)
        is_swallowed = swallowing.has_swallowing_decorator(function, module)
        steps += reader.steps(function.body, _Setting(is_swallowed, may_repeat=prop.is_machine))
    return Outline(tuple(steps), names.of_nodes(module, around).unwatched)


def _machine_run_by(test: Function, definitions: list[Function | ast.ClassDef]) -> ast.ClassDef | None:
    """If the test does nothing but `run_state_machine_as_test(Machine)`."""
    statements = [ast.unparse(each) for each in test.body[bool(ast.get_docstring(test)) :]]
    if len(statements) != 1 or test.args.args or test.decorator_list:
        return None
    for node in definitions:
        if isinstance(node, ast.ClassDef) and re.match(rf"[\w.]+\({node.name}[,)]", statements[0]):
            return node
    return None


def _fixtures(test: Function) -> list[str]:
    """The arguments that neither `given` nor `parametrize` supplies."""
    arguments = [each.arg for each in (*test.args.args, *test.args.kwonlyargs)]
    supplied = {"self"}
    for decorator in test.decorator_list:
        if not isinstance(decorator, ast.Call):
            continue
        if called_name(decorator).endswith("given"):
            supplied.update(keyword.arg or "" for keyword in decorator.keywords)
            supplied.update(arguments[::-1][: len(decorator.args)])
        elif called_name(decorator).endswith("parametrize") and "indirect" not in ast.unparse(decorator):
            supplied.update(re.findall(r"\w+", " ".join(map(ast.unparse, decorator.args[:1]))))
    return [name for name in arguments if name not in supplied]


class _Instance:
    """What `self` holds: whatever the class's bases, set-up and helpers give it."""

    def __init__(
        self, module: Module, names: PythonNames, classes: list[ast.ClassDef], watched: list[Function]
    ) -> None:
        others: list[ast.AST] = []
        self._attributes: set[str] = set()
        for group in classes:
            others += [*group.bases, *group.keywords]
            for member in group.body:
                is_test = isinstance(member, Function) and member.name.startswith("test")
                if member not in watched and not is_test:
                    others.append(member)
            self._attributes |= set(_attributes_of(group))
        self._dependence = names.of_nodes(module, others).unwatched

    def dependence(self, attribute: str | None) -> Dependence:
        if attribute in self._attributes:
            return self._dependence
        if attribute and callable(vars(TestCase).get(attribute)):
            return Dependence.NONE
        return max(self._dependence, Dependence.POSSIBLE)  # A fixture elsewhere may have set it.


def _attributes_of(group: ast.ClassDef) -> Iterator[str]:
    for node in ast.walk(group):
        if isinstance(node, Function):
            yield node.name
        elif isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


@dataclass(frozen=True)
class _Setting:
    """What the blocks around a statement do with it."""

    is_swallowed: bool = False
    drops_assertions: bool = False
    may_repeat: bool = False

    def inside(self, block: ast.stmt) -> "_Setting":
        dropped = swallowing.dropped_errors(block)
        return _Setting(
            self.is_swallowed or bool(dropped & swallowing.EVERY_ERROR),
            self.drops_assertions or "AssertionError" in dropped,
            self.may_repeat or isinstance(block, _LOOPS),
        )


class _StepReader:
    def __init__(
        self, module: Module, names: PythonNames, function: Function, fixtures: list[str], instance: _Instance
    ) -> None:
        self._module, self._names, self._fixtures, self._instance = module, names, fixtures, instance
        self._local_names = local_names(function)
        # A call with the wrong arguments fails before the function starts, so it is never seen.
        self._may_test_signature = "TypeError" in re.findall(r"[rR]aises\w*\((\w+)", ast.unparse(function))

    def steps(self, statements: list[ast.stmt], setting: _Setting) -> Iterator[Step]:
        """A function inside the property is one step with all that it holds, since it may run in another thread."""
        for node in statements:
            if isinstance(node, ast.Try):
                yield from self.steps(node.body, setting.inside(node))
                handling = [each for handler in node.handlers for each in handler.body]
                yield from self.steps([*handling, *node.orelse, *node.finalbody], setting)
            elif isinstance(node, _BLOCKS):
                head = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.stmt)]
                opening = self._step(node, head, max(node.lineno, node.body[0].lineno - 1), setting)
                yield opening
                yield from self.steps(node.body, setting.inside(node))
                if isinstance(node, ast.With | ast.AsyncWith):
                    yield opening  # It runs again at the end, where `pytest.warns` makes its check.
                yield from self.steps(getattr(node, "orelse", []), setting)
            elif isinstance(node, ast.Match):
                head = [node.subject, *(each.pattern for each in node.cases)]
                head += [each.guard for each in node.cases if each.guard]
                yield self._step(node, head, node.subject.end_lineno or 0, setting)
                yield from self.steps([each for case in node.cases for each in case.body], setting)
            elif swallowing.calls_swallowing_helper(node, self._module):
                yield self._step(node, [node], node.end_lineno or 0, replace(setting, is_swallowed=True))
            else:
                yield self._step(node, [node], node.end_lineno or 0, setting)

    def _step(self, statement: ast.stmt, code: list[ast.AST], last_line: int, setting: _Setting) -> Step:
        dependence = max(map(self._dependence, uses_in(code)), default=Dependence.NONE)
        checks = any(self._checks(each, setting) for top in code for each in ast.walk(top))
        return Step(
            tuple(range(statement.lineno, last_line + 1)),
            dependence.unwatched if self._may_test_signature else dependence,
            checks and not setting.is_swallowed,
            checks and not setting.is_swallowed and bool(_ALWAYS_FAILS.match(ast.unparse(statement))),
            setting.is_swallowed,
            swallowing.is_idle(statement) or swallowing.noting_list(statement) in self._local_names,
            setting.may_repeat,
        )

    def _dependence(self, use: Use) -> Dependence:
        if use.name in self._fixtures:
            return self._names.of_fixture(self._module, use.name)
        if use.name == "self":
            return self._instance.dependence(use.attribute)
        if use.name in self._local_names:
            return Dependence.NONE  # The step that gave it its value has the dependence.
        return self._names.of_use(self._module, use)

    def _checks(self, node: ast.AST, setting: _Setting) -> bool:
        if isinstance(node, ast.Assert):
            return not (setting.drops_assertions or swallowing.is_always_true(node.test))
        if isinstance(node, ast.Call):
            name = called_name(node)
            is_helper = self._module.plain_function(name) is not None or name.startswith("self._")
            return is_helper or bool(_CHECKING_CALL.search(name))
        return isinstance(node, ast.Raise)
