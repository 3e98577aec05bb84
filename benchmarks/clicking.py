"""A click on a cell in Calc with its screenshot, against xdotool and a raw grab of the screen in the same box."""

import re
import secrets
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from deskwork.box import images
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.client import Desk
from deskwork.tasks.operator import Operator
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript
from deskwork.writers.blanks import saved

TARGET, ROUNDS = 2, 15
HERE = Path(__file__).parent


def workbook() -> bytes:
    made = openpyxl.Workbook()
    for row in range(12):
        made.active.append([f"{column}{row + 1}" for column in "ABCDE"])
    return saved(made)


def middle_of(do: Operator, cell: str) -> dict[str, int]:
    x, y = re.search(r"at (\d+),(\d+)", do("read_screen", search=f'cell "{cell}"', wait=30)).groups()
    return {"x": int(x), "y": int(y)}


def compare(box: Box, do: Operator) -> tuple[float, float]:
    """The two sides take turns, each on a cell of its own. The first round warms caches, and checks both clicks."""
    cells, times = {name: middle_of(do, name) for name in ("B3", "E12")}, []

    def rest_on(cell: str) -> None:
        do("wait", seconds=0)
        if not times and "focused" not in (line := do("read_screen", search=f'cell "{cell}"')):
            raise SystemExit(f"the click did not select its cell: {line}")

    for _ in range(ROUNDS + 1):
        started = time.perf_counter()
        do("click", **cells["B3"])
        do("screenshot")
        ours = time.perf_counter() - started
        rest_on("B3")
        floor = box.call("bench.bare.click_and_grab", **cells["E12"])
        rest_on("E12")
        times.append((ours, floor))
    ours, floor = map(statistics.median, zip(*times[1:], strict=True))
    return ours, floor


def main() -> int:
    engine = Engine.find()
    image = images.build_on_ours(engine, HERE / "_xdotool", f"localhost/xdotool-benchmark:{secrets.token_hex(6)}")
    try:
        with TemporaryDirectory() as folder, Box(engine, {"bench": HERE / "_in_box"}, image.id) as box:
            box.call("guest.desktop.start", terminal=True, authority="", search_url="")
            box.call("guest.files.put", path="~/a.xlsx", content=workbook())
            box.call("guest.office.open_file", app="calc", path="~/a.xlsx")
            session = Session(box, ["screen"], 1000, Transcript(Path(folder)), lambda action: None)
            ours, floor = compare(box, Operator(Desk(session.handle), lambda path, content: None))
    finally:
        engine.attempt("rmi", image.tag)
    print(f"{'':34}{'deskwork':>10}{'xdotool':>10}{'ratio':>8}{'target':>8}")
    print(f"{'a click in Calc, and a screenshot':34}", end="")
    print(f"{ours * 1000:7.0f} ms{floor * 1000:7.0f} ms{ours / floor:8.2f}{TARGET:8}")
    return int(ours / floor > TARGET)


if __name__ == "__main__":
    sys.exit(main())
