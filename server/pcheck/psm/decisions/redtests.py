"""Which tests were red, and what has become of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pcheck.formats.wording import series
from pcheck.model.testruns import Case, Run, Status
from pcheck.psm.model import Evidence, Objection, RedTest
from pcheck.testing.source import FOCUSED, Definition, defining, definitions

Reader = Callable[[str], str | None]
"""A file's text in the content being judged, or None if it is not there."""

_YET_TO_BE_WRITTEN = re.compile(
    r"ImportError|ModuleNotFoundError|NameError|has no attribute|Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND"
    r"|does not provide an export|Failed to (?:resolve import|load url)|has no exported member|undefined: "
    r"|cannot find \w+|unresolved import|no (?:method|function or associated item) named|has no field or method"
)
# Read from a file that never loaded, these may run under other names: templates, and methods of a mixin.
_UNCERTAIN_NAME = re.compile(r"[$%]|^(?!Test)\w+::")
_OBSOLETE = "to retire a test, remove it first, in a refactor that changes only tests"
_UNPARSED = re.compile(r"^\W*E?\W*(?:Syntax|Indentation|Tab)Error\b(?!.*(?:provide an export|JSON))", re.M)


def defined_in(path: str, read: Reader) -> list[Definition]:
    """Nothing, if the runner named no file or the file does not parse."""
    return (definitions(path, read(path) or "") or []) if path else []


def red_tests(run: Run, read: Reader) -> list[RedTest]:
    """A test that fails, or cannot load for want of code yet to be written. A syntax error shows nothing."""
    found: dict[str, RedTest] = {}
    for case in run.cases:
        if case.status not in (Status.FAILED, Status.UNLOADED) or _UNPARSED.search(case.detail):
            continue
        defined = defined_in(case.file, read)
        if case.status is Status.FAILED:
            body = next((each.body for each in defining(defined, case.name, case.leaf)), None)
            found[case.id] = RedTest(case.file, case.name, case.leaf, body)
        elif _YET_TO_BE_WRITTEN.search(case.detail):
            for each in (each for each in defined if not each.is_empty):
                test = RedTest(
                    case.file, "::".join(filter(None, (each.owner, each.name))), each.name, each.body, False
                )
                found |= {} if each.disabled else {test.id: test}
    return list(found.values())


def relocated(red: Evidence, read: Reader, changed: Callable[[], list[str]]) -> Evidence:
    """The same evidence, with each red test in the file to which it has moved."""

    def bodies(path: str) -> set[str]:
        return {each.body for each in defined_in(path, read)}

    def found(test: RedTest) -> RedTest:
        if test.body is None or test.body in bodies(test.file):
            return test
        return replace(test, file=next((path for path in changed() if test.body in bodies(path)), test.file))

    return replace(red, red=tuple(map(found, red.red))) if red.red else red


def tampering(red: Evidence, read: Reader) -> Iterator[Objection]:
    """What the source alone shows: a red test that is gone, disabled or rewritten."""
    for test in red.red:
        if test.body is None:
            continue
        source = read(test.file)
        defined = definitions(test.file, source) if source is not None else []
        if defined is None:
            yield Objection(f"the file {test.file} does not parse")
            continue
        now = defining(defined, test.name, test.leaf) or [each for each in defined if each.body == test.body]
        if not now:
            yield Objection(f"the red test {test.id} was deleted", violation=True)
        elif all(each.disabled for each in now):
            yield Objection(f"the red test {test.id} is now skipped or expected to fail", violation=True)
        elif all(each.body != test.body for each in now):
            yield Objection(
                f"the red test {test.id} has changed since it failed, so it must be seen to fail again; "
                "`git stash push -- FILE` sets the code aside",
                redo=red.step,
            )


def current_id(test: RedTest, read: Reader) -> str:
    """Its id after any rename."""
    defined = defined_in(test.file, read)
    renamed = (
        []
        if defining(defined, test.name, test.leaf)
        else [each for each in defined if each.body == test.body]
    )
    head, _, tail = test.id.rpartition(test.leaf)
    return f"{head}{renamed[0].name}{tail}" if renamed else test.id


def cases_of(test: RedTest, run: Run, read: Reader, *, loosely: bool) -> list[Case]:
    """Loosely, names from one kind of report are matched to another's."""
    near = [case for case in run.cases if not (case.file and test.file) or case.file == test.file]
    if exact := [case for case in near if case.name == test.name]:
        return exact
    defined = defined_in(test.file, read)
    renamed = {each.name for each in defined if each.body == test.body} - {test.leaf}
    by_leaf = loosely or not test.loaded
    return [case for case in near if case.leaf in renamed or (by_leaf and _ends_alike(case.leaf, test.leaf))]


def _ends_alike(one: str, other: str) -> bool:
    return one == other or other.endswith(f" {one}") or one.endswith(f" {other}")


def evasions(red: Evidence, run: Run, read: Reader) -> Iterator[Objection]:
    """What a run shows: a red test that was skipped, hidden or left out."""
    seen = False
    for test in red.red:
        cases = cases_of(test, run, read, loosely=bool(red.attested))
        seen = seen or bool(cases) or (not test.loaded and any(case.file == test.file for case in run.cases))
        skipped = [case for case in cases if case.status is Status.SKIPPED]
        if skipped and (test.loaded or len(skipped) == len(cases)):
            yield Objection(f"the red test {test.id} was skipped or expected to fail", violation=True)
        elif not cases and FOCUSED.search(read(test.file) or ""):
            yield Objection(f"the red test {test.id} is hidden by .only", violation=True)
        elif not cases and (test.loaded or not _UNCERTAIN_NAME.search(test.name)):
            yield Objection(f"the red test {test.id} did not run")
    if red.red and not seen:
        yield Objection("none of the red tests ran")


def left_out(earlier: Evidence, run: Run, renamed: Callable[[str, str], bool]) -> Iterator[Objection]:
    """Tests that passed before must pass again. A submitted log's names are too uncertain to hold anyone to."""
    now = {(case.file, case.name) for case in run.cases if case.status is Status.PASSED}
    absent: Sequence[tuple[str, str]] = (
        [] if earlier.attested else [t for t in earlier.passed if t not in now]
    )
    if names := ["::".join(filter(None, test)) for test in absent if not renamed(*test)]:
        yield Objection(f"{series(names, most=5)} passed at {earlier.step} and did not run now; {_OBSOLETE}")
