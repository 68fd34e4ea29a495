"""Which of the base's tests a change puts in doubt. Too many cost time, and too few let a regression hide."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pcheck.formats import patterns
from pcheck.model.cached import cached_property
from pcheck.model.testids import TestId
from pcheck.model.testruns import Status
from pcheck.psm.proof.additions import edited_tests, only_adds_tests, without_new_cases
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.patches import gains_patches
from pcheck.testing import runner_settings
from pcheck.testing.code.inline_tests import with_tests_of
from pcheck.testing.source import definitions

# In these languages a test's name in the source is the one by which its runner can choose it.
_CHOSEN_BY_NAME = (".py", ".go")
_PYTHON_TEST = re.compile(r"^\s*(?:async )?def test", re.M)


class Doubt:
    def __init__(self, change: Change, commands: Sequence[str]) -> None:
        """The `commands` are those that run the tests."""
        self._change, self._commands = change, commands

    @cached_property
    def tests(self) -> list[TestId] | None:
        """The tests, or files of them, that may no longer be what they were. None for the whole suite."""
        change, found = self._change, []
        for path in change.test_paths:
            if (of_file := self._because_of(path)) is None:
                return None
            found += of_file
        for path in change.with_old_tests:
            if with_tests_of(path, change.new_text(path), change.old_text(path)) == change.new_text(path):
                return None  # It is the runner's settings that differ.
            found.append(TestId.of(path, ""))
        return list(dict.fromkeys(found))

    def after(self, now: Outcomes) -> list[TestId] | None:
        """With the older tests that are skipped in this run, if a new row or ending may be what skips them."""
        change = self._change
        skipped = [
            case.id if case.file.endswith(_CHOSEN_BY_NAME) else TestId.of(case.file, "")
            for case in now.run.cases
            if case.status is Status.SKIPPED
            and change.is_touched(case)
            and change.definition(case, change.base)
        ]
        return None if self.tests is None else list(dict.fromkeys([*self.tests, *skipped]))

    def _because_of(self, path: str) -> list[TestId] | None:
        old, new = self._change.old_text(path), self._change.new_text(path)
        is_added = self._change.paths[path] == "A"
        if self._change.paths[path] == "M" and runner_settings.is_unread_change(
            path, old, new, self._commands
        ):
            return []
        if runner_settings.is_only_for_tests(path) or not (is_added or _is_file_of_tests(path, old)):
            return None
        if gains_patches(path, old, new):
            return self._files_within_reach(path) if self._runs_apart(path) else None
        if is_added or only_adds_tests(path, old, new):
            return []
        new = without_new_cases(path, old, new)
        if only_adds_tests(path, old, new):
            return []
        edited = edited_tests(path, old, new) if path.endswith(_CHOSEN_BY_NAME) else None
        return [TestId.of(path, name) for name in edited] if edited else self._files_within_reach(path)

    def _runs_apart(self, path: str) -> bool:
        """Whether a patch in it ends with its file, or in Go with its package."""
        is_go = path.endswith("_test.go")
        return is_go or runner_settings.keeps_files_apart(path, self._base_paths, self._change.old_text)

    def _files_within_reach(self, path: str) -> list[TestId]:
        """The base's own, and its others that may use what this one defines. In Go they need no import for it."""
        change, file = self._change, PurePosixPath(path)
        if file.suffix == ".go":
            others = [each for each in self._base_paths if PurePosixPath(each).parent == file.parent]
        else:
            others = change.trees.mentions(change.base, file.stem)
        of_tests = [
            each
            for each in others
            if each.endswith(file.suffix) and patterns.matches(change.protocol.test_files, each)
        ]
        own = [] if change.paths[path] == "A" else [path]
        return [TestId.of(each, "") for each in (*own, *of_tests)]

    @cached_property
    def _base_paths(self) -> list[str]:
        return list(self._change.trees.objects(self._change.base))


def _is_file_of_tests(path: str, text: str) -> bool:
    """Any other may be a helper or data, which any test could use. Python may be newer than pcheck can parse."""
    is_python = PurePosixPath(path).match("test_*.py") and _PYTHON_TEST.search(text)
    return bool(path.endswith("_test.go") or is_python or definitions(path, text))
