"""What vendors' actions need beside the screen tools."""

import os
import subprocess
import tempfile

from . import Refusal, display, keyboard, screen
from .keymap import symbol_of
from .processes import Child


async def check_input(keys: list[str], characters: str) -> None:
    """Refuse a key that has no such name, or a character that cannot be typed, without pressing anything."""
    for each in keys:
        await display.use(keyboard.understood, each)
    for character in set(characters) - set("\t\r\n"):
        symbol_of(character)


async def copy(text: str) -> str:
    """Put text on the clipboard. xclip returns once it owns it, and leaves a process that hands the text out."""
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.flush()
        os.lseek(file.fileno(), 0, os.SEEK_SET)
        child = Child(["xclip", "-selection", "clipboard"], stdio=(file.fileno(), *[subprocess.DEVNULL] * 2))
        if await child.wait(30) != 0:
            raise Refusal("the text could not be put on the clipboard")
    return await screen.settled()


async def show_browser() -> str:
    """Bring the browser to the front, and start it if it has no window."""
    windows = [window for window in await display.use(display.windows) if "chromium" in window.program]
    if not windows:
        return await screen.launch("chromium")
    await display.use(display.activate, windows[0].id)
    return await screen.settled()
