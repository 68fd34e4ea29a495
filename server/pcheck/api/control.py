"""How a caller follows and stops slow work."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Control:
    progress: Callable[[str], AbstractContextManager[object]] = nullcontext
    """Called with a few words for each slow step, which then runs inside what it returns."""
    cancel: threading.Event = field(default_factory=threading.Event)
    """Setting it, from any thread, kills what is running. The call then raises `CancelledError`."""
