"""A smooth drawing surface, 100 units wide. Points are given flat: x, y, x, y and so on."""

import hashlib
import io
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

_SUPERSAMPLING = 3


class Picture(ABC):
    """A frozen dataclass that says what to draw. Equal descriptions give equal bytes."""

    size: ClassVar[tuple[int, int]]
    """In pixels."""

    @abstractmethod
    def draw(self, canvas: "Canvas") -> None: ...

    def png(self) -> bytes:
        return _render(self)

    @property
    def path(self) -> str:
        """Where a site serves it. The name says nothing of what it shows."""
        return f"/media/{hashlib.sha256(repr(self).encode()).hexdigest()[:16]}.png"


@lru_cache(maxsize=128)
def _render(picture: Picture) -> bytes:
    canvas = Canvas(*picture.size)
    picture.draw(canvas)
    return canvas.png()


@lru_cache(maxsize=16)
def _font(pixels: float) -> "FreeTypeFont | ImageFont":
    from PIL.ImageFont import load_default

    return load_default(pixels)


def mix(first: str, second: str, share: float) -> str:
    """The colour `share` of the way from one #rrggbb to another."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def smooth(points: Sequence[float], *, closed: bool = False) -> list[float]:
    """A Catmull-Rom curve through the points."""
    knots = [complex(x, y) for x, y in zip(points[::2], points[1::2], strict=True)]
    knots = [knots[-1], *knots, *knots[:2]] if closed else [knots[0], *knots, knots[-1]]
    curve: list[float] = []
    for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:], strict=False):
        for t in (step / 10 for step in range(11)):
            at = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            curve += (at.real, at.imag)
    return curve


def polar(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    """The point at this distance and bearing (clockwise from up), rounded so that every machine's sine agrees."""
    angle = math.radians(degrees)
    return round(x + radius * math.sin(angle), 4), round(y - radius * math.cos(angle), 4)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        from PIL import Image, ImageDraw

        self._image = Image.new("RGB", (width * _SUPERSAMPLING, height * _SUPERSAMPLING), "white")
        self._pen = ImageDraw.Draw(self._image)
        self._left, self._top, self._unit = 0.0, 0.0, self._image.width / 100

    @contextmanager
    def within(self, left: float, top: float, width: float) -> Iterator[None]:
        """Draw as if this part were the whole canvas."""
        outer = self._left, self._top, self._unit
        (self._left, self._top), self._unit = self._place((left, top))[0], self._unit * width / 100
        yield
        self._left, self._top, self._unit = outer

    def rect(self, colour: str, left: float, top: float, width: float, height: float) -> None:
        self._pen.rectangle(self._place((left, top, left + width, top + height)), colour)

    def oval(self, colour: str, x: float, y: float, radius: float, upright_radius: float | None = None) -> None:
        upright = upright_radius or radius
        self._pen.ellipse(self._place((x - radius, y - upright, x + radius, y + upright)), colour)

    def polygon(self, colour: str, *points: float) -> None:
        self._pen.polygon(self._place(points), colour)

    def blob(self, colour: str, *points: float) -> None:
        self.polygon(colour, *smooth(points, closed=True))

    def line(self, colour: str, width: float, *points: float) -> None:
        self._pen.line(self._place(points), colour, max(1, round(width * self._unit)))
        for x, y in zip(points[::2], points[1::2], strict=True):
            self.oval(colour, x, y, width / 2)

    def curve(self, colour: str, width: float, *points: float) -> None:
        self.line(colour, width, *smooth(points))

    def fade(self, upper: str, lower: str, top: float, height: float) -> None:
        for band in range(80):
            self.rect(mix(upper, lower, band / 79), 0, top + height * band / 80, 100, height / 80)

    def text(self, colour: str, words: str, x: float, y: float, size: float, room: float, anchor: str = "mm") -> None:
        """Bold ASCII lettering in Pillow's own font, shrunk to fit `room`."""
        pixels = size * self._unit
        pixels *= min(1, room * self._unit / max(1, _font(pixels).getlength(words)))
        font = _font(pixels)
        self._pen.text(self._place((x, y))[0], words, colour, font, anchor, stroke_width=round(pixels / 45))

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SUPERSAMPLING).save(file, "PNG")
        return file.getvalue()

    def _place(self, points: Sequence[float]) -> list[tuple[float, float]]:
        pairs = zip(points[::2], points[1::2], strict=True)
        return [(self._left + x * self._unit, self._top + y * self._unit) for x, y in pairs]
