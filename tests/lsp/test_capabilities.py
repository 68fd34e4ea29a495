import io
import json

from pcheck.lsp.server import Server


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
