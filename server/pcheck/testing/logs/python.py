"""The output of pytest and unittest."""

import re

from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.logs.text import blocks, last, tally

PYTEST_SUMMARY = (
    r"^(?:=+ )?((?:\d+ [a-z]+(?: [a-z]+)?(?:, )?)+|no tests ran) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$"
)
UNITTEST_SUMMARY = r"^Ran (\d{1,9}) tests? in [\d.]+s\n\n(OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$"
_STATUSES = {"PASSED": Status.PASSED, "FAILED": Status.FAILED, "ERROR": Status.FAILED, "XPASS": Status.PASSED}


def pytest(text: str) -> Run:
    cases = _pytest_cases(text)
    summary = last(PYTEST_SUMMARY, text)
    if re.search(r"^!+ (?:KeyboardInterrupt|_pytest\.outcomes\.Exit)|^INTERNALERROR>", text, re.M):
        return Run(RunOutcome.INCOMPLETE)
    # A summary that a test printed is followed by more of the run.
    if not summary or re.search(r"^\S+::\S+|\[ *\d+%\]$|^=+ .* =+$", text[summary.end() :], re.M):
        marks = "".join(re.findall(r"^([.FEsxX]+) +\[ *\d+%\]$", text, re.M))
        if "[100%]" not in text or "test session starts" in text or not marks:
            return Run(RunOutcome.INCOMPLETE)
        if "F" in marks or "E" in marks:
            return Run(RunOutcome.RED, cases=tuple(cases))
        outcome = RunOutcome.GREEN if "." in marks else RunOutcome.EMPTY
        return Run(outcome, cases=tuple(cases))
    n = tally(summary[1])
    errors = max(n["error"] + n["errors"] - sum(case.status is Status.UNLOADED for case in cases), 0)
    return Run.counted(n["passed"] + n["xpassed"], n["failed"] + errors, n["skipped"] + n["xfailed"], cases)


def _pytest_cases(text: str) -> list[Case]:
    details = {
        match[1].split(" of ")[-1]: body
        for match, body in blocks(r"^_{2,} (.+) _{2,}$|^=+ .* =+$", text)
        if match[1]
    }
    lines = re.findall(r"^(\S+\.py::.+?) (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)\b", text, re.M)
    lines += [
        (node, word)
        for word, node in re.findall(
            r"^(?:\[gw.*\] )?(PASSED|FAILED|ERROR) (\S+\.py::.+?)(?: - .*| *)$", text, re.M
        )
    ]
    cases = {}
    for node, word in lines:
        file, _, name = node.partition("::")
        cases[node] = Case(
            name, _STATUSES.get(word, Status.SKIPPED), file, details.get(name.replace("::", "."), "")
        )
    unloaded = (
        (title.removeprefix("ERROR collecting "), body)
        for title, body in details.items()
        if "collecting" in title
    )
    return [*cases.values(), *(Case("", Status.UNLOADED, file, body) for file, body in unloaded)]


def unittest(text: str) -> Run:
    summary = last(UNITTEST_SUMMARY, text)
    if not summary:
        return Run(RunOutcome.INCOMPLETE)
    cases = {}
    for match, rest in blocks(r"^(\w+) \(([\w.]+)\)(?:\n.*)? \.\.\. |^={70}$", text):
        if match[1]:
            skipped = re.search(r"^(?:skipped |expected failure$)", rest, re.M)
            cases[match[1], match[2]] = _unittest_case(
                match[1], match[2], Status.SKIPPED if skipped else Status.PASSED, ""
            )
    for match, detail in blocks(
        r"^={70}\n(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\).*", text[: summary.start()]
    ):
        cases[match[1], match[2]] = _unittest_case(match[1], match[2], Status.FAILED, detail.strip("-\n"))
    n = {word: int(number) for word, number in re.findall(r"([a-z][a-z ]*)=(\d{1,9})", summary[3] or "")}
    failed = n.get("failures", 0) + n.get("errors", 0) + n.get("unexpected successes", 0)
    skipped_count = n.get("skipped", 0) + n.get("expected failures", 0)
    unloaded = sum(case.status is Status.UNLOADED for case in cases.values())
    passed = max(int(summary[1]) - failed - skipped_count, 0)
    return Run.counted(
        passed, failed - unloaded, skipped_count, cases.values(), broken=summary[2] == "FAILED" and not failed
    )


def _unittest_case(name: str, dotted: str, status: Status, detail: str) -> Case:
    if "._FailedTest" in dotted:
        return Case("", Status.UNLOADED, f"{name.replace('.', '/')}.py", detail)
    module, _, owner = dotted.removesuffix(f".{name}").rpartition(".")
    if not owner[:1].isupper() and not dotted.endswith(f".{name}"):  # A function's doctest has no class.
        module = dotted
    return Case(f"{owner}::{name}", status, f"{module.replace('.', '/')}.py", detail)
