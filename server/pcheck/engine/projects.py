"""Which projects there are, which one is meant, and which protocol it follows."""

import re
from dataclasses import dataclass, replace

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.queries import Finder
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.patterns import project_key
from pcheck.formats.regexes import RegexError
from pcheck.formats.wording import nearest, quoted, series
from pcheck.model.errors import PcheckError
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import Protocol
from pcheck.model.rules import Query

_PROTOCOL_FIELD = Query(field=("protocol",), inside=("preamble", "metadata"))


@dataclass(frozen=True)
class Subject:
    """What one report is about. With no project, only the checks that need none apply."""

    protocol: Protocol
    project: str | None


def _natural(text: str) -> list[tuple[int, str]]:
    return [
        (len(part) if part.isdecimal() else 99, part) for part in re.findall(r"\d+|\D+", project_key(text))
    ]


def _words(text: str) -> str:
    return f" {' '.join(re.split(r'[/_ -]+', project_key(text)))} "


class Projects:
    def __init__(self, workspace: Workspace, protocols: list[Protocol]) -> None:
        self._workspace = workspace
        self.protocols = protocols

    def all(self) -> list[Subject]:
        """Every project; or each protocol alone, where none has any."""
        subjects = [subject for project in self.ids() for subject in self._subjects(project)]
        alone = [Subject(p, None) for p in self.protocols if not p.project_patterns or not subjects]
        rank = {protocol: at for at, protocol in enumerate(self.protocols)}
        return sorted(subjects, key=lambda subject: rank[subject.protocol]) + (
            alone if subjects else alone[:1]
        )

    def ids(self, most: int | None = None) -> list[str]:
        found: dict[str, str] = {}
        for protocol, pattern in self._patterns():
            for path, project in self._workspace.files.walk(pattern):
                if project and self._counts(protocol, pattern, path):
                    found.setdefault(project_key(project), project)
                if most and len(found) >= most:
                    break
        return sorted(found.values(), key=_natural)

    def named(self, project: str) -> Subject:
        if subjects := self._subjects(project):
            return subjects[0]
        ids = self.ids()
        if self._is_folder_layout() and (starting := self._starting_with(project, ids)):
            if len(starting) > 1:
                raise PcheckError(f'project "{project}" could be {quoted(starting)}')
            return self._subjects(starting[0])[0]
        # Where there is nothing to confuse it with, or the branch agrees, it is a project yet to be written.
        if re.fullmatch(r"[^/\\.][^/\\]*", project) and (not ids or self.branch_names(project)):
            return Subject(self._by_branch(self.protocols) or self.protocols[0], project)
        close = nearest(project, ids, 5)
        known = f"did you mean {quoted(close)}?" if close else f"the projects are {series(ids) or 'none'}"
        raise PcheckError(f'unknown project "{project}"; {known}')

    def of_path(self, path: str) -> Subject | None:
        for protocol in self.protocols:
            for pattern in (*protocol.documents, *protocol.project_patterns):
                project = patterns.capture(f"{pattern}/**", path)
                for subject in self._subjects(project) if project else ():
                    if patterns.matches((*subject.protocol.documents, *self._below(subject)), path):
                        return subject
        return None

    def current(self) -> Subject:
        """The branch's project, else the only one, else none."""
        branch = self._workspace.branch or ""
        tails = [branch[match.start() :] for match in re.finditer(r"(?<![^/])\w", branch)]
        tails += [re.sub(r"^[^\W\d_]+[_-]", "", tail) for tail in tails]  # As in `spir-7-export`.
        heads = [tail[: match.end()] for tail in tails for match in re.finditer(r"\w(?=[/_-]|$)", tail)]
        pointed = self._by_branch(self.protocols)
        for name in sorted(heads, key=len, reverse=True):
            subjects = [s for s in self._subjects(name, exact=True) if pointed in (None, s.protocol)]
            if subjects:
                return subjects[0]
        number = next((name for name in heads if name.isdecimal()), None)
        if pointed and number:
            return Subject(pointed, number)
        ids = self.ids(most=2)
        if len(ids) == 1 and not pointed:
            return self._subjects(ids[0])[0]
        if (
            number
            and self._is_folder_layout()
            and len(starting := self._starting_with(number, self.ids())) == 1
        ):
            return self._subjects(starting[0])[0]
        return Subject(pointed or self.protocols[0], ids[0] if len(ids) == 1 else None)

    def _patterns(self) -> list[tuple[Protocol, str]]:
        by_pattern = {pattern: p for p in reversed(self.protocols) for pattern in p.project_patterns}
        ordered = dict.fromkeys(pattern for p in self.protocols for pattern in p.project_patterns)
        return [(by_pattern[pattern], pattern) for pattern in ordered]

    def _counts(self, protocol: Protocol, pattern: str, path: str) -> bool:
        if pattern.endswith("/") and not self._workspace.files.is_folder(path):
            return False
        return not patterns.matches(protocol.ignore, path)

    def _subjects(self, project: str, *, exact: bool = False) -> list[Subject]:
        """Protocols that find a project at the same path compete for it; other layouts may reuse its id."""
        rivals: dict[tuple[str, str], list[Protocol]] = {}
        for protocol in self.protocols:
            for pattern in protocol.project_patterns:
                matches = self._workspace.files.walk(pattern, project, exact=exact)
                if match := next((m for m in matches if self._counts(protocol, pattern, m[0])), None):
                    rivals.setdefault((match[0], match[1] or project), []).append(protocol)
                    break
        subjects = [Subject(self._choose(group, spelt), spelt) for (_, spelt), group in rivals.items()]
        pointed = self._by_branch([subject.protocol for subject in subjects]) if len(subjects) > 1 else None
        return sorted(subjects, key=lambda subject: subject.protocol is not pointed)

    def _choose(self, rivals: list[Protocol], project: str) -> Protocol:
        if len(rivals) == 1:
            return rivals[0]
        if self.branch_names(project) and (pointed := self._by_branch(rivals)):
            return pointed
        context = Context(self._workspace.files, rivals[0], project)
        try:
            for document in map(context.document, context.paths[:1]):
                for rival in rivals:
                    if rival.claims and Finder(document, replace(context, protocol=rival)).find(rival.claims):
                        return rival
                for field in Finder(document, context).find(_PROTOCOL_FIELD):
                    value = _words(re.split("[:|]", document.label(field), maxsplit=1)[-1].strip())
                    if named := next(
                        (p for p in rivals if not p.claims and value.startswith(_words(p.name))), None
                    ):
                        return named
        except (UndecidedError, RegexError):
            pass  # The project's checks will say what is wrong with the document.
        return rivals[0]

    def _by_branch(self, protocols: list[Protocol]) -> Protocol | None:
        """`tick/7-limits` and `builder/bugfix-12` point to a protocol; `feature/12-tick-marks` does not."""
        branch = protocol_key(self._workspace.branch or "")
        named = (
            p for p in protocols if re.search(rf"(^|/){re.escape(protocol_key(p.name))}([/_]|$)", branch)
        )
        return next(named, None)

    def branch_names(self, project: str) -> bool:
        return _words(project) in _words(self._workspace.branch or "")

    def _is_folder_layout(self) -> bool:
        return any("{project}/" in pattern for _, pattern in self._patterns())

    @staticmethod
    def _below(subject: Subject) -> list[str]:
        return [f"{pattern}/**" for pattern in subject.protocol.project_patterns]

    @staticmethod
    def _starting_with(prefix: str, ids: list[str]) -> list[str]:
        """`1` is `001-export` rather than `010-import`, and whole words win over parts of one."""
        by_words = [project for project in ids if _words(project).startswith(_words(prefix))]
        return by_words or [project for project in ids if project.casefold().startswith(prefix.casefold())]
