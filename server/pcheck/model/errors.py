"""Failures that are the input's doing. Their text is shown to the user as it stands."""


class PcheckError(Exception):
    """A request that cannot be served. The message names the cause and, if there is one, the way forward."""


class UnreadableError(PcheckError):
    """A file is there, but its content cannot be had."""


class RefusedError(PcheckError):
    """The request was understood, and the protocol does not allow it."""


class CancelledError(Exception):
    """The result of slow work is no longer wanted."""
