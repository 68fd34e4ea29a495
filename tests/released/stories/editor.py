"""What an editor is told over LSP."""

from released.client import Client
from released.stories.documents import CODEV
from released.stories.halving import write_the_code

OWN_PROTOCOL = """\
checks:
  notes:
    type: file_exists
    pattern: NOTES.md
gates:
  ready:
    all: [notes]
  done:
    all: [redy]
"""


class Tab:
    """An open file. Whatever the server says about it is noted."""

    def __init__(self, client, path, language):
        self.client, self.stage, self.path = client, client.stage, path
        self.uri = (self.stage.root / path).as_uri()
        document = {"uri": self.uri, "languageId": language, "version": 1, "text": self.stage.read(path)}
        client.notify("textDocument/didOpen", {"textDocument": document})
        self.note_status(f"open {path}")

    def note_status(self, step):
        status = self.client.settled_status(self.uri)
        diagnostics = []
        for diagnostic in self.client.diagnostics.get(self.uri, []):
            diagnostics.append({key: diagnostic.get(key) for key in ("range", "severity", "code", "source")})
        self.stage.note(step, {"diagnostics": diagnostics, "status": status})

    def save(self, old, new):
        self.stage.replace(self.path, old, new)
        changes = [{"text": self.stage.read(self.path)}]
        document = {"uri": self.uri, "version": 2}
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri}})
        self.note_status(f"save {self.path}")

    def ask(self, method, **params):
        return self.client.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **params})

    def note_offers(self, line):
        lenses = [lens["command"] for lens in self.ask("codeLens")]
        whole_line = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
        context = {"diagnostics": self.client.diagnostics.get(self.uri, [])}
        actions = self.ask("codeAction", range=whole_line, context=context)
        for action in actions:
            action.pop("diagnostics", None)
        self.stage.note(f"offers in {self.path}", {"lenses": lenses, "actions": actions})

    def command(self, name, **details):
        arguments = [{"uri": self.uri, **details}]
        self.client.request("workspace/executeCommand", {"command": name, "arguments": arguments})
        self.client.notify("pcheck/focus", {"uri": self.uri})
        self.note_status(name)


def editing_a_spec(stage):
    stage.start(CODEV)
    with Client(stage) as client:
        opening = client.initialize(trusted=False, protocol="", offline=True)
        stage.note(
            "initialize", {"capabilities": opening["capabilities"], "name": opening["serverInfo"]["name"]}
        )
        spec = Tab(client, "codev/specs/0002-limits.md", "markdown")
        spec.note_offers(line=17)
        hover = spec.ask("hover", position={"line": 17, "character": 20})
        stage.note("hover", {"kind": hover["contents"]["kind"], "range": hover.get("range")})
        stage.note("pcheck.board", client.request("workspace/executeCommand", {"command": "pcheck.board"}))
        spec.save("TBD", "500 cents")
        spec.command("pcheck.approve", check="spec_human_reviewed", reason="Agreed")
        stage.note("shutdown", {"exit": client.shut_down()})


def editing_a_protocol(stage):
    stage.start({".pcheck/checks.yaml": OWN_PROTOCOL})
    with Client(stage) as client:
        client.initialize(trusted=False)
        checks = Tab(client, ".pcheck/checks.yaml", "yaml")
        checks.note_offers(line=8)
        use = {"line": 6, "character": 11}
        stage.note("definition", checks.ask("definition", position=use))
        stage.note("references", checks.ask("references", position=use, context={"includeDeclaration": True}))
        stage.note("rename", checks.ask("rename", position=use, newName="has_notes"))
        stage.note("symbols", checks.ask("documentSymbol"))
        completion = checks.ask("completion", position={"line": 2, "character": 10})
        items = completion["items"] if isinstance(completion, dict) else completion
        stage.note("completion of a type", {"labels": [item["label"] for item in items]})


def stored_trust(stage):
    stage.restore("signed-and-trusted")
    with Client(stage) as client:
        client.initialize(offline=True)
        spec = Tab(client, "codev/specs/0001-late-fees.md", "markdown")
        spec.command("pcheck.run", member="tests_pass")


def stored_red_in_the_editor(stage):
    stage.restore("red")
    write_the_code(stage)
    with Client(stage) as client:
        client.initialize(trusted=True, offline=True)
        test = Tab(client, "test_half.py", "python")
        test.command("pcheck.runEvidence")
        test.command("pcheck.reset", reason="Again")
        test.command("pcheck.declare", protocol="REFACTOR_CYCLE")


STORIES = {
    "lsp-spec": editing_a_spec,
    "lsp-protocol": editing_a_protocol,
    "lsp-stored-trust": stored_trust,
    "lsp-stored-red": stored_red_in_the_editor,
}
