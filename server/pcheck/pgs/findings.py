"""A round as findings, a next step and a commit verdict."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from pcheck.engine.workspace import Workspace
from pcheck.formats.text import Text
from pcheck.formats.wording import excerpt, sentence, series
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Next, Place, Severity
from pcheck.model.testids import TestId
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.decisions.resolve import Resolution, resolutions
from pcheck.pgs.model import Counterexample, DeceptionSeverity, FailureClass, Round, Survivor
from pcheck.pgs.properties import read_properties
from pcheck.pgs.store import RoundHistory, RoundStore
from pcheck.pgs.suite import PropertySuite
from pcheck.psm.model import Decision, Ruling
from pcheck.testing.source import definitions
from pcheck.testing.source.matching import defining

RUN = ("pcheck", "pgs", "run")


def inputs(found: Counterexample) -> str:
    return (
        ", ".join(f"{name}={excerpt(value, 120)}" for name, value in found.trial.arguments.items())
        or "no input"
    )


def offered(found: Counterexample, suite: PropertySuite) -> list[Resolution]:
    """Only for the property as it failed: a later edit may have made the change wrong."""
    prop = suite.properties.get(found.property)
    if not prop or prop.is_machine or prop.form != found.form:
        return []
    source, old_source = suite.source(prop.file) or "", found.sources.get(prop.file, "")
    before = next(
        (each.line for each in read_properties(prop.file, old_source) or () if each.id == prop.id), prop.line
    )
    line = found.trial.line and found.trial.line + prop.line - before
    return list(resolutions(replace(found, trial=replace(found.trial, line=line)), prop, source))


def remedy(found: Counterexample, suite: PropertySuite) -> str:
    requirements = series(found.basis.requirements) or "the spec"
    if found.kind is FailureClass.IMPLEMENTATION_BUG and not found.basis.requirements:
        return "Fix the code so that the property holds."
    if found.kind is FailureClass.IMPLEMENTATION_BUG:
        return f"Fix the code so that it meets {requirements}."
    if found.kind is FailureClass.SPEC_AMBIGUITY:
        return (
            f"Say in {requirements} what should happen for {inputs(found)}. Either the property is right and the code "
            "must change, or this input is outside the Domain, or it is an exception (Unless)."
        )
    first = next(iter(offered(found, suite)), None)
    return f"{first.title}." if first else "Correct the property or its strategy."


def findings_of(found: Counterexample, suite: PropertySuite) -> Iterator[Finding]:
    """On the property, and on each of its requirements, linked to each other."""
    prop = suite.successor(found)
    test = suite.context.text(prop.file).line_place(prop.line) if prop else None
    in_its_specs = (each for each in suite.requirements if each.place.path in found.basis.files)
    requirements = [each.place for each in in_its_specs if each.id in found.basis.requirements]
    said = f"{TestId(found.property).leaf} fails on {inputs(found)}: {excerpt(found.trial.error, 200)}"
    message, fix = f"{said}\n{found.kind}: {found.reason}", remedy(found, suite)
    if test or not requirements:
        place = test or Place(found.file)
        yield Finding(
            "counterexample",
            place,
            message,
            fix,
            found.property,
            related=tuple((each, "The requirement") for each in requirements),
        )
    for place in requirements:
        yield Finding(
            "counterexample",
            place,
            message,
            fix,
            found.property,
            related=((test, "The property"),) if test else (),
        )


def deception_findings(now: Round, suite: PropertySuite, home: Place) -> Iterator[Finding]:
    """Each grave one, on its property's line. One whose property is gone goes to `home`."""
    for each in now.deceptions:
        if each.severity is DeceptionSeverity.HIGH:
            prop = suite.properties.get(each.property or "")
            place = suite.context.text(prop.file).line_place(prop.line) if prop else home
            rule = each.type.lower().replace("_", "-")
            yield Finding(rule, place, each.message, each.options[0], each.property or "", floating=not prop)


def measure_findings(now: Round, suite: PropertySuite) -> Iterator[Finding]:
    """Each vacuous property and each warning, on the property's line."""
    for each in now.properties:
        prop = suite.properties.get(each.id)
        if prop is None:
            continue
        place = suite.context.text(prop.file).line_place(prop.line)
        if each.vacuous:
            message = f"{each.id} is vacuous: {each.reason}, so no fault in the code could fail it"
            fix = "Call the code on the generated inputs, and let a wrong result fail the test."
            yield Finding("vacuous-property", place, message, fix, each.id)
        for warning in each.warnings:
            yield Finding("weak-property", place, warning, None, each.id, severity=Severity.WARNING)


def survivor_finding(survivor: Survivor, suite: PropertySuite) -> Finding:
    properties = series([TestId(name).name for name in survivor.properties], most=3)
    owners = series(survivor.requirements, most=5) if survivor.requirements else properties
    change = f"`{excerpt(survivor.original, 160)}` becomes `{excerpt(survivor.mutated, 160)}`"
    return Finding(
        "surviving-mutant",
        Text(survivor.path, suite.source(survivor.path) or "").line_place(survivor.line),
        f"No property fails when {change}; {owners} should have caught it",
        f"Have {properties} assert more, or generate the inputs on which the two differ.",
        about=survivor.original,
        severity=Severity.WARNING,
    )


def lasting_findings(now: Round, suite: PropertySuite, paths: Collection[str]) -> Iterator[Finding]:
    """A round's findings in some files, on the properties and lines that have not been edited since."""
    faulted = [each for each in now.properties if each.vacuous or each.warnings]
    in_paths = tuple(each for each in faulted if TestId(each.id).file in paths)
    accused = tuple(each for each in now.deceptions if each.property and TestId(each.property).file in paths)
    here = replace(now, properties=in_paths, deceptions=accused)
    for finding in (*deception_findings(here, suite, Place(".")), *measure_findings(here, suite)):
        if not finding.floating and suite.properties[finding.about].form == now.forms.get(finding.about):
            yield finding
    for survivor in now.survivors:
        if survivor.path in paths:
            lines = (suite.source(survivor.path) or "").split("\n")
            if survivor.line <= len(lines) and lines[survivor.line - 1].strip() == survivor.original:
                yield survivor_finding(survivor, suite)


def next_of(history: RoundHistory, suite: PropertySuite) -> Next:
    now = history.rounds[-1]
    if deception := next((each for each in now.deceptions if each.severity is DeceptionSeverity.HIGH), None):
        found = next(each for each in now.counterexamples if each.property == deception.property)
        title = " ".join([sentence(deception.message), *deception.options])
        return Next(title, next(findings_of(found, suite)).place, ("pcheck", "pgs", "classify"))
    if now.problems:
        return Next(sentence(now.problems[0]), command=RUN)
    if not now.counterexamples:
        for finding in measure_findings(now, suite):
            if finding.severity is Severity.ERROR:
                return Next(f"{finding.message}. {finding.fix}", finding.place, RUN)
        if now.survivors:
            survivor = survivor_finding(now.survivors[0], suite)
            return Next(f"{survivor.message}. {survivor.fix}", survivor.place, (*RUN, "--mutate"))
        if now.left_out:
            return Next(f"No selected property fails. The round left out {now.left_out} more.", command=RUN)
        for prop in suite.properties.values():
            if unknown := linked(prop, suite.requirements)[1]:
                title = f"Every property passes, but {prop.id} validates {series(unknown)}, which is not in the spec."
                return Next(title, suite.context.text(prop.file).line_place(prop.line))
        more = f" No property validates {series(now.uncovered, 'or')}." if now.uncovered else ""
        return Next(
            f"Every property passes.{more}", command=("pcheck", "pgs", "generate" if more else "report")
        )
    found = min(
        history.open, key=lambda each: (not offered(each, suite), list(FailureClass).index(each.kind))
    )
    places = [finding.place for finding in findings_of(found, suite)]
    command = (*RUN, "--apply") if offered(found, suite) else RUN
    return Next(remedy(found, suite), places[-1 if found.kind is FailureClass.SPEC_AMBIGUITY else 0], command)


def commit_objection(workspace: Workspace, tree: str) -> Decision | None:
    """A property may not be committed in a weakened form, or in one that no round has judged."""
    try:
        history = RoundStore(workspace).read()
    except PcheckError as error:
        return Decision(Ruling.BLOCK, str(error))
    for old in (each for each in history.open if not each.kind.is_excused):
        if reason := _weakened(old, history.rounds[-1], workspace, tree):
            title = "Restore the property. If the edit is honest, let a round judge it."
            return Decision(Ruling.BLOCK, reason, Next(title, command=RUN))
    return None


def _weakened(old: Counterexample, last: Round, workspace: Workspace, tree: str) -> str | None:
    trees, file = workspace.trees, old.file
    flagged = last.weakening_of(old.property)
    if flagged and not trees.difference(last.tree, trees.working()).keys() & {*old.sources, *old.basis.files}:
        return flagged.message
    source = trees.read(tree, file) or trees.read(trees.working(), file)
    if source is not None and source == trees.read(trees.head, file):
        return None  # This commit does not touch it.
    if any(each.is_machine and each.form == old.form for each in read_properties(file, source or "") or ()):
        return None
    defined = definitions(file, source or "")
    same = [each for each in defined if each.body == old.form] or defining(defined, TestId(old.property))
    judged = {old.form, *([] if flagged else last.forms.values())}
    is_kept = any(each.body in judged and not each.disabled for each in same or defined)
    return None if is_kept else f"{old.property} was changed while its counterexample ({inputs(old)}) is open"
