"""`verified`: the matrix as a check."""

from collections.abc import Iterator
from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.options import Options
from pcheck.engine.projects import Subject
from pcheck.engine.tracing.tracer import Tracer
from pcheck.engine.workspace import Workspace
from pcheck.formats.escaping import shell_line
from pcheck.formats.word_changes import rewording_notice
from pcheck.formats.wording import count, excerpt, series
from pcheck.model.checks.commands import Tests, Verified
from pcheck.model.report import Finding, Judge, Result, Severity
from pcheck.model.tracing import LastResult, RequirementState, TracedRequirement

_RUN = "the tests"
_WHY_NOT = {
    RequirementState.TESTED: "its tests were skipped, or did not run",
    RequirementState.CLAIMED: "its tasks are ticked, but no test that asserts something names it",
    RequirementState.PLANNED: "no test that asserts something names it",
    RequirementState.UNPLANNED: "no test that asserts something names it",
}


def run_tests(workspace: Workspace, subject: Subject, check: Tests, options: Options) -> Result:
    """In the working tree. The result is stored, like that of any `tests` check."""
    protocol = replace(subject.protocol, checks={_RUN: check}, gates={})
    evaluation = Evaluation(workspace, replace(options, commands=True))
    return evaluation.report(Subject(protocol, subject.project), [_RUN]).checks[0]


class VerifiedEvaluator:
    """The projects of one evaluation share a tracer, and at most one run of the tests."""

    def __init__(self) -> None:
        self._workspace: Workspace | None = None
        self._tracer: Tracer | None = None
        self._run: Result | None = None

    def __call__(self, workspace: Workspace, name: str, check: Verified, context: Context) -> Result:
        subject = Subject(context.protocol, context.project)
        tracer = self._tracer_for(workspace, subject)
        subjects = [subject] if subject.project else tracer.subjects
        requirements = [each for one in subjects for each in tracer.requirements(one)]
        if not self._run and any(not test.result for each in requirements for test in each.tests):
            tests = replace(workspace.catalog.test_check, timeout=check.timeout)
            tests = tests if check.run == Verified.run else replace(tests, run=check.run)
            self._run = run_tests(workspace, subject, tests, Options(cancel=context.cancel))
            if self._run.run:
                tracer.add_run(self._run.run)
            requirements = [each for one in subjects for each in tracer.requirements(one)]
        findings = [finding for each in requirements for finding in _findings(each, check, context)]
        is_unknown = any(each.tests for each in requirements) and not any(
            test.result for each in requirements for test in each.tests
        )
        if self._run and is_unknown:
            home, message = (
                context.home(name, of_project=True),
                f"The tests gave no result: {self._run.reason}",
            )
            doubt = Finding("no-results", home, message, "Make the tests run.", is_doubt=True, floating=True)
            return Result(name, None, message, (doubt,), output=self._run.output)
        verified = sum(each.state is RequirementState.VERIFIED for each in requirements)
        return Result(
            name,
            Judge.COMMAND,
            f"{verified} of {count(len(requirements), 'requirement')} verified",
            tuple(findings),
        )

    def _tracer_for(self, workspace: Workspace, subject: Subject) -> Tracer:
        if workspace is not self._workspace:
            self._workspace, self._tracer, self._run = workspace, None, None
        if not self._tracer or (subject.project and subject not in self._tracer.subjects):
            self._tracer = Tracer(workspace, [subject] if subject.project else [])
        return self._tracer


def _findings(requirement: TracedRequirement, check: Verified, context: Context) -> Iterator[Finding]:
    name, place = excerpt(requirement.id), requirement.place
    if failing := [test for test in requirement.tests if test.result is LastResult.FAIL]:
        message = f"{name} is failing: {series((test.id for test in failing), most=3)}"
        related = tuple((test.place, "This test fails") for test in failing)
        yield Finding("failing-requirement", place, message, "Make its tests pass.", name, related=related)
    elif check.require_all and requirement.state in _WHY_NOT:
        fix = "Write a test for it, and name it in the test's title, docstring or comment."
        yield Finding(
            "unverified-requirement",
            place,
            f"{name} is not verified: {_WHY_NOT[requirement.state]}",
            fix,
            name,
        )
    if requirement.suspect:
        yield Finding(
            "suspect-link",
            place,
            rewording_notice(name, requirement.earlier_text or "", requirement.text),
            f"Bring them up to date, or confirm them with `{shell_line(context.pcheck('approve', requirement.id))}`.",
            name,
            severity=Severity.WARNING,
            related=tuple(
                (each.place, "This is older than the new words") for each in requirement.links if each.suspect
            ),
        )
