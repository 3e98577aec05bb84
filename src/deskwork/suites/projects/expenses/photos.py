"""Photograph a receipt: askew on a table and half in shadow, but plain to read at the size of a browser's window."""

import io
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from deskwork.suites.office.names import long_date
from deskwork.suites.projects.expenses.model import Receipt

if TYPE_CHECKING:
    from PIL.Image import Image

_SIZE, _PAPER_WIDTH, _MARGIN, _LINE, _LETTERS = (760, 800), 560, 30, 40, 28
_TABLES = ("#6b4a2f", "#3d4a52", "#7d6a55", "#40513b", "#5a3a3a", "#8a8578")
_PRINT, _PEN = "#202020", "#1c2f9c"


def printed(receipt: Receipt) -> list[tuple[str, str]]:
    """The till's lines, each with a left and a right part."""
    kind = "Credit note" if receipt.refunds else "Receipt"
    head = [(receipt.city.name, long_date(receipt.day)), (f"{kind} {receipt.number}", "")]
    head += [(f"Against receipt {receipt.refunds.number}", "")] if receipt.refunds else []
    head += [(f"Guests: {receipt.guests}", "")] if receipt.category == "Meals" else []
    items = [(each.name, _figure(each.price)) for each in receipt.items]
    total = (f"TOTAL {receipt.city.currency}", _figure(receipt.total - receipt.tip))
    paid = "Refunded to card" if receipt.refunds else "Paid in cash" if receipt.is_cash else "Paid by card"
    return [*head, ("", ""), *items, ("", ""), total, (paid, "")]


def written(receipt: Receipt) -> list[str]:
    """What has been added in pen."""
    tip = [f"+ tip {_figure(receipt.tip)}"] * bool(receipt.tip)
    return tip + ["part private"] * bool(receipt.own_part and receipt.guests == 1)


@lru_cache(maxsize=64)
def photograph(receipt: Receipt, name: str) -> bytes:
    """A JPEG. Each name gives another picture of it."""
    from PIL import Image, ImageChops

    chance, paper = Random(f"{receipt.number} {name}"), _paper(receipt)
    shear, lean = chance.uniform(-0.07, 0.07), chance.uniform(0.02, 0.09) * chance.choice((-1, 1))
    x, y = (side / 2 + chance.uniform(-15, 15) for side in _SIZE)
    mapping = (1, shear, paper.width / 2 - x - shear * y, lean, 1, paper.height / 2 - y - lean * x)
    photo = paper.transform(
        _SIZE, Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR, fillcolor=chance.choice(_TABLES)
    )
    light = Image.new("L", (3, 3))
    light.putdata([chance.choice((175, 215, 245, 255)) for _ in range(9)])
    file = io.BytesIO()
    ImageChops.multiply(photo, light.resize(_SIZE, Image.Resampling.BILINEAR).convert("RGB")).save(
        file, "JPEG", quality=82
    )
    return file.getvalue()


def _paper(receipt: Receipt) -> "Image":
    from PIL import Image, ImageDraw, ImageFont

    lines, notes = printed(receipt), written(receipt)
    paper = Image.new("RGB", (_PAPER_WIDTH, _LINE * (len(lines) + 2) + 50 * len(notes) + _MARGIN), "#fbf8ef")
    pen, small, large = ImageDraw.Draw(paper), ImageFont.load_default(_LETTERS), ImageFont.load_default(_LETTERS + 8)
    pen.text((_PAPER_WIDTH / 2, _LINE + 8), receipt.merchant, _PRINT, large, "mm", stroke_width=0.6)
    right = _PAPER_WIDTH - _MARGIN
    for at, (left_part, right_part) in enumerate(lines):
        middle = _LINE * (at + 2.5)
        pen.text((_MARGIN, middle), left_part, _PRINT, small, "lm")
        pen.text((right, middle), right_part, _PRINT, small, "rm")
        if "." in right_part:
            start, end = _MARGIN + small.getlength(left_part), right - small.getlength(right_part)
            for x in range(round(start) + 10, round(end) - 10, 12):
                pen.rectangle((x, middle + 7, x + 1, middle + 8), "#777777")
        elif not left_part:
            pen.line((_MARGIN, middle, right, middle), "#777777", 2)
    for at, note in enumerate(notes):
        ink = Image.new("L", (320, 70))
        ImageDraw.Draw(ink).text((10, 35), note, 255, large, "lm", stroke_width=0.5)
        paper.paste(_PEN, (210, _LINE * (len(lines) + 2) + 50 * at - 8), ink.rotate(4, Image.Resampling.BILINEAR))
    return paper


def _figure(hundredths: int) -> str:
    return f"{hundredths / 100:.2f}"
