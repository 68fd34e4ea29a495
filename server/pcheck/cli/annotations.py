"""Reports for CI: SARIF 2.1.0, and GitHub's workflow commands."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from pcheck.formats.text import printable
from pcheck.model.report import Finding, Report, Result, Severity


def _findings(reports: Sequence[Report]) -> Iterator[tuple[Result, Finding, str]]:
    """Each once, with its SARIF level."""
    seen: set[tuple[str, Finding]] = set()
    for result in (result for report in reports for result in report.checks if not result.deferred):
        for finding in result.findings:
            if (result.check, finding) not in seen:
                seen.add((result.check, finding))
                yield result, finding, _level(result, finding)


def _level(result: Result, finding: Finding) -> str:
    if finding.is_doubt:
        return "note"
    return "warning" if result.optional or finding.severity is Severity.WARNING else "error"


def _text(finding: Finding) -> str:
    return printable("\n".join(filter(None, (finding.message, finding.fix))))


def sarif(reports: Sequence[Report], prefix: PurePosixPath) -> dict[str, Any]:
    """`prefix` leads from the repository's top, which CI counts paths from, to the root."""
    results = [
        {
            "ruleId": result.check,
            "level": level,
            "partialFingerprints": {"pcheck/v1": finding.fingerprint},
            # In a SARIF message, square brackets make a link.
            "message": {"text": _text(finding).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {
                            "uri": quote(str(prefix / finding.place.path), errors="replace")
                        },
                        "region": {
                            "startLine": finding.place.line,
                            "startColumn": finding.place.column,
                            "endLine": finding.place.end_line,
                            "endColumn": finding.place.end_column,
                        },
                    }
                }
            ],
        }
        for result, finding, level in _findings(reports)
    ]
    rules = [
        {"id": name} for name in dict.fromkeys(result.check for report in reports for result in report.checks)
    ]
    run = {
        "tool": {"driver": {"name": "pcheck", "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def github_lines(reports: Sequence[Report], prefix: PurePosixPath) -> Iterator[str]:
    for result, finding, level in _findings(reports):
        place = finding.place
        properties = {"file": prefix / place.path, "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column}
        properties["title"] = result.check
        listed = ",".join(
            f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for key, value in properties.items()
        )
        yield f"::{'notice' if level == 'note' else level} {listed}::{_escaped(_text(finding))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
