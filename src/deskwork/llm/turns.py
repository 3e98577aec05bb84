"""Lay out the agent's side of a turn: the results of the model's calls, and what it is shown besides."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from deskwork.llm import native

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelRequestPart, ToolCallPart, ToolReturnPart

Part = str | bytes
"""Text, or a PNG picture."""


class Result(NamedTuple):
    text: str
    ok: bool
    picture: bytes | None = None
    """Only for a call of the provider's own computer tool."""


def request_parts(
    calls: Sequence["ToolCallPart"], results: Sequence[Result], parts: Sequence[Part], *, within_results: bool
) -> list["ModelRequestPart"]:
    """The parts follow the results as the user's message, since not every API takes a picture as a tool's result.

    With `within_results` they go into the last result instead: text after a result teaches Claude to end its turn
    with nothing. Anthropic takes no picture in a failed result, so those pictures alone still follow.
    """
    from pydantic_ai.messages import UserPromptPart

    contents: list[list[Part]] = [[each.text, *([each.picture] if each.picture else [])] for each in results]
    if within_results and results:
        contents[-1], parts = [*contents[-1], *parts], []
        for content, result in zip(contents, results, strict=True):
            if not result.ok:
                parts = [*parts, *(each for each in content if isinstance(each, bytes))]
                content[:] = [each for each in content if isinstance(each, str)]
    sent: list[ModelRequestPart] = [
        _result(call, content, result.ok, within_results)
        for call, content, result in zip(calls, contents, results, strict=True)
    ]
    return [*sent, UserPromptPart(_content(parts))] if parts else sent


def _result(call: "ToolCallPart", content: Sequence[Part], ok: bool, text_only_errors: bool) -> "ToolReturnPart":
    from pydantic_ai.messages import ToolReturnPart

    if native.action(call) is not None and (ok or not text_only_errors):
        return native.result(call, _listed(content), ok)
    return ToolReturnPart(call.tool_name, _content(content), call.tool_call_id, outcome="success" if ok else "failed")


def _content(parts: Sequence[Part]) -> Any:
    """Not every server takes a list of texts."""
    return _listed(parts) if any(isinstance(each, bytes) for each in parts) else "\n\n".join(map(str, parts))


def _listed(parts: Sequence[Part]) -> list[Any]:
    from pydantic_ai.messages import BinaryImage

    return [each if isinstance(each, str) else BinaryImage(each, media_type="image/png") for each in parts]
