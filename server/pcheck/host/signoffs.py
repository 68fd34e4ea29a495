"""Sign-offs, in .pcheck/signoffs, to be committed and reviewed.

Each has a file of its own, `PROJECT/CHECK.json`, so that two people or two branches who sign different checks never
meet in one file. Format 1 kept all of a project's in `PROJECT.json`; that is still read, and never rewritten.
"""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from pcheck.formats.patterns import project_key
from pcheck.host.files import Files
from pcheck.host.store import damaged, parse_json, write_json
from pcheck.model.errors import StoreError
from pcheck.model.verdicts import Signed, SignOff

VERSION = 2
FOLDER = ".pcheck/signoffs"


def _escaped(name: str) -> str:
    """A name that every system can hold."""
    return re.sub(r"[^\w.-]|^[._]", lambda match: f"%{ord(match[0]):02X}", name)


def _project_folder(project: str | None) -> str:
    """By the id's value, so that `7` and `0007` are one project."""
    return f"{FOLDER}/{_escaped(project_key(project or '')) or '_repository'}"


def signoff_path(project: str | None, check: str) -> str:
    return f"{_project_folder(project)}/{_escaped(check)}.json"


def is_signoff_of(project: str | None, path: str) -> bool:
    return path.startswith(f"{_project_folder(project)}/") or path == f"{_project_folder(project)}.json"


def read_signoff(files: Files, project: str | None, check: str) -> SignOff | None:
    """Where both formats hold one, the later counts."""
    paths = (signoff_path(project, check), f"{_project_folder(project)}.json")
    found = [signoff for path in paths if (signoff := signoffs_in(files, path).get(check))]
    return max(found, key=lambda signoff: signoff.at, default=None)


def write_signoff(files: Files, project: str | None, check: str, signoff: SignOff) -> str:
    path = signoff_path(project, check)
    if not files.is_inside(path):
        raise StoreError(f"{path} would be outside the root")
    read_signoff(Files(files.root), project, check)  # What cannot be read must not be written over.
    write_json(files.root / path, VERSION, {"project": project, "signoffs": {check: asdict(signoff)}})
    return path


def remove_signoff(files: Files, project: str | None, check: str) -> str:
    """Returns the file that held it."""
    path, first_format = signoff_path(project, check), f"{_project_folder(project)}.json"
    if check in signoffs_in(files, first_format):
        raise StoreError(f"{first_format} holds it among others; remove its entry there, or reject the check")
    if check not in signoffs_in(files, path):
        raise StoreError(f"{check} has no sign-off to withdraw")
    (files.root / path).unlink()
    return path


def all_signoffs(files: Files) -> Iterator[SignOff]:
    """Those in force, of every project."""
    projects = {path.removesuffix(".json") for path in files.find(f"{FOLDER}/*")}
    for folder in sorted(projects):
        latest: dict[str, SignOff] = {}
        for path in (f"{folder}.json", *files.find(f"{folder}/*.json")):
            for check, signoff in signoffs_in(files, path).items():
                if check not in latest or latest[check].at <= signoff.at:
                    latest[check] = signoff
        yield from latest.values()


def approved_hashes(files: Files) -> set[str]:
    """Of every file that a person has signed off, for any check."""
    return {file.sha256 for signoff in all_signoffs(files) if signoff.approved for file in signoff.files}


def signoffs_in(files: Files, path: str) -> dict[str, SignOff]:
    if path not in files.find(path):
        return {}
    if not files.is_inside(path):
        raise StoreError(f"{path} is a link to somewhere outside the root")
    stored = parse_json(files.root / path, files.read(path).content, VERSION).get("signoffs")
    if not isinstance(stored, dict):
        raise damaged(files.root / path, "it holds no sign-offs")
    try:
        return {check: _signoff(data) for check, data in stored.items()}
    except TypeError:
        raise damaged(files.root / path, "a sign-off lacks a field") from None


def _signoff(data: Any) -> SignOff:
    match data:
        case {"approved": bool(approved), "by": str(by), "at": str(at), "files": list(files)}:
            signed = tuple(Signed(**each) for each in files)
            if all(isinstance(value, str) for each in signed for value in vars(each).values()):
                return SignOff(approved, by, at, data.get("reason"), data.get("question"), signed)
    raise TypeError
