"""The check types of checks.yaml. A field is a key, and its docstring is the key's description in the schema."""

from collections.abc import Mapping

from pcheck.model.check_types import REGISTERED, Check
from pcheck.model.checks import amending, commands, documents, files, tasks

__all__ = ["CHECK_TYPES", "amending", "commands", "documents", "files", "tasks"]

CHECK_TYPES: Mapping[str, type[Check]] = REGISTERED
"""By name. Import it from here, since only now are all of them registered."""
