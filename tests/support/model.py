"""A Messages endpoint on loopback, for the real SDK to talk to."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "dummy-key-for-loopback"


def message(text, stop_reason="end_turn"):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "stand-in",
        "content": [{"type": "thinking", "thinking": "Hm.", "signature": ""}, {"type": "text", "text": text}],
        "stop_reason": stop_reason,
        "usage": {"input_tokens": 100, "output_tokens": 20},
    }


class Model(ThreadingHTTPServer):
    """Answers each question with `answer(question)`, unless `reply` holds a status and a body to send instead."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.reply = None
        self.headers = {"retry-after-ms": "1"}
        self.answer = lambda question: ("yes", "It does.", [])
        self.ready = threading.Event()
        self.ready.set()
        self.environment = {
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{self.server_port}",
            "ANTHROPIC_API_KEY": KEY,
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def replies(self, data):
        self.reply = 200, message(json.dumps(data))

    def respond(self, request):
        self.requests.append(request)
        self.ready.wait(60)
        if self.reply:
            return self.reply
        questions = re.findall(r"(?m)^(q\d+): (.*)", request["system"])
        keys = ("answer", "reason", "quotations")
        return 200, message(
            json.dumps({n: dict(zip(keys, self.answer(q), strict=True)) for n, q in questions})
        )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status, body = self.server.respond(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        if status is None:
            return  # Drops the connection.
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        kind = "text/html" if data.startswith(b"<") else "application/json"
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {
                **self.server.headers,
                "content-type": kind,
                "content-length": len(data),
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def model(home, monkeypatch):
    server = Model()
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    yield server
    server.ready.set()
    server.shutdown()
    server.server_close()
