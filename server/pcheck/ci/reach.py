"""Which of a project's gates its documents have reached."""

from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.checks.rules import clauses_of
from pcheck.ci.tasks import Task, read_tasks, task_lists
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.finish import is_finished
from pcheck.engine.projects import Subject
from pcheck.formats.text import is_markdown
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import PROJECT, TEST_COMMAND
from pcheck.model.report import Outcome

_OPEN_TASK = "unticked-task"
"""The clause by which the bundled rule `tasks_ticked` finds one."""


@dataclass(frozen=True)
class Version:
    """A project, as the base or the branch has it."""

    evaluation: Evaluation
    subject: Subject

    @cached_property
    def context(self) -> Context:
        return self.evaluation.context(self.subject)

    @cached_property
    def tasks(self) -> list[Task]:
        return read_tasks(self.context, task_lists(self.context))

    @cached_property
    def members(self) -> list[str]:
        """Its gates in the order of work, then the checks that no gate holds."""
        return self.evaluation.everything(self.subject)

    @cached_property
    def task_checks(self) -> list[str]:
        """The checks that fail for as long as a task is open."""
        protocol = self.subject.protocol
        return [
            name
            for name, check in protocol.checks.items()
            if any(clause.id == _OPEN_TASK for clause in clauses_of(check.clauses, protocol))
        ]

    @cached_property
    def final_gates(self) -> list[str]:
        """The gates for finished work: they ask that the tests pass, or that no task is open."""
        protocol = self.subject.protocol
        final = set(self.task_checks)
        for name, check in protocol.checks.items():
            if check.gives_test_results or TEST_COMMAND in (check.command_line or ""):
                final.add(name)
        return [member for member in self.members if final.intersection(protocol.checks_under(member))]

    @property
    def can_tell_finish(self) -> bool:
        stages = self.subject.protocol.stages
        return bool(self.task_checks or (stages and stages.finished))

    @cached_property
    def is_finished(self) -> bool:
        subject, evaluation = self.subject, self.evaluation
        if subject.project is None:
            return False
        checks = [name for name in self.task_checks if evaluation.applies(subject, name)]
        if self.tasks and checks and evaluation.report(subject, checks).outcome is Outcome.PASS:
            return True
        try:
            return is_finished(evaluation, subject, on_board=False)
        except PcheckError:
            return False  # A record that is damaged shows nothing.

    @cached_property
    def documents(self) -> dict[str, list[str]]:
        """For each member, the patterns of the documents that it is the first to require."""
        protocol, known = self.subject.protocol, set[str]()
        documents = {}
        for member in self.members:
            under = protocol.checks_under(member)
            checks = [check for name, check in protocol.checks.items() if name in under]
            # A checklist that is judged only if it is there does not show how far the work has come.
            required = [check for check in checks if not (check.optional or check.only_if)]
            if not known or member not in protocol.gates:
                required = required or checks
            read = dict.fromkeys(pattern for check in required for pattern in check.subjects or check.reads)
            # Nor does a file that all projects share, or a tool's status file, which is there from the start.
            own = [pattern for pattern in read if PROJECT in pattern or self.subject.project is None]
            written = [pattern for pattern in own if is_markdown(pattern)] or own
            if member in protocol.gates:
                written = [pattern for pattern in written if pattern not in known]
            documents[member] = written
            known.update(written)
        return documents

    def has(self, pattern: str) -> bool:
        return bool(self.context.find(pattern))

    @cached_property
    def reached(self) -> list[str]:
        """The members for which a document has been written, and the gates that only ask more of those documents."""
        protocol, reached, is_reached = self.subject.protocol, [], False
        for member, patterns in self.documents.items():
            if patterns or member not in protocol.gates:
                is_reached = any(map(self.has, patterns))
            elif member in self.final_gates or protocol.runs_command(member):
                is_reached = False
            if is_reached:
                reached.append(member)
        return reached

    @cached_property
    def not_yet_due(self) -> list[str]:
        """A task list that is yet to be written, where it shares its gate with a document that comes before it."""
        gates = [member for member in self.reached if member in self.subject.protocol.gates]
        patterns = self.documents[gates[-1]] if gates else []
        return [each for each in patterns if each in self.subject.protocol.tasks and not self.has(each)]
