"""`scan`."""

import re
from collections.abc import Iterator

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.queries import Finder
from pcheck.formats import regexes
from pcheck.formats.document import Document, Item, Part
from pcheck.formats.scans import SEVERITIES, Alert, read_scan
from pcheck.formats.wording import count
from pcheck.model.checks.files import Scan
from pcheck.model.errors import UnreadableError
from pcheck.model.report import Finding, Judge, Result


def scan(name: str, check: Scan, context: Context) -> Result:
    (path,) = context.matched(check.file, single=True)
    try:
        alerts = read_scan(context.text(path).content, path)
    except UnreadableError as error:
        raise UndecidedError(str(error), "Run the scanner again.", (path,)) from None
    floor = SEVERITIES.index(check.severe) if check.severe in SEVERITIES else len(SEVERITIES)
    severe = [alert for alert in alerts if SEVERITIES.index(alert.severity) >= floor]
    if check.plan and alerts:
        plan = context.document(context.matched(check.plan, single=True)[0])
        findings = tuple(
            finding for alert in alerts for finding in _unmet(alert, alerts, alert in severe, plan, context)
        )
    else:
        findings = tuple(
            Finding(
                "severe-alert", context.top(path), f"{a.id} is {a.severity}", "Fix it, and scan again.", a.id
            )
            for a in severe
        )
    reason = f"{count(len(alerts), 'alert')}, {len(findings)} unmet"
    return Result(name, Judge.RULE, reason, findings)


def _unmet(
    alert: Alert, alerts: list[Alert], is_severe: bool, plan: Document, context: Context
) -> Iterator[Finding]:
    def says(term: str, text: str) -> bool:
        return regexes.is_found(regexes.expand(f"{{{term}}}", context.protocol.terms), text)

    mention = re.search(rf"(?<![\w-]){re.escape(alert.id)}(?![\w-])", plan.words, re.I)
    if not mention:
        yield Finding(
            "unaddressed-alert",
            plan.top,
            f"The plan does not address {alert.id} ({alert.severity})",
            "Say what is done about it.",
            alert.id,
        )
        return
    entry, place = (
        _entry(plan, mention.start()),
        plan.place(Part(mention.start(), mention.end(), mention.end())),
    )
    # What a sentence says of another alert is not said of this one.
    sentences = re.split(r"(?<=[.;]) ", plan.words[entry.start : entry.end])
    own = (s for s in sentences if mention[0] in s or not any(other.id in s for other in alerts))
    text = " ".join(own).replace(mention[0], "", 1).strip()
    ticked = entry.ticked if isinstance(entry, Item) else None
    if not Finder(plan, context).is_written(text) or not re.search(r"\w{3}", text):
        yield Finding(
            "unaddressed-alert",
            place,
            f"The plan names {alert.id}, but says nothing about it",
            "Say what is done about it.",
            alert.id,
        )
    elif is_severe and (
        ticked is False or says("unremedied", text) or not (ticked or says("remedied", text))
    ):
        yield Finding(
            "severe-alert",
            place,
            f"{alert.id} is {alert.severity} and still open",
            "Fix it, or say why it is a false positive.",
            alert.id,
        )


def _entry(plan: Document, at: int) -> Part:
    """The item that holds an offset, else the section that it heads, else its line."""
    holding: list[Part] = [item for item in plan.items if item.start <= at < item.end]
    holding = holding[-1:] or [section for section in plan.sections if section.start <= at < section.head]
    end = plan.words.find("\n", at)
    return holding[0] if holding else Part(plan.words.rfind("\n", 0, at) + 1, end, end)
