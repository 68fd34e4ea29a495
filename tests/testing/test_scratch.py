"""Replays run in a scratch checkout, which has all that the tests need and can change nothing of the user's."""

import json
import os
import shutil
import sys
import sysconfig

import pytest

from support.cycle import ADD, CODE, FIXED, HALF, NEW_TEST, TEST, Work


@pytest.fixture
def branch(work):
    work.write(".gitignore", ".venv\nnode_modules\n_generated.py\n__pycache__\n.pytest_cache\n")
    work.commit()
    work.git("checkout", "-qb", "topic")
    work.ok("hook", "install")
    return work


def replayed(work):
    (commit,) = work.json("audit", "HEAD~..HEAD", "--replay").commits
    return commit


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def make_environment(work, folder):
    """A real one, with an editable install of `lib/`, that borrows pytest from ours."""
    assert work.run(sys.executable, "-m", "venv", "--without-pip", folder).code == 0
    (site,) = (work.root / folder).glob("lib/*/site-packages")
    (site / "ours.pth").write_text(sysconfig.get_path("purelib"))
    (site / "editable.pth").write_text(f"{work.root}/lib\n")
    return work.root / folder


def halve_in_lib(work):
    work.write("lib/numbers_lib.py", HALF)
    work.git("add", "-A")
    work.git("commit", "-nm", "Add the library")
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, NEW_TEST.replace("calc.half", "__import__('numbers_lib').half"))
    work.ok("evidence", "run")
    work.write("lib/numbers_lib.py", FIXED)
    work.ok("evidence", "run")
    work.commit("Halve")


def test_uv_run_leaves_the_real_environment_alone_and_imports_the_commits_code(branch, monkeypatch):
    environment = make_environment(branch, ".venv")
    branch.write("pyproject.toml", '[project]\nname = "calc"\nversion = "1"\nrequires-python = ">=3.11"\n')
    branch.protocol("test_command: uv run --offline python -m pytest\n")
    with monkeypatch.context() as while_working:
        while_working.setenv("UV_NO_SYNC", "1")
        halve_in_lib(branch)
    before = contents(environment)

    assert replayed(branch).outcome == "pass"
    assert contents(environment) == before


@pytest.mark.parametrize("folder", [".venv", "../activated"])
def test_what_a_test_command_installs_stays_in_the_scratch_checkout(branch, monkeypatch, folder):
    environment = make_environment(branch, folder).resolve()
    monkeypatch.setenv("VIRTUAL_ENV", str(environment))
    monkeypatch.setenv("PATH", f"{environment}/bin{os.pathsep}{os.environ['PATH']}")
    branch.write(
        "install.py", "import site\nopen(site.getsitepackages()[0] + '/installed', 'a').write('x')\n"
    )
    branch.protocol("test_command: python install.py && python -m pytest\n")
    halve_in_lib(branch)
    before = contents(environment)

    assert replayed(branch).outcome == "pass"
    assert contents(environment) == before


def test_node_modules_is_the_checkouts_own_and_a_workspace_package_is_the_commits(tmp_path):
    work = Work.init(tmp_path / "work")
    script = "echo x >> node_modules/pad/index.js && node --test"
    work.write("package.json", json.dumps({"scripts": {"test": script}}))
    work.write(".gitignore", "node_modules\n")
    work.write("node_modules/pad/index.js", "")
    work.write("packages/lib/index.js", "exports.half = (n) => n;\n")
    (work.root / "node_modules/lib").symlink_to("../packages/lib")
    work.commit()
    work.ok("hook", "install")
    work.ok("declare", "TDD_CYCLE")
    work.write(
        "half.test.js",
        "require('node:test')('halves', () => require('assert').equal(require('lib').half(4), 2));\n",
    )
    work.ok("evidence", "run")
    work.write("packages/lib/index.js", "exports.half = (n) => n / 2;\n")
    work.ok("evidence", "run")
    work.commit()
    before = work.read("node_modules/pad/index.js")

    assert replayed(work).outcome == "pass"
    assert work.read("node_modules/pad/index.js") == before


def halve_with(work, module):
    work.red()
    work.write(CODE, f"from {module} import DIVISOR\n{ADD}{FIXED.replace('2', 'DIVISOR')}")
    work.ok("evidence", "run")
    work.commit("Halve")


def test_code_that_imports_a_submodule_replays(branch):
    branch.add_submodule("vendor", {"numbers.py": "DIVISOR = 2\n"})
    halve_with(branch, "vendor.numbers")

    assert replayed(branch).outcome == "pass"


def test_a_submodule_that_was_never_fetched_leaves_the_replay_undecided(branch, tmp_path):
    branch.add_submodule("vendor", {"numbers.py": "DIVISOR = 2\n"})
    halve_with(branch, "vendor.numbers")
    branch.git("clone", "-q", ".", tmp_path / "clone")

    commit = replayed(Work(tmp_path / "clone"))

    assert (commit.outcome, "git submodule update --init" in commit.reason) == ("undecided", True)


def test_a_generated_file_comes_along_and_without_it_the_runners_output_is_shown(branch):
    generated = branch.write("_generated.py", "DIVISOR = 2\n")
    halve_with(branch, "_generated")
    assert replayed(branch).outcome == "pass"

    generated.unlink()

    run = branch.pcheck("audit", "HEAD~..HEAD", "--replay")
    assert (run.code, "No module named '_generated'" in run.out) == (3, True)


def test_a_missing_runner_is_undecided(branch):
    runner = branch.write("../runner", '#!/bin/sh\nexec python -m pytest "$@"\n')
    runner.chmod(0o755)
    branch.protocol(f"test_command: {runner}\n")
    branch.green()
    branch.commit()

    shutil.move(runner, f"{runner}.gone")

    assert (replayed(branch).outcome, "not found" in replayed(branch).output) == ("undecided", True)


def test_an_environment_is_known_however_its_path_is_spelt(branch, monkeypatch, tmp_path):
    (tmp_path / "link").symlink_to(branch.root)
    environment = make_environment(branch, ".venv")
    python = tmp_path / "link/.venv/bin/python"
    install = "import site\nopen(site.getsitepackages()[0] + '/installed', 'a').write('x')\n"
    branch.write(".venv/bin/install", f"#!{python}\n{install}").chmod(0o755)
    monkeypatch.setenv("UV_PYTHON", str(python))
    branch.protocol(
        'test_command: .venv/bin/install && "$UV_PYTHON" .venv/bin/install && .venv/bin/python -m pytest\n'
    )
    halve_in_lib(branch)
    before = contents(environment)

    assert replayed(branch).outcome == "pass"
    assert contents(environment) == before


def test_tests_find_the_tags_and_the_standard_library_as_they_do_at_home(branch):
    branch.git("tag", "v1")
    branch.write("src/calendar.py", "")
    branch.append(
        TEST,
        "\n\ndef test_surroundings():\n    import calendar, os\n"
        "    assert calendar.isleap(2024) and not os.system('git describe --tags')\n",
    )
    branch.green()
    branch.commit()

    assert replayed(branch).outcome == "pass"


def test_a_partial_clone_fetches_what_the_replay_needs(branch, tmp_path):
    branch.green()
    branch.commit()
    branch.git("config", "uploadpack.allowFilter", "true")
    branch.git("clone", "-q", "--filter=blob:none", branch.root.as_uri(), tmp_path / "partial")

    assert replayed(Work(tmp_path / "partial")).outcome == "pass"
