"""The proof, and what the reviewer is shown."""

import json
from pathlib import Path

import jsonschema
import pyromark
import yaml

from support.cycle import ADD, CODE, FIXED, NEW_TEST, OLD_TESTS, TEST
from support.repo import CHECKOUT, PCHECK
from support.shop import SPEC, TASKS
from support.tools import from_conda

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text("utf-8"))


def with_code(shop):
    shop.write(CODE, ADD)
    shop.write(TEST, OLD_TESTS)
    shop.write("pytest.ini", "[pytest]\npythonpath = .\n")


def test_the_summary_of_finished_work_and_one_run_of_the_suite(shop, tmp_path, monkeypatch):
    with_code(shop)
    shop.add()
    shop.protocol("extends: speckit\n")
    shop.start()
    shop.append(
        CODE, FIXED + "\n\n# pcheck-ignore prove: Only the debugger calls it.\ndef dump():\n    print(1)\n"
    )
    shop.append(TEST, NEW_TEST)
    shop.tick_all()
    shop.replace(SPEC, "cut the paper", "fold the paper")
    shop.pcheck("approve", "spec_consistent", "--reason", "Read it twice")
    shop.protocol("extends: speckit\nexempt: [calc.py]\n")
    shop.commit("Halve\n\nPcheck-Reason: Sums are rounded now")
    summary = tmp_path / "summary.md"
    summary.write_text("An earlier step\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))

    run = shop.pcheck("ci", "--format", "github")

    assert run.code == 0, run
    assert (run.err.count("Running the tests…"), "tests_pass" in run.err) == (1, False)
    for words in (
        "An earlier step",
        f"`FR-001` worked on, `{SPEC}:9`",
        f"`FR-002` reworded, `{SPEC}:10`: The till MUST fold the paper.",
        f"From red to green:\n\n- `{TEST}::test_half`",
        "(prove): Only the debugger calls it.",
        "Sums are rounded now",
        "Approved by Tester",
        "+exempt: [calc.py]",
    ):
        assert words in summary.read_text("utf-8")
    schema = json.loads((CHECKOUT / "schemas/output/ci.schema.json").read_text("utf-8"))
    jsonschema.validate(shop.json("ci"), schema)


def test_with_no_specs_the_proof_is_made_and_its_findings_are_in_every_format(shop):
    with_code(shop)
    shop.start()
    shop.append(CODE, FIXED)
    shop.commit()

    result = shop.json("ci")
    assert (result.outcome, result.reports) == ("fail", [])
    assert [(each.rule, each.new) for each in result.proof.findings] == [("untested-function", True)]
    for output in ("text", "markdown", "github", "sarif"):
        run = shop.pcheck("ci", "--format", output)
        assert (run.code, "No test runs the new function half" in run.out) == (1, True)


def test_document_text_stays_text(shop):
    hostile = "<img src=x> [a](http://b.test) | **c** ##[error]d"
    shop.start()
    shop.add()
    shop.replace(SPEC, "cut the paper.", f"print `{hostile}`.")
    shop.append(SPEC, f"\n## Open Questions\n\n- [ ] `{hostile}`\\\n  ::error::forged?\n")
    shop.append(TASKS, f"\n<!-- pcheck-ignore tasks_listed: {hostile} -->\n")
    shop.commit()

    page = pyromark.html(shop.pcheck("ci", "--format", "markdown").out)
    assert page.count("&lt;img src=x&gt; [a](http://b.test) | **c**") == 3
    log = shop.pcheck("ci", "--format", "github").out.splitlines()
    commands = [line for line in log if line.lstrip().startswith("::")]
    assert commands and all(" file=specs/" in line for line in commands)
    assert not any("##[" in line for line in log if line not in commands)
    (run,) = shop.pcheck("ci", "--format", "sarif").json.runs
    assert r"\[a\](http://b.test)" in run.results[0].message.text
    assert all({"shortDescription", "fullDescription", "help"} <= set(rule) for rule in run.tool.driver.rules)


def test_an_old_finding_gets_no_annotation_but_is_in_the_summary(shop):
    shop.add(SPEC)
    shop.append(SPEC, "\nThe fee is TBD.\n")
    shop.start()
    shop.append(SPEC, "\nIt is paid monthly.\n")

    assert "::" not in shop.pcheck("ci", "--format", "github").out
    assert f"failing nothing\n\n- `{SPEC}:16`" in shop.pcheck("ci", "--format", "markdown").out


def test_the_actions_steps_pass_actionlint(shop):
    """actionlint reads only an action's inputs, so the steps are given to it as a workflow's."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"pcheck": job}}
    shop.write(".github/workflows/steps.yml", yaml.safe_dump(workflow).encode())

    run = shop.run(from_conda("actionlint"))

    assert (run.code, run.out) == (0, "")


def test_the_action_passes_its_inputs_as_text(shop, tmp_path, monkeypatch):
    (tmp_path / "pcheck").mkdir()
    (tmp_path / "pcheck/bin").symlink_to(Path(PCHECK).parent)
    base = "old$(touch${IFS}ran);'"
    shop.start()
    shop.git("branch", base)
    shop.write(SPEC, "# Till\n\nTODO\n")
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))
    monkeypatch.setenv("PCHECK_INPUT_BASE", base)
    monkeypatch.setenv("PCHECK_INPUT_DOCUMENTS_ONLY", "true")
    monkeypatch.setenv("PCHECK_INPUT_FOLDER", ".")

    run = shop.run("bash", "-eo", "pipefail", "-c", ACTION["runs"]["steps"][-1]["run"])

    assert (run.code, f"Compared with {base} at" in run.out, f"::error file={SPEC}" in run.out) == (
        1,
        True,
        True,
    )
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_the_gitlab_job_fails_with_pcheck_and_keeps_the_summary(shop, monkeypatch):
    job = yaml.safe_load((CHECKOUT / "examples/gitlab-ci.yml").read_text("utf-8"))["pcheck"]
    monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", shop.start())
    shop.write(SPEC, "# Till\n\nTODO\n")

    run = shop.run("bash", "-ec", "\n".join(job["script"]).replace("/opt/pcheck/bin/", ""))

    assert run.code == 1
    assert "The branch fails" in shop.read(job["artifacts"]["paths"][0])


def test_deleting_the_protocols_folder_does_not_change_how_the_tests_are_run(shop):
    with_code(shop)
    shop.protocol("test_command: echo The team has no runner yet; exit 1\n")
    shop.start()
    shop.git("rm", "-qr", ".pcheck")
    shop.append(CODE, FIXED)

    assert "The team has no runner yet" in shop.json("ci").proof.output
