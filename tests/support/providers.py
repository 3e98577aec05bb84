"""A loopback stand-in for a model with tools, in the protocols of OpenAI (both), Anthropic and Google.

Like the real servers, it refuses a conversation in which a tool call is malformed or has no result.
"""

import base64
import io
import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from deskwork.llm import models
from deskwork.llm.names import PROVIDERS
from support import sdk_types
from support.protocols import PROTOCOLS, Say


def call(tool, /, **arguments):
    return Say([(tool, arguments)])


def error(status, message="Something broke.", code=None, type="api_error", **headers):
    body = {"type": "error", "error": {"type": type, "message": message, "code": code or status}}
    return status, {name.replace("_", "-"): value for name, value in headers.items()}, body


class Asked:
    """A request, whatever its protocol."""

    def __init__(self, path, body, headers):
        self.path, self.body, self.headers = path, body, headers
        self.model = body.get("model") or re.search(r"models/(.*):", path)[1]
        self.messages = body.get("messages") or body.get("input") or body["contents"]
        self.tools = {
            each["name"]: each
            for each in _nodes(body.get("tools"))
            if isinstance(each.get("description"), str) and "name" in each
        }
        last_reply = [
            at
            for at, each in enumerate(self.messages)
            if each.get("role") in ("assistant", "model") or each.get("type") in ("function_call", "computer_call")
        ]
        self.fresh = not last_reply
        self.text, self.news = _text(self.messages), _text(self.messages[last_reply[-1] + 1 if last_reply else 0 :])

    @property
    def pictures(self):
        found = [text.rpartition(",")[2] for text in _strings(self.messages) if _is_picture(text)]
        return [Image.open(io.BytesIO(base64.urlsafe_b64decode(each))) for each in found]

    def element(self, role, name):
        """The id and any place of the last element that the model was shown with this role and name."""
        pattern = rf'\[(\w+)\] {role} "{re.escape(name)}.*?(?: at (\d+),(\d+))?$'
        return re.findall(pattern, self.text, re.MULTILINE)[-1]

    def fault(self):
        asked, answered = [], []
        for node in _nodes(self.messages):
            if node.get("type") in ("function", "tool_use", "function_call"):
                asked.append(node.get("call_id") or node["id"])
                made = node.get("function", node)
                arguments = made["input"] if "input" in made else json.loads(made["arguments"])
                if not isinstance(arguments, dict) or not re.fullmatch(r"[\w-]{1,64}", made["name"], re.ASCII):
                    return "a tool call is malformed"
            elif node.get("type") == "computer_call":
                asked.append(node["call_id"])
            elif key := next((key for key in ("tool_call_id", "tool_use_id", "call_id") if key in node), None):
                answered.append(node[key])
            if node.get("is_error") and any(each.get("type") == "image" for each in _nodes(node)):
                return "all content must be text if is_error is true"
            if node.get("role") and not (node.get("content") or node.get("parts") or node.get("tool_calls")):
                return "a message is empty"
        return None if asked == answered else "the tool calls and their results differ"


def _nodes(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _nodes(each)


def _strings(value):
    return [each for node in _nodes(value) for each in node.values() if isinstance(each, str)]


def _is_picture(text):
    return text.startswith(("data:image/png;base64,", "iVBORw0KGgo"))


def _text(messages):
    return "\n".join(text for text in _strings(messages) if not _is_picture(text))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Ollama's list of the models that it has loaded."""
        self._send(
            200,
            {},
            {
                "models": [
                    {"name": f"{name}:latest", "context_length": size} for name, size in self.server.contexts.items()
                ]
            },
        )

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/api/generate":
            return self._send(200, {}, {"done_reason": "load"})
        server.asked.append(asked := Asked(self.path, body, self.headers))
        typed = getattr(server, "typed", False)
        try:
            assert not asked.fault(), asked.fault()
            assert not (fault := typed and sdk_types.request_mismatch(self.path, body)), fault
            reply = server.script.pop(0) if server.script[1:] else server.script[0]
            reply = reply(asked) if callable(reply) else reply
            if isinstance(reply, Say):
                whole, events = next(write for mark, write in PROTOCOLS.items() if mark in self.path)(
                    reply, asked.model
                )
                assert not typed or sdk_types.reply_type(self.path).model_validate(whole)
        except Exception as fault:  # noqa: BLE001
            server.faults.append(fault)
            reply = error(400, repr(fault))
        with suppress(ConnectionError):
            if isinstance(reply, Say) and not (body.get("stream") or ":stream" in self.path):
                self._send(200, {}, whole)
            elif isinstance(reply, Say):
                self._stream(events, reply.pace)
            elif reply:
                self._send(*reply)
        return None

    def _send(self, status, headers, body):
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"content-type": "application/json", "content-length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def _stream(self, events, pace):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for number, event in enumerate(events):
            if (instead := pace(number) if pace else None) is False:
                return
            event = instead or event
            name = f"event: {event['type']}\n" if "type" in event and ":stream" not in self.path else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
            if instead:
                return

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(monkeypatch):
    """Every provider that has a key here points at it.

    `script` holds replies: a Say, an `error`, None to hang up, or a function from an Asked to one of those. The last
    repeats. `asked` holds the requests. `hang` is a reply that never comes. With `typed`, requests and replies are held
    to the SDKs' types. `contexts` has the size of each of Ollama's models. `waits` holds the pauses between tries,
    which take no time in this process.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.script, server.asked, server.faults, over = [call("finish")], [], [], threading.Event()
    server.contexts, server.waits = {}, []

    async def wait(seconds):
        server.waits.append(seconds)

    monkeypatch.setattr(models, "sleep", wait)
    server.hang = lambda asked: over.wait() and None
    for variable in {variable for variables in PROVIDERS.values() for variable in variables}:
        monkeypatch.delenv(variable, raising=False)
    for name in ("OPENAI", "ANTHROPIC", "GOOGLE_GEMINI", "XAI", "OLLAMA"):
        monkeypatch.setenv(f"{name}_BASE_URL", f"http://127.0.0.1:{server.server_port}")
    for name in ("OPENAI", "ANTHROPIC", "GOOGLE", "XAI"):
        monkeypatch.setenv(f"{name}_API_KEY", "made-up-key")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    over.set()
    server.shutdown()
    server.server_close()
    assert not server.faults, server.faults
