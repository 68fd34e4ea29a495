"""The tools that start pytest in an environment of their own: uv, Poetry and tox."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files
from pcheck.host.process import environment
from pcheck.model.errors import UnreadableError

_PASSED_ON = ("PYTEST_*", "PCHECK_*", "PYTHONPATH", "PYTHONPYCACHEPREFIX")
_POETRY_SECONDS = 120


def content(files: Files, path: str) -> str:
    try:
        return files.read(path).content
    except UnreadableError:
        return ""


def managed_pytest(files: Files) -> str | None:
    """How to start the pytest that a lock file names, unless the user has activated an environment."""
    inherited = environment()
    if inherited.get("VIRTUAL_ENV") or inherited.get("CONDA_DEFAULT_ENV", "base") != "base":
        return None
    if _locks_pytest(files, "uv"):
        # These options keep uv from rewriting the lock file, and from making a .venv.
        return shell_line(
            ["uv", "run", "--frozen", "--isolated", *_uv_group(files), "python", "-m", "pytest"]
        )
    return "poetry run python -m pytest" if _locks_pytest(files, "poetry") else None


def _locks_pytest(files: Files, tool: str) -> bool:
    return '\nname = "pytest"' in content(files, f"{tool}.lock") and bool(shutil.which(tool))


def _uv_group(files: Files) -> list[str]:
    """The option that installs pytest, if it is not among what uv installs by default."""
    try:
        settings = tomllib.loads(content(files, "pyproject.toml"))
        tables = {
            "--group": settings.get("dependency-groups", {}),
            "--extra": settings.get("project", {}).get("optional-dependencies", {}),
        }
        for option, table in tables.items():
            for name, requirements in table.items():
                if re.search(r"'pytest\b", str(requirements)):
                    return [option, name]
    except (ValueError, AttributeError):
        pass  # uv says what is wrong with the file.
    return []


def poetry_environment(project: Path) -> Path | None:
    """Poetry keeps it outside the project, under a name that is made from the project's path."""
    poetry = shutil.which("poetry") if (project / "poetry.lock").is_file() else None
    if not poetry:
        return None
    try:
        answer = subprocess.run(
            [poetry, "--no-plugins", "env", "info", "--path"],
            cwd=project,
            env=environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_POETRY_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    folder = Path(answer.stdout.strip())
    return folder if folder.is_absolute() and folder.is_dir() else None


def tox_overrides(files: Files) -> list[str]:
    """tox drops the variables that it is not told to pass on, and each kind of file names its tables differently."""
    sections = []
    for text in (content(files, name) for name in ("tox.ini", "setup.cfg", "pyproject.toml")):
        if re.search(r"^\s*\[(?:tox|tox:tox|testenv)\]", text, re.M):
            sections.append("testenv")
            sections += _with_own_list(text, r"testenv:[\w-]+")
    for name, prefix in (("tox.toml", ""), ("pyproject.toml", "tool.tox.")):
        text = content(files, name)
        if text and (not prefix or "[tool.tox" in text) and "legacy_tox_ini" not in text:
            sections.append(f"{prefix}env_run_base")
            sections += _with_own_list(text, rf"{prefix}env\.[\w-]+")
    return [f"{section}.pass_env+={name}" for section in sections for name in _PASSED_ON]


def _with_own_list(text: str, section: str) -> list[str]:
    """The environments that do not inherit the list of variables."""
    return re.findall(rf"^\s*\[({section})\]\n(?:(?!\s*\[).*\n)*?\s*pass_?env\b", text, re.M)
