"""The verdicts on mutants, kept by content. It is safe to delete them: what cannot be read is a miss."""

from collections.abc import Mapping
from contextlib import suppress

from pcheck.formats.text import digest
from pcheck.host.git import Git
from pcheck.host.store import keep_newest, read_json, write_json
from pcheck.model.errors import PcheckError
from pcheck.testing.mutants.model import Fate, Verdict

VERSION = 1
MOST_CONTENTS = 20


class VerdictStore:
    """The verdicts for one content and one way of running the tests, which the `keys` stand for."""

    def __init__(self, git: Git, *keys: str, may_reuse: bool = True) -> None:
        self._file = git.common_folder / "pcheck" / "mutants" / f"{digest(*keys)[:32]}.json"
        self._may_reuse = may_reuse

    def read(self) -> dict[str, Verdict]:
        if self._may_reuse:
            with suppress(PcheckError, KeyError, TypeError, ValueError, AttributeError):
                return {
                    key: Verdict(Fate(fate), tuple(tests), tuple(killers))
                    for key, (fate, tests, killers) in read_json(self._file, VERSION)["verdicts"].items()
                }
        return {}

    def write(self, verdicts: Mapping[str, Verdict]) -> None:
        written = {key: (each.fate, each.tests, each.killers) for key, each in verdicts.items()}
        with suppress(PcheckError):
            write_json(self._file, VERSION, {"verdicts": written})
            keep_newest(self._file.parent.glob("*.json"), MOST_CONTENTS)
