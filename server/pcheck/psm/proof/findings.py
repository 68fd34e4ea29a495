"""Puts what a proof has found about tests on their lines, and sets aside what a reason or a waiver covers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pcheck.formats.text import Text
from pcheck.formats.waivers import read_waivers
from pcheck.formats.wording import capitalized, count
from pcheck.model.report import Finding, Place, Severity, Waived
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Status
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.model import BROKEN, CHECK, REMOVED, Reason
from pcheck.testing.code.functions import functions
from pcheck.testing.places import cause_of, failure_in
from pcheck.testing.source import definitions, is_source

_GIVE_A_REASON = 'If that is meant, prove it again with `--reason "why"`.'
_MOST_STOPPED = 10
"""If one error keeps more tests from loading, it is a single finding."""


class Findings:
    def __init__(self, change: Change, reasons: Sequence[Reason]) -> None:
        self._change, self._reasons = change, reasons
        self.found: list[Finding] = []
        self.waived: list[Waived] = []

    def add_failing(self, cases: Iterable[Case]) -> None:
        """No reason excuses these."""
        for case in cases:
            if text := self._change.trees.read(self._change.new, case.file):
                finding = failure_in(Text(case.file, text), case)
            else:
                message = f"{case.name} fails: {cause_of(case)}" if case.name else capitalized(cause_of(case))
                finding = Finding("test-failed", self._place(case), message, about=case.name, floating=True)
            self.found.append(
                replace(finding, fix="Make it pass." if case.name else "Correct what stops it.")
            )

    def add_older(self, broken: Sequence[Case], removed: Sequence[Case]) -> None:
        """A test that is both is one finding. So are the rows of one table, and many tests that one error stops."""
        broken_ids = {case.id for case in broken}
        for case, others, reason in self._grouped(broken):
            message = f"The older test {case.id}{others} fails on the new code as it was written"
            message += f": {cause_of(case)}" if case.detail else ""
            fix = f"Change the code so that it passes as it was. {_GIVE_A_REASON}"
            self._add(Finding(BROKEN, self._place(case), message, fix, about=case.id), reason)
        for case, others, reason in self._grouped([case for case in removed if case.id not in broken_ids]):
            message = f"The older test {case.id}{others} no longer runs, or can no longer fail"
            fix = f"Bring it back. {_GIVE_A_REASON}"
            self._add(Finding(REMOVED, self._place(case), message, fix, about=case.id), reason)

    def add_hollow_tests(self) -> None:
        change = self._change
        for path in change.paths:
            old_names = {test.name for test in definitions(path, change.old_text(path))}
            for test in definitions(path, change.new_text(path)):
                is_new = test.name not in old_names and test.body not in change.old_bodies
                if is_new and test.asserts_nothing and not test.disabled:
                    place = Text(path, change.new_text(path)).line_place(test.line)
                    message, fix = (
                        f"The new test {test.name} asserts nothing",
                        "Assert what the code should do.",
                    )
                    finding = Finding(
                        "hollow-test", place, message, fix, test.name, severity=Severity.WARNING
                    )
                    self.add_unless_waived(finding)

    def add_unless_waived(self, finding: Finding) -> None:
        place = finding.place
        text = Text(place.path, self._change.new_text(place.path))
        lines = (None, *range(_first_line(text, place.line), place.end_line + 1))
        for waiver in read_waivers(text):
            is_meant = any(
                each.check == CHECK and each.rule in (None, finding.rule) for each in waiver.targets
            )
            if is_meant and waiver.line in lines:
                if waiver.reason:
                    self.waived.append(Waived(finding, waiver.reason))
                    return
                finding = replace(
                    finding, fix="Its waiver has no reason, and so waives nothing. Add one after a colon."
                )
        self.found.append(finding)

    def _add(self, finding: Finding, reason: Reason | None) -> None:
        if reason:
            self.waived.append(Waived(finding, reason.text))
        else:
            self.found.append(finding)

    def _grouped(self, cases: Sequence[Case]) -> Iterator[tuple[Case, str, Reason | None]]:
        """One case of each group, words for the others, and the reason that excuses them all."""
        stopped = Counter(case.detail for case in cases if case.status is Status.UNLOADED and case.detail)
        groups: dict[tuple[str, Reason | None], list[Case]] = defaultdict(list)
        for case in cases:
            reason = next((each for each in self._reasons if each.is_for(case.id)), None)
            groups[case.detail if stopped[case.detail] > _MOST_STOPPED else _table_of(case), reason].append(
                case
            )
        for (key, reason), group in groups.items():
            if key in stopped:
                case, others = self._nearest_to_cause(group), count(len(group) - 1, "more test")
            else:
                group = _without_parents(group)
                case, others = group[0], count(len(group) - 1, "more case")
            yield case, f" (with {others})" if group[1:] else "", reason

    def _nearest_to_cause(self, stopped: list[Case]) -> Case:
        """In Go, an error in one file stops the tests of its whole package."""
        changed = [case for case in stopped if case.file in self._change.paths]
        return next(filter(self._change.is_edited_or_gone, changed), (changed or stopped)[0])

    def _place(self, case: Case) -> Place:
        """Where the test is now. If it is gone, the top of its file, or else of the code that changed."""
        change = self._change
        kept = [path for path in change.code_paths if change.paths[path] != "D"]
        path = case.file or next(filter(is_source, kept), None) or next(iter(kept or change.paths))
        test = change.definition(case, change.new)
        return Text(path, change.new_text(path)).line_place(test.line if test else 1)


def _without_parents(rows: list[Case]) -> list[Case]:
    """In Go a test fails with each of its subtests, which say why."""
    parents = {case.name.rpartition("/")[0] for case in rows if case.file.endswith(".go")}
    return [case for case in rows if case.name not in parents] or rows


def _table_of(case: Case) -> str:
    """pytest puts a row's name in brackets, and Go puts a subtest's after a slash."""
    return TestId.of(case.file, case.name.partition("/" if case.file.endswith(".go") else "[")[0])


def _first_line(text: Text, line: int) -> int:
    """A waiver above a function's decorators is meant for the function."""
    starts = (each.first_line for each in functions(text.path, text.content) if each.line == line)
    return next(starts, line)
