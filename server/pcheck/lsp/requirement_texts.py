"""What an editor says about a traced requirement: in a lens, a hover, a warning and a list to pick from."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from lsprotocol import types

from pcheck.formats.escaping import escaped
from pcheck.formats.word_changes import changed_words, rewording_notice
from pcheck.formats.wording import count, excerpt
from pcheck.lsp.convert import SOURCE, Converter
from pcheck.model.tracing import LastResult, RequirementState, TracedRequirement, TracedTask, TracedTest

SUSPECT_LINK = "suspect-link"
_MOST_IN_A_HOVER = 20
_STATES = {
    RequirementState.FAILING: "✗ A test fails",
    RequirementState.VERIFIED: "✓ Verified",
    RequirementState.TESTED: "Tested, but no result for this code",
    RequirementState.CLAIMED: "Ticked, but not tested",
    RequirementState.PLANNED: "Planned, and not tested",
    RequirementState.UNPLANNED: "Not planned or tested",
}
_RESULTS = {
    LastResult.PASS: "passes",
    LastResult.FAIL: "fails",
    LastResult.SKIPPED: "was skipped",
    None: "has no result for this code",
}


def state_words(requirement: TracedRequirement) -> str:
    return _STATES[requirement.state] + (" · reworded since" if requirement.suspect else "")


def lens_title(requirement: TracedRequirement) -> str:
    tasks, tests = count(len(requirement.tasks), "task"), count(len(requirement.tests), "test")
    return f"{state_words(requirement)} · {tasks} · {tests}"


def link_words(link: TracedTask | TracedTest) -> str:
    if isinstance(link, TracedTask):
        words = f"{'Ticked' if link.done else 'Open'} task: {excerpt(link.text)}"
    else:
        words = f"Test {excerpt(link.id.name)} {_RESULTS[link.result]}"
        if link.hollow:
            words += ", and asserts nothing"
    return words + (" (older than the new words)" if link.suspect else "")


def hover_markdown(requirement: TracedRequirement, notes: Sequence[str], convert: Converter) -> str:
    parts = [f"**{escaped(excerpt(requirement.id))}**: {lens_title(requirement)}"]
    if requirement.suspect:
        parts.append(f"Reworded: {escaped(_change(requirement))}")
    parts.append("\n".join([*_items(requirement.tasks, convert), *_items(requirement.tests, convert)]))
    return "\n\n".join(filter(None, [*parts, *map(escaped, notes)]))


def suspect_warning(requirement: TracedRequirement, convert: Converter) -> types.Diagnostic:
    notice = rewording_notice(excerpt(requirement.id), requirement.earlier_text or "", requirement.text)
    return types.Diagnostic(
        convert.range(requirement.place),
        f"{notice}\nBring them up to date, or sign off that they still fit.",
        types.DiagnosticSeverity.Warning,
        code=SUSPECT_LINK,
        related_information=[
            types.DiagnosticRelatedInformation(convert.location(link.place), link_words(link))
            for link in requirement.links
            if link.suspect
        ],
        source=SOURCE,
    )


def _change(requirement: TracedRequirement) -> str:
    return changed_words(requirement.earlier_text or "", requirement.text)


def _items(links: Sequence[TracedTask | TracedTest], convert: Converter) -> Iterator[str]:
    for link in links[:_MOST_IN_A_HOVER]:
        path, line = link.place.path, link.place.line
        address = quote(convert.uri(path), safe="/:%")  # A bracket in a file's name would end the link.
        yield f"- [{escaped(f'{path}:{line}')}]({address}#L{line}) {escaped(link_words(link))}"
    if len(links) > _MOST_IN_A_HOVER:
        yield f"- and {len(links) - _MOST_IN_A_HOVER:,} more"
