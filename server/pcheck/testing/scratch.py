"""The one kind of scratch checkout, in which tests run on other content than the working tree's.

It is a repository of its own that only reads the user's objects, and it has its own installed packages. So whatever a
test command does there, even an install or a kill, the user's checkout and environment stay as they were.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pcheck.formats.text import digest
from pcheck.host.git import Git, GitError
from pcheck.host.temporary import TemporaryFolder, remove_tree
from pcheck.host.trees import Trees
from pcheck.host.worktree import SUBMODULE_MODE
from pcheck.model.errors import PcheckError
from pcheck.testing.build_caches import BuildCaches
from pcheck.testing.environments import INSTALLED, PYTHON_MARK, ScratchEnvironment
from pcheck.testing.relocation import Relocation

MOST_GENERATED_BYTES = 20 * 2**20
_CACHES = {
    "__pycache__",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".hypothesis",
    ".tox",
    ".nox",
    ".git",
}
_BUILD_OUTPUT = {"dist", "build", "out", "target", "lib", "bin", "obj", ".next", ".gradle", "coverage"}
_NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}")


class ScratchError(PcheckError):
    """The checkout could not be made."""


class ScratchCheckout:
    """`lay_out` gives it content, as often as needed. Installed packages are brought over only once."""

    def __init__(self, git: Git, folder: Path) -> None:
        self.top = self.root = folder / "checkout" / git.top.name
        self._borrowed: list[Path] = []
        self._relocation = Relocation(git.top, self.top)
        self._environment = ScratchEnvironment(self._relocation, folder / "environments")
        self._build_caches = BuildCaches(folder / "build-caches")
        self._folders: set[Path] = set()
        self.missing_submodules: list[str] = []
        """Those whose commit the user's repository does not have. They are left empty."""

    @property
    def variables(self) -> dict[str, str]:
        """What a command needs in its environment to use this checkout's packages and code."""
        return self._environment.variables(self.root)

    def variables_in(self, package: Path) -> dict[str, str]:
        """The same for a command that runs in one package of a monorepo."""
        return self._environment.variables(package)

    def lay_out(self, trees: Trees, tree: str, commit: str | None, *, is_current: bool = False) -> Path:
        """Replaces the content with `tree`, makes `commit` HEAD, and returns the root.

        Build output was made from today's code, so it comes along only if the tree `is_current`.
        """
        self.root, self._borrowed = self.top / trees.prefix, trees.object_folders()
        self.missing_submodules = []
        try:
            self._environment.set_aside()
            self._build_caches.set_aside(self._folders)
            remove_tree(self.top)
            if any(trees.git.common_folder.glob("objects/pack/*.promisor")):
                trees.diff(
                    trees.of(None), tree, "--shortstat"
                )  # This has a partial clone fetch what it lacks.
            self._folders = self._check_out(trees.git, self.top, tree, commit, is_current)
            self._build_caches.put_back()
            self._environment.install([self.root, *self._folders])
        except (OSError, GitError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise ScratchError(f"a scratch checkout could not be made: {cause}") from None
        return self.root

    def close(self) -> None:
        self._environment.keep_for_next_time()

    def write(self, texts: Mapping[str, str]) -> None:
        for path, text in texts.items():
            file = self.root / path
            if not file.parent.resolve().is_relative_to(self.top):
                raise ScratchError(f"{path} is reached through a link that leaves the repository")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
            file.write_text(text, encoding="utf-8")

    def _check_out(
        self, source: Git, top: Path, tree: str, commit: str | None, is_current: bool
    ) -> set[Path]:
        """Returns the folders that it made, those of submodules included."""
        scratch = Git(top, top / ".git")
        top.mkdir(parents=True, exist_ok=True)
        object_format = source.run("rev-parse", "--show-object-format")
        scratch.run("init", "-q", "--template=", f"--object-format={object_format}")
        borrowed = [source.common_folder / "objects", *self._borrowed]
        (scratch.folder / "objects/info").mkdir(exist_ok=True)
        (scratch.folder / "objects/info/alternates").write_bytes(b"\n".join(map(os.fsencode, borrowed)))
        with suppress(FileNotFoundError):
            shutil.copy(source.common_folder / "shallow", scratch.folder)
        scratch.run(*_NO_HOOKS, "-c", "submodule.recurse=false", "read-tree", "--reset", "-u", tree)
        if commit:
            scratch.ask(*_NO_HOOKS, "update-ref", "--no-deref", "HEAD", commit)
        tags = source.raw("for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags")
        if tags:  # A version is often made from them.
            scratch.raw(*_NO_HOOKS, "update-ref", "--stdin", given=tags)
        folders = {top}
        for entry in filter(None, scratch.run("ls-tree", "-r", "-d", "-z", tree).split("\0")):
            description, _, path = entry.partition("\t")
            mode, _, name = description.split()
            folders.add(top / path)
            if mode == SUBMODULE_MODE:
                folders |= self._check_out_submodule(source, scratch, path, name, is_current)
        self._copy_generated_files(source, top, is_current)
        return folders

    def _check_out_submodule(
        self, source: Git, scratch: Git, path: str, name: str, is_current: bool
    ) -> set[Path]:
        # git keeps the repository of a submodule that has since been removed, usually under its path.
        kept = source.common_folder / "modules" / path
        submodule = source.submodule(path) or (Git(kept, kept) if kept.is_dir() else None)
        if submodule:
            with suppress(GitError):
                return self._check_out(submodule, scratch.top / path, name, name, is_current)
        remove_tree(scratch.top / path / ".git")
        self.missing_submodules.append((scratch.top / path).relative_to(self.top).as_posix())
        return set()

    def _copy_generated_files(self, source: Git, top: Path, is_current: bool) -> None:
        """Code often needs a small file that git ignores, such as a `_version.py` that the build wrote."""
        listing = (
            source.ask("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory") or ""
        )
        left_out = {*_CACHES, *INSTALLED, *(() if is_current else _BUILD_OUTPUT)}
        for path in filter(None, listing.split("\0")):
            original, copy = source.top / path, top / path
            if original.name in left_out or os.path.lexists(original / PYTHON_MARK) or os.path.lexists(copy):
                continue
            if copy.parent.is_dir() and copy.parent.resolve().is_relative_to(top) and _is_small(original):
                with suppress(PermissionError, FileNotFoundError):
                    self._relocation.copy(original, copy, leaving_out=left_out)


def _is_small(path: Path) -> bool:
    size = path.lstat().st_size
    for folder, _, names in os.walk(path) if not path.is_symlink() else ():
        size += sum(max(Path(folder, name).lstat().st_size, 4096) for name in names)
        if size > MOST_GENERATED_BYTES:
            break
    return size <= MOST_GENERATED_BYTES


@contextmanager
def scratch_checkout(git: Git) -> Iterator[ScratchCheckout]:
    """It has the same path each time, since Go and jest find what they compiled earlier by its path."""
    with TemporaryFolder(f"checkout-{digest(str(git.top))[:12]}") as folder:
        scratch = ScratchCheckout(git, folder)
        yield scratch
        scratch.close()
