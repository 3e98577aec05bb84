"""The box as a model meets it: the tools that suit what it may see, in the coordinates in which it points."""

import copy
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deskwork.agents.model.settings import Observe
from deskwork.client import AttemptOver, Message
from deskwork.tasks.task import Route
from deskwork.tools.catalogue import TOOLS
from deskwork.tools.scale import GRID, Scale
from deskwork.tools.session import Session
from deskwork.tools.vendors.tools import VENDOR_TOOLS

TREES: dict[Route, str] = {"screen": "read_screen", "browser": "read_page"}
_WITHHELD: dict[Observe, set[str]] = {
    "tree": {"screenshot", "zoom"},
    # With the trees go the tools that need an id from one.
    "screenshot": {*TREES.values(), "page_text", "page_click", "fill", "select", "upload"},
    "both": set(),
}
_BESIDE_NATIVE = {"computer", "launch", "read_screen"}
_AXES = {"x": 0, "to_x": 0, "width": 0, "y": 1, "to_y": 1, "height": 1}
_PLACES = {"read_screen": re.compile(r"(?<= at )(\d+),(\d+)$", re.MULTILINE), "pointer": re.compile(r"(\d+),(\d+)")}
_POINT = re.compile(r"(\d{1,9}), ?(\d{1,9})")
_TAB = re.compile(r"^Tab \w+: ", re.MULTILINE)
_FAILED_COMMAND = re.compile(r"^\[(exit status \d+|timed out after .*)\]\Z", re.MULTILINE)


class Effect(NamedTuple):
    text: str
    ok: bool = True
    picture: bytes | None = None
    refused: bool = False
    """Whether nothing was done. A command that ran and failed is not ok, and is not refused either."""
    is_a_look: bool = False
    """Whether the picture was asked for, and is not just the screen after a vendor's action."""
    parts: tuple[str, ...] = ()
    """The screen tools that a vendor's action came to."""


class Sight(NamedTuple):
    tree: str = ""
    picture: bytes | None = None


class Manner(NamedTuple):
    """How a model points and acts."""

    grid: bool = False
    """Whether its coordinates are on a grid of 0 to 999, and not the picture's pixels."""
    actions: Literal["tools", "native", "any"] = "tools"
    """With deskwork's screen tools, with its provider's computer tool in their place, or as it likes."""


class View:
    """Every method raises AttemptOver once the attempt has ended."""

    def __init__(self, session: Session, observe: Observe, width: int | None, manner: Manner) -> None:
        self.session, self.observe, self.scale = session, observe, Scale.of_picture(session.box.screen, width)
        self._desktop: Route | None = "screen" if "screen" in session.routes else None
        self.focus: Route | None = self._desktop
        """The route whose tree is shown. To read a page would start the browser, which would change the agent's work,
        so it is the browser's only while the last action shows that one is running."""
        self._described = session.handle({"list": True})["tools"]
        self._screen: bytes | None = None
        """The picture of the whole screen that the last action gave, if it did."""
        self.adopt(manner)

    def adopt(self, manner: Manner) -> None:
        """From now on, offer the tools and take the coordinates of a model with this manner."""
        self.manner, self.frame = manner, Scale(self.scale.screen, GRID) if manner.grid else self.scale
        self.tools = {each["name"]: self._adapted(each) for each in self._described if self._offers(each)}

    def look(self) -> Sight:
        picture = self._screen
        with self.session.turn("observer"):
            tree = self.perform(TREES[self.focus], {}).text if self.focus and self.observe != "screenshot" else ""
            return Sight(tree, None if self.observe == "tree" else picture or self.perform("screenshot", {}).picture)

    def act(self, name: str, arguments: Any) -> Effect:
        """Use a tool as the model named it."""
        try:
            placed = self.on_screen(name, arguments)
        except ValueError as error:
            return self.settle(name, arguments, str(error), ok=False)
        return self.perform(name, placed)

    def on_screen(self, name: str, arguments: Any) -> dict[str, Any]:
        """The arguments in the screen's own coordinates. A ValueError has words for the model."""
        if name in VENDOR_TOOLS and not self._desktop:
            raise ValueError(f"{name} is on the screen route, which this run withholds")
        if name not in self.tools:
            raise ValueError(f"there is no tool {name!r}: use one of those that you were given")
        if not isinstance(arguments, dict):
            raise ValueError(f"the arguments of {name} must be one JSON object, and these could not be read as one")
        if name in VENDOR_TOOLS:  # It converts them itself.
            return arguments | (
                {} if self.scale.size == self.scale.screen else {"screenshot_width": self.scale.size[0]}
            )
        known = self.tools[name]["schema"]["properties"]
        # Many models write null for an argument that they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None}
        return given | _converted({key: given[key] for key in given if key in known}, self._placed)

    def in_picture(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The other way, to tell the model of an action that it did not ask for."""
        return arguments | _converted(arguments, self._framed)

    def perform(self, name: str, arguments: dict[str, Any]) -> Effect:
        """Use a tool, with the screen's own coordinates."""
        reply = _unless_over(self.session.handle({"tool": name, "arguments": arguments}))
        text, ok, parts = reply["text"], reply["ok"], tuple(reply.get("parts", ()))
        if ok and may_change_screen(name):
            in_page = TOOLS[name].route == "browser" and (name == "download" or _TAB.search(text))
            self.focus = "browser" if in_page else self._desktop
        if name in _PLACES:
            text = _PLACES[name].sub(lambda at: f"{self._framed('x', at[1])},{self._framed('y', at[2])}", text)
        shown = reply["image"] and self.observe != "tree"
        picture = self.scale.shrink(Path(reply["image"]).read_bytes()) if shown else None
        is_a_look = bool(picture) and (name not in VENDOR_TOOLS or (ok and parts[-1:] == ("zoom",)))
        self._screen = None if is_a_look else picture
        succeeded = ok and not (name == "shell" and _FAILED_COMMAND.search(text))
        return Effect(text, succeeded, picture, not ok and not parts, is_a_look, parts)

    def settle(self, name: str, arguments: Any, text: str, ok: bool = True) -> Effect:
        """Record a call that the box has no part in."""
        self._screen = None
        return Effect(_unless_over(self.session.settle(name, arguments, text, ok))["text"], ok, refused=not ok)

    def _offers(self, tool: dict[str, Any]) -> bool:
        if tool["name"] in _WITHHELD[self.observe]:
            return False
        if self.manner.actions == "native":
            return tool["route"] != "screen" or tool["name"] in _BESIDE_NATIVE
        return self.manner.actions == "any" or tool["name"] not in VENDOR_TOOLS

    def _framed(self, key: str, value: Any) -> Any:
        return self.frame.to_frame(int(value), _AXES[key]) if str(value).isdecimal() else value

    def _placed(self, key: str, value: Any) -> int:
        axis, size = _AXES[key], self.frame.size
        try:
            number = round(float(str(value)))
        except (ValueError, OverflowError):
            raise ValueError(f"{key}: give one number") from None
        if key in ("width", "height"):
            return round(min(max(number, 0), size[axis]) * self.frame.screen[axis] / size[axis])
        if not 0 <= number < size[axis]:
            raise ValueError(f"{key}: {number} is off the screen, which is {self.frame.describe()}")
        return self.frame.to_screen(number, axis)

    def _adapted(self, tool: dict[str, Any]) -> dict[str, Any]:
        tool, (width, height) = copy.deepcopy(tool), self.frame.screen
        tool["description"] = tool["description"].replace(f"{width} by {height} pixels", self.frame.describe())
        arguments = tool["schema"]["properties"]
        arguments.pop("screenshot_width", None)
        if self.observe == "screenshot":
            arguments.pop("id", None)
        for key in arguments.keys() & _AXES.keys() - {"width", "height"}:
            arguments[key] = {"type": "integer", "minimum": 0, "maximum": self.frame.size[_AXES[key]] - 1}
        return tool


def _converted(arguments: dict[str, Any], convert: Callable[[str, Any], Any]) -> dict[str, Any]:
    """Those of the arguments that hold coordinates."""
    found = {key: convert(key, value) for key, value in arguments.items() if key in _AXES}
    if isinstance(via := arguments.get("via"), str):
        found["via"] = _POINT.sub(lambda point: f"{convert('x', point[1])},{convert('y', point[2])}", via)
    return found


def may_change_screen(name: str) -> bool:
    return name == "shell" or (name in TOOLS and TOOLS[name].changes_screen)


def _unless_over(reply: Message) -> Message:
    if "over" in reply:
        raise AttemptOver(reply["over"])
    return reply
