"""The key under which test results are kept."""

from pcheck import __version__
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import digest
from pcheck.model.protocol import Protocol
from pcheck.testing.environments import installed_marks


def content_key(workspace: Workspace, tree: str, protocol: Protocol) -> str:
    """It changes with any file that is not exempt, and when a package is installed or removed."""
    objects = workspace.trees.objects(tree)
    content = (
        f"{path} {each}" for path, each in objects.items() if not patterns.matches(protocol.exempt, path)
    )
    return digest(__version__, workspace.trees.prefix, *installed_marks(workspace.root), *content)
