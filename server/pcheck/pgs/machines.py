"""Hypothesis's stateful tests, in either of the two ways in which they are written."""

import ast
from collections.abc import Iterator

from pcheck.formats.text import digest
from pcheck.model.testids import TestId
from pcheck.pgs.model import Property
from pcheck.testing.source.model import SourceFile
from pcheck.testing.source.python import parse_python
from pcheck.trace.claims import FileClaims


def state_machines(path: str, source: str, file: SourceFile, claims: FileClaims) -> Iterator[Property]:
    """`TestTill = Till.TestCase`, and tests that call `run_state_machine_as_test(Till)`."""
    module = parse_python(source) if ".TestCase" in source or "run_state_machine" in source else None
    if module is None:
        return
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    claimed = {group.name: claims.of(group) for group in file.groups}
    for node in module.body:
        if not (isinstance(node, ast.Assign) and isinstance(node.value, ast.Attribute)):
            continue
        name, machine = ast.unparse(node.targets[0]), ast.unparse(node.value.value)
        if node.value.attr == "TestCase" and machine != "unittest" and name.isidentifier():
            written = classes.get(machine, node)
            lines = written.lineno, written.end_lineno or written.lineno
            test_id, form = TestId.of(path, f"{name}::runTest"), digest(ast.unparse(written))
            yield Property(test_id, *lines, form, (), claimed.get(machine, ()), False, is_machine=True)
    calls = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("run_state_machine_as_test")
    ]
    for test in file.tests:
        call = next((each for each in calls if test.line <= each.lineno <= test.end_line), None)
        if call:
            of_machine = claimed.get(ast.unparse(call.args[0]), ()) if call.args else ()
            all_claims = tuple(dict.fromkeys((*claims.of(test), *of_machine)))
            yield Property(
                test.id, test.line, test.end_line, test.body, (), all_claims, False, is_machine=True
            )
