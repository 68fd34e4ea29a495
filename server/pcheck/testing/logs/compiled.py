"""The output of cargo and go."""

import re

from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.logs.text import blocks, tally

_CARGO_PROGRAM = re.compile(
    r"^ +(?:Running (?:unittests )?(.+\.rs) \(.*[/\\](\w+)-\w+.*\)|Doc-tests \S+)$", re.M
)
_GO = {"PASS": Status.PASSED, "FAIL": Status.FAILED, "SKIP": Status.SKIPPED}


def _unbuilt(place: str, text: str) -> tuple[Case, ...]:
    files = dict.fromkeys(re.findall(place, text, re.M))
    return tuple(Case("", Status.UNLOADED, file.removeprefix("./"), text) for file in files or [""])


def cargo(text: str) -> Run:
    if re.search(r"^error: could not compile ", text, re.M):
        return Run(RunOutcome.ERROR, cases=_unbuilt(r"^error.*\n *--> (\S+?):\d+", text))
    results = re.findall(r"^test result: (?:ok|FAILED)\. (.*)", text, re.M)
    if len(results) != len(re.findall(r"^running \d+ tests?$", text, re.M)):
        return Run(RunOutcome.INCOMPLETE)
    outputs = [output for _, output in blocks(r"^running \d+ tests?$", text)]
    # cargo names each program on another stream than its tests, so only the order connects them.
    programs = [f"{start} ({name})" if start else "" for start, name in _CARGO_PROGRAM.findall(text)]
    if len(programs) != len(outputs):
        programs = [""] * len(outputs)
    cases = [case for each in zip(programs, outputs, strict=True) for case in _cargo_cases(*each)]
    passed, failed, ignored = (
        sum(tally(each)[word] for each in results) for word in ("passed", "failed", "ignored")
    )
    broken = not failed and bool(re.search(r"^error: test failed", text, re.M))
    return Run.counted(passed, failed, ignored, cases, broken=broken)


def _cargo_cases(program: str, text: str) -> list[Case]:
    cases = {
        name: Case(name, Status.SKIPPED if rest.startswith("ignored") else Status.PASSED, suite=program)
        for name, rest in re.findall(r"^test (.+?)(?: - should panic)? \.\.\. (.*)", text, re.M)
    }
    details = {match[1]: body for match, body in blocks(r"^---- (.+) stdout ----$|^failures:$", text)}
    for listing in re.findall(r"^failures:\n((?:    \S.*\n)+)", text, re.M):
        for name in map(str.strip, listing.splitlines()):
            file = re.search(r"panicked at (\S+?):\d+", detail := details.get(name, ""))
            cases[name] = Case(name, Status.FAILED, file[1] if file else "", detail, program)
    return list(cases.values())


def _go_cases(package: str, text: str, is_verbose: bool) -> list[Case]:
    said = {match[1]: body for match, body in blocks(r"^=== (?:RUN|CONT|NAME) +(\S+)|^ *--- \w+: ", text)}
    cases = []
    for match, after in blocks(r"^ *--- (PASS|FAIL|SKIP): (\S+) \(.*\)$", text):
        detail = (said.get(match[2], "") if is_verbose else after) if match[1] == "FAIL" else ""
        file = re.search(r"^ +(\S+_test\.go):\d+", detail, re.M)
        cases.append(Case(match[2], _GO[match[1]], file[1] if file else "", detail, package))
    return cases


def go(text: str) -> Run:
    packages = list(re.finditer(r"^(ok  |FAIL|\?   )\t(\S+)(.*)", text, re.M))
    if not packages and re.search(r"^no packages to test$", text, re.M):
        return Run(RunOutcome.EMPTY)
    unfinished = not packages or "=== RUN" in text[packages[-1].end() :]
    if unfinished or re.search(r"^panic: (?:unexpected call to os\.Exit|test timed out)", text, re.M):
        return Run(RunOutcome.INCOMPLETE)
    is_verbose = "=== RUN" in text
    cases, start = [], 0
    for package in packages:  # A package is named after its tests.
        cases += _go_cases(package[2], text[start : package.start()], is_verbose)
        start = package.end()
    cases += _go_cases("", text[start:], is_verbose)
    failures = [package for package in packages if package[1] == "FAIL"]
    if any("failed]" in package[3] for package in failures):
        cases += _unbuilt(r"^(\S+\.go):\d+:\d+: ", text)
    run = Run.of(cases, broken=bool(failures) and not any(case.status is Status.FAILED for case in cases))
    ran = any(package[1] != "?   " and "[no tests to run]" not in package[3] for package in packages)
    if is_verbose or not ran:
        return run
    # Without -v, go names only the tests that fail.
    outcome = RunOutcome.GREEN if run.outcome is RunOutcome.EMPTY else run.outcome
    return Run(outcome, failed=run.failed or None, cases=run.cases)
