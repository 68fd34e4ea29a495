"""Whether there is a model to ask, and which. Finding out does not import the SDK, which takes seconds."""

import os
import sys
from pathlib import Path

from pcheck.model.errors import PcheckError

DEFAULT_MODEL = "claude-haiku-5-5"
DEFAULT_SECONDS = 60.0
_CREDENTIALS = (
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_PROFILE",
    "ANTHROPIC_FEDERATION_RULE_ID",
)


def is_configured() -> bool:
    if any(os.environ.get(name, "").strip() for name in _CREDENTIALS):
        return True
    roaming = os.environ.get("APPDATA", "") if sys.platform == "win32" else ""
    default = Path(roaming, "Anthropic") if roaming else Path("~/.config/anthropic").expanduser()
    folder = Path(os.environ.get("ANTHROPIC_CONFIG_DIR") or default)
    return any(os.path.lexists(folder / name) for name in ("active_config", "configs/default.json"))


def model_name(of_protocol: str | None) -> str:
    return os.environ.get("PCHECK_MODEL") or of_protocol or DEFAULT_MODEL


def deadline_seconds() -> float:
    text = os.environ.get("PCHECK_MODEL_TIMEOUT") or str(DEFAULT_SECONDS)
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise PcheckError(f'PCHECK_MODEL_TIMEOUT must be a number of seconds above 0, not "{text}"')
    return float(text)
