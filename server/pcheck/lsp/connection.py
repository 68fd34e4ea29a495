"""The messages of one connection. Every request gets a response, where pygls would leave some without."""

import json
from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol, lsp_method


class Connection(LanguageServerProtocol):
    is_initialized = False

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        actions = params.capabilities.text_document and params.capabilities.text_document.code_action
        if not (actions and actions.code_action_literal_support):
            result.capabilities.code_action_provider = (
                True  # Its options may go only to a client that has those.
            )
        self.is_initialized = True
        return result

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """The command runs in the request's own task, so `$/cancelRequest` reaches it."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"there is no command {json.dumps(params.command)}")
        return await self.fm.commands[params.command](*params.arguments or ())

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Left to `handle_message`: an error raised here would lose the id that the response needs."""
        return data

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, dict):
            self.refuse(None, types.ErrorCodes.InvalidRequest, "a message must be one JSON object")
        elif "method" not in message and ("result" in message or "error" in message):
            self._receive_response(message)
        elif "id" in message and type(message["id"]) not in (int, str):
            self.refuse(None, types.ErrorCodes.InvalidRequest, "an id must be an integer or a string")
        elif message.get("jsonrpc") != self.VERSION or not isinstance(message.get("method"), str):
            reason = 'a message needs "jsonrpc": "2.0" and the name of a method'
            self.refuse(message.get("id"), types.ErrorCodes.InvalidRequest, reason)
        elif "id" in message:
            self._receive_request(message["id"], message["method"], message.get("params"))
        else:
            self._receive_notification(message)

    def refuse(self, request: int | str | None, code: types.ErrorCodes, reason: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": {"code": code, "message": reason}})

    def _receive_request(self, request: int | str, method: str, params: Any) -> None:
        if refusal := self._refusal(method):
            self.refuse(request, *refusal)
            return
        known_fields = {"jsonrpc": self.VERSION, "id": request, "method": method, "params": params}
        try:
            message = super().structure_message(known_fields)
        except JsonRpcException:
            reason = f"the parameters of {method} are not as the protocol defines them"
            self.refuse(request, types.ErrorCodes.InvalidParams, reason)
        else:
            super().handle_message(message)

    def _refusal(self, method: str) -> tuple[types.ErrorCodes, str] | None:
        if self._shutdown:
            return types.ErrorCodes.InvalidRequest, "the server has been shut down"
        if not self.is_initialized and method != types.INITIALIZE:
            return types.ErrorCodes.ServerNotInitialized, "initialize comes first"
        if self.is_initialized and method == types.INITIALIZE:
            return types.ErrorCodes.InvalidRequest, "initialize may be sent only once"
        is_handled = method in self.fm.features or method in self.fm.builtin_features
        if not is_handled or self.get_result_type(method) is None:  # A notification's method has no result.
            return types.ErrorCodes.MethodNotFound, f"there is no request {json.dumps(method)}"
        return None

    def _receive_notification(self, message: dict[str, Any]) -> None:
        if not self.is_initialized and message["method"] != types.EXIT:
            return
        try:
            notification = super().structure_message(message)
        except JsonRpcException:
            return  # pygls has logged it, and a notification takes no response.
        super().handle_message(notification)

    def _receive_response(self, message: dict[str, Any]) -> None:
        """A response that cannot be read still ends the wait of the command that asked."""
        request = message.get("id")
        if not isinstance(request, str):
            return  # Every request of the server's has a string for its id.
        try:
            response = super().structure_message({**message, "jsonrpc": self.VERSION})
        except JsonRpcException:
            error = types.ResponseError(
                types.ErrorCodes.InvalidParams, "the editor's response could not be read"
            )
            self._handle_response(request, None, error)
        else:
            super().handle_message(response)

    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls never drops a notification's future, so each keystroke would cost a kilobyte for good."""
        super()._handle_notification(method_name, params)
        self._request_futures = {key: each for key, each in self._request_futures.items() if not each.done()}
