"""Failures that are the input's doing. Their text is shown to the user as it stands."""


class PcheckError(Exception):
    """A request that cannot be served. The message names the cause and, if there is one, the way forward."""

    details: tuple[str, ...] = ()
    """Further lines, such as text for the user to copy. The message itself is shown on one line."""


class UnreadableError(PcheckError):
    """A file is there, but its content cannot be had."""


class StoreError(PcheckError):
    """Something that pcheck stores cannot be read or written. What was stored before is left as it is."""


class UntrustedError(PcheckError):
    """The request would run something of a folder that the user has not trusted."""


class RefusedError(PcheckError):
    """The request was understood, and the protocol does not allow it."""


class CancelledError(Exception):
    """The result of slow work is no longer wanted."""
