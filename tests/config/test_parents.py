"""`extends` with a file in the repository, or in an installed package."""

import json
import sys

import pytest

from pcheck import api
from pcheck.api.editor import ProtocolFile, files_of
from support.repo import READY_SPEC, SPEC

BASE = """\
extends: spir
checks:
  legal: {type: file_exists, pattern: LEGAL}
gates:
  spec_ready: {add: legal}
"""


@pytest.fixture(autouse=True)
def spec(repo):
    repo.write(SPEC, READY_SPEC)


@pytest.fixture
def package(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("site-packages") / "team_rules"
    folder.mkdir()
    (folder / "__init__.py").write_text("raise SystemExit('it was imported')\n")
    (folder / "checks.yaml").write_text(BASE)
    monkeypatch.setattr("sys.path", [str(folder.parent), *sys.path])
    return folder


@pytest.mark.parametrize(
    ("path", "written"),
    [
        ("policy/base.yaml", "policy/base.yaml"),
        ("policy/base.yml", "../policy/base.yml"),
        (".pcheck/base.yaml", "./base.yaml"),
    ],
)
def test_a_file_is_found_from_the_root_or_beside_the_protocol(repo, path, written):
    repo.write(path, BASE)
    repo.protocol(f"extends: {written}\n")

    report = repo.report("spec_ready")

    assert (report.protocol, report.outcome) == ("spir", "fail")
    assert repo.json("validate").findings == []
    assert repo.json("validate", path).findings == []


def test_a_checks_yaml_in_the_root_can_extend_a_file(repo):
    repo.write("base.yaml", BASE)
    repo.write("checks.yaml", "extends: base.yaml\n")

    assert repo.check("legal").outcome == "fail"


def test_a_package_is_read_and_not_imported(repo, package):
    (package / "strict.yaml").write_text("name: strict\nextends: checks.yaml\n")
    repo.protocol("extends: package:team_rules/strict.yaml\n")

    report = repo.report("spec_ready")

    assert (report.protocol, report.outcome) == ("strict", "fail")
    assert "team_rules" not in sys.modules


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("base.yaml", "there is no file .pcheck/base.yaml or base.yaml"),
        ("../../base.yaml", "stay inside the root"),
        ("/base.yaml", "must be relative"),
        ("./base", "not the path of a .yaml or .yml file"),
        ("link.yaml", "outside the root"),
        ("loop.yaml", "cycle: .pcheck/checks.yaml → loop.yaml → .pcheck/checks.yaml"),
        ("package:no_such_rules", 'no package "no_such_rules" is installed'),
        ("package:team_rules.inner", "not the import name of a top-level package"),
        ("package:team_rules/lax.yaml", "has no file lax.yaml"),
        ("package:team_rules/../other.yaml", "inside the package"),
    ],
)
def test_a_parent_that_cannot_be_read_is_reported_at_extends(repo, package, written, message):
    (repo.root / "link.yaml").symlink_to(package / "checks.yaml")
    repo.write("loop.yaml", "extends: .pcheck/checks.yaml\n")
    repo.protocol(f"extends: {written}\n")

    (finding,) = repo.json("validate").findings

    assert repo.words(finding) == written
    assert message in finding.message
    assert message in repo.pcheck().err


def test_a_mistake_in_an_extended_file_is_reported_there(repo):
    text = BASE.replace("add: legal", "add: [legal, legl]")
    repo.write("base.yaml", text)
    repo.protocol("extends: base.yaml\n")

    (finding,) = repo.json("validate").findings
    (problem,) = ProtocolFile(files_of(repo.root), "base.yaml", text).problems()

    assert (finding.path, repo.words(finding)) == ("base.yaml", "legl")
    assert problem.message == finding.message


def test_trust_is_given_for_the_commands_of_an_extended_file(repo):
    repo.write("base.yaml", "extends: spir\ntest_command: make everything\n")
    repo.protocol("extends: base.yaml\n")

    assert any("make everything" in command for command in api.trust(repo.root).commands)


@pytest.mark.parametrize(
    ("path", "is_asked"), [("base.yaml", True), (".pcheck/base.yaml", True), ("app.yaml", False)]
)
def test_an_agent_needs_a_person_to_edit_an_extended_file(repo, path, is_asked):
    repo.write("base.yaml", BASE)
    repo.protocol("extends: base.yaml\n")

    for tool, given in (("Write", {"file_path": path}), ("Bash", {"command": f"echo > {path}"})):
        event = {
            "hook_event_name": "PreToolUse",
            "cwd": str(repo.root),
            "tool_name": tool,
            "tool_input": given,
        }
        assert ('"ask"' in repo.pcheck("hook", "claude", given=json.dumps(event)).out) is is_asked


def test_editing_an_extended_file_changes_the_protocol_of_a_cycle(repo):
    repo.write(".pcheck/base.yaml", "exempt: [notes/**]\n")
    repo.protocol("extends: base.yaml\n")
    repo.commit()
    repo.pcheck("declare", "TDD_CYCLE")
    assert "changed" not in repo.pcheck("status").out

    repo.write(".pcheck/base.yaml", "exempt: ['**']\n")

    assert "changed" in repo.pcheck("status").out


def test_an_audit_reads_the_extended_file_of_each_commit(repo):
    repo.write(".pcheck/old/base.yaml", "exempt: [scripts/**]\n")
    repo.protocol("extends: old/base.yaml\n")
    start = repo.commit()
    repo.write("scripts/tidy.py", "print()\n")
    repo.commit()
    repo.git("rm", "-rq", ".pcheck/old")
    repo.protocol("extends: spir\n")
    repo.commit()

    assert repo.pcheck("audit", f"{start}..HEAD").code == 0


@pytest.mark.parametrize(
    ("ignore", "projects"), [("[openspec/changes/b]", ["a"]), ("[]", ["a", "archive", "b"])]
)
def test_ignore_grows_unless_it_is_emptied(repo, ignore, projects):
    for folder in ("a", "b", "archive/2025-01-01-old"):
        repo.write(f"openspec/changes/{folder}/proposal.md", "# Change\n")
    repo.protocol(f"extends: openspec\nignore: {ignore}\n")

    assert sorted(api.names(repo.root, protocol="openspec").projects) == projects
