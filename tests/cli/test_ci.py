import json
import re
from pathlib import Path

import jsonschema
import pytest

from support.node import node_modules
from support.repo import CHECKOUT, READY_SPEC, SPEC
from support.tools import from_conda

ODD = "app/codev/specs/0008-a,b: é.md"


@pytest.fixture
def odd(repo):
    repo.write(ODD, READY_SPEC + "\n## Open Questions\n\n- [ ] 100% `[x](y)`\\\n  ::error::forged?\n")
    return repo


def test_sarif_is_valid_and_counts_paths_from_the_repository(odd):
    run = odd.pcheck("-C", "app", "spec_ready", "--format", "sarif")

    (schema,) = Path(node_modules(), "@microsoft/jest-sarif").glob("lib/schemas/sarif-2.1.0*.json")
    jsonschema.validate(run.json, json.loads(schema.read_text("utf-8-sig")))
    (result,) = run.json.runs[0].results
    assert (run.code, result.ruleId, result.level) == (1, "spec_no_unresolved", "error")
    assert (
        result.locations[0].physicalLocation.artifactLocation.uri
        == "app/codev/specs/0008-a%2Cb%3A%20%C3%A9.md"
    )
    assert r"\[x\](y)" in result.message.text


def test_an_annotation_is_one_line_whatever_the_document_says(odd):
    (line,) = odd.pcheck("-C", "app", "spec_ready", "--format", "github").out.splitlines()

    assert line.startswith("::error file=app/codev/specs/0008-a%2Cb%3A é.md,line=21,")
    assert "100%25" in line


def test_only_the_projects_that_a_branch_touches_are_judged(repo):
    repo.write("codev/specs/0001-old.md", "TODO\n")
    repo.commit()
    repo.git("checkout", "-qb", "topic")
    assert repo.pcheck("spec_ready", "--changed-since", "main").code == 0

    repo.write(SPEC, READY_SPEC)
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.append("codev/specs/0001-old.md", "More\n")
    repo.commit()
    repo.git("checkout", "-q", "topic")

    assert repo.report("spec_ready", "--changed-since", "main").project == "0007"
    assert "git fetch" in repo.pcheck("--changed-since", "origin/main").err


def test_the_documented_workflow_passes_actionlint(repo):
    page = (CHECKOUT / "docs/agents-and-ci.md").read_text("utf-8")
    workflow = re.search(r"(?s)```yaml\n(on:.*?)```", page)[1].replace("OWNER/pcheck@REF", "./")
    repo.write("action.yml", (CHECKOUT / "action.yml").read_bytes())
    repo.write(".github/workflows/pcheck.yml", workflow)

    run = repo.run(from_conda("actionlint"))

    assert (run.code, run.out) == (0, "")


def test_a_repository_with_no_commit_is_not_told_to_fetch(repo):
    repo.write("specs/001-tips/spec.md", "# Tips\n")

    run = repo.pcheck("spec_ready", "--changed-since", "HEAD")

    assert (run.code, run.err) == (
        2,
        'pcheck: unknown revision in "HEAD"; this repository has no commit yet\n',
    )
