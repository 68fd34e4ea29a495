"""The requirements that can be named where the cursor stands: in a task, or on a test's `Validates:` line."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pcheck.api.editor.view import View
from pcheck.checks.context import Context
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.traced import requirements_of
from pcheck.formats import patterns
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.trace.requirements import Requirement

_CLAIM = re.compile(r"\bValidates\W{0,3}[:：]", re.I)
_TYPED = re.compile(r"[\w.-]*$")
_MOST_PROJECTS = 30


@dataclass(frozen=True)
class RequirementChoice:
    project: str | None
    requirement: Requirement
    replaces: Place
    """The start of it that has been typed."""
    is_begun: bool


def requirement_choices(view: View, files: Files, point: Place) -> list[RequirementChoice]:
    before = files.read(point.path).line(point.line)[: point.column - 1]
    typed = match[0] if (match := _TYPED.search(before[-200:])) else ""
    replaces = Place(point.path, point.line, point.column - len(typed), point.line, point.column)
    choices = []
    for subject in _subjects(view, point.path, is_claim=bool(_CLAIM.search(before))):
        with suppress(PcheckError):
            found = requirements_of(Context(files, subject.protocol, subject.project))
            choices += [
                RequirementChoice(
                    subject.project, each, replaces, bool(typed) and each.id.startswith(typed.upper())
                )
                for each in found
            ]
    return choices


def _subjects(view: View, path: str, *, is_claim: bool) -> list[Subject]:
    """A test may be about any project. Those in hand are offered, or with none in hand the latest ones."""
    file_report = view.file_reports.get(path)
    if not file_report:
        return []
    subject = file_report.subject
    if file_report.is_document:
        lists = (patterns.for_group(pattern, subject.project) for pattern in subject.protocol.tasks)
        return [subject] if is_claim or patterns.matches(lists, path) else []
    if not is_claim:
        return []
    in_hand = [each.subject for each in (file_report, *view.file_reports.values()) if each.subject.project]
    if in_hand:
        return list(dict.fromkeys(in_hand))
    projects = Projects(view.workspace, view.workspace.catalog.applicable)
    latest = islice(reversed(projects.ids()), _MOST_PROJECTS)
    return [each for project in latest for each in projects.with_id(project)]
