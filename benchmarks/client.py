"""A bare LSP client. A full one would add its own time to both sides of each comparison."""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from harness import ENVIRONMENT


class Client:
    def __init__(
        self, command: Sequence[str | Path], root: Path, settings: Any = None, **variables: str
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, cwd=root, env=ENVIRONMENT | variables, stdin=pipe, stdout=pipe
        )
        self._settings, self._count = settings, 0
        capabilities = {"workspace": {"configuration": True}, "textDocument": {"publishDiagnostics": {}}}
        opening = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities}
        self.request("initialize", {**opening, "initializationOptions": {"trusted": True}})

    def __enter__(self) -> "Client":
        self.notify("initialized", {})
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.terminate()
        self.process.wait()

    def _send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method: str, params: Any) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: Any) -> Any:
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        return self.until(lambda message: message.get("id") == self._count and "method" not in message)[
            "result"
        ]

    def until(self, wanted: Callable[[Any], bool]) -> Any:
        assert self.process.stdout
        while True:
            headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if "id" in message and "method" in message:
                items = (message.get("params") or {}).get("items", ())
                result = [self._settings if item.get("section") == "yaml" else {} for item in items]
                self._send({"id": message["id"], "result": result or None})
            if wanted(message):
                return message

    def diagnostics(self) -> Any:
        return self.until(lambda message: message.get("method") == "textDocument/publishDiagnostics")

    def idle(self) -> None:
        self.until(lambda message: message.get("method") == "pcheck/status" and not message["params"]["busy"])

    def open(self, path: Path, language: str) -> None:
        item = {"uri": path.as_uri(), "languageId": language, "version": 0, "text": path.read_text("utf-8")}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, path: Path, text: str) -> None:
        self._count += 1
        document = {"uri": path.as_uri(), "version": self._count}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def save(self, path: Path, text: str) -> None:
        self.change(path, text)
        path.write_text(text, encoding="utf-8")
        self.notify("textDocument/didSave", {"textDocument": {"uri": path.as_uri()}})

    def at(self, method: str, path: Path, line: int, character: int) -> Any:
        position = {"line": line, "character": character}
        return self.request(
            f"textDocument/{method}", {"textDocument": {"uri": path.as_uri()}, "position": position}
        )

    @property
    def cpu_milliseconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self) -> float:
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGE_SIZE")
            / 2**20
        )

    @property
    def children(self) -> int:
        return sum(
            len(each.read_text().split())
            for each in Path(f"/proc/{self.process.pid}/task").glob("*/children")
        )
