"""A commit's files in a temporary folder, to be read. Tests are run in `testing/scratch.py` instead."""

import os
from pathlib import Path

from pcheck.host.git import Git, GitError

_DOCUMENT_SUFFIXES = (".md", ".markdown", ".yaml", ".yml")
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.splitIndex=false",
    "core.sparseCheckout=false",
    "core.fsmonitor=false",
)


def check_out(git: Git, commit: str, prefix: str, folder: Path) -> Path:
    """Makes `folder` a repository at the commit, which borrows the history of `git` and writes nothing there.

    Only the files under `prefix` are written. Returns their folder.
    """
    object_format = git.run("rev-parse", "--show-object-format")
    git.run("init", "-q", "--template=", f"--object-format={object_format}", str(folder))
    own = Git(folder, folder / ".git")
    (own.folder / "objects/info/alternates").write_bytes(os.fsencode(git.common_folder / "objects") + b"\n")
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    own.run(*settings, "update-ref", "--no-deref", "HEAD", commit)
    variables = {
        "GIT_INDEX_FILE": str(own.folder / "index"),
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_LFS_SKIP_SMUDGE": "1",  # Git LFS would download its files.
    }
    git.run(*settings, "read-tree", commit, variables=variables)
    paths = git.raw(*settings, "ls-files", "-z", "--", prefix or ".", variables=variables)
    try:
        where = f"--prefix={folder}/"
        git.run(*settings, "checkout-index", "-z", "--stdin", where, given=paths, variables=variables)
    except GitError:
        # A partial clone may lack large files. git has written all the others, and only documents are missed.
        unwritten = [path for path in os.fsdecode(paths).split("\0") if not os.path.lexists(folder / path)]
        if not unwritten or any(path.endswith(_DOCUMENT_SUFFIXES) for path in unwritten):
            raise
    (folder / prefix).mkdir(parents=True, exist_ok=True)
    return folder / prefix
