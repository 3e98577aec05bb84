"""Run a command beside a stand-in for the streaming APIs that Claude Code and Codex call. Start it only in a network
namespace that has nothing but loopback: `vendor_api.py LOG COMMAND…`.

The model that it plays makes a folder with deskwork's shell tool, takes a screenshot, and finishes.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ADDRESS = "127.0.0.1", 8080
PLAN = [("shell", {"command": "mkdir ~/Documents/reports"}), ("screenshot", {}), ("finish", {"answer": "Made."})]


def messages(request):
    parts = [part for each in request["messages"] if isinstance(each["content"], list) for part in each["content"]]
    done = sum(part["type"] == "tool_result" for part in parts)
    calling = request.get("tools") and done < len(PLAN)
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if calling:
        name, arguments = PLAN[done]
        block = {"type": "tool_use", "id": f"toolu_{done}", "name": f"mcp__deskwork__{name}", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": f"msg_{done}", "type": "message", "role": "assistant", "model": request["model"], "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if calling else "end_turn"}, "usage": usage}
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
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"resp_{done}"}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        stream = {"/v1/messages": messages, "/v1/responses": responses}.get(self.path.partition("?")[0])
        if not stream:
            return self.send_error(404)
        with open(sys.argv[1], "a") as log:
            print(json.dumps(request), file=log)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in stream(request):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())
        return None

    def log_message(self, *_):
        pass


def main(handler):
    assert not subprocess.check_output(["ip", "link", "show", "up"]), "this is no new network namespace"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    threading.Thread(target=ThreadingHTTPServer(ADDRESS, handler).serve_forever, daemon=True).start()
    sys.exit(subprocess.run(sys.argv[2:]).returncode)


if __name__ == "__main__":
    main(Handler)
