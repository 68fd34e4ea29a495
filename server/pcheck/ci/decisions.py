"""What a branch's author decided, for the reviewer to see: waivers, reasons, sign-offs and changes of protocol."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pcheck.ci.branch import Branch
from pcheck.ci.dropped import Dropped
from pcheck.ci.model import BranchDecision, DecisionKind
from pcheck.ci.touched import Comparison
from pcheck.formats import patterns
from pcheck.formats.text import decode_output
from pcheck.formats.waivers import Waiver, read_waivers
from pcheck.formats.wording import series
from pcheck.host import signoffs
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.psm.commits.claims import read_reasons

_CHANGES = {"A": "added", "D": "deleted"}


def decisions_of(comparison: Comparison, dropped: Sequence[Dropped]) -> list[BranchDecision]:
    branch = comparison.branch
    drops = [
        BranchDecision(DecisionKind.DROP, waived.finding.message, waived.reason, waived.finding.place)
        for each in dropped
        for waived in each.result.waived
    ]
    reasons = [
        BranchDecision(DecisionKind.REASON, series(reason.tests) or "any older test", reason.text)
        for reason in read_reasons(branch.messages)
    ]
    found = [*_waivers(comparison), *reasons, *drops, *_signoffs(branch), *_protocol_changes(comparison)]
    return list(dict.fromkeys(found))


def _waivers(comparison: Comparison) -> Iterator[BranchDecision]:
    """Moving a waiver, or its file, adds none. Widening one, or changing its reason, does."""
    branch = comparison.branch
    origins = {new: old for old, new in branch.renames.items()}
    origins |= {new: old for touched in comparison.touched for old, new in touched.moves.items()}
    for path in (path for path, kind in branch.paths.items() if kind != "D"):
        waivers = _waivers_in(branch.new_files, path)
        known = Counter(
            map(_meaning, _waivers_in(branch.old_files, origins.get(path, path)) if waivers else ())
        )
        for waiver in waivers:
            known[_meaning(waiver)] -= 1
            if waiver.reason and known[_meaning(waiver)] < 0:
                about = series(map(str, waiver.targets)) + (
                    " in the whole file" if waiver.line is None else ""
                )
                yield BranchDecision(DecisionKind.WAIVER, about, waiver.reason, waiver.place)


def _waivers_in(files: Files, path: str) -> tuple[Waiver, ...]:
    try:
        return read_waivers(files.read(path))
    except PcheckError:
        return ()


def _meaning(waiver: Waiver) -> object:
    return waiver.targets, waiver.reason, waiver.line is None


def _signoffs(branch: Branch) -> Iterator[BranchDecision]:
    for path in (path for path in branch.paths if path.startswith(f"{signoffs.FOLDER}/")):
        old = {}
        with suppress(PcheckError):
            old = signoffs.signoffs_in(branch.old_files, path)
        try:
            new = signoffs.signoffs_in(branch.new_files, path)
        except PcheckError:
            yield BranchDecision(
                DecisionKind.SIGNOFF, "a file of sign-offs", "It cannot be read", Place(path)
            )
            continue
        for check in dict.fromkeys([*new, *old]):
            if old.get(check) == new.get(check):
                continue
            signoff = new.get(check) or old[check]
            text = f"{'Approved' if signoff.approved else 'Rejected'} by {signoff.by} on {signoff.at[:10]}"
            if signoff.reason:
                text += f": {signoff.reason}"
            about = f"{check} of {series(file.path for file in signoff.files)}" if signoff.files else check
            if check not in new:
                about = f"removed from {about}"
            yield BranchDecision(DecisionKind.SIGNOFF, about, text, Place(path))


def _protocol_changes(comparison: Comparison) -> Iterator[BranchDecision]:
    branch = comparison.branch
    paths = set(branch.protocol_paths)
    with suppress(PcheckError):
        paths.update(source.path for source in branch.own_catalog.own_and_extended)
    workflows = [each.workflows for each in comparison.protocols if each.workflows]
    # A layout's own tool may let the team say which documents a project has.
    of_tools = [each.defined_in for each in workflows]
    of_tools += [
        record.file for each in workflows for record in each.named_by if "{project}" not in record.file
    ]
    for path, kind in branch.paths.items():
        if path in paths or patterns.matches(of_tools, path):
            is_in_force = path not in paths or branch.own_catalog in branch.catalogs
            text = "It applies to this branch too" if is_in_force else "It applies once the branch is merged"
            about = f"the file is {_CHANGES.get(kind, 'edited')}"
            yield BranchDecision(DecisionKind.PROTOCOL, about, text, Place(path), _diff(branch, path))
    for touched in comparison.touched:
        if touched.before and touched.now:
            old, new = touched.before.subject, touched.now.subject
            if old.protocol.name != new.protocol.name:
                text = f"It now follows {new.protocol.name}, and followed {old.protocol.name}"
                yield BranchDecision(DecisionKind.PROTOCOL, f"project {new.project}", text)


def _diff(branch: Branch, path: str) -> str:
    trees = branch.trees
    patch = trees.run("diff-tree", "-p", "-U2", branch.base.commit, branch.tree, "--", trees.prefix + path)
    _, found, hunks = decode_output(patch).partition("\n@@")
    return f"@@{hunks}".rstrip("\n") if found else ""
