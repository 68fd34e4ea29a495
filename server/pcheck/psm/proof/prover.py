"""Proves one change: runs what has to be run, and says what that shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pcheck.config.loader import ConfigError
from pcheck.engine.identity import with_fingerprints
from pcheck.formats import patterns
from pcheck.formats.wording import capitalized, sentence
from pcheck.model.report import Finding, Judge, Next, Outcome, Place, Result, Severity
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, RunOutcome, Status
from pcheck.psm.decisions.redtests import is_missing_module
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.doubt import Doubt
from pcheck.psm.proof.failures import Failures, sort_failures
from pcheck.psm.proof.findings import Findings
from pcheck.psm.proof.model import CHECK, CannotProveError, Kind, Proof, Reason
from pcheck.psm.proof.mutation import Mutation, mutate_change
from pcheck.psm.proof.older import OlderTests
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.red import OnOldCode, run_on_old_code
from pcheck.psm.proof.removals import removed_tests
from pcheck.psm.proof.rules import Rules, rules_in_force
from pcheck.psm.proof.runs import Runs
from pcheck.psm.proof.unrun import find_unrun
from pcheck.testing.mutants.model import Tally
from pcheck.testing.results import SuiteResult
from pcheck.testing.source import is_source


def prove(
    bench: Bench,
    base: str,
    new: str,
    reasons: Sequence[Reason],
    timeout: float | None = None,
    mutation_budget: float | None = None,
) -> Proof:
    """`base` is a commit, and `new` a commit or a tree. Mutants are tried only with a budget, in seconds."""
    workspace, kind = bench.workspace, Kind.REFACTOR
    try:
        try:
            rules = rules_in_force(workspace.catalog_at(base), workspace.catalog_at(new), timeout)
        except ConfigError as error:
            message = f"The protocol cannot be loaded: {error.problems[0]}"
            raise CannotProveError("cannot-run", message, "Commit a correction of it by itself.") from None
        change = Change(workspace.trees, base, new, rules.protocol)
        if not change.paths:
            proof = Proof(Kind.COSMETIC, base=base, unrun=())
            return proof if mutation_budget is None else replace(proof, survivors=(), mutation=Tally())
        kind = Kind.REFACTOR if change.code_paths else Kind.TESTS
        proof = _Prover(Runs(bench, rules, base, change.paths), change, rules, reasons).prove(mutation_budget)
    except CannotProveError as error:
        proof = undecided(error, kind)
    return replace(proof, base=base)


def undecided(error: CannotProveError, kind: Kind = Kind.REFACTOR) -> Proof:
    finding = Finding(
        error.rule, Place("."), capitalized(str(error)), error.fix, is_doubt=True, floating=True
    )
    return _finished(Proof(kind, (finding,), output=error.output))


def _finished(proof: Proof) -> Proof:
    """With its findings in order, their fingerprints, and the next step."""
    ordered = sorted(proof.findings, key=lambda finding: finding.severity is Severity.WARNING)
    result = with_fingerprints(Result(CHECK, Judge.COMMAND, "", tuple(ordered), waived=proof.waived), None)
    proof = replace(proof, findings=result.findings, waived=result.waived)
    if proof.outcome is Outcome.PASS:
        return proof
    first = result.errors[0]
    title = f"{sentence(first.message)} {first.fix or ''}".strip()
    return replace(proof, next=Next(title, None if first.floating else first.place))


class _Prover:
    def __init__(self, runs: Runs, change: Change, rules: Rules, reasons: Sequence[Reason]) -> None:
        self._runs, self._change, self._reasons = runs, change, reasons
        self._sources = [
            path
            for path in change.code_paths
            if change.paths[path] != "D" and not patterns.matches(rules.needs_no_tests, path)
        ]
        self._findings = Findings(change, reasons)
        self._doubt = Doubt(change, [line for suite in runs.checkout.suites for line in suite.lines])

    def prove(self, mutation_budget: float | None) -> Proof:
        runs, change = self._runs, self._change
        runs.checkout.during_next_run(self._read_ahead)
        result = runs.result("Running the tests", change.new, lines_of=self._sources)
        now = Outcomes(result.run)
        if result.run.passed and not now.passes:
            raise _unnamed_tests(result)
        if now.failures and not now.passes:
            self._require_sound_base(now)
        failures = sort_failures(runs, now.failures, change.new, change.base)
        if failures.new:
            runs.checkout.require_submodules()
            return self._with_failures(failures, now, result)
        mutation = None
        if mutation_budget is not None and now.passes:  # Now, while the checkout still holds the new code.
            mutation = mutate_change(
                runs, change, self._sources, result, _ids(failures.flaky), mutation_budget
            )
        older = OlderTests(runs, change, self._doubt.after(now), failures)
        on_old_code = OnOldCode()
        if change.code_paths and now.passes:
            on_old_code = run_on_old_code(runs, change, now, older, result.seconds)
        old_failures = older.failures(on_old_code.red, now)
        if older.outcomes.has_broken_off or on_old_code.needs_sound_base:
            self._require_sound_base(now)
        unsteady = [*failures.flaky, *old_failures.flaky, *on_old_code.flaky]
        must_still_run = [*older.outcomes.passes, *old_failures.new]
        # Each run is compared by itself, since a row that is named after the time has another name in each.
        gone = (removed_tests(change, ran, now) for ran in (must_still_run, on_old_code.switched_off))
        removed = list({case.id: case for cases in gone for case in cases}.values())
        self._findings.add_older(old_failures.new, removed)
        if not now.passes and not self._findings.found:
            raise _no_tests(result)
        self._findings.add_hollow_tests()
        proof = Proof(
            self._kind(on_old_code.red),
            passed=len(now.passes),
            red=_ids(on_old_code.red),
            broken=_ids(old_failures.new),
            removed=_ids(removed),
            already_failing=_ids([*failures.already, *old_failures.already]),
            flaky=_ids(unsteady),
        )
        runs.keep_failures()
        proof = self._with_unrun(proof, result)
        return self._concluded(self._with_survivors(proof, mutation) if mutation else proof)

    def _read_ahead(self) -> None:
        """Works out what the later runs need, which is all kept, while there is nothing to do but wait."""
        self._change.read_ahead()
        if self._doubt.tests != []:
            self._runs.key(self._change.old_tests_on_new_code)
        if self._change.code_paths:
            self._runs.key(self._change.new_tests_on_old_code)

    def _with_failures(self, failures: Failures, now: Outcomes, result: SuiteResult) -> Proof:
        """Until these pass, nothing more is worth the wait."""
        self._findings.add_failing(failures.new)
        proof = Proof(
            self._kind([]),
            passed=len(now.passes),
            failing=_ids(failures.new),
            broken=_ids(case for case in failures.new if case.name and not self._change.is_touched(case)),
            already_failing=_ids(failures.already),
            flaky=_ids(failures.flaky),
            output="" if all(case.file for case in failures.new) else result.output,
        )
        return self._concluded(proof)

    def _require_sound_base(self, now: Outcomes) -> None:
        """One test that passes there is enough, so the whole suite is run only if that one does not."""
        if self._runs.has_passed_a_test(self._change.base):
            return
        untouched = (case.id for case in now.passes if not self._change.is_touched(case))
        if test := next(untouched, None):
            sample = self._runs.result("Trying a test on the base", self._change.base, [test])
            if Outcomes(sample.run).passes:
                return
        result = self._runs.result("Running the tests of the base", self._change.base)
        before = Outcomes(result.run)
        has_run = any(
            case.status is Status.FAILED and not is_missing_module(case) for case in before.failures
        )
        if before.failures and not before.passes and not has_run:
            self._runs.checkout.require_submodules()
            fix = 'Install what the tests need, or give a "test_setup" command in .pcheck/checks.yaml.'
            message = f"The base's tests cannot be run: {result.run.summary}"
            raise CannotProveError("base-not-built", message, fix, result.output)

    def _with_unrun(self, proof: Proof, result: SuiteResult) -> Proof:
        measured = {path: result.lines[path] for path in self._sources if path in result.lines}
        unrun = find_unrun(self._change, measured)
        for finding in unrun.findings:
            self._findings.add_unless_waived(finding)
        unmeasured = tuple(path for path in self._sources if path not in measured and is_source(path))
        is_known = measured or not self._sources
        return replace(proof, unrun=tuple(unrun.lines) if is_known else None, unmeasured=unmeasured)

    def _with_survivors(self, proof: Proof, mutation: Mutation) -> Proof:
        if mutation.survivors is None:
            return replace(proof, mutation=mutation.tally)
        for finding in mutation.survivors.values():
            self._findings.add_unless_waived(finding)
        waived = [each.finding for each in self._findings.waived]
        survivors = tuple(mutant for mutant, finding in mutation.survivors.items() if finding not in waived)
        return replace(proof, survivors=survivors, mutation=mutation.tally)

    def _kind(self, red: list[Case]) -> Kind:
        if not self._change.code_paths:
            return Kind.TESTS
        return Kind.BEHAVIOUR if red else Kind.REFACTOR

    def _concluded(self, proof: Proof) -> Proof:
        reasons = tuple(dict.fromkeys(reason.text for reason in self._reasons))
        found, waived = tuple(self._findings.found), tuple(self._findings.waived)
        return _finished(replace(proof, findings=found, waived=waived, reasons=reasons))


def _no_tests(result: SuiteResult) -> CannotProveError:
    if result.run.outcome is RunOutcome.EMPTY:
        fix = 'Add a test, or commit a "test_command" in .pcheck/checks.yaml.'
        return CannotProveError("no-tests", f"Nothing can be shown: {result.run.summary}", fix, result.output)
    message = f"No test passes, with this change or without it: {result.run.summary}"
    return CannotProveError("no-tests", message, "Make a test pass.", result.output)


def _unnamed_tests(result: SuiteResult) -> CannotProveError:
    message = f"The runner counts its tests ({result.run.summary}) but does not name them, so they cannot be compared"
    fix = 'Commit a "test_command" in .pcheck/checks.yaml that has it name every test.'
    return CannotProveError("cannot-run", message, fix, result.output)


def _ids(cases: Iterable[Case]) -> tuple[TestId, ...]:
    return tuple(dict.fromkeys(case.id for case in cases if case.id))
