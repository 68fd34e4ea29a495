"""Retakes the README's picture of the trace report, from a made-up shop. Run it with `make screenshot`."""

import os
import subprocess
import tempfile
from pathlib import Path

from support.every_state import open_shop
from support.repo import CHECKOUT, PCHECK, Repo
from support.tools import chromium


def main():
    environment = {"CHROMIUM": chromium(), "PATH": f"{Path(PCHECK).parent}{os.pathsep}{os.environ['PATH']}"}
    script, picture = Path(__file__).resolve().with_suffix(".js"), CHECKOUT / "docs/images/trace.png"
    with tempfile.TemporaryDirectory() as folder:
        environment["HOME"] = folder
        repo, page = Repo.init(Path(folder, "till")), Path(folder, "trace.html")
        repo.git("config", "user.name", "Example")
        repo.git("config", "user.email", "example@example.test")
        open_shop(repo)
        for command in (
            [PCHECK, "trace", "--run", "--output", page],
            ["node", script, page.as_uri(), picture],
        ):
            subprocess.run(command, cwd=repo.root, env=environment, check=True)


if __name__ == "__main__":
    main()
