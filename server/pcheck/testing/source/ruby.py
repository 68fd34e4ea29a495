"""Tests in Ruby: RSpec, and minitest with its spec and Rails forms."""

import re
from textwrap import dedent

import tree_sitter_ruby
from tree_sitter import Node

from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import ANY_TEXT, Group, SourceFile
from pcheck.testing.source.reader import Groups, Reader, group_at
from pcheck.testing.source.syntax import as_title, field, parse, parts, parts_of_type, text, unescaped

_EXAMPLES = {"it", "specify", "example", "scenario"}
_GROUPS = {"describe", "context", "feature"}
_SHARED_GROUPS = {"shared_examples", "shared_examples_for", "shared_context"}
_SKIPS = {"skip", "pending"}


def read(path: str, source: str) -> SourceFile:
    return _RubyReader(path, parse(tree_sitter_ruby.language, source)).read()


class RubyHasher(Hasher):
    wrappers = ("parenthesized_statements", "call")
    punctuation = ("(", ")", ";", "do", "end", "{", "}", "then", "=>", ":", '"')
    synonyms = {"do_block": "block", "block_body": "body_statement"}  # noqa: RUF012

    def string_value(self, node: Node) -> str | None:
        if node.type == "string" and not parts_of_type(node, "interpolation"):
            content = "".join(map(text, node.named_children))
            if text(node).startswith(("'", "%q")):
                return re.sub(r"\\([\\'])", r"\1", content)
            return unescaped(content)
        if node.type == "heredoc_content":
            return dedent(text(node))
        if node.type in ("simple_symbol", "hash_key_symbol"):  # `:a => 1` is `a: 1`.
            return f"{ANY_TEXT}symbol {text(node).lstrip(':')}"
        return None

    def children(self, node: Node) -> list[Node]:
        """A call is the same with or without empty parentheses."""
        return [child for child in super().children(node) if child.type != "argument_list" or parts(child)]


class _RubyReader(Reader):
    hasher = RubyHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        self._descriptions: dict[Group, str] = {}
        """What RSpec prints for each `describe`, with those around it, as an alias."""
        self._end_of_test = 0

    def visit(self, node: Node, groups: Groups) -> Group | None:
        if node.start_byte < self._end_of_test:
            return None
        if node.type == "class":
            return group_at(node, text(field(node, "name")).rpartition("::")[2])
        if node.type == "method" and text(field(node, "name")).startswith("test_"):
            self._add(node, text(field(node, "name")), groups, field(node, "body"), disabled=False)
        elif node.type == "call" and text(field(node, "receiver")) in ("", "RSpec"):
            return self._visit_call(node, groups)
        return None

    def _visit_call(self, node: Node, groups: Groups) -> Group | None:
        word, block = text(field(node, "method")), field(node, "block")
        arguments = parts(field(node, "arguments"))
        marks = _metadata(arguments)
        if word[:1] in ("x", "f") and word[1:] in _EXAMPLES | _GROUPS:
            marks.add("skip" if word[0] == "x" else "focus")
            word = word[1:]
        elif word in _SKIPS and block:
            marks.add(word)
            word = "it"
        is_group = word in _GROUPS | _SHARED_GROUPS and block is not None
        if not (is_group or word in _EXAMPLES or (word == "test" and block)):
            return None
        self.has_focus |= "focus" in marks
        name, alias = self._title(arguments)
        outer = self._descriptions.get(groups[-1], "") if groups else ""
        disabled = bool(marks & _SKIPS)
        if is_group:
            group = group_at(node, name, disabled=disabled or _skips_in_hook(field(block, "body")))
            self._descriptions[group] = ANY_TEXT if word in _SHARED_GROUPS else _joined(outer, alias)
            return group
        if word == "test":
            aliases = ["test_" + re.sub(r"\s+", "_", alias)]
        else:  # The first is RSpec's name for it, and the second is minitest's.
            aliases = [_joined(outer, alias), f"test_{ANY_TEXT}_{alias}"]
        self._add(node, name, groups, field(block, "body"), disabled=disabled or not block, aliases=aliases)
        return None

    def _add(
        self,
        node: Node,
        name: str,
        groups: Groups,
        body: Node | None,
        *,
        disabled: bool,
        aliases: list[str] | None = None,
    ) -> None:
        self._end_of_test = node.end_byte
        code = parts(body)
        disabled = disabled or _skips(body)
        self.add_test(node, name, groups, code, disabled=disabled, is_empty=not code, aliases=aliases or [])

    def _title(self, arguments: list[Node]) -> tuple[str, str]:
        """The description as it is written, and as an alias. RSpec makes one up for an example that has none."""
        name = alias = ""
        for position, node in enumerate(arguments[:2]):
            if node.type == "string":
                written = known = as_title(self.hasher.string_value(node) or text(node)[1:-1])
                for interpolation in parts_of_type(node, "interpolation"):
                    known = known.replace(text(interpolation), ANY_TEXT)
            elif position or node.type == "pair":
                break
            elif node.type in ("constant", "scope_resolution", "simple_symbol"):
                written = text(node).lstrip(":")
                known = (
                    written if node.type == "simple_symbol" else ANY_TEXT + written
                )  # Its module is added.
            else:
                written, known = f"#{{{text(node)}}}", ANY_TEXT
            name, alias = _joined(name, written), _joined(alias, known)
        return name, alias or ANY_TEXT


def _joined(outer: str, inner: str) -> str:
    """RSpec leaves out the space between a class and a method, as in `Till#add`, but not after other words."""
    if not outer:
        return inner
    return outer + (ANY_TEXT if inner.startswith(("#", ".", "::")) else " ") + inner


def _metadata(arguments: list[Node]) -> set[str]:
    """The tags that are set: `:skip`, or `skip: "reason"`."""
    tags = {text(each) for each in arguments[1:] if each.type == "simple_symbol"}
    for pair in arguments:
        if pair.type == "pair" and text(field(pair, "value")) not in ("false", "nil"):
            tags.add(text(field(pair, "key")))
    return {tag.lstrip(":") for tag in tags}


def _skips(body: Node | None) -> bool:
    """`skip` or `pending`, outside any condition."""
    statements = parts_of_type(body, "identifier", "call")
    return any(
        text(field(each, "method") or each) in _SKIPS for each in statements if not field(each, "receiver")
    )


def _skips_in_hook(body: Node | None) -> bool:
    hooks = (call for call in parts_of_type(body, "call") if text(field(call, "method")) == "before")
    return any(_skips(field(field(hook, "block"), "body")) for hook in hooks)
