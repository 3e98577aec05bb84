"""The screen as a PNG. Most of it stays the same from one picture to the next, so it is compressed band by band."""

import struct
import zlib

from PIL import Image, ImageChops

from . import Size

_BAND_ROWS = 16
_LESS_LEFT = 1
"""PNG's filter in which each pixel is stored less the one to its left."""
_last: dict[tuple[Size, int], tuple[bytes, bytes, bytes]] = {}


def encode(pixels: bytes, size: Size) -> bytes:
    """From the framebuffer's four bytes a pixel."""
    parts, checksum, band_bytes = [b"\x78\x01"], 1, size.width * 4 * _BAND_ROWS
    for start in range(0, len(pixels), band_bytes):
        if (size, start) not in _last or not pixels.startswith(_last[size, start][0], start):
            _last[size, start] = _band(pixels[start : start + band_bytes], size.width)
        _, rows, packed = _last[size, start]
        parts.append(packed)
        checksum = zlib.adler32(rows, checksum)
    data = b"".join([*parts, b"\x03\x00", struct.pack(">I", checksum)])  # An empty last block.
    header = struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _band(pixels: bytes, width: int) -> tuple[bytes, bytes, bytes]:
    """The pixels, their rows as PNG has them, and those compressed into blocks that refer to nothing outside."""
    image = Image.frombuffer("RGB", (width, len(pixels) // 4 // width), pixels, "raw", "BGRX", 0, 1)
    plain = ImageChops.subtract_modulo(image, image.crop((-1, 0, width - 1, image.height))).tobytes()
    rows = b"".join(bytes([_LESS_LEFT]) + plain[at : at + width * 3] for at in range(0, len(plain), width * 3))
    packer = zlib.compressobj(1, wbits=-15)
    return pixels, rows, packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
