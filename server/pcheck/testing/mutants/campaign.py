"""Tries mutants in a scratch checkout, one at a time, until all have a verdict or the budget ends."""

import codecs
import time
from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Protocol

from pcheck.host.temporary import TemporaryFolder
from pcheck.model.testids import TestId
from pcheck.testing.mutants.choice import can_be_mutated, mutants_of, parses, planted
from pcheck.testing.mutants.model import Fate, Mutant, Verdict
from pcheck.testing.mutants.reach import read_reach, with_probes
from pcheck.testing.mutants.store import VerdictStore
from pcheck.testing.results import hang_limit
from pcheck.testing.scratch import ScratchCheckout

_FIRST_LIMIT_SECONDS = 45
"""In a slow suite, a mutant's own tests are timed only once they have taken this long."""
_WHOLE_SUITE = ()


class NoBaselineError(Exception):
    """The tests do not pass even without a mutant. The message says how they went."""


@dataclass(frozen=True)
class Reach:
    tests: Mapping[Mutant, tuple[str, ...] | None]
    """For each mutant, what `Tester.tests_for` says."""
    seconds: float
    """How long the run took that showed this."""


class Tester(Protocol):
    """Runs tests on whatever the scratch checkout holds at that moment."""

    def known_reach(self, mutants: Collection[Mutant]) -> Reach | None:
        """What an earlier run has shown of all these mutants, if that makes a run with probes needless."""

    def run_baseline(self) -> None:
        """Runs them all and notes which pass, or raises NoBaselineError."""

    def tests_for(self, reaching: Collection[TestId]) -> tuple[str, ...] | None:
        """The passing tests among those that the probes named. Empty for the whole suite, None if there is none."""

    def run_mutant(self, tests: tuple[str, ...], timeout: float) -> Verdict:
        """A run that was stopped has crashed, as far as the tester knows."""


class Campaign:
    def __init__(self, scratch: ScratchCheckout, lines: Mapping[str, Container[int] | None]) -> None:
        """`lines` has those to mutate in each file, or None for all. The checkout must be laid out."""
        self._root = scratch.root.resolve()
        self._contents: dict[str, bytes] = {}
        self._limits: dict[tuple[str, ...], float] = {}
        """For each set of tests that has been timed, the seconds after which a mutant hangs."""
        self._deadline = 0.0
        self.mutants: list[Mutant] = []
        for path in filter(can_be_mutated, sorted(lines)):
            file = self._root / path
            if file.resolve() == file and file.is_file():  # A link could lead to a file of the user's.
                self._contents[path] = file.read_bytes().removeprefix(codecs.BOM_UTF8)
                self.mutants += mutants_of(path, self._contents[path], lines[path])

    def run(
        self, tester: Tester, store: VerdictStore, budget: float, first: Container[Mutant] = ()
    ) -> dict[Mutant, Verdict]:
        """The `budget` is in seconds. It starts once the tests have run without a mutant, and goes to `first` first."""
        known = store.read()
        interrupted = {key for key, verdict in known.items() if verdict.fate is Fate.NOT_TRIED}
        waiting = [each for each in self.mutants if each.key not in known or each.key in interrupted]
        not_started: dict[str, Verdict] = {}
        if waiting:
            reach = tester.known_reach(waiting) or self._probed_reach(tester, waiting)
            self._limits = {_WHOLE_SUITE: hang_limit(reach.seconds)}
            self._deadline = time.monotonic() + budget
            # One that used up the last budget comes last, or a mutant that hangs would stop every later run too.
            order = sorted(
                _spread(reach.tests), key=lambda each: (each.key in interrupted, each not in first)
            )
            try:
                for mutant in order:
                    tests = reach.tests[mutant]
                    if tests is None:
                        known[mutant.key] = Verdict(Fate.UNREACHED)
                    elif time.monotonic() >= self._deadline:
                        not_started[mutant.key] = Verdict(Fate.NOT_TRIED, tests)
                    else:
                        known[mutant.key] = replace(self._verdict(tester, mutant, tests), tests=tests)
            finally:
                store.write(known)
        verdicts = known | not_started
        return {mutant: verdicts[mutant.key] for mutant in self.mutants}

    def _probed_reach(self, tester: Tester, mutants: list[Mutant]) -> Reach:
        started = time.monotonic()
        by_path: dict[str, dict[int, Mutant]] = {}
        for number, mutant in enumerate(mutants):
            by_path.setdefault(mutant.path, {})[number] = mutant
        with TemporaryFolder() as folder:
            log = folder / "reach"
            log.touch()
            probed = {
                path: with_probes(path, self._contents[path], own, log) for path, own in by_path.items()
            }
            with self._holding({path: each for path, each in probed.items() if parses(path, each)}):
                tester.run_baseline()
            reach = read_reach(log)
        tests = {
            mutant: tester.tests_for(reach[number]) if number in reach else None
            for number, mutant in enumerate(mutants)
        }
        return Reach(tests, time.monotonic() - started)

    def _verdict(self, tester: Tester, mutant: Mutant, tests: tuple[str, ...]) -> Verdict:
        content = planted(self._contents[mutant.path], mutant)
        if not parses(mutant.path, content):
            return Verdict(Fate.NOT_COMPILED)
        limit = self._limits.get(tests) or min(self._limits[_WHOLE_SUITE], _FIRST_LIMIT_SECONDS)
        with self._holding({mutant.path: content}):
            verdict = self._run_within(limit, tester, tests)
        if verdict:
            return verdict
        if limit < self._limits[_WHOLE_SUITE] and tests not in self._limits:
            # These tests may simply be slow, which a run without the mutant will show.
            started = time.monotonic()
            self._run_within(self._limits[_WHOLE_SUITE], tester, tests)
            self._limits[tests] = hang_limit(time.monotonic() - started)
            if self._limits[tests] > limit:
                return self._verdict(tester, mutant, tests)
        return Verdict(Fate.NOT_TRIED if time.monotonic() >= self._deadline else Fate.TIMED_OUT)

    def _run_within(self, limit: float, tester: Tester, tests: tuple[str, ...]) -> Verdict | None:
        """None if the limit or the budget ended first."""
        started = time.monotonic()
        allowed = min(limit, self._deadline - started)
        if allowed <= 0:
            return None
        verdict = tester.run_mutant(tests, allowed)
        was_stopped = verdict.fate is Fate.CRASHED and time.monotonic() - started >= allowed
        return None if was_stopped else verdict

    @contextmanager
    def _holding(self, contents: Mapping[str, bytes]) -> Iterator[None]:
        try:
            for path, content in contents.items():
                self._write(path, content)
            yield
        finally:
            for path in contents:
                self._write(path, self._contents[path])

    def _write(self, path: str, content: bytes) -> None:
        file = self._root / path
        if file.resolve() != file or not file.is_file():
            raise NoBaselineError(f"the tests removed {path}, or replaced it with a link")
        file.write_bytes(content)


def _spread(reach: Mapping[Mutant, tuple[str, ...] | None]) -> list[Mutant]:
    """Each set of tests gets a mutant before any gets a second, so that a short budget is shared out.

    Few tests are quick, and likelier to let a fault through, so they come first and the whole suite comes last.
    """
    turns: Counter[tuple[str, ...] | None] = Counter()
    order = {}
    for mutant, tests in reach.items():
        turns[tests] += 1
        order[mutant] = (tests == _WHOLE_SUITE, turns[tests], len(tests or ()))
    return sorted(order, key=order.__getitem__)
