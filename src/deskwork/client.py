"""An agent's side of an attempt. It imports little, since `deskwork act` loads it for every action."""

import json
import os
import socket
from collections.abc import Callable
from typing import Any, NamedTuple

from deskwork.errors import BadInput

Message = dict[str, Any]


class Result(NamedTuple):
    """What a tool gave back. If `ok` is false, `text` says what went wrong, and the attempt goes on."""

    text: str
    ok: bool = True
    image: str | None = None
    """The path of a PNG file."""


class AttemptOver(BadInput):
    """The attempt has ended, and takes no more actions."""


class Desk:
    """The tools of one attempt."""

    def __init__(self, send: Callable[[Message], Message]) -> None:
        self._send = send

    @classmethod
    def connect(cls) -> "Desk":
        """The desk of the attempt that `DESKWORK_ATTEMPT` names."""
        return cls(exchange)

    def act(self, tool: str, /, **arguments: object) -> Result:
        """Use one tool, as in `desk.act("shell", command="date")`."""
        reply = self._ask({"tool": tool, "arguments": arguments})
        return Result(reply["text"], reply["ok"], reply["image"])

    def computer(self, action: object, *, screenshot_width: int | None = None) -> Result:
        """Take an action of a vendor's computer tool, or a list of them, as the model gave it. It is one step.

        The SDKs' own objects are taken too. The result has a picture of the screen afterwards. With
        `screenshot_width`, that picture is scaled down, and coordinates are taken as its own.
        """
        return self.act("computer", action=json.loads(json.dumps(action, default=plain)), **_width(screenshot_width))

    def pyautogui(self, code: str, *, screenshot_width: int | None = None) -> Result:
        """Take pyautogui calls, or WAIT, DONE or FAIL, as `computer` takes an action. The code is never executed."""
        return self.act("pyautogui", code=code, **_width(screenshot_width))

    def tools(self) -> list[dict[str, Any]]:
        """The tools that this attempt allows, each with `name`, `route`, `description` and a JSON `schema`."""
        return list(self._ask({"list": True})["tools"])

    def report_tools(self) -> list[dict[str, Any]]:
        """`say` and `usage`, described as `tools` describes the others. They are no actions, so it leaves them out."""
        return list(self._ask({"list": True})["reports"])

    def say(self, text: str) -> None:
        """Keep the agent's reasoning beside its next step. It is no step."""
        self._report("say", text=text)

    def usage(
        self,
        *,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
        cached_tokens: int | None = None,
        cost_usd: float | None = None,
    ) -> None:
        """Add to the attempt's tokens and cost, also after `finish`. `input_tokens` includes `cached_tokens`.

        Raises AttemptOver once the cost has reached `--max-cost`, and BadInput for a figure that cannot be one.
        """
        tokens = {"input_tokens": input_tokens, "output_tokens": output_tokens, "cached_tokens": cached_tokens}
        self._report("usage", **json.loads(json.dumps(tokens | {"cost_usd": cost_usd}, default=float)))

    def finish(self, answer: str = "") -> Result:
        """End the attempt with this answer."""
        return self.act("finish", answer=answer)

    def _report(self, kind: str, **arguments: object) -> None:
        if not (result := self.act(kind, **arguments)).ok:
            raise BadInput(result.text)

    def _ask(self, message: Message) -> Message:
        reply = self._send(message)
        if "over" in reply:
            raise AttemptOver(reply["over"])
        return reply


def _width(screenshot_width: int | None) -> dict[str, int]:
    return {} if screenshot_width is None else {"screenshot_width": screenshot_width}


def plain(value: Any) -> Any:
    """For JSON: an object of a vendor's SDK as a dictionary, and a NumPy number as Python's."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True, warnings=False)
    return value.tolist() if hasattr(value, "tolist") else dict(value)


def exchange(message: Message) -> Message:
    """Send one message to the attempt that `DESKWORK_ATTEMPT` names, and return its reply."""
    address = os.environ.get("DESKWORK_ATTEMPT")
    if not address:
        raise BadInput("DESKWORK_ATTEMPT is not set: `deskwork open` prints the line to export")
    request = json.dumps(message, default=os.fspath).encode() + b"\n"
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(address)
            connection.sendall(request)
            with connection.makefile("rb") as replies:
                line = replies.readline()
    except OSError:
        line = b""
    reply: Message = json.loads(line) if line else {"over": f"no attempt is open at {address}: it may have ended"}
    return reply
