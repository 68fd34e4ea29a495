"""Reports meant for programs: JUnit XML, and the JSON of jest, vitest, mocha and go."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pcheck.model.errors import UnreadableError
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.testing.logs import compiled
from pcheck.testing.logs.javascript import NO_TESTS, unloaded
from pcheck.testing.logs.tap import without_files

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_PYTHON_MODULE = re.compile(r"(?:\w+\.)*(?:test_\w+|\w+_test)(?:\.\w+)*")
_JEST = {"passed": Status.PASSED, "failed": Status.FAILED}


def read_report(text: str, name: str) -> Run | None:
    if re.match(
        r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,999}?-->\s*)?<(?:testsuites?\b|!DOCTYPE (?!html))", text, re.S
    ):
        return _junit(text.lstrip(), name)
    if re.search(r'^\{"(?:Time|ImportPath|Action)":', text, re.M):
        return compiled.go(_go_output(text))
    start = re.search(r'^\{\s*"(?:num\w+|testResults|success|stats|failures|passes)":', text, re.M)
    if not start:
        return None
    try:
        data, _ = json.JSONDecoder().raw_decode(text, start.start())
        return _mocha(data) if "stats" in data else _jest(data)
    except (ValueError, RecursionError):
        return Run(RunOutcome.INCOMPLETE)
    except (KeyError, TypeError, AttributeError):
        return None


def _go_output(text: str) -> str:
    """Packages are tested at the same time, so their events are mixed."""
    by_package: dict[str, list[str]] = {}
    for line in text.split("\n"):
        package, output = "", f"{line}\n"
        with suppress(ValueError, AttributeError, RecursionError):
            event = json.loads(line)
            package, output = str(event.get("Package", "")), str(event.get("Output", ""))
        by_package.setdefault(package, []).append(output)
    return "".join(output for outputs in by_package.values() for output in outputs)


def _jest(data: Any) -> Run:
    if data.get("wasInterrupted"):
        return Run(RunOutcome.INCOMPLETE)
    cases: list[Case] = []
    for suite in data["testResults"]:
        file = str(suite["name"])
        own = [
            Case(
                " > ".join([*test["ancestorTitles"], test["title"]]),
                Status.SKIPPED if test.get("failing") else _JEST.get(test["status"], Status.SKIPPED),
                file,
                "\n".join(test.get("failureMessages") or ()),
            )
            for test in suite["assertionResults"]
        ]
        unexplained = suite["status"] == "failed" and not any(case.status is Status.FAILED for case in own)
        cases += own + (unloaded(file, str(suite.get("message"))) if unexplained else [])
    return Run(RunOutcome.EMPTY) if data["testResults"] and not cases else Run.of(cases)


def _mocha(data: Any) -> Run:
    def case(test: Any, status: Status) -> Case:
        suite = test["fullTitle"].removesuffix(test["title"]).strip()
        name = " > ".join(filter(None, (suite, test["title"])))
        return Case(name, status, str(test.get("file") or ""), str(test["err"].get("stack", "")))

    groups = (("passes", Status.PASSED), ("failures", Status.FAILED), ("pending", Status.SKIPPED))
    return Run.of(case(test, status) for key, status in groups for test in data[key])


def _junit(text: str, name: str) -> Run:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(re.sub(r"\A<\?xml[^>]*>", "", text), forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableError(f"{name} declares a DTD or entities, which pcheck does not expand") from None
    except (ElementTree.ParseError, ValueError):
        return Run(RunOutcome.INCOMPLETE)
    cases = [case for case in map(_junit_case, root.iter("testcase")) if not NO_TESTS.search(case.detail)]
    run = without_files(cases)
    # A suite may count a failure that none of its cases shows.
    counts_failures = any(
        suite.get(key, "0") not in ("0", "")
        for suite in root.iter("testsuite")
        for key in ("failures", "errors")
    )
    return Run.of(run.cases, broken=True) if counts_failures and run.outcome is RunOutcome.GREEN else run


def _junit_case(element: "Element") -> Case:
    name, owner, file = (element.get(key, "").strip() for key in ("name", "classname", "file"))
    fault = next((child for child in element if child.tag in ("failure", "error")), None)
    detail = "" if fault is None else "\n".join(filter(None, (fault.get("message"), fault.text))).strip()
    if detail.startswith("collection failure"):
        return Case("", Status.UNLOADED, file or f"{name.replace('.', '/')}.py", detail)
    dotted = re.sub(r"[/\\]", ".", file.removesuffix(".py"))
    if "/" in owner:
        file = file or owner
    elif file.endswith(".py") and f"{owner}.".startswith(f"{dotted}."):
        name = "::".join([*owner.removeprefix(dotted).split(".")[1:], name])
    elif file.endswith(".py") or (not file and _PYTHON_MODULE.fullmatch(owner)):
        module, classes = re.findall(r"^(.*?)((?:\.[A-Z]\w*)*)$", owner)[0]
        file, name = f"{module.replace('.', '/')}.py", "::".join([*classes.split(".")[1:], name])
    if element.find("skipped") is not None and fault is None:
        return Case(name, Status.SKIPPED, file, suite=owner)
    return Case(name, Status.PASSED if fault is None else Status.FAILED, file, detail, owner)
