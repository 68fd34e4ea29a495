import io
import json

import attrs
from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from pcheck.lsp.server import Server


def test_the_server_declares_exactly_what_it_has_handlers_for():
    server, client = Server(), types.ClientCapabilities()
    list(server.protocol.lsp_initialize(types.InitializeParams(client)))
    server.open_session()
    handlers, declared = server.protocol.fm, server.server_capabilities

    features = {*handlers.features, *handlers.builtin_features}
    handled = ServerCapabilitiesBuilder(
        client, features, {}, list(handlers.commands), types.TextDocumentSyncKind.Full
    ).build()

    assert offered(declared) == offered(handled)
    assert declared.text_document_sync == handled.text_document_sync
    assert set(declared.execute_command_provider.commands) == set(handlers.commands)


def offered(capabilities):
    return {name for name, value in attrs.asdict(capabilities, recurse=False).items() if value is not None}


def test_a_request_outside_the_session_gets_the_protocols_error():
    protocol, output = Server().protocol, io.BytesIO()
    protocol.set_writer(output, include_headers=False)

    def ask(method, params=None):
        start = output.tell()
        protocol.handle_message(
            protocol.structure_message({"jsonrpc": "2.0", "id": start, "method": method, "params": params})
        )
        return json.loads(output.getvalue()[start:]).get("error", {}).get("code")

    outline = ("textDocument/documentSymbol", {"textDocument": {"uri": "file:///a"}})
    story = [outline, ("initialize", {"capabilities": {}}), ("shutdown",), outline]

    assert [ask(*request) for request in story] == [-32002, None, None, -32600]
