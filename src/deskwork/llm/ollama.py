"""Ollama cuts a request down to its context without a word, and its Chat Completions cannot ask for a larger one."""

import json
import os
from functools import cache
from urllib.request import Request, urlopen

from deskwork.llm.failures import TooLong

ADVICE = "start Ollama with a larger OLLAMA_CONTEXT_LENGTH"
_LOADING_SECONDS = 600


def context_tokens(model: str) -> int | None:
    """The context that Ollama gives `ollama:NAME`, which it loads. None for another provider, or if it does not say."""
    provider, _, name = model.partition(":")
    if provider != "ollama":
        return None
    return _loaded_context(os.environ["OLLAMA_BASE_URL"].rstrip("/").removesuffix("/v1"), name)


def check_whole(model: str, counted: int, least: int = 0) -> None:
    """Raises TooLong if Ollama's count of a request's tokens shows that it cut the request.

    It drops early messages, so that fewer than the `least` known to be there are left, or it fills the context exactly.
    """
    if model.startswith("ollama:") and counted:
        context = context_tokens(model)
        if counted < least or (counted == context if context else counted % 1024 == 0):
            raise TooLong(f"the request is too long for {model}, and was cut to {counted} tokens: {ADVICE}")


@cache
def _loaded_context(address: str, name: str) -> int | None:
    try:
        urlopen(
            Request(f"{address}/api/generate", json.dumps({"model": name}).encode()), timeout=_LOADING_SECONDS
        ).close()
        with urlopen(f"{address}/api/ps", timeout=_LOADING_SECONDS) as reply:
            contexts = {each["name"].lower(): int(each["context_length"]) for each in json.load(reply)["models"]}
    except (OSError, ValueError, LookupError, TypeError):  # The first request will say what is wrong, if anything is.
        return None
    return contexts.get(name.lower()) or contexts.get(f"{name.lower()}:latest")
