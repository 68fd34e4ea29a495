"""The history as JSON, and as the four Markdown reports."""

import difflib
from collections.abc import Iterator, Sequence

from pcheck.api.payloads import Json, next_json
from pcheck.formats.escaping import escaped, fenced
from pcheck.host.process import join
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.decisions.deception import since_success
from pcheck.pgs.decisions.metrics import metrics
from pcheck.pgs.findings import inputs, next_of, offered, remedy
from pcheck.pgs.loop import Solved
from pcheck.pgs.model import Counterexample, Ending, Kind
from pcheck.pgs.store import Past
from pcheck.pgs.suite import Survey

BUGS, QUESTIONS = "implementation-bugs.md", "clarify-questions.md"


def replay_command(found: Counterexample) -> list[str]:
    return ["pcheck", "pgs", "run", "--seed", str(found.seed)]


def diffs(found: Counterexample, survey: Survey) -> list[tuple[str, str]]:
    file = found.file
    before = (survey.source(file) or "").split("\n")
    return [
        (
            each.title,
            "\n".join(
                difflib.unified_diff(before, each.source.split("\n"), f"a/{file}", f"b/{file}", lineterm="")
            ),
        )
        for each in offered(found, survey)
    ]


def counterexample_json(found: Counterexample, survey: Survey) -> Json:
    return {
        "property": found.property,
        "requirements": found.basis.requirements,
        "arguments": found.trial.arguments,
        "class": found.kind,
        "confidence": found.confidence,
        "reason": found.reason,
        "decided_by": found.decided_by,
        "error": found.trial.error,
        "seed": found.seed,
        "replay": replay_command(found),
        "fix": remedy(found, survey),
        "model_class": found.opinion,
        "model_advice": found.advice,
        "resolutions": [{"title": title, "diff": diff} for title, diff in diffs(found, survey)],
    }


def solved_json(solved: Solved) -> Json:
    now = solved.past.rounds[-1]
    return {
        "status": solved.status,
        "iterations": solved.iterations,
        "counterexamples": [counterexample_json(each, solved.survey) for each in now.counterexamples],
        "deceptions": [vars(each) for each in now.deceptions],
        "problems": now.problems,
        "applied": solved.applied,
        "uncovered": now.uncovered,
        "metrics": metrics(solved.past.rounds),
        "next": next_json(next_of(solved.past, solved.survey)),
    }


def _table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *([escaped(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _entries(past: Past, survey: Survey, kind: Kind) -> Iterator[str]:
    chosen = [each for each in past.open if each.kind is kind]
    for found in chosen:
        yield f"## {escaped(found.property)}"
        yield from ("Expected:", fenced(found.basis.text or found.reason))
        yield from ("Actual:", fenced(f"{inputs(found)}\n{found.trial.error}"))
        yield f"{escaped(remedy(found, survey))} Replay it with `{join(replay_command(found))}`."
        yield from [f"The model's advice: {escaped(found.advice)}"] if found.advice else []
    yield from [] if chosen else ["None."]


def markdown_reports(past: Past, survey: Survey) -> dict[str, str]:
    failing = {each.property: each.kind for each in past.open}
    properties = [
        (name, ", ".join(r.id for r in linked(prop, survey.requirements)[0]), failing.get(name, ""))
        for name, prop in survey.properties.items()
    ]
    rounds = [
        (number, each.status, len(each.counterexamples), ", ".join(d.type for d in each.deceptions))
        for number, each in enumerate(since_success(past.rounds), 1)
    ]
    pages = {
        "properties.md": [
            "# Properties",
            _table(("Property", "Validates", "Open counterexample"), properties),
            f"Requirements with no property: {escaped(', '.join(past.rounds[-1].uncovered)) or 'none'}.",
        ],
        "pgs-report.md": [
            "# PGS report",
            _table(("Round", "Status", "Open counterexamples", "Deceptions"), rounds),
            _table(("Metric", "Value"), [(k.replace("_", " "), v) for k, v in metrics(past.rounds).items()]),
            f"Next: {escaped(hand_off(past, survey))}",
        ],
        QUESTIONS: ["# Questions for the spec", *_entries(past, survey, Kind.SPEC_AMBIGUITY)],
        BUGS: ["# Implementation bugs", *_entries(past, survey, Kind.IMPLEMENTATION_BUG)],
    }
    return {name: "\n\n".join(parts) + "\n" for name, parts in pages.items()}


def hand_off(past: Past, survey: Survey) -> str:
    kinds = {each.kind for each in past.open}
    if not any(each.severity == "HIGH" for each in past.rounds[-1].deceptions):
        if Kind.SPEC_AMBIGUITY in kinds:
            return f"Have the spec's owner answer {QUESTIONS}."
        if Kind.IMPLEMENTATION_BUG in kinds:
            return f"Fix the code, as {BUGS} describes."
    if past.rounds[-1].status is Ending.SUCCESS:
        return "Keep the properties in properties.md passing as you build the rest."
    return next_of(past, survey).title
