"""Where pcheck's log goes. The library itself only writes to the `pcheck` logger, and sets nothing up."""

import logging
from pathlib import Path

from pcheck.formats.text import one_line

_MOST_BYTES = 2**20
_logger = logging.getLogger("pcheck")


class _Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return one_line(super().formatMessage(record))


def to_stderr(level: int) -> None:
    _add(logging.StreamHandler(), level, "%(relativeCreated)6d ms %(levelname)s %(name)s: %(message)s")


def for_server(file: Path | None) -> None:
    """The server logs what it does to a file, and only its troubles to stderr, unless `--verbose` was given."""
    from logging.handlers import RotatingFileHandler

    import platformdirs

    level = logging.DEBUG if _logger.handlers else logging.INFO
    if not _logger.handlers:
        to_stderr(logging.WARNING)
    logging.getLogger("pygls").setLevel(logging.ERROR)
    file = file or platformdirs.user_log_path("pcheck", appauthor=False) / "server.log"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            file, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        _logger.warning("The log %s cannot be written: %s", file, error.strerror)
    else:
        _add(handler, level, "%(asctime)s [%(process)d] %(levelname)s %(name)s: %(message)s")


def _add(handler: logging.Handler, level: int, form: str) -> None:
    handler.setLevel(level)
    handler.setFormatter(_Formatter(form))
    _logger.addHandler(handler)
    _logger.setLevel(min(each.level for each in _logger.handlers))
