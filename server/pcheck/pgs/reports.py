"""The history as the four Markdown reports."""

import difflib
from collections.abc import Iterator, Sequence

from pcheck.formats.escaping import escaped, fenced, shell_line
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.decisions.deception import since_success
from pcheck.pgs.decisions.metrics import metrics
from pcheck.pgs.findings import inputs, measure_findings, next_of, offered, remedy, survivor_finding
from pcheck.pgs.model import Counterexample, DeceptionSeverity, FailureClass, RoundStatus
from pcheck.pgs.store import RoundHistory
from pcheck.pgs.suite import PropertySuite

BUGS, QUESTIONS = "implementation-bugs.md", "clarify-questions.md"


def replay_command(found: Counterexample) -> list[str]:
    return ["pcheck", "pgs", "run", "--seed", str(found.seed)]


def diffs(found: Counterexample, suite: PropertySuite) -> list[tuple[str, str]]:
    file = found.file
    before = (suite.source(file) or "").split("\n")
    return [
        (
            each.title,
            "\n".join(
                difflib.unified_diff(before, each.source.split("\n"), f"a/{file}", f"b/{file}", lineterm="")
            ),
        )
        for each in offered(found, suite)
    ]


def _table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *([escaped(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _entries(history: RoundHistory, suite: PropertySuite, kind: FailureClass) -> Iterator[str]:
    chosen = [each for each in history.open if each.kind is kind]
    for found in chosen:
        yield f"## {escaped(found.property)}"
        yield from ("Expected:", fenced(found.basis.text or found.reason))
        yield from ("Actual:", fenced(f"{inputs(found)}\n{found.trial.error}"))
        yield f"{escaped(remedy(found, suite))} Replay it with `{shell_line(replay_command(found))}`."
        yield from [f"The model's advice: {escaped(found.advice)}"] if found.advice else []
    yield from [] if chosen else ["None."]


def markdown_reports(history: RoundHistory, suite: PropertySuite) -> dict[str, str]:
    failing = {each.property: each.kind for each in history.open}
    properties = [
        (name, ", ".join(r.id for r in linked(prop, suite.requirements)[0]), failing.get(name, ""))
        for name, prop in suite.properties.items()
    ]
    rounds = [
        (number, each.status, len(each.counterexamples), ", ".join(d.type for d in each.deceptions))
        for number, each in enumerate(since_success(history.rounds), 1)
    ]
    last = history.rounds[-1]
    findings = [*measure_findings(last, suite), *(survivor_finding(each, suite) for each in last.survivors)]
    pages = {
        "properties.md": [
            "# Properties",
            _table(("Property", "Validates", "Open counterexample"), properties),
            f"Requirements with no property: {escaped(', '.join(last.uncovered)) or 'none'}.",
        ],
        "pgs-report.md": [
            "# PGS report",
            _table(("Round", "Status", "Open counterexamples", "Deceptions"), rounds),
            _table(
                ("Metric", "Value"), [(k.replace("_", " "), v) for k, v in metrics(history.rounds).items()]
            ),
            *(escaped(f"{each.place}: {each.message}.") for each in findings),
            f"Next: {escaped(hand_off(history, suite))}",
        ],
        QUESTIONS: ["# Questions for the spec", *_entries(history, suite, FailureClass.SPEC_AMBIGUITY)],
        BUGS: ["# Implementation bugs", *_entries(history, suite, FailureClass.IMPLEMENTATION_BUG)],
    }
    return {name: "\n\n".join(parts) + "\n" for name, parts in pages.items()}


def hand_off(history: RoundHistory, suite: PropertySuite) -> str:
    kinds = {each.kind for each in history.open}
    if not any(each.severity is DeceptionSeverity.HIGH for each in history.rounds[-1].deceptions):
        if FailureClass.SPEC_AMBIGUITY in kinds:
            return f"Have the spec's owner answer {QUESTIONS}."
        if FailureClass.IMPLEMENTATION_BUG in kinds:
            return f"Fix the code, as {BUGS} describes."
    if history.rounds[-1].status is RoundStatus.SUCCESS:
        return "Keep the properties in properties.md passing as you build the rest."
    return next_of(history, suite).title
