"""The screen route: what a person has, a picture, a mouse and a keyboard, and the desktop's accessibility tree."""

import re
from typing import Annotated, Literal

from pydantic import Field

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.tools.declaration import Output, tool
from deskwork.tools.listing import Page, Search, Wait, listing

X = Annotated[int, Field(ge=0)]
Y = Annotated[int, Field(ge=0)]
_APPS = "chromium, calculator, files, terminal, editor, viewer, writer, calc, impress, or one that the task names."
App = Annotated[str, Field(max_length=100, description=_APPS)]
Hold = Annotated[str, Field(max_length=1000, description="Keys to hold meanwhile, such as shift or ctrl.")]
Keys = Annotated[str, Field(max_length=1000)]
Button = Literal["left", "middle", "right", "back", "forward"]
_MOST_SECONDS = 100
_MOST_POINTS = 500


@tool("screen")
def screenshot(box: Box) -> Output:
    """A picture of the screen, {screen} pixels. Coordinates count from its top left corner."""
    return Output("", box.call("guest.picture.screenshot"))


@tool("screen")
def zoom(box: Box, x: X, y: Y, width: Annotated[int, Field(ge=4)], height: Annotated[int, Field(ge=4)]) -> Output:
    """An enlarged picture of the region whose top left corner is at x, y. Other tools still take the whole screen's
    coordinates."""
    region = [x, y, min(x + width, box.screen.width), min(y + height, box.screen.height)]
    return Output("", box.call("guest.picture.screenshot", region=region))


@tool("screen")
def read_screen(box: Box, page: Page = 1, search: Search = "", wait: Wait = 0) -> str:
    """The accessibility tree of the desktop, front window first. Each element has an id for click, and the
    coordinates of its middle."""
    return listing(lambda: box.call("guest.widgets.tree", patience=300), page, search, wait, headed=False)


@tool("screen", changes_screen=True)
def click(
    box: Box,
    x: X | None = None,
    y: Y | None = None,
    id: Annotated[str, Field(description="An element from read_screen, in place of x and y.")] = "",
    button: Button = "left",
    count: Annotated[int, Field(ge=0, le=3, description="2 for a double click, 0 only to move the pointer.")] = 1,
    hold: Hold = "",
) -> Output:
    """Click at a point, on an element, or with neither where the pointer is."""
    if (id and (x, y) != (None, None)) or (x is None) != (y is None):
        raise Refused("click takes x and y, or an id from read_screen")
    x, y = box.call("guest.widgets.locate", id=id) if id else _point(box, x, y)
    return Output(box.call("guest.screen.click", x=x, y=y, button=button, count=count, hold=hold), point=(x, y))


@tool("screen", changes_screen=True)
def drag(
    box: Box,
    *,
    x: X | None = None,
    y: Y | None = None,
    to_x: X,
    to_y: Y,
    via: Annotated[str, Field(description="Points to pass through on the way, as in `300,200 340,260`.")] = "",
    button: Button = "left",
    hold: Hold = "",
) -> Output:
    """Press a button at x, y or where the pointer is, move to to_x, to_y, and let go."""
    path = [_point(box, x, y), *_points(box, via), (to_x, to_y)]
    return Output(box.call("guest.screen.drag", patience=700, path=path, button=button, hold=hold), point=path[0])


@tool("screen", changes_screen=True)
def scroll(
    box: Box,
    x: X | None = None,
    y: Y | None = None,
    direction: Literal["up", "down", "left", "right"] = "down",
    amount: Annotated[int, Field(ge=1, le=100, description="Notches of the wheel.")] = 3,
    hold: Hold = "",
    at_pointer: Annotated[bool, Field(description="Scroll where the pointer is, in place of x and y.")] = False,
) -> Output:
    """Turn the mouse wheel at a point, by default the middle of the screen."""
    if at_pointer and (x, y) != (None, None):
        raise Refused("scroll takes x and y, or at_pointer")
    middle_x, middle_y = _point(box, None, None) if at_pointer else (box.screen.width // 2, box.screen.height // 2)
    x, y = middle_x if x is None else x, middle_y if y is None else y
    done = box.call("guest.screen.scroll", x=x, y=y, direction=direction, amount=amount, hold=hold)
    return Output(done, point=(x, y))


@tool("screen", changes_screen=True)
def mouse_down(box: Box, x: X | None = None, y: Y | None = None, button: Button = "left") -> Output:
    """Press a button at a point or where the pointer is, and keep it down until mouse_up."""
    x, y = _point(box, x, y)
    return Output(box.call("guest.screen.set_button", x=x, y=y, button=button, down=True), point=(x, y))


@tool("screen", changes_screen=True)
def mouse_up(box: Box, x: X | None = None, y: Y | None = None, button: Button = "left") -> Output:
    """Let go of a button, at a point or where the pointer is."""
    x, y = _point(box, x, y)
    return Output(box.call("guest.screen.set_button", x=x, y=y, button=button, down=False), point=(x, y))


@tool("screen")
def pointer(box: Box) -> Output:
    """Where the pointer is, and which keys and buttons are being held."""
    return Output(box.call("guest.screen.describe_pointer"), point=_point(box, None, None))


@tool("screen", changes_screen=True)
def type_(box: Box, text: Annotated[str, Field(max_length=10_000)]) -> str:
    """Type any text where the focus is. A line break presses Enter, and a tab presses Tab."""
    return str(box.call("guest.screen.type_text", patience=_patience(text), text=text))


@tool("screen", changes_screen=True)
def key(
    box: Box,
    keys: Keys,
    seconds: Annotated[float, Field(ge=0, le=_MOST_SECONDS, description="How long to hold each press.")] = 0,
) -> str:
    """Press keys, such as Enter or ctrl+s. Spaces separate presses: `Down Down Enter`."""
    if seconds * len(keys.replace(" + ", "+").split()) > _MOST_SECONDS:
        raise Refused(f"one call holds keys for at most {_MOST_SECONDS} seconds in all")
    return str(box.call("guest.screen.press", patience=_patience(keys), keys=keys, seconds=seconds))


@tool("screen", changes_screen=True)
def key_down(box: Box, keys: Keys) -> str:
    """Press keys, such as shift or ctrl+alt, and keep them down through other actions until key_up."""
    return str(box.call("guest.screen.set_keys", keys=keys, down=True))


@tool("screen", changes_screen=True)
def key_up(box: Box, keys: Keys) -> str:
    """Let go of keys that key_down pressed."""
    return str(box.call("guest.screen.set_keys", keys=keys, down=False))


@tool("screen", changes_screen=True)
def wait(box: Box, seconds: Annotated[float, Field(ge=0, le=_MOST_SECONDS)] = 1) -> str:
    """Do nothing for a time. Other actions already wait for their own effect."""
    return str(box.call("guest.screen.wait", patience=seconds + 120, seconds=seconds))


@tool("screen", changes_screen=True)
def launch(box: Box, app: App, path: Annotated[str, Field(description="A file or folder to open.")] = "") -> str:
    """Start an app and wait for its window. writer, calc and impress are LibreOffice; viewer shows pictures."""
    return str(box.call("guest.screen.launch", app=app, path=path))


def _patience(keys: str) -> float:
    """Each key may wait for a slow program."""
    return 400 + 5 * len(keys)


def _point(box: Box, x: int | None, y: int | None) -> tuple[int, int]:
    """The point that is given, or else the pointer's."""
    if x is None and y is None:
        x, y = box.call("guest.screen.pointer")
    if x is None or y is None:
        raise Refused("give both x and y, or neither to act where the pointer is")
    return x, y


def _points(box: Box, text: str) -> list[tuple[int, int]]:
    pairs = [re.fullmatch(r"([0-9]{1,6}),([0-9]{1,6})", word) for word in text.replace(", ", ",").split()]
    points = [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
    if len(points) < len(pairs) or len(points) > _MOST_POINTS:
        raise Refused(f"via: give up to {_MOST_POINTS} points, as in `300,200 340,260`")
    width, height = box.screen
    for x, y in points:
        if x >= width or y >= height:
            raise Refused(f"via: {x},{y} is off the screen, which is {width} by {height} pixels")
    return points
