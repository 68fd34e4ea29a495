"""A pytest plugin that keeps the tests named in the selection.json beside it. It runs in the user's Python."""

from __future__ import annotations

import gc
import json
import os
import re
from pathlib import Path, PurePosixPath
from typing import Any

import pytest


def pytest_configure(config: Any) -> None:
    if os.environ.get("PYTEST_CURRENT_TEST"):  # A test has started this pytest, for its own ends.
        return
    wanted = json.loads(Path(__file__).with_name("selection.json").read_text(encoding="utf-8"))
    config.pluginmanager.register(Selection(wanted))
    coverage = config.pluginmanager.get_plugin("_cov")
    if coverage:  # A few tests cannot reach pytest-cov's threshold.
        coverage.options.cov_fail_under = 0


def _own_name(name: str) -> str:
    """Without its class, its parameters, or the module of a doctest."""
    return re.split(r"::|\.", name.partition("[")[0])[-1]


class Selection:
    def __init__(self, wanted: list[list[str]]) -> None:
        self._names: dict[str, set[str]] = {}
        for file, name in wanted:
            self._names.setdefault(file, set()).add(_own_name(name))
        stems = [re.escape(PurePosixPath(file).stem) for file in self._names if file.endswith(".py")]
        self._import = re.compile(rf"^\s*(?:from|import) .*\b(?:{'|'.join(stems) or '(?!)'})\b", re.M)

    def _names_in(self, path: object) -> set[str]:
        """pytest's root may not be pcheck's, so a file is known by the end of its path."""
        written = Path(str(path)).as_posix()
        fitting = (names for file, names in self._names.items() if not file or written.endswith(f"/{file}"))
        return set().union(*fitting)

    def _is_left_out(self, path: Path) -> bool | None:
        """None leaves it to the configuration. A file that imports a chosen one may inherit its tests."""
        if not path.is_file() or path.name == "__init__.py" or self._names_in(path):
            return None
        if path.suffix == ".py" and self._import.search(path.read_text(encoding="utf-8", errors="replace")):
            return None
        return True

    if hasattr(pytest, "version_tuple"):  # It came with pytest 7, as did this argument.

        @pytest.hookimpl(tryfirst=True)
        def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
            return self._is_left_out(collection_path)

    def _is_wanted(self, item: Any) -> bool:
        names = self._names_in(getattr(item, "path", None) or item.fspath)
        names |= self._names_in(Path(str(item.reportinfo()[0])))
        return "" in names or _own_name(item.name) in names

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = filter(self._is_wanted, items)

    def pytest_sessionfinish(self, session: Any) -> None:
        """Finding none of the tests must not stop the rest of the command, which may find them."""
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK
        gc.freeze()  # Collecting garbage on the way out is a tenth of a short run.
