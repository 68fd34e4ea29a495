"""Security scan reports: SARIF, and the JSON of Bandit, Semgrep, gosec, Trivy, npm audit and pip-audit."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pcheck.model.errors import UnreadableError

SEVERITIES = ("low", "medium", "high", "critical")
_WORDS = {
    "note": "low",
    "none": "low",
    "info": "low",
    "warning": "medium",
    "moderate": "medium",
    "error": "high",
}
_ID_KEYS = ("test_id", "check_id", "rule_id", "ruleId", "VulnerabilityID", "ID", "RuleID", "id", "name")


@dataclass(frozen=True)
class Alert:
    id: str
    severity: str


def _severity(value: object) -> str:
    """What a scanner does not rate is taken to be severe."""
    word = str(value).lower()
    if word.replace(".", "", 1).isdecimal():
        return SEVERITIES[sum(float(word) >= floor for floor in (4, 7, 9))]
    return word if word in SEVERITIES else _WORDS.get(word, "high")


def read_scan(text: str, name: str) -> list[Alert]:
    try:
        data = json.loads(text)
        alerts = list(_sarif(data) if "runs" in data else map(_alert, _entries(data)))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"{name} is not a finished scan report: {error}") from None
    except (KeyError, TypeError, AttributeError, IndexError):
        raise UnreadableError(
            f"{name} is in no scan format that pcheck knows: SARIF, or the JSON of Bandit, Semgrep, gosec, Trivy, "
            "npm audit or pip-audit"
        ) from None
    worst = sorted(alerts, key=lambda alert: SEVERITIES.index(alert.severity))
    return list({alert.id: alert for alert in worst}.values())


def _sarif(data: Any) -> Iterator[Alert]:
    if not data["runs"]:
        raise ValueError("it holds no run")
    for run in data["runs"]:
        if any(each.get("executionSuccessful") is False for each in run.get("invocations", ())):
            raise ValueError("the scanner says that it failed")
        rules = run["tool"]["driver"].get("rules", [])
        by_id = {rule["id"]: rule for rule in rules}
        for result in run["results"]:
            if result.get("kind", "fail") == "fail" and not result.get("suppressions"):
                name = (
                    result.get("ruleId")
                    or result.get("rule", {}).get("id")
                    or rules[result["ruleIndex"]]["id"]
                )
                rule = by_id.get(name, {})
                level = result.get("level") or rule.get("defaultConfiguration", {}).get("level", "warning")
                yield Alert(str(name), _severity(rule.get("properties", {}).get("security-severity", level)))


def _entries(data: Any) -> list[Any]:
    if "SchemaVersion" in data:
        kinds = ("Vulnerabilities", "Misconfigurations", "Secrets")
        return [
            each for target in data.get("Results", ()) for kind in kinds for each in target.get(kind) or ()
        ]
    if isinstance(data.get("dependencies"), list):
        return [each for package in data["dependencies"] for each in package.get("vulns", ())]
    found = data[
        next((key for key in ("results", "Issues", "vulnerabilities", "findings") if key in data), "")
    ]
    return list(found.values()) if isinstance(found, dict) else list(found)


def _alert(entry: Any) -> Alert:
    rated = {**entry.get("extra", {}), **entry}
    severity = next(
        (rated[key] for key in ("severity", "issue_severity", "Severity") if key in rated), "unrated"
    )
    return Alert(str(entry[next((key for key in _ID_KEYS if key in entry), "")]), _severity(severity))
