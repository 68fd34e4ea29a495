"""Starting a project."""

import re
import unicodedata
from dataclasses import dataclass

from pcheck.api.protocols import init
from pcheck.api.workspaces import Folder, open_workspace
from pcheck.checks.scaffolds import document_scaffold
from pcheck.config.sources import MAIN
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.formats.wording import quoted
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import PROJECT, Protocol

_MOST_NAME_CHARACTERS = 100


@dataclass(frozen=True)
class NewProject:
    protocol: str
    project: str
    path: str
    """Its first document, relative to the root."""
    note: str | None = None
    """What was done, or is still to do, so that the protocol applies here."""


def new_project(folder: Folder, name: str, *, protocol: str | None = None) -> NewProject:
    """Writes a project's first document from the protocol's template. Nothing is overwritten.

    Where the layout numbers its projects, it gets the next number, unless the name starts with one.
    """
    slug = _slug(name)
    workspace = open_workspace(folder)
    chosen = _protocol(workspace, protocol)
    pattern = chosen.documents[0]
    existing = Projects(workspace, list(dict.fromkeys([chosen, *workspace.catalog.applicable]))).ids()
    given_number, words = re.findall(r"^(?:(\d+)-)?(.*)", slug)[0]
    has_own_place_for_name = "*" in pattern.partition(PROJECT)[2].partition("/")[0]
    number = given_number or _next_number(chosen, existing, is_needed=has_own_place_for_name)
    project = number if has_own_place_for_name else "-".join(filter(None, (number, words)))
    path = patterns.example_path(pattern, project, words)
    _require_free(workspace, pattern, project, words, existing)
    if patterns.matches([f"{each}/**" for each in chosen.ignore], path):
        raise PcheckError(f"{chosen.name} ignores {path}, so it would be no project; choose another name")
    scaffold = document_scaffold(chosen, pattern, path, project)
    if not scaffold:
        raise PcheckError(f'{chosen.name} has no template for {pattern}; add one under "templates"')
    title = name.strip() if " " in name.strip() else words.replace("-", " ").capitalize()
    workspace.files.create(path, scaffold.text.replace("[Title]", " ".join(title.split()), 1))
    return NewProject(chosen.name, project, path, _put_in_force(workspace, chosen))


def _put_in_force(workspace: Workspace, protocol: Protocol) -> str | None:
    """A protocol with no layout of its own, such as `generic`, applies only where a checks.yaml extends it."""
    catalog = workspace.catalog
    if protocol.layout or protocol in catalog.own_protocols:
        return None
    if any(each.documents == protocol.documents for each in catalog.applicable):
        return None
    if workspace.files.exists(MAIN):
        return f'Nothing checks this spec until {MAIN} says "extends: {protocol.name}".'
    return f"Wrote {init(workspace.root, protocol.name).path}, so that {protocol.name} applies here."


def _slug(name: str) -> str:
    if re.search(r"[/\\]|^\.", name):
        raise PcheckError(
            f'"{name}" is a path, and could leave the root; give a plain name, such as "export-csv"'
        )
    slug = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))
    if not slug or len(slug) > _MOST_NAME_CHARACTERS:
        raise PcheckError(
            f"a name needs a letter or digit, and may have {_MOST_NAME_CHARACTERS} characters at most"
        )
    return slug


def _protocol(workspace: Workspace, name: str | None) -> Protocol:
    catalog = workspace.catalog
    chosen = (
        catalog.named(name) if name else next((each for each in catalog.applicable if each.documents), None)
    )
    if chosen and chosen.documents:
        return chosen
    choices = quoted(each for each in catalog.names if catalog.named(each).documents)
    problem = f"{chosen.name} has no documents" if chosen else "there is no spec layout here yet"
    raise PcheckError(f"{problem}; choose one with --protocol: {choices}")


def _next_number(protocol: Protocol, existing: list[str], *, is_needed: bool) -> str:
    """Empty where projects go by name alone. A date is no number."""
    numbers = [
        match[1] for each in existing if (match := re.match(r"(?!\d{4}-?\d\d-?\d\d)(\d{1,9})(?:-|$)", each))
    ]
    if not (is_needed or protocol.number_width or 2 * len(numbers) > len(existing)):
        return ""
    last = max(numbers, key=int, default="0")
    return str(int(last) + 1).zfill(len(last) if numbers else protocol.number_width or 1)


def _require_free(workspace: Workspace, pattern: str, project: str, words: str, existing: list[str]) -> None:
    """The same name under another number would be the same work twice."""
    if project_key(project) in map(project_key, existing):
        raise PcheckError(f'project "{project}" already exists, and was left as it is')
    for path, other in workspace.files.walk(pattern):
        names = (
            re.sub(r"^\d+-|\.\w+$", "", part.lower()) for part in path.split("/") if other and other in part
        )
        if words in names:
            raise PcheckError(f'project "{other}" already has that name, in {path}, and was left as it is')
