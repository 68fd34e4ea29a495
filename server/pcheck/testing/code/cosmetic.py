"""Tells a change that cannot alter what a program does. No test runs for one, so any doubt means no."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import PurePosixPath

import yaml

from pcheck.testing.code.language_tokens import tokenizer_of
from pcheck.testing.code.python_meaning import is_same_python
from pcheck.testing.code.script_tokens import script_tokenizer
from pcheck.testing.code.tokens import Tokenizer
from pcheck.testing.source import JAVASCRIPT

_YAML_TEXT = "tag:yaml.org,2002:str"


def is_cosmetic(path: str, old: str, new: str) -> bool:
    """Whether two versions differ only in comments, docstrings, layout, or what a formatter rewrites."""
    old, new = old.replace("\r\n", "\n"), new.replace("\r\n", "\n")
    if old == new:
        return True
    if _shebang(old) != _shebang(new):
        return False
    try:
        if path.lower().endswith((".py", ".pyi")):
            return is_same_python(old.removeprefix("\ufeff"), new.removeprefix("\ufeff"))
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
    # Data is compared as it prints, since Python takes 1, 1.0 and true for equal, and ignores the order of keys.
    if suffix == ".json":
        return repr(json.loads(source, object_pairs_hook=tuple, parse_float=str.encode))
    if suffix == ".toml":
        return repr(tomllib.loads(source))
    if suffix in (".yaml", ".yml"):
        return list(_yaml_events(source))
    return None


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
