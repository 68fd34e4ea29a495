import gc
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.repo import Repo

pytest_plugins = [
    "support.cycle",
    "support.bill",
    "support.editor",
    "support.model",
    "support.openspec",
    "support.till",
]

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("fuzz", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")

# These install or start real tools over and over. `make quick` leaves them out.
SLOW = (
    "editors/",
    "released/test_replay.py",
    "psm/hooks/",
    "psm/commits/",
    "psm/proof/",
    "psm/test_content.py",
    "pgs/test_hypothesis.py",
    "pgs/test_forms.py",
    "pgs/test_strength.py",
    "pgs/test_fast_check.py",
    "pgs/test_vacuity.py",
    "pgs/test_versions.py",
    "testing/test_lines.py",
    "testing/test_runners.py",
    "testing/test_scratch.py",
    "testing/test_selection.py",
    "host/test_stores.py",
    "checks/test_question.py",
    "checks/test_growth.py",
    "cli/test_doctor.py",
    "lsp/test_documents.py",
    "lsp/test_commands.py",
    "lsp/test_cycle.py",
    "lsp/test_requirements.py",
    "lsp/test_specification.py",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker("slow")


def pytest_collection_finish():
    """The modules and tests that are loaded by now live to the end, so the collector need not go through them."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's keys, trust list or git configuration."""
    home = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "GIT_", "XDG_", "PYTEST_"))]:
        monkeypatch.delenv(name)
    for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE", "PCHECK_MODEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("RUSTUP_HOME", os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # Our own plugins would slow each inner run.
    # Shared, so that each test does not compile pytest anew.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    (home / ".gitconfig").write_text(
        "[user]\nname = Tester\nemail = tester@example.test\n[init]\ndefaultBranch = main\n"
    )
    return home


@pytest.fixture
def repo(tmp_path):
    return Repo.init(tmp_path / "repo")


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("PCHECK_REFERENCE_DIR")
    if not folder:
        pytest.skip("PCHECK_REFERENCE_DIR does not name the folder of reference documents")
    return Path(folder)


@pytest.fixture
def corpus(reference, tmp_path):
    """Copies one of the reference repositories."""

    def copy(name):
        shutil.copytree(reference / "corpus" / name, tmp_path / name, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(tmp_path / name):
            Path(folder).chmod(0o755)
        return Repo.init(tmp_path / name)

    return copy
