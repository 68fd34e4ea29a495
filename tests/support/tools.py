"""Real editors and runners, found or installed once into .tools. Under CI a missing one is a failure."""

import os
import shutil
import subprocess
from pathlib import Path

import filelock
import pytest

from support.repo import CHECKOUT

TOOLS = Path(os.environ.get("PCHECK_TOOLS_DIR", CHECKOUT / ".tools"))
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


def from_conda(package):
    program = TOOLS / package / "bin" / package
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


def neovim():
    if found := shutil.which("nvim"):
        probe = [found, "--headless", "--clean", "+if has('nvim-0.11') | quit | else | cquit | endif"]
        if subprocess.run(probe, capture_output=True).returncode == 0:
            return found
    return from_conda("nvim")
