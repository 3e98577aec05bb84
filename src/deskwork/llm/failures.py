"""The ways in which a request to a model fails, each of which calls for another response."""

import os
import re
from collections.abc import Iterable

from deskwork.errors import HarnessError

# How llama.cpp, Ollama, Groq and OpenAI say it. All but Groq use status 500, as for an outage.
_UNREADABLE = re.compile(
    r"Failed to parse (input at pos|tool call)|error parsing tool call|tool_use_failed|model produced invalid content",
    re.IGNORECASE,
)
# OpenAI, Azure, OpenRouter, Anthropic and xAI. Some use status 403, as for a wrong key.
_FILTERED = re.compile(
    r"invalid_prompt|content_policy_violation|content_filter|content management policy|flagged|guardrail"
    r"|content filtering policy|violates usage guidelines",
    re.IGNORECASE,
)
# xAI, llama.cpp and Ollama, whose words the library does not know.
_TOO_LONG = re.compile(r"maximum prompt length|exceeds? the (available )?context (size|length)", re.IGNORECASE)
_NEEDS_RESPONSES = re.compile(r"v1/responses|OpenAIResponsesModel")


class Unreadable(HarnessError):
    """The model did reply, but the tool call that it wrote could not be read."""


class Filtered(HarnessError):
    """The provider's content filter stopped the request, or the reply."""


class Rejected(HarnessError):
    """The provider does not take this request, and might take another."""


class TooLong(Rejected):
    """The request does not fit the model's context."""


class Unusable(HarnessError):
    """Every request would fail alike: the key is wrong, the credit is used up, or there is no such model."""


class NeedsResponses(Unusable):
    """The model takes tools only through OpenAI's Responses, and was asked through Chat Completions."""


def lasting_failure(error: Exception, model: str, words: str) -> HarnessError | None:
    """What one of pydantic-ai's errors comes to, or None for an outage, which may pass. `words` tell of it."""
    from pydantic_ai import exceptions as kinds

    status = error.status_code if isinstance(error, kinds.ModelHTTPError) else None
    said = f"{error} {getattr(error, 'body', '')}"
    if isinstance(error, kinds.ModelQuotaExceededError):
        return Unusable(f"the account for the model {model} has no credit or quota left: {words}")
    if _UNREADABLE.search(said):
        return Unreadable(words)
    if isinstance(error, kinds.ContentFilterError) or (status in (None, 400, 403, 422) and _FILTERED.search(said)):
        return Filtered(f"the provider of {model} filtered the request: {words}")
    if isinstance(error, kinds.ModelContextWindowExceededError) or status == 413 or _TOO_LONG.search(said):
        return TooLong(f"the request is too long for {model}: {words}")
    if _NEEDS_RESPONSES.search(said) and not isinstance(error, kinds.ModelNotFoundError):
        return NeedsResponses(f"the model {model} needs OpenAI's Responses: name it openai-responses:{model}. {words}")
    if isinstance(error, kinds.ModelAuthenticationError) or "Incorrect API key" in said:  # xAI's status is 400.
        return Unusable(f"the key for the model {model} is refused: {words}")
    if isinstance(error, kinds.ModelNotFoundError):
        return Unusable(f"the model {model} is not found at its provider's address: {words}")
    if isinstance(error, kinds.ModelRequestRejectedError | kinds.UserError) or (
        status and status < 500 and status not in (408, 409, 429)
    ):
        return Rejected(f"the provider of {model} refused the request: {words}")
    return None if isinstance(error, kinds.ModelAPIError) else Unreadable(words)


def one_line(error: Exception, variables: Iterable[str]) -> str:
    """Fit for a scorecard, so without the key in any of these variables, which a server may have echoed."""
    line = " ".join(str(error).split())
    for variable in variables:
        if variable.endswith("_KEY") and len(key := os.environ.get(variable, "")) >= 8:
            line = line.replace(key, f"${variable}")
    return line[:300].encode(errors="replace").decode()
