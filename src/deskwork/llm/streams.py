"""Receive a reply as it is written, so that a slow model can be told from a dead connection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelMessage, ModelResponse
    from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
    from pydantic_ai.settings import ModelSettings


@dataclass
class Tries:
    """How the requests for one reply are going. It can be read while they are under way, and after a failure."""

    on_loss: Callable[[float], None]
    """Is told the length of each failed try, and of each pause before the pause begins."""
    outages: int = 0
    writing: bool = False
    """Whether the model has begun to reply to the present try."""
    unfinished: list["StreamedResponse | None"] = field(default_factory=list)
    """The tries that the provider took up, and so may charge for, but that gave no whole reply. None was silent."""


async def streamed(
    model: "Model",
    messages: Sequence["ModelMessage"],
    settings: "ModelSettings",
    parameters: "ModelRequestParameters",
    tries: Tries,
) -> "ModelResponse":
    """One try. The setting `timeout` bounds each silence, and not the whole."""
    from pydantic_ai.direct import model_request_stream
    from pydantic_ai.exceptions import ModelConnectionError, ModelTimeoutError

    tries.writing, before = False, len(tries.unfinished)
    try:
        async with model_request_stream(
            model, messages, model_settings=settings, model_request_parameters=parameters
        ) as stream:
            tries.unfinished.append(stream)
            async for _ in stream:
                tries.writing = True
    except ModelTimeoutError as error:
        if error.phase == "read" and len(tries.unfinished) == before:
            tries.unfinished.append(None)
        raise
    response = stream.get()
    # Chat Completions has no closing event that its client reports, and some servers give no finish reason.
    closed = finish_reason(response) or response.usage.input_tokens
    if response.state == "incomplete" or not closed:
        raise ModelConnectionError(model.model_name, "the reply broke off")
    if finish_reason(response) in ("error", "failed", "cancelled"):
        raise ModelConnectionError(model.model_name, "the provider failed during the reply")
    tries.unfinished.pop()
    return response


def finish_reason(response: "ModelResponse") -> str | None:
    """In the provider's own word."""
    details = response.provider_details or {}
    word = details.get("finish_reason") or details.get("block_reason") or ("refusal" if "refusal" in details else None)
    return None if word is None else str(word)[:100]
