"""Tells a change that cannot alter what a program does. No test runs for one, so any doubt means no."""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import PurePosixPath

import yaml

from pcheck.testing.code.doctests import Documented, examples_in
from pcheck.testing.code.language_tokens import tokenizer_of
from pcheck.testing.code.script_tokens import script_tokenizer
from pcheck.testing.code.tokens import Tokenizer
from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.python import parse_python

_ENCODING = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.M)
_SCRIPT_METADATA = re.compile(r"^# /// [\w-]+$(?:\n#.*)+", re.M)
_YAML_TEXT = "tag:yaml.org,2002:str"


def is_cosmetic(path: str, old: str, new: str) -> bool:
    """Whether two versions differ only in comments, docstrings, layout, or what a formatter rewrites."""
    old, new = old.replace("\r\n", "\n"), new.replace("\r\n", "\n")
    if old == new:
        return True
    if _shebang(old) != _shebang(new):
        return False
    try:
        if (before := _tokenizer(path, old)) and (after := _tokenizer(path, new)):
            return before.means_the_same_as(after)
        meaning = _meaning(path, old)
        return meaning is not None and meaning == _meaning(path, new)
    except (ValueError, RecursionError, yaml.YAMLError):
        return False


def _shebang(source: str) -> str:
    return source.partition("\n")[0] if source.startswith("#!") else ""


def _tokenizer(path: str, source: str) -> Tokenizer | None:
    suffix = PurePosixPath(path).suffix.lower()
    return script_tokenizer(path, source) if suffix in JAVASCRIPT else tokenizer_of(suffix, source)


def _meaning(path: str, source: str) -> object:
    """What is left without comments and layout. None if the file cannot be read."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in (".py", ".pyi"):
        return _python(source.removeprefix("\ufeff"))
    # Data is compared as it prints, since Python takes 1, 1.0 and true for equal, and ignores the order of keys.
    if suffix == ".json":
        return repr(json.loads(source, object_pairs_hook=tuple, parse_float=str.encode))
    if suffix == ".toml":
        return repr(tomllib.loads(source))
    if suffix in (".yaml", ".yml"):
        return list(_yaml_events(source))
    return None


def _python(source: str) -> object:
    module = parse_python(source)
    if module is None:
        return None
    reads_docstrings = "__doc__" in source or "getdoc" in source
    for node in ast.walk(module):
        if isinstance(node, ast.Constant):
            node.kind = None  # The `u` of `u"text"`.
        elif isinstance(node, Documented) and not reads_docstrings:
            node.body = _without_prose(node.body)
    first_two_lines = "\n".join(source.split("\n", 2)[:2])
    return ast.dump(module), _ENCODING.findall(first_two_lines), _SCRIPT_METADATA.findall(source)


def _without_prose(body: list[ast.stmt]) -> list[ast.stmt]:
    """Of a docstring, only the doctests stay. A `pass` may have stood in its place."""
    kept: list[ast.stmt] = []
    for position, statement in enumerate(body):
        match statement:
            case ast.Expr(ast.Constant(str(prose))):
                if position == 0 and (examples := examples_in(prose)):
                    kept.append(ast.Expr(ast.Constant(repr(examples))))
            case ast.Pass():
                pass
            case _:
                kept.append(statement)
    return kept


def _yaml_events(source: str) -> Iterator[object]:
    """Aliases are not expanded, and a tag of the file's own is no error."""
    for event in yaml.parse(source, yaml.SafeLoader):
        yield type(event), [getattr(event, name, None) for name in ("anchor", "tag", "version", "value")]
        if isinstance(event, yaml.ScalarEvent):
            yield event.style is None and _needs_quotes_to_be_text(event.value)


def _needs_quotes_to_be_text(value: str) -> bool:
    """In any version of YAML: `1e3` is a number only in 1.2, and `y` is true only in 1.1."""
    if re.fullmatch(r"[-+.]*\d.*|[yYnN]", value):
        return True
    tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, value, (True, False))  # type: ignore[no-untyped-call]
    return bool(tag != _YAML_TEXT)
