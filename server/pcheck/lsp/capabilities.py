"""What the server tells a client that it can do. The handlers are loaded after this has been said."""

from enum import StrEnum

from lsprotocol import types


class Command(StrEnum):
    BOARD = "pcheck.board"
    NEXT = "pcheck.next"
    RUN = "pcheck.run"
    APPROVE = "pcheck.approve"
    TRUST = "pcheck.trust"
    REVOKE_TRUST = "pcheck.revokeTrust"
    CORRECT = "pcheck.correct"
    SCAFFOLD = "pcheck.scaffold"
    DECLARE = "pcheck.declare"
    RUN_EVIDENCE = "pcheck.runEvidence"
    ADD_EVIDENCE = "pcheck.addEvidence"
    VERIFY = "pcheck.verify"
    RESET = "pcheck.reset"
    RUN_PROPERTIES = "pcheck.runProperties"
    CLASSIFY = "pcheck.classify"
    RESOLVE = "pcheck.resolve"


def declare(capabilities: types.ServerCapabilities, client: types.ClientCapabilities) -> None:
    # Full sync: pygls ends a line at a form feed or U+2028, which would corrupt incremental edits.
    capabilities.text_document_sync = types.TextDocumentSyncOptions(
        open_close=True, change=types.TextDocumentSyncKind.Full, save=True
    )
    actions = client.text_document and client.text_document.code_action
    takes_literals = actions and actions.code_action_literal_support
    capabilities.code_action_provider = (
        types.CodeActionOptions([types.CodeActionKind.QuickFix]) if takes_literals else True
    )
    capabilities.code_lens_provider = types.CodeLensOptions()
    capabilities.completion_provider = types.CompletionOptions(trigger_characters=["{", "/", "["])
    capabilities.definition_provider = capabilities.references_provider = True
    capabilities.document_symbol_provider = capabilities.hover_provider = True
    capabilities.execute_command_provider = types.ExecuteCommandOptions(list(Command))
    renames = client.text_document and client.text_document.rename
    capabilities.rename_provider = (
        types.RenameOptions(prepare_provider=True) if renames and renames.prepare_support else True
    )
