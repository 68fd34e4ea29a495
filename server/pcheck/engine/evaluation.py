"""Evaluates a subject's checks and gates into the one Report."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from pcheck.checks.answers import Answers
from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.evaluate import evaluate
from pcheck.checks.records import may_be_recorded, read_record
from pcheck.checks.ticks.search import Search
from pcheck.engine.gates import Gates
from pcheck.engine.guidance import first_document, next_step
from pcheck.engine.identity import with_fingerprints
from pcheck.engine.known_passes import KnownPasses
from pcheck.engine.options import Options as Options
from pcheck.engine.options import RunKey as RunKey
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.quiet import quieted
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import digest
from pcheck.formats.wording import count
from pcheck.host import models
from pcheck.host.compiled_rules import use_compiled_rules
from pcheck.host.observations import UNREPEATABLE
from pcheck.host.verdicts import Verdicts
from pcheck.model.check_types import Cost
from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.protocol import PROJECT_VARIABLE, TEST_COMMAND
from pcheck.model.report import Finding, GateResult, Judge, Next, Outcome, Report, Result, worst
from pcheck.model.verdicts import Question

logger = logging.getLogger(__name__)

RUNS = "runs"
"""The kind of lookup that asks for a command's earlier results."""


def run_key(subject: Subject, name: str) -> RunKey:
    protocol = subject.protocol
    check = protocol.checks[name]
    personal = (
        protocol.needs_project(name)
        or check.differs_by_project
        or any(PROJECT_VARIABLE in text for text in protocol.filled_in(check))
    )
    return name, check, protocol.test_command, subject.project if personal else None


class Evaluation:
    """One pass over a workspace. A command that several projects share runs once."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        use_compiled_rules()
        self.workspace = workspace
        self.options = options
        self._runs = dict(options.recalled)
        self.known_passes = options.known_passes or KnownPasses(workspace)
        self.answers = Answers(
            Verdicts(workspace.git), options.cache, dict(options.replies), workspace.files.observations
        )
        workspace.files.watch(self.answers.cache.folder)
        with_model = (options.model or options.model_in_background) and models.is_configured()
        self.search = Search(workspace.root, workspace.git, with_model=with_model)

    def context(self, subject: Subject) -> Context:
        workspace, options = self.workspace, self.options

        def changes() -> dict[str, str]:
            exempt, trees = workspace.catalog.for_cycle(subject.protocol.name).exempt, workspace.trees
            objects = trees.changed_objects(trees.head, trees.working())
            return {path: name for path, name in objects.items() if not patterns.matches(exempt, path)}

        return Context(
            workspace.files,
            subject.protocol,
            subject.project,
            options.cancel,
            self.answers,
            options.substitutes,
            changes if workspace.may_run_git and workspace.git else None,
            options.variables,
            lists_repeats=options.lists_repeats,
            search=self.search,
        )

    def applies(self, subject: Subject, member: str) -> bool:
        protocol = subject.protocol
        if subject.project is None and protocol.needs_project(member):
            return False
        record = protocol.checks[member].only_if_recorded if member in protocol.checks else None
        if record and not may_be_recorded(record, self.context(subject)):
            return False
        needed = (protocol.gates.get(member) or protocol.checks[member]).only_if
        if self._is_not_due(subject, member):
            return False
        return all(self.workspace.files.find(pattern, subject.project) for pattern in needed)

    def _is_not_due(self, subject: Subject, member: str) -> bool:
        """Whether its documents are missing, and the layout's tool does not expect them yet."""
        protocol = subject.protocol
        record = (protocol.gates.get(member) or protocol.checks[member]).needs_no_file_if
        if not record:
            return False
        context = self.context(subject)
        documents = (
            each for name in protocol.checks_under(member) for each in protocol.checks[name].subjects
        )
        try:
            return bool(read_record(record, context)) and not any(map(context.find, documents))
        except PcheckError:
            return False  # A record that cannot be read excuses nothing.

    def everything(self, subject: Subject) -> list[str]:
        """The gates that work must pass, then the checks that no gate holds. One choice of several is no must."""
        protocol = subject.protocol
        gated = {check for gate in protocol.gates for check in protocol.checks_under(gate)}
        choices = {member for gate in protocol.gates.values() for member in gate.any}
        required = (gate for gate in protocol.gates if gate not in choices)
        members = [*required, *(check for check in protocol.checks if check not in gated)]
        return [member for member in members if self.applies(subject, member)]

    def consult(self, wanted: Iterable[tuple[Subject, Sequence[str] | None]]) -> None:
        """Asks the model, in parallel, every question that these reports will need."""
        if not (self.options.model and models.is_configured()):
            return
        questions: list[Question] = []
        for subject, members in wanted:
            protocol, context = subject.protocol, self.context(subject)
            under = (
                name
                for member in members or self.everything(subject)
                for name in protocol.checks_under(member)
            )
            for name in dict.fromkeys(under):
                if protocol.checks[name].cost is Cost.MODEL and self.applies(subject, name):
                    questions += evaluate(name, context).unasked
        if batches := self.answers.batches(questions):
            with self.options.progress(f"Asking {batches[0][0].model}: {count(len(batches), 'request')}"):
                self.answers.ask(batches, self.options.cancel)

    def report(
        self, subject: Subject, members: Sequence[str] | None = None, *, until_open: bool = False
    ) -> Report:
        """`members` defaults to everything; `until_open` stops at the first gate that does not pass."""
        protocol, context = subject.protocol, self.context(subject)
        results: dict[str, Result] = {}

        def result_of(name: str) -> Result:
            if name not in results:
                if self.options.cancel.is_set():
                    raise CancelledError
                project = subject.project if protocol.needs_project(name) else None
                results[name] = with_fingerprints(self._result(subject, name, context), project)
                logger.debug("%s, %s: %s is %s", protocol.name, subject.project, name, results[name].outcome)
            return results[name]

        gates = Gates(protocol, subject.project, result_of, lambda member: self.applies(subject, member))
        outcomes: list[Outcome] = []
        gates_reached: list[GateResult] = []
        if not until_open:
            self.consult([(subject, members)])
        for member in self.everything(subject) if members is None else members:
            if until_open:
                self.consult([(subject, [member])])
            if member in protocol.gates:
                gates_reached.append(gates.decide(member))
                outcomes.append(gates_reached[-1].outcome)
                if until_open and outcomes[-1] is not Outcome.PASS:
                    break
            elif members is not None or not (protocol.gates or result_of(member).optional):
                outcomes.append(result_of(member).outcome)
            elif not until_open:
                result_of(member)
        decided = tuple(gates.decided.values())
        checks = quieted(list(results.values()), decided, members or (), protocol.checks)
        open_gate = next((gate for gate in gates_reached if gate.outcome is not Outcome.PASS), None)
        step = next_step(open_gate or next(reversed(gates_reached), None), checks, subject.protocol.tasks)
        if step.awaits_signoff and step.check and members is None:
            step = self._edit_before_signing(subject, step.check, results, context) or step
        awaits_project = subject.project is None and protocol.project_patterns and members is None
        if awaits_project and not Projects(self.workspace, [protocol]).ids(most=1):
            outcomes.append(Outcome.UNDECIDED)  # A mistyped pattern finds no project, and that must not pass.
            step = Next(f"Start a project by creating {first_document(protocol)}.")
        return Report(protocol.name, subject.project, worst(outcomes), decided, checks, step, open_gate)

    def outcome(self, subject: Subject, member: str) -> Outcome:
        """That of a report on one check or gate, without the work that only its findings need."""
        protocol, context = subject.protocol, self.context(subject)
        if member not in protocol.gates:
            return self.report(subject, [member]).outcome
        self.consult([(subject, [member])])
        result_of, applies = partial(self._result, subject, context=context), partial(self.applies, subject)
        return Gates(protocol, subject.project, result_of, applies, only_outcomes=True).decide(member).outcome

    def _edit_before_signing(
        self, subject: Subject, signed: str, known: dict[str, Result], context: Context
    ) -> Next | None:
        """What a later gate wants changed in the same documents, since that would withdraw the sign-off."""
        protocol = subject.protocol
        documents = set(protocol.checks[signed].subjects)
        needed = (name for gate in protocol.gates.values() for name in gate.all if name in protocol.checks)
        for name in dict.fromkeys(needed):
            check = protocol.checks[name]
            is_about_them = bool(check.reads) and documents.issuperset(check.reads)
            if is_about_them and not (check.optional or check.runs_command) and self.applies(subject, name):
                result = known.get(name) or self._result(subject, name, context)
                if result.outcome is Outcome.FAIL and not result.awaits_signoff:
                    return next_step(None, [result])
        return None

    def _result(self, subject: Subject, name: str, context: Context) -> Result:
        check = subject.protocol.checks[name]
        observations = self.workspace.files.observations
        if not check.runs_command:
            result = self._evaluate(name, context)
            # A check that could not be made may have timed out on a busy machine.
            if check.signs_changes or any(each.rule == UndecidedError.rule for each in result.findings):
                observations.note(UNREPEATABLE, None)
            return result
        key, again = run_key(subject, name), context.pcheck("check", name)
        if observations.is_recording:
            observations.note((RUNS, name), self.recalled(name))
        if key not in self._runs:
            if not self.options.commands:
                if known := self._known_pass(name, context):
                    return known
                home, message = context.home(name, of_project=False), f"{name} has not been run"
                finding = Finding("not-run", home, message, "Run it.", is_doubt=True, floating=True)
                return Result(
                    name, None, "Not run", (finding,), optional=check.optional, deferred=True, command=again
                )
            with self.options.progress(f"Running {name}"):
                self._runs[key] = self._evaluate(name, context)
        result = self._runs[key]
        home = context.home(name, of_project=False)
        findings = tuple(replace(f, place=home) if f.floating else f for f in result.findings)
        return replace(result, findings=findings, command=again if result.outcome is Outcome.FAIL else None)

    def _known_pass(self, name: str, context: Context) -> Result | None:
        """There is none for a cycle, whose steps each need a run of their own as evidence."""
        check = context.protocol.checks[name]
        if not (check.gives_test_results and self.options.cache) or context.protocol.evidence:
            return None
        if self.options.variables or not (run := self.known_passes.run_of(self._command(name, context))):
            return None
        reason = f"{run.summary}, in an earlier run on this content"
        return Result(name, Judge.COMMAND, reason, optional=check.optional, run=run)

    def recalled(self, name: str) -> str:
        """Changes when a command of this name has another result."""
        own = (repr(each) for each in self.options.recalled.items() if each[0][0] == name)
        return digest(self.known_passes.mark, *own)

    def _evaluate(self, name: str, context: Context) -> Result:
        check = context.protocol.checks[name]
        given = self.options.evaluators.get(check.type)
        evaluating = partial(evaluate, name, context, given and partial(given, self.workspace))
        if not check.gives_test_results or self.options.variables:  # The variables are a scratch checkout's.
            return evaluating()
        from pcheck.engine.results import keeping_result  # Slow to load, and most evaluations run no tests.

        return keeping_result(self.workspace, self._command(name, context), evaluating)

    def _command(self, name: str, context: Context) -> str:
        named = self.workspace.catalog.test_command(context.protocol) or TEST_COMMAND
        return context.fill((context.protocol.checks[name].command_line or "").replace(TEST_COMMAND, named))
