"""Typing at the program's pace: a table against the same keys unpaced, and Chinese against English.

An argument gives the number of rounds.
"""

import io
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import docx
import openpyxl

from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.writers.blanks import blank_document, blank_workbook

TABLE_TARGET, CHINESE_TARGET = 1.5, 5
ROWS = [(f"Item {row}", row * 7, row + 0.5, f"Note {row}") for row in range(100)]
TABLE = "".join("\t".join(map(str, row)) + "\n" for row in ROWS)
CHINESE = "".join(Random(0).choices([chr(0x4E00 + number) for number in range(300)], k=500)) + "\n"
ENGLISH = ("Seven otters swam up the cold river. " * 14)[:499] + ".\n"
ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 3


@contextmanager
def opened(app: str, path: str, content: bytes) -> Iterator[Box]:
    with Box(Engine.find(), packages={"bench": Path(__file__).with_name("_in_box")}) as box:
        box.call("guest.desktop.start", terminal=True, authority="", search_url="")
        box.call("guest.files.put", path=path, content=content)
        box.call("guest.office.open_file", app=app, path=path)
        yield box


def saved(box: Box, path: str) -> io.BytesIO:
    box.call("guest.office.save", path=path, seconds=60)
    return io.BytesIO(box.call("guest.files.get", path=path, limit=1 << 24))


def in_turns(*sides: Callable[[], object]) -> list[float]:
    """Each side's median seconds."""
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(ROUNDS):
        for side, own in zip(sides, times, strict=True):
            started = time.perf_counter()
            side()
            own.append(time.perf_counter() - started)
    return [statistics.median(each) for each in times]


def table() -> list[float]:
    with opened("calc", "~/a.xlsx", blank_workbook()) as box:
        times = in_turns(
            lambda: box.call("guest.screen.type_text", patience=900, text=TABLE),
            lambda: box.call("bench.unpaced.type_table", patience=900, text=TABLE),
        )
        if list(openpyxl.load_workbook(saved(box, "~/a.xlsx")).active.values) != ROWS * 2 * ROUNDS:
            raise SystemExit("the table did not arrive as it was typed")
    return times


def chinese() -> list[float]:
    with opened("writer", "~/a.docx", blank_document()) as box:
        times = in_turns(
            lambda: box.call("guest.screen.type_text", patience=900, text=CHINESE),
            lambda: box.call("guest.screen.type_text", patience=900, text=ENGLISH),
        )
        paragraphs = docx.Document(saved(box, "~/a.docx")).paragraphs
        if "\n".join(each.text for each in paragraphs) != (CHINESE + ENGLISH) * ROUNDS:
            raise SystemExit("the text did not arrive as it was typed")
    return times


def main() -> int:
    missed = False
    print(f"{'':44}{'typed':>9}{'against':>9}{'ratio':>7}{'target':>7}")
    for label, measure, target in (
        ("100 rows in Calc, against unpaced keys", table, TABLE_TARGET),
        ("500 Chinese characters, against English", chinese, CHINESE_TARGET),
    ):
        ours, other = measure()
        missed |= ours / other > target
        print(f"{label:44}{ours:7.2f} s{other:7.2f} s{ours / other:7.2f}{target:7}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
