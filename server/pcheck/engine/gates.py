"""From the results of checks to the outcome of gates."""

from collections.abc import Callable, Iterable

from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import GateResult, Outcome, Result


def worst(outcomes: Iterable[Outcome]) -> Outcome:
    """A failure outranks an undecided check: there is something to fix either way."""
    return min(outcomes, key=(Outcome.FAIL, Outcome.UNDECIDED, Outcome.PASS).index, default=Outcome.PASS)


def best(outcomes: Iterable[Outcome]) -> Outcome:
    """An undecided alternative may yet pass, so it outranks a failed one."""
    return min(outcomes, key=(Outcome.PASS, Outcome.UNDECIDED, Outcome.FAIL).index, default=Outcome.PASS)


class Gates:
    """Decides each gate once, asking for the result of each check that it needs."""

    def __init__(
        self,
        protocol: Protocol,
        project: str | None,
        result_of: Callable[[str], Result],
        applies: Callable[[str], bool],
    ) -> None:
        self._protocol = protocol
        self._project = project
        self._result_of = result_of
        self._applies = applies
        self.decided: dict[str, GateResult] = {}

    def decide(self, name: str) -> GateResult:
        if name not in self.decided:
            self.decided[name] = self._decide(name)
        return self.decided[name]

    def _decide(self, name: str) -> GateResult:
        gate = self._protocol.gates[name]
        needed = [self._member(member) for member in gate.all if self._applies(member)]
        choices = [self._member(member) for member in gate.any if self._applies(member)]
        # An optional check closes no gate, but neither does it open one by failing.
        binding = [
            (outcome, blockers) for outcome, blockers in choices if blockers or outcome is Outcome.PASS
        ]
        needed = [(outcome, blockers) for outcome, blockers in needed if blockers]
        if (chosen := best(outcome for outcome, _ in binding)) is not Outcome.PASS:
            needed.append((chosen, tuple(check for _, blockers in binding for check in blockers)))
        outcome = worst(outcome for outcome, _ in needed)
        guidance = gate.guidance and {
            Outcome.PASS: gate.guidance.on_pass,
            Outcome.FAIL: gate.guidance.on_fail,
        }.get(outcome)
        return GateResult(
            name,
            outcome,
            self._protocol.checks_under(name),
            tuple(dict.fromkeys(check for _, blockers in needed for check in blockers)),
            guidance.replace(PROJECT, self._project or "ID") if guidance else None,
        )

    def _member(self, name: str) -> tuple[Outcome, tuple[str, ...]]:
        if name in self._protocol.gates:
            gate = self.decide(name)
            return gate.outcome, gate.blockers
        result = self._result_of(name)
        return result.outcome, () if result.optional or result.outcome is Outcome.PASS else (name,)
