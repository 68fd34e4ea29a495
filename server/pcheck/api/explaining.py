"""What a check asks, and why it came out as it did."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from pcheck.api import selection
from pcheck.api.workspaces import Folder, engine_options, open_for_git
from pcheck.checks.clauses import rule_id
from pcheck.checks.rules import clauses_of
from pcheck.checks.waivers import can_waive
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Projects
from pcheck.formats.wording import excerpt
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Result, Severity
from pcheck.model.rules import Clause, Query

_EFFECTS = {
    "require": "fails without",
    "forbid": "fails on",
    "pass_if": "passes on",
    "undecided_if": "abstains on",
}


@dataclass(frozen=True)
class ExplainedClause:
    rule: str
    summary: str
    """What it does, and what it looks for."""
    message: str | None
    severity: Severity


@dataclass(frozen=True)
class Ground:
    """A clause or fault that had a part in the outcome, and the words that it was about."""

    finding: Finding
    words: str
    effect: str
    """`passed`, `failed`, `undecided`, `warned` or `waived`."""
    waiver_reason: str | None = None


@dataclass(frozen=True)
class Explanation:
    protocol: Protocol
    check: str
    gates: tuple[str, ...]
    can_be_waived: bool
    clauses: tuple[ExplainedClause, ...]
    project: str | None = None
    result: Result | None = None
    grounds: tuple[Ground, ...] = ()


def explain(
    folder: Folder,
    check: str,
    *,
    project: str | None = None,
    protocol: str | None = None,
    trusted: bool = False,
) -> Explanation:
    """With a project, or for a check that needs none, it also gives the outcome. It runs nothing and asks no model."""
    workspace = open_for_git(folder, trusted=trusted)
    evaluation = Evaluation(workspace, engine_options())
    if project is None:
        having = selection.protocols_with(workspace, protocol, check)
        subject = Projects(workspace, having, is_forced=True).current()
    else:
        subject = selection.one_subject(evaluation, protocol, project, check)
    chosen = subject.protocol
    if check in chosen.gates:
        members = ", ".join(chosen.checks_under(check))
        raise PcheckError(f'"{check}" is a gate; explain one of its checks: {members}')
    result = None
    if project is not None or (not chosen.needs_project(check) and evaluation.applies(subject, check)):
        (result,) = evaluation.report(subject, [check]).checks
    return Explanation(
        chosen,
        check,
        tuple(name for name, gate in chosen.gates.items() if check in gate.members),
        can_waive(chosen, check),
        tuple(map(_explained, clauses_of(chosen.checks[check].clauses, chosen))),
        subject.project if project is not None else None,
        result,
        tuple(_grounds(result, workspace.files)) if result else (),
    )


def _explained(clause: Clause) -> ExplainedClause:
    kind = next(key for key in Clause.one_of if getattr(clause, key))
    if kind == "otherwise":
        summary = {"pass": "otherwise passes", "fail": "otherwise fails"}.get(
            str(clause.otherwise), "otherwise abstains"
        )
    else:
        effect = _EFFECTS[kind].replace("fails", "warns") if clause.severity == "warning" else _EFFECTS[kind]
        summary = f"{effect} {excerpt(_described(getattr(clause, kind)), 160)}"
    return ExplainedClause(rule_id(clause), summary, clause.message, Severity(clause.severity))


def _described(query: Query) -> str:
    """Much as it is written in checks.yaml."""
    parts = []
    for field in fields(query):
        value = getattr(query, field.name)
        if value == field.default:
            continue
        items = value if isinstance(value, tuple) else (value,)
        written = ", ".join(_described(each) if isinstance(each, Query) else str(each) for each in items)
        parts.append(
            f"{field.metadata.get('alias', field.name)}: {f'[{written}]' if len(items) > 1 else written}"
        )
    return "{" + ", ".join(parts) + "}"


def _grounds(result: Result, files: Files) -> Iterator[Ground]:
    if result.passed_by:
        yield Ground(result.passed_by, _words_of(result.passed_by, files), "passed")
    for finding in result.findings:
        effect = "undecided" if finding.is_doubt else "failed"
        words = _words_of(finding, files)
        yield Ground(finding, words, "warned" if finding.severity is Severity.WARNING else effect)
    for waived in result.waived:
        yield Ground(waived.finding, _words_of(waived.finding, files), "waived", waived.reason)


def _words_of(finding: Finding, files: Files) -> str:
    if finding.floating:
        return ""
    place = finding.place
    try:
        line = files.read(place.path).line(place.line)
    except UnreadableError:
        return ""
    return line[place.column - 1 : place.end_column - 1 if place.end_line == place.line else None]
