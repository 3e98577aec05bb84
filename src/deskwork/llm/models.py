"""Open a model by its name, and send it a request with bounded retries."""

import os
import re
import time
import warnings
from asyncio import sleep
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork import extras
from deskwork.errors import BadInput, HarnessError
from deskwork.llm.failures import lasting_failure, one_line
from deskwork.llm.names import PROVIDERS, model_name
from deskwork.llm.streams import Tries, streamed

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelMessage, ModelResponse
    from pydantic_ai.models import Model, ModelRequestParameters
    from pydantic_ai.settings import ModelSettings

TRIES = 4
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60.0
SILENCE_SECONDS = 300.0
"""How long a provider may send nothing. It doubles after a try that it has ended, twice at most."""
_RESPONSES_MODELS = re.compile(r"(.*/)?(gpt-(5\.([4-9]|\d\d)|[6-9]|\d.*-(codex|pro))|o\d-pro).*")
"""OpenAI's models for which Chat Completions takes no tools while they reason, or which it does not serve."""


def open_model(spec: str, *, tools: bool = False) -> "Model":
    """The model, with no request made yet. Use it in `async with`, which closes its connections.

    `tools` says that it will be given some.
    """
    provider, _, name = model_name(spec).partition(":")
    if not any(map(os.environ.get, PROVIDERS[provider])):
        raise BadInput(f"the model {provider}:{name} needs {' or '.join(PROVIDERS[provider])} to be set")
    if provider == "openai" and os.environ.get("OPENAI_BASE_URL") and not (tools and _RESPONSES_MODELS.fullmatch(name)):
        provider = "openai-chat"  # Every compatible server has Chat Completions; few have Responses.
    extras.require("models", f"the model {spec}")
    try:
        from pydantic_ai.exceptions import UnsupportedSettingWarning, UserError
        from pydantic_ai.models import infer_model

        # A reasoning model takes no temperature. The library drops it, which is what we want.
        warnings.filterwarnings("ignore", category=UnsupportedSettingWarning)
        warnings.filterwarnings("ignore", "Sampling parameters", UserWarning)
        try:
            return _grok(name) if provider == "xai" else infer_model(f"{provider}:{name}")
        except UserError as error:
            raise BadInput(f"the model {spec} cannot be used: {_one_line(error)}") from error
    except ImportError as error:
        raise extras.unusable("models", f"the model {spec}", error) from error


def _grok(name: str) -> "Model":
    """Through xAI's Chat Completions. Its own SDK would bring in gRPC, and takes no timeout for a request."""
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.grok import grok_model_profile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    address, key = os.environ.get("XAI_BASE_URL") or "https://api.x.ai/v1", os.environ["XAI_API_KEY"]
    provider = OpenAICompatibleProvider("x-ai", base_url=address, api_key=key, profile=grok_model_profile)
    return OpenAIChatModel(name, provider=provider)


async def request(
    model: "Model",
    messages: Sequence["ModelMessage"],
    settings: "ModelSettings",
    parameters: "ModelRequestParameters",
    most_tries: int = TRIES,
    stream: Tries | None = None,
) -> "ModelResponse":
    """One reply, which is streamed if there is a `stream` to keep its progress in.

    An outage or a rate limit is tried again, and is a HarnessError if it lasts. Any other failure is raised as its
    kind in `failures`.
    """
    from pydantic_ai.direct import model_request
    from pydantic_ai.exceptions import AgentRunError, ModelHTTPError, ModelTimeoutError, UserError

    # The provider's own client must not retry too, or the tries would multiply.
    silence, settings = SILENCE_SECONDS, {**settings, "max_retries": 0}
    progress, tries = stream or Tries(_ignore), 0
    while True:
        tries, began = tries + 1, time.monotonic()
        settings["timeout"] = silence
        try:
            if stream:
                return await streamed(model, messages, settings, parameters, stream)
            return await model_request(model, messages, model_settings=settings, model_request_parameters=parameters)
        except (AgentRunError, UserError) as error:
            words, status = _one_line(error), error.status_code if isinstance(error, ModelHTTPError) else None
            if status in (400, 422) and "temperature" in str(error) and "temperature" in settings:
                del settings["temperature"]
                continue
            if failure := lasting_failure(error, model.model_name, words):
                raise failure from error
            progress.outages, progress.writing = progress.outages + 1, False
            progress.on_loss(time.monotonic() - began)
            # Some models think in silence, and would be cut off at the same point again.
            silence *= 2 if isinstance(error, ModelTimeoutError) and silence < 4 * SILENCE_SECONDS else 1
            # A provider's figure is when one request would fit again, which other attempts are waiting for too.
            wait = max(FIRST_WAIT_SECONDS * 2 ** (tries - 1), getattr(error, "retry_after", None) or 0)
            if tries >= most_tries or wait > LONGEST_WAIT_SECONDS:
                delay = f", and asks for a wait of {wait:.0f} s" if wait > LONGEST_WAIT_SECONDS else ""
                raise HarnessError(f"the model {model.model_name} failed on try {tries}{delay}: {words}") from error
            progress.on_loss(wait)
            await sleep(wait)


def _ignore(seconds: float) -> None:
    pass


def _one_line(error: Exception) -> str:
    return one_line(error, {variable for needed in PROVIDERS.values() for variable in needed})
