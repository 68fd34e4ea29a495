"""Reads the workflow that a team has defined for a project: which documents it has, and where."""

import posixpath
from dataclasses import dataclass

from pcheck.formats import patterns, regexes
from pcheck.formats.yaml_tree import Map, Node, Scalar, is_null, listed, read_yaml
from pcheck.host.files import Files
from pcheck.model.errors import UnreadableError
from pcheck.model.protocol import Protocol
from pcheck.model.workflows import Workflows


@dataclass(frozen=True)
class Workflow:
    name: str
    folder: str
    templates: dict[str, str | None]
    """The path of each document's template, by the document's pattern."""
    moved: dict[str, str]
    """The pattern to read in place of one of the protocol's."""

    def leaves_out(self, pattern: str, project: str) -> bool:
        """Whether the pattern is for a document in the project's folder that this workflow does not have."""
        if pattern in self.moved or not pattern.startswith(f"{self.folder}/"):
            return False
        return not any(_overlap(pattern, own, project) for own in self.templates)

    def template_of(self, path: str) -> str | None:
        return next((file for own, file in self.templates.items() if patterns.matches([own], path)), None)


def _overlap(first: str, second: str, project: str) -> bool:
    """Whether one file could match both patterns, judged by an example of each."""
    return any(
        patterns.matches([pattern], patterns.example_path(other, project, "name"))
        for pattern, other in ((first, second), (second, first))
    )


def workflow_of(files: Files, protocol: Protocol, project: str) -> Workflow | None:
    """None if the project has every document of the protocol, as it must when its workflow cannot be read."""
    if protocol.workflows is None:
        return None
    for record in protocol.workflows.named_by:
        wanted = regexes.expand(record.matches or "", protocol.terms)
        for path in files.find(record.file, project):
            name = _text_at(_tree(files, path), record.key or "")
            if name and regexes.is_found(wanted, name):
                return read_workflow(files, protocol.workflows, name)
    # A team may redefine the usual workflow without naming it anywhere.
    usual = protocol.workflows.built_in
    return read_workflow(files, protocol.workflows, usual[0]) if usual else None


def definition_of(files: Files, keys: Workflows, name: str) -> str | None:
    """The path of the file that defines the workflow."""
    paths = files.find(keys.defined_in)
    return next((path for path in paths if posixpath.basename(posixpath.dirname(path)) == name), None)


def read_workflow(files: Files, keys: Workflows, name: str) -> Workflow | None:
    """None if no file defines it, or if that file lists no documents or one with no usable path."""
    path = definition_of(files, keys, name)
    if path is None:
        return None
    tree = _tree(files, path)
    templates_folder = posixpath.join(posixpath.dirname(path), keys.templates_in)
    templates: dict[str, str | None] = {}
    for entry in listed(_node_at(tree, keys.documents)):
        document = _text_at(entry, keys.path)
        if not document or patterns.fault(document):
            return None
        template = _text_at(entry, keys.template) if keys.template else None
        if template:
            template = posixpath.normpath(f"{templates_folder}/{template}")
        templates[f"{keys.folder}/{document}"] = template
    moved = {}
    for pattern, key in keys.moves.items():
        if (document := _text_at(tree, key)) and not patterns.fault(document):
            moved[pattern] = f"{keys.folder}/{document}"
    return Workflow(name, keys.folder, templates, moved) if templates else None


def _tree(files: Files, path: str) -> Node | None:
    try:
        return read_yaml(files.read(path))[0]
    except UnreadableError:
        return None


def _node_at(node: Node | None, key: str) -> Node | None:
    for name in key.split("."):
        node = node.values.get(name) if isinstance(node, Map) else None
    return node


def _text_at(tree: Node | None, key: str) -> str | None:
    node = _node_at(tree, key)
    return node.value if isinstance(node, Scalar) and not is_null(node) else None
