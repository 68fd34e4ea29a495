"""Test results that are kept by content. It is safe to delete them: what cannot be read is a miss."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pcheck.host.git import Git
from pcheck.host.store import keep_newest, read_json, write_json
from pcheck.model.errors import PcheckError
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.code.functions import Function
from pcheck.testing.lines import FileLines

VERSION = 1
MOST_RESULTS = 60
_MOST_DETAIL = 2000


@dataclass(frozen=True)
class SuiteResult:
    run: Run
    output: str = ""
    """The end of what the runner printed."""
    asked_lines_of: tuple[str, ...] = ()
    lines: Mapping[str, FileLines] = field(default_factory=dict)
    """For those of `asked_lines_of` that could be measured."""


class ResultStore:
    """One file to a run, replaced atomically, so that processes and worktrees share the folder without a lock."""

    def __init__(self, git: Git) -> None:
        self.folder = git.common_folder / "pcheck" / "test-results"

    def get(self, key: str) -> SuiteResult | None:
        with suppress(PcheckError, KeyError, TypeError, ValueError, AttributeError):
            return _read(read_json(self.folder / f"{key}.json", VERSION))
        return None

    def put(self, key: str, result: SuiteResult) -> None:
        with suppress(PcheckError):
            write_json(self.folder / f"{key}.json", VERSION, _written(result))
            keep_newest(self.folder.glob("*.json"), MOST_RESULTS)


def _written(result: SuiteResult) -> dict[str, Any]:
    cases = [
        (each.name, each.status, each.file, each.detail[-_MOST_DETAIL:], each.suite)
        for each in result.run.cases
    ]
    return {
        "run": {**asdict(replace(result.run, cases=())), "cases": cases},
        "output": result.output,
        "asked_lines_of": result.asked_lines_of,
        "lines": {
            path: {
                "missed": sorted(lines.missed),
                "unrun_functions": list(map(asdict, lines.unrun_functions)),
            }
            for path, lines in result.lines.items()
        },
    }


def _read(data: dict[str, Any]) -> SuiteResult:
    cases = tuple(Case(name, Status(status), *rest) for name, status, *rest in data["run"]["cases"])
    run = Run(**{**data["run"], "outcome": RunOutcome(data["run"]["outcome"]), "cases": cases})
    lines = {
        path: FileLines(frozenset(each["missed"]), tuple(Function(**one) for one in each["unrun_functions"]))
        for path, each in data["lines"].items()
    }
    return SuiteResult(run, data["output"], tuple(data["asked_lines_of"]), lines)
