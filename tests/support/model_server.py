"""A loopback server that speaks the chat APIs of OpenAI, Anthropic and Google, from a script of replies."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from deskwork.llm.names import PROVIDERS


def verdict(word, reason="It does."):
    return json.dumps({"reason": reason, "verdict": word})


def _completion(path, text):
    if "/messages" in path:
        usage = {"input_tokens": 1, "output_tokens": 1}
        content = [{"type": "text", "text": text}]
        return {
            "id": "1",
            "type": "message",
            "role": "assistant",
            "model": "m",
            "content": content,
            "stop_reason": "end_turn",
            "usage": usage,
        }
    if "generateContent" in path:
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}]}
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
    return {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        script = self.server.script
        reply = script.pop(0) if len(script) > 1 else script[0]
        if reply is None:
            return
        status, headers, body = (
            (200, {}, json.dumps(_completion(self.path, reply))) if isinstance(reply, str) else reply
        )
        self.send_response(status)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(body.encode()),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model_server(monkeypatch):
    """Every provider points at it. `script` holds what the model says, `(status, headers, body)`, or None to hang up.

    The last entry repeats. `requests` holds what was sent.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.script, server.requests = [verdict("yes")], []
    url = f"http://127.0.0.1:{server.server_port}"
    for variables in PROVIDERS.values():
        for variable in variables:
            monkeypatch.delenv(variable, raising=False)
    for provider in ("OPENAI", "OLLAMA", "ANTHROPIC", "GOOGLE_GEMINI"):
        monkeypatch.setenv(f"{provider}_BASE_URL", url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
