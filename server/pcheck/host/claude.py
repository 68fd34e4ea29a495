"""Sends prompts through the anthropic SDK. Whatever goes wrong comes back as a Fault that names the cause."""

import asyncio
import json
import logging
import re
import threading
from collections.abc import Sequence
from typing import Any

import anthropic

from pcheck.formats.prompts import Prompt, read_object
from pcheck.formats.wording import excerpt
from pcheck.host.models import deadline_seconds
from pcheck.host.process import redact
from pcheck.model.errors import CancelledError
from pcheck.model.verdicts import Fault, Usage

logger = logging.getLogger(__name__)
AT_ONCE = 4
MOST_BYTES = 400_000
_MOST_TOKENS = 8192
_MOST_TOKENS_OF_LARGER_MODELS = 32_000
"""Thinking counts against the limit, and a larger model may think at length before it answers."""
_LARGER_MODEL = re.compile(r"(?<!claude-3-)(?<!claude-3-5-)(?:opus|sonnet|fable|mythos)")
_HOPELESS_STATUSES = (401, 402, 403, 404)
_STATUS_CAUSES = {
    401: "the API key was refused",
    402: "the account has a billing problem, such as no credit left",
    403: "the API key lacks permission",
    404: "the model or endpoint was not found; set PCHECK_MODEL to a current model",
    413: "the documents are too large for the model",
    429: "the rate limit was reached",
    529: "the service is overloaded",
}
_STOP_CAUSES = {
    "refusal": "the model gave a refusal",
    "max_tokens": "the reply was cut off at the token limit",
    "model_context_window_exceeded": "the documents are too large for the model",
    "schema_enforcement_failed": "the reply did not match the schema that was asked for (schema_enforcement_failed)",
}

Reply = dict[str, Any] | Fault

logging.getLogger("anthropic").setLevel(logging.ERROR)


def ask(prompts: Sequence[Prompt], usage: Usage, cancel: threading.Event) -> list[Reply]:
    return asyncio.run(_ask_all(prompts, usage, cancel, deadline_seconds()))


async def _ask_all(
    prompts: Sequence[Prompt], usage: Usage, cancel: threading.Event, seconds: float
) -> list[Reply]:
    try:
        client = anthropic.AsyncAnthropic(max_retries=1, timeout=seconds + 1)
    except Exception as error:  # A bad URL, proxy or profile: each library raises its own kind.
        return [_fault(f"the model's client could not be set up: {error}")] * len(prompts)
    async with client:
        batch = _Batch(client, usage, seconds)
        replies = asyncio.gather(*map(batch.ask, prompts))
        while not replies.done():
            await asyncio.wait([replies], timeout=0.05)
            if cancel.is_set():
                replies.cancel()
                await asyncio.gather(replies, return_exceptions=True)
                raise CancelledError
        return replies.result()


class _Batch:
    def __init__(self, client: anthropic.AsyncAnthropic, usage: Usage, seconds: float) -> None:
        self._client, self._usage, self._seconds = client, usage, seconds
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._deadline = asyncio.get_running_loop().time() + seconds
        self._hopeless: Fault | None = None

    async def ask(self, prompt: Prompt) -> Reply:
        """After a fault that every request would meet, the rest are not sent."""
        size = sum(len(block.encode(errors="replace")) for block in prompt.blocks)
        if size > MOST_BYTES:
            return Fault(
                f"the documents are too large for the model ({size:,} bytes; the limit is {MOST_BYTES:,})"
            )
        async with self._slots:
            if self._hopeless:
                return self._hopeless
            try:
                async with asyncio.timeout_at(self._deadline):  # It spans retries, and any Retry-After.
                    return self._read(await self._send(prompt))
            except TimeoutError:
                self._hopeless = Fault(
                    f"the model timed out after {self._seconds:g} s (PCHECK_MODEL_TIMEOUT)"
                )
                return self._hopeless
            except anthropic.APIStatusError as error:
                fault = _status_fault(error, prompt.model)
                if error.status_code in _HOPELESS_STATUSES:
                    self._hopeless = fault
                return fault
            except anthropic.APIConnectionError as error:
                return _fault(f"the connection to the model failed: {error.__cause__ or error}")
            except (anthropic.AnthropicError, TypeError, ValueError) as error:
                return _fault(f"the request could not be made, or its reply was not valid JSON: {error}")

    async def _send(self, prompt: Prompt) -> object:
        config: Any = {"format": {"type": "json_schema", "schema": prompt.schema}}
        if prompt.model.startswith("claude-haiku-5"):  # It thinks by default, which a reader waits for.
            config["effort"] = "low"
        self._usage.requests += 1
        logger.debug("Asking %s about %d documents", prompt.model, len(prompt.blocks))
        return await self._client.messages.create(
            model=prompt.model,
            max_tokens=_MOST_TOKENS_OF_LARGER_MODELS if _LARGER_MODEL.search(prompt.model) else _MOST_TOKENS,
            system=prompt.system,
            messages=[
                {"role": "user", "content": [{"type": "text", "text": text} for text in prompt.blocks]}
            ],
            output_config=config,
        )

    def _read(self, message: object) -> Reply:
        if not isinstance(message, anthropic.types.Message) or not isinstance(message.content, list):
            return Fault(
                "the endpoint's reply was HTML or other text, not a message; check ANTHROPIC_BASE_URL"
            )
        for name in ("input_tokens", "output_tokens"):
            if isinstance(tokens := getattr(message.usage, name, None), int):
                setattr(self._usage, name, getattr(self._usage, name) + tokens)
        if message.stop_reason != "end_turn":
            return _fault(
                _STOP_CAUSES.get(str(message.stop_reason), f"the model stopped with {message.stop_reason}")
            )
        texts = (
            getattr(block, "text", "") for block in message.content if getattr(block, "type", "") == "text"
        )
        text = redact("".join(map(str, texts)))
        reply = read_object(text)
        if reply is None:
            return Fault(f'the reply was not the JSON asked for: "{excerpt(text)}"')
        # Again, since escapes could have hidden the key.
        return read_object(redact(json.dumps(reply, ensure_ascii=False))) or {}


def _status_fault(error: anthropic.APIStatusError, model: str) -> Fault:
    cause = _STATUS_CAUSES.get(error.status_code, "the request failed")
    match error.body:
        case {"error": {"message": str(detail)}}:
            return _fault(f"{cause} (HTTP {error.status_code}, {model}: {detail})")
    return _fault(f"{cause} (HTTP {error.status_code}, {model})")


def _fault(cause: str) -> Fault:
    return Fault(excerpt(redact(cause), 300))
