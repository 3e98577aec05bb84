"""The sizes that a box's screen may have."""

import re
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from deskwork.box.guest import Size
from deskwork.errors import BadInput

SMALLEST, LARGEST = Size(1024, 768), Size(2560, 1440)


def parse_screen(size: object) -> Size:
    """The size that text such as `1920x1080`, or a pair of numbers, stands for. Raises BadInput if no box has it."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if found := re.fullmatch(r"\s*([0-9]{3,4})\s*[xX×*]\s*([0-9]{3,4})\s*", text):
        width, height = map(int, found.groups())
        if SMALLEST.width <= width <= LARGEST.width and SMALLEST.height <= height <= LARGEST.height:
            return Size(width, height)
    raise BadInput(f"--screen takes a width and a height from {SMALLEST} to {LARGEST}, not {text!r}")


def _stored(size: object) -> Size:
    try:
        return parse_screen(size)
    except BadInput:
        raise ValueError("no screen has this size") from None


Screen = Annotated[Size, PlainValidator(_stored, json_schema_input_type=str), PlainSerializer(str, return_type=str)]
"""A size as a record holds it: `1280x800`."""
