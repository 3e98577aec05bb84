"""The X server: its windows and who has the focus. Xlib blocks, so all of this runs in one thread beside the loop."""

import asyncio
import itertools
import platform
import select
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

from Xlib import X, display, error
from Xlib.ext.randr import Rotate_0
from Xlib.protocol.event import ClientMessage

from . import Refusal

T = TypeVar("T")
_thread = ThreadPoolExecutor(1)
_pings = itertools.count(1)


class Window(NamedTuple):
    id: int
    title: str
    program: str
    pid: int
    box: tuple[int, int, int, int]
    minimised: bool
    panel: bool
    dialog: bool

    @property
    def office(self) -> bool:
        """Whether it is LibreOffice's."""
        return self.program.startswith(("libreoffice", "soffice"))


async def use(work: Callable[..., T], *arguments: Any) -> T:
    """Run one of the blocking functions of this module, `keyboard` or `mouse`."""
    try:
        return await asyncio.wait_for(asyncio.get_running_loop().run_in_executor(_thread, work, *arguments), 300)
    except (error.ConnectionClosedError, error.DisplayError, OSError):
        raise Refusal("the desktop is not running") from None


@cache
def server() -> Any:
    platform.uname().processor = ""  # type: ignore[misc]  # Or Xlib has a program run to find that out.
    connection = display.Display(":0")
    connection.set_error_handler(lambda *_: None)  # A window may close at any moment.
    return connection


def set_refresh_rate(hertz: int) -> None:
    """Programs draw their frames at the rate that the screen claims, and at 60 a second if it claims none."""
    screen, name = server().screen(), "deskwork"
    width, height, parts = screen.width_in_pixels, screen.height_in_pixels, screen.root.xrandr_get_screen_resources()
    timings = (width * height * hertz, width, width, width, 0, height, height, height)
    mode = screen.root.xrandr_create_mode((0, width, height, *timings, len(name), 0), name).mode
    server().xrandr_add_output_mode(parts.outputs[0], mode)
    server().xrandr_set_crtc_config(parts.crtcs[0], parts.config_timestamp, 0, 0, mode, Rotate_0, parts.outputs[:1])


def await_window_manager() -> None:
    """Return once it answers a request. A window that opens while it is still starting is never shown."""
    if not _manager_answers(100, ask_again=True):
        raise RuntimeError("the window manager did not start")


def _manager_answers(seconds: float, *, ask_again: bool = False) -> bool:
    """Ask about a window's frame, which it answers in its turn. One that is still starting may miss the question."""
    root, deadline = server().screen().root, time.monotonic() + seconds
    probe = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    question = ClientMessage(window=probe, client_type=_atom("_NET_REQUEST_FRAME_EXTENTS"), data=(32, [0] * 5))
    root.send_event(question, event_mask=X.SubstructureRedirectMask)
    while not (answer := _numbers(probe, "_NET_FRAME_EXTENTS")) and time.monotonic() < deadline:
        if ask_again:
            root.send_event(question, event_mask=X.SubstructureRedirectMask)
            server().flush()
        time.sleep(0.003 if ask_again else 0.001)
    probe.destroy()
    return bool(answer)


def windows() -> list[Window]:
    """From front to back."""
    found = []
    for number in reversed(_numbers(server().screen().root, "_NET_CLIENT_LIST_STACKING")):
        with suppress(error.XError):
            found.append(_describe(number))
    return found


def front() -> Window | None:
    return next((each for each in windows() if not (each.panel or each.minimised)), None)


def active() -> Window | None:
    """The window that has the focus."""
    with suppress(error.XError):
        return _describe(number) if (number := active_id()) else None
    return None


def active_id() -> int:
    return next(iter(_numbers(server().screen().root, "_NET_ACTIVE_WINDOW")), 0)


def activate(number: int) -> None:
    """Bring a window to the front, and wait until it has the focus."""
    if active_id() == number:
        return
    message = ClientMessage(window=number, client_type=_atom("_NET_ACTIVE_WINDOW"), data=(32, [2, 0, 0, 0, 0]))
    server().screen().root.send_event(message, event_mask=X.SubstructureRedirectMask)
    deadline = time.monotonic() + 2
    while active_id() != number and time.monotonic() < deadline:
        time.sleep(0.005)
    await_manager(2)


def await_manager(seconds: float = 10) -> None:
    """Wait until the window manager has taken its events: clicks pass through it, and a changed key keeps it busy.

    One that has gone is not waited for.
    """
    with suppress(error.XError):
        managers = _numbers(server().screen().root, "_NET_SUPPORTING_WM_CHECK")
        if managers and server().create_resource_object("window", managers[0]).get_geometry():
            _manager_answers(seconds)


def catch_up(seconds: float = 10) -> bool:
    """Wait until the focused program has taken all the input sent so far: it answers a ping only then.

    False if it has not done so in time.
    """
    await_manager(seconds)
    root, deadline, in_time = server().screen().root, time.monotonic() + seconds, True
    root.change_attributes(event_mask=X.SubstructureNotifyMask)
    with suppress(error.XError):
        number = active_id()
        window = server().create_resource_object("window", number)
        if number and _atom("_NET_WM_PING") in _numbers(window, "WM_PROTOCOLS"):
            ping = [_atom("_NET_WM_PING"), next(_pings), number, 0, 0]
            window.send_event(ClientMessage(window=number, client_type=_atom("WM_PROTOCOLS"), data=(32, ping)))
            while _in_front(number) and not _answered(ping) and (in_time := time.monotonic() < deadline):
                select.select([server()], [], [], 0.02)
    root.change_attributes(event_mask=0)
    server().sync()
    return in_time


def _in_front(number: int) -> bool:
    """The last window to close is still named as the active one."""
    return active_id() == number and number in _numbers(server().screen().root, "_NET_CLIENT_LIST")


def _answered(ping: list[int]) -> bool:
    events = [server().next_event() for _ in range(server().pending_events())]
    return any(event.type == X.ClientMessage and list(event.data[1][:2]) == ping[:2] for event in events)


def _describe(number: int) -> Window:
    window = server().create_resource_object("window", number)
    title = window.get_full_property(_atom("_NET_WM_NAME"), X.AnyPropertyType)
    size, corner = window.get_geometry(), server().screen().root.translate_coords(window, 0, 0)
    kinds = _numbers(window, "_NET_WM_WINDOW_TYPE")
    return Window(
        id=number,
        title=bytes(title.value).decode(errors="replace") if title else "",
        program=(window.get_wm_class() or ("", ""))[1].lower(),
        pid=next(iter(_numbers(window, "_NET_WM_PID")), 0),
        box=(corner.x, corner.y, size.width, size.height),
        minimised=_atom("_NET_WM_STATE_HIDDEN") in _numbers(window, "_NET_WM_STATE"),
        panel=_atom("_NET_WM_WINDOW_TYPE_DOCK") in kinds,
        dialog=_atom("_NET_WM_WINDOW_TYPE_DIALOG") in kinds,
    )


def _numbers(window: Any, name: str) -> list[int]:
    found = window.get_full_property(_atom(name), X.AnyPropertyType)
    return list(found.value) if found else []


def _atom(name: str) -> int:
    return int(server().get_atom(name))
