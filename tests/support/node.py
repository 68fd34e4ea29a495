"""JavaScript runners, installed once."""

import shutil
from pathlib import Path

from support.tools import TOOLS, install

MANIFEST = Path(__file__).with_name("package.json")


def node_modules():
    folder = TOOLS / "runners"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(MANIFEST, folder)
    done = folder / "node_modules/.package-lock.json"
    install(
        "runners", done.exists, "npm", "install", "--no-package-lock", "--no-audit", "--no-fund", cwd=folder
    )
    return folder / "node_modules"


def javascript(repo, script):
    repo.write("package.json", f'{{"scripts": {{"test": "{script}"}}}}')
    repo.write(".gitignore", "node_modules\n")
    (repo.root / "node_modules").symlink_to(node_modules())
