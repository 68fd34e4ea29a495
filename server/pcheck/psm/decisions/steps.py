"""Whether what was observed can stand as evidence for a step."""

import typing
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.model.protocol import Protocol
from pcheck.model.testids import TestId
from pcheck.model.testruns import Run, RunOutcome
from pcheck.psm.decisions import redtests
from pcheck.psm.decisions.events import before
from pcheck.psm.model import Evidence, Objection
from pcheck.testing.python_source import lost_expectations
from pcheck.testing.source.matching import defining
from pcheck.testing.source.model import Definition

_ASIDE = "`git stash` sets a change aside, and `pcheck prove` takes code that is already written"
LOGS = ("**/*.{log,txt,out,xml,tap,json,jsonl}",)


class Content(typing.Protocol):
    """The content being judged: the working tree, or what is staged."""

    def changed_since(self, tree: str) -> list[str]:
        """The paths that differ from an earlier content, apart from exempt ones."""

    def needing_cycle(self, since: str) -> Mapping[str, str]:
        """The same, with files that no code names: A for each path added, D for each deleted, else M."""

    def read(self, path: str, tree: str | None = None) -> str | None: ...


def gravest(objections: Iterator[Objection]) -> Objection | None:
    return max(objections, key=lambda objection: objection.violation, default=None)


@dataclass(frozen=True)
class StepJudge:
    protocol: Protocol
    evidence: Mapping[str, Evidence]
    content: Content

    def tampering(self) -> Objection | None:
        return gravest(
            objection
            for each in self.evidence.values()
            for objection in redtests.tampering(each, self.content.read)
        )

    def tests(self, step: str, run: Run, excused: Collection[TestId] = ()) -> Iterator[Objection]:
        """Compares a run with the earlier one whose tests it must repeat, apart from those that are `excused`."""
        earlier = self.evidence.get(self.protocol.evidence[step].same_tests or "")
        if not earlier:
            return
        yield from redtests.tampering(earlier, self.content.read)
        if run.outcome in (RunOutcome.GREEN, RunOutcome.EMPTY, RunOutcome.RED):
            yield from redtests.evasions(earlier, run, self.content.read)
            yield from redtests.left_out(
                earlier,
                run,
                lambda test: (
                    test in excused
                    or self._is_renamed(earlier, test, run)
                    or self._went_upstream(earlier, test)
                ),
            )
        if not earlier.red:
            yield from self._new_expectations(earlier)

    def _new_expectations(self, earlier: Evidence) -> Iterator[Objection]:
        """A test may follow a rename. One that expects another result is no longer the same test."""
        files = {test.file for test in earlier.passed if test.file.endswith(".py")}
        for file in sorted(files.intersection(self.content.changed_since(earlier.tree))):
            old, new = self.content.read(file, earlier.tree), self.content.read(file)
            if old and new and (lost := lost_expectations(old, new)):
                yield Objection(
                    f"{file} asserted {series(lost, most=3)} at {earlier.step}, and no longer does"
                )

    def changes(self, step: str, head: str) -> Iterator[Objection]:
        """What must and must not have changed since the last step that was checked, else since HEAD."""
        checked = (
            name for name in reversed(before(self.protocol, step)) if self.protocol.evidence[name].check
        )
        since = next((self.evidence[name] for name in checked if name in self.evidence), None)
        since = since or Evidence("the last commit", head, None, "")
        changed = {*self.content.changed_since(since.tree), *since.newer}
        # A new file that nothing names, such as a migration, is still work; a saved log is not.
        added = {path for path, kind in self.content.needing_cycle(since.tree).items() if kind == "A"}
        written = changed | {path for path in added if not patterns.matches(LOGS, path)}
        repeated = self.protocol.evidence.get(self.protocol.evidence[step].same_tests or "")
        # The tests passed both times, so the pass is no flake, and a change made before the first run counts.
        if repeated and repeated.expect == "pass":
            written |= self.content.needing_cycle(head).keys()
        earlier = before(self.protocol, step)
        implied = earlier[earlier.index(since.step) + 1 :] if since.step in earlier else []
        for definition in (self.protocol.evidence[name] for name in (*implied, step)):
            if definition.changed and not self._among(definition.changed, written):
                what = series(definition.changed, "or")
                yield Objection(f"no {what} has changed since {since.step}, so a new result would be chance")
            if moved := self._among(definition.unchanged, changed):
                yield Objection(
                    f"{series(moved, most=5)} must not change between {since.step} and {step}; {_ASIDE}"
                )

    def _among(self, globs: tuple[str, ...], paths: set[str]) -> list[str]:
        def fits(path: str) -> bool:
            kind = "tests" if patterns.matches(self.protocol.test_files, path) else "code"
            return kind in globs or patterns.matches(globs, path)

        return sorted(filter(fits, paths))

    def _went_upstream(self, earlier: Evidence, test: TestId) -> bool:
        """A pull or a rebase since then took the test away."""
        if earlier.head is None:
            return False
        return bool(self._definitions(test, earlier.head)) and not self._definitions(test, "HEAD")

    def _is_renamed(self, earlier: Evidence, test: TestId, run: Run) -> bool:
        """The same test passes under another name, or in another file."""
        outlines = {each.outline for each in self._definitions(test, earlier.tree)}
        if not outlines:
            return False
        new_tests = set(run.passed_ids) - set(earlier.passed)
        return any(each.outline in outlines for new in new_tests for each in self._definitions(new))

    def _definitions(self, test: TestId, tree: str | None = None) -> list[Definition]:
        """In the content being judged, unless another tree is given."""
        return defining(redtests.defined_in(test.file, lambda path: self.content.read(path, tree)), test)
