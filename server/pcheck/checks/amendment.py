"""`amendment`."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder, name_key
from pcheck.formats import patterns, regexes
from pcheck.formats.document import Document, Part, between
from pcheck.formats.wording import count, series
from pcheck.model.checks import Amendment
from pcheck.model.report import Finding, Judge, Result

_MOST_NAMED = 3


def amendment(name: str, check: Amendment, context: Context) -> Result:
    findings: list[Finding] = []
    for document in context.documents(check):
        pattern = next(each for each in check.subjects if document.path in context.find(each))
        original = f"{check.amends}/{patterns.from_first_wildcard(pattern, document.path)}"
        for path in context.find(patterns.literal(original)):
            findings += _losses(check, document, context.document(path), context)
    if not findings:
        return Result(name, Judge.RULE, f"Nothing in {check.amends} is dropped")
    reason = f"{count(len(findings), 'section')} would drop something"
    return Result(name, Judge.RULE, reason, tuple(findings))


def _losses(check: Amendment, document: Document, original: Document, context: Context) -> Iterator[Finding]:
    now, before = Finder(document, context), Finder(original, context)
    originals = {before.name(section): section for section in reversed(original.sections)}
    for match in regexes.find_all(now.regex(check.renames), document.words) if check.renames else ():
        old, new = (name_key(match.groupdict().get(group) or "") for group in ("old", "new"))
        if old in originals:
            originals[new] = originals.pop(old)

    keeps_now, keeps_before = now.find(check.keeps), before.find(check.keeps)

    @cache  # A document may restate one section many times.
    def kept_before(section: Part) -> dict[str, Part]:
        return {before.name(part): part for part in between(keeps_before, section.head, section.end)}

    for section in now.find(check.restates):
        if old_section := originals.get(now.name(section)):
            had = kept_before(old_section)
            kept = {now.name(part) for part in between(keeps_now, section.head, section.end)}
            if lost := len(had) - sum(name in had for name in kept):
                labels = (f'"{original.label(part)}"' for name, part in had.items() if name not in kept)
                named = list(islice(labels, _MOST_NAMED))
                if lost > len(named):
                    named.append(f"{lost - len(named)} more")
                yield Finding(
                    "dropped-content",
                    document.place(section),
                    f'"{document.label(section)}" leaves out {series(named)}, which {original.path} has',
                    check.fix or "It replaces the whole section, so copy in what is missing.",
                    about=document.label(section),
                )
