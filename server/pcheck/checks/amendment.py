"""`amendment`."""

from collections.abc import Iterator

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder, name_key
from pcheck.formats import patterns, regexes
from pcheck.formats.document import Document, Part
from pcheck.formats.wording import count, series
from pcheck.model.checks import Amendment
from pcheck.model.report import Finding, Judge, Outcome, Result


def amendment(name: str, check: Amendment, context: Context) -> Result:
    findings: list[Finding] = []
    for document in context.documents(check):
        pattern = next(each for each in check.subjects if document.path in context.find(each))
        original = f"{check.amends}/{patterns.from_first_wildcard(pattern, document.path)}"
        for path in context.find(patterns.literal(original)):
            findings += _losses(check, document, context.document(path), context)
    if not findings:
        return Result(name, Outcome.PASS, Judge.RULE, f"Nothing in {check.amends} is dropped")
    reason = f"{count(len(findings), 'section')} would drop something"
    return Result(name, Outcome.FAIL, Judge.RULE, reason, tuple(findings))


def _losses(check: Amendment, document: Document, original: Document, context: Context) -> Iterator[Finding]:
    now, before = Finder(document, context), Finder(original, context)
    originals = {before.name(section): section for section in reversed(original.sections)}
    for match in regexes.find_all(now.regex(check.renames), document.words) if check.renames else ():
        old, new = (name_key(match.groupdict().get(group) or "") for group in ("old", "new"))
        if old in originals:
            originals[new] = originals.pop(old)

    def kept_in(section: Part, finder: Finder) -> list[Part]:
        return [part for part in finder.find(check.keeps) if section.head <= part.start < section.end]

    for section in now.find(check.restates):
        if old_section := originals.get(now.name(section)):
            kept = {now.name(part) for part in kept_in(section, now)}
            lost = [part for part in kept_in(old_section, before) if before.name(part) not in kept]
            if lost:
                names = series((f'"{original.label(part)}"' for part in lost), most=3)
                yield Finding(
                    document.place(section),
                    f'"{document.label(section)}" leaves out {names}, which {original.path} has',
                    check.fix or "It replaces the whole section, so copy in what is missing.",
                )
