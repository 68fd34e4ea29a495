"""Something that the user can do now: a code action, a lens, or an entry of the status menu."""

from dataclasses import dataclass, field, replace
from typing import Any

from lsprotocol import types

from pcheck.lsp.markup import as_label


@dataclass(frozen=True)
class Offer:
    title: str
    name: str
    uri: str
    details: dict[str, Any] = field(default_factory=dict)
    is_next: bool = False
    """It is the protocol's next step, which an editor shows as the preferred action."""
    label: str | None = None
    """What the menu and the lens call it, where the title has an id in it."""

    @property
    def plainly(self) -> "Offer":
        return replace(self, title=self.label or self.title)

    @property
    def command(self) -> types.Command:
        return types.Command(as_label(self.title), self.name, arguments=[{"uri": self.uri, **self.details}])

    @property
    def json(self) -> dict[str, Any]:
        return {"title": self.title, "command": self.name, "arguments": self.command.arguments}


def described(name: str, description: str | None) -> str:
    """An entry in a list. Its id comes first, as in earlier releases, since scripts and key maps choose by that."""
    return f"{name}: {description}" if description and description != name else name
