"""The text of a PDF that a tab shows. Chromium's viewer keeps it from DevTools, so Poppler reads the file."""

import html
import re
import subprocess
import tempfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from urllib.parse import unquote, urlsplit

from .. import Refusal
from ..processes import Child
from .devtools import Tab
from .downloads import fetch
from .viewer import pdf_frame

_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')
_SECONDS = 60
_last: dict[str, list[str]] = {}


class _Word(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str


async def lines(tab: Tab) -> list[str] | None:
    """A line for each paragraph or row, page by page, and then the links. None if the tab shows no PDF."""
    if not (frame := await pdf_frame(tab)):
        return None
    if frame["loaderId"] not in _last:
        found = await _read(tab, frame["url"])
        _last.clear()
        _last[frame["loaderId"]] = found
    return _last[frame["loaderId"]]


async def _read(tab: Tab, url: str) -> list[str]:
    with tempfile.TemporaryFile() as copy:
        if url.startswith("file:"):
            path = unquote(urlsplit(url).path)
        else:
            path = "-"
            copy.write((await fetch(tab, url))[0])
        # In the order of drawing, which keeps both a table's rows and a page's columns together.
        pages = (await _output(["pdftotext", "-raw", "-bbox", path, "-"], copy)).split("<page ")[1:]
        links = re.findall(r"(?m)^ *(\d+) +Annotation +(\S+)", await _output(["pdfinfo", "-url", path], copy))
    found = []
    for number, page in enumerate(pages, 1):
        words = [
            _Word(float(a), float(b), float(c), float(d), html.unescape(t)) for a, b, c, d, t in _WORD.findall(page)
        ]
        text = "".join(_joined(words)) or "This page has no text: look at the screen."
        found += [f"[PDF page {number} of {len(pages)}]", *text.strip().split("\n")]
        found += [f"Link -> {address}" for on, address in dict.fromkeys(links) if int(on) == number]
    return found


async def _output(command: list[str], source: IO[bytes]) -> str:
    source.seek(0)
    with tempfile.TemporaryFile() as output:
        child = Child(command, stdio=(source.fileno(), output.fileno(), subprocess.DEVNULL))
        if (status := await child.wait(_SECONDS)) is None:
            child.kill()
        if status != 0:
            raise Refusal("this PDF cannot be read as text: it may be damaged or locked. Look at the screen")
        output.seek(0)
        return output.read().decode(errors="replace")


def _joined(words: list[_Word]) -> Iterator[str]:
    """The words, with a space within a paragraph or cell, a tab between cells and a line break otherwise."""
    if not words:
        return
    first = last = words[0]  # Of the paragraph or cell.
    yield first.text
    for word in words[1:]:
        height = last.bottom - last.top
        level = abs(word.bottom - last.bottom) < 0.6 * height
        wrapped = abs(word.top - last.bottom) < 0.5 * height and first.left - 3 * height < word.left < last.right
        if (level and -height < word.left - last.right < 1.2 * height) or (wrapped and not level):
            gap = " "
        else:
            gap = "\t" if word.left > last.right and abs(word.top - first.top) < 0.6 * height else "\n"
            first = word
        yield gap + word.text
        last = word
