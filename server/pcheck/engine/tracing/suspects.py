"""Finds the tasks and tests that were last touched when their requirement said something else.

Versions are compared by their content, so nobody keeps any record, and a rewrap or a reformatting is no change.
"""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

from pcheck.checks.context import Context
from pcheck.engine.signing import is_signed_off
from pcheck.engine.traced import Defined, as_task, defined_in
from pcheck.engine.workspace import Workspace
from pcheck.formats.markdown import read_markdown
from pcheck.formats.text import normalize
from pcheck.host.activity import Activity
from pcheck.host.versions import Version, versions_of
from pcheck.model.errors import PcheckError
from pcheck.model.tracing import Traced, TracedRequirement, TracedTask, TracedTest
from pcheck.testing.source import read_source

_Signatures = Callable[[str, str], dict[int, Hashable]]
"""From a file's path and text: for the line of each task or test, what changes when it is touched."""


class Suspects:
    """It runs git."""

    def __init__(self, workspace: Workspace, spec_paths: list[str]) -> None:
        self._workspace, self._trees, self._spec_paths = workspace, workspace.trees, spec_paths
        self._versions = cache(lambda path: versions_of(self._trees, path))
        self._signatures_at = cache(self._read_signatures)
        self._texts: dict[tuple[str, str, Traced], dict[str, str]] = {}

    def marked(self, traced: TracedRequirement, defined: Defined, context: Context) -> TracedRequirement:
        if not (traced.tests or any(task.done for task in traced.tasks)) or not self._was_reworded(
            defined, context
        ):
            return traced
        if is_signed_off(context, traced.id, traced.text):
            return traced
        earlier: list[str] = []

        def is_suspect(link: TracedTask | TracedTest, signatures: _Signatures) -> bool:
            commit = self._last_touch(link, signatures)
            text = commit and self._text_when(commit, defined, context)
            if text and _squeezed(text) != _squeezed(traced.text):
                earlier.append(text)
                return True
            return False

        tasks = tuple(
            replace(task, suspect=task.done and is_suspect(task, _of_tasks)) for task in traced.tasks
        )
        tests = tuple(replace(test, suspect=is_suspect(test, _of_tests)) for test in traced.tests)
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
        path, now = defined.requirement.place.path, _squeezed(defined.requirement.text)
        if path not in self._edited_specs or defined.is_item:
            return False
        texts = (
            self._texts_in(version, defined, context).get(defined.id) for version in self._versions(path)
        )
        return any(text and _squeezed(text) != now for text in texts)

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
                document = read_markdown(
                    version.path, normalize(self._trees.read(version.commit, version.path) or "")
                )
                self._texts[key] = {
                    each.id: each.requirement.text for each in defined_in(document, defined.source, context)
                }
        return self._texts[key]

    def _last_touch(self, link: TracedTask | TracedTest, signatures: _Signatures) -> str | None:
        """The commit since which it has been as it is now. None if it has been touched since the last commit."""
        path = link.place.path
        now = self._signatures_at(None, path, signatures)[0].get(link.place.line)
        since = None
        for version in self._versions(path):
            if now not in self._signatures_at(version.commit, version.path, signatures)[1]:
                break
            since = version.commit
        return since

    def _read_signatures(
        self, commit: str | None, path: str, signatures: _Signatures
    ) -> tuple[dict[int, Hashable], set[Hashable]]:
        try:
            text = (
                normalize(self._trees.read(commit, path) or "")
                if commit
                else self._workspace.files.read(path).content
            )
            by_line = signatures(path, text)
        except PcheckError:
            by_line = {}
        return by_line, set(by_line.values())


def _of_tasks(path: str, text: str) -> dict[int, Hashable]:
    document = read_markdown(path, text)
    tasks = (as_task(item, document) for item in document.items if item.ticked)
    return {task.place.line: _squeezed(task.text) for task in tasks}


def _of_tests(path: str, text: str) -> dict[int, Hashable]:
    """A comment in a test or just above it is part of it, since that is where a note of a review would go."""
    source = read_source(path, text)
    comments = {comment.end_line: comment for comment in source.comments}
    found: dict[int, Hashable] = {}
    for test in source.tests:
        notes = [
            comments[line].text for line in range(test.first_line, test.end_line + 1) if line in comments
        ]
        line = test.first_line - 1
        while line in comments:
            notes.insert(0, comments[line].text)
            line = comments[line].line - 1
        found[test.line] = test.name, test.body, re.sub(r"\W", "", test.description + "".join(notes))
    return found


def _squeezed(text: str) -> str:
    return "".join(text.split())
