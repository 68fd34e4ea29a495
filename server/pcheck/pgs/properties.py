"""The property tests in a source file, with what each says that it validates."""

import ast
import re

from pcheck.pgs.model import Property
from pcheck.testing.source import Definition, definitions, parse_python

_VALIDATES = re.compile(r"Validates\W{0,3}[:：]\s*(.+)", re.I)
_FEATURE = re.compile(r"Feature\W{0,3}[:：]\W{0,4}([\w-]+)")
PREDICATE = re.compile(r"(?:async\s*)?(?:\((?P<many>[\w\s,:<>\[\]|]*)\)|\b(?P<one>\w+))\s*=>\s*")
_NO_CLAIM = re.compile(r"(?:true|\{\s*(?:return true;?\s*)?\})\s*[,)]")
_FAST_CHECK = re.compile(r"\b(?:asyncP|p)roperty\(|\.prop\(\s*[\[{][^;]{0,2000}?[\]}]\s*\)\s*\(")


def read_properties(path: str, source: str) -> list[Property] | None:
    """None if the file does not parse."""
    found = definitions(path, source)
    if found is None:
        return None
    lines = source.split("\n")
    read = _python(path, source, lines, found) if path.endswith(".py") else _script(path, lines, found)
    return [each for each in read if each]


def _comment_above(lines: list[str], line: int) -> str:
    start = line - 1
    while start and lines[start - 1].lstrip().startswith(("#", "//", "/*", "*")):
        start -= 1
    return "\n".join(lines[start : line - 1])


def _claims(*texts: str) -> str:
    return ", ".join(claim for text in texts for claim in _VALIDATES.findall(text))


def _feature(*texts: str) -> str | None:
    return next((match[1] for match in map(_FEATURE.search, texts) if match), None)


def function_at(source: str, line: int) -> ast.FunctionDef | ast.AsyncFunctionDef:
    nodes = ast.walk(parse_python(source) or ast.Module([], []))
    return next(
        n for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef) and n.lineno == line
    )


def _python(path: str, source: str, lines: list[str], found: list[Definition]) -> list[Property | None]:
    module = parse_python(source)
    assert module
    functions = {
        n.lineno: n for n in ast.walk(module) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    givens = {
        "given",
        *re.findall(r"(?m)^(\w+) *= *(?:\w+\.)?given\(", source),
        *re.findall(r"\bgiven as (\w+)", source),
    }

    def read(test: Definition) -> Property | None:
        node = functions[test.line]
        decorators = (ast.unparse(each).partition("(")[0].rpartition(".")[2] for each in node.decorator_list)
        if givens.isdisjoint(decorators):
            return None
        head = "\n".join(lines[node.decorator_list[0].lineno - 1 : node.body[0].lineno - 1])
        notes = ast.get_docstring(node) or "", _comment_above(lines, node.decorator_list[0].lineno), head
        arguments = tuple(each.arg for each in (*node.args.args, *node.args.kwonlyargs) if each.arg != "self")
        name = "::".join(filter(None, (test.owner, test.name)))
        said = _claims(*notes), test.is_empty, _feature(*notes, source)
        return Property(path, name, test.line, test.end_line, test.body, arguments, *said)

    return list(map(read, found))


def predicate_in(code: str) -> re.Match[str] | None:
    """The last function directly among the arguments of `fc.property(…)` or `test.prop(…)(…)`."""
    call = _FAST_CHECK.search(code)
    direct = None
    for match in PREDICATE.finditer(code, call.end()) if call else ():
        assert call
        before = re.sub(r"""'[^'\n]*'|"[^"\n]*"|//.*""", "", code[call.end() : match.start()])
        if sum(map(before.count, "([{")) == sum(map(before.count, ")]}")):
            direct = direct or match
    return direct


def _script(path: str, lines: list[str], found: list[Definition]) -> list[Property | None]:
    def read(test: Definition) -> Property | None:
        code = "\n".join(lines[test.line - 1 : test.end_line])
        if not _FAST_CHECK.search(code):
            return None
        predicate = predicate_in(code)
        listed = (predicate["many"] or predicate["one"] or "") if predicate else ""
        arguments = tuple(re.findall(r"(?:^|,)\s*(\w+)", listed))
        notes = test.name, _comment_above(lines, test.line), *re.findall(r"//.*", code)
        is_empty = bool(predicate and _NO_CLAIM.match(code, predicate.end()))
        said = _claims(*notes), is_empty, _feature(*notes, *lines)
        return Property(path, test.name, test.line, test.end_line, test.body, arguments, *said)

    return list(map(read, found))
