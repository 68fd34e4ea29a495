"""Builds the view of one root, from the quick checks alone."""

from collections.abc import Sequence
from dataclasses import replace

from pcheck.api.editor.notes import notes_for, unchecked_documents
from pcheck.api.editor.setting_up import hook_of
from pcheck.api.editor.view import FileReport, Note, Prominence, View, ViewRequest
from pcheck.api.workspaces import has_evidence_from_here
from pcheck.config.loader import ConfigError
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.workspace import NoProtocolError, Workspace
from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.host.activity import Activity
from pcheck.host.trees import Trees
from pcheck.host.trust import trusted_commands
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Judge, Next, Result, Severity, Summary
from pcheck.pgs.findings import findings_of, lasting_findings, offered
from pcheck.pgs.store import RoundHistory, RoundStore
from pcheck.pgs.suite import PropertySuite
from pcheck.psm.content import Snapshot
from pcheck.psm.cycles import Cycles
from pcheck.psm.model import Cycle, State
from pcheck.psm.proof.model import CHECK


def build_view(request: ViewRequest) -> View:
    """Quick checks only. It never raises for bad input: the view says what went wrong."""
    view = View(Workspace(request.root, request.buffers, may_run_git=request.trusted), request.trusted)
    try:
        view.trusted = request.trusted or view.workspace.is_trusted()
        view.has_trust_lapsed = not view.trusted and trusted_commands(request.root) is not None
        if not request.trusted and (view.trusted or has_evidence_from_here(view.workspace)):
            view.workspace = view.workspace.with_git_allowed()
    except ConfigError:
        pass  # Reported below, if it is a protocol in use.
    except PcheckError as error:
        view.errors.append(str(error))
    try:
        if request.before_typing:
            _keep_cycle(view, request.before_typing)
        else:
            _add_cycle(view, request)
    except ConfigError:
        pass
    except PcheckError as error:
        view.errors.append(str(error))
    try:
        view.file_reports = _file_reports(view, request)
        if view.is_guarded and not request.before_typing and _has_only_commands_left(view):
            view.uncommitted_code = _uncommitted_code(view, ["."])
        view.notes = notes_for(view, request.paths)
        view.unchecked = list(unchecked_documents(view))
    except NoProtocolError:
        pass
    except PcheckError as error:
        view.problems = error.problems if isinstance(error, ConfigError) else []
        view.errors.append(str(error).partition("\n")[0])
    try:
        if view.workspace.has_rounds and not view.problems:
            history = RoundStore(view.workspace).read()
            _add_counterexamples(view, history, request.paths)
            _add_weak_properties(view, history, request.paths)
    except PcheckError as error:
        view.errors.append(str(error))
    _add_proof_findings(view)
    return view


def _add_counterexamples(view: View, history: RoundHistory, open_paths: Sequence[str]) -> None:
    """From the last round, wherever it was run."""
    view.counterexamples = history.open
    if not view.counterexamples:
        return
    suite = PropertySuite(view.workspace)
    view.notes = [note for note in view.notes if note.result.check != suite.name or note.finding.floating]
    for found in view.counterexamples:
        findings = tuple(findings_of(found, suite))
        if any(finding.place.path in open_paths for finding in findings):
            result = Result(suite.name, Judge(found.decided_by), found.reason, findings)
            titles = tuple(each.title for each in offered(found, suite))
            view.notes += [
                Note(f, result, Subject(suite.protocol, None), Prominence.ERROR, found, titles)
                for f in findings
            ]


def _add_weak_properties(view: View, history: RoundHistory, open_paths: Sequence[str]) -> None:
    """The last round's vacuous properties, warnings and survivors."""
    if not history.rounds:
        return
    suite = PropertySuite(view.workspace)
    shown = {(note.finding.place, note.finding.rule) for note in view.notes}
    for finding in lasting_findings(history.rounds[-1], suite, open_paths):
        if (finding.place, finding.rule) not in shown:
            result = Result(suite.name, Judge.COMMAND, "", (finding,))
            prominence = Prominence.ERROR if finding.severity is Severity.ERROR else Prominence.WARNING
            view.notes.append(Note(finding, result, Subject(suite.protocol, None), prominence))


def _add_proof_findings(view: View) -> None:
    """From the last proof, wherever it was run, for as long as the content is the same."""
    if not (view.cycle and view.cycle.proof and view.cycle_protocol):
        return
    findings = view.cycle.proof.findings
    result, subject = Result(CHECK, Judge.COMMAND, "", findings), Subject(view.cycle_protocol, None)
    shown = {(note.finding.place, note.finding.rule) for note in view.notes}
    for finding in findings:
        if (finding.place, finding.rule) not in shown:
            prominence = Prominence.ERROR if finding.severity is Severity.ERROR else Prominence.WARNING
            view.notes.append(Note(finding, result, subject, prominence))


def _add_cycle(view: View, request: ViewRequest) -> None:
    if git := view.workspace.git:
        cycles = Cycles(view.workspace, request.options)
        cycle = cycles.current()
        view.changes = git.changes() if (cycle.evidence or cycle.proof) and git.trusted else None
        view.cycle_protocol = cycles.protocol(Cycle() if cycle.violations else cycle)
        view.cycle = cycles.status(cycle)
        if view.cycle.state is State.VERIFIED and git.trusted:
            view.workspace.files.watch(git.folder / "index")
            view.unstaged = _left_out_of_the_index(view.workspace.trees, view.cycle_protocol)
        if view.unstaged:
            step = Next(f"Stage {series(view.unstaged, most=5)}, then commit.")
            view.cycle = replace(view.cycle, next=step)
        view.hook = hook_of(view.workspace)
        view.cycles = view.workspace.catalog.cycle_descriptions
        code = [path for path in request.paths if not patterns.matches(view.cycle_protocol.exempt, path)]
        view.uncommitted_code = _uncommitted_code(view, code)


def _uncommitted_code(view: View, paths: Sequence[str]) -> frozenset[str]:
    git, protocol = view.workspace.git, view.cycle_protocol
    if not (paths and git and git.trusted and protocol):
        return frozenset()
    prefix = view.workspace.trees.prefix
    changed = Activity(git, [prefix + path for path in paths]).uncommitted()
    own = (path.removeprefix(prefix) for path in changed)
    return frozenset(path for path in own if not patterns.matches(protocol.exempt, path))


def _has_only_commands_left(view: View) -> bool:
    return any(
        each.report.next.check and each.subject.protocol.runs_command(each.report.next.check)
        for each in view.file_reports.values()
    )


def _keep_cycle(view: View, earlier: View) -> None:
    """The cycle is about the files on disk, which typing leaves as they were. Asking git is a fifth of a pass."""
    view.cycle, view.cycle_protocol, view.cycles = earlier.cycle, earlier.cycle_protocol, earlier.cycles
    view.changes, view.unstaged, view.uncommitted_code = (
        earlier.changes,
        earlier.unstaged,
        earlier.uncommitted_code,
    )
    view.hook, view.known_passes = earlier.hook, earlier.known_passes


def _left_out_of_the_index(trees: Trees, protocol: Protocol) -> list[str]:
    """With no code staged there are none, since committing then begins with staging."""
    staged = Snapshot(trees, trees.staged(), protocol)
    return staged.changed_since(trees.working()) if staged.needing_cycle(trees.head) else []


def _file_reports(view: View, request: ViewRequest) -> dict[str, FileReport]:
    workspace = view.workspace
    if (
        not (request.protocol or workspace.catalog.applicable)
        and view.cycle_protocol
        and view.cycle_protocol.evidence
    ):
        # With no specs, the cycle's checks are all there is.
        projects = Projects(workspace, [view.cycle_protocol])
    else:
        projects = Projects(
            workspace, workspace.protocols(request.protocol), is_forced=bool(request.protocol)
        )
    evaluation = Evaluation(workspace, replace(request.options, known_passes=view.known_passes))
    owners = {path: projects.of_path(path) for path in request.paths}
    current = None
    if None in owners.values():
        current = projects.current()
        if current.project is None:
            current = next(filter(None, owners.values()), current)
    subjects = {path: owner or current for path, owner in owners.items()}
    for source in workspace.catalog.own:
        if current and source.path in subjects:  # In a checks.yaml, the results to show are that protocol's.
            subjects[source.path] = Subject(workspace.catalog.chain(source).protocol, current.project)
    reports = {
        subject: replace(
            evaluation.report(subject), summary=Summary(progress_checks=subject.protocol.progress_checks)
        )
        for subject in set(subjects.values())
        if subject
    }
    view.known_passes = evaluation.known_passes
    if view.changes is None and view.known_passes.is_relied_on and workspace.git:
        view.changes = workspace.git.changes()
    return {path: FileReport(s, reports[s], owners[path] is not None) for path, s in subjects.items() if s}
