"""What spec tools and hook managers write needs no cycle, but code does wherever it is."""

import pytest

from support.cycle import CODE

BESIDE_A_SPEC = """
    openspec/config.yaml openspec/changes/till/.openspec.yaml openspec/schemas/lean/schema.yaml
    openspec/changes/archive/2026-01-01-till/.openspec.yaml openspec/specs/.gitkeep
    .kiro/specs/till/.config.kiro .kiro/specs/till/tasks.meta.json .kiro/hooks/lint.kiro.hook
    .kiro/settings/mcp.json .specify/feature.json .specify/extensions.yml .specify/init-options.json
    specs/001-till/contracts/openapi.yaml specs/001-till/contracts/v1/till.proto specs/001-till/flow.png
    codev/projects/1-till/status.yaml codev/projects/1-till/1-plan-iter1-codex.txt codev/config.json
    .codev/config.json lefthook.yml .lefthook.toml lefthook-local.yaml .config/lefthook.json
"""


def test_files_beside_a_spec_need_no_cycle(work):
    for path in BESIDE_A_SPEC.split():
        work.write(path, "{}\n")

    assert work.ruling() == "ALLOW", work.said


@pytest.mark.parametrize(
    "path",
    [
        "specs/001-till/contracts/till.ts",
        "specs/fixtures/prices.json",
        "openspec/changes/till/migrate.py",
        "codev/projects/1-till/run.sh",
        "src/openspec/prices.json",
        "contracts/Till.sol",
        "config.yaml",
    ],
)
def test_code_and_its_data_still_need_one(work, path):
    work.write(path, "{}\n")

    assert work.ruling() == "GUIDE"


def test_a_trailer_of_the_first_release_that_covers_such_a_file_passes_the_audit(work):
    work.fix()
    work.write("openspec/changes/half/.openspec.yaml", "schema: spec-driven\n")
    work.commit("Halve\n\nPcheck-Protocol: TDD_CYCLE\nPcheck-Content: f7126ca525d3670ec63220dc91e39370")
    work.ok("audit", "HEAD~1..HEAD")

    work.append(CODE, "SMUGGLED = True\n")
    work.git("commit", "-a", "--amend", "--no-edit")
    assert work.pcheck("audit", "HEAD~1..HEAD").code == 1
