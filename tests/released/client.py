"""A language client that speaks to `pcheck lsp` over stdio, and declares what VS Code declares."""

import json
import queue
import subprocess
import threading

PATIENCE_SECONDS = 120
DYNAMIC = {"dynamicRegistration": True}
MARKUP = ["markdown", "plaintext"]
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-16"]},
    "window": {
        "workDoneProgress": True,
        "showDocument": {"support": True},
        "showMessage": {"messageActionItem": {"additionalPropertiesSupport": True}},
    },
    "workspace": {
        "applyEdit": True,
        "configuration": True,
        "workspaceFolders": True,
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename", "delete"]},
        "didChangeConfiguration": DYNAMIC,
        "didChangeWatchedFiles": {**DYNAMIC, "relativePatternSupport": True},
        "executeCommand": DYNAMIC,
        "codeLens": {"refreshSupport": True},
        "diagnostics": {"refreshSupport": True},
    },
    "textDocument": {
        "synchronization": {**DYNAMIC, "willSave": True, "willSaveWaitUntil": True, "didSave": True},
        "publishDiagnostics": {
            "relatedInformation": True,
            "tagSupport": {"valueSet": [1, 2]},
            "codeDescriptionSupport": True,
            "dataSupport": True,
        },
        "diagnostic": {**DYNAMIC, "relatedDocumentSupport": False},
        "completion": {**DYNAMIC, "completionItem": {"snippetSupport": True, "documentationFormat": MARKUP}},
        "hover": {**DYNAMIC, "contentFormat": MARKUP},
        "definition": {**DYNAMIC, "linkSupport": True},
        "references": DYNAMIC,
        "documentSymbol": {**DYNAMIC, "hierarchicalDocumentSymbolSupport": True},
        "codeAction": {
            **DYNAMIC,
            "isPreferredSupport": True,
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
            "codeActionLiteralSupport": {
                "codeActionKind": {"valueSet": ["", "quickfix", "refactor", "source"]}
            },
        },
        "codeLens": DYNAMIC,
        "rename": {**DYNAMIC, "prepareSupport": True},
    },
}
REPLIES = {"window/showDocument": {"success": True}, "workspace/applyEdit": {"applied": True}}


class Client:
    def __init__(self, stage):
        self.stage = stage
        self.diagnostics = {}
        self._statuses = {}
        self._messages = queue.Queue()
        self._last_id = 0
        self._server = subprocess.Popen(
            [stage.program, "lsp", "--stdio"],
            cwd=stage.home,
            env=stage.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._server.kill()
        self._server.wait()
        self._server.stdin.close()

    def initialize(self, **options):
        uri = self.stage.root.as_uri()
        opening = {
            "processId": None,
            "clientInfo": {"name": "Visual Studio Code"},
            "rootUri": uri,
            "workspaceFolders": [{"uri": uri, "name": "repo"}],
            "capabilities": CAPABILITIES,
            "initializationOptions": options,
        }
        result = self.request("initialize", opening)
        self.notify("initialized", {})
        return result

    def shut_down(self):
        self.request("shutdown", None)
        self.notify("exit", None)
        return self._server.wait(PATIENCE_SECONDS)

    def notify(self, method, params):
        self._send({"method": method, "params": params})

    def request(self, method, params):
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        while True:
            message = self._receive()
            if "method" not in message and message["id"] == self._last_id:
                assert "error" not in message, f"{method} was refused: {message}"
                return message.get("result")

    def settled_status(self, uri):
        """The file's status once the server is not busy. It follows the file's last diagnostics."""
        self._statuses.pop(uri, None)
        # An older status may still be on its way. By the time that this request is answered, it has been replaced.
        self.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
        while uri not in self._statuses or self._statuses[uri]["busy"]:
            self._receive()
        return self._statuses[uri]

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self):
        message = self._messages.get(timeout=PATIENCE_SECONDS)
        assert message is not None, "the server has stopped"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif message.get("method") == "pcheck/status":
            self._statuses[message["params"]["uri"]] = message["params"]
        elif "method" in message and "id" in message:
            self._send({"id": message["id"], "result": REPLIES.get(message["method"])})
        return message

    def _read(self):
        length = 0
        with self._server.stdout as output:
            while line := output.readline():
                if line.lower().startswith(b"content-length:"):
                    length = int(line.partition(b":")[2])
                elif not line.strip():
                    self._messages.put(json.loads(output.read(length)))
        self._messages.put(None)
