"""Gives a scratch checkout the user's installed packages, in a form that no install there can change.

`node_modules` is copied. A Python environment can hold gigabytes, so the checkout gets an empty one that imports from
the user's: pip and uv install into the empty one, and never remove what lies outside it.
"""

import os
import shutil
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.process import environment

NODE_MODULES = "node_modules"
PYTHON_MARK = "pyvenv.cfg"
INSTALLED = (NODE_MODULES, ".venv", "venv")
_NODE_CACHES = (".cache", ".vite", ".vite-temp")
_PROGRAM_FOLDERS = ("bin", "Scripts")
_SITE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages")
# The files through which an editable install points at its source.
_POINTERS = ("*.pth", "*.egg-link", "__editable__*.py", "_editable_impl_*.py")
_MOST_SCRIPT_BYTES = 2**20
# These name the user's own folders, or let a tool install outside the checkout.
_PATH_VARIABLES = ("PATH", "PYTHONPATH", "NODE_PATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT")
_SAFE_SETTINGS = {
    "UV_NO_SYNC": "1",
    "PIP_REQUIRE_VIRTUALENV": "1",
    "POETRY_VIRTUALENVS_IN_PROJECT": "true",
    "PIPENV_VENV_IN_PROJECT": "1",
}


@dataclass(frozen=True)
class Relocation:
    """From paths under one folder to the same paths under another."""

    old: Path
    new: Path

    def of(self, path: Path) -> Path:
        return self.new / path.relative_to(self.old) if path.is_relative_to(self.old) else path

    def in_text(self, data: bytes) -> bytes:
        old, new = os.fsencode(self.old), os.fsencode(self.new)
        for end in (os.fsencode(os.sep), b"\n", b"\r", b"'", b'"'):
            data = data.replace(old + end, new + end)
        return data.removesuffix(old) + new if data.endswith(old) else data

    def copy(self, original: Path, copy: Path, *, leaving_out: Collection[str] = ()) -> None:
        """A link to something in the old folder, such as a workspace's own package, leads into the new one."""
        if original.is_symlink():
            target = Path(os.path.normpath(original.parent / original.readlink()))
            link_or_copy(copy, self.of(target), original)
        elif original.is_dir():
            copy.mkdir()
            for entry in original.iterdir():
                if entry.name not in leaving_out:
                    self.copy(entry, copy / entry.name, leaving_out=leaving_out)
        elif original.is_file():
            shutil.copy2(original, copy)


def link_or_copy(link: Path, target: Path, original: Path | None = None) -> None:
    original = original or target
    try:
        link.symlink_to(target, original.is_dir())
    except OSError:
        if sys.platform != "win32":  # Windows allows links only in developer mode.
            raise
        (shutil.copytree if original.is_dir() else shutil.copy)(original, link)


class ScratchEnvironment:
    def __init__(self, checkout: Relocation, folder: Path) -> None:
        """`folder` holds what is not in the checkout."""
        self._checkout = checkout
        self._folder = folder
        self._set_aside: dict[Path, Path] = {}
        self._installed: list[Path] = []
        self._activated: list[Relocation] = []

    def install(self, folders: Iterable[Path]) -> None:
        """Gives each of the checkout's folders what the user has installed in that folder of theirs."""
        back = Relocation(self._checkout.new, self._checkout.old)
        copies = [folder / name for folder in folders for name in INSTALLED]
        copies += [self._checkout.of(mark.parent) for mark in self._checkout.old.glob(f"*/{PYTHON_MARK}")]
        for copy in dict.fromkeys(copies):
            if copy.is_symlink():
                copy.unlink()  # A committed link would lead to the user's own.
            if not back.of(copy).is_dir() or not copy.parent.is_dir() or copy.exists():
                continue
            if copy in self._set_aside:
                self._set_aside.pop(copy).rename(copy)
            elif copy.name == NODE_MODULES:
                self._copy_node_modules(back.of(copy), copy)
            else:
                self._layer(back.of(copy), copy)
            self._installed.append(copy)
        if not self._activated:
            for number, original in enumerate(_activated_environments()):
                copy = self._checkout.of(original)
                if copy not in self._installed:
                    copy = self._folder / f"python-{number}"
                    self._layer(original, copy)
                self._activated.append(Relocation(original, copy))

    def set_aside(self) -> None:
        """Takes the packages out of the checkout, to be put back after its content is replaced."""
        for copy in filter(Path.is_dir, self._installed):
            place = self._folder / "aside" / copy.relative_to(self._checkout.new)
            place.parent.mkdir(parents=True, exist_ok=True)
            self._set_aside[copy] = copy.rename(place)
        self._installed = []

    def variables(self, root: Path) -> dict[str, str]:
        inherited = environment()
        variables = dict(_SAFE_SETTINGS)
        for name in filter(inherited.get, _PATH_VARIABLES):
            entries = inherited[name].split(os.pathsep)
            variables[name] = os.pathsep.join(
                entry and str(self._relocated(Path(entry))) for entry in entries
            )
        # An editable install outside any environment would otherwise import the user's checkout.
        own_code = [str(root), str(root / "src")]
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, [*own_code, variables.get("PYTHONPATH")]))
        if "CARGO_TARGET_DIR" in inherited:
            variables["CARGO_TARGET_DIR"] = str(self._folder / "cargo")
        return variables

    def _relocated(self, path: Path) -> Path:
        for activated in self._activated:
            if path.is_relative_to(activated.old):
                return activated.of(path)
        moved = self._checkout.of(path.resolve()) if path.is_absolute() else path
        return moved if moved.is_relative_to(self._checkout.new) and moved.exists() else path

    def _copy_node_modules(self, original: Path, copy: Path) -> None:
        if original.is_symlink():
            Relocation(original.resolve(), copy).copy(original.resolve(), copy, leaving_out=_NODE_CACHES)
        else:
            self._checkout.copy(original, copy, leaving_out=_NODE_CACHES)

    def _layer(self, original: Path, layer: Path) -> None:
        """Makes an empty Python environment that imports from `original`, and has its programs."""
        spellings = [Relocation(spelling, layer) for spelling in {original, original.resolve()}]

        def copy_text(file: Path, relocations: Iterable[Relocation]) -> None:
            data, copy = file.read_bytes(), layer / file.relative_to(original)
            for relocation in relocations:
                data = relocation.in_text(data)
            copy.write_bytes(data)
            shutil.copymode(file, copy)

        layer.mkdir(parents=True)
        if (original / PYTHON_MARK).is_file():
            shutil.copy(original / PYTHON_MARK, layer)
        for program in (entry for name in _PROGRAM_FOLDERS for entry in original.glob(f"{name}/*")):
            (layer / program.parent.name).mkdir(exist_ok=True)
            if _is_script(program):
                copy_text(program, spellings)  # Its first line names the environment's Python.
            elif program.is_file():
                link_or_copy(layer / program.relative_to(original), program.resolve())
        for site in (folder for pattern in _SITE_FOLDERS for folder in original.glob(pattern)):
            own_site = layer / site.relative_to(original)
            own_site.mkdir(parents=True, exist_ok=True)
            # Python reads these files in order of name, and the others may import from this folder.
            (own_site / "00-pcheck-users-packages.pth").write_bytes(os.fsencode(site.resolve()) + b"\n")
            for pointer in {file for pattern in _POINTERS for file in site.glob(pattern)}:
                copy_text(pointer, [self._checkout])
        if (original / "lib64").is_symlink():
            link_or_copy(layer / "lib64", layer / "lib")


def _is_script(path: Path) -> bool:
    return path.is_file() and path.stat().st_size < _MOST_SCRIPT_BYTES and b"\0" not in path.read_bytes()


def _activated_environments() -> list[Path]:
    """The Python environments that a command would use without naming them, such as one that Poetry keeps."""
    inherited = environment()
    named = [inherited.get(name, "") for name in ("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT")]
    on_path = [Path(entry).parent for entry in inherited.get("PATH", "").split(os.pathsep)]
    folders = dict.fromkeys([*map(Path, named), *on_path])
    return [folder for folder in folders if folder.is_absolute() and (folder / PYTHON_MARK).is_file()]
