"""Hands a check to its evaluator, and gives every result the same finish."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pcheck.checks.amendment import amendment
from pcheck.checks.approval import approval
from pcheck.checks.command import command
from pcheck.checks.context import Context, MissingError, UndecidedError
from pcheck.checks.coverage import coverage
from pcheck.checks.existence import file_exists, file_not_exists
from pcheck.checks.markdown import markdown
from pcheck.checks.question import question
from pcheck.checks.scan import scan
from pcheck.checks.tests import tests
from pcheck.formats.regexes import RegexError
from pcheck.model import checks
from pcheck.model.report import Finding, Outcome, Result

_EVALUATORS: dict[type[checks.Check], Callable[[str, Any, Context], Result]] = {
    checks.FileExists: file_exists,
    checks.FileNotExists: file_not_exists,
    checks.Command: command,
    checks.Markdown: markdown,
    checks.LlmCheck: question,
    checks.Approval: approval,
    checks.Coverage: coverage,
    checks.Amendment: amendment,
    checks.Tests: tests,
    checks.Scan: scan,
}


def evaluate(name: str, context: Context) -> Result:
    check = context.protocol.checks[name]
    try:
        result = _EVALUATORS[type(check)](name, check, context)
    except MissingError as error:
        result = context.missing(name, error.pattern)
    except UndecidedError as error:
        result = context.undecided(name, error)
    except RegexError as error:
        message = f"A regular expression of {name} cannot be used: {error}"
        result = context.undecided(name, UndecidedError(message, "Correct it in checks.yaml."))

    def finished(finding: Finding) -> Finding:
        usual = "Make the test pass." if result.run else "Change the document so that the check passes."
        fix = finding.fix or ((check.fix or usual) if result.outcome is Outcome.FAIL else None)
        scaffold = finding.scaffold and replace(finding.scaffold, text=context.fill(finding.scaffold.text))
        return replace(finding, fix=context.fill(fix) if fix and context.project else fix, scaffold=scaffold)

    return replace(
        result, findings=tuple(map(finished, result.findings)), optional=result.optional or check.optional
    )
