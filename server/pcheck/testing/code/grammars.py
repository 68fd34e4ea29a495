"""The syntax tree of a file in Go, JavaScript or TypeScript. A grammar is loaded only when it is needed."""

from tree_sitter import Node

from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.syntax import parse


def syntax_tree(path: str, source: str) -> Node | None:
    """None for another language."""
    if path.endswith(JAVASCRIPT):
        return parse_script(path, source)
    if path.endswith(".go"):
        import tree_sitter_go

        return parse(tree_sitter_go.language, source)
    return None
