"""What stays the same in a Python test file when the code under it is moved or renamed."""

import ast
from collections import Counter

from pcheck.testing.source.python import parse_python

_FRAMEWORKS = ("hypothesis", "pytest")


def shape(source: str) -> str | None:
    """The file without its imports, and with the names that they bring numbered in order of use."""
    if (module := parse_python(source)) is None:
        return None
    imports = [node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if not ast.unparse(node).split()[1].startswith(_FRAMEWORKS)]
    imported = {(name.asname or name.name).partition(".")[0] for node in ours for name in node.names}
    module.body = [node for node in module.body if node not in ours]
    numbers: dict[str, int] = {}

    class Numbering(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            dotted = ast.unparse(node) if isinstance(node, ast.Name | ast.Attribute) else ""
            if dotted.partition(".")[0] in imported and dotted.replace(".", "").isidentifier():
                return ast.Name(f"imported {numbers.setdefault(dotted, len(numbers))}")
            return self.generic_visit(node)

    return ast.dump(Numbering().visit(module))


def lost_expectations(before: str, after: str) -> list[str]:
    """The literals that assertions held, and that the file now has fewer of. Moving one loses nothing."""
    old, new = parse_python(before), parse_python(after)
    if old is None or new is None:
        return []
    asserted = (_literals(node.test) for node in ast.walk(old) if isinstance(node, ast.Assert))
    return list(sum(asserted, Counter()) & (_literals(old) - _literals(new)))


def _literals(tree: ast.AST) -> Counter[str]:
    return Counter(repr(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant))
