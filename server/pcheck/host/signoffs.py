"""Sign-offs, in .pcheck/signoffs: one file to a project, to be committed and reviewed."""

import re
from dataclasses import asdict
from typing import Any

from pcheck.formats.patterns import project_key
from pcheck.formats.text import digest
from pcheck.host.files import Files
from pcheck.host.store import StoreError, cache_folder, damaged, locked, parse_json, write_json
from pcheck.model.verdicts import Signed, SignOff

VERSION = 1
FOLDER = ".pcheck/signoffs"


def signoff_path(project: str | None) -> str:
    """By the id's value, so that `7` and `0007` share a file; escaped, so that every system can hold it."""
    name = re.sub(r"[^\w.-]|^[._]", lambda match: f"%{ord(match[0]):02X}", project_key(project or ""))
    return f"{FOLDER}/{name or '_repository'}.json"


def _stored(files: Files, project: str | None) -> dict[str, Any]:
    path = signoff_path(project)
    files.watch(files.root / path)
    if not files.find(path):
        return {}
    if not files.is_inside(path):
        raise StoreError(f"{path} is a link to somewhere outside the root")
    stored = parse_json(files.root / path, files.read(path).content, VERSION).get("signoffs", {})
    if not isinstance(stored, dict):
        raise damaged(files.root / path, "it holds no sign-offs")
    return stored


def read_signoffs(files: Files, project: str | None) -> dict[str, SignOff]:
    try:
        return {check: _signoff(data) for check, data in _stored(files, project).items()}
    except TypeError:
        raise damaged(files.root / signoff_path(project), "a sign-off lacks a field") from None


def _signoff(data: Any) -> SignOff:
    match data:
        case {"approved": bool(approved), "by": str(by), "at": str(at), "files": list(files)}:
            signed = tuple(Signed(**each) for each in files)
            if all(isinstance(value, str) for each in signed for value in vars(each).values()):
                return SignOff(approved, by, at, data.get("reason"), data.get("question"), signed)
    raise TypeError


def write_signoff(files: Files, project: str | None, check: str, signoff: SignOff) -> str:
    path = signoff_path(project)
    if not files.is_inside(path):
        raise StoreError(f"{path} would be outside the root")
    # The lock lives elsewhere, so that it never shows up as an untracked file.
    with locked(cache_folder() / "locks" / digest(str(files.root))):
        now = Files(files.root)
        read_signoffs(now, project)
        signoffs = dict(sorted({**_stored(now, project), check: asdict(signoff)}.items()))
        write_json(files.root / path, VERSION, {"project": project, "signoffs": signoffs})
    return path


def approved_hashes(files: Files) -> set[str]:
    """Of every file that a person has signed off, for any check."""
    found = (
        parse_json(files.root / path, files.read(path).content, VERSION)
        for path in files.find(f"{FOLDER}/*.json")
    )
    signoffs = (signoff for data in found for signoff in read_signoffs(files, data.get("project")).values())
    return {file.sha256 for signoff in signoffs if signoff.approved for file in signoff.files}
