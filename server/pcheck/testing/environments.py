"""Gives a scratch checkout the user's installed packages, in a form that no install there can change.

`node_modules` is copied. A Python environment can hold gigabytes, so the checkout gets an empty one that imports from
the user's: pip and uv install into the empty one, and never remove what lies outside it.
"""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from pcheck.host.files import stamp
from pcheck.host.process import environment
from pcheck.testing.launchers import poetry_environment
from pcheck.testing.node_modules import copy_node_modules, keep_node_modules
from pcheck.testing.relocation import Relocation, link_or_copy, real_path

NODE_MODULES = "node_modules"
PYTHON_MARK = "pyvenv.cfg"
INSTALLED = (NODE_MODULES, ".venv", "venv")
_PROGRAM_FOLDERS = ("bin", "Scripts")
_SITE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages")
# The files through which an editable install points at its source.
_POINTERS = ("*.pth", "*.egg-link", "__editable__*.py", "_editable_impl_*.py")
_MOST_SCRIPT_BYTES = 2**20
# These name the user's own folders, or let a tool install outside the checkout.
_PATH_VARIABLES = ("PATH", "PYTHONPATH", "NODE_PATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "UV_PYTHON")
_SAFE_SETTINGS = {
    "UV_SYSTEM_PYTHON": "0",
    "PIP_REQUIRE_VIRTUALENV": "1",
    "POETRY_VIRTUALENVS_IN_PROJECT": "true",
    "PIPENV_VENV_IN_PROJECT": "1",
    # pnpm would notice that the checkout is in a new place, and install everything again.
    "pnpm_config_verify_deps_before_run": "false",
}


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
            if not copy.parent.is_dir() or copy.exists():
                continue
            original = back.of(copy)
            if copy.name == ".venv" and not original.is_dir() and copy not in self._set_aside:
                original = poetry_environment(original.parent) or original
            if not original.is_dir() and copy not in self._set_aside:
                continue
            if copy in self._set_aside:
                self._set_aside.pop(copy).rename(copy)
            elif copy.name == NODE_MODULES:
                copy_node_modules(original, copy, self._checkout)
            else:
                self._layer(original, copy)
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

    def keep_for_next_time(self) -> None:
        back = Relocation(self._checkout.new, self._checkout.old)
        places = self._set_aside | {copy: copy for copy in self._installed}
        for copy, place in places.items():
            if copy.name == NODE_MODULES:
                keep_node_modules(back.of(copy), place)

    def variables(self, root: Path) -> dict[str, str]:
        inherited = environment()
        variables = dict(_SAFE_SETTINGS)
        for name in filter(inherited.get, _PATH_VARIABLES):
            entries = inherited[name].split(os.pathsep)
            variables[name] = os.pathsep.join(
                entry and str(self._relocated(Path(entry))) for entry in entries
            )
        # uv would fill the empty environment all over again. Where the user has none, it makes the checkout its own.
        if "UV_PROJECT_ENVIRONMENT" in inherited or any(copy.name == ".venv" for copy in self._installed):
            variables["UV_NO_SYNC"] = "1"
        for conda in (each for each in self._activated if not (each.old / PYTHON_MARK).exists()):
            programs = conda.new / "bin"
            variables["PATH"] = variables["PATH"].replace(
                str(programs), f"{programs}{os.pathsep}{conda.old / 'bin'}"
            )
            variables.setdefault("VIRTUAL_ENV", str(conda.new))
        # The project itself may be installed, and that copy is of other content.
        own_code = [str(folder) for folder in (root, root / "src") if not _hides_standard_module(folder)]
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, [*own_code, variables.get("PYTHONPATH")]))
        if "CARGO_TARGET_DIR" in inherited:
            variables["CARGO_TARGET_DIR"] = str(self._folder / "cargo")
        return variables

    def _relocated(self, path: Path) -> Path:
        for relocation in (*self._activated, self._checkout):
            moved = relocation.of_any_spelling(path)
            if moved != path and os.path.lexists(moved):
                return moved
        return path

    def _layer(self, original: Path, layer: Path) -> None:
        """Makes an empty Python environment that imports from `original`, and has its programs."""
        is_conda = (original / "conda-meta").is_dir()

        def copy_text(file: Path, relocation: Relocation) -> None:
            copy = layer / file.relative_to(original)
            copy.write_bytes(relocation.in_text(file.read_bytes()))
            shutil.copymode(file, copy)

        layer.mkdir(parents=True)
        if (original / PYTHON_MARK).is_file():
            shutil.copy(original / PYTHON_MARK, layer)
        elif is_conda:
            (layer / PYTHON_MARK).write_text(f"home = {original / 'bin'}\n", encoding="utf-8")
        for program in (entry for name in _PROGRAM_FOLDERS for entry in original.glob(f"{name}/*")):
            (layer / program.parent.name).mkdir(exist_ok=True)
            if is_conda and not _is_python(program):
                continue  # Its other programs stay where they are, and stay on PATH.
            if _is_script(program):
                copy_text(
                    program, Relocation(original, layer)
                )  # Its first line names the environment's Python.
            elif program.is_file():
                link_or_copy(layer / program.relative_to(original), program.resolve())
        for site in (folder for pattern in _SITE_FOLDERS for folder in original.glob(pattern)):
            own_site = layer / site.relative_to(original)
            own_site.mkdir(parents=True, exist_ok=True)
            # Python reads these files in order of name, and the others may import from this folder.
            (own_site / "00-pcheck-users-packages.pth").write_bytes(os.fsencode(site.resolve()) + b"\n")
            for pointer in {file for pattern in _POINTERS for file in site.glob(pattern)}:
                copy_text(pointer, self._checkout)
        if (original / "lib64").is_symlink():
            link_or_copy(layer / "lib64", layer / "lib")


def installed_marks(root: Path) -> list[str]:
    """Marks that change when a package is installed into, or removed from, an environment that the tests may use."""
    environments = [*(root / name for name in INSTALLED), *_activated_environments()]
    folders = [site for each in environments for pattern in _SITE_FOLDERS for site in each.glob(pattern)]
    folders += [root / NODE_MODULES, root / NODE_MODULES / ".pnpm"]
    marks = {repr(stamp(root / NODE_MODULES / ".package-lock.json"))}
    for folder in filter(Path.is_dir, folders):
        marks.add(
            " ".join(
                sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith((".", "__")))
            )
        )
    return sorted(marks)


def _is_script(path: Path) -> bool:
    return path.is_file() and path.stat().st_size < _MOST_SCRIPT_BYTES and b"\0" not in path.read_bytes()


def _is_python(program: Path) -> bool:
    """The interpreter, or a script that it runs."""
    if _is_script(program):
        return b"python" in b"".join(program.read_bytes().split(b"\n", 2)[:2])
    return program.name.startswith("python")


def _hides_standard_module(folder: Path) -> bool:
    names = (
        entry.name.removesuffix(".py")
        for entry in folder.glob("*")
        if entry.suffix == ".py" or (entry / "__init__.py").exists()
    )
    return not sys.stdlib_module_names.isdisjoint(names)


def _activated_environments() -> list[Path]:
    """The Python environments that a command would use without naming them, such as one that Poetry keeps."""
    inherited = environment()
    named = [inherited.get(name, "") for name in ("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "CONDA_PREFIX")]
    on_path = [Path(entry).parent for entry in inherited.get("PATH", "").split(os.pathsep)]
    chosen_by_uv = Path(inherited.get("UV_PYTHON", ""))
    folders = (*map(Path, named), *on_path, chosen_by_uv, chosen_by_uv.parent.parent)
    return [
        folder
        for folder in dict.fromkeys(real_path(each) for each in folders if each.is_absolute())
        if _is_environment(folder)
    ]


def _is_environment(folder: Path) -> bool:
    is_conda = (folder / "conda-meta").is_dir() and (folder / "bin/python").exists()
    return is_conda or (folder / PYTHON_MARK).is_file()
