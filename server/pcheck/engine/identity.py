"""Gives each finding the fingerprint by which another program can know it again."""

from collections import Counter
from dataclasses import replace

from pcheck.formats.text import digest
from pcheck.model.report import Finding, Result

_DIGITS = 20


def with_fingerprints(result: Result, project: str | None) -> Result:
    """A fingerprint leaves out lines, columns and the message, so it lasts through edits elsewhere in the file.

    `project` is None for a check that is the same for every project.
    """
    seen: Counter[tuple[str, ...]] = Counter()

    def identified(finding: Finding) -> Finding:
        path = "" if finding.floating else finding.place.path
        identity = (result.check, finding.rule, project or "", path, " ".join(finding.about.split()))
        seen[identity] += 1
        return replace(finding, fingerprint=digest(*identity, str(seen[identity]))[:_DIGITS])

    if not (result.findings or result.waived):
        return result
    findings = tuple(map(identified, result.findings))
    waived = tuple(replace(each, finding=identified(each.finding)) for each in result.waived)
    return replace(result, findings=findings, waived=waived)
