"""The one thing to do next."""

from collections.abc import Collection, Sequence

from pcheck.formats.patterns import example_path
from pcheck.formats.wording import sentence, series
from pcheck.model.protocol import Protocol
from pcheck.model.report import GateResult, Next, Outcome, Result, outcome_of


def next_step(gate: GateResult | None, results: Sequence[Result], task_lists: Collection[str] = ()) -> Next:
    """`gate` is the first that is open, else the last; None where checks stand alone."""
    by_name = {result.check: result for result in results}
    if gate:
        blockers = [by_name[name] for name in gate.blockers]
    else:
        blockers = [
            result for result in results if result.outcome is not Outcome.PASS and not result.is_quiet
        ]
    if gate and gate.without_choice and not blockers:
        return gate.without_choice
    if not blockers:
        return Next(
            (gate and gate.guidance) or f"Nothing: {gate.id if gate else series(by_name, most=3)} passes."
        )
    # Edits come before sign-offs, which they would withdraw, and checks that only need running come last. Within each
    # kind, failures come first, since they are certain. A task list is started last, since it rests on the rest.
    result = min(
        blockers,
        key=lambda each: (
            each.deferred,
            each.awaits_signoff,
            each.outcome is not Outcome.FAIL,
            each.missing in task_lists,
        ),
    )
    if result.unlisted:
        result = next(other for other in results if other.missing == result.missing and not other.unlisted)
    finding = next(each for each in result.findings if outcome_of([each]) is result.outcome)
    message = sentence(finding.message.partition("\n")[0])
    title = finding.fix if result.missing and finding.fix else " ".join(filter(None, (message, finding.fix)))
    place = None if finding.place.path == "." else finding.place
    return Next(title, place, result.command, result.check, finding.scaffold, result.awaits_signoff)


def first_document(protocol: Protocol) -> str:
    return example_path(protocol.documents[0], "ID", "NAME") if protocol.documents else "its folder"
