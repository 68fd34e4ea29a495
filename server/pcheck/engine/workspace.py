"""A root, as it is at one moment. Make a new one to see later changes."""

from collections.abc import Mapping
from pathlib import Path

from pcheck.config.catalog import Catalog
from pcheck.config.sources import is_location
from pcheck.engine.root import find_root
from pcheck.formats import patterns
from pcheck.formats.text import digest
from pcheck.host import trust
from pcheck.host.files import Files
from pcheck.host.git import Git
from pcheck.host.trees import Trees
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.testing.runners import without_launcher


class NoProtocolError(PcheckError):
    pass


class Workspace:
    def __init__(
        self, root: Path, buffers: Mapping[Path, str | None] | None = None, *, may_run_git: bool = True
    ) -> None:
        """`buffers` stands in for files, as unsaved text does. git may run only where the user trusts the folder."""
        self.root = root
        self.may_run_git = may_run_git
        self.files = Files(root, buffers)
        self.catalog = Catalog(self.files)

    @classmethod
    def around(cls, folder: Path) -> "Workspace":
        folder = folder.resolve()
        return cls(find_root(folder) or folder)

    def with_git_allowed(self) -> "Workspace":
        """The same files, as they have been read so far."""
        allowed = Workspace(self.root)
        allowed.files, allowed.catalog = self.files, self.catalog
        return allowed

    @cached_property
    def git(self) -> Git | None:
        return Git.around(self.root, trusted=self.may_run_git)

    @cached_property
    def state_folder(self) -> Path:
        """In the worktree's git folder, where it never dirties the tree."""
        if not self.git:
            raise PcheckError(f"{self.root} is not in a git repository, which this needs; run `git init`")
        inner = self.root.relative_to(self.git.top).as_posix()
        return self.git.folder / "pcheck" / ("" if inner == "." else f"roots/{digest(inner)[:16]}")

    @property
    def rounds_file(self) -> Path:
        return self.state_folder / "rounds.jsonl"

    @property
    def has_rounds(self) -> bool:
        """Asked before importing PGS, which most repositories never use."""
        if not self.git:
            return False
        self.files.watch(self.state_folder)
        return any(self.state_folder.glob("rounds.*"))

    @cached_property
    def trees(self) -> Trees:
        folder = self.state_folder
        assert self.git
        catalog = self.catalog
        return Trees(
            self.git, self.root, folder, lambda path: patterns.matches(catalog.for_cycle(None).exempt, path)
        )

    @cached_property
    def branch(self) -> str | None:
        if not self.git:
            return None
        self.files.watch(self.git.head_file)
        return self.git.branch

    def protocols(self, name: str | None = None) -> list[Protocol]:
        """The named protocol, else all that apply here."""
        if name:
            return [self.catalog.named(name)]
        # Where there are no specs, the checks of the repository's own cycle are all there is.
        if found := self.catalog.applicable or [p for p in self.catalog.own_protocols if p.checks]:
            return found
        lacks = (
            f'{self.catalog.own[0].path} has no checks; give it "extends"'
            if self.catalog.own
            else "it has no checks.yaml and no known spec layout; run `pcheck init` to start one"
        )
        raise NoProtocolError(
            f"no protocol applies to {self.root}: {lacks}. For a cycle, see `pcheck status`"
        )

    def commands(self) -> list[str]:
        """Every command line that a check here could run: what trust is given for."""
        from pcheck.checks.shell import command_lines  # Slow to load, and a git hook does without it.

        lines = {
            line
            for protocol in map(self.catalog.named, self.catalog.names)
            for check in protocol.checks.values()
            for line in command_lines(check, protocol, self.files)
        }
        setup = self.catalog.shared_setting("test_setup")
        return sorted({*lines, setup} if setup else lines)

    def catalog_at(self, tree: str) -> Catalog:
        """The protocols as they are in other content than the working tree's."""
        paths = {
            *filter(is_location, self.trees.objects(tree)),
            *(source.path for source in self.catalog.own),
        }
        while True:  # Each file that is read from the tree may extend another.
            contents = {self.root / path: self.trees.read(tree, path) for path in paths}
            catalog = Workspace(self.root, contents).catalog
            if paths.issuperset(catalog.extended_paths):
                return catalog
            paths.update(catalog.extended_paths)

    def is_trusted(self) -> bool:
        self.files.watch(trust.trust_file())
        allowed = trust.trusted_commands(self.root)
        if allowed is None:
            return False
        return set(map(without_launcher, self.commands())) <= set(map(without_launcher, allowed))
