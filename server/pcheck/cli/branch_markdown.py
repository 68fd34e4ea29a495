"""A branch's verdict, as the summary that its reviewer reads. Every word of the user's is escaped_for_posting."""

from collections.abc import Iterator, Sequence

from pcheck import api
from pcheck.cli import branch_text
from pcheck.formats.escaping import code_span, escaped_for_posting, fenced
from pcheck.formats.wording import count, excerpt, sentence
from pcheck.model.report import Place

# GitHub drops a summary of over 1 MiB.
_MOST_ROWS = 200
_MOST_CHARACTERS = 500
_MOST_DIFF_LINES = 200


def summary(verdict: api.BranchVerdict) -> str:
    findings = verdict.every_finding
    blocks = [
        f"## {verdict.outcome.mark} pcheck: {branch_text.headline(verdict)}",
        escaped_for_posting(branch_text.base_words(verdict)),
        _projects(verdict.projects),
    ]
    for title, members in branch_text.groups(findings).items():
        blocks += [f"### {title}", _list([_finding(each, with_fix=True) for each in members])]
    blocks += _decisions(verdict.decisions)
    if verdict.requirements:
        blocks += ["### Requirements touched", _list([_requirement(each) for each in verdict.requirements])]
    if verdict.base:
        blocks += ["### Proof", *_proof(verdict)]
    if old := branch_text.old_findings(findings):
        blocks += [
            f"### Already on the base: {count(len(old), 'finding')}, failing nothing",
            _list([_finding(each, with_fix=False) for each in old]),
        ]
    return "\n\n".join(filter(None, blocks))


def _projects(projects: Sequence[api.ProjectVerdict]) -> str:
    if not projects:
        return ""
    rows = ["| | Project | Protocol | On this branch | Asked for |", "|---|---|---|---|---|"]
    for project in projects:
        report = project.report
        cells = (report.project or "", report.protocol, project.scope, branch_text.asked_of(project))
        rows.append(f"| {report.outcome.mark} | {' | '.join(map(escaped_for_posting, cells))} |")
    return "\n".join(rows)


def _finding(found: api.BranchFinding, *, with_fix: bool) -> str:
    finding = found.finding
    words = [_place(finding.place), code_span(found.check), _text(sentence(finding.message))]
    if found.blocks and not found.is_new:
        words.append("It is on the base too, but code needs it settled.")
    if with_fix and finding.fix:
        words.append(_text(finding.fix))
    return " ".join(filter(None, words))


def _decisions(decisions: Sequence[api.BranchDecision]) -> Iterator[str]:
    """None is ever left out."""
    if decisions:
        yield "### Waivers, reasons, sign-offs and protocol changes"
    for decision in decisions:
        where = f" {_place(decision.place)}" if decision.place else ""
        title = branch_text.DECISION_TITLES[decision.kind]
        yield f"- **{title}**{where} ({_text(decision.about)}): {_text(decision.text)}"
        if lines := decision.diff.splitlines():
            if len(lines) > _MOST_DIFF_LINES:
                lines[_MOST_DIFF_LINES:] = [f"and {count(len(lines) - _MOST_DIFF_LINES, 'more line')}"]
            yield fenced("\n".join(line[:_MOST_CHARACTERS] for line in lines), "diff")


def _requirement(requirement: api.TouchedRequirement) -> str:
    # The text usually opens with the id, perhaps after a label such as "Requirement:".
    before, found, after = requirement.text.partition(requirement.id)
    text = after.lstrip(" :") if found and len(before) < 20 else requirement.text
    name = f"{code_span(requirement.id)} {requirement.touch}"
    return f"{name}, {_place(requirement.place)}: {escaped_for_posting(excerpt(text, 200))}"


def _proof(verdict: api.BranchVerdict) -> Iterator[str]:
    proof = verdict.proof
    if not proof:
        yield branch_text.why_no_proof(verdict)
        return
    passed = f" {count(proof.passed, 'test')} passed." if proof.passed else ""
    yield f"{proof.outcome.mark} {_text(sentence(proof.summary))}{passed}"
    lists = {
        "From red to green": proof.red,
        "Older tests that fail on the new code": proof.broken,
        "Older tests that no longer run": proof.removed,
        "Failing before this branch": proof.already_failing,
        "Flaky": proof.flaky,
        "Line coverage was not measured for": proof.unmeasured,
    }
    for title, names in lists.items():
        if names:
            yield f"{title}:"
            yield _list([code_span(name) for name in names])
    if proof.output:
        yield fenced(proof.output)


def _list(items: list[str]) -> str:
    lines = [f"- {item}" for item in items[:_MOST_ROWS]]
    if len(items) > _MOST_ROWS:
        lines.append(f"- and {len(items) - _MOST_ROWS:,} more; `--format json` lists them all")
    return "\n".join(lines)


def _place(place: Place) -> str:
    return "" if place.path == "." else code_span(f"{place.path}:{place.line}")


def _text(words: str) -> str:
    return escaped_for_posting(excerpt(words, _MOST_CHARACTERS))
