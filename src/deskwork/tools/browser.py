"""The browser route: the Chromium on the screen, by element instead of by pixel."""

from typing import Annotated, Any, Literal

from pydantic import Field

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.tools.declaration import Output, tool
from deskwork.tools.faults import clipped, writable
from deskwork.tools.listing import Page, Search, Wait, listing
from deskwork.tools.transcript import Target

Id = Annotated[str, Field(description="An element from read_page, such as e12.")]
Direction = Literal["up", "down", "left", "right", "top", "bottom"]


def _call(box: Box, function: str, /, **arguments: object) -> Any:
    return box.call(f"guest.browser.{function}", patience=400, **arguments)


def _on_element(box: Box, function: str, /, **arguments: object) -> Output:
    """Run an action that may name an element, which is then recorded whether or not the action is refused."""
    done = _call(box, function, **arguments)
    if not (element := done.get("element")):
        return Output(done["text"])
    return Output(
        done["text"] if done["ok"] else clipped(done["text"]),
        ok=done["ok"],
        point=done["point"],
        element=Target(role=element["role"], name=writable(element["name"]), box=element["box"]),
        element_screen=_call(box, "targets.screen") if done["pictured"] else None,
    )


@tool("browser", changes_screen=True)
def navigate(box: Box, url: str) -> str:
    """Load an address in the front tab. The browser starts if it is not running."""
    return str(_call(box, "navigation.navigate", url=url))


@tool("browser", changes_screen=True)
def back(box: Box) -> str:
    """Go back one page."""
    return str(_call(box, "navigation.back"))


@tool("browser", changes_screen=True)
def tabs(box: Box, action: Literal["list", "new", "switch", "close"] = "list", tab: str = "", url: str = "") -> str:
    """List the tabs, pop-ups included; open a new one at url; or switch to or close a tab, such as t2."""
    if (url and action != "new") or (tab and action in ("list", "new")):
        raise Refused("url goes with action=new, and tab with action=switch or action=close")
    return str(_call(box, "navigation.tabs", action=action, tab=tab, url=url))


@tool("browser")
def read_page(box: Box, page: Page = 1, search: Search = "", wait: Wait = 0) -> str:
    """The accessibility tree of the whole page, with frames and shadow DOM. An element keeps its id as long as it
    exists."""
    return listing(lambda: _call(box, "reading.tree"), page, search, wait, headed=True)


@tool("browser")
def page_text(box: Box, page: Page = 1, search: Search = "", wait: Wait = 0) -> str:
    """The text of the whole page, without ids: shorter than read_page."""
    return listing(lambda: _call(box, "reading.text"), page, search, wait, headed=True)


@tool("browser", changes_screen=True)
def page_click(box: Box, id: Id, count: Annotated[int, Field(ge=0, le=2, description="0 only hovers.")] = 1) -> Output:
    """Click an element of the page."""
    return _on_element(box, "clicking.click", id=id, count=count)


@tool("browser", changes_screen=True)
def fill(
    box: Box, id: Id, text: str, submit: Annotated[bool, Field(description="Then press Enter.")] = False
) -> Output:
    """Replace the text of a field. Dates are written as 2031-12-24."""
    return _on_element(box, "filling.fill", id=id, text=text, submit=submit)


@tool("browser", changes_screen=True)
def select(box: Box, id: Id, option: str | list[str]) -> Output:
    """Choose an option of a drop-down list by its label, or several where the list allows it."""
    return _on_element(box, "selecting.select", id=id, options=[option] if isinstance(option, str) else option)


@tool("browser", changes_screen=True)
def page_key(box: Box, keys: Annotated[str, Field(max_length=1000)]) -> str:
    """Press keys in the page, such as Enter, Esc or ctrl+a."""
    return str(_call(box, "pressing.press", keys=keys))


@tool("browser", changes_screen=True)
def page_scroll(box: Box, to: Direction | None = None, id: Id = "") -> Output:
    """Scroll the page, down by default. Some pages load more only then. With id alone, bring that element into view;
    with id and to, scroll the list or panel that holds it."""
    return _on_element(box, "scrolling.scroll", id=id, to=to)


@tool("browser", changes_screen=True)
def dialog(box: Box, accept: bool = True, text: str | None = None) -> str:
    """Answer an alert, confirm, prompt, print, permission or sign-in dialog. text is for a prompt, or is
    name:password."""
    return str(_call(box, "dialogs.answer", accept=accept, text=text))


@tool("browser", changes_screen=True)
def upload(box: Box, id: Id, path: str | list[str]) -> Output:
    """Give files in the box to a file field, a button that asks for one, or a place to drop them."""
    return _on_element(box, "uploads.upload", id=id, paths=[path] if isinstance(path, str) else path)


@tool("browser", changes_screen=True)
def download(box: Box, id: Id = "", url: str = "") -> Output:
    """Save a picture, a link's target or an address to ~/Downloads, and get its path."""
    if bool(id) == bool(url):
        raise Refused("download takes an id or a url")
    return _on_element(box, "downloads.download", id=id, url=url)
