"""Runs the examples of a protocol's named rules: documents that must pass, and documents that must fail."""

from collections.abc import Iterator

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule
from pcheck.config.catalog import Catalog
from pcheck.config.sources import Source
from pcheck.formats.markdown import read_markdown
from pcheck.formats.yaml_tree import Scalar
from pcheck.host.files import Files
from pcheck.model.errors import ConfigError, PcheckError
from pcheck.model.report import Problem


def rule_example_problems(source: Source, catalog: Catalog, files: Files) -> Iterator[Problem]:
    """For a source and the files that it extends. Each file's examples are read in that file's own vocabulary."""
    for each in catalog.with_extended_files(source):
        rules = each.tree.map("rules")
        examples = [
            (name, key, example)
            for name in rules.keys
            for key in ("pass", "fail")
            for example in rules.map(name).scalars(key)
        ]
        if not examples:
            continue
        try:
            context = Context(files, catalog.chain(each).protocol, None)
        except ConfigError:
            continue  # Validation reports why the protocol cannot be loaded.
        for name, key, example in examples:
            if message := _disagreement(name, example, context, must_pass=key == "pass"):
                yield Problem(example.place, message)


def _disagreement(name: str, example: Scalar, context: Context, *, must_pass: bool) -> str | None:
    """A warning counts as failing, so that a rule made of warnings can have examples too."""
    try:
        document = read_markdown("example.md", example.value)
        findings = apply_rule(name, context.protocol.rules[name], [document], context).findings
    except PcheckError as error:
        return f'this example of rule "{name}" cannot be run: {error}'
    advice = "change the rule, or correct the example"
    if must_pass and findings:
        first = findings[0]
        return (
            f'this example must pass rule "{name}", but {first.rule} says of its line {first.place.line}: '
            f"{first.message.rstrip('.')}; {advice}"
        )
    if not must_pass and all(finding.is_doubt for finding in findings):
        outcome = "leaves it undecided" if findings else "finds nothing wrong with it"
        return f'this example must fail rule "{name}", but the rule {outcome}; {advice}'
    return None
