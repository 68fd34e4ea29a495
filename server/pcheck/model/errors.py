"""Failures that are the input's doing. Their text is shown to the user as it stands."""

from collections.abc import Sequence

from pcheck.model.report import Problem


class PcheckError(Exception):
    """A request that cannot be served. The message names the cause and, if there is one, the way forward."""

    def __init__(self, message: str, *, details: Sequence[str] = ()) -> None:
        """The message is shown on one line. `details` are further lines, such as text for the user to copy."""
        super().__init__(message)
        self.details = details


class UnreadableError(PcheckError):
    """A file is there, but its content cannot be had."""


class StoreError(PcheckError):
    """Something that pcheck stores cannot be read or written. What was stored before is left as it is."""


class NewerFormatError(StoreError):
    """A later release of pcheck stored it."""


class UntrustedError(PcheckError):
    """The request would run something of a folder that the user has not trusted."""


class RefusedError(PcheckError):
    """The request was understood, and the protocol does not allow it."""


class CancelledError(Exception):
    """The result of slow work is no longer wanted."""


class ConfigError(PcheckError):
    """A checks.yaml cannot be loaded."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
