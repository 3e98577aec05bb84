"""Run a command beside a stand-in for the streaming APIs that Claude Code and Codex call. Start it only in a network
namespace that has nothing but loopback: `vendor_api.py LOG COMMAND…`.

The model that it plays makes a folder with deskwork's shell tool, takes a screenshot, and finishes. With
`MOCK_FAULT` set to one of `FAULTS`, the API fails from the second request on.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ADDRESS = "127.0.0.1", 8080
PLAN = [("shell", {"command": "mkdir ~/Documents/reports"}), ("screenshot", {}), ("finish", {"answer": "Made."})]
FAULTS = {
    "bad-key": (401, "authentication_error", "invalid_api_key", "Incorrect API key provided"),
    "no-credit": (400, "invalid_request_error", None, "Your credit balance is too low to access the Anthropic API."),
    "no-quota": (429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota"),
    "no-model": (404, "not_found_error", "model_not_found", "model: the model does not exist"),
    "outage": (500, "api_error", None, "Internal server error"),
    "too-long": (400, "invalid_request_error", "context_length_exceeded", "prompt is too long: 300000 tokens > 200000"),
}


def messages(request):
    parts = [part for each in request["messages"] if isinstance(each["content"], list) for part in each["content"]]
    done = sum(part["type"] == "tool_result" for part in parts)
    calling = request.get("tools") and done < len(PLAN)
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if calling:
        name, arguments = PLAN[done]
        block = {"type": "tool_use", "id": f"toolu_{done}", "name": f"mcp__deskwork__{name}", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    usage = {
        "input_tokens": 1000,
        "cache_read_input_tokens": 200,
        "cache_creation_input_tokens": 30,
        "output_tokens": 1,
    }
    message = {"id": f"msg_{done}", "type": "message", "role": "assistant", "model": request["model"], "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    thought = (
        {"type": "thinking", "thinking": "", "signature": "c2ln"},
        {"type": "thinking_delta", "thinking": f"Thought {done + 1}."},
    )
    for index, (start, rest) in enumerate([thought, (block, delta)]):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": rest}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": "tool_use" if calling else "end_turn"}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": 50}}
    yield {"type": "message_stop"}


def responses(request):
    """Codex gives its default model one tool, `exec`, whose JavaScript calls the others."""
    done = sum(each.get("type") == "custom_tool_call_output" for each in request["input"])
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if done < len(PLAN):
        name, arguments = PLAN[done]
        show = "image" if name == "screenshot" else "text"
        item = {"type": "custom_tool_call", "call_id": f"call_{done}", "name": "exec"}
        item["input"] = f"{show}((await tools.mcp__deskwork__{name}({json.dumps(arguments)})).content[0])"
    yield {"type": "response.created", "response": {"id": f"resp_{done}"}}
    summary = [{"type": "summary_text", "text": f"Thought {done + 1}."}]
    yield {"type": "response.output_item.done", "item": {"type": "reasoning", "id": f"rs_{done}", "summary": summary}}
    yield {"type": "response.output_item.done", "item": item}
    usage = {"input_tokens": 1230, "input_tokens_details": {"cached_tokens": 200}, "output_tokens": 50}
    yield {"type": "response.completed", "response": {"id": f"resp_{done}", "usage": usage | {"total_tokens": 1280}}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        stream = {"/v1/messages": messages, "/v1/responses": responses}.get(self.path.partition("?")[0])
        if not stream:
            return self.send_error(404)
        with open(sys.argv[1], "a") as log:
            print(json.dumps(request), file=log)
        if (fault := os.environ.get("MOCK_FAULT")) and "Thought 1." in json.dumps(request):
            return self.fail(*FAULTS[fault])
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in stream(request):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())
        return None

    def fail(self, status, kind, code, message):
        body = json.dumps({"type": "error", "error": {"type": kind, "code": code, "message": message}}).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def main(handler):
    assert not subprocess.check_output(["ip", "link", "show", "up"]), "this is no new network namespace"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    threading.Thread(target=ThreadingHTTPServer(ADDRESS, handler).serve_forever, daemon=True).start()
    sys.exit(subprocess.run(sys.argv[2:]).returncode)


if __name__ == "__main__":
    main(Handler)
