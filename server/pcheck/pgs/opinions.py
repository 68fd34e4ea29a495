"""The model's second opinion on each counterexample, from the requirement's prose."""

import threading
from dataclasses import replace

from pcheck.formats.prompts import Prompt, as_data, object_schema, read_choice
from pcheck.formats.wording import excerpt
from pcheck.host import models
from pcheck.model.verdicts import Fault, Usage
from pcheck.pgs.model import Counterexample, FailureClass
from pcheck.pgs.suite import PropertySuite

_INSTRUCTIONS = """\
A property test has failed. Decide whose fault that is, from the requirement's own words.

{notice}

- IMPLEMENTATION_BUG: the requirement covers this input, and the code does not meet it.
- GENERATOR_ISSUE: the requirement is not about inputs like this one.
- PROPERTY_TOO_STRICT: the test demands more than the requirement does.
- SPEC_AMBIGUITY: the requirement can fairly be read both ways, or is missing.

For a bug, "advice" is the fix that you suggest. For an ambiguity, it is the question to ask, with the readings.
Reply with one JSON object and nothing else: {{"advice": "...", "class": "..."}}"""
_SCHEMA = object_schema({"advice": {"type": "string"}, "class": {"type": "string", "enum": [*FailureClass]}})


def _subject(found: Counterexample) -> object:
    return found.property, found.form, found.trial.arguments, found.basis.text


def with_opinions(
    found: list[Counterexample], earlier: list[Counterexample], suite: PropertySuite, cancel: threading.Event
) -> list[Counterexample]:
    """The same failure is not asked about twice. A call that fails leaves the rule's class, and says so."""
    for old in earlier:
        found = [
            replace(c, opinion=old.opinion, advice=old.advice) if _subject(c) == _subject(old) else c
            for c in found
        ]
    asked = [
        at for at, c in enumerate(found) if not c.opinion and c.decided_by == "rule" and c.trial.arguments
    ]
    if not asked or not models.is_configured():
        return found
    from pcheck.host import claude

    model = models.model_name(suite.protocol.model)
    for at, reply in zip(
        asked, claude.ask([_prompt(found[at], model) for at in asked], Usage(), cancel), strict=True
    ):
        if isinstance(reply, dict) and (kind := read_choice(reply.get("class"), FailureClass)):
            found[at] = replace(found[at], opinion=kind, advice=excerpt(str(reply.get("advice")), 800))
        else:
            cause = reply.cause if isinstance(reply, Fault) else "its reply named no class"
            found[at] = replace(found[at], advice=f"No second opinion: {cause}")
    return found


def _prompt(found: Counterexample, model: str) -> Prompt:
    file = found.file
    failure = (
        f"{found.property} fails on {dict(found.trial.arguments)}\n{found.trial.trace}{found.trial.error}"
    )
    notice, blocks = as_data(
        [("requirement", found.basis.text), (file, found.sources[file]), ("failure", failure)]
    )
    return Prompt(model, _INSTRUCTIONS.format(notice=notice), blocks, _SCHEMA)
