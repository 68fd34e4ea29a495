"""Proves the work in hand, or a whole branch, and records the result as evidence."""

from dataclasses import dataclass, replace

from pcheck.engine.options import Options
from pcheck.engine.workspace import Workspace
from pcheck.formats.text import one_line
from pcheck.host.history import branch_point, messages_in
from pcheck.model.errors import PcheckError, StoreError
from pcheck.model.report import Next, Outcome
from pcheck.psm.commits.claims import read_reasons, reason_for, reason_lines
from pcheck.psm.content import Snapshot
from pcheck.psm.cycles import Cycles
from pcheck.psm.model import FIRST_COMMIT, RecordedProof, State
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.model import CannotProveError, Proof, Reason
from pcheck.psm.proof.prover import prove, undecided
from pcheck.testing.scratch import scratch_checkout

_MOST_RECORDED_FINDINGS = 200


@dataclass(frozen=True)
class ProofRequest:
    base: str | None = None
    """A branch or commit. The proof starts where HEAD left it."""
    staged: bool = False
    reason: str | None = None
    timeout: float | None = None
    mutation_budget: float | None = None
    """The seconds to spend on mutants. With None, none are tried."""


def prove_work(workspace: Workspace, request: ProofRequest, options: Options) -> Proof:
    if request.reason is not None and not any(map(str.isalnum, request.reason)):
        raise PcheckError("the reason is empty; say why the older tests had to change")
    reason = one_line(" ".join(request.reason.split())) if request.reason else None
    try:
        base = _base(workspace, request.base)
    except CannotProveError as error:
        return undecided(error)
    trees = workspace.trees
    head, tree = trees.head, trees.staged() if request.staged else trees.working()
    messages = messages_in(trees.git, f"{base}..{head}")
    reasons = [*([Reason(reason)] if reason else []), *read_reasons(messages)]
    with scratch_checkout(trees.git) as scratch:
        bench = Bench(workspace, scratch, options)
        proof = prove(bench, base, tree, reasons, request.timeout, request.mutation_budget)
    if proof.outcome is Outcome.UNDECIDED:
        return proof
    record = RecordedProof(
        tree,
        head,
        proof.kind,
        has_passed=proof.outcome is Outcome.PASS,
        is_of_index=request.staged,
        red=proof.red,
        reason=reason,
        excused=tuple(dict.fromkeys((*proof.broken, *proof.removed))),
        findings=proof.findings[:_MOST_RECORDED_FINDINGS],
    )
    return _recorded(Cycles(workspace, options), proof, record)


def _base(workspace: Workspace, revision: str | None) -> str:
    if not workspace.git:
        raise CannotProveError(
            "no-base", f"{workspace.root} is not in a git repository", "Run `git init`, and commit."
        )
    head = workspace.trees.commit("HEAD")
    if not head:
        fix = f"Make an empty first one with `git {' '.join(FIRST_COMMIT)}`."
        raise CannotProveError("no-base", "There is no commit to compare with", fix)
    try:
        return branch_point(workspace.git, revision) if revision else head
    except PcheckError as error:
        raise CannotProveError("no-base", f"There is no base to compare with: {error}", "") from None


def _recorded(cycles: Cycles, proof: Proof, record: RecordedProof) -> Proof:
    """With the step that follows from the cycle's state."""
    content = Snapshot(cycles.trees, record.tree, cycles.workspace.catalog.for_cycle(None))
    is_uncommitted = bool(content.needing_cycle(cycles.trees.head))
    try:
        cycles.record_proof(record)
    except StoreError:
        if is_uncommitted and record.has_passed:
            raise  # Otherwise no hook needs the record, and a read-only checkout will do.
    if not record.has_passed:
        return proof
    if not is_uncommitted:
        return replace(proof, next=_with_nothing_to_commit(proof, record))
    status = cycles.status()
    if status.state is State.VERIFIED and not status.is_proven:
        return proof
    return replace(proof, next=status.next)


def _with_nothing_to_commit(proof: Proof, record: RecordedProof) -> Next:
    if record.reason and record.excused:
        trailers = (f"--trailer={line}" for line in reason_lines(reason_for(record.reason, record.excused)))
        command = ("git", "commit", "--allow-empty", "-m", "Say why older tests changed", *trailers)
        return Next("Commit the reason, so that CI and reviewers see it.", command=command)
    if proof.base == record.head:
        return Next(
            "No code has changed since the last commit. `--base main` proves all that a branch has done."
        )
    return Next("No code is waiting to be committed.")
