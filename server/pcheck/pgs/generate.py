"""Has the model write properties from the spec and the signatures. It never sees the code's bodies."""

import ast
import re
import threading
from collections.abc import Iterator

from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.prompts import Prompt, as_data, object_schema
from pcheck.host import models
from pcheck.host.store import read_json, write_json
from pcheck.model.errors import PcheckError
from pcheck.model.verdicts import Fault, Usage
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.properties import read_properties
from pcheck.pgs.suite import PropertySuite
from pcheck.testing.source.python import parse_python
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Requirement

_PROPOSAL, _VERSION = "proposal.json", 1
_INSTRUCTIONS = """\
Write one {library} test file, {path}, with a property test for each requirement that one can check.

{notice}

You are given the requirements and the signatures of the code, but not the code, so that the tests hold the code to
the spec. Say `Validates: ID` in each test's {place}. Use the argument names of any Domain or Unless, generate only
inputs inside the Domain, and assert what the requirement states and no more. Write no placeholder.
Reply with one JSON object and nothing else: {{"code": "..."}}"""
_EXPORT = re.compile(
    r"^export (?:default )?(?:async )?(?:function\*? \w+|const \w+ = (?:async )?)\([^)]*\)", re.M
)


def lacking(suite: PropertySuite) -> list[Requirement]:
    return [each for each in suite.expected if not suite.trace.tests_of(each)]


def _python_signatures(body: list[ast.stmt], indent: str = "") -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not re.match(
            "_(?!_init__)", node.name
        ):
            returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
            yield f"{indent}def {node.name}({ast.unparse(node.args)}){returns}: ..."
        elif isinstance(node, ast.ClassDef):
            yield f"{indent}class {node.name}:"
            yield from _python_signatures(node.body, f"{indent}    ")
        elif isinstance(node, ast.AnnAssign) and indent:
            yield f"{indent}{ast.unparse(node.target)}: {ast.unparse(node.annotation)}"


def _signatures(suite: PropertySuite, *, is_python: bool) -> Iterator[tuple[str, str]]:
    for path in suite.workspace.files.find("**/*.py" if is_python else "**/*.{js,mjs,ts,mts}"):
        if not patterns.matches(suite.protocol.test_files, path):
            source = suite.source(path) or ""
            module = parse_python(source) if is_python else None
            if text := "\n".join(_python_signatures(module.body) if module else _EXPORT.findall(source)):
                yield path, text


def propose(suite: PropertySuite, requirements: list[Requirement]) -> tuple[str, str]:
    """A path that is free, and the file to put there."""
    from pcheck.host import claude

    files = suite.workspace.files
    is_python = any(each.file.endswith(".py") for each in suite.properties.values()) or not files.find(
        "package.json"
    )
    form = "tests/test_properties{}.py" if is_python else "test/properties{}.test.mjs"
    path = next(p for n in range(1, 1000) if not files.find(p := form.format(f"_{n}" if n > 1 else "")))
    asked = [(f"requirement {each.id}", each.text) for each in requirements]
    notice, blocks = as_data([*asked, *_signatures(suite, is_python=is_python)])
    library, place = (
        ("pytest and Hypothesis", "docstring") if is_python else ("vitest and fast-check", "title")
    )
    system = _INSTRUCTIONS.format(library=library, path=path, notice=notice, place=place)
    prompt = Prompt(
        models.model_name(suite.protocol.model), system, blocks, object_schema({"code": {"type": "string"}})
    )
    (reply,) = claude.ask([prompt], Usage(), threading.Event())
    if isinstance(reply, Fault):
        raise PcheckError(f"no answer from the model: {reply.cause}")
    code = str(reply.get("code"))
    written = read_properties(path, code)
    asked_for = RequirementIndex(requirements, suite.notations)
    if (
        not written
        or not all(linked(each, asked_for)[0] for each in written)
        or not re.search("assert|expect", code)
    ):
        raise PcheckError(
            "the model's reply held no usable property for these requirements; nothing was written"
        )
    return path, code


def keep_proposal(workspace: Workspace, path: str, code: str) -> dict[str, str]:
    """What is written later must be what was shown, not a second answer."""
    proposal = {"path": path, "code": code}
    write_json(workspace.state_folder / _PROPOSAL, _VERSION, proposal)
    return proposal


def write_proposal(workspace: Workspace) -> dict[str, str]:
    kept = workspace.state_folder / _PROPOSAL
    if not (proposal := read_json(kept, _VERSION)):
        raise PcheckError("no properties have been shown yet; run `pcheck pgs generate` first")
    workspace.files.create(proposal["path"], proposal["code"])
    kept.unlink()
    return {"path": proposal["path"], "code": proposal["code"]}
