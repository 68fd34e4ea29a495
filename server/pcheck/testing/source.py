"""The tests that a source file defines, each with a hash that a rename or a reformat leaves unchanged."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pcheck.formats.text import digest

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`"""
_TOKEN = re.compile(rf"//.*|/\*[\s\S]*?\*/|{_STRING}|\w+|\S")
_JS_TEST = re.compile(
    rf"(?<![\w.])(?P<call>[xf]?(?:it|test)(?:\.\w+)*)\s*(?P<table>\(\s*[\[{{][^;]{{0,2000}}?[\]}}]\s*\)\s*)?"
    rf"(?P<open>\()\s*(?P<name>{_STRING})"
)
_FUNCTION = re.compile(
    r"(?P<call>(?:#\[.*\]\s*){0,8})(?:async )?\b(?:fn|func) (?P<name>\w+)\([^{]{0,300}(?P<open>\{)"
)
_DISABLED = re.compile(
    r"skip|xfail|expectedFailure|^x(?:it|test)|\.(?:todo|fails|failing)\b|#\[ignore|should_panic", re.I
)
_ACTS = (ast.Assert, ast.Attribute, ast.BinOp, ast.Call, ast.Import, ast.ImportFrom, ast.Raise, ast.Subscript)
_EMPTY = re.compile(r"(?:,(?:async)?(?:\(\w*\)=>|function\(\w*\)))?\{\},?\)?")
FOCUSED = re.compile(r"(?<![\w.])(?:(?:it|test|describe|suite)\.only|fit|fdescribe)\s*[(.]|\bonly: *true")


@dataclass(frozen=True)
class Definition:
    name: str
    owner: str
    """Its class, if any."""
    line: int
    end_line: int
    body: str
    outline: str
    """A hash that renaming what it calls leaves unchanged too."""
    disabled: bool
    """It is marked to be skipped, or expected to fail."""
    is_empty: bool
    """It calls nothing and asserts nothing, so it cannot fail."""


def parse_python(source: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


@lru_cache(maxsize=64)
def definitions(path: str, source: str) -> list[Definition] | None:
    """None if the file does not parse, when nothing can be said about what it defines."""
    if not path.endswith(".py"):
        return list(_braced(path, source))
    module = parse_python(source)
    return None if module is None else list(_python(module.body, _shared(module)))


def _shared(module: ast.Module) -> dict[str, ast.AST]:
    """What can hold a test's claim for it: the file's constants, and its functions that assert."""
    found: dict[str, ast.AST] = {}
    for node in module.body:
        if isinstance(node, ast.Assign) and not any(isinstance(each, ast.Call) for each in ast.walk(node)):
            found |= {ast.unparse(target): node.value for target in node.targets}
        elif isinstance(node, ast.FunctionDef) and any(
            isinstance(each, ast.Assert) for each in ast.walk(node)
        ):
            found[node.name] = node
    return found


def _python(
    statements: list[ast.stmt], shared: Mapping[str, ast.AST], owner: str = "", outer: Sequence[ast.expr] = ()
) -> Iterator[Definition]:
    for node in statements:
        if isinstance(node, ast.ClassDef):
            yield from _python(node.body, shared, node.name, [*outer, *node.decorator_list])
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test"):
            body = node.body[1:] if ast.get_docstring(node) is not None else node.body
            code = [ast.unparse(each) for each in (*node.decorator_list, node.args, *body)]
            used = dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
            code += [ast.unparse(shared[name]) for name in used if name in shared]
            marks = [ast.unparse(each).partition("(")[0] for each in (*outer, *node.decorator_list)]
            disabled = any(map(_DISABLED.search, marks))
            nodes = [each for statement in body for each in ast.walk(statement)]
            acts = any(isinstance(each, _ACTS) for each in nodes)
            outline = digest(
                *(repr(n.value) if isinstance(n, ast.Constant) else type(n).__name__ for n in nodes)
            )
            lines = node.lineno, node.end_lineno or node.lineno
            yield Definition(node.name, owner, *lines, digest(*code), outline, disabled, not acts)


def _braced(path: str, source: str) -> Iterator[Definition]:
    is_script = not path.endswith((".go", ".rs"))
    comments = [token.span() for token in _TOKEN.finditer(source) if token[0].startswith(("//", "/*"))]
    for match in (_JS_TEST if is_script else _FUNCTION).finditer(source):
        is_test = is_script or "test" in match["call"] or match["name"].startswith("Test")
        if not is_test or any(start <= match.start("open") < end for start, end in comments):
            continue
        tokens, end = _balanced(source, match.start("open"))
        name = re.sub(r"\\(.)", r"\1", match["name"][1:-1]) if is_script else match["name"]
        table = _balanced(match["table"], 0)[0] if is_script and match["table"] else []
        code = _telling([*table, *tokens[2 if is_script else 0 :]])
        outline = digest(*("name" if token.isidentifier() else token for token in code))
        is_empty = bool(_EMPTY.fullmatch("".join(tokens[2 if is_script else 0 :])))
        lines = (
            source.count("\n", 0, match.start("call" if is_script else "name")) + 1,
            source.count("\n", 0, end) + 1,
        )
        disabled = bool(_DISABLED.search(match["call"]))
        yield Definition(name, "", *lines, digest(*code), outline, disabled, is_empty)


def _telling(tokens: list[str]) -> list[str]:
    """Without what a formatter moves, and without an inline snapshot, which the runner itself writes."""
    pairs = pairwise(["", *(token for token in tokens if token not in ";,()")])
    return [token for last, token in pairs if not (last.endswith("InlineSnapshot") and token[0] == '"')]


def _balanced(source: str, start: int) -> tuple[list[str], int]:
    tokens: list[str] = []
    depth = 0
    for match in _TOKEN.finditer(source, start):
        token = match[0]
        if token.startswith(("//", "/*")):
            continue
        tokens.append(f'"{token[1:-1]}"' if len(token) > 1 and token[0] in "'`" else token)
        depth += (token in "({[") - (token in ")}]")
        if not depth:
            return tokens, match.end()
    return tokens, len(source)


def defining(found: list[Definition], name: str, leaf: str) -> list[Definition]:
    """The definitions that a runner's name for a test can mean."""
    same = [each for each in found if each.name == leaf]
    return [each for each in same if each.owner and each.owner in name.split("::")] or same
