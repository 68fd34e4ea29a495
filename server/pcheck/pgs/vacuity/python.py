"""The outline of a Hypothesis property or state machine."""

import ast
import re
from collections.abc import Iterator

from pcheck.pgs.model import Property
from pcheck.pgs.vacuity.model import Dependence, Outline, Step
from pcheck.pgs.vacuity.python_names import Module, PythonNames, decorators_of
from pcheck.testing.source.python import Function, called_name

_SET_UP = re.compile(r"(async)?_?(set_?up|tear_?down)|pytest_(runtest|generate|pyfunc)|pytestmark", re.I)
_CHECKING_CALL = re.compile(r"assert|raises|warns|fail|check|verify|expect", re.I)
_IDLE_CALL = re.compile(r"(hypothesis\.)?(print|note|event|assume|reject)|(log|logger|logging)\.\w+")
_FAILS_PAST_HANDLERS = re.compile(r"\b(fail|raises|warns|exit|SystemExit|subTest)\(")
_EVERY_ERROR = {"Exception", "BaseException"}
_BLOCKS = (ast.If, ast.For, ast.AsyncFor, ast.While, ast.With, ast.AsyncWith)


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
    around: list[ast.AST] = [
        each for function in functions for each in (*function.decorator_list, function.args)
    ]
    members: list[ast.AST] = []
    for group in classes:
        around += [*group.decorator_list, *group.bases, *group.keywords]
        for member in group.body:
            if not isinstance(member, Function) or _SET_UP.match(member.name):
                around.append(member)
            elif member not in functions and not member.name.startswith("test"):
                members.append(member)
    arguments = {"self": names.dependence(module, members), **_fixtures(own, module, names)}
    set_up = [names.dependence(module, around), *_automatic_set_up(module, names)]
    set_up += [dependence for name, dependence in arguments.items() if name != "self"]
    if any("usefixtures" in decorators_of(each) for each in (own, *classes)):
        set_up.append(Dependence.POSSIBLE)
    reader = _StepReader(module, names, arguments)
    steps = [step for function in functions for step in reader.steps(function.body, is_swallowed=False)]
    return Outline(tuple(steps), max(set_up))


def _machine_run_by(test: Function, definitions: list[Function | ast.ClassDef]) -> ast.ClassDef | None:
    """If the test does nothing but `run_state_machine_as_test(Machine)`."""
    statements = [ast.unparse(each) for each in test.body if not _is_idle(each)]
    if len(statements) != 1 or test.args.args or test.decorator_list:
        return None
    for node in definitions:
        if isinstance(node, ast.ClassDef) and re.match(rf"[\w.]+\({node.name}[,)]", statements[0]):
            return node
    return None


def _fixtures(test: Function | ast.ClassDef, module: Module, names: PythonNames) -> dict[str, Dependence]:
    """The arguments that neither `given` nor `parametrize` supplies."""
    if isinstance(test, ast.ClassDef):
        return {}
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
    return {name: names.of_fixture(module, name) for name in arguments if name not in supplied}


def _automatic_set_up(module: Module, names: PythonNames) -> Iterator[Dependence]:
    for owner in names.with_conftests(module):
        for name, fixtures in owner.fixtures.items():
            if any("autouse" in decorators_of(each) for each in fixtures):
                yield names.of_fixture(owner, name)
        for name, statements in owner.bindings.items():
            if _SET_UP.match(name):
                yield names.dependence(owner, statements)
                if any("usefixtures" in ast.unparse(each) for each in statements):
                    yield Dependence.POSSIBLE


class _StepReader:
    def __init__(self, module: Module, names: PythonNames, arguments: dict[str, Dependence]) -> None:
        self._module, self._names, self._arguments = module, names, arguments

    def steps(self, statements: list[ast.stmt], *, is_swallowed: bool) -> Iterator[Step]:
        """A function inside the property is one step with all that it holds, since it may run in another thread."""
        for node in statements:
            if isinstance(node, ast.Try):
                yield from self.steps(node.body, is_swallowed=is_swallowed or _swallows(node))
                rest = [*(each for handler in node.handlers for each in handler.body), *node.orelse]
                yield from self.steps([*rest, *node.finalbody], is_swallowed=is_swallowed)
            elif isinstance(node, _BLOCKS):
                head = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.stmt)]
                last_line = max(node.lineno, node.body[0].lineno - 1)
                yield self._step(node, head, last_line, is_swallowed)
                yield from self.steps(node.body, is_swallowed=is_swallowed or _suppresses(node))
                yield from self.steps(getattr(node, "orelse", []), is_swallowed=is_swallowed)
            else:
                yield self._step(node, [node], node.end_lineno or node.lineno, is_swallowed)

    def _step(self, statement: ast.stmt, code: list[ast.AST], last_line: int, is_swallowed: bool) -> Step:
        nodes = [each for top in code for each in ast.walk(top)]
        arguments = [
            self._arguments.get(each.id, Dependence.NONE) for each in nodes if isinstance(each, ast.Name)
        ]
        return Step(
            tuple(range(statement.lineno, last_line + 1)),
            max([self._names.dependence(self._module, code), *arguments]),
            any(map(self._checks, nodes)),
            is_swallowed,
            _is_idle(statement) or _suppresses(statement),
        )

    def _checks(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Assert):
            return not _is_always_true(node.test)
        if isinstance(node, ast.Call):
            name = called_name(node)
            return (
                bool(_CHECKING_CALL.search(name))
                or name in self._module.bindings
                or name.startswith("self._")
            )
        return isinstance(node, ast.Raise)


def _is_always_true(test: ast.expr) -> bool:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
        return any(map(_is_always_true, test.values))
    return isinstance(test, ast.Constant) and bool(test.value)


def _is_idle(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant) or bool(_IDLE_CALL.fullmatch(called_name(node.value)))
    if isinstance(node, ast.Assert):
        return isinstance(node.test, ast.Constant) and bool(node.test.value)
    if isinstance(node, ast.Return):
        return node.value is None or isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass | ast.Continue | ast.Break)


def _swallows(node: ast.Try) -> bool:
    """`pytest.fail` raises something that `except Exception` lets through."""
    if not all(_is_idle(each) for handler in node.handlers for each in handler.body):
        return False
    if any(_FAILS_PAST_HANDLERS.search(ast.unparse(each)) for each in node.body):
        return False
    return any(handler.type is None or _names_every_error(handler.type) for handler in node.handlers)


def _suppresses(node: ast.stmt) -> bool:
    if not isinstance(node, ast.With) or len(node.items) != 1:
        return False
    manager = node.items[0].context_expr
    is_suppress = called_name(manager).endswith("suppress") and _names_every_error(manager)
    return is_suppress and not _FAILS_PAST_HANDLERS.search(ast.unparse(node))


def _names_every_error(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Name) and each.id in _EVERY_ERROR for each in ast.walk(node))
