"""Finds the tasks and tests that were last touched when their requirement said something else.

Versions are compared by their content, so nobody keeps any record, and a rewrap or a reformatting is no change.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile

from pcheck.checks.context import Context
from pcheck.engine.signing import is_signed_off
from pcheck.engine.traced import Defined, as_task, defined_in
from pcheck.engine.workspace import Workspace
from pcheck.formats.markdown import read_markdown
from pcheck.formats.text import normalize
from pcheck.formats.word_changes import without_spacing
from pcheck.host.activity import Activity
from pcheck.host.versions import Version, versions_of
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.tracing import Traced, TracedRequirement, TracedTask, TracedTest
from pcheck.trace.claims import COMMENT_STARTS

_LAYOUT = re.compile(r"""[\s,;()'"`]+""")
"""What a formatter may change in code."""


class Suspects:
    """It runs git."""

    def __init__(self, workspace: Workspace, spec_paths: list[str]) -> None:
        self._workspace, self._trees, self._spec_paths = workspace, workspace.trees, spec_paths
        self._versions = cache(lambda path: versions_of(self._trees, path))
        self._ticked_at, self._code_at = cache(self._read_ticked), cache(self._read_code)
        self._texts: dict[tuple[str, str, Traced], dict[str, str]] = {}

    def marked(self, traced: TracedRequirement, defined: Defined, context: Context) -> TracedRequirement:
        if not (traced.tests or any(task.done for task in traced.tasks)) or not self._was_reworded(
            defined, context
        ):
            return traced
        if is_signed_off(context, traced.id, traced.text):
            return traced
        earlier: list[str] = []

        def is_suspect(path: str, is_in: Callable[[Version], bool]) -> bool:
            commit = self._last_touch(path, is_in)
            text = commit and self._text_when(commit, defined, context)
            if text and without_spacing(text) != without_spacing(traced.text):
                earlier.append(text)
                return True
            return False

        tasks = tuple(
            replace(task, suspect=task.done and is_suspect(task.place.path, self._has_task(task)))
            for task in traced.tasks
        )
        tests = tuple(
            replace(test, suspect=is_suspect(test.place.path, self._has_test(test))) for test in traced.tests
        )
        return replace(traced, tasks=tasks, tests=tests, earlier_text=next(iter(earlier), None))

    @cached_property
    def _edited_specs(self) -> set[str]:
        """Those with more than one version. One look at the history spares most specs a search of their own."""
        prefix = self._trees.prefix
        folders = sorted({prefix + path.partition("/")[0] for path in self._spec_paths})
        activity = Activity(self._trees.git, folders)
        edited = {*activity.uncommitted(), *activity.ever_edited()}
        return {path.removeprefix(prefix) for path in edited}

    def _was_reworded(self, defined: Defined, context: Context) -> bool:
        path, now = defined.requirement.place.path, without_spacing(defined.requirement.text)
        if path not in self._edited_specs or defined.is_item:
            return False
        texts = (
            self._texts_in(version, defined, context).get(defined.id) for version in self._versions(path)
        )
        return any(text and without_spacing(text) != now for text in texts)

    def _text_when(self, commit: str, defined: Defined, context: Context) -> str | None:
        """A link that is older than its requirement is held to the requirement's first words."""
        versions = self._versions(defined.requirement.place.path)
        for path in dict.fromkeys(version.path for version in versions):
            if text := self._texts_in(Version(commit, path), defined, context).get(defined.id):
                return text
        texts = (self._texts_in(version, defined, context).get(defined.id) for version in reversed(versions))
        return next(filter(None, texts), None)

    def _texts_in(self, version: Version, defined: Defined, context: Context) -> dict[str, str]:
        key = version.commit, version.path, defined.source
        if key not in self._texts:
            self._texts[key] = {}
            with suppress(PcheckError):
                document = read_markdown(version.path, self._read(version))
                self._texts[key] = {
                    each.id: each.requirement.text for each in defined_in(document, defined.source, context)
                }
        return self._texts[key]

    def _last_touch(self, path: str, is_in: Callable[[Version], bool]) -> str | None:
        """The commit since which a link has been as it is now. None if it has been touched since the last commit."""
        unchanged = list(takewhile(is_in, self._versions(path)))
        return unchanged[-1].commit if unchanged else None

    def _has_task(self, task: TracedTask) -> Callable[[Version], bool]:
        words = without_spacing(task.text)
        return lambda version: words in self._ticked_at(version)

    def _has_test(self, test: TracedTest) -> Callable[[Version], bool]:
        """The comment above a test is part of it, since that is where a note of a review would go."""
        text = self._workspace.files.read(test.place.path)
        first = test.first_line
        while first > 1 and text.line(first - 1).lstrip().startswith(COMMENT_STARTS):
            first -= 1
        code = _LAYOUT.sub("", "".join(map(text.line, range(first, test.last_line + 1))))
        return lambda version: code in self._code_at(version)

    def _read_ticked(self, version: Version) -> set[str]:
        try:
            document = read_markdown(version.path, self._read(version))
        except PcheckError:
            return set()
        return {without_spacing(as_task(item, document).text) for item in document.items if item.ticked}

    def _read_code(self, version: Version) -> str:
        return _LAYOUT.sub("", self._read(version))

    def _read(self, version: Version) -> str:
        return normalize(self._trees.read(version.commit, version.path) or "")
