"""Most of the screen stays the same from one picture to the next, so it is compressed in bands, and those are kept."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PIL import Image

from . import Size

ROWS = 16
T = TypeVar("T")


class Bands(Generic[T]):
    """`compress` is given each band that differs from the last picture's."""

    def __init__(self, compress: Callable[[Image.Image], T]) -> None:
        self._compress = compress
        self._pixels, self._size = b"", Size(0, 0)
        self._compressed: dict[int, T] = {}

    def of(self, pixels: bytes, size: Size) -> list[T]:
        """The compressed bands from top to bottom, of a picture with the framebuffer's four bytes a pixel."""
        before, length, found = memoryview(self._pixels), size.width * 4 * ROWS, {}
        for start in range(0, len(pixels), length):
            if size == self._size and (
                pixels is self._pixels or pixels.startswith(before[start : start + length], start)
            ):
                found[start] = self._compressed[start]
            else:
                band = pixels[start : start + length]
                shape = size.width, len(band) // 4 // size.width
                found[start] = self._compress(Image.frombuffer("RGB", shape, band, "raw", "BGRX", 0, 1))
        self._pixels, self._size, self._compressed = pixels, size, found
        return list(found.values())
