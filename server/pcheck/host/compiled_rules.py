"""Carries compiled regular expressions from one run to the next."""

import atexit
from functools import cache

from pcheck.formats import regexes
from pcheck.host import bundled
from pcheck.host.user_cache import CacheFile

_MOST_INSTALLATIONS = 5


@cache
def use_compiled_rules() -> None:
    """Loads those that earlier runs compiled, and has this run's saved when it ends."""
    file = CacheFile("rules", str(bundled.FOLDER), bundled.fingerprint(), most_files=_MOST_INSTALLATIONS)
    regexes.already_compiled.update(file.load() or {})
    atexit.register(_save, file)


def _save(file: CacheFile) -> None:
    if regexes.newly_compiled:
        both = {**(file.load() or {}), **regexes.newly_compiled}
        file.save(dict(list(both.items())[-regexes.MOST_KEPT :]))
