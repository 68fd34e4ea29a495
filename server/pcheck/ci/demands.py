"""What a branch is asked of one project."""

from dataclasses import dataclass

from pcheck.ci.reach import Version
from pcheck.ci.touched import Comparison, Touched
from pcheck.model.protocol import TEST_COMMAND
from pcheck.model.report import Result
from pcheck.psm.proof.rules import rules_in_force

_CLEAN_TREE = "clean_working_tree"
"""A pipeline's earlier steps leave files behind, and a branch is its commits in any case."""


@dataclass(frozen=True)
class Demand:
    members: list[str]
    left_out: frozenset[str]
    """Checks of those gates that are not asked."""
    advice: list[str]
    """Checks of the gates for finished work. While the work goes on, only their warnings are shown."""
    is_code: bool
    """The branch builds the project, so its gates must pass whoever brought the findings."""
    scope: str


def demand_of(
    comparison: Comparison, touched: Touched, now: Version, *, runs_commands: bool, losses: list[Result]
) -> Demand:
    """`losses` says what unfinished work the branch takes from the project."""
    protocol, before = now.subject.protocol, touched.before
    is_code = comparison.branch.builds and now.subject.project is not None and _is_built(touched, now)
    finishes = now.is_finished and not touched.was_finished
    asked = set(now.reached)
    if is_code:
        asked.update(member for member in now.members if member not in now.final_gates)
    if finishes or (is_code and not now.can_tell_finish):
        asked.update(now.final_gates)
    unasked_documents = set() if is_code or finishes else set(now.not_yet_due)
    if before:
        written = [pattern for each in before.documents.values() for pattern in each if before.has(pattern)]
        deleted = {pattern for pattern in written if not now.has(pattern)}
        if touched.was_finished or losses:  # A loss has its own finding, and its own way through.
            unasked_documents |= deleted
        else:  # Deleting a plan does not take the project back to before its plan.
            asked.update(before.reached)
            unasked_documents -= deleted
    left_out = {_CLEAN_TREE, *_suite_checks(comparison, now), *(() if finishes else now.task_checks)}
    for name, check in protocol.checks.items():
        # A sign-off of uncommitted changes is evidence for one commit, and means nothing for a branch.
        if check.signs_changes or unasked_documents.intersection(check.reads):
            left_out.add(name)
        if check.runs_command and not runs_commands:
            left_out.add(name)
    members = [
        member
        for member in now.members
        if member in asked and not left_out.issuperset(protocol.checks_under(member))
    ]
    judged = {name for member in members for name in protocol.checks_under(member)}
    final = dict.fromkeys(name for gate in now.final_gates for name in protocol.checks_under(gate))
    advice = [
        name
        for name in (final if is_code or touched.ticked else ())
        if name not in judged | left_out and not protocol.checks[name].runs_command
    ]
    return Demand(members, frozenset(left_out), advice, is_code, _scope(touched, is_code, finishes))


def _is_built(touched: Touched, now: Version) -> bool:
    """Keeping the documents of finished work up to date, or only moving a project, is not building it."""
    if touched.is_named or touched.ticked:
        return True
    is_reference = now.can_tell_finish and not now.final_gates  # Such as the spec of an OpenSpec capability.
    return not (touched.was_finished or is_reference or _is_only_moved(touched, now))


def _is_only_moved(touched: Touched, now: Version) -> bool:
    if not (touched.moves and touched.before):
        return False
    old, new = touched.before.context, now.context
    if {touched.moves.get(path, path) for path in old.paths} != set(new.paths):
        return False
    return all(
        old.files.describe(path) == new.files.describe(touched.moves.get(path, path)) for path in old.paths
    )


def _suite_checks(comparison: Comparison, now: Version) -> list[str]:
    """Those that would run the test suite. The proof does that, and with no code there is no need."""
    protocol, catalog = now.subject.protocol, comparison.catalog
    suite = {TEST_COMMAND, catalog.test_command(protocol), rules_in_force(catalog, catalog).check.run}
    return [
        name
        for name, check in protocol.checks.items()
        if check.command_line
        and not check.differs_by_project  # Such a check reads the proof's results, and says more about them.
        and (check.command_line in suite or (check.gives_test_results and not comparison.branch.has_code))
    ]


def _scope(touched: Touched, is_code: bool, finishes: bool) -> str:
    if is_code:
        return "code that finishes it" if finishes else "code for it"
    if finishes:
        return "finished on this branch"
    return "documents edited" if touched.before else "new documents"
