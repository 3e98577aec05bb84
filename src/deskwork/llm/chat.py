"""A conversation with a model that has tools, in plain values: no other module need know pydantic-ai's."""

import json
from collections.abc import Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from pydantic import TypeAdapter

from deskwork.llm import native, ollama, prices
from deskwork.llm.failures import Filtered, NeedsResponses, Unreadable
from deskwork.llm.models import open_model, request
from deskwork.llm.names import model_name
from deskwork.llm.streams import Tries, finish_reason
from deskwork.llm.turns import Part, Result, request_parts

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelMessage, ModelResponse, ToolCallPart
    from pydantic_ai.settings import ModelSettings
    from pydantic_ai.usage import RequestUsage

TRIES = 6
"""More than the judge has: a lost reply here costs a whole attempt, and there only a regrade."""
REPLY_TOKENS = 16_000
Flaw = Literal["cut short", "unreadable", "refused", "unconfirmed"]
_COUNTS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
_CHARACTERS_A_TOKEN = 4


class ToolCall(NamedTuple):
    name: str
    arguments: Any
    """A dict, unless the model wrote something else: then that text."""


class Reply(NamedTuple):
    text: str
    calls: list[ToolCall]
    flaw: Flaw | None
    """Why nothing in it can be used."""
    usage: dict[str, Any]
    """Tokens and cost, as far as they are known."""
    finish_reason: str | None


class Chat:
    """Messages are only ever added, until `restart`, so that each request begins with the whole of the last."""

    def __init__(
        self,
        spec: str,
        system: str,
        tools: Sequence[Mapping[str, Any]],
        price: prices.Price | None,
        computer: tuple[int, int] | None = None,
    ) -> None:
        """With `computer`, the size of the screenshots, the model has its provider's own computer tool too."""
        from pydantic_ai.models import ModelRequestParameters
        from pydantic_ai.tools import ToolDefinition

        self.name, self._system, self._price = model_name(spec), system, price
        self._model, self._anthropic = open_model(spec, tools=True), self.name.startswith("anthropic:")
        self._parameters = ModelRequestParameters(
            function_tools=[
                ToolDefinition(
                    name=each["name"],
                    description=each["description"],
                    parameters_json_schema=each["schema"],
                    strict=False,  # The tools check their own arguments, and say more of what was wrong.
                )
                for each in tools
            ]
        )
        if computer:
            stand_in, own = native.declaration(computer)
            self._parameters.function_tools.append(stand_in)
            self._parameters.native_tools.append(own)
        self._messages: list[ModelMessage] = []
        self._unanswered: list[ToolCallPart] = []

    async def __aenter__(self) -> Self:
        await self._model.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._model.__aexit__(None, None, None)

    @property
    def is_empty(self) -> bool:
        """True at first, and after a reply that the conversation cannot go on from."""
        return not self._messages

    def restart(self) -> None:
        self._messages, self._unanswered = [], []

    def takes_picture(self, place: int) -> bool:
        """Whether the result of the last reply's call in this place carries a picture of the screen.

        OpenAI and Google need one for every call of their computer tool. Claude needs one only where it asked to
        look, and after its last action.
        """
        actions = [native.action(call) for call in self._unanswered]
        if actions[place] is None or not self._anthropic:
            return actions[place] is not None
        looks = actions[place].get("name", actions[place].get("action")) in ("screenshot", "zoom")
        return looks or all(later is None for later in actions[place + 1 :])

    async def ask(self, results: Sequence[Result], parts: Sequence[Part], tries: Tries) -> Reply:
        """`results` answer the calls of the last reply, in order."""
        from pydantic_ai import messages as kinds
        from pydantic_ai.usage import RequestUsage

        opening = [] if self._messages else [kinds.SystemPromptPart(self._system)]
        turn = request_parts(self._unanswered, results, parts, within_results=self._anthropic)
        messages = [*self._messages, kinds.ModelRequest([*opening, *turn])]
        settings: ModelSettings = {"cache": True}
        if self._anthropic:  # It must be told. Other servers may refuse a figure above their own.
            settings["max_tokens"] = REPLY_TOKENS
        # Neither of these failures comes with a count of tokens.
        try:
            response = await self._request(messages, settings, tries)
        except Unreadable as error:
            self._messages, self._unanswered = [*messages, kinds.ModelResponse([kinds.TextPart("(a tool call)")])], []
            return Reply(str(error), [], "unreadable", self._counted([RequestUsage()]), "unreadable")
        except Filtered as error:
            self.restart()
            return Reply(str(error), [], "refused", self._counted([RequestUsage()]), "content_filter")
        earlier = (each.usage.input_tokens for each in self._messages if isinstance(each, kinds.ModelResponse))
        ollama.check_whole(self.name, response.usage.input_tokens, max(earlier, default=0))
        usage = self._counted([response.usage]) if response.usage.input_tokens else {}
        text = _encodable(response.text or (response.provider_details or {}).get("refusal") or "")
        reply = Reply(text, list(map(_read, response.tool_calls)), _flaw(response), usage, finish_reason(response))
        self._keep(messages, response, reply)
        return reply

    def spent(self, reply: Reply | None, tries: Tries, request_tokens: int) -> dict[str, Any]:
        """The tokens and cost of a reply and of the tries that broke off, which are estimated where not counted."""
        from pydantic_ai.usage import RequestUsage

        if not tries.unfinished or (reply and not reply.usage):
            return reply.usage if reply else {}
        lost = [
            _estimated(stream.get(), request_tokens) if stream else RequestUsage(input_tokens=request_tokens)
            for stream in tries.unfinished
        ]
        parts = [self._counted(lost), *([reply.usage] if reply else [])]
        return {name: _total([part[name] for part in parts]) for name in parts[0]} | {"estimated": True}

    async def _request(
        self, messages: list["ModelMessage"], settings: "ModelSettings", tries: Tries
    ) -> "ModelResponse":
        """A gateway may give a model any name. So Responses is also taken up when the server asks for it."""
        try:
            return await request(self._model, messages, settings, self._parameters, TRIES, tries)
        except NeedsResponses:
            if not self.name.startswith("openai:"):
                raise
        await self.__aexit__()
        self._model = open_model(self.name.replace("openai:", "openai-responses:", 1))
        await self.__aenter__()
        return await request(self._model, messages, settings, self._parameters, TRIES, tries)

    def _keep(self, messages: list["ModelMessage"], response: "ModelResponse", reply: Reply) -> None:
        """Add a reply to the conversation, in a form that its provider will take back."""
        from pydantic_ai.messages import ModelMessagesTypeAdapter, TextPart

        for call, read in zip(response.tool_calls, reply.calls, strict=True):
            if native.action(call) is None:
                _mend(call, read.arguments)
        if not (reply.calls or reply.text.strip()):  # Providers refuse a conversation that holds an empty message.
            response.parts = [TextPart("(no reply)")]
        self._messages, self._unanswered = [*messages, response], list(response.tool_calls)
        try:
            ModelMessagesTypeAdapter.dump_json([response])
        except (ValueError, RecursionError):  # It holds half a surrogate pair, or is nested without end.
            self.restart()
        # A provider goes on refusing while a refused turn is there, and OpenAI wants a flagged action approved.
        if reply.flaw in ("refused", "unconfirmed") or any(map(native.is_unfinished, response.tool_calls)):
            self.restart()

    def _counted(self, usages: Sequence["RequestUsage"]) -> dict[str, Any]:
        costs = [prices.cost(self.name, usage, self._price) for usage in usages]
        return {name: sum(getattr(usage, name) for usage in usages) for name in _COUNTS} | {"cost_usd": _total(costs)}


def _total(values: Sequence[float | None]) -> float | None:
    return None if None in values else sum(value or 0 for value in values)


def _estimated(partial: "ModelResponse", request_tokens: int) -> "RequestUsage":
    written = sum(len(str(getattr(part, "content", None) or getattr(part, "args", ""))) for part in partial.parts)
    usage = copy(partial.usage)
    usage.input_tokens = usage.input_tokens or request_tokens
    usage.output_tokens = max(usage.output_tokens, written // _CHARACTERS_A_TOKEN)
    return usage


def _flaw(response: "ModelResponse") -> Flaw | None:
    if response.finish_reason == "content_filter":
        return "refused"
    if response.finish_reason == "error":  # Gemini's MALFORMED_FUNCTION_CALL and its like.
        return "unreadable"
    # Gemini's OTHER says only that the model was stopped.
    if response.finish_reason == "length" or finish_reason(response) == "OTHER":
        return "cut short"
    if any(map(native.is_unfinished, response.tool_calls)):
        return "cut short"
    return "unconfirmed" if any(map(native.needs_confirmation, response.tool_calls)) else None


def _read(call: "ToolCallPart") -> ToolCall:
    action = native.action(call)
    return ToolCall(_encodable(call.tool_name), _arguments(call.args if action is None else {"action": action}))


def _arguments(written: str | dict[str, Any] | None) -> Any:
    text = written if isinstance(written, str) else json.dumps(written or {})
    try:
        read = json.loads(text.strip() or "{}")
        json.dumps(read, ensure_ascii=False, allow_nan=False).encode()
        TypeAdapter(Any).dump_json(read)  # The transcript's own limit of depth.
    except (ValueError, RecursionError):
        return _encodable(text)
    return read if isinstance(read, dict) else _encodable(text)


def _mend(call: "ToolCallPart", arguments: Any) -> None:
    """A malformed call goes back in every later request, and providers refuse one that is not well formed."""
    if not isinstance(arguments, dict):
        call.args = {"malformed": arguments[:2000]}
    call.tool_name = "".join(c if c.isascii() and c.isalnum() else "_" for c in call.tool_name[:64]) or "_"


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
