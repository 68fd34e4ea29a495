"""Tests in C#: xUnit, NUnit and MSTest."""

import re
from textwrap import dedent

import tree_sitter_c_sharp
from tree_sitter import Node

from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import ANY_TEXT, Group, SourceFile
from pcheck.testing.source.reader import Groups, Reader, group_at
from pcheck.testing.source.syntax import (
    as_title,
    descendants,
    field,
    parse,
    parts,
    parts_of_type,
    text,
    unescaped,
)

_CONDITION = re.compile(r"^[ \t]*#[ \t]*(if|elif|else|endif)\b", re.M)
_TEST_ENDINGS = ("Fact", "Theory", "TestMethod")
"""Projects derive attributes of their own from these, such as `[SkippableFact]`."""
_TESTS = ("Test", "TestCase", "TestCaseSource")
_ROWS = ("InlineData", "TestCase", "DataRow")
_SOURCES = ("MemberData", "TestCaseSource", "DynamicData")
_LABELS = ("Trait", "Category", "TestCategory", "Description")
_TITLE_KEYS = ("DisplayName", "TestName")
_SKIPPING_CALLS = ("Assert.Ignore", "Assert.Inconclusive", "Assert.Skip")


def read(path: str, source: str) -> SourceFile:
    """The grammar may pass over an `#else` branch. As `#region` lines, conditions are kept and hide nothing."""
    root = parse(tree_sitter_c_sharp.language, _CONDITION.sub(r"#region \1", source))
    if root.has_error:  # The branches may not make sense one after the other.
        root = parse(tree_sitter_c_sharp.language, source)
    return _CSharpReader(path, root).read()


class CSharpHasher(Hasher):
    wrappers = ("parenthesized_expression", "parameter_list", "parameter")

    def string_value(self, node: Node) -> str | None:
        if node.type in ("preproc_else", "preproc_elif"):
            return " ".join(text(node).split())
        if node.type == "string_literal" and text(node).endswith('"'):
            return unescaped(text(node)[1:-1])
        if node.type == "verbatim_string_literal":
            return text(node)[2:-1].replace('""', '"')
        return dedent(text(node).strip('"')) if node.type == "raw_string_literal" else None


class _CSharpReader(Reader):
    hasher = CSharpHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        kinds = ("method_declaration", "property_declaration", "variable_declarator")
        members = (node for node in descendants(root) if node.type in kinds)
        self._members = {text(field(each, "name")): each for each in members}
        """What an attribute such as `[MemberData]` could name. Its cases are a part of the test."""

    def visit(self, node: Node, groups: Groups) -> Group | None:
        if node.type in ("namespace_declaration", "file_scoped_namespace_declaration"):
            self.namespace = text(field(node, "name"))
        elif node.type in ("class_declaration", "record_declaration"):
            return group_at(node, text(field(node, "name")), disabled=_is_disabled(node))
        elif node.type == "method_declaration" and any(map(_is_test, _attributes(node))):
            self._add(node, groups)
        return None

    def _add(self, node: Node, groups: Groups) -> None:
        body = field(node, "body")
        code: list[Node | None] = []
        titles = []
        for attribute in _attributes(node):
            if _name(attribute) in _LABELS:
                continue
            code.append(field(attribute, "name"))
            for argument in _arguments(attribute):
                if _key(argument) in _TITLE_KEYS:
                    titles.append(as_title(self.hasher.string_value(parts(argument)[-1]) or ""))
                    continue
                code.append(argument)
                if _name(attribute) in _SOURCES:
                    member = text(argument).removeprefix("nameof").strip('()"')
                    code.append(self._members.get(member))
        calls = (each for line in parts_of_type(body, "expression_statement") for each in parts(line))
        skips_itself = any(text(field(call, "function")) in _SKIPPING_CALLS for call in calls)
        self.add_test(
            node,
            text(field(node, "name")),
            groups,
            [*code, field(node, "parameters"), body],
            disabled=skips_itself or _is_disabled(node),
            is_empty=not parts(body),
            is_checked="ExpectedResult" in text(node),
            description="\n".join(titles),
            aliases=[*titles, *(f"{title}({ANY_TEXT})" for title in titles)],
        )


def _attributes(node: Node) -> list[Node]:
    return [
        each for line in parts_of_type(node, "attribute_list") for each in parts_of_type(line, "attribute")
    ]


def _name(attribute: Node) -> str:
    return text(field(attribute, "name")).rpartition(".")[2].removesuffix("Attribute")


def _arguments(attribute: Node) -> list[Node]:
    return [each for listed in parts_of_type(attribute, "attribute_argument_list") for each in parts(listed)]


def _key(argument: Node) -> str:
    """`Skip`, of `Skip = "…"`."""
    return text(field(argument, "name"))


def _is_test(attribute: Node) -> bool:
    return _name(attribute) in _TESTS or _name(attribute).endswith(_TEST_ENDINGS)


def _is_disabled(node: Node) -> bool:
    """A row that is skipped leaves the test's other rows to run."""
    for attribute in _attributes(node):
        if _name(attribute) in ("Ignore", "Explicit"):
            return True
        keys = {_key(argument) for argument in _arguments(attribute)}
        if keys & {"Skip", "Ignore"} and _name(attribute) not in _ROWS:
            return True
    return False
