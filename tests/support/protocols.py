"""A scripted reply in the protocols of OpenAI (both), Anthropic and Google: whole, and as a stream's events."""

import json
from dataclasses import dataclass, field, replace
from itertools import count

TOKENS_IN, TOKENS_CACHED, TOKENS_OUT = 1000, 400, 50
_ids = count(1)


@dataclass
class Say:
    """A reply. Each call is a tool's name and its arguments: a dict, or text that is sent as it is."""

    calls: list = field(default_factory=list)
    text: str = ""
    cut_short: bool = False
    tokens_in: int = TOKENS_IN
    ending: str | None = None
    """The finish reason, in the protocol's word."""
    refusal: str | None = None
    """OpenAI's own field for one."""
    marks: dict = field(default_factory=dict)
    """More fields for each call."""
    pace: object = None
    """Is called before each event with its number, and may sleep. If it returns an error's body or False, that is sent
    or the stream ends there."""

    def __add__(self, other):
        return replace(self, calls=self.calls + other.calls, text=self.text + other.text)


def _written(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _halves(text):
    return [text[: len(text) // 2], text[len(text) // 2 :]]


def chat(say, model):
    calls = [
        {"id": f"call_{next(_ids)}", "type": "function", "function": {"name": name, "arguments": _written(arguments)}}
        for name, arguments in say.calls
    ]
    message = {"role": "assistant", "content": say.text or None, "tool_calls": calls or None, "refusal": say.refusal}
    ending = say.ending or ("length" if say.cut_short else "tool_calls" if calls else "stop")
    usage = {
        "prompt_tokens": say.tokens_in,
        "completion_tokens": TOKENS_OUT,
        "total_tokens": say.tokens_in + TOKENS_OUT,
        "prompt_tokens_details": {"cached_tokens": TOKENS_CACHED},
    }
    head = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": model}
    deltas = [{"role": "assistant"}, *({"content": half} for half in _halves(say.text) if half)]
    deltas += [{"tool_calls": [{"index": place, **each}]} for place, each in enumerate(calls)]
    deltas += [{"refusal": say.refusal}] * bool(say.refusal)
    events = [head | {"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    events.append(head | {"choices": [{"index": 0, "delta": {}, "finish_reason": ending}]})
    events += [head | {"choices": [], "usage": usage}] * bool(say.tokens_in)
    choices = [{"index": 0, "finish_reason": ending, "message": message}]
    return head | {"object": "chat.completion", "choices": choices, "usage": usage}, events


def responses(say, model):
    said = [{"type": "output_text", "text": say.text, "annotations": []}] * bool(say.text)
    said += [{"type": "refusal", "refusal": say.refusal}] * bool(say.refusal)
    message = {"type": "message", "id": f"msg_{next(_ids)}", "role": "assistant", "status": "completed"}
    output = [message | {"content": said}] * bool(said)
    for name, arguments in say.calls:
        item = {"id": f"fc_{(number := next(_ids))}", "call_id": f"call_{number}", "status": "completed"}
        if name == "computer_call":
            output.append(item | {"type": name, "actions": arguments, "pending_safety_checks": []} | say.marks)
        else:
            output.append(item | {"type": "function_call", "name": name, "arguments": _written(arguments)})
    usage = {
        "input_tokens": say.tokens_in,
        "output_tokens": TOKENS_OUT,
        "total_tokens": say.tokens_in + TOKENS_OUT,
        "input_tokens_details": {"cached_tokens": TOKENS_CACHED, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": model, "output": []}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    reason = say.ending or ("max_output_tokens" if say.cut_short else None)
    whole = head | {"output": output, "usage": usage, "status": "incomplete" if reason else "completed"}
    whole |= {"incomplete_details": {"reason": reason}} if reason else {}
    events = [{"type": "response.created", "response": head | {"status": "in_progress"}}]
    for place, item in enumerate(output):
        about = {"output_index": place, "item_id": item["id"]}
        empty = {key: type(item[key])() for key in item.keys() & {"content", "arguments", "actions"}}
        events.append({"type": "response.output_item.added", "item": item | empty | {"status": "in_progress"}} | about)
        if "arguments" in item:
            events.append({"type": "response.function_call_arguments.delta", "delta": item["arguments"]} | about)
        for index, part in enumerate(item.get("content", [])):
            text = part.get("text") or part["refusal"]
            within = about | {"content_index": index, "logprobs": []}
            events += [{"type": f"response.{part['type']}.delta", "delta": half} | within for half in _halves(text)]
            events.append(part | {"type": f"response.{part['type']}.done"} | within)
        events.append({"type": "response.output_item.done", "item": item} | about)
    events.append({"type": f"response.{whole['status']}", "response": whole})
    return whole, [each | {"sequence_number": number} for number, each in enumerate(events)]


def anthropic(say, model):
    content = [{"type": "text", "text": say.text}] * bool(say.text)
    content += [
        {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name.removeprefix("computer."), "input": arguments}
        | ({"toolset_name": "computer"} if name.startswith("computer.") else {})
        for name, arguments in say.calls
    ]
    usage = {"input_tokens": say.tokens_in - TOKENS_CACHED, "cache_read_input_tokens": TOKENS_CACHED}
    ending = say.ending or ("max_tokens" if say.cut_short else "tool_use" if say.calls else "end_turn")
    head = {"id": "1", "type": "message", "role": "assistant", "model": model, "content": []}
    events = [{"type": "message_start", "message": head | {"usage": usage | {"output_tokens": 1}}}]
    for index, block in enumerate(content):
        if block["type"] == "text":
            start, deltas = block | {"text": ""}, [{"type": "text_delta", "text": each} for each in _halves(say.text)]
        else:
            halves = _halves(_written(block["input"]))
            start, deltas = block | {"input": {}}, [{"type": "input_json_delta", "partial_json": h} for h in halves]
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    events.append({"type": "message_delta", "delta": {"stop_reason": ending}, "usage": {"output_tokens": TOKENS_OUT}})
    whole = head | {"content": content, "stop_reason": ending, "usage": usage | {"output_tokens": TOKENS_OUT}}
    return whole, [*events, {"type": "message_stop"}]


def google(say, model):
    parts = [{"text": half} for half in _halves(say.text) if half]
    parts += [{"functionCall": {"name": name, "args": arguments | say.marks}} for name, arguments in say.calls]
    usage = {
        "promptTokenCount": say.tokens_in,
        "cachedContentTokenCount": TOKENS_CACHED,
        "candidatesTokenCount": TOKENS_OUT,
    }
    ending = {"finishReason": say.ending or ("MAX_TOKENS" if say.cut_short else "STOP")}
    head = {"usageMetadata": usage, "modelVersion": model}
    if say.refusal:  # The request itself is blocked.
        whole = head | {"promptFeedback": {"blockReason": say.refusal}}
        return whole, [whole]
    events = [{"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts]
    whole = head | {"candidates": [{"content": {"role": "model", "parts": parts}} | ending]}
    return whole, [*events, head | {"candidates": [ending]}]


PROTOCOLS = {"/chat/completions": chat, "/responses": responses, "/messages": anthropic, ":stream": google}
