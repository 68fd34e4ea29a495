"""The keys of checks.yaml for a layout whose tool lets a team choose which documents a project has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pcheck.model.keys import Glob, Keys
from pcheck.model.records import Record


@dataclass(frozen=True, kw_only=True)
class Workflows(Keys):
    """Where a team defines its own workflows. A project need not have a document that its workflow leaves out."""

    named_by: tuple[Record, ...] = field(metadata={"min_length": 1})
    """Values that name a project's workflow. The first that is recorded wins."""
    defined_in: Glob
    """The YAML files that define workflows. Each workflow has the name of its file's folder."""
    built_in: tuple[str, ...] = ()
    """The workflows that need no file, and that have every document of the protocol. The first is the default."""
    folder: Glob
    """The project's folder, to which a workflow's paths are relative."""
    documents: str
    """The key of the list of documents in a workflow's file."""
    path: str
    """The key of a document's path or glob, in an entry of that list."""
    template: str | None = None
    """The key of a document's template. A section that the template lacks is not required."""
    templates_in: str = "."
    """The folder of the templates, relative to the workflow's file."""
    moves: Mapping[str, str] = field(default_factory=dict)
    """For a pattern of the protocol, the key whose value is read in its place. Dots lead into mappings."""

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.defined_in, *(record.file for record in self.named_by))
