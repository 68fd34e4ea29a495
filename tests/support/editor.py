"""An editor on pytest-lsp's client, under the capabilities of real editors."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

from pcheck.formats.text import Text
from support.repo import PCHECK, Data


def plain(value):
    if hasattr(value, "_asdict"):
        return Data({key: plain(each) for key, each in value._asdict().items()})
    return [plain(each) for each in value] if isinstance(value, list) else value


class Editor:
    def __init__(self, repo):
        self.repo = repo
        self.client = make_test_lsp_client()
        self.statuses = []
        self.buffers = {}
        self.encoding = "utf-16"
        self.client.feature("pcheck/status")(lambda params: self.statuses.append(plain(params)))
        self.client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._applied(params.edit))
        self.client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda _params: None)
        self.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)(lambda params: self._picked(params))
        self.pick = 0
        self.questions = []
        self.choices = []
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction, lambda value, _: converter.structure(value, types.CodeAction)
        )

    def _picked(self, params):
        """`pick` is a position in the list, or some words of the entry."""
        actions = params.actions
        self.questions.append(params.message)
        self.choices.append([action.title for action in actions])
        if isinstance(self.pick, int):
            return actions[self.pick]
        return next((action for action in actions if self.pick in action.title), None)

    def uri(self, path):
        return (self.repo.root / path).as_uri()

    def _document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not (value := condition()):
                await asyncio.sleep(0.01)
        return value

    async def settled(self, path):
        """The file's status, once the server has dealt with all that was sent to it."""
        # A status from before the last message may still be on its way. The server answers this request only after
        # the pass that covers that message, so the last status to arrive before the answer is not such an old one.
        await self.client.text_document_code_lens_async(types.CodeLensParams(self._document(path)))

        def last_status_unless_busy():
            statuses = [status for status in self.statuses if status.uri in (self.uri(path), None)]
            if statuses and not statuses[-1].busy:
                return statuses[-1]
            return None

        return await self.until(last_status_unless_busy)

    async def open(self, path):
        self.statuses.clear()
        self.buffers[path] = (self.repo.root / path).read_bytes().decode("utf-8-sig", "replace")
        item = types.TextDocumentItem(self.uri(path), "markdown", 1, self.buffers[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.settled(path)

    def type(self, path, text):
        self.buffers[path] = text
        document = types.VersionedTextDocumentIdentifier(version=2, uri=self.uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def save(self, path, text=None, *, wait=True):
        self.statuses.clear()
        if text is not None:
            self.type(path, text)
        self.repo.write(path, self.buffers[path].encode())
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self._document(path)))
        return await self.settled(path) if wait else None

    def close(self, path):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self._document(path)))

    def diagnostics(self, path, code=None):
        found = (d for uri, ds in self.client.diagnostics.items() for d in ds if self.path(uri) == path)
        return [diagnostic for diagnostic in found if code in (None, diagnostic.code)]

    def path(self, uri):
        return os.path.relpath(to_fs_path(uri), self.repo.root)

    def _span(self, text, where):
        ends = (where.start, where.end)
        return [Text("", text).offset(end.line + 1, end.character, self.encoding) for end in ends]

    def words(self, path, where):
        text = self.buffers[path] if path in self.buffers else self.repo.read(path)
        return text[slice(*self._span(text, where))]

    async def actions(self, path, line=1, column=1):
        where = types.Range(types.Position(line - 1, column - 1), types.Position(line - 1, column - 1))
        params = types.CodeActionParams(self._document(path), where, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def titles(self, path, line=1):
        return [action.title for action in await self.actions(path, line)]

    async def choose(self, path, title, line=1):
        actions = await self.actions(path, line)
        action = next((action for action in actions if action.title.startswith(title)), None)
        assert action, [action.title for action in actions]
        if action.edit:
            self._applied(action.edit)
        if action.command:
            await self.command(action.command.command, *action.command.arguments)

    async def command(self, name, *arguments):
        return await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(name, list(arguments))
        )

    def _applied(self, edit):
        for uri, edits in edit.changes.items():
            path = self.path(uri)
            text = self.buffers[path] if path in self.buffers else self.repo.read(path)
            for start, end, new in sorted(
                ((*self._span(text, e.range), e.new_text) for e in edits), reverse=True
            ):
                text = text[:start] + new + text[end:]
            self.type(path, text)
        return types.ApplyWorkspaceEditResult(True)

    @property
    def messages(self):
        return [message.message for message in self.client.messages]


@asynccontextmanager
async def editing(repo, profile="visual-studio-code", encoding=None, **options):
    editor = Editor(repo)
    await editor.client.start_io(PCHECK, "lsp")
    capabilities = client_capabilities(profile)
    if encoding:
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    params = types.InitializeParams(capabilities, root_uri=repo.root.as_uri(), initialization_options=options)
    editor.capabilities = (await editor.client.initialize_session(params)).capabilities
    editor.encoding = str(getattr(chosen := editor.capabilities.position_encoding, "value", chosen))
    try:
        yield editor
    finally:
        await editor.client.shutdown_session()
        await editor.client.stop()


@pytest.fixture(params=["visual-studio-code", "neovim"])
def profile(request):
    return request.param
