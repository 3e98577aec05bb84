"""The screen as a PNG, put together from its bands."""

import struct
import zlib
from typing import NamedTuple

from PIL import Image, ImageChops

from . import Size
from .bands import Bands

_LESS_LEFT = b"\x01"
"""PNG's filter in which each pixel is stored less the one to its left."""
_ADLER_MODULUS = 65521


class _Band(NamedTuple):
    blocks: bytes
    """Compressed, and referring to nothing outside."""
    length: int
    checksum: int


def encode(pixels: bytes, size: Size) -> bytes:
    """From the framebuffer's four bytes a pixel."""
    bands = _bands.of(pixels, size)
    last_block = b"\x03\x00"
    data = b"".join([b"\x78\x01", *(band.blocks for band in bands), last_block, _checksum(bands)])
    header = struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _compress(image: Image.Image) -> _Band:
    plain = ImageChops.subtract_modulo(image, image.crop((-1, 0, image.width - 1, image.height))).tobytes()
    rows = b"".join(_LESS_LEFT + plain[at : at + image.width * 3] for at in range(0, len(plain), image.width * 3))
    packer = zlib.compressobj(1, wbits=-15)
    return _Band(packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH), len(rows), zlib.adler32(rows))


def _checksum(bands: list[_Band]) -> bytes:
    """The Adler-32 of all the rows, from those of the bands."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + band.length * (low - 1)
        low += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))


_bands = Bands(_compress)
