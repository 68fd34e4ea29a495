"""Keeps a repository and its user's config folder in one JSON file, and puts them back.

Text is kept as a list of lines and anything else in base64. Signed files are kept byte for byte.
"""

import base64
import json
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).with_name("state")
LEFT_OUT = {"node_modules", ".hypothesis", ".pytest_cache", "logs", "COMMIT_EDITMSG", ".gitconfig"}


def _local_paths(stage):
    """Hooks name the program's folder, and the trust list names the repository."""
    return {"<root>": str(stage.root), "<program folder>": str(stage.program.resolve().parent)}


def save(stage, name):
    files = {}
    for path in sorted([*stage.root.rglob("*"), *stage.home.rglob("*")]):
        relative = path.relative_to(stage.root.parent)
        if not path.is_file() or path.suffix == ".lock" or LEFT_OUT.intersection(relative.parts):
            continue
        try:
            text = path.read_bytes().decode("utf-8")
        except UnicodeDecodeError:
            files[relative.as_posix()] = base64.b64encode(path.read_bytes()).decode()
            continue
        if "hooks" in relative.parts or path.name == "trust.json":
            for placeholder, local in _local_paths(stage).items():
                text = text.replace(local, placeholder)
        for local in (tempfile.gettempdir(), stage.checkout, sys.base_prefix):
            assert f"{local}/" not in text, f"{relative} names {local}, a path of this machine"
        files[relative.as_posix()] = text.split("\n")
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text(json.dumps(files, indent=1, ensure_ascii=False) + "\n", "utf-8")


def restore(stage, name):
    for relative, content in json.loads((FOLDER / f"{name}.json").read_text("utf-8")).items():
        path = stage.root.parent / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_bytes(base64.b64decode(content))
            continue
        text = "\n".join(content)
        for placeholder, local in _local_paths(stage).items():
            text = text.replace(placeholder, local)
        path.write_bytes(text.encode())
        if path.parent.name == "hooks":
            path.chmod(0o755)
