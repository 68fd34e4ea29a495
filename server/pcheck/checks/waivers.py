"""Applies a project's waivers to its findings, and warns of those that waive nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pcheck.formats import regexes
from pcheck.formats.waivers import Target, Waiver, read_waivers
from pcheck.formats.wording import suggestion
from pcheck.host.files import Files
from pcheck.model.check_types import Check
from pcheck.model.errors import UnreadableError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Severity, Waived

_FORM = "Write it as `pcheck-ignore CHECK: the reason`."


def is_about_approval(check: Check, protocol: Protocol) -> bool:
    if check.is_approval is not None:
        return check.is_approval
    return regexes.is_found(regexes.expand("{asks_approval}", protocol.terms), check.asks or "")


def can_waive(protocol: Protocol, name: str) -> bool:
    check = protocol.checks[name]
    return check.can_be_waived and check.waivable and not is_about_approval(check, protocol)


class Waivers:
    """For one report. It remembers which were used."""

    def __init__(self, files: Files, protocol: Protocol) -> None:
        self._files = files
        self._protocol = protocol
        self._by_line: dict[str, dict[int | None, list[Waiver]]] = {}
        self._used: set[tuple[Waiver, Target]] = set()
        self._warned_of: set[Waiver] = set()
        self.waived: dict[str, list[Waived]] = defaultdict(list)

    def sets_aside(self, check: str, finding: Finding, documents: Iterable[str] = ()) -> bool:
        """Whether a waiver covers the finding. A floating one can also be waived in any of `documents`."""
        place = finding.place
        lines = self._in_file(place.path)
        candidates = [
            waiver
            for line in (*range(place.line, place.end_line + 1), None)
            for waiver in lines.get(line, ())
        ]
        if finding.floating:
            candidates += [waiver for path in documents for waiver in self._in_file(path).get(None, ())]
        if not candidates or not can_waive(self._protocol, check):
            return False
        for waiver in candidates:
            for target in waiver.targets:
                if waiver.reason and target.check == check and target.rule in (None, finding.rule):
                    self._used.add((waiver, target))
                    self.waived[check].append(Waived(finding, waiver.reason))
                    return True
        return False

    def warnings(self, check: str, paths: Iterable[str], *, were_tried: bool) -> Iterator[Finding]:
        """About the waivers in these files that name the check, or that name none. Unless they `were_tried` against
        the check's own findings, none can be called unused."""
        for waiver in (each for path in paths for line in self._in_file(path).values() for each in line):
            if waiver not in self._warned_of:
                self._warned_of.add(waiver)
                yield from self._misdirected(waiver)
            for target in (each for each in waiver.targets if each.check == check):
                if not can_waive(self._protocol, check):
                    continue
                if not waiver.reason:
                    yield _warning(
                        "waiver-without-reason", waiver, "A waiver with no reason waives nothing", _FORM
                    )
                elif were_tried and (waiver, target) not in self._used:
                    where = "in this file" if waiver.line is None else f"on line {waiver.line}"
                    message = f"This waiver is unused: {target} finds nothing {where}"
                    fix = (
                        "Remove it."
                        if waiver.line is None
                        else "Remove it, or move it to the finding's line."
                    )
                    yield replace(
                        _warning("unused-waiver", waiver, message, fix), replacement=_removal(waiver)
                    )

    def _misdirected(self, waiver: Waiver) -> Iterator[Finding]:
        """The first check to read the file says this, since the check that is named could not."""
        checks = self._protocol.checks
        if not waiver.targets:
            yield _warning("waiver-of-unknown-check", waiver, "This waiver names no check", _FORM)
        # With no colon, the words of the reason look like further names. That it lacks one is said elsewhere.
        for target in waiver.targets if waiver.reason else waiver.targets[:1]:
            if target.check not in checks:
                message = f'This waiver names the unknown check "{target.check}"{suggestion(target.check, checks, 1)}'
                yield _warning("waiver-of-unknown-check", waiver, message, _FORM)
            elif not can_waive(self._protocol, target.check):
                message = f"{target.check} cannot be waived, so this waives nothing"
                yield _warning("waiver-not-allowed", waiver, message, "Remove it, and make the check pass.")

    def _in_file(self, path: str) -> dict[int | None, list[Waiver]]:
        if path not in self._by_line:
            lines = self._by_line[path] = {}
            try:
                waivers = read_waivers(self._files.read(path))
            except UnreadableError:
                waivers = ()
            for waiver in waivers:
                lines.setdefault(waiver.line, []).append(waiver)
        return self._by_line[path]


def _removal(waiver: Waiver) -> str | None:
    """One that names several checks may still be needed for another."""
    return "" if len(waiver.targets) == 1 else None


def _warning(rule: str, waiver: Waiver, message: str, fix: str) -> Finding:
    return Finding(
        rule, waiver.place, message, fix, " ".join(map(str, waiver.targets)), severity=Severity.WARNING
    )
