"""`delta`: plays a document's renames, removals, restatements and additions against the document that it amends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcheck.checks.amended import Named, document_at, named, renames, shared_path
from pcheck.checks.context import Context
from pcheck.checks.queries import Finder, name_key
from pcheck.checks.records import read_record
from pcheck.checks.rules import apply_rule
from pcheck.formats import patterns
from pcheck.formats.document import Document, Part
from pcheck.formats.wording import count, excerpt, nearest, series
from pcheck.model.checks.amending import Delta
from pcheck.model.report import Finding, Judge, Place, Result, Severity
from pcheck.model.rules import Query

# Finding a near match is slow, so it is done for the first faults only.
_MOST_SUGGESTIONS = 20


@dataclass(frozen=True)
class _Operations:
    document: Document
    renames: list[tuple[Named, Named]]
    removes: list[Named]
    restates: list[Named]
    adds: list[Named]

    @property
    def touched(self) -> list[Named]:
        return [*(side for pair in self.renames for side in pair), *self.removes, *self.restates, *self.adds]

    @property
    def added_names(self) -> set[str]:
        return {name_key(entry.name) for entry in self.adds}


def delta(name: str, check: Delta, context: Context) -> Result:
    findings: list[Finding] = []
    awaited: list[tuple[Place, Named, str]] = []
    for document in context.documents(check):
        shared = shared_path(check, document, context)
        operations = _operations(check, document, context)
        rivals = list(_rivals(check, document, shared, context))
        merge = _Merge(check, operations, rivals, f"{check.amends}/{shared}", context)
        merge.play(name)
        findings += merge.findings
        awaited += [(document.place(entry.part), entry, path) for entry, path in merge.awaited]
        if not check.merges_now:
            findings += _overlaps(operations, rivals)
    if check.merges_now and awaited:
        place, entry, path = awaited[0]
        message = f'"{excerpt(entry.name)}" is not in {check.amends} until {path} is merged'
        findings.append(
            Finding("awaited-change", place, message, "Merge that change first.", about=entry.name)
        )
    if not findings:
        return Result(name, Judge.RULE, f"Every change applies to {check.amends}")
    return Result(
        name, Judge.RULE, f"{count(len(findings), 'conflict')} with other documents", tuple(findings)
    )


def _find(query: Query | None, check: Delta, finder: Finder) -> list[Named]:
    return [named(part, check, finder) for part in finder.find(query)] if query else []


def _operations(check: Delta, document: Document, context: Context) -> _Operations:
    finder = Finder(document, context)
    return _Operations(
        document,
        renames(check, finder),
        removes=_find(check.removes, check, finder),
        restates=_find(check.restates, check, finder),
        adds=_find(check.adds, check, finder),
    )


def _rivals(check: Delta, document: Document, shared: str, context: Context) -> Iterator[_Operations]:
    """What other open projects do to the same original."""
    ignored = [f"{pattern}/**" for pattern in context.protocol.ignore]
    for folder in context.find(check.rivals) if check.rivals else ():
        path = f"{folder}/{shared}"
        if (
            path != document.path
            and not patterns.matches(ignored, path)
            and (rival := document_at(path, context))
        ):
            yield _operations(check, rival, context)


def _overlaps(operations: _Operations, rivals: list[_Operations]) -> Iterator[Finding]:
    """The sections that another open project changes too. One agreement settles them all, so it is one finding.

    To change what the other one adds is to build on it, which is no contest.
    """
    others: dict[str, dict[str, None]] = {}
    for rival in rivals:
        built_on = operations.added_names ^ rival.added_names
        for key in {name_key(entry.name) for entry in rival.touched} - built_on:
            others.setdefault(key, {})[rival.document.path] = None
    contested = {name_key(each.name): each for each in operations.touched if name_key(each.name) in others}
    if not contested:
        return
    first, *rest = contested.values()
    subject = f'"{excerpt(first.name)}"' + (f" and {len(rest)} more here are" if rest else " is")
    paths = dict.fromkeys(path for name in contested for path in others[name])
    yield Finding(
        "overlapping-change",
        operations.document.place(first.part),
        f"{subject} also changed by {series(paths, most=3)}",
        "The one that is merged last wins. Agree on an order, and base the later one on the earlier.",
        about=first.name,
        severity=Severity.WARNING,
        related=tuple((operations.document.place(each.part), "This is changed there too") for each in rest),
    )


def _body(document: Document, part: Part) -> list[str]:
    """The words under a heading, whatever their spacing."""
    return document.words[part.head : part.end].split()


class _Merge:
    """The sections of one original, as each operation leaves them. One that has been applied already is no fault."""

    def __init__(
        self, check: Delta, operations: _Operations, rivals: list[_Operations], path: str, context: Context
    ) -> None:
        self._check, self._operations, self._path, self._context = check, operations, path, context
        self._original = document_at(path, context)
        self._sections: dict[str, Part] = {}
        self._spellings: dict[str, str] = {}
        """The name of each section, by its form without case and spacing."""
        self._replaced: list[Part] = []
        self._misplaced: set[str] | None = None
        self._added_by = {name: rival.document.path for rival in rivals for name in rival.added_names}
        self.findings: list[Finding] = []
        self.awaited: list[tuple[Named, str]] = []
        """The sections that are missing only until a rival adds them, with the path of that rival."""
        if self._original:
            for entry in reversed(_find(check.entries, check, Finder(self._original, context))):
                self._put(entry.name, entry.part)

    def play(self, check_name: str) -> None:
        operations = self._operations
        for old, new in operations.renames:
            self._rename(old, new)
        for entry in operations.removes:
            self._remove(entry)
        for entry in operations.restates:
            if entry.name in self._sections:
                self._replaced.append(self._sections[entry.name])
            else:
                self._report_missing(entry)
        for entry in operations.adds:
            self._add(entry)
        if operations.removes and not (self._sections or operations.adds):
            self._check_emptying(operations.removes[-1])
        elif self._original:
            self._check_original(self._original, check_name)

    def _put(self, name: str, part: Part) -> None:
        self._sections[name] = part
        self._spellings[name_key(name)] = name

    def _take(self, name: str) -> Part:
        self._spellings.pop(name_key(name), None)
        return self._sections.pop(name)

    def _spelling_of(self, entry: Named) -> str | None:
        """The name of the section that is called the same, but perhaps for case and spacing."""
        return entry.name if entry.name in self._sections else self._spellings.get(name_key(entry.name))

    def _rename(self, old: Named, new: Named) -> None:
        if old.name in self._sections:
            part = self._take(old.name)
            if self._spelling_of(new):
                self._report_taken(new)
            self._put(new.name, part)
        elif new.name not in self._sections or self._spelling_of(old) not in (None, new.name):
            self._report_missing(old)

    def _remove(self, entry: Named) -> None:
        if entry.name in self._sections:
            self._replaced.append(self._take(entry.name))
        else:
            # It may have been removed already, unless it is there in another spelling.
            self._report_missing(entry, Severity.ERROR if self._spelling_of(entry) else Severity.WARNING)

    def _add(self, entry: Named) -> None:
        if self._original is None or self._spelling_of(entry) is None:
            return
        there = self._sections.get(entry.name)
        if there is None or _body(self._original, there) != _body(self._operations.document, entry.part):
            self._report_taken(entry)

    def _check_emptying(self, last: Named) -> None:
        record = self._check.may_empty_if
        if self._replaced and record and not read_record(record, self._context):
            fix = (
                f'If that is meant, set "{record.key}" in {record.file}.'
                if record.key
                else f"Create {record.file}."
            )
            self._report("nothing-left", last, f"This leaves nothing in {self._path}", fix)

    def _check_original(self, original: Document, check_name: str) -> None:
        """A fault in a section that is replaced or removed goes with it."""
        if not self._check.original_rule:
            return
        gone = {original.place(part).line for part in self._replaced}
        for fault in apply_rule(check_name, self._check.original_rule, [original], self._context).findings:
            if fault.severity is Severity.ERROR and fault.place.line not in gone:
                message = (
                    f"This cannot be merged into {self._path}, which has a fault on line {fault.place.line}"
                )
                finding = Finding(
                    "faulty-original", self._operations.document.top, f"{message}: {fault.message}"
                )
                self.findings.append(replace(finding, fix=fault.fix, related=((fault.place, fault.message),)))
                return

    def _report_missing(self, entry: Named, severity: Severity = Severity.ERROR) -> None:
        if not self._spelling_of(entry) and (path := self._added_by.get(name_key(entry.name))):
            if severity is Severity.ERROR:
                self.awaited.append((entry, path))
            return
        if self._original and self._is_misplaced(entry, self._original):
            return  # That is a fault of the original.
        if self._original is None and any(each.severity is Severity.ERROR for each in self.findings):
            return  # That the whole original is missing has been said.
        message = f'"{excerpt(entry.name)}" is not in {self._path}'
        fix = "Use the name that it has there. If it is new, add it instead, or first merge the change that does."
        if self._original is None:
            message += ", which does not exist"
            fix = "Move this file to the path of the document that has it. If it is new, add it instead."
        elif spelling := self._spelling_of(entry):
            fix = f'Spell it exactly as it is there: "{spelling}".'
        elif len(self.findings) < _MOST_SUGGESTIONS and (
            close := nearest(entry.name, list(self._sections), 1)
        ):
            fix = f'Did you mean "{close[0]}"? If it is new, add it instead.'
        self._report("missing-target", entry, message, fix, severity)

    def _is_misplaced(self, entry: Named, original: Document) -> bool:
        """Whether the original has such a section, but not where its entries are looked for."""
        if self._misplaced is None:
            finder = Finder(original, self._context)
            names = {named(section, self._check, finder).name for section, _ in original.headings}
            self._misplaced = names - {each.name for each in _find(self._check.entries, self._check, finder)}
        return entry.name in self._misplaced

    def _report_taken(self, entry: Named) -> None:
        message = f'{self._path} already has "{excerpt(self._spelling_of(entry) or entry.name)}"'
        self._report("name-taken", entry, message, "Modify the one that is there, or choose another name.")

    def _report(
        self, rule: str, entry: Named, message: str, fix: str, severity: Severity = Severity.ERROR
    ) -> None:
        place = self._operations.document.place(entry.part)
        self.findings.append(Finding(rule, place, message, fix, about=entry.name, severity=severity))
