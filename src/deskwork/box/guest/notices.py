"""The desktop's notification. It lies over the panel's free end, so it hides no window, and clicks pass through."""

from typing import Any

from PIL import Image, ImageDraw, ImageFont
from Xlib import X
from Xlib.ext import shape

from . import display

_WIDTH, _HEIGHT = 440, 36
_FONTS = "/usr/share/fonts/truetype/dejavu/DejaVuSans"
shown: list[str] = []
"""Each a heading, a colon and a text."""
_windows: list[Any] = []


async def show(notices: list[str]) -> None:
    """Show these in place of those before. It stays until it is replaced, so no one is too slow for it."""
    shown[:] = notices
    await display.use(_draw, notices)


def _draw(notices: list[str]) -> None:
    screen = display.server().screen()
    while _windows:
        _windows.pop().destroy()
    if notices:
        paint = screen.root.create_pixmap(_WIDTH, _HEIGHT, screen.root_depth)
        paint.put_pil_image(pen := paint.create_gc(), 0, 0, _picture(notices))
        place = screen.width_in_pixels - _WIDTH, screen.height_in_pixels - _HEIGHT, _WIDTH, _HEIGHT
        window = screen.root.create_window(*place, 0, X.CopyFromParent, background_pixmap=paint, override_redirect=True)
        window.shape_rectangles(shape.SO.Set, shape.SK.Input, X.Unsorted, 0, 0, [])
        window.map()
        _windows.append(window)
        pen.free()
        paint.free()
    display.server().sync()


def _picture(notices: list[str]) -> Image.Image:
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), "#ffd54a")
    pen, (heading, _, text) = ImageDraw.Draw(picture), notices[-1].partition(": ")
    pen.rectangle((8, 9, 34, 27), fill="white", outline="black", width=2)
    pen.line((9, 10, 21, 20, 33, 10), fill="black", width=2)
    more = f" (and {len(notices) - 1} more)" if notices[1:] else ""
    pen.text((44, 2), heading + more, fill="black", font=ImageFont.truetype(f"{_FONTS}-Bold.ttf", 13))
    pen.text((44, 18), text, fill="black", font=ImageFont.truetype(f"{_FONTS}.ttf", 13))
    return picture
