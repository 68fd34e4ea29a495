"""The JSON of the matrix."""

from typing_extensions import TypedDict

from pcheck.api.payloads import VERSION
from pcheck.api.payloads.reports import Output
from pcheck.model.report import Stage
from pcheck.model.tracing import LastResult, Matrix, RequirementState, TracedRequirement


class TaskJson(TypedDict):
    path: str
    line: int
    done: bool
    text: str
    suspect: bool


class LinkedTestJson(TypedDict):
    id: str
    path: str
    line: int
    result: LastResult | None
    hollow: bool
    suspect: bool


class RequirementJson(TypedDict):
    id: str
    path: str
    line: int
    text: str
    state: RequirementState
    suspect: bool
    earlier_text: str | None
    tasks: list[TaskJson]
    tests: list[LinkedTestJson]


class TracedProjectJson(TypedDict):
    protocol: str
    project: str | None
    title: str
    stage: Stage
    requirements: list[RequirementJson]


class TraceOutput(Output):
    projects: list[TracedProjectJson]
    notes: list[str]


def trace_output(matrix: Matrix) -> TraceOutput:
    return {
        "version": VERSION,
        "projects": [
            {
                "protocol": each.protocol,
                "project": each.project,
                "title": each.title,
                "stage": each.stage,
                "requirements": list(map(_requirement_json, each.requirements)),
            }
            for each in matrix.projects
        ],
        "notes": list(matrix.notes),
    }


def _requirement_json(requirement: TracedRequirement) -> RequirementJson:
    return {
        "id": requirement.id,
        "path": requirement.place.path,
        "line": requirement.place.line,
        "text": requirement.text,
        "state": requirement.state,
        "suspect": requirement.suspect,
        "earlier_text": requirement.earlier_text,
        "tasks": [
            {
                "path": task.place.path,
                "line": task.place.line,
                "done": task.done,
                "text": task.text,
                "suspect": task.suspect,
            }
            for task in requirement.tasks
        ],
        "tests": [
            {
                "id": test.id,
                "path": test.place.path,
                "line": test.place.line,
                "result": test.result,
                "hollow": test.hollow,
                "suspect": test.suspect,
            }
            for test in requirement.tests
        ],
    }
