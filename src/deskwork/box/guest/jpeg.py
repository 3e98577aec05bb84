"""The screen as a JPEG, put together from its bands. Each is one row of blocks, and restart markers join them."""

import io
import math
import struct

from PIL import Image

from . import Size
from .bands import ROWS, Bands

_FRAME, _SCAN, _RESTART_INTERVAL, _END = b"\xff\xc0", b"\xff\xda", b"\xff\xdd", b"\xff\xd9"
_FIRST_RESTART = 0xD0
_SCAN_HEADER_BYTES = 14


def encode(pixels: bytes, size: Size) -> bytes:
    """From the framebuffer's four bytes a pixel."""
    bands = _bands.of(pixels, size)
    header = bytearray(bands[0][0])
    struct.pack_into(">H", header, header.index(_FRAME) + 5, size.height)
    interval = _RESTART_INTERVAL + struct.pack(">HH", 4, math.ceil(size.width / ROWS))
    parts = [bytes(header.replace(_SCAN, interval + _SCAN))]
    for number, (_, blocks) in enumerate(bands):
        parts += [blocks, bytes([0xFF, _FIRST_RESTART + number % 8])]
    return b"".join([*parts[:-1], _END])


def _compress(image: Image.Image) -> tuple[bytes, bytes]:
    """A band's header and its blocks. All have the same tables."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=70, subsampling="4:2:0")
    whole = file.getvalue()
    start = whole.index(_SCAN) + _SCAN_HEADER_BYTES
    return whole[:start], whole[start : -len(_END)]


_bands = Bands(_compress)
