"""Which tests were red, and what has become of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from pcheck.formats.wording import series
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, Status
from pcheck.psm.model import Evidence, Objection, RedTest
from pcheck.testing.source import read_source
from pcheck.testing.source.matching import defining, definition_of
from pcheck.testing.source.model import Definition, SourceFile

Reader = Callable[[str], str | None]
"""A file's text in the content being judged, or None if it is not there."""

# What each language says when a test uses code that does not exist yet.
_YET_TO_BE_WRITTEN = re.compile(
    r"ImportError|ModuleNotFoundError|NameError|has no attribute"  # Python
    r"|Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND|does not provide an export"  # JavaScript
    r"|Failed to (?:resolve import|load url)|has no exported member"
    r"|undefined: |has no field or method"  # Go
    r"|cannot find \w+|unresolved import|no (?:method|function or associated item) named"  # Rust and Java
    r"|package \S+ does not exist|cannot be applied to given types"
)
_NOT_INSTALLED = re.compile(r"ModuleNotFoundError|Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND")
# Read from a file that never loaded, these may run under other names: templates, and methods of a mixin.
_UNCERTAIN_NAME = re.compile(r"[$%]|#\{|^(?!Test)\w+::")
_OBSOLETE = "to retire a test, remove it first, in a refactor that changes only tests"
_SYNTAX_ERROR = re.compile(
    r"^\W*E?\W*(?:Syntax|Indentation|Tab)Error\b(?!.*(?:provide an export|JSON))", re.M
)


def _source(path: str, read: Reader) -> SourceFile:
    return read_source(path, read(path) or "") if path else SourceFile()


def defined_in(path: str, read: Reader) -> tuple[Definition, ...]:
    """Nothing, if the runner named no file or the file does not parse."""
    return _source(path, read).tests


def red_tests(run: Run, read: Reader) -> list[RedTest]:
    """A test that fails, or cannot load for want of code yet to be written. A syntax error shows nothing."""
    found: list[RedTest] = []
    for case in run.cases:
        if case.status not in (Status.FAILED, Status.UNLOADED) or _SYNTAX_ERROR.search(case.detail):
            continue
        defined = defined_in(case.file, read)
        if case.status is Status.FAILED:
            found.append(_written_as(RedTest(case.file, case.name), definition_of(defined, case)))
        elif is_for_want_of_code(case) and not _is_bystander(case):
            for each in defined:
                if each.name and not each.is_empty and not each.disabled:
                    found.append(RedTest(case.file, each.id.name, each.body, loaded=False))
    return list(dict.fromkeys(found))


def is_for_want_of_code(case: Case) -> bool:
    """Whether a file failed to load because it uses code that does not exist yet."""
    return bool(_YET_TO_BE_WRITTEN.search(case.detail)) and not _SYNTAX_ERROR.search(case.detail)


def is_missing_module(case: Case) -> bool:
    """Such a failure may be the doing of this machine, which lacks a package."""
    return bool(_NOT_INSTALLED.search(case.detail))


def _is_bystander(case: Case) -> bool:
    """An error in one file keeps all the tests of a Go package from loading."""
    return case.file.endswith(".go") and f"{case.file.rpartition('/')[2]}:" not in case.detail


def _written_as(test: RedTest, definition: Definition | None) -> RedTest:
    if definition is None:
        return replace(test, body=None)
    return replace(test, body=definition.body, had_skip_mark=definition.disabled)


def brought_up_to_date(
    red: Evidence, read: Reader, read_then: Reader, changed: Callable[[], list[str]]
) -> Evidence:
    """The same evidence, with each red test hashed as it would be today, and in the file to which it has moved.

    `read_then` reads the content that the evidence is about.
    """

    def is_in(path: str, test: RedTest, reader: Reader) -> bool:
        return any(each.body == test.body for each in defined_in(path, reader))

    def current(test: RedTest) -> RedTest:
        if not test.file or is_in(test.file, test, read):
            return test
        if read_then(test.file) is not None and not is_in(test.file, test, read_then):
            # An earlier version of pcheck hashed it in another way, or could not read its language.
            written = defining(defined_in(test.file, read_then), test.id)
            test = _written_as(test, written[0] if written else None)
        if test.body is None or is_in(test.file, test, read):
            return test
        return replace(test, file=next((path for path in changed() if is_in(path, test, read)), test.file))

    return replace(red, red=tuple(map(current, red.red)))


def tampering(red: Evidence, read: Reader) -> Iterator[Objection]:
    """What the source alone shows: a red test that is gone, disabled or rewritten."""
    for test in red.red:
        if test.body is None:
            continue
        source = _source(test.file, read)
        now = _unchanged(test, source.tests) or defining(source.tests, test.id)
        # A grammar may lag behind its language, so an error alone does not explain a missing test.
        may_be_hidden = source.has_errors and (not source.tests or test.id.leaf in (read(test.file) or ""))
        if not now and may_be_hidden:
            yield Objection(f"the file {test.file} does not parse")
        elif not now:
            yield Objection(f"the red test {test.id} was deleted", violation=True)
        elif all(each.disabled for each in now) and not test.had_skip_mark:
            yield Objection(f"the red test {test.id} is now skipped or expected to fail", violation=True)
        elif all(each.body != test.body for each in now):
            yield Objection(
                f"the red test {test.id} has changed since it failed, so it must be seen to fail again; "
                "`git stash push -- FILE` sets the code aside",
                redo=red.step,
            )


def _unchanged(test: RedTest, defined: tuple[Definition, ...]) -> list[Definition]:
    """The test with the code that it had. It counts as renamed only if no test is left under its old name."""
    named = defining(defined, test.id)
    has_own_name = any(each.name in test.name for each in named)
    return [each for each in (named if has_own_name else defined) if each.body == test.body]


def _new_names(test: RedTest, defined: tuple[Definition, ...]) -> list[Definition]:
    named = defining(defined, test.id)
    return [each for each in _unchanged(test, defined) if each not in named]


def current_id(test: RedTest, read: Reader) -> TestId:
    """Its id after any rename."""
    renamed = _new_names(test, defined_in(test.file, read))
    return test.id.renamed(renamed[0].name) if renamed else test.id


def cases_of(test: RedTest, run: Run, read: Reader, *, loosely: bool) -> list[Case]:
    """The results for a red test. Loosely, names from one kind of report are matched to another's."""
    near = [case for case in run.cases if case.id.may_share_file(test.id)]
    if exact := [case for case in near if case.id.matches(test.id)]:
        return exact
    # An earlier release stored the file in which a Go or Rust test failed, which need not be the one that has it.
    is_misplaced = test.file.endswith((".go", ".rs")) and not defining(defined_in(test.file, read), test.id)
    if (
        is_misplaced
        and test.body is None
        and (named := [case for case in run.cases if case.name == test.id.name])
    ):
        return named
    defined = defined_in(test.file, read)
    # A test that was renamed, or that never ran, is known by its code and not by a runner's name for it.
    if test.body is None:
        known = defining(defined, test.id) if loosely else []
        known = [each for each in known if each.id == test.id]
    else:
        known = _new_names(test, defined) if test.loaded else _unchanged(test, defined)

    def is_meant(case: Case) -> bool:
        if (loosely or not test.loaded) and case.id.resembles(test.id):
            return True
        return bool(known) and any(each in known for each in defining(defined, case.id, case.suite))

    return list(filter(is_meant, near))


def evasions(red: Evidence, run: Run, read: Reader) -> Iterator[Objection]:
    """What a run shows: a red test that was skipped, hidden or left out."""
    any_ran = False
    for test in red.red:
        cases = cases_of(test, run, read, loosely=bool(red.attested))
        if cases or (not test.loaded and any(case.file == test.file for case in run.cases)):
            any_ran = True
        skipped = [case for case in cases if case.status is Status.SKIPPED]
        if skipped and (test.loaded or len(skipped) == len(cases)):
            yield Objection(f"the red test {test.id} was skipped or expected to fail", violation=True)
        elif not cases and _source(test.file, read).has_focus:
            yield Objection(f"the red test {test.id} is hidden by .only", violation=True)
        elif not cases and (test.loaded or not _UNCERTAIN_NAME.search(test.name)):
            yield Objection(f"the red test {test.id} did not run")
    if red.red and not any_ran:
        yield Objection("none of the red tests ran")


def left_out(earlier: Evidence, run: Run, is_excused: Callable[[TestId], bool]) -> Iterator[Objection]:
    """Tests that passed before must pass again. The names in a submitted log are too uncertain for this."""
    if earlier.attested:
        return
    passing: dict[str, list[TestId]] = {}
    for test in run.passed_ids:
        passing.setdefault(test.name, []).append(test)
    absent = [test for test in earlier.passed if not any(map(test.matches, passing.get(test.name, ())))]
    if names := [test for test in absent if not is_excused(test)]:
        yield Objection(f"{series(names, most=5)} passed at {earlier.step} and did not run now; {_OBSOLETE}")
