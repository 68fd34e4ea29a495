"""A protocol: one checks.yaml, with all that it inherits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pcheck.model.cached import cached_property
from pcheck.model.check_types import Check
from pcheck.model.keys import GateName, Glob, Keys, Member, Prose, ProtocolName, Shell, StepName
from pcheck.model.records import Pointer, Record, Stages
from pcheck.model.report import Place
from pcheck.model.rules import Clause, Query, Rule, TermPattern, term_choices
from pcheck.model.tracing import Traced
from pcheck.model.workflows import Workflows

ARCHIVES = "{archive,archived,_archive,_archived}"
"""What the folder of retired specs may be called."""
PROJECT = "{project}"
PROJECT_VARIABLE = "PCHECK_PROJECT"
TEST_COMMAND = "{test_command}"


@dataclass(frozen=True, kw_only=True)
class Guidance(Keys):
    """What to tell the user at a gate."""

    on_pass: Prose | None = field(default=None, metadata={"alias": "pass"})
    """Shown when the gate passes."""
    on_fail: Prose | None = field(default=None, metadata={"alias": "fail"})
    """Shown when the gate fails."""


@dataclass(frozen=True, kw_only=True)
class Gate(Keys):
    """A point that work must pass before it goes on."""

    some_of = ("all", "any")

    description: Prose | None = None
    """What passing means, in a few words."""
    all: tuple[Member, ...] = field(default=(), metadata={"min_length": 1})
    """Checks and gates that must all pass."""
    any: tuple[Member, ...] = field(default=(), metadata={"min_length": 1})
    """Checks and gates of which one must pass."""
    add: tuple[Member, ...] = ()
    """For an inherited gate: checks and gates that must pass too. They join the end of its `all`."""
    remove: tuple[Member, ...] = ()
    """For an inherited gate: members to take out of its `all` or `any`."""
    before: GateName | None = None
    """The gate that this one comes just before in the order of work. By default a new gate comes last."""
    guidance: Guidance | None = None
    """What to tell the user when the gate passes or fails."""
    only_if: tuple[Glob, ...] = ()
    """The gate applies only to projects for which each of these paths exists."""
    needs_no_file_if: Record | None = None
    """Where this is recorded, the gate applies only once one of its checks' documents exists."""

    @property
    def members(self) -> tuple[str, ...]:
        return self.all + self.any


@dataclass(frozen=True, kw_only=True)
class Step(Keys):
    """A piece of evidence that a cycle needs."""

    some_of = ("check", "changed")

    description: Prose | None = None
    """What to do for this step, as an instruction."""
    check: Member | None = None
    """The check or gate whose result is the evidence."""
    expect: Literal["pass", "fail"] = "pass"
    """The outcome that it must have."""
    after: tuple[StepName, ...] = ()
    """Steps that come first. A step that none follows must hold for the content being committed."""
    changed: tuple[Glob, ...] = ()
    """Something here must have changed since the last checked step, or HEAD: globs, `code` or `tests`."""
    unchanged: tuple[Glob, ...] = ()
    """Nothing here may have changed since the last checked step, or HEAD: globs, `code` or `tests`."""
    same_tests: StepName | None = None
    """Every test that ran in this earlier step must pass now, and those that failed must be unchanged."""

    @property
    def earlier(self) -> tuple[str, ...]:
        return (*self.after, self.same_tests) if self.same_tests else self.after


@dataclass(frozen=True, kw_only=True)
class Definition(Keys):
    """A pcheck protocol: checks, and the gates that they open."""

    name: str | None = None
    """The protocol's name. The default is its folder under `protocols`, else the name that it extends."""
    description: str | None = None
    """What the protocol is for, in one line."""
    extends: ProtocolName | None = None
    """What to inherit from: a protocol's name, the path of a YAML file, or `package:NAME/FILE`.

    Keys here override its keys one by one, and `null` removes one.
    """
    layout: tuple[Glob, ...] = ()
    """Paths that show a repository to be laid out for this protocol."""
    default: bool = False
    """Prefer this protocol when several fit a project and nothing points to another."""
    claims: Query | None = None
    """A project follows this protocol when this query finds something in its first document."""
    projects: tuple[Glob, ...] = ()
    """The paths that reveal a project. The default is every pattern of a check that has `{project}`."""
    ignore: tuple[Glob, ...] = ()
    """Paths that belong to no project, such as an archive. These add to the inherited ones."""
    grouped: bool = False
    """Projects' folders may be grouped in other folders, which are then part of the id: `billing/refunds`."""
    companions: tuple[Glob, ...] = ()
    """Files that are kept beside a document, such as its review. They give way where a `file` matches several."""
    recorded_protocol: Record | None = None
    """Where the layout's tool records the name of a project's protocol. That file also reveals the project."""
    current_project: Pointer | None = None
    """Where the layout's tool says which project is being worked on. It comes before the branch's name."""
    stages: Stages | None = None
    """How to tell which projects are finished or dormant."""
    tasks: tuple[Glob, ...] = ()
    """A project's task lists, whose boxes show its progress."""
    traced: tuple[Traced, ...] = ()
    """Where a project's requirements are, for `pcheck trace`. The default is what the `coverage` checks read."""
    workflows: Workflows | None = None
    """Where a team says which documents a project has, if the layout's tool lets it choose."""
    number_width: int | None = field(default=None, metadata={"ge": 1})
    """`pcheck new` numbers each project. The first gets this many digits, and later ones follow the highest."""
    model: str | None = None
    """The model that answers questions. The user's `PCHECK_MODEL` overrides it."""
    test_command: Shell | None = None
    """The command that runs the tests, when pcheck should not detect it."""
    test_setup: Shell | None = None
    """A command that prepares a scratch checkout for its tests, such as one that generates code."""
    coverage_report: Glob | None = None
    """The LCOV or Cobertura file that the test command writes, if it is not in a usual place."""
    test_files: tuple[Glob, ...] = ()
    """The files that are tests."""
    needs_no_tests: tuple[Glob, ...] = ()
    """Code that a proof does not expect any test to run, such as scripts. These add to the inherited ones."""
    headings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Names for sets of headings or field keys that mean the same. These add to the inherited aliases."""
    term_patterns: Mapping[str, tuple[TermPattern, ...]] = field(
        default_factory=dict, metadata={"alias": "terms"}
    )
    """Names for sets of regular expressions, written `{name}` in others. These add to the inherited ones."""
    named_rules: Mapping[str, Rule] = field(default_factory=dict, metadata={"alias": "rules"})
    """Named rules, which a clause reads with `use`. Each is a list of clauses, or has `clauses` and examples."""
    templates: Mapping[str, Prose] = field(default_factory=dict)
    """The text to start a missing document or section from, by the document's pattern."""
    checks: Mapping[str, Check] = field(default_factory=dict)
    """The checks, by id."""
    gates: Mapping[str, Gate] = field(default_factory=dict)
    """The gates, by id, in the order in which work passes them."""
    evidence: Mapping[str, Step] = field(default_factory=dict)
    """The steps of a cycle, by id, in order. A protocol that has them can be declared."""
    exempt: tuple[Glob, ...] = ()
    """Paths that need no cycle to be committed. These add to the inherited ones."""
    commit_gate: Member | None = None
    """A gate that the git hook requires of each project that a commit touches. It may run no command."""

    @cached_property
    def terms(self) -> Mapping[str, tuple[str, ...]]:
        """The regular expressions that each term stands for."""
        return {name: term_choices(patterns) for name, patterns in self.term_patterns.items()}

    @cached_property
    def rules(self) -> Mapping[str, tuple[Clause, ...]]:
        """The clauses of each named rule."""
        return {name: rule.clauses for name, rule in self.named_rules.items()}


@dataclass(frozen=True, kw_only=True, eq=False)
class Protocol(Definition):
    name: str = field()
    path: str | None
    """Where it is in the repository; None for a bundled protocol."""
    places: Mapping[str, Place]
    """Where the repository defines each check and gate."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    @cached_property
    def documents(self) -> tuple[str, ...]:
        """The patterns of the files that belong to one project."""
        patterns = (pattern for check in self.checks.values() for pattern in check.reads)
        return tuple(dict.fromkeys(pattern for pattern in patterns if PROJECT in pattern))

    @cached_property
    def single_documents(self) -> frozenset[str]:
        """The patterns that are meant to match one file."""
        return frozenset(filter(None, (check.single_document for check in self.checks.values())))

    @property
    def project_patterns(self) -> tuple[str, ...]:
        return self.projects or self.documents

    @cached_property
    def progress_checks(self) -> tuple[str, ...]:
        """Those that pass once the work is done. Until then they show progress, and no defect."""
        signs = self.stages.finished if self.stages else ()
        return tuple(name for name in self.checks if any(sign.passes == name for sign in signs))

    def checks_under(self, member: str) -> tuple[str, ...]:
        """The checks that a gate is made of, in order; a check stands for itself."""
        return self._leaves.get(member, (member,))

    @cached_property
    def _leaves(self) -> dict[str, tuple[str, ...]]:
        leaves: dict[str, tuple[str, ...]] = {}

        def under(member: str) -> tuple[str, ...]:
            if member in self.gates and member not in leaves:
                found = (check for part in self.gates[member].members for check in under(part))
                leaves[member] = tuple(dict.fromkeys(found))
            return leaves.get(member, (member,))

        for gate in self.gates:
            under(gate)
        return leaves

    @cached_property
    def _needing_project(self) -> frozenset[str]:
        return frozenset(
            name
            for name, check in self.checks.items()
            if any(PROJECT in text for text in (*self.filled_in(check), *check.only_if, *check.reads))
        )

    def needs_project(self, member: str) -> bool:
        needing = self._needing_project.intersection(self.checks_under(member))
        if member in self.gates:
            return any(not self.checks[name].advises_on_finished_work for name in needing)
        return bool(needing)

    def filled_in(self, check: Check) -> tuple[str, ...]:
        """The parts of a command in which the project's id can stand."""
        if check.command_line is None:
            return ()
        return check.command_line.replace(TEST_COMMAND, self.test_command or ""), check.expected_from_command

    def runs_command(self, member: str) -> bool:
        return any(self.checks[name].runs_command for name in self.checks_under(member))

    def watched_by(self, check: Check) -> tuple[str, ...]:
        return check.watched(self.test_files)

    def runs_tests_for(self, step: str) -> bool:
        check = self.checks.get(self.evidence[step].check or "")
        return check is not None and check.gives_test_results

    @property
    def signable(self) -> list[str]:
        """The checks that a person can decide."""
        return [name for name, check in self.checks.items() if check.can_be_signed]
