"""The statements of Python that cannot fail, and those that catch and drop errors."""

import ast
import re

from pcheck.pgs.vacuity.python_module import Module
from pcheck.testing.source.python import Function, called_name

_IDLE_CALL = re.compile(
    r"(hypothesis\.)?(print|note|event|assume|reject)|_?(log|logger|logging)\.\w+|traceback\.print_exc", re.I
)
# `pytest.fail` and the like raise something that `except Exception` lets through.
_FAILS_PAST_HANDLERS = re.compile(r"\b(fail|raises|warns|exit|SystemExit|subTest)\(")
EVERY_ERROR = frozenset({"Exception", "BaseException"})


def is_idle(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(value=ast.Call(args=arguments) as call):
            return bool(_IDLE_CALL.fullmatch(called_name(call))) and not any(map(_calls_method, arguments))
        case ast.If(test=test):
            return not _calls_method(test)
        case ast.Assert(test=test):
            return is_always_true(test)
        case ast.Expr(value=value) | ast.Return(value=value):
            return value is None or isinstance(value, ast.Constant)
        case ast.Assign(targets=[ast.Name()], value=value) | ast.AugAssign(target=ast.Name(), value=value):
            return isinstance(value, ast.Constant)
    return isinstance(node, ast.Pass | ast.Continue | ast.Break) or bool(dropped_errors(node))


def is_always_true(test: ast.expr) -> bool:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
        return isinstance(test.values[-1], ast.Constant) and bool(test.values[-1].value)
    return isinstance(test, ast.Constant) and bool(test.value)


def dropped_errors(node: ast.stmt) -> set[str]:
    """The names of the errors that a `try`, or a `with suppress(…)`, catches in its body and does nothing about."""
    caught: list[ast.expr | None]
    if isinstance(node, ast.Try):
        if not all(map(_does_nothing, node.handlers)):
            return set()
        caught = [handler.type for handler in node.handlers]
    elif isinstance(node, ast.With) and called_name(node.items[0].context_expr).endswith("suppress"):
        caught = [node.items[0].context_expr] if len(node.items) == 1 else []
    else:
        return set()
    if any(_FAILS_PAST_HANDLERS.search(ast.unparse(each)) for each in node.body):
        return set()
    if None in caught:
        return set(EVERY_ERROR)
    return {each.id for kind in caught if kind for each in ast.walk(kind) if isinstance(each, ast.Name)}


def noting_list(node: ast.stmt) -> str | None:
    """The name in `errors.append(error)`, which fails nothing unless the list is looked at."""
    found = re.fullmatch(r"(\w+)\.append\((\w+|(str|repr)\(\w+\))\)", ast.unparse(node))
    return found[1] if found else None


def calls_swallowing_helper(node: ast.stmt, module: Module) -> bool:
    """As `ignoring_errors(split, total)` does. A call among the arguments is made before the helper can catch it."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    helper = module.plain_function(called_name(node.value))
    arguments = [*node.value.args, *(each.value for each in node.value.keywords)]
    is_lazy = all(isinstance(each, ast.Name | ast.Constant | ast.Lambda) for each in arguments)
    return helper is not None and is_lazy and _swallows_all(helper)


def has_swallowing_decorator(function: Function, module: Module) -> bool:
    for decorator in function.decorator_list:
        helper = module.plain_function(ast.unparse(decorator))
        wrappers = [each for each in helper.body if isinstance(each, Function)] if helper else []
        if len(wrappers) == 1 and _swallows_all(wrappers[0]):
            return True
    return False


def _swallows_all(function: Function) -> bool:
    blocks = [each for each in function.body if dropped_errors(each) & EVERY_ERROR]
    rest = [each for each in function.body if each not in blocks]
    for block in blocks:
        if isinstance(block, ast.Try):
            rest += [*block.orelse, *block.finalbody]
            rest += [each for handler in block.handlers for each in handler.body]
    return bool(blocks) and _is_all_idle(rest)


def _does_nothing(handler: ast.ExceptHandler) -> bool:
    return _is_all_idle([each for each in handler.body if not noting_list(each)])


def _is_all_idle(statements: list[ast.stmt]) -> bool:
    return all(is_idle(each) for top in statements for each in ast.walk(top) if isinstance(each, ast.stmt))


def _calls_method(node: ast.expr) -> bool:
    """The object may be an input that the code made."""
    return any(isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute) for each in ast.walk(node))
