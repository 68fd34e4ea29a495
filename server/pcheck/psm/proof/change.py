"""What differs between a base and a new version, and the mixtures of the two on which tests are run."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from pcheck.formats import patterns
from pcheck.host.trees import Trees
from pcheck.model.cached import cached_property
from pcheck.model.protocol import Protocol
from pcheck.model.testruns import Case
from pcheck.psm.content import Snapshot
from pcheck.psm.proof.model import CannotProveError
from pcheck.psm.stray_environments import complaint, cure, environment_among
from pcheck.testing import file_roles, runner_settings
from pcheck.testing.code.cosmetic import is_cosmetic
from pcheck.testing.code.functions import Function, functions
from pcheck.testing.code.inline_tests import with_tests_of
from pcheck.testing.code.tables import new_rows
from pcheck.testing.source import JAVASCRIPT, definitions, is_source
from pcheck.testing.source.matching import definition_of
from pcheck.testing.source.model import Definition


class Change:
    def __init__(self, trees: Trees, base: str, new: str, protocol: Protocol) -> None:
        self.trees, self.base, self.new = trees, base, new
        self.protocol = protocol
        differing = Snapshot(trees, new, protocol).needing_cycle(base)
        if folder := environment_among([path for path, kind in differing.items() if kind == "A"]):
            raise CannotProveError("cannot-run", complaint(folder), cure(folder))
        self._objects = trees.changed_objects(base, new), trees.changed_objects(new, base)
        for tree, objects in zip((new, base), self._objects, strict=True):
            trees.read_together(tree, {path: objects[path] for path in differing if path in objects})
        self.paths = {path: kind for path, kind in differing.items() if not self._is_cosmetic(path, kind)}
        """For each path that a test could notice: A if it is added, D if it is deleted, else M."""
        if self.paths:
            self.paths |= self._exempt_test_data(differing)
        self.test_paths = [path for path in self.paths if self._is_for_tests(path)]
        self._other_paths = sorted(self.paths.keys() - set(self.test_paths))

    def old_text(self, path: str) -> str:
        return self.trees.read(self.base, path) or ""

    def new_text(self, path: str) -> str:
        return self.trees.read(self.new, path) or ""

    @cached_property
    def code_paths(self) -> list[str]:
        """Those in which more has changed than the tests and the runner's settings that they hold."""
        with_old_tests = self.with_old_tests
        return [
            path
            for path in self._other_paths
            if path not in with_old_tests or not is_cosmetic(path, self.old_text(path), with_old_tests[path])
        ]

    @cached_property
    def old_tests_on_new_code(self) -> str:
        tree = self.trees.mixed(self.new, self.base, self.test_paths)
        return self.trees.with_texts(tree, self.with_old_tests)

    @cached_property
    def new_tests_on_old_code(self) -> str:
        texts = {}
        for path in self.with_old_tests:
            texts[path] = _with_tests_of(path, self.old_text(path), self.new_text(path))
        return self.trees.with_texts(self.trees.mixed(self.new, self.base, self._other_paths), texts)

    def may_have_new_data(self, case: Case) -> bool:
        """A suite may make a test of each row of a table, or of each file of samples, which it is then named after."""
        if case.file in self._scripts_with_new_rows:
            return True
        return bool(self._name_of_changed_data and self._name_of_changed_data.search(case.name))

    @cached_property
    def _scripts_with_new_rows(self) -> set[str]:
        """In JavaScript a table stands outside the test that it feeds, whose own code stays the same."""
        scripts = (path for path in self.test_paths if path.endswith(JAVASCRIPT))
        return {path for path in scripts if new_rows(path, self.old_text(path), self.new_text(path))}

    @cached_property
    def _name_of_changed_data(self) -> re.Pattern[str] | None:
        written = [path for path in self.test_paths if self.paths[path] != "D"]
        data = [PurePosixPath(path) for path in written if not definitions(path, self.new_text(path))]
        names = {path.stem for path in data} | {path.parent.name for path in data if len(path.parts) > 2}
        if not names:
            return None
        return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(names)))})(?![\w-])")

    def read_ahead(self) -> None:
        """Reads the tests and functions of the changed files now, so that later questions about them are quick."""
        for path in filter(is_source, self.code_paths):
            functions(path, self.old_text(path))
            functions(path, self.new_text(path))
        for path in self.paths:
            for test in definitions(path, self.new_text(path)):
                self._is_written(test)

    def definition(self, case: Case, tree: str) -> Definition | None:
        text = self.trees.read(tree, case.file)
        return definition_of(definitions(case.file, text), case) if text else None

    def is_touched(self, case: Case) -> bool:
        """Whether the change wrote or edited this test. Moving or renaming it is neither."""
        if case.file not in self.paths:
            return False
        if written := self.definition(case, self.new):
            return self._is_written(written)
        if case.file.endswith(".go") and (example := _function_text(case, self.new_text(case.file))):
            return example != _function_text(case, self.old_text(case.file))
        return case.file in (*self.test_paths, *self.with_old_tests) or self.paths[case.file] == "A"

    def _is_written(self, test: Definition) -> bool:
        return test.body not in self.old_bodies

    def is_edited_or_gone(self, older: Case) -> bool:
        """For one of the base's tests, or a whole file of them."""
        if older.file not in self.paths:
            return False
        old, new = self.definition(older, self.base), self.definition(older, self.new)
        return not (old and new and old.body == new.body)

    @cached_property
    def old_bodies(self) -> set[str]:
        """Of the base's tests in the files that changed. A test with one of these has at most been moved."""
        edited = (path for path, kind in self.paths.items() if kind != "A")
        return {test.body for path in edited for test in definitions(path, self.old_text(path))}

    @cached_property
    def functions_gone(self) -> list[Function]:
        """Those that a file of code had in the base, and no longer has."""
        gone = []
        for path in self.code_paths:
            if self.paths[path] != "A":
                kept = {function.name for function in functions(path, self.new_text(path))}
                gone += [each for each in functions(path, self.old_text(path)) if each.name not in kept]
        return gone

    @cached_property
    def with_old_tests(self) -> dict[str, str]:
        """The files of code that also hold tests or a runner's settings which have changed, with those put back."""
        texts = {}
        for path in self._other_paths:
            exchange = _with_tests_of if self.paths[path] == "M" else runner_settings.with_settings_of
            text = exchange(path, self.new_text(path), self.old_text(path))
            if text != self.new_text(path):
                texts[path] = text
        return texts

    def _is_for_tests(self, path: str) -> bool:
        if patterns.matches(self.protocol.test_files, path) or runner_settings.is_only_for_tests(path):
            return True
        if file_roles.is_expected_output(path):
            return True
        # Only the base can say so of a file that it has, or a change could pass code off as tests.
        text = self.new_text(path) if self.paths[path] == "A" else self.old_text(path)
        return file_roles.is_file_of_tests(path, text)

    def _exempt_test_data(self, not_exempt: Collection[str]) -> dict[str, str]:
        """Markdown is exempt by its name, but among the tests it may be the output that one of them expects."""
        return {
            path: kind
            for path, kind in self.trees.difference(self.base, self.new).items()
            if path not in not_exempt and file_roles.is_test_data(path, self.protocol)
        }

    def _is_cosmetic(self, path: str, kind: str) -> bool:
        modes = {objects[path].partition(" ")[0] for objects in self._objects}
        if kind != "M" or modes not in ({"100644"}, {"100755"}):
            return False
        old, new = self.old_text(path), self.new_text(path)
        if old == new:  # Two binary files may read as the same text.
            return self.trees.differ_only_in_line_ends(self.base, self.new, path)
        if file_roles.is_expected_output(path) or not is_cosmetic(path, old, new):
            return False
        if patterns.matches(self.protocol.test_files, path) and not path.endswith("conftest.py"):
            # In data that a test compares with, even the layout counts.
            return 0 < len(definitions(path, old)) == len(definitions(path, new))
        return True


def _function_text(case: Case, source: str) -> list[str]:
    """With its comments, which in an example of Go's are the expected output."""
    named = (each for each in functions(case.file, source) if each.name == case.name)
    return [line for each in named for line in source.split("\n")[each.first_line - 1 : each.end_line]]


def _with_tests_of(path: str, code: str, other: str) -> str:
    return runner_settings.with_settings_of(path, with_tests_of(path, code, other), other)
