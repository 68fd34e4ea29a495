"""The faults that could be planted in a file of Python."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from pcheck.testing.code.python_functions import Definition, declarations
from pcheck.testing.mutants import vocabulary
from pcheck.testing.mutants.model import Edit, Rank, Span

_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
_OPPOSITES = {"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}
_OPPOSITE_CALLS = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "math.floor": "math.ceil",
    "math.ceil": "math.floor",
}
# Each gives back much what it was given, so only a test that looks closely notices when it is skipped.
_REFINING_CALLS = ("sorted", "reversed", "abs", "round")
_REFINING_METHODS = ("strip", "lstrip", "rstrip", "lower", "upper", "casefold", "title", "capitalize")
_NOT_LOGIC = (ast.Raise, ast.Assert, ast.JoinedStr, ast.pattern, ast.arguments)
_FIELDS_LEFT_ALONE = ("annotation", "returns", "decorator_list", "bases", "type_params")
_SEQUENCES = (ast.JoinedStr, ast.List, ast.Tuple, ast.ListComp)
_MAY_BE_EMPTY = re.compile(
    r"\b(any|object|int|float|bool|str|bytes|list|tuple|dict|set|sequence|mapping)\b", re.I
)
_TYPING = re.compile(r"(^|\.)(Literal|Annotated|TypeVar|NewType|TypeAlias)$")
# What may stand between two operands, apart from their operator.
_PADDING = re.compile(rb"#[^\r\n]*|[()\\\s]")


def python_edits(content: bytes, module: ast.Module) -> list[Edit]:
    return list(_Mutator(content, module).edits())


class _Mutator:
    def __init__(self, content: bytes, module: ast.Module) -> None:
        self._content, self._module = content, module
        self._line_starts = [0, *accumulate(map(len, content.splitlines(keepends=True)))]
        self._declared = set(declarations(module))
        self._chosen: dict[ast.expr, list[str]] = {}
        """For the test of each `if`, what its branches give."""

    def edits(self) -> Iterator[Edit]:
        waiting: list[tuple[ast.AST, bool]] = [(self._module, False)]
        while waiting:
            node, is_in_function = waiting.pop()
            if self._is_left_alone(node):
                continue
            if isinstance(node, ast.If | ast.IfExp):
                self._chosen[node.test] = [self._text(each) for each in _chosen_values(node)]
            yield from self._of_expression(node)
            if is_in_function:
                yield from self._of_statement(node)
            is_in_function |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            for name, value in ast.iter_fields(node):
                if name not in _FIELDS_LEFT_ALONE:
                    children = value if isinstance(value, list) else [value]
                    waiting += [(each, is_in_function) for each in children if isinstance(each, ast.AST)]

    def _is_left_alone(self, node: ast.AST) -> bool:
        if isinstance(node, _NOT_LOGIC) or node in self._declared:
            return True
        match node:
            case ast.Call(func=callee):
                return vocabulary.is_incidental_call(self._text(callee))
            case ast.Subscript(value=generic):
                return bool(_TYPING.search(self._text(generic)))
            case ast.Expr(value=value) | ast.Await(value=value):
                return self._is_left_alone(value)
            case (
                ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target) | ast.AugAssign(target=target)
            ):
                return vocabulary.is_incidental_name(self._text(target))
            case ast.keyword(arg=str(name)):
                return vocabulary.is_incidental_name(name)
            case ast.FunctionDef(name="__repr__" | "__hash__"):
                return True
            case ast.If(test=test, body=body, orelse=orelse):
                only_logs = all(
                    isinstance(each, ast.Expr) and self._is_left_alone(each) for each in (*body, *orelse)
                )
                return only_logs or "__name__" in self._text(test).split()
        return False

    def _of_expression(self, node: ast.AST) -> Iterator[Edit]:
        match node:
            case ast.Compare(left=left, comparators=[right, *_]):
                yield self._comparison(node, left, right)
            case ast.BoolOp(op=ast.Or(), values=[ast.Name() | ast.Attribute(), fallback]) if (
                node not in self._chosen
            ):
                # A value with a fallback. With `and` in its place it would mostly raise, which any test notices.
                yield from self._replaced(Rank.LOGIC, node, self._text(fallback))
            case ast.BoolOp(values=[left, right, *_]):
                span, operator = self._operator(left, right)
                yield Edit(Rank.LOGIC, span, "or" if operator == "and" else "and", self._span(node))
            case ast.BinOp(left=left, right=right):
                yield from self._arithmetic(left, right, node)
            case ast.Call(func=callee) if self._text(callee) in _OPPOSITE_CALLS:
                opposite = _OPPOSITE_CALLS[self._text(callee)]
                yield Edit(Rank.LOGIC, self._span(callee), opposite, self._span(node))
            case ast.Call(func=ast.Name(id=name), args=[given, *_]) if name in _REFINING_CALLS:
                yield from self._skipped(node, given)
            case ast.Call(func=ast.Attribute(value=given, attr=name)) if name in _REFINING_METHODS:
                yield from self._skipped(node, given)
            case ast.UnaryOp(op=ast.Not()):
                whole = self._span(node)
                keyword = len(self._text(node)) - len(self._text(node).removeprefix("not").lstrip(" "))
                yield Edit(Rank.CONDITION, Span(whole.start, whole.start + keyword), "", whole)
            case ast.If(test=test) | ast.IfExp(test=test) if not isinstance(test, ast.UnaryOp):
                yield from self._replaced(Rank.CONDITION, test, f"not ({self._text(test)})")
            case ast.ListComp(elt=item) | ast.SetComp(elt=item) | ast.GeneratorExp(elt=item):
                yield from self._unconverted(node, item.elts if isinstance(item, ast.Tuple) else [item])
            case ast.DictComp(key=key, value=value):
                yield from self._unconverted(node, [key, value])
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                yield from self._empty_for_none(node)
            case ast.Constant(value=bool(value)):
                yield from self._replaced(Rank.CONSTANT, node, str(not value))
            case ast.Constant(value=int(number) | float(number)) if number + 1 != number:
                yield from self._replaced(Rank.CONSTANT, node, str(number + 1))

    def _of_statement(self, node: ast.AST) -> Iterator[Edit]:
        match node:
            case ast.AugAssign(target=target, value=value):
                yield from self._arithmetic(target, value, value)
            case (
                ast.Return(value=ast.expr() as value)
                | ast.Expr(value=ast.Call() | ast.Await() as value)
                | ast.Assign(targets=[ast.Attribute() | ast.Subscript()], value=value)
            ):
                if self._text(value) not in ("None", "NotImplemented") and not self._is_left_alone(value):
                    yield from self._replaced(Rank.EFFECT, value, "None")

    def _comparison(self, node: ast.Compare, left: ast.expr, right: ast.expr) -> Edit:
        span, operator = self._operator(left, right)
        if operator in _OPPOSITES:
            return Edit(Rank.LOGIC, span, _OPPOSITES[operator], self._span(node))
        if vocabulary.chooses_an_operand(self._text(left), self._text(right), self._chosen.get(node, [])):
            return Edit(Rank.LOGIC, span, vocabulary.REVERSALS[operator], self._span(node))
        return Edit(Rank.BOUNDARY, span, vocabulary.BOUNDARIES[operator], self._span(node))

    def _arithmetic(self, left: ast.expr, right: ast.expr, whole: ast.expr) -> Iterator[Edit]:
        span, written = self._operator(left, right)
        operator = written.removesuffix("=")
        if operator not in vocabulary.ARITHMETIC or vocabulary.is_neutral(operator, self._text(right)):
            return
        if not (_is_sequence(left) or _is_sequence(right)):  # That would raise, which any test notices.
            replacement = written.replace(operator, vocabulary.ARITHMETIC[operator])
            yield Edit(Rank.ARITHMETIC, span, replacement, self._span(whole))

    def _skipped(self, call: ast.Call, given: ast.expr) -> Iterator[Edit]:
        if isinstance(given, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
            yield from self._replaced(Rank.SKIPPED_STEP, call, self._text(given))

    def _unconverted(self, loop: _Comprehension, items: list[ast.expr]) -> Iterator[Edit]:
        """Each item goes in as it is, where it should have gone through a function."""
        targets = (each for generator in loop.generators for each in ast.walk(generator.target))
        names = {each.id for each in targets if isinstance(each, ast.Name)}
        for item in items:
            match item:
                case ast.Call(args=[ast.Name(id=name), *_]) if name in names and not self._is_left_alone(
                    item
                ):
                    yield from self._replaced(Rank.SKIPPED_STEP, item, name)

    def _empty_for_none(self, function: Definition) -> Iterator[Edit]:
        """A guard that hands None on has a boundary too: 0, "" and [] are on one side of it or the other."""
        names = _plain_values(function)
        for statement in function.body:
            if not isinstance(statement, ast.If) or list(map(ast.unparse, statement.body)) != ["return None"]:
                continue
            for name in names:
                guards = [f"{name} is None", f"not {name}"]
                if ast.unparse(statement.test) in guards:
                    guards.remove(ast.unparse(statement.test))
                    yield from self._replaced(Rank.BOUNDARY, statement.test, guards[0])

    def _replaced(self, rank: Rank, node: ast.expr, replacement: str) -> Iterator[Edit]:
        if node.lineno == node.end_lineno:
            yield Edit(rank, self._span(node), replacement, self._span(node))

    def _operator(self, left: ast.expr, right: ast.expr) -> tuple[Span, str]:
        start, end = self._span(left).end, self._span(right).start
        gap = _PADDING.sub(lambda padding: b" " * len(padding[0]), self._content[start:end])
        span = Span(end - len(gap.lstrip()), start + len(gap.rstrip()))
        return span, " ".join(gap.decode().split())

    def _span(self, node: ast.expr) -> Span:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return Span(start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0))

    def _text(self, node: ast.expr) -> str:
        start, end = self._span(node)
        return self._content[start:end].decode()


def _plain_values(function: Definition) -> set[str]:
    """The parameters that may be 0 or empty. With no annotation, one with attributes is taken for an object."""
    owners = (each.value for each in ast.walk(function) if isinstance(each, ast.Attribute))
    objects = {each.id for each in owners if isinstance(each, ast.Name)}
    return {
        each.arg
        for each in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)
        if (
            _MAY_BE_EMPTY.search(ast.unparse(each.annotation)) if each.annotation else each.arg not in objects
        )
    }


def _chosen_values(node: ast.If | ast.IfExp) -> list[ast.expr]:
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    match node.body, node.test:
        case [ast.Assign(targets=[target], value=value)], _:
            return [target, value]
        case [ast.Return(value=ast.expr() as value)], ast.Compare(left=left, comparators=[right]):
            if not isinstance(value, ast.Constant):  # The other operand is usually returned further down.
                return [value, right if ast.dump(value) == ast.dump(left) else left]
    return []


def _is_sequence(node: ast.expr) -> bool:
    while isinstance(node, ast.BinOp):
        if _is_sequence(node.right):
            return True
        node = node.left
    return isinstance(node, _SEQUENCES) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    )
