from lsprotocol import types

from pcheck.lsp.server import Server


def test_notifications_leave_nothing_behind():
    protocol = Server().protocol

    for _ in range(3):
        protocol._handle_notification(types.SET_TRACE, types.SetTraceParams(types.TraceValue.Verbose))

    assert protocol.trace == types.TraceValue.Verbose
    assert protocol._request_futures == {}
