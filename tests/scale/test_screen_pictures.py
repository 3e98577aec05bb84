import io
import struct
import zlib
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from deskwork.box.guest import DEFAULT_SCREEN, Size, jpeg, png


@settings(max_examples=15)
@given(
    st.sampled_from([DEFAULT_SCREEN, Size(1025, 777)]),
    st.lists(st.tuples(st.integers(0, 1279), st.integers(0, 799), st.integers(1, 90)), max_size=4),
)
def test_a_picture_has_every_pixel_whatever_was_on_the_screen_before(size, changes):
    screen = Image.new("RGB", size, "#35607a")
    for x, y, side in [(0, 0, 1), *changes]:
        screen.paste(Image.frombytes("RGB", (side, side), Random(x).randbytes(3 * side * side)), (x, y))
        encoded = png.encode(screen.tobytes("raw", "BGRX"), size)
        Image.open(io.BytesIO(encoded)).verify()
        assert Image.open(io.BytesIO(encoded)).tobytes() == screen.tobytes()
        (length,) = struct.unpack_from(">I", encoded, 33)
        assert len(zlib.decompress(encoded[41 : 41 + length])) == (3 * size.width + 1) * size.height, "its checksum"
        screen.save(plain := io.BytesIO(), "JPEG", quality=70)
        joined = io.BytesIO(jpeg.encode(screen.tobytes("raw", "BGRX"), size))
        assert Image.open(joined).tobytes() == Image.open(plain).tobytes()
