"""Reports for CI: SARIF 2.1.0, and GitHub's workflow commands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from pcheck.formats.text import printable
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Report, Result, Severity


@dataclass(frozen=True)
class Annotation:
    check: str
    finding: Finding
    level: str
    """As SARIF names it: error, warning or note."""
    is_new: bool | None = None
    """None where there is no base to compare with."""


def _annotations(reports: Sequence[Report]) -> Iterator[Annotation]:
    """Each finding once."""
    seen: set[tuple[str, Finding]] = set()
    for result in (result for report in reports for result in report.checks if not result.deferred):
        for finding in result.findings:
            if (result.check, finding) not in seen:
                seen.add((result.check, finding))
                yield Annotation(result.check, finding, _level(result, finding))


def _level(result: Result, finding: Finding) -> str:
    if finding.is_doubt:
        return "note"
    return "warning" if result.optional or finding.severity is Severity.WARNING else "error"


def _text(finding: Finding) -> str:
    return printable("\n".join(filter(None, (finding.message, finding.fix))))


def sarif(
    reports: Sequence[Report], protocols: Mapping[str, Protocol], prefix: PurePosixPath
) -> dict[str, Any]:
    rules = {
        result.check: protocols[report.protocol].checks[result.check].description or result.check
        for report in reports
        for result in report.checks
    }
    return sarif_log(_annotations(reports), rules, prefix)


def sarif_log(
    annotations: Iterable[Annotation], rules: Mapping[str, str], prefix: PurePosixPath
) -> dict[str, Any]:
    """`rules` describes each check. `prefix` leads to the root from the repository's top, where CI's paths start."""
    run = {
        "tool": {"driver": {"name": "pcheck", "rules": [_sarif_rule(*rule) for rule in rules.items()]}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(annotation, prefix) for annotation in annotations],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _sarif_rule(check: str, description: str) -> dict[str, Any]:
    """GitHub's code scanning wants all three texts."""
    return {
        "id": check,
        "shortDescription": {"text": printable(description)},
        "fullDescription": {"text": printable(f"{check} passes when this holds: {description}")},
        "help": {"text": "Each result says what is wrong, and on its last line what to do."},
    }


def _sarif_result(annotation: Annotation, prefix: PurePosixPath) -> dict[str, Any]:
    finding, place = annotation.finding, annotation.finding.place
    location = {
        "artifactLocation": {"uri": quote(str(prefix / place.path), errors="replace")},
        "region": {
            "startLine": place.line,
            "startColumn": place.column,
            "endLine": place.end_line,
            "endColumn": place.end_column,
        },
    }
    result = {
        "ruleId": annotation.check,
        "level": annotation.level,
        "partialFingerprints": {"pcheck/v1": finding.fingerprint},
        # In a SARIF message, square brackets make a link.
        "message": {"text": _text(finding).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")},
        "locations": [{"physicalLocation": location}],
    }
    if annotation.is_new is not None:
        result["baselineState"] = "new" if annotation.is_new else "unchanged"
    return result


def github_lines(reports: Sequence[Report], prefix: PurePosixPath) -> Iterator[str]:
    return workflow_commands(_annotations(reports), prefix)


def workflow_commands(annotations: Iterable[Annotation], prefix: PurePosixPath) -> Iterator[str]:
    for annotation in annotations:
        finding, level = annotation.finding, annotation.level
        place = finding.place
        properties = {"file": prefix / place.path, "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column}
        properties["title"] = annotation.check
        listed = ",".join(
            f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for key, value in properties.items()
        )
        yield f"::{'notice' if level == 'note' else level} {listed}::{_escaped(_text(finding))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
