"""`settings`."""

from collections.abc import Iterator
from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.workflows import definition_of, read_workflow
from pcheck.formats import regexes
from pcheck.formats.text import Text
from pcheck.formats.wording import excerpt
from pcheck.formats.yaml_tree import Map, Node, Scalar, Sequence, read_yaml
from pcheck.model.checks.documents import Setting, Settings
from pcheck.model.report import Finding, Judge, Result, Severity

_KINDS = {
    "boolean": "true or false, without quotes",
    "text": "text",
    "list": "a list",
    "mapping": "a mapping",
}


def settings(name: str, check: Settings, context: Context) -> Result:
    findings: list[Finding] = []
    for pattern in check.subjects:
        for path in context.matched(pattern, single=pattern == check.file):
            text = context.text(path)
            severity = Severity.ERROR if _is_strict(check, text, context) else Severity.WARNING
            findings += [replace(each, severity=severity) for each in _faults(check, text, context)]
    return Result(
        name, Judge.RULE, findings[0].message if findings else "The settings are sound", tuple(findings)
    )


def _is_strict(check: Settings, text: Text, context: Context) -> bool:
    if check.strict_if is None:
        return True
    return regexes.is_found(regexes.expand(check.strict_if, context.protocol.terms), text.content)


def _faults(check: Settings, text: Text, context: Context) -> Iterator[Finding]:
    tree, problems = read_yaml(text)
    for problem in problems:
        yield Finding(
            "damaged-settings", problem.place, f"This is not valid YAML: {problem.message}", "Repair it."
        )
    if problems:
        return
    values = tree.values if isinstance(tree, Map) else {}
    for key, setting in check.keys.items():
        if key in values:
            yield from _value_faults(key, setting, values[key], context)
        elif setting.required:
            fix = setting.fix or "Add it."
            yield Finding("missing-setting", text.line_place(1), f'"{key}" is not set', fix, about=key)


def _value_faults(key: str, setting: Setting, node: Node, context: Context) -> Iterator[Finding]:
    fix = setting.fix or "Correct it."
    if _kind_of(node) != setting.kind:
        yield Finding("bad-setting", node.place, f'"{key}" must be {_KINDS[setting.kind]}', fix, about=key)
    elif isinstance(node, Scalar):
        if not regexes.is_found(regexes.expand(setting.matches or "", context.protocol.terms), node.value):
            yield Finding(
                "bad-setting", node.place, f'"{key}" cannot be "{excerpt(node.value)}"', fix, about=key
            )
        elif setting.names_workflow:
            yield from _workflow_faults(node, context)


def _kind_of(node: Node) -> str | None:
    if isinstance(node, Map):
        return "mapping"
    if isinstance(node, Sequence):
        return "list"
    if isinstance(node.data, bool):
        return "boolean"
    return "text" if isinstance(node.data, str) and node.data else None


def _workflow_faults(node: Scalar, context: Context) -> Iterator[Finding]:
    keys, name = context.protocol.workflows, node.value
    if keys is None:
        return
    path = definition_of(context.files, keys, name)
    if path is None and name not in keys.built_in:
        message = f'Nothing in this repository defines "{excerpt(name)}"'
        fix = f"Correct the name, or define it in {keys.defined_in.replace('*', excerpt(name), 1)}."
        yield Finding("unknown-workflow", node.inner, message, fix, about=name)
    elif path is not None and read_workflow(context.files, keys, name) is None:
        message = f'{path}, which defines "{name}", cannot be used'
        fix = f'Make it valid YAML, with a list of "{keys.documents}" that each have "{keys.path}".'
        yield Finding("damaged-workflow", node.inner, message, fix, about=name)
