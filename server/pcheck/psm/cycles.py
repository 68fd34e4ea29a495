"""A root's cycle: its status, and declaring and resetting it."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pcheck.engine.options import Options
from pcheck.engine.workspace import Workspace
from pcheck.model.cached import cached_property
from pcheck.model.errors import RefusedError
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import Protocol
from pcheck.model.report import Next, Outcome, Report
from pcheck.psm.content import Snapshot
from pcheck.psm.decisions import status
from pcheck.psm.decisions.events import after, events_in_force, fold, is_final, only_runs_tests
from pcheck.psm.decisions.redtests import brought_up_to_date
from pcheck.psm.decisions.steps import StepJudge
from pcheck.psm.declarations import command_hash, definition_hash, new_declaration, standing_declaration
from pcheck.psm.journal import RESET, Journal
from pcheck.psm.model import Cycle, CycleStatus, Declaration, Evidence, RecordedProof

_MOST_COMMITS = 20


class Cycles:
    def __init__(self, workspace: Workspace, options: Options | None = None) -> None:
        self.workspace = workspace
        self.options = options or Options()
        self.trees = workspace.trees
        self.journal = Journal(workspace.state_folder / "journal.jsonl")
        workspace.files.watch(workspace.state_folder)  # Each entry replaces the count that is kept there.
        workspace.files.watch(self.journal.path)

    def protocol(self, cycle: Cycle) -> Protocol:
        """With no cycle declared, the repository's own rules still say what needs none."""
        return self.workspace.catalog.for_cycle(cycle.declaration.protocol if cycle.declaration else None)

    def current(self) -> Cycle:
        """The open cycle, else the standing declaration."""
        history = self.journal.read()
        cycle = fold(history.events)
        if history.damage:
            return replace(cycle, violations=(*cycle.violations, history.damage), proof=None)
        if not self.workspace.may_run_git:
            cycle = replace(cycle, proof=None)
            if cycle.evidence:
                return cycle  # Only git could say whether it has been committed since.
        if not cycle.violations and (change := self._rule_change(cycle)):
            return replace(cycle, violations=(change,))
        if cycle.violations:
            return cycle
        if self._closing_commit(cycle):
            return Cycle(self._standing)
        if cycle.proof and self._has_code_been_committed_since(cycle.proof, cycle):
            cycle = replace(cycle, proof=None)
        return cycle if cycle.declaration else Cycle(self._standing, proof=cycle.proof)

    def has_evidence_from_here(self) -> bool:
        """Recording it took running this folder's tests, so the user has trusted the folder that far.

        A journal that was copied or linked from another repository shows nothing of the kind.
        """
        cycle = fold(self.journal.read().events)
        roots = [*(each.root for each in cycle.evidence.values()), cycle.proof and cycle.proof.root]
        return str(self.workspace.root) in roots

    def status(self, cycle: Cycle | None = None, tree: str | None = None) -> CycleStatus:
        """For the working tree, unless another is given."""
        cycle = cycle or self.current()
        if cycle.violations:
            return status.violated(cycle)
        if not (proof := cycle.proof):
            return self._status_of_steps(cycle, tree)
        protocol, judged = self.protocol(cycle), tree or self.trees.working()
        proven = self.trees.staged() if proof.is_of_index and not tree else judged
        content = Snapshot(self.trees, proven, protocol)
        is_uncommitted = bool(content.needing_cycle(self.trees.head))
        of_steps, changed = self._status_of_steps(cycle, judged), content.changed_since(proof.tree)
        if changed and not is_uncommitted:
            return of_steps
        can_verify = is_uncommitted and only_runs_tests(protocol) and not self.broken_rule(cycle, proven)
        return status.with_proof(of_steps, proof, changed, can_verify=can_verify)

    def _status_of_steps(self, cycle: Cycle, tree: str | None) -> CycleStatus:
        if not cycle.declaration:
            return status.undeclared(cycle, is_shared=bool(self.journal.other_homes()))
        if cycle.evidence and not self.workspace.may_run_git:
            return status.untrusted(cycle)
        judge = self.judge(cycle, tree or (self.trees.working() if cycle.evidence else ""))
        return status.status_of(cycle, judge, int(time.time()), lambda step: self._recheck(cycle, step))

    def judge(self, cycle: Cycle, tree: str) -> StepJudge:
        protocol = self.protocol(cycle)
        content = Snapshot(self.trees, tree, protocol)
        evidence = {
            step: brought_up_to_date(
                each,
                content.read,
                partial(content.read, tree=each.tree),
                partial(content.changed_since, each.tree),
            )
            for step, each in cycle.evidence.items()
        }
        return StepJudge(protocol, evidence, content)

    def broken_rule(self, cycle: Cycle, tree: str) -> str | None:
        """A red test that is missing from this content, but safe in the working tree or a stash, was not deleted."""

        def places() -> Iterator[str]:
            yield tree
            yield self.trees.working()
            yield from filter(None, map(self.trees.commit, ("refs/stash", "refs/stash^3")))

        messages = []
        for objection in (self.judge(cycle, place).tampering() for place in places()):
            if not (objection and objection.violation):
                return None
            messages.append(objection.message)
        return messages[0]

    def declare(self, name: str, steps: list[str], timeout: int | None) -> None:
        declaration = new_declaration(self.workspace, name, steps, timeout)
        with self.journal.writing():
            self.settle()
            cycle = self.current()
            if cycle.violations:
                raise RefusedError(status.violated(cycle).next.title)
            if (
                cycle.evidence
                and cycle.declaration
                and replace(cycle.declaration, timeout=declaration.timeout) != declaration
            ):
                raise RefusedError(
                    f"{cycle.declaration.protocol} has evidence; commit it, or run `pcheck reset` first"
                )
            self._write("declare", asdict(declaration))

    def record(self, cycle: Cycle, evidence: Evidence) -> None:
        """Adds evidence that was gathered for `cycle`. A standing declaration is written down with its first."""
        assert cycle.declaration
        protocol = self.protocol(cycle)
        withdraws = after(protocol, evidence.step) if protocol.evidence[evidence.step].check else []
        fields = asdict(evidence)
        del fields["root"]
        fields["passed"] = [(test.file, test.name) for test in evidence.passed]
        with self.journal.writing():
            self.settle()
            if self.require_unchanged(cycle).declared_at is None:
                self._write("declare", asdict(cycle.declaration))
            self.trees.keep(self.journal.path, evidence.tree)
            self._write(
                "evidence", {"evidence": fields, "withdraws": withdraws, "root": str(self.workspace.root)}
            )

    def record_proof(self, proof: RecordedProof) -> None:
        with self.journal.writing():
            self.settle()
            self.trees.keep(self.journal.path, proof.tree)
            self._write("proof", asdict(replace(proof, root=str(self.workspace.root))))

    def require_unchanged(self, cycle: Cycle) -> Cycle:
        """The cycle as it is now, unless another command has changed what evidence for `cycle` would rest on."""
        now = self.current()
        if now.violations or now.declaration != cycle.declaration or now.evidence != cycle.evidence:
            raise RefusedError("another command changed the cycle while this one ran; run it again")
        return now

    def _write(self, kind: str, data: Mapping[str, Any]) -> None:
        """Appends an event, and drops what it leaves of no further use. Hold the lock."""
        if self.journal.is_long and not (history := self.journal.read()).damage:
            in_force = events_in_force(history.events)
            if len(in_force) < len(history.events):
                self.journal.shorten(in_force)
        self.journal.append(kind, data)
        cycle = fold(self.journal.read().events)
        trees = [evidence.tree for evidence in cycle.evidence.values()]
        trees += [cycle.proof.tree] if cycle.proof else []
        self.trees.kept.keep_only(self.journal.path, trees)
        if not trees and not self.journal.other_homes():
            self.trees.kept.drop_version_1()

    def reset(self, reason: str | None) -> None:
        with self.journal.writing():
            violations = self.current().violations
            if violations and not (reason and reason.strip()):
                raise RefusedError(f"leaving VIOLATION takes a reason ({violations[-1]}); give --reason TEXT")
            self._write(RESET, {"reason": reason, "violations": violations})

    def violate(self, message: str) -> None:
        with self.journal.writing():
            self.settle()
            history = self.journal.read()
            if not history.damage and message not in fold(history.events).violations:
                self.journal.append("violation", {"message": message})

    def settle(self) -> None:
        """Writes down a commit that closed the cycle, which a later checkout could hide. Hold the lock."""
        history = self.journal.read()
        cycle = fold(history.events)
        if (
            self.workspace.may_run_git
            and not (history.damage or cycle.violations or self._rule_change(cycle))
            and (commit := self._closing_commit(cycle))
        ):
            self._write("close", {"commit": commit})

    def evaluate(self, cycle: Cycle, step: str, options: Options) -> Report:
        from pcheck.engine.evaluation import Evaluation  # Slow to load, and a git hook rarely needs it.
        from pcheck.engine.projects import Projects, Subject

        protocol = self.protocol(cycle)
        check = protocol.evidence[step].check
        assert check
        project = (
            Projects(self.workspace, [protocol]).current().project if protocol.needs_project(check) else None
        )
        submitted = {
            pattern: path for each in cycle.evidence.values() for pattern, path in each.files.items()
        }
        options = replace(options, substitutes={**submitted, **options.substitutes})
        return Evaluation(self.workspace, options).report(Subject(protocol, project), [check])

    def _recheck(self, cycle: Cycle, step: str) -> Next | None:
        protocol = self.protocol(cycle)
        definition = protocol.evidence[step]
        if not definition.check or protocol.runs_command(definition.check):
            return None
        report = self.evaluate(cycle, step, self.options)
        return None if report.outcome is Outcome(definition.expect) else report.next

    def _closing_commit(self, cycle: Cycle) -> str | None:
        """A commit since the evidence, or the proof, that holds the verified content."""
        proof = cycle.proof
        if not (proof or (cycle.declaration and cycle.evidence)):
            return None
        protocol = self.protocol(cycle)
        is_proven = proof and proof.has_passed and only_runs_tests(protocol)
        if proof and is_proven and (commit := self._commit_holding([proof.tree], proof.head, protocol)):
            return commit
        if not cycle.declaration:
            return None
        finals = [cycle.evidence.get(step) for step in cycle.declaration.steps if is_final(protocol, step)]
        verified = [each for each in finals if each and not each.attested]
        if len(verified) < len(finals):
            return None
        return self._commit_holding([each.tree for each in verified], verified[-1].head, protocol)

    def _commit_holding(self, trees: list[str], since: str | None, protocol: Protocol) -> str | None:
        earlier = [f"^{since}"] if since else []
        listing = self.trees.git.ask("rev-list", f"-{_MOST_COMMITS}", "HEAD", *earlier, "--") or ""
        for commit in listing.split():
            if not any(map(Snapshot(self.trees, commit, protocol).differs_from, trees)):
                return commit
        return None

    def _has_code_been_committed_since(self, proof: RecordedProof, cycle: Cycle) -> bool:
        """A proof compares with what was committed, so it lapses when that is other code."""
        head = Snapshot(self.trees, self.trees.head, self.protocol(cycle))
        return head.differs_from(self.trees.of(proof.head))

    def _rule_change(self, cycle: Cycle) -> str | None:
        if not cycle.declaration:
            return None
        name = cycle.declaration.protocol
        if protocol_key(name) not in map(protocol_key, self.workspace.catalog.cycles):
            return f"the protocol {name} was removed mid-cycle"
        protocol = self.protocol(cycle)
        if definition_hash(self.workspace, protocol) != cycle.declaration.definition:
            change = f"the protocol {name} was changed mid-cycle"
        elif any(
            each.command != command_hash(self.workspace, protocol, step)
            for step, each in cycle.evidence.items()
        ):
            change = "the test command was changed mid-cycle"
        else:
            return None
        return None if self._was_committed(cycle) else change

    def _was_committed(self, cycle: Cycle) -> bool:
        """A change after the closing commit is not mid-cycle."""
        assert cycle.declaration
        return set(cycle.declaration.steps) <= self.protocol(cycle).evidence.keys() and bool(
            self._closing_commit(cycle)
        )

    @cached_property
    def _standing(self) -> Declaration | None:
        return standing_declaration(self.workspace)
