"""Tells the findings that a branch brings from those that its base had."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from pcheck.checks.rules import clauses_of
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Result


@dataclass(frozen=True)
class _Identity:
    """What a fingerprint is made of, without the project's id and with today's path, so that a rename keeps it."""

    check: str
    rule: str
    path: str
    about: str


def new_findings(
    now: Iterable[Result],
    new_files: Files,
    before: Iterable[Result],
    old_files: Files,
    moves: Mapping[str, str],
) -> set[Finding]:
    """Where a file has the same fault several times, those on lines that the base has are the old ones."""
    old = [(identity, _line(old_files, finding)) for identity, finding in _identified(before, moves)]
    on_line, anywhere = Counter(old), Counter(identity for identity, _ in old)
    on_other_lines = []
    for identity, finding in _identified(now, {}):
        key = identity, _line(new_files, finding)
        if on_line[key] > 0:
            on_line[key] -= 1
            anywhere[identity] -= 1
        else:
            on_other_lines.append((identity, finding))
    new = set()
    for identity, finding in on_other_lines:
        anywhere[identity] -= 1
        if anywhere[identity] < 0:
            new.add(finding)
    return new


def without_repeats(result: Result, protocol: Protocol, new: set[Finding]) -> Result:
    """Some clauses report only a file's first fault. All were compared, so keep the first old and the first new one."""
    once = {
        clause.id for clause in clauses_of(protocol.checks[result.check].clauses, protocol) if clause.once
    }
    seen, kept = set(), []
    for finding in result.findings:
        kind = finding.rule, finding.place.path, finding in new
        if finding.rule not in once or kind not in seen:
            kept.append(finding)
        seen.add(kind)
    return replace(result, findings=tuple(kept))


def _identified(results: Iterable[Result], moves: Mapping[str, str]) -> Iterator[tuple[_Identity, Finding]]:
    for result in results:
        for finding in (*result.findings, *result.unlisted):
            path = "" if finding.floating else moves.get(finding.place.path, finding.place.path)
            yield _Identity(result.check, finding.rule, path, " ".join(finding.about.split())), finding


def _line(files: Files, finding: Finding) -> str:
    try:
        return "" if finding.floating else files.read(finding.place.path).line(finding.place.line).strip()
    except PcheckError:
        return ""
