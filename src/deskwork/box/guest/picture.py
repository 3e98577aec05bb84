"""What is on the screen, read from the X server's framebuffer."""

import asyncio
import io
import struct
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image

from . import Refusal, Size, display, jpeg, png
from .desktop import FRAMEBUFFER
from .processes import until

_QUIET_SECONDS = 0.06
_DIALOG_QUIET_SECONDS = 0.25
"""GTK's file chooser looks at a typed name only after a pause of 0.15 s, and ignores Enter until then."""
_CHANGING_SECONDS = 1
_BUSY_SECONDS = 5
_panel_awaited = asyncio.Event()
_last_pixels = b""


@cache
def size() -> Size:
    """The screen's size, which never changes."""
    return Size(*struct.unpack(">2I", _read(16, bytearray(8))))


async def screenshot(region: list[int] | None = None) -> bytes:
    """A PNG of the screen, or of a region (left, top, right, bottom) enlarged to the screen's size."""
    if not _panel_awaited.is_set():  # The box is ready a moment before its panel is drawn.
        _panel_awaited.set()
        await until(lambda: display.use(lambda: any(window.panel for window in display.windows())), 5)
        await at_rest()
    if not region:
        return png.encode(_pixels(), size())
    image = Image.frombuffer("RGB", size(), _pixels(), "raw", "BGRX", 0, 1)
    image = image.crop((region[0], region[1], region[2], region[3]))
    scale = min(size().width / image.width, size().height / image.height, 8)
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    image.save(encoded := io.BytesIO(), "PNG", compress_level=1)
    return encoded.getvalue()


async def frame() -> bytes:
    """A JPEG of the screen, for the transcript: smaller than a PNG."""
    return jpeg.encode(_pixels(), size())


async def at_rest(front: display.Window | None = None) -> None:
    """Wait until the screen has stopped changing, and the program in front has stopped working."""
    began, pid = time.monotonic(), front.pid if front else 0
    quiet = _DIALOG_QUIET_SECONDS if front and front.dialog else _QUIET_SECONDS
    before, now, busy = b"", _pixels(), False
    while (now != before or busy) and time.monotonic() < began + (_BUSY_SECONDS if busy else _CHANGING_SECONDS):
        samples = []
        for _ in range(5):
            await asyncio.sleep(quiet / 5)
            samples.append(_is_running(pid))
        before, now, busy = now, _pixels(), sum(samples) > 1


def _is_running(pid: int) -> bool:
    """Whether any of its threads is at work."""
    with suppress(OSError, IndexError):
        statuses = (path.read_bytes() for path in Path(f"/proc/{pid}/task").glob("*/stat"))
        return any(status.rpartition(b")")[2].split()[0] in (b"R", b"D") for status in statuses)
    return False


def _pixels() -> bytes:
    """The same object for as long as the screen stays the same, since fresh memory costs more than a comparison."""
    global _last_pixels
    header = struct.unpack(">25I", _read(0, bytearray(100)))
    if _read(header[0] + 12 * header[19], _buffer()) != _last_pixels:
        _last_pixels = bytes(_buffer())
    return _last_pixels


@cache
def _buffer() -> bytearray:
    return bytearray(size().width * size().height * 4)


def _read(start: int, into: bytearray) -> bytearray:
    """From the framebuffer, which is an XWD file: its header, 12 bytes a colour, the pixels."""
    with suppress(OSError), FRAMEBUFFER.open("rb") as dump:
        dump.seek(start)
        if dump.readinto(into) == len(into):
            return into
    raise Refusal("the desktop is not running")
