"""The output of jest, vitest and mocha."""

import re

from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.logs.text import blocks, last, tally

NO_TESTS = re.compile(r"must contain at least one test|No test (?:suite )?found in ")
_MARKS = {"✓": Status.PASSED, "✔": Status.PASSED, "√": Status.PASSED, "✕": Status.FAILED, "×": Status.FAILED}


def unloaded(file: str, detail: str) -> list[Case]:
    """These runners fail a file that holds no test, which says nothing about the code."""
    return [] if NO_TESTS.search(detail) else [Case("", Status.UNLOADED, file, detail)]


def _marked(text: str, file: str) -> dict[str, Case]:
    lines = re.findall(r"^ +([✓✔√✕×]|○ skipped|↓) (.+?)(?: \(?\d+ ?ms\)?)?$", text, re.M)
    return {name: Case(name, _MARKS.get(mark, Status.SKIPPED), file) for mark, name in lines}


def jest(text: str) -> Run:
    summary = last(r"^Tests: +(.*total)$", text)
    if not summary:
        return Run.of([])
    cases: list[Case] = []
    for match, body in blocks(
        r"^ ?(?:PASS|FAIL) +(\S+\.\w+).*", text.partition("Summary of all failing tests")[0]
    ):
        found = _marked(body, match[1])
        for title, detail in blocks(r"^  ● (?!Console$)(.+)", body):
            if title[1] == "Test suite failed to run":
                cases += unloaded(match[1], detail)
            else:
                name = title[1].replace(" › ", " > ")
                found[name.rpartition(" > ")[2]] = Case(name, Status.FAILED, match[1], detail)
        cases += found.values()
    n = tally(summary[1])
    suites = last(r"^Test Suites: (.*)", text)
    broken = bool(suites and tally(suites[1])["failed"] and not n["failed"] and not NO_TESTS.search(text))
    return Run.counted(n["passed"], n["failed"], n["skipped"] + n["todo"], cases, broken=broken)


def vitest(text: str) -> Run:
    summary = last(r"^ +Tests  (.*)$", text)
    if not summary:
        return Run(RunOutcome.EMPTY if "No test files found" in text else RunOutcome.INCOMPLETE)
    cases: list[Case] = []
    for match, detail in blocks(r"^ FAIL  (?:\|\S+\| )?(\S+) (?:> (.+)|\[ .* \])$", text):
        cases += [Case(match[2], Status.FAILED, match[1], detail)] if match[2] else unloaded(match[1], detail)
    n = tally(summary[1])
    total = re.search(r"\((\d{1,9})\)$", summary[1])
    broken = bool(re.search(r"^ +Errors  \d", text[summary.end() :], re.M))
    if total and sum(n.values()) < int(total[1]) and not broken:
        return Run(RunOutcome.INCOMPLETE)
    return Run.counted(
        n["passed"], n["failed"], n["skipped"] + n["todo"] + n["expected"], cases, broken=broken
    )


def mocha(text: str) -> Run:
    summary = last(r"^  \d+ passing \(.*\)(?:\n  \d+ (?:pending|failing))*", text)
    if not summary:
        if "No test files found" in text:
            return Run(RunOutcome.EMPTY)
        file = re.search(r"^- (\S+)$|imported from (\S+)", text, re.M)
        return Run(
            RunOutcome.ERROR, cases=(Case("", Status.UNLOADED, (file[1] or file[2]) if file else "", text),)
        )
    cases = list(_marked(text[: summary.start()], "").values())
    for match, detail in blocks(r"^  \d+\) ((?:.+\n){0,8}?.*):$", text[summary.end() :]):
        cases.append(
            Case(" > ".join(line.strip() for line in match[1].split("\n")), Status.FAILED, "", detail)
        )
    n = tally(summary[0])
    if (
        not n["failing"]
        and re.search(r"^ +1\) \S", text[: summary.start()], re.M)
        and not text.endswith("\n\n")
    ):
        return Run(RunOutcome.INCOMPLETE)
    return Run.counted(n["passing"], n["failing"], n["pending"], cases)
