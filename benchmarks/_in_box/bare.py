"""Runs in the box: a click and a picture with nothing around them."""

import time

from guest.desktop import FRAMEBUFFER
from guest.processes import Child


async def click_and_grab(x: int, y: int) -> float:
    """Click with xdotool and read the screen's raw pixels, which stay in the box. Returns the seconds that took."""
    started = time.perf_counter()
    if await Child(["xdotool", "mousemove", str(x), str(y), "click", "1"]).wait():
        raise RuntimeError("xdotool failed")
    FRAMEBUFFER.read_bytes()
    return time.perf_counter() - started
