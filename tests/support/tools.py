"""Real editors and runners, found or installed once into .tools. Under CI a missing one is a failure."""

import os
import shutil
import subprocess
from pathlib import Path

import filelock
import pytest

from support.repo import CHECKOUT

TOOLS = Path(os.environ.get("PCHECK_TOOLS_DIR", CHECKOUT / ".tools"))
EXTENSION = CHECKOUT / "editors/vscode"
VSCODE_STORIES = CHECKOUT / "tests/editors/vscode"
# Installers need the user's own registry settings, which each test's temporary home hides.
REAL_ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("ANTHROPIC_")}


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def install(what, done, *command, cwd=None):
    TOOLS.mkdir(exist_ok=True)
    with filelock.FileLock(TOOLS / f"{what}.lock"):
        if done():
            return
        if not shutil.which(command[0]):
            unavailable(f"{what} is not installed, and there is no {command[0]} to install it")
        run = subprocess.run(command, cwd=cwd, env=REAL_ENVIRONMENT, capture_output=True, text=True)
        if run.returncode or not done():
            unavailable(f"{what} could not be installed: {(run.stderr or run.stdout)[-500:]}")


def from_conda(package, name=None):
    program = TOOLS / package / "bin" / (name or package)
    install(
        package,
        program.exists,
        "micromamba",
        "create",
        "-qy",
        "-p",
        TOOLS / package,
        "-c",
        "conda-forge",
        package,
    )
    return str(program)


def from_npm(folder):
    """Installs a folder's locked packages, again whenever its lock file changes."""
    if not shutil.which("node"):
        unavailable("node is not installed")
    stamp, lock = folder / "node_modules/.package-lock.json", folder / "package-lock.json"

    def done():
        return stamp.exists() and stamp.stat().st_mtime >= lock.stat().st_mtime

    install("node_modules", done, "npm", "ci", cwd=folder)


def neovim():
    if found := shutil.which("nvim"):
        probe = [found, "--headless", "--clean", "+if has('nvim-0.11') | quit | else | cquit | endif"]
        if subprocess.run(probe, capture_output=True).returncode == 0:
            return found
    return from_conda("nvim")


def chromium():
    """The browser's path. It also installs the driver, for the scripts in VSCODE_STORIES."""
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not browser:
        unavailable("chromium is not installed")
    from_npm(VSCODE_STORIES)
    return browser


def vscode():
    """Packages the extension, and returns the variables that tell a story where everything is."""
    browser = chromium()
    from_npm(EXTENSION)
    server = from_conda("code-server")
    with filelock.FileLock(TOOLS / "vsix.lock"):
        run = subprocess.run(
            ["make", "vsix"], cwd=CHECKOUT, env=REAL_ENVIRONMENT, capture_output=True, text=True
        )
    assert run.returncode == 0, run.stdout + run.stderr
    return {"CODE_SERVER": server, "CHROMIUM": browser, "VSIX": str(EXTENSION / "pcheck.vsix")}


def use_node_22(monkeypatch):
    """An older Node.js is replaced by the one that comes with code-server, which other tests need anyway."""
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    if int(version.lstrip("v").partition(".")[0]) < 22:
        folder = Path(from_conda("code-server", "node")).parent
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def newest_git():
    """The folder of a git that can keep references in a reftable, which takes 2.45."""
    return Path(from_conda("git")).parent


def use_go(monkeypatch):
    """Compiling the standard library takes far longer than any test, so all tests share one build cache."""
    go = shutil.which("go") or from_conda("go-nocgo", "go")
    monkeypatch.setenv("PATH", f"{Path(go).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GOTOOLCHAIN", "local")
    monkeypatch.setenv("GOCACHE", str(TOOLS / "go-cache"))
