"""Path patterns: globs with `**`, `{a,b}` and a `{project}` that captures an id."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from pcheck.model.cached import cached_property
from pcheck.model.protocol import PROJECT

ANY_DEPTH = "**"
_MARKER = "\ue000"
_WILDCARD = re.compile(r"[*?[]")
# Where a wildcard follows, nothing else says where the id ends: `0071`, `secfix-1`, a date, or the first word.
_NUMBERED_ID = r"\d{4}-\d\d-\d\d|(?:[^\W\d_]+[-_])?\d+(?:\.\d+)*[a-z]?"
_LEADING_ID = f"{_NUMBERED_ID}|.+?"


@lru_cache(maxsize=4096)
def project_key(project: str) -> str:
    """Ids are equal when they differ only in case, Unicode form or leading zeros."""
    text = project if project.isascii() else unicodedata.normalize("NFC", project)
    return re.sub(r"(?<!\d)0+(?=\d)", "", text.casefold()) if "0" in text else text.casefold()


@dataclass(frozen=True)
class Segment:
    """The part of a pattern between two slashes. Letter case is ignored, as it is on macOS and Windows."""

    text: str

    @cached_property
    def is_literal(self) -> bool:
        return not _WILDCARD.search(self.text) and not self.has_project

    @cached_property
    def has_project(self) -> bool:
        return _MARKER in self.text

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        before, _, after = self.text.partition(_MARKER)
        if not self.has_project:
            return re.compile(fnmatch.translate(self.text), re.IGNORECASE)
        capture = _LEADING_ID if "*" in after else r"[^.].*"
        head = re.escape(before).replace(r"\*", ".*?").replace(r"\?", ".")
        tail = fnmatch.translate(after.replace(_MARKER, "*"))
        if after.startswith("-*") and not _WILDCARD.search(ending := after[2:]):
            # A number needs no name after it: `{project}-*.md` finds `0009.md`, but not `README.md`.
            head += f"(?P<alone>(?=(?:{_NUMBERED_ID}){re.escape(ending)}\\Z))?"
            tail = f"(?(alone){re.escape(ending)}\\Z|{tail})"
        return re.compile(f"(?!\\.){head}(?P<project>{capture}){tail}", re.IGNORECASE | re.DOTALL)

    def match(self, name: str) -> re.Match[str] | None:
        return self._regex.match(name if name.isascii() else unicodedata.normalize("NFC", name))

    def fits(self, name: str) -> bool:
        """Most segments are plain names, and compiling hundreds of them would slow every start."""
        if self.is_literal and name.isascii() and self.text.isascii():
            return name.lower() == self.text.lower()
        return self.match(name) is not None

    def for_project(self, project: str) -> "Segment":
        return Segment(self.text.replace(_MARKER, _WILDCARD.sub(r"[\g<0>]", project)))


@lru_cache(maxsize=2048)
def alternatives(pattern: str) -> tuple[tuple[Segment, ...], ...]:
    """The pattern's segments, once for each choice among its braces."""
    text = unicodedata.normalize("NFC", pattern).replace(PROJECT, _MARKER).replace("\\", "/")
    choices = [text]
    if "{" in text:
        import bracex

        try:
            choices = bracex.expand(text, limit=256)
        except bracex.ExpansionLimitException:
            raise ValueError("its braces give more than 256 alternatives") from None
    return tuple(
        tuple(Segment(part) for part in choice.split("/") if part not in ("", ".")) for choice in choices
    )


@lru_cache(maxsize=256)
def fixed_folders(pattern: str) -> tuple[str, ...]:
    """How a matching path can start: the pattern up to its first wildcard, for each choice among its braces."""
    fixed = (takewhile(lambda segment: segment.is_literal, choice) for choice in alternatives(pattern))
    return tuple("/".join(segment.text for segment in segments) for segments in fixed)


def fault(pattern: str) -> str | None:
    """Why a pattern cannot be used."""
    try:
        choices = alternatives(pattern)
    except ValueError as error:
        return str(error)
    if re.match(r"[/\\~]|[A-Za-z]:", pattern) or any(s.text == ".." for c in choices for s in c):
        return "it leaves the root; write a path relative to the root, without .."
    return None if choices and all(choices) else "it names no path"


@lru_cache(maxsize=8192)
def capture(pattern: str, path: str) -> str | None:
    """None if the path does not match; else the project's id in it, or "" if the pattern has no id."""
    names = path.split("/")
    found = (_capture(segments, names) for segments in _starting_with(pattern, names[0]))
    return next((project for project in found if project is not None), None)


def matches(patterns: Iterable[str], path: str) -> bool:
    *folders, name = path.split("/")
    return any(segment.fits(name) for segment in _names_matching_in(tuple(patterns), tuple(folders)))


@lru_cache(maxsize=4096)
def _names_matching_in(patterns: tuple[str, ...], folders: tuple[str, ...]) -> list[Segment]:
    """What a name in this folder must look like to match. It is worked out once, since folders hold many files."""
    endings = []
    for pattern in patterns:
        for segments in _starting_with(pattern, folders[0]) if folders else alternatives(pattern):
            while segments and segments[-1].text == ANY_DEPTH:
                if _capture(segments, list(folders)) is not None:
                    return [Segment("*")]
                segments = segments[:-1]
            if segments and _capture(segments[:-1], list(folders)) is not None:
                endings.append(segments[-1])
    return endings


@lru_cache(maxsize=8192)
def _starting_with(pattern: str, name: str) -> list[tuple[Segment, ...]]:
    """The alternatives that may match a path with this first name. Most paths of a repository share a few."""
    return [
        segments
        for segments in alternatives(pattern)
        if not segments or segments[0].text == ANY_DEPTH or segments[0].fits(name)
    ]


def _capture(segments: tuple[Segment, ...], names: list[str]) -> str | None:
    if segments and names and segments[-1].text != ANY_DEPTH and not segments[-1].fits(names[-1]):
        return None
    # Every position in the path that the segments so far can reach, with the id seen on the way there.
    reached = {0: ""}
    for segment in segments:
        if segment.text == ANY_DEPTH:
            first = min(reached)
            reached = {at: reached.get(at, reached[first]) for at in range(first, len(names) + 1)}
            continue
        places = [at for at in reached if at < len(names)]
        if segment.has_project:
            reached = {at + 1: match["project"] for at in places if (match := segment.match(names[at]))}
        else:
            reached = {at + 1: reached[at] for at in places if segment.fits(names[at])}
        if not reached:
            return None
    return reached.get(len(names))


def literal(path: str) -> str:
    """A pattern for this path. A brace cannot be escaped, so any character stands for it."""
    return re.sub(r"[{}]", "?", _WILDCARD.sub(r"[\g<0>]", path))


def for_group(pattern: str, project: str | None) -> str:
    """An id such as `billing/refunds` spans several folders, so it is written into the pattern."""
    if project and "/" in project.strip("/"):
        return pattern.replace(f"{PROJECT}/", f"{literal(project)}/")
    return pattern


def ids_around(pattern: str, path: str, *, grouped: bool) -> list[str]:
    """The id of the project that a path is, or is in. Where projects are grouped, each folder below may be one too."""
    project = capture(f"{pattern}/**", path)
    if not project:
        return []
    folders = path.partition(f"/{project}/")[2].split("/")[:-1] if grouped else []
    return ["/".join([project, *folders[:depth]]) for depth in range(len(folders) + 1)]


def without_companions(paths: list[str], companions: tuple[str, ...]) -> list[str]:
    """A document's own name may look like a companion's. Then its companions are those that add to that name."""
    if documents := [path for path in paths if not matches(companions, path)]:
        return documents
    stems = [path.rpartition(".")[0] for path in paths]
    return [
        path
        for path, stem in zip(paths, stems, strict=True)
        if not any(stem != other and stem.startswith(other) for other in stems)
    ]


def from_first_wildcard(pattern: str, path: str) -> str:
    """The end of a matching path that the pattern leaves open, or its last name if there is none."""
    segments = alternatives(pattern)[0]
    first = next((at for at, segment in enumerate(segments) if _WILDCARD.search(segment.text)), -1)
    return "/".join(path.split("/")[first:])


def example_path(pattern: str, project: str, slug: str) -> str:
    """A path that the pattern would match, for a file that is yet to be written."""
    parts = (segment.text for segment in alternatives(pattern)[0] if segment.text != ANY_DEPTH)
    return "/".join(parts).replace("*", slug, 1).replace("*", "001").replace(_MARKER, project)
