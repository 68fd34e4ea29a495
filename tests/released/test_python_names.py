"""The release's benchmarks/accuracy.py used these names, and people have copied it. Do not update the imports."""

from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.host import models
from pcheck.model.report import Outcome, Result


def test_the_released_accuracy_script_can_still_judge_a_document(tmp_path):
    checks = {"spec_exists": "pass", "spec_no_unresolved": "fail"}
    workspace = Workspace(tmp_path.resolve())
    for kind in ("specs", "plans"):
        (workspace.root / "codev" / kind).mkdir(parents=True)
        (workspace.root / "codev" / kind / "1-document.md").write_text("# Fees\n\nThe daily fee is TBD.\n")

    evaluation = Evaluation(workspace, Options(model=False, cache=False))
    report = evaluation.report(Subject(workspace.catalog.named("spir"), "1"), list(checks))

    results = {result.check: result for result in report.checks}
    assert {check: f"{result.outcome}" for check, result in results.items()} == checks
    assert all(isinstance(result, Result) for result in report.checks)
    assert results["spec_exists"].outcome is Outcome.PASS
    assert results["spec_no_unresolved"].outcome is not Outcome.UNDECIDED
    assert results["spec_no_unresolved"].outcome == "fail"
    assert "TBD" in results["spec_no_unresolved"].reason
    assert not models.is_configured()
