"""The tools `computer` and `pyautogui`. Each checks all that it is given, does it, and gives the screen back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field, WithJsonSchema

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.tools import screen
from deskwork.tools.declaration import Output, Tool, tool
from deskwork.tools.faults import storable
from deskwork.tools.scale import Scale
from deskwork.tools.transcript import Part
from deskwork.tools.vendors.actions import read_actions
from deskwork.tools.vendors.plan import Plan
from deskwork.tools.vendors.pyautogui import add_code, read_code

_LEAST_WIDTH = 160
_WIDTH = "Scale the picture down to this, and take coordinates as that picture's."
Width = Annotated[int | None, Field(ge=_LEAST_WIDTH, description=_WIDTH)]
_ACTION = (
    'As in {"action": "left_click", "coordinate": [10, 20]} or {"type": "keypress", "keys": ["CTRL", "A"]}. '
    "A list is done in order."
)
_SHAPES = {"anyOf": [{"type": "object"}, {"type": "array", "items": {"type": "object"}}, {"type": "string"}]}
"""Plainer than pydantic's own schema. A provider that cannot read one tool's schema refuses the whole request."""
_WAITING = re.compile("wait|sleep|countdown|hold_key|interval", re.IGNORECASE)
_RELEASES = {"key_down": ("key_up", "keys"), "mouse_down": ("mouse_up", "button")}


@tool("screen", changes_screen=True)
def computer(
    box: Box,
    action: Annotated[dict[str, Any] | list[Any] | str, WithJsonSchema(_SHAPES), Field(description=_ACTION)],
    screenshot_width: Width = None,
) -> Output:
    """Take an action of Anthropic's, OpenAI's or Google's computer tool, or of OSWorld, as it is. Gives a picture of
    the screen afterwards."""
    return _carry_out(box, screenshot_width, partial(_add_actions, action))


@tool("screen", changes_screen=True)
def pyautogui(box: Box, code: str, screenshot_width: Width = None) -> Output:
    """Take pyautogui's mouse and keyboard calls, time.sleep, or WAIT. The code is read, and never run. DONE or FAIL
    ends the attempt. Gives a picture of the screen afterwards."""
    return _carry_out(box, screenshot_width, partial(_add_code, code))


VENDOR_TOOLS = {each.name: each for each in (computer, pyautogui)}


class Request(NamedTuple):
    tool: str
    arguments: object


def requests(name: str, arguments: object) -> list[Request]:
    """What a call of one of these tools asks of the session: itself, `finish` for DONE or FAIL, or one after the other.

    `computer` also takes an action's own fields as its arguments, as an MCP client passes on a model's call.
    """
    if not isinstance(arguments, dict):
        return [Request(name, arguments)]
    given, width = dict(arguments), {key: arguments[key] for key in arguments.keys() & {"screenshot_width"}}
    if name == computer.name and given.keys() - {"action", *width}:
        given = {"action": {key: value for key, value in given.items() if key not in width}, **width}
    with suppress(Refused):  # The tool will say why.
        code = given.get("code")
        rest, answer = read_code(code) if isinstance(code, str) else read_actions(given.get("action"))
        if answer is not None:
            return [Request(name, given)] * bool(rest) + [Request("finish", {"answer": answer})]
    return [Request(name, given)]


def may_wait(name: str, arguments: object) -> bool:
    """Whether this is a call of one of these tools that names a pause, and so may take long."""
    return name in VENDOR_TOOLS and bool(_WAITING.search(str(storable(arguments, whole=True))))


def screen_after(box: Box, arguments: object) -> bytes:
    """A PNG picture of the screen, as wide as a call with these arguments asked for."""
    width = str(arguments.get("screenshot_width")) if isinstance(arguments, dict) else ""
    scale = Scale.of_picture(box.screen, max(int(width), _LEAST_WIDTH) if re.fullmatch("[0-9]{1,9}", width) else None)
    return scale.shrink(box.call("guest.picture.screenshot"))


def _add_actions(value: object, plan: Plan) -> None:
    actions, _ = read_actions(value)
    if not actions:
        raise Refused("there is no action to take")
    for number, (vendor, name, fields) in enumerate(actions, 1):
        try:
            vendor.add(plan, name, fields)
        except Refused as refusal:
            raise Refused(f"action {number}: {refusal}" if actions[1:] else str(refusal)) from None


def _add_code(text: str, plan: Plan) -> None:
    code, _ = read_code(text)
    if not code:
        raise Refused("there is no code")
    add_code(plan, code)


@tool("screen", changes_screen=True)
def clipboard(box: Box, text: str) -> str:
    """Put text on the clipboard. It is only ever a part of a vendor's action."""
    return str(box.call("guest.vendors.copy", text=text))


@tool("screen", changes_screen=True)
def show_browser(box: Box) -> str:
    """Bring the browser to the front. It is only ever a part of a vendor's action."""
    return str(box.call("guest.vendors.show_browser", patience=200))


_PARTS = {each.name: each for each in (*vars(screen).values(), clipboard, show_browser) if isinstance(each, Tool)}


def _carry_out(box: Box, width: int | None, translate: Callable[[Plan], None]) -> Output:
    """The output has a picture only after a zoom. The session adds the screen to any other."""
    scale = Scale.of_picture(box.screen, width)
    plan = Plan(scale, tuple(box.call("guest.screen.pointer")))
    try:
        translate(plan)
        _check(box, plan.parts)
    except Refused as refusal:
        raise Refused(f"{refusal}. Nothing was done.") from None
    output = _perform(box, plan)
    return output._replace(picture=output.picture and scale.shrink(output.picture))


def _check(box: Box, parts: Sequence[Part]) -> None:
    for part in parts:
        _PARTS[part.tool].signature.check(part.arguments)
    keys = {part.arguments[name] for part in parts for name in part.arguments.keys() & {"keys", "hold"}}
    typed = {character for part in parts if part.tool == "type" for character in part.arguments["text"]}
    if keys or typed:
        box.call("guest.vendors.check_input", keys=sorted(keys), characters="".join(typed))


def _perform(box: Box, plan: Plan) -> Output:
    """Stops at the first part that the box refuses."""
    done: list[Part] = []
    last, news, ok = Output(""), "", True
    try:
        for part in plan.parts:
            last = _PARTS[part.tool].run(box, part.arguments)
            news = last.text or news
            done.append(part)
    except Refused as refusal:
        _let_go(box, done)
        news = f"{refusal}. Of {len(plan.parts)} parts, {len(done)} were done before this {part.tool}."
        last, ok = Output(""), False
    aims = [
        (part.arguments["x"], part.arguments["y"]) for part in done if "x" in part.arguments and part.tool != "zoom"
    ]
    text = "\n".join(filter(None, [*plan.said, news]))
    return Output(text, last.picture, next(iter(aims), None), ok, tuple(done))


def _let_go(box: Box, done: Sequence[Part]) -> None:
    """What would have released a key or a button may be among the parts that were not done."""
    for part in reversed(done):
        if part.tool in _RELEASES:
            release, what = _RELEASES[part.tool]
            with suppress(Refused):
                _PARTS[release].run(box, {what: part.arguments[what]})
