"""What the models of checks.yaml have in common.

They are plain dataclasses that pydantic reads to generate the JSON Schema, so that loading a protocol does not
pay for importing pydantic. An attribute's docstring is that key's description in the schema and on hover.
"""

from typing import Annotated, Any, ClassVar

# What a string means. Validation, completion and rename all go by these marks.
Glob = Annotated[str, "glob"]
Regex = Annotated[str, "regex"]
Shell = Annotated[str, "shell"]
Prose = Annotated[str, "prose"]
Heading = Annotated[str, "heading"]
Member = Annotated[str, "member"]
RuleOfCheck = Annotated[str, "rule_of_check"]
GateName = Annotated[str, "gate"]
StepName = Annotated[str, "step"]
RuleName = Annotated[str, "rule"]
ProtocolName = Annotated[str, "protocol"]


FIRST_COMMANDS = (
    "check",
    "init",
    "validate",
    "trust",
    "approve",
    "declare",
    "evidence",
    "status",
    "reset",
    "hook",
    "audit",
    "pgs",
    "lsp",
)
"""The first release's commands. A check or gate with one of these ids has to be run as `pcheck check ID`."""
LATER_COMMANDS = ("doctor", "new", "explain", "prove", "trace", "ci")
"""New commands go here. A repository's check or gate with such an id wins, so that its scripts keep working."""
COMMANDS = (*FIRST_COMMANDS, *LATER_COMMANDS)


class Keys:
    """A mapping in checks.yaml. A field of tuple type also takes a single value in place of a list."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "use_attribute_docstrings": True}

    one_of: ClassVar[tuple[str, ...]] = ()
    """Keys of which exactly one must be given."""
    some_of: ClassVar[tuple[str, ...]] = ()
    """Keys of which at least one must be given."""


def protocol_key(name: str) -> str:
    """Protocol names ignore case, and `-` equals `_`."""
    return name.casefold().replace("-", "_")
