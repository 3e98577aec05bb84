"""A stand-in for browser-use's model, behind OpenAI's API. It does desktop/submit-form.

Like a model, it finds the elements' numbers in the page that it is sent. It is run as vendor_api.py is.
"""

import json
import re
import sys

import vendor_api

REQUEST = re.compile(
    r"class for (?P<name>.+?) with the form at (?P<url>\S+) .*address is (?P<email>\S+) and the phone number is "
    r"(?P<phone>\S+)\. The course is (?P<course>.+?), the level is (?P<level>\w+).*for (?P<places>\d+) places"
)


def booking():
    """Is sent what the model would see, and yields each action."""

    def index(pattern):
        return int(re.search(rf"\[(\d+)\]<{pattern}", page)[1])

    page = yield
    wanted = REQUEST.search(page)
    for field in ("name", "email", "phone", "places"):
        page = yield {"input": {"index": index(rf"input[^>]*name={field}\b"), "text": wanted[field]}}
    page = yield {"select_dropdown": {"index": index("select"), "text": wanted["course"]}}
    page = yield {"click": {"index": index(rf"input[^>]*value={wanted['level']}")}}
    page = yield {"click": {"index": index("button")}}
    yield {"done": {"text": re.search(r"code is\s+(\w+)", page)[1], "success": True}}


class Handler(vendor_api.Handler):
    script = booking()
    next(script)

    def do_POST(self):
        content = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"][1]["content"]
        page = content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
        with open(sys.argv[1], "a") as log:
            print(page, file=log)
        reply = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": [self.script.send(page)]}
        message = {"role": "assistant", "content": json.dumps(reply)}
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode())


if __name__ == "__main__":
    vendor_api.main(Handler)
