"""Whether a Python test checks anything. What may be an assertion counts as one."""

import ast

from pcheck.model.cached import cached_property
from pcheck.testing.source.assertion_names import is_library_word, is_support_module, sounds_like_assertion

_Function = ast.FunctionDef | ast.AsyncFunctionDef


class PythonAssertions:
    """Finds them in one file."""

    def __init__(self, module: ast.Module) -> None:
        self._module = module

    def are_in(self, test: _Function) -> bool:
        """A fixture or a helper that the test names counts as a part of it."""
        parameters = {each.arg for each in ast.walk(test.args) if isinstance(each, ast.arg)}
        waiting: list[ast.AST] = [*test.decorator_list, test.args, *_until_return(test.body)]
        followed = {test.name}
        while waiting:
            node = waiting.pop()
            if _is_about_constants(node):
                continue
            if isinstance(node, ast.Assert | ast.Raise):
                return True
            if isinstance(node, ast.Call) and self._may_assert(node, parameters):
                return True
            name = _name(node)
            if name and name not in followed:
                followed.add(name)
                waiting += self._helpers.get(name, [])
            if isinstance(node, ast.Try) and _swallows_failures(node):
                waiting += [*node.orelse, *node.finalbody]
            else:
                waiting += ast.iter_child_nodes(node)
        return False

    def _may_assert(self, call: ast.Call, parameters: set[str]) -> bool:
        names = [name for name in map(_name, ast.walk(call.func)) if name]
        if any(sounds_like_assertion(name) or name == "filterwarnings" for name in names):
            return True
        if any(each.arg == "check" for each in call.keywords):  # As in `subprocess.run`.
            return True
        match call.func:
            case ast.Name(name):
                return name in parameters or name in self._imported_helpers
            case ast.Attribute(ast.Name("self"), name):
                return name not in self._helpers  # It is inherited.
            case ast.Attribute(ast.Name(owner), name):
                return owner in self._imported_helpers or name.startswith("test")
            case ast.Attribute(_, name):
                return name.startswith("test")
        return False

    @cached_property
    def _helpers(self) -> dict[str, list[ast.AST]]:
        found: dict[str, list[ast.AST]] = {}
        for node in ast.walk(self._module):
            if isinstance(node, _Function):
                found.setdefault(node.name, []).append(node)
        return found

    @cached_property
    def _imported_helpers(self) -> set[str]:
        found = set()
        for node in self._module.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None) or ""
                for each in node.names:
                    if getattr(node, "level", 0) or is_support_module(f"{package}.{each.name}"):
                        found.add(each.asname or each.name)
        return found


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.arg(name):
            return name
    return ""


def _until_return(body: list[ast.stmt]) -> list[ast.stmt]:
    """What follows a `return` never runs."""
    for position, statement in enumerate(body):
        if isinstance(statement, ast.Return):
            return body[: position + 1]
    return body


def _swallows_failures(node: ast.Try) -> bool:
    """It has an `assert`, and does nothing about its failure. `pytest.fail` would get past such a handler."""
    has_assert = any(isinstance(each, ast.Assert) for statement in node.body for each in ast.walk(statement))
    for handler in node.handlers:
        caught = {_name(each) for each in ast.walk(handler.type)} if handler.type else {"Exception"}
        if caught & {"AssertionError", "Exception", "BaseException"}:
            does_nothing = all(isinstance(each, ast.Pass) for each in handler.body)
            return has_assert and does_nothing and len(node.handlers) == 1
    return False


def _is_about_constants(node: ast.AST) -> bool:
    """As `assert 1 == 1` is. `assert False` and `assert 0` mark a line that must not be reached."""
    if isinstance(node, ast.Assert):
        values = [node.test]
    elif isinstance(node, ast.Call) and node.args and is_library_word(_name(node.func)):
        values = node.args
    else:
        return False
    match values:
        case [ast.BoolOp(ast.Or(), choices)] if any(_is_always_true(each) for each in choices):
            return True
    if len(values) == 1 and isinstance(values[0], ast.Constant):
        return bool(values[0].value)
    return not any(isinstance(each, ast.Name) for value in values for each in ast.walk(value))


def _is_always_true(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and bool(node.value)
