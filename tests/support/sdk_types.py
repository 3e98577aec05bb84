"""Hold JSON to the providers' SDKs' own types. Their requests are TypedDicts, which nothing checks when they run."""

import collections.abc
import copy
import types
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict


def mismatch(value, kind, where="request"):
    """Where the value is not of the type, or None. A field that the type does not have is a mismatch too."""
    kind = getattr(kind, "__value__", kind)
    origin, inner = get_origin(kind), get_args(kind)
    if kind in (Any, object):
        return None
    if origin in (Union, types.UnionType):
        faults = [mismatch(value, each, where) for each in inner]
        return max(faults, key=_depth) if all(faults) else None
    if origin is Literal:
        return None if value in inner else f"{where}: {str(value)[:40]!r} is not allowed"
    if is_typeddict(kind) and isinstance(value, dict):
        fields, required = _fields(kind)
        if "type" in fields and "type" in value and mismatch(value["type"], fields["type"]):
            return f"{where}: of another type"
        if odd := (value.keys() - fields.keys()) | (required - value.keys()):
            return f"{where}.{min(odd)}: unknown or missing"
        return _first(mismatch(each, fields[name], f"{where}.{name}") for name, each in value.items())
    if origin in (dict, collections.abc.Mapping) and isinstance(value, dict):
        return _first(mismatch(each, inner[1], f"{where}.{name}") for name, each in value.items())
    if origin and origin is not dict and isinstance(value, list):
        return _first(mismatch(each, inner[0], f"{where}.{place}") for place, each in enumerate(value))
    plain = kind in (str, int, bool, type(None)) and type(value) is kind
    return None if plain or (kind is float and type(value) in (int, float)) else f"{where}: of another type"


@cache
def _fields(kind):
    marked = get_type_hints(kind, include_extras=True)
    required = {name for name, hint in marked.items() if str(get_origin(hint)).endswith(".Required")}
    return get_type_hints(kind), required


def _depth(fault):
    return fault.partition(":")[0].count(".")


def _first(faults):
    return next(filter(None, faults), None)


def request_mismatch(path, body):
    if "/messages" in path:
        from anthropic.types.beta.message_create_params import MessageCreateParamsStreaming

        return mismatch(body, MessageCreateParamsStreaming)
    if "/responses" in path:
        from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

        # pydantic-ai asks for screenshots at full size, as OpenAI advises, with a field that the SDK's types lack.
        body = copy.deepcopy(body)
        for item in body["input"]:
            if item.get("type") == "computer_call_output":
                assert item["output"].pop("detail") == "original"
        return mismatch(body, ResponseCreateParamsStreaming)
    if "/chat/completions" in path:
        from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming

        return mismatch(body, CompletionCreateParamsStreaming)
    from google.genai.types import Content, Tool

    for kind, values in ((Content, [*body["contents"], body["systemInstruction"]]), (Tool, body["tools"])):
        for value in values:
            kind.model_validate(value)  # These refuse unknown fields by themselves.
    return None


def reply_type(path) -> type[BaseModel]:
    if "/messages" in path:
        from anthropic.types.beta import BetaMessage

        return BetaMessage
    if "/responses" in path:
        from openai.types.responses import Response

        return Response
    if "/chat/completions" in path:
        from openai.types.chat import ChatCompletion

        return ChatCompletion
    from google.genai.types import GenerateContentResponse

    return GenerateContentResponse
