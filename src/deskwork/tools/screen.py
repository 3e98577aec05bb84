"""The screen route: what a person has, a picture, a mouse and a keyboard, and the desktop's accessibility tree."""

from typing import Annotated, Literal

from pydantic import Field

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.box.guest import HEIGHT, WIDTH
from deskwork.tools.declaration import Output, tool
from deskwork.tools.listing import Page, Search, Wait, listing

X = Annotated[int, Field(ge=0, lt=WIDTH)]
Y = Annotated[int, Field(ge=0, lt=HEIGHT)]
Hold = Annotated[str, Field(description="Keys to hold meanwhile, such as shift or ctrl.")]
_APPS = "chromium, calculator, files, terminal, editor, viewer, writer, calc, impress, or one that the task names."
App = Annotated[str, Field(max_length=100, description=_APPS)]


@tool("screen")
def screenshot(box: Box) -> Output:
    """A picture of the screen, 1280 by 800 pixels. Coordinates count from its top left corner."""
    return Output("", box.call("guest.picture.screenshot"))


@tool("screen")
def zoom(box: Box, x: X, y: Y, width: Annotated[int, Field(ge=4)], height: Annotated[int, Field(ge=4)]) -> Output:
    """An enlarged picture of the region whose top left corner is at x, y. Other tools still take the whole screen's
    coordinates."""
    region = [x, y, min(x + width, WIDTH), min(y + height, HEIGHT)]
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
    button: Literal["left", "middle", "right"] = "left",
    count: Annotated[int, Field(ge=0, le=3, description="2 for a double click, 0 only to move the pointer.")] = 1,
    hold: Hold = "",
) -> Output:
    """Click at a point, or on an element."""
    if id and x is None and y is None:
        x, y = box.call("guest.widgets.locate", id=id)
    elif id or x is None or y is None:
        raise Refused("click takes x and y, or an id from read_screen")
    return Output(box.call("guest.screen.click", x=x, y=y, button=button, count=count, hold=hold), point=(x, y))


@tool("screen", changes_screen=True)
def drag(box: Box, x: X, y: Y, to_x: X, to_y: Y, hold: Hold = "") -> Output:
    """Press the left button at x, y, move to to_x, to_y, and let go."""
    return Output(box.call("guest.screen.drag", x=x, y=y, to_x=to_x, to_y=to_y, hold=hold), point=(x, y))


@tool("screen", changes_screen=True)
def scroll(
    box: Box,
    x: X = WIDTH // 2,
    y: Y = HEIGHT // 2,
    direction: Literal["up", "down", "left", "right"] = "down",
    amount: Annotated[int, Field(ge=1, le=100, description="Notches of the wheel.")] = 3,
) -> Output:
    """Turn the mouse wheel at a point."""
    return Output(box.call("guest.screen.scroll", x=x, y=y, direction=direction, amount=amount), point=(x, y))


@tool("screen", changes_screen=True)
def type_(box: Box, text: Annotated[str, Field(max_length=10_000)]) -> str:
    """Type any text where the focus is. A line break presses Enter, and a tab presses Tab."""
    return str(box.call("guest.screen.type_text", patience=400, text=text))


@tool("screen", changes_screen=True)
def key(box: Box, keys: Annotated[str, Field(max_length=1000)]) -> str:
    """Press keys, such as Enter or ctrl+s. Spaces separate presses: `Down Down Enter`."""
    return str(box.call("guest.screen.press", patience=400, keys=keys))


@tool("screen", changes_screen=True)
def launch(box: Box, app: App, path: Annotated[str, Field(description="A file or folder to open.")] = "") -> str:
    """Start an app and wait for its window. writer, calc and impress are LibreOffice; viewer shows pictures."""
    return str(box.call("guest.screen.launch", app=app, path=path))
