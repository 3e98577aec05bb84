"""The memory that a box uses, against what `--jobs` reserves for it."""

import io
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pptx
from browsing import article
from PIL import Image

from deskwork.box import memory
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.client import Desk
from deskwork.tasks.operator import Operator
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript
from deskwork.writers.blanks import saved

SLIDES, TABS = 20, 10


def deck() -> bytes:
    """A picture of 1,600 by 1,200 pixels on each slide."""
    made = pptx.Presentation()
    for number in range(SLIDES):
        picture = Image.frombytes("RGB", (16, 12), Random(number).randbytes(16 * 12 * 3)).resize((1600, 1200))
        picture.save(file := io.BytesIO(), "JPEG")
        made.slides.add_slide(made.slide_layouts[6]).shapes.add_picture(file, 0, 0, made.slide_width)
    return saved(made)


def used_mb(do: Operator) -> int:
    """What the kernel cannot take back: the programs' own and shared memory, and its own for them. No cached files."""
    lines = do("shell", command="cd /sys/fs/cgroup; cat memory.stat memory/memory.stat; true").splitlines()
    sizes = dict(line.split() for line in lines if not line.startswith("cat:"))
    older = do("shell", command="cat /sys/fs/cgroup/memory/memory.kmem.usage_in_bytes || echo 0").split()[-1]
    return int(older) + sum(int(sizes.get(name, 0)) for name in ("anon", "rss", "shmem", "kernel")) >> 20


def main() -> int:
    met = []
    with TemporaryDirectory() as folder, Box(Engine.find()) as box:

        def row(label: str, reserved: int) -> None:
            met.append(0 < (used := used_mb(do)) <= reserved)
            print(f"{label:50}{used:5} MB{reserved:7} MB", flush=True)

        session = Session(box, ["shell", "screen", "browser"], 1000, Transcript(Path(folder)), lambda action: None)
        do = Operator(Desk(session.handle), lambda path, content: None)
        box.call("guest.desktop.start", terminal=True, authority="", search_url="")
        box.call("guest.files.put", path="~/a.html", content=article().encode())
        box.call("guest.files.put", path="~/a.pptx", content=deck())
        print(f"{'':50}{'used':>8}{'reserved':>10}")
        do("screenshot")
        row("the desktop", memory.WAITING_MB)
        box.call("guest.office.open_file", app="impress", path="~/a.pptx")
        row(f"and Impress, with a deck of {SLIDES} pictures", memory.WAITING_MB)
        do("click", x=300, y=700)
        do("key", keys=" ".join(["Next"] * SLIDES + ["ctrl+m"]))
        box.call("guest.office.copy", path="~/a.pptx", seconds=120)
        do("navigate", url="/home/user/a.html")
        do("read_page")
        row("every slide seen and saved, and a long page read", memory.WORKING_MB)
        for _ in range(TABS - 1):
            do("tabs", action="new", url="/home/user/a.html")
            do("read_page")
        row(f"that page read in {TABS} tabs", memory.WORKING_MB)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
