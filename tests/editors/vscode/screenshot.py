"""Retakes the README's picture, from a copy of the example. Run it with `make screenshot`."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.repo import CHECKOUT, PCHECK, Repo
from support.tools import vscode


def main():
    environment = vscode() | {"PATH": f"{Path(PCHECK).parent}{os.pathsep}{os.environ['PATH']}"}
    story, picture = Path(__file__).resolve().with_suffix(".js"), CHECKOUT / "docs/images/vscode.png"
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo.init(shutil.copytree(CHECKOUT / "examples/library", Path(folder, "library")))
        subprocess.run(["node", story, picture], cwd=repo.root, env=environment, check=True)


if __name__ == "__main__":
    main()
