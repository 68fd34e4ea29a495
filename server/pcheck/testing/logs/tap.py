"""TAP, and node:test's other output."""

import re
from dataclasses import replace

from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.logs.text import blocks, last

_SCRIPT = re.compile(r"\S*\.[cm]?[jt]sx?|(?:/|[A-Z]:\\).*\.[cm]?[jt]sx?")
_MARKS = {"✔": Status.PASSED, "✖": Status.FAILED, "﹣": Status.SKIPPED}


def without_files(cases: list[Case], printed: str = "") -> Run:
    """A case named after a file is the file itself: it failed to load, or node counted it for holding no test."""
    real = [
        Case("", Status.UNLOADED, case.name, f"{printed}\n{case.detail}".strip())
        if _SCRIPT.fullmatch(case.name)
        else case
        for case in cases
        if not _SCRIPT.fullmatch(case.name) or case.status is Status.FAILED
    ]
    return Run(RunOutcome.EMPTY) if cases and not real else Run.of(real)


def tap(text: str) -> Run:
    cases: list[Case] = []
    points = depth = 0
    for match, rest in blocks(
        r"^((?:    )*)(ok|not ok)(?: (\d+))?(?: +-)?(?: +(.*?))?(?: # ((?i:skip|todo)).*)?$", text
    ):
        detail = re.split(r"^ *\.\.\.$", rest, maxsplit=1, flags=re.M)[0]
        is_parent, depth = len(match[1]) < depth, len(match[1])
        points += not depth
        status = Status.SKIPPED if match[5] else Status.PASSED if match[2] == "ok" else Status.FAILED
        is_suite = is_parent or "type: 'suite'" in detail
        if not is_suite or (
            status is Status.FAILED and "subtestsFailed" not in detail and not _has_failed(cases)
        ):
            file = re.search(r"location: '(.*?):\d+:\d+'", detail)
            name = (match[4] or f"test {match[3]}").replace("\\#", "#")
            cases.append(
                Case(name, status, file[1] if file else "", detail if status is Status.FAILED else "")
            )
    plan = last(r"^1\.\.(\d{1,9})", text)
    if not plan or int(plan[1]) != points or re.search(r"^Bail out!", text, re.M):
        return Run(RunOutcome.INCOMPLETE)
    return without_files(cases, "\n".join(re.findall(r"^# (.*)", text, re.M)))


def _has_failed(cases: list[Case]) -> bool:
    return any(case.status is Status.FAILED for case in cases)


def node_spec(text: str) -> Run:
    body, _, failures = text.partition("\n✖ failing tests:")
    details = {
        m[2]: (m[1], rest)
        for m, rest in blocks(r"^test at (.+):\d+:\d+\n✖ (.+?)(?: \([\d.]+ms\))?$", failures)
    }
    cases: list[Case] = []
    suites: list[tuple[str, str]] = []
    for indent, mark, name, directive in re.findall(
        r"^( *)([✔✖﹣▶]) (.+?)(?: \([\d.]+ms\))?( # .*)?$", body, re.M
    ):
        if suites[-1:] == [(indent, name)]:
            suites.pop()
        elif mark == "▶":
            suites.append((indent, name))
        else:
            file, detail = details.get(name, ("", ""))
            cases.append(Case(name, Status.SKIPPED if directive else _MARKS[mark], file, detail))
    run = without_files(cases, body)
    if run.outcome is RunOutcome.GREEN and re.search(r"^ℹ (?:fail|cancelled) [1-9]", body, re.M):
        return replace(run, outcome=RunOutcome.ERROR)
    return run
