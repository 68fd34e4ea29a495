"""Judges a branch from end to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pcheck.ci.base import NoBaseError, find_base
from pcheck.ci.branch import Branch
from pcheck.ci.decisions import decisions_of
from pcheck.ci.demands import demand_of
from pcheck.ci.dropped import Dropped, find_dropped
from pcheck.ci.judging import ProjectJudge
from pcheck.ci.model import BRANCH, BranchFinding, BranchVerdict, ProjectVerdict
from pcheck.ci.requirements import touched_requirements
from pcheck.ci.services import Service
from pcheck.ci.touched import Comparison
from pcheck.engine.guidance import next_step
from pcheck.engine.identity import with_fingerprints
from pcheck.engine.options import Options
from pcheck.engine.workspace import Workspace
from pcheck.host.checkouts import check_out
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.report import Finding, Outcome, Place, Report, Result, Summary
from pcheck.psm.commits.claims import read_reasons
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.model import Proof
from pcheck.psm.proof.prover import prove
from pcheck.testing.scratch import scratch_checkout


@dataclass(frozen=True)
class BranchRequest:
    service: Service
    base: str | None = None
    documents_only: bool = False
    timeout: float | None = None


def judge_branch(workspace: Workspace, request: BranchRequest, options: Options) -> BranchVerdict:
    root, git = workspace.root, workspace.git
    try:
        base = find_base(git, request.base, request.service)
    except NoBaseError as error:
        doubt = Finding(error.rule, Place("."), str(error), error.fix, is_doubt=True, floating=True)
        return BranchVerdict(root, git.top if git else root, findings=_identified([doubt]))
    assert git
    prefix = "".join(f"{part}/" for part in root.relative_to(git.top).parts)
    with TemporaryFolder() as folder:
        branch = Branch(root, base, check_out(git, base.commit, prefix, folder), request.service)
        # The proof comes first, so that the checks which read test results find them.
        is_proven = branch.has_code and not request.documents_only
        proof = _prove(branch, request, options) if is_proven else None
        comparisons = [Comparison(branch, catalog, options) for catalog in branch.catalogs]
        projects: list[ProjectVerdict] = []
        decisions, requirements = [], []
        for comparison in comparisons:
            dropped = find_dropped(comparison)
            verdicts = _with_dropped(list(_judge_projects(comparison, dropped, options)), dropped)
            projects += [verdict for verdict in verdicts if _adds_to(projects, verdict)]
            decisions += decisions_of(comparison, dropped)
            requirements += touched_requirements(comparison)
        descriptions = {
            name: check.description
            for comparison in comparisons
            for protocol in comparison.protocols
            for name, check in protocol.checks.items()
            if check.description and any(each.report.protocol == protocol.name for each in projects)
        }
        return BranchVerdict(
            root,
            git.top,
            base,
            _protocol_findings(branch),
            tuple(projects),
            proof,
            branch.has_code,
            tuple(dict.fromkeys(requirements)),
            tuple(dict.fromkeys(decisions)),
            tuple(descriptions.items()),
        )


def _prove(branch: Branch, request: BranchRequest, options: Options) -> Proof:
    """Unlike `pcheck prove`, this records nothing: no commit is waiting for it."""
    with scratch_checkout(branch.trees.git) as scratch:
        bench = Bench(branch.workspace, scratch, options)
        return prove(bench, branch.base.commit, branch.tree, read_reasons(branch.messages), request.timeout)


def _judge_projects(
    comparison: Comparison, dropped: Sequence[Dropped], options: Options
) -> Iterator[ProjectVerdict]:
    judge = ProjectJudge(comparison.now.workspace, comparison.before.workspace, options)
    judged = set()
    for touched in comparison.touched:
        now, before = touched.now, touched.before
        if now and now.subject not in judged:
            judged.add(now.subject)
            losses = [each.result for each in dropped if before and each.subject == before.subject]
            demand = demand_of(comparison, touched, now, runs_commands=options.commands, losses=losses)
            yield judge.judge(touched, now, demand)


def _with_dropped(verdicts: list[ProjectVerdict], dropped: Sequence[Dropped]) -> list[ProjectVerdict]:
    """Each loss joins its project's report, or gets one if the project is gone."""
    by_project = {(each.report.protocol, each.report.project): each for each in verdicts}
    for each in dropped:
        key, result = (each.subject.protocol.name, each.subject.project), each.result
        step = next_step(None, [result])
        alone = Report(*key, Outcome.PASS, (), (), step, None, Summary(title=each.subject.project or ""))
        verdict = by_project.get(key) or ProjectVerdict(alone, (), "removed")
        report = replace(verdict.report, checks=(*verdict.report.checks, result))
        if result.findings:
            report = replace(report, outcome=Outcome.FAIL, next=step)
        findings = (
            BranchFinding(result.check, finding, is_new=True, blocks=True) for finding in result.findings
        )
        by_project[key] = replace(verdict, report=report, findings=(*verdict.findings, *findings))
    return list(by_project.values())


def _adds_to(known: Sequence[ProjectVerdict], verdict: ProjectVerdict) -> bool:
    """A project that is judged by two sets of protocols is reported twice only if the second finds more."""
    name = verdict.report.protocol, verdict.report.project
    same = [each for each in known if (each.report.protocol, each.report.project) == name]
    blocking = {found.finding.fingerprint for each in same for found in each.findings if found.blocks}
    return not same or any(
        each.blocks and each.finding.fingerprint not in blocking for each in verdict.findings
    )


def _protocol_findings(branch: Branch) -> tuple[Finding, ...]:
    """The branch's protocol is not in force yet, but merging a broken one would stop every later run."""
    fix = "Correct it; `pcheck validate` lists every problem."
    problems = [problem for problem in branch.own_problems if not problem.warning]
    return _identified(
        [Finding("protocol-broken", each.place, each.message, fix, each.message) for each in problems]
    )


def _identified(findings: list[Finding]) -> tuple[Finding, ...]:
    return with_fingerprints(Result(BRANCH, None, "", tuple(findings)), None).findings
