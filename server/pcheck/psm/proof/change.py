"""What differs between a base and a new version, and the mixtures of the two on which tests are run."""

from functools import cached_property

from pcheck.formats import patterns
from pcheck.host.trees import Trees
from pcheck.model.protocol import Protocol
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case
from pcheck.psm.content import Snapshot
from pcheck.psm.proof.additions import only_adds_tests, patches_on_loading
from pcheck.testing import runner_settings
from pcheck.testing.code.cosmetic import is_cosmetic
from pcheck.testing.code.inline_tests import with_tests_of
from pcheck.testing.source import definitions
from pcheck.testing.source.matching import definition_of
from pcheck.testing.source.model import Definition


class Change:
    def __init__(self, trees: Trees, base: str, new: str, protocol: Protocol) -> None:
        self.trees, self.base, self.new = trees, base, new
        self._protocol = protocol
        differing = Snapshot(trees, new, protocol).needing_cycle(base)
        self._objects = trees.changed_objects(base, new), trees.changed_objects(new, base)
        self.paths = {path: kind for path, kind in differing.items() if not self._is_cosmetic(path, kind)}
        """For each path that a test could notice: A if it is added, D if it is deleted, else M."""
        self.test_paths = [path for path in self.paths if self._is_for_tests(path)]
        self._other_paths = [path for path in self.paths if not self._is_for_tests(path)]

    def old_text(self, path: str) -> str:
        return self.trees.read(self.base, path) or ""

    def new_text(self, path: str) -> str:
        return self.trees.read(self.new, path) or ""

    @cached_property
    def code_paths(self) -> list[str]:
        """Those in which more has changed than the tests and the runner's settings that they hold."""
        with_old_tests = self._with_old_tests
        return [
            path
            for path in self._other_paths
            if path not in with_old_tests or not is_cosmetic(path, self.old_text(path), with_old_tests[path])
        ]

    @cached_property
    def old_tests_on_new_code(self) -> str:
        tree = self.trees.mixed(self.new, self.base, self.test_paths)
        return self.trees.with_texts(tree, self._with_old_tests)

    @cached_property
    def new_tests_on_old_code(self) -> str:
        texts = {}
        for path in self._with_old_tests:
            texts[path] = _with_tests_of(path, self.old_text(path), self.new_text(path))
        return self.trees.with_texts(self.trees.mixed(self.new, self.base, self._other_paths), texts)

    def older_tests_in_doubt(self) -> list[TestId] | None:
        """The files whose tests may no longer be what they were. None if that goes for the whole suite."""
        files = []
        for path in self.test_paths:
            had_tests = bool(definitions(path, self.old_text(path)))
            if runner_settings.is_only_for_tests(path) or (self.paths[path] != "A" and not had_tests):
                return None
            if patches_on_loading(path, self.old_text(path), self.new_text(path)):
                return None
            if self.paths[path] != "A" and not only_adds_tests(
                path, self.old_text(path), self.new_text(path)
            ):
                files.append(path)
        for path in self._with_old_tests:
            if with_tests_of(path, self.new_text(path), self.old_text(path)) == self.new_text(path):
                return None  # It is the runner's settings that differ.
            files.append(path)
        return [TestId.of(path, "") for path in files]

    def definition(self, case: Case, tree: str) -> Definition | None:
        text = self.trees.read(tree, case.file)
        return definition_of(definitions(case.file, text), case) if text else None

    def is_touched(self, case: Case) -> bool:
        """Whether the change wrote or edited this test. Moving or renaming it is neither."""
        if case.file not in self.paths:
            return False
        if written := self.definition(case, self.new):
            return written.body not in self._old_bodies
        return case.file in (*self.test_paths, *self._with_old_tests) or self.paths[case.file] == "A"

    def is_edited_or_gone(self, older: Case) -> bool:
        """For one of the base's tests, or a whole file of them."""
        if older.file not in self.paths:
            return False
        old, new = self.definition(older, self.base), self.definition(older, self.new)
        return not (old and new and old.body == new.body)

    @cached_property
    def _old_bodies(self) -> set[str]:
        edited = (path for path, kind in self.paths.items() if kind != "A")
        return {test.body for path in edited for test in definitions(path, self.old_text(path))}

    @cached_property
    def _with_old_tests(self) -> dict[str, str]:
        """The files of code that also hold tests or a runner's settings which have changed, with those put back."""
        texts = {}
        for path in self._other_paths:
            exchange = _with_tests_of if self.paths[path] == "M" else runner_settings.with_settings_of
            text = exchange(path, self.new_text(path), self.old_text(path))
            if text != self.new_text(path):
                texts[path] = text
        return texts

    def _is_for_tests(self, path: str) -> bool:
        return patterns.matches(self._protocol.test_files, path) or runner_settings.is_only_for_tests(path)

    def _is_cosmetic(self, path: str, kind: str) -> bool:
        modes = {objects[path].partition(" ")[0] for objects in self._objects}
        if kind != "M" or modes not in ({"100644"}, {"100755"}):
            return False
        old, new = self.old_text(path), self.new_text(path)
        if old == new:  # Two binary files may read as the same text.
            return self.trees.differ_only_in_line_ends(self.base, self.new, path)
        # In data that a test compares with, even the layout counts.
        is_test_data = patterns.matches(self._protocol.test_files, path) and not definitions(path, old)
        return (not is_test_data or path.endswith("conftest.py")) and is_cosmetic(path, old, new)


def _with_tests_of(path: str, code: str, other: str) -> str:
    return runner_settings.with_settings_of(path, with_tests_of(path, code, other), other)
