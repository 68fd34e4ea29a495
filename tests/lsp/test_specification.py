"""What the protocol promises to any client, however little it can do or however wrong its messages."""

import json
import subprocess

import pytest

from support.repo import PCHECK, READY_SPEC, SPEC, eventually, is_alive

PROTOCOL = ".pcheck/checks.yaml"
LINK = "[Fix](command:workbench.action.showCommands)"
EDITS = {"workspace": {"applyEdit": True}}
MISSPELT = "checks:\n  there: {type: file_exists, patern: a.md}\n"
NO_CRITERIA = "# Export\n\n## Problem\n\nPeople cannot take their data with them.\n"


class Wire:
    """Writes its own messages, since a client library would refuse to send the wrong ones."""

    def __init__(self, repo, capabilities):
        self.repo, self.received, self.answer = repo, [], None
        self.process = subprocess.Popen([PCHECK, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.request("initialize", capabilities=capabilities, initializationOptions={"trusted": True})

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def until(self, wanted):
        while True:
            headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            self.received.append(message)
            if "id" in message and "method" in message:
                self.send(id=message["id"], result=self.answer)
            if wanted(message):
                return message

    def response(self):
        return self.until(lambda message: "method" not in message)

    def request(self, method, **params):
        self.send(id=1, method=method, params=params)
        return self.response()["result"]

    def open(self, path, text):
        document = {"uri": self.repo.write(path, text).as_uri()}
        item = {**document, "languageId": "", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        self.until(lambda message: message.get("method") == "pcheck/status" and not message["params"]["busy"])
        return document

    def actions(self, document, line=0, **context):
        point = {"line": line, "character": 0}
        where = {"start": point, "end": point}
        context = {"diagnostics": [], **context}
        return self.request("textDocument/codeAction", textDocument=document, range=where, context=context)

    def choose(self, document, title, line=0):
        action = next(each for each in self.actions(document, line) if each["title"].startswith(title))
        self.request("workspace/executeCommand", command=action["command"], arguments=action["arguments"])

    def sent(self, method):
        return [message["params"] for message in self.received if message.get("method") == method]


@pytest.fixture
def connect(repo):
    wires = []

    def start(capabilities=None):
        wires.append(Wire(repo, capabilities or {}))
        return wires[-1]

    yield start
    for wire in wires:
        wire.process.communicate(timeout=60)


def test_every_request_gets_a_response(connect):
    wire = connect()
    bad_position = {"textDocument": {"uri": "file:///a.md"}, "position": {"line": -1, "character": 0}}
    requests = [
        ({"method": "textDocument/hover", "params": bad_position}, -32602),
        ({"method": "textDocument/hover"}, -32602),
        ({"method": "textDocument/hover", "params": [1]}, -32602),
        ({"method": "workspace/executeCommand", "params": {"command": "pcheck.nothing"}}, -32602),
        ({"method": "textDocument/formatting", "params": {}}, -32601),
        ({"method": "textDocument/didSave", "params": {"textDocument": {"uri": "file:///a.md"}}}, -32601),
        ({"method": "$/unknown"}, -32601),
        ({"method": "initialize", "params": {"capabilities": {}}}, -32600),
        ({"method": 5}, -32600),
        ({"method": "shutdown", "jsonrpc": "1.0"}, -32600),
        ({}, -32600),
    ]
    for number, (request, code) in enumerate(requests):
        wire.send(id=number, **request)
        response = wire.response()
        assert (response["id"], response["error"]["code"]) == (number, code), request

    for body, code in [(b'{"id": 1, "meth', -32700), (b'"\xff"', -32700), (b"[]", -32600)]:
        wire.write(body)
        response = wire.response()
        assert (response["id"], response["error"]["code"]) == (None, code), body

    assert wire.request("shutdown") is None


def test_cancelling_a_command_stops_its_process_before_the_answer(repo, connect):
    repo.protocol("extends: spir\ntest_command: 'echo $$ > .git/pid; exec sleep 600'\n")
    wire = connect()
    arguments = [{**wire.open(SPEC, READY_SPEC), "member": "tests_pass"}]
    wire.send(
        id=7, method="workspace/executeCommand", params={"command": "pcheck.run", "arguments": arguments}
    )
    pid = eventually(lambda: (repo.root / ".git/pid").exists() and repo.read(".git/pid"))

    wire.send(method="$/cancelRequest", params={"id": 7})

    response = wire.response()
    assert (response["id"], response["error"]["code"]) == (7, -32800)
    assert not is_alive(int(pid))


@pytest.mark.parametrize(
    ("capabilities", "answer", "cause"),
    [
        ({}, None, "does not let a server edit files"),
        (EDITS, {"applied": False, "failureReason": "read-only"}, "did not apply the edit (read-only)"),
        (EDITS, None, "did not apply the edit"),
    ],
)
def test_an_edit_that_is_not_applied_is_said_so(connect, capabilities, answer, cause):
    wire = connect(capabilities)
    wire.answer = answer

    wire.choose(wire.open(SPEC, NO_CRITERIA), 'Add the "')

    (shown,) = wire.sent("window/showMessage")
    assert cause in shown["message"]
    assert f"section to {SPEC} by hand" in shown["message"]
    assert len(wire.sent("workspace/applyEdit")) == (1 if capabilities else 0)


def test_only_the_kinds_of_action_asked_for_are_given(connect):
    literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    wire = connect({"textDocument": {"codeAction": literals}})
    spec = wire.open(SPEC, NO_CRITERIA)

    assert wire.actions(spec, only=["source.fixAll", "refactor"]) == []
    assert {action["kind"] for action in wire.actions(spec, only=["quickfix"])} == {"quickfix"}


def test_a_client_without_literals_corrects_a_misspelling_through_a_command(connect):
    wire = connect(EDITS)
    wire.answer = {"applied": True}
    protocol = wire.open(PROTOCOL, MISSPELT)

    wire.choose(protocol, 'Change to "pattern"', line=1)

    (applied,) = wire.sent("workspace/applyEdit")
    assert [edit["newText"] for edit in applied["edit"]["changes"][protocol["uri"]]] == ["pattern"]


def test_a_plain_client_gets_a_flat_outline_and_a_plain_hover(connect):
    wire = connect()
    protocol = wire.open(PROTOCOL, f"checks:\n  is_there: {{type: file_exists, pattern: '{LINK}'}}\n")

    (symbol,) = wire.request("textDocument/documentSymbol", textDocument=protocol)
    hover = wire.request("textDocument/hover", textDocument=protocol, position={"line": 1, "character": 3})

    assert (symbol["name"], symbol["location"]["uri"]) == ("is_there", protocol["uri"])
    assert hover["contents"]["kind"] == "plaintext"
    assert hover["contents"]["value"].startswith("is_there: {type: file_exists")
    assert not any(markup in hover["contents"]["value"] for markup in ("```", "\\", LINK))


def test_the_repositorys_words_make_no_link_in_a_message(repo, connect):
    repo.protocol(f'extends: "{LINK}"\n')
    wire = connect()

    wire.open(SPEC, READY_SPEC)

    (shown,) = wire.sent("window/showMessage")
    assert "[Fix] (command:" in shown["message"]


def test_the_repositorys_words_make_no_link_or_icon_in_a_hover_or_a_lens(repo, connect):
    words = f"{LINK} $(pass) https://example.test"
    repo.protocol(f"extends: spir\nchecks:\n  spec_no_unresolved: {{question: '{words}'}}\n")
    wire = connect({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
    spec = wire.open(SPEC, f"TBD\n\n{READY_SPEC}\n## Open Questions\n")
    hover = wire.request("textDocument/hover", textDocument=spec, position={"line": 0, "character": 1})

    spec = wire.open(SPEC, f"{READY_SPEC}\n## Open Questions\n\n- Is it $(pass)?\n")
    lenses = wire.request("textDocument/codeLens", textDocument=spec)

    assert r"\[Fix\](command:" in hover["contents"]["value"]
    assert r"https\://" in hover["contents"]["value"]
    assert "Is it $ (pass)?" in lenses[-1]["command"]["title"]
