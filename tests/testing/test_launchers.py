"""Tests that a plain command would not start, and installed packages in the scratch checkout."""

import json

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.host.files import Files
from pcheck.testing import runners
from pcheck.testing.commands import Runner, SuiteCommand
from pcheck.testing.scratch import scratch_checkout


def found(repo):
    return runners.test_commands(Files(repo.root))


def test_uv_starts_the_locked_pytest_until_there_is_an_environment(repo, monkeypatch):
    for name in ("VIRTUAL_ENV", "CONDA_DEFAULT_ENV"):
        monkeypatch.delenv(name, raising=False)
    repo.write("test_a.py", "")
    repo.write("uv.lock", '[[package]]\nname = "pytest"\n')
    repo.write("pyproject.toml", '[dependency-groups]\nqa = ["pytest>=8"]\n')
    assert found(repo) == ["uv run --frozen --isolated --group qa python -m pytest -q"]

    repo.write(".venv/bin/python", "")
    assert found(repo) == [".venv/bin/python -m pytest -q"]


def test_node_test_needs_no_manifest(repo):
    repo.write("test/a.test.mjs", "import test from 'node:test';\n")

    assert found(repo) == ["node --test"]


def test_each_package_of_a_pnpm_workspace_has_its_own_command_and_runner(repo):
    repo.write("pnpm-workspace.yaml", "packages: ['packages/*', '!packages/old']\n")
    for name, scripts in {"a": {"test": "jest"}, "old": {"test": "jest"}, "untested": {}}.items():
        repo.write(f"packages/{name}/package.json", json.dumps({"scripts": scripts}))

    assert found(repo) == ["pnpm --dir packages/a test"]
    assert SuiteCommand.of(found(repo)[0], Files(repo.root), {}).runner is Runner.JEST


@pytest.mark.parametrize(
    ("path", "text", "section"),
    [
        ("tox.ini", "[testenv]\n[testenv:b]\npassenv = A\n", "testenv:b"),
        ("tox.toml", "env_list = ['a']\n", "env_run_base"),
        ("pyproject.toml", "[tool.tox]\n", "tool.tox.env_run_base"),
    ],
)
def test_tox_is_told_to_pass_on_the_options_for_pytest(repo, path, text, section):
    repo.write(path, text)

    overrides = SuiteCommand.of("tox", Files(repo.root), {"TOX_OVERRIDE": "theirs=1"}).variable(
        "TOX_OVERRIDE"
    )

    assert {"theirs=1", f"{section}.pass_env+=PYTEST_*"} <= set(overrides.split(";"))


def test_the_next_checkout_reuses_node_modules_without_what_either_side_has_changed(repo):
    repo.write(".gitignore", "node_modules\n")
    repo.write("lib/index.js", "committed")
    for name in ("same", "upgraded", "removed", "spoilt"):
        repo.write(f"node_modules/{name}/index.js", "1")
    (repo.root / "node_modules/lib").symlink_to(repo.root / "lib")
    commit = repo.commit()
    workspace = Workspace(repo.root)
    tree = workspace.trees.of(commit)
    with scratch_checkout(workspace.git) as scratch:
        packages = scratch.lay_out(workspace.trees, tree, commit) / "node_modules"
        first_copy = (packages / "same/index.js").stat()
        (packages / "spoilt/index.js").write_text("2")
        (packages / "added").mkdir()
    repo.write("node_modules/upgraded/index.js", "22")
    repo.write("lib/index.js", "edited")
    (repo.root / "node_modules/removed/index.js").unlink()

    with scratch_checkout(workspace.git) as scratch:
        packages = scratch.lay_out(workspace.trees, tree, commit) / "node_modules"
        contents = {
            each.name: (each / "index.js").read_text()
            for each in packages.iterdir()
            if (each / "index.js").exists()
        }

        assert contents == {"same": "1", "upgraded": "22", "spoilt": "1", "lib": "committed"}
        assert not (packages / "added").exists()
        assert (packages / "same/index.js").stat().st_ctime_ns == first_copy.st_ctime_ns


def test_a_checkout_has_the_same_path_each_time_unless_that_is_in_use(repo):
    git = Workspace(repo.root).git
    with scratch_checkout(git) as first, scratch_checkout(git) as beside_it:
        assert first.top != beside_it.top

    with scratch_checkout(git) as later:
        assert later.top == first.top


def test_what_cargo_built_lasts_to_the_next_run_and_other_output_does_not(repo):
    repo.write("site/index.js", "")
    commit = repo.commit()
    workspace = Workspace(repo.root)
    built, other = "target/.rustc_info.json", "site/target/index.js"
    with scratch_checkout(workspace.git) as scratch:
        root = scratch.lay_out(workspace.trees, commit, commit)
        for path in (built, other):
            (root / path).parent.mkdir()
            (root / path).touch()

        scratch.lay_out(workspace.trees, commit, commit)

        assert ((root / built).exists(), (root / other).exists()) == (True, False)


@pytest.mark.parametrize(
    ("others", "is_found"), [([], True), (["go.mod"], False), (["shop/pyproject.toml"], False)]
)
def test_a_test_beside_its_code_is_run_where_there_is_no_other_suite(repo, others, is_found):
    for path in ("shop/bills/test_share.py", *others):
        repo.write(path, "")

    assert any("pytest" in line for line in runners.test_commands(Files(repo.root))) is is_found
