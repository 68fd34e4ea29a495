"""From the results of checks to the outcome of gates."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pcheck.formats.wording import series
from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import GateResult, Next, Outcome, Result, worst


def best(outcomes: Iterable[Outcome]) -> Outcome:
    """An undecided alternative may yet pass, so it outranks a failed one."""
    return min(outcomes, key=(Outcome.PASS, Outcome.UNDECIDED, Outcome.FAIL).index, default=Outcome.PASS)


@dataclass(frozen=True)
class _Member:
    """What a check, a gate or a set of choices means for the gate that holds it."""

    outcome: Outcome
    blockers: tuple[str, ...] = ()
    optional: bool = False
    without_choice: Next | None = None


def _together(outcome: Outcome, members: list[_Member]) -> _Member:
    blockers = tuple(dict.fromkeys(check for member in members for check in member.blockers))
    step = next((member.without_choice for member in members if member.without_choice), None)
    return _Member(outcome, blockers, without_choice=step)


class Gates:
    """Decides each gate once, asking for the result of each check that it needs."""

    def __init__(
        self,
        protocol: Protocol,
        project: str | None,
        result_of: Callable[[str], Result],
        applies: Callable[[str], bool],
        *,
        only_outcomes: bool = False,
    ) -> None:
        """For `only_outcomes`, no result is asked of an optional check that a gate lists under `all`."""
        self._unasked = {name for name, check in protocol.checks.items() if only_outcomes and check.optional}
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
        members = [
            self._member(member)
            for member in gate.all
            if member not in self._unasked and self._applies(member)
        ]
        if gate.any:
            members.append(self._choice(name))
        closing = [member for member in members if member.outcome is not Outcome.PASS and not member.optional]
        whole = _together(worst(member.outcome for member in closing), closing)
        guidance = gate.guidance and {
            Outcome.PASS: gate.guidance.on_pass,
            Outcome.FAIL: gate.guidance.on_fail,
        }.get(whole.outcome)
        return GateResult(
            name,
            whole.outcome,
            self._protocol.checks_under(name),
            whole.blockers,
            self._filled(guidance) if guidance else None,
            whole.without_choice,
        )

    def _choice(self, name: str) -> _Member:
        """Only a member that passes satisfies a gate's `any`, even where every member is optional."""
        choices = [self._member(member) for member in self._protocol.gates[name].any if self._applies(member)]
        if not choices:
            return _Member(Outcome.UNDECIDED, without_choice=self._make_one_apply(name))
        if any(choice.outcome is Outcome.PASS for choice in choices):
            return _Member(Outcome.PASS)
        # An optional check is blamed only when there is no other way to open the gate.
        blamed = [choice for choice in choices if not choice.optional] or choices
        return _together(best(choice.outcome for choice in blamed), blamed)

    def _make_one_apply(self, name: str) -> Next:
        protocol, members = self._protocol, self._protocol.gates[name].any
        problem = f"{name} needs {series(members, 'or')} to pass, but none applies here."
        if self._project is None and any(map(protocol.needs_project, members)):
            return Next(f"{problem} Name a project with --project.")
        conditions = [(protocol.gates.get(member) or protocol.checks[member]).only_if for member in members]
        paths = dict.fromkeys(self._filled(" and ".join(patterns)) for patterns in conditions)
        return Next(f'{problem} Create {series(paths, "or")}, or give the gate its own "only_if".')

    def _member(self, name: str) -> _Member:
        if name in self._protocol.gates:
            gate = self.decide(name)
            return _Member(gate.outcome, gate.blockers, without_choice=gate.without_choice)
        result = self._result_of(name)
        return _Member(result.outcome, () if result.outcome is Outcome.PASS else (name,), result.optional)

    def _filled(self, text: str) -> str:
        return text.replace(PROJECT, self._project or "ID")
