"""`amendment`."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from pcheck.checks.amended import document_at, named, renames, shared_path
from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.formats.document import Document, Part, between
from pcheck.formats.wording import count, series
from pcheck.model.checks.amending import Amendment
from pcheck.model.report import Finding, Judge, Result

_MOST_NAMED = 3


def amendment(name: str, check: Amendment, context: Context) -> Result:
    findings: list[Finding] = []
    for document in context.documents(check):
        if original := document_at(f"{check.amends}/{shared_path(check, document, context)}", context):
            findings += _losses(check, document, original, context)
    if not findings:
        return Result(name, Judge.RULE, f"Nothing in {check.amends} is dropped")
    reason = f"{count(len(findings), 'section')} would drop something"
    return Result(name, Judge.RULE, reason, tuple(findings))


def _losses(check: Amendment, document: Document, original: Document, context: Context) -> Iterator[Finding]:
    now, before = Finder(document, context), Finder(original, context)
    sections = before.find(check.entries) if check.entries else original.sections
    originals = {named(section, check, before).name: section for section in reversed(sections)}
    for old, new in renames(check, now):
        if old.name in originals:
            originals[new.name] = originals.pop(old.name)

    keeps_now, keeps_before = now.find(check.keeps), before.find(check.keeps)

    @cache  # A document may restate one section many times.
    def kept_before(section: Part) -> dict[str, list[Part]]:
        by_name: dict[str, list[Part]] = {}
        for part in between(keeps_before, section.head, section.end):
            by_name.setdefault(named(part, check, before).name, []).append(part)
        return by_name

    for section in now.find(check.restates):
        if old_section := originals.get(named(section, check, now).name):
            parts = between(keeps_now, section.head, section.end)
            kept = Counter(named(part, check, now).name for part in parts)
            # Where two parts have one name, keeping one of them still loses the other.
            lost = [part for name, had in kept_before(old_section).items() for part in had[kept[name] :]]
            if lost:
                labels = [f'"{original.label(part)}"' for part in lost[:_MOST_NAMED]]
                if len(lost) > _MOST_NAMED:
                    labels.append(f"{len(lost) - _MOST_NAMED} more")
                yield Finding(
                    "dropped-content",
                    document.place(section),
                    f'"{document.label(section)}" leaves out {series(labels)}, which {original.path} has',
                    check.fix or "It replaces the whole section, so copy in what is missing.",
                    about=document.label(section),
                )
