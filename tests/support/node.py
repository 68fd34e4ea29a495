"""JavaScript runners and hook managers, installed again whenever their manifest changes."""

import json
import shutil
from pathlib import Path

from support.tools import TOOLS, install

MANIFEST = Path(__file__).with_name("package.json")


def _is_installed(folder):
    """npm writes this list last, so it also shows that the installation was finished."""
    listing = folder / "node_modules/.package-lock.json"
    if not listing.exists():
        return False
    installed = json.loads(listing.read_text())["packages"]
    for name, wanted in json.loads(MANIFEST.read_text())["devDependencies"].items():
        if installed.get(f"node_modules/{name}", {}).get("version") != wanted.rpartition("@")[2]:
            return False
    return True


def node_modules():
    folder = TOOLS / "runners"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(MANIFEST, folder)
    # lefthook's install script would write hooks into the repository around this folder.
    options = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
    install("runners", lambda: _is_installed(folder), "npm", "install", *options, cwd=folder)
    return folder / "node_modules"


def javascript(repo, script):
    repo.write("package.json", f'{{"scripts": {{"test": "{script}"}}}}')
    repo.write(".gitignore", "node_modules\n")
    (repo.root / "node_modules").symlink_to(node_modules())


def with_vitest_and_fast_check(repo):
    """A scratch checkout copies `node_modules`, which takes no time if that holds only links."""
    repo.write("package.json", '{"scripts": {"test": "vitest"}}')
    repo.write(".gitignore", "node_modules\n")
    (repo.root / "node_modules").mkdir()
    for package in ("vitest", "fast-check", "@fast-check"):
        (repo.root / "node_modules" / package).symlink_to(node_modules() / package)
