"""The requirements and properties of a root, as they are now."""

from functools import cached_property
from pathlib import PurePosixPath

from pcheck.checks.context import Context
from pcheck.checks.coverage import notation_of
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats import regexes
from pcheck.model.check_types import of_type
from pcheck.model.checks import Coverage, Properties
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.pgs.decisions.basis import basis_of
from pcheck.pgs.model import Basis, Counterexample, Property
from pcheck.pgs.properties import read_properties
from pcheck.trace.requirements import Notation, Requirement, id_key, read_requirements

_SOURCES = (".py", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_SIGNS = ("given", "roperty(", ".prop(")
_MOST_HELPERS = 20
BUNDLED = "pgs"


class PropertySuite:
    def __init__(
        self, workspace: Workspace, project: str | None = None, protocol: Protocol | None = None
    ) -> None:
        """By default the protocol is the repository's own, if it has a `properties` check, else the bundled one."""
        self.workspace, self._project = workspace, project
        catalog = workspace.catalog
        having = (each for each in catalog.own_protocols if of_type(each.checks, Properties))
        self.protocol = protocol or next(having, None) or catalog.for_cycle(BUNDLED)
        self.name, self.check = next(iter(of_type(self.protocol.checks, Properties).items()))
        self.context = Context(workspace.files, self.protocol, None)
        self.unparsed: list[str] = []

    @cached_property
    def requirements(self) -> list[Requirement]:
        """Where several specs use one id, the current project's counts."""
        files, layouts = self.workspace.files, self.workspace.catalog.applicable
        coverages = [(c, p) for p in layouts for c in of_type(p.checks, Coverage).values() if p.default]
        notations = [Notation(regexes.expand(self.check.requirement, self.protocol.terms))]
        notations += [notation_of(check, Context(files, protocol, None)) for check, protocol in coverages]
        paths = dict.fromkeys(path for pattern in self.check.specs for path in files.find(pattern))
        found = [
            r
            for path in paths
            for n in dict.fromkeys(notations)
            for r in read_requirements(self.context.document(path), n)
        ]
        if not layouts:
            return found
        projects = Projects(self.workspace, layouts)
        subject = projects.named(self._project) if self._project else projects.current()
        own = [
            each
            for each in found
            if each.place.path in Context(files, subject.protocol, subject.project).paths
        ]
        taken = {id_key(each.id) for each in own}
        return own + [each for each in found if id_key(each.id) not in taken]

    @cached_property
    def test_files(self) -> list[str]:
        found = (path for pattern in self.protocol.test_files for path in self.workspace.files.find(pattern))
        return [path for path in dict.fromkeys(found) if path.endswith(_SOURCES)]

    @cached_property
    def properties(self) -> dict[str, Property]:
        return {each.id: each for path in self.test_files for each in self.properties_in(path)}

    def properties_in(self, path: str) -> list[Property]:
        source = self.source(path) or ""
        found = read_properties(path, source) if any(sign in source for sign in _SIGNS) else []
        self.unparsed += [path] if found is None else []
        return found or []

    def source(self, path: str) -> str | None:
        try:
            return self.workspace.files.read(path).content
        except PcheckError:
            return None

    def basis(self, prop: Property) -> Basis:
        return basis_of(prop, self.requirements, self._marker)

    def _marker(self, text: str) -> str | None:
        found = regexes.search(regexes.expand("{marker}", self.protocol.terms), text)
        return found[0] if found else None

    def sources(self, prop: Property) -> dict[str, str]:
        """Its file, and the test-side files that it leans on, where a weakening could hide as well."""
        kept = {prop.file: self.source(prop.file) or ""}
        for path in map(PurePosixPath, self.test_files):
            is_named = path.stem in kept[prop.file] and not path.stem.startswith("test_")
            if is_named and len(kept) <= _MOST_HELPERS:
                kept[str(path)] = self.source(str(path)) or ""
        if prop.file.endswith(".py"):  # One that is added later could stand in for the code.
            for folder in PurePosixPath(prop.file).parents:
                kept.setdefault(str(folder / "conftest.py"), self.source(str(folder / "conftest.py")) or "")
        return kept

    def has_edited(self, old: Counterexample) -> bool:
        return any((self.source(path) or "") != text for path, text in old.sources.items())

    @cached_property
    def stateful(self) -> list[str]:
        """The files with state machines, which a round does not run."""
        return [path for path in self.test_files if "RuleBasedStateMachine)" in (self.source(path) or "")]

    def successor(self, old: Counterexample) -> Property | None:
        """The property now, through a rename or a move."""
        everything = list(self.properties.values())
        file = old.file
        before = {each.id for each in read_properties(file, old.sources.get(file, "")) or ()}
        new = [each for each in everything if each.id not in before]
        return next(
            iter(
                [each for each in everything if each.id == old.property]
                or [each for each in new if each.form == old.form]
                or [
                    each
                    for each in new
                    if each.file == file and self.basis(each).requirements == old.basis.requirements
                ]
            ),
            None,
        )
