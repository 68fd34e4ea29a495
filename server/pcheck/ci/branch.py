"""A branch as two versions of a root, and the protocols that are in force for it."""

import os
from collections.abc import Mapping
from pathlib import Path

from pcheck.ci.model import Base
from pcheck.ci.services import Service
from pcheck.config.catalog import Catalog
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.host.files import Files
from pcheck.host.history import messages_in
from pcheck.model.cached import cached_property
from pcheck.model.errors import ConfigError
from pcheck.model.report import Problem
from pcheck.psm.proof.change import Change


class _Protocols(Catalog):
    """Those that one version's files define, for the layouts of both: a branch may bring the first spec."""

    def __init__(self, files: Files, other: Files, *, only_bundled: bool = False) -> None:
        super().__init__(files)
        self._other = Catalog(other)
        if only_bundled:
            self.own = []

    def has_layout(self, layout: tuple[str, ...]) -> bool:
        return super().has_layout(layout) or self._other.has_layout(layout)


def _problems(catalog: Catalog) -> list[Problem]:
    try:
        catalog.for_cycle(None)
    except ConfigError as error:
        return error.problems
    return []


class Branch:
    def __init__(self, root: Path, base: Base, base_root: Path, service: Service) -> None:
        """`base_root` holds the root's files as the base has them."""
        self.root, self.base, self.base_root = root, base, base_root
        self._is_in_ci = service.is_present
        self.new_files, self.old_files = Files(root), Files(base_root)
        self.own_catalog: Catalog = _Protocols(self.new_files, self.old_files)
        self.own_problems = _problems(self.own_catalog)
        """Why the branch's own protocols cannot be loaded."""
        self.catalog: Catalog = _Protocols(self.old_files, self.new_files)
        """The base's, so that a branch cannot exempt itself."""
        if _problems(self.catalog):
            if self.own_problems:
                raise ConfigError(self.own_problems)
            # The branch repairs the protocol, and is judged like one that brings the first.
            self.catalog = _Protocols(self.old_files, self.new_files, only_bundled=True)
        self.name = Workspace(root).branch or service.own_branch
        self.workspace = self.now(self.catalog)
        self.trees = self.workspace.trees

    @property
    def catalogs(self) -> list[Catalog]:
        """All that it is judged by. Its own count too where the base has none."""
        brings_first = not self.catalog.own and not self.own_problems and self.own_catalog.own
        return [self.own_catalog, self.catalog] if brings_first else [self.catalog]

    def now(self, catalog: Catalog) -> Workspace:
        workspace = Workspace(self.root)
        workspace.catalog, workspace.branch = catalog, self.name
        return workspace

    def before(self, catalog: Catalog, texts: Mapping[str, str] | None = None) -> Workspace:
        """The base, with any `texts` in place of its files."""
        buffers = {self.base_root / path: text for path, text in (texts or {}).items()}
        workspace = Workspace(self.base_root, buffers)
        workspace.catalog, workspace.branch = catalog, None
        return workspace

    @cached_property
    def tree(self) -> str:
        """The working tree. In CI, code that git does not track was left by an earlier step, and is left out."""
        trees, tree = self.trees, self.trees.working()
        if not self._is_in_ci:
            return tree
        added = (path for path, kind in trees.difference(trees.staged(), tree).items() if kind == "A")
        return trees.mixed(tree, trees.head, [path for path in added if not self._is_exempt(path)])

    @cached_property
    def paths(self) -> dict[str, str]:
        """For each path that differs from the base: A if it is added, D if it is deleted, else M."""
        return self.trees.difference(self.base.commit, self.tree)

    @cached_property
    def renames(self) -> dict[str, str]:
        """The new path of each file that git takes to have moved."""
        if not {"A", "D"} <= set(self.paths.values()):
            return {}
        listing = self.trees.diff(self.base.commit, self.tree, "-M", "-z", "--name-status", "--diff-filter=R")
        fields = os.fsdecode(listing).split("\0")
        return dict(zip(fields[1::3], fields[2::3], strict=False))

    @cached_property
    def has_code(self) -> bool:
        return not all(map(self._is_exempt, self.paths))

    @cached_property
    def builds(self) -> bool:
        """Whether it changes more than comments, and than the settings of tools, such as `.github/`."""
        change = Change(self.trees, self.base.commit, self.tree, self.catalog.for_cycle(None))
        return any(not path.startswith(".") for path in change.paths)

    @cached_property
    def messages(self) -> str:
        """Those of all its commits."""
        return messages_in(self.trees.git, self._commits)

    def last_text(self, path: str) -> str | None:
        """A deleted file, as it was just before."""
        options = ("-1", "--no-show-signature", "--format=%H", "--no-renames", "--diff-filter=D")
        deletion = self.trees.run("log", *options, self._commits, "--", self.trees.prefix + path).decode()
        return self.trees.read(f"{deletion.strip()}^" if deletion.strip() else "HEAD", path)

    @property
    def _commits(self) -> str:
        return f"{self.base.commit}..HEAD"

    def _is_exempt(self, path: str) -> bool:
        if patterns.matches(self.catalog.for_cycle(None).exempt, path):
            return True
        return path in self.protocol_paths

    @cached_property
    def protocol_paths(self) -> list[str]:
        """The files of the base's protocols, and those that they extend."""
        return [source.path for source in self.catalog.own_and_extended if source.is_in_repository]
