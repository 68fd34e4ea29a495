"""Diagnostics, stored by who found them so that one source never wipes another's."""

from collections.abc import Hashable, Iterable, Mapping

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class Publisher:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._by_owner: dict[Hashable, Mapping[str, list[types.Diagnostic]]] = {}

    def replace(
        self, owner: Hashable, diagnostics: Mapping[str, list[types.Diagnostic]], always: Iterable[str] = ()
    ) -> None:
        """Sends what changed, and the documents in `always` whether they changed or not."""
        before = self._by_owner.pop(owner, {})
        if diagnostics:
            self._by_owner[owner] = diagnostics
        changed = (
            uri for uri in {**before, **diagnostics} if before.get(uri, []) != diagnostics.get(uri, [])
        )
        for uri in dict.fromkeys([*changed, *always]):
            merged = [each for stored in self._by_owner.values() for each in stored.get(uri, ())]
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, merged))
