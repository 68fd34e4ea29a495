"""The requirements and properties of a root, as they are now."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

from pcheck.checks.context import Context
from pcheck.checks.coverage import notation_of
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats import regexes
from pcheck.model.cached import cached_property
from pcheck.model.check_types import of_type
from pcheck.model.checks.commands import Properties
from pcheck.model.checks.documents import Coverage
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import ARCHIVES, Protocol
from pcheck.pgs.decisions.basis import basis_of
from pcheck.pgs.model import Basis, Counterexample, Property
from pcheck.pgs.properties import read_properties
from pcheck.pgs.vacuity.sources import Sources
from pcheck.testing.source import JAVASCRIPT
from pcheck.trace.index import Trace, linked_test
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Notation, Requirement, id_key, read_requirements

_SOURCES = (".py", *JAVASCRIPT)
_SIGNS = ("given", "fast-check", "property(", "Property(", ".prop(", ".TestCase", "state_machine")
"""A file with none of these has no property, and is not parsed."""
_MOST_HELPERS = 20
BUNDLED = "pgs"


def _unnumbered(feature: str) -> str:
    return re.sub(r"^\d+-", "", feature.casefold())


class PropertySuite:
    def __init__(
        self, workspace: Workspace, project: str | None = None, protocol: Protocol | None = None
    ) -> None:
        """By default the protocol is the repository's own, if it has a `properties` check, else the bundled one."""
        self.workspace, self.project = workspace, project
        catalog = workspace.catalog
        having = (each for each in catalog.own_protocols if of_type(each.checks, Properties))
        self.protocol = protocol or next(having, None) or catalog.for_cycle(BUNDLED)
        self.name, self.check = next(iter(of_type(self.protocol.checks, Properties).items()))
        self.context = Context(workspace.files, self.protocol, None)
        self.unparsed: list[str] = []

    @cached_property
    def notations(self) -> list[Notation]:
        """Every way of writing a requirement that this check, the layout or the repository's own protocols know."""
        catalog = self.workspace.catalog
        found = []
        for protocol in (self.protocol, *catalog.own_protocols):
            if protocol is self.protocol or self.check.requirement == Properties.requirement:
                found.append(Notation(regexes.expand(self.check.requirement, protocol.terms)))
        for protocol in (*(each for each in catalog.applicable if each.default), *catalog.own_protocols):
            context = Context(self.workspace.files, protocol, None)
            coverages = of_type(protocol.checks, Coverage).values()
            found += [notation_of(check, context) for check in coverages if check.noun == Coverage.noun]
        return list(dict.fromkeys(found))

    @cached_property
    def requirements(self) -> RequirementIndex:
        found: dict[tuple[str, str], Requirement] = {}
        for path in (*self._spec_paths, *self._archived_paths):
            for notation in self.notations:
                for requirement in read_requirements(self.context.document(path), notation):
                    found.setdefault((path, id_key(requirement.id)), requirement)
        current = set(self.current_paths)
        ordered = sorted(found.values(), key=lambda each: each.place.path not in current)
        return RequirementIndex(ordered, self.notations, current, self._archived_paths)

    @cached_property
    def _archived_paths(self) -> list[str]:
        """The archived specs of the features that properties name, unless a live spec has the same name."""
        features = {claim.feature for each in self.properties.values() for claim in each.claims}
        named = {_unnumbered(feature) for feature in features if feature}
        named -= {_unnumbered(PurePosixPath(path).parent.name) for path in self._spec_paths}
        found = []
        for pattern in self.check.specs if named else ():
            before, folder, after = pattern.rpartition("/*/")
            if folder:
                found += self.workspace.files.find(f"{before}/{ARCHIVES}/*/{after}")
        return [path for path in found if _unnumbered(PurePosixPath(path).parent.name) in named]

    @cached_property
    def current_paths(self) -> list[str]:
        """The documents of the project that was named, or else of the current one."""
        layouts = self.workspace.catalog.applicable
        if not layouts:
            return []
        projects = Projects(self.workspace, layouts)
        subject = projects.named(self.project) if self.project else projects.current()
        return Context(self.workspace.files, subject.protocol, subject.project).paths

    @cached_property
    def trace(self) -> Trace:
        index = self.requirements
        tests = [linked_test(each.id, each.line, each.claims, index) for each in self.properties.values()]
        return Trace(index, tests=tests)

    @cached_property
    def expected(self) -> list[Requirement]:
        """The requirements that should have a property.

        Only a test that names its feature can reach an id which the current project uses too. So in a suite where
        none does, or when one project was asked for, the other projects' requirements of that id are left out.
        """
        names_features = any(claim.feature for each in self.properties.values() for claim in each.claims)
        if names_features and not self.project:
            return [each for each in self.requirements if each.place.path not in self._archived_paths]
        return self.requirements.visible

    def label(self, requirement: Requirement) -> str:
        """Its id. Where several specs use that, those of other projects get their folder too: `export/1.1`."""
        path = PurePosixPath(requirement.place.path)
        is_unique = self._uses_of_id[requirement.id] <= 1 and str(path) not in self._archived_paths
        if is_unique or str(path) in self.current_paths:
            return requirement.id
        is_named_for_its_kind = path.stem in ("spec", "requirements", "bugfix")
        return f"{path.parent.name if is_named_for_its_kind else path.stem}/{requirement.id}".lstrip("/")

    @cached_property
    def _uses_of_id(self) -> Counter[str]:
        return Counter(each.id for each in self.expected)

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
        if found is None:
            self.unparsed.append(path)
        return found or []

    def source(self, path: str) -> str | None:
        try:
            return self.workspace.files.read(path).content
        except PcheckError:
            return None

    def basis(self, prop: Property) -> Basis:
        """A spec that does not exist leaves nothing in doubt."""
        basis = basis_of(prop, self.requirements, self._marker)
        return basis if self._spec_paths else replace(basis, doubt=None)

    @cached_property
    def _spec_paths(self) -> list[str]:
        return [path for pattern in self.check.specs for path in self.workspace.files.find(pattern)]

    def _marker(self, text: str) -> str | None:
        found = regexes.search(regexes.expand("{marker}", self.protocol.terms), text)
        return found[0] if found else None

    def sources(self, prop: Property) -> dict[str, str]:
        """Its file and the helper files that it uses, since a property can be weakened in those too."""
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
    def sources_of_root(self) -> Sources:
        pattern = "**/*.{" + ",".join(suffix.lstrip(".") for suffix in _SOURCES) + "}"
        return Sources(set(self.workspace.files.find(pattern)), set(self.test_files), self.source)

    def successor(self, old: Counterexample) -> Property | None:
        """The property now, through a rename or a move."""
        if old.property in self.properties:
            return self.properties[old.property]
        before = {each.id for each in read_properties(old.file, old.sources.get(old.file, "")) or ()}
        new = [each for each in self.properties.values() if each.id not in before]
        for prop in new:
            if prop.form == old.form:
                return prop
        for prop in new:
            if prop.file == old.file and self.basis(prop).requirements == old.basis.requirements:
                return prop
        return None
