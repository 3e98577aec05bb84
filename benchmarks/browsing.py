"""A click, a screenshot and the accessibility tree, against BrowserGym with its delays off."""

import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.client import Desk
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

PEER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deskwork-bench/browsergym/bin/python")
"""Where `scripts/setup.sh browsergym` puts it."""
BUTTON = """<button type=button onclick="said.textContent = `Clicked ${++this.value} times`">Count</button>
<p id=said>Not yet</p>"""
WORDS = "river stone harbour lantern meadow copper winter orchard signal thread market bridge".split()  # noqa: SIM905
LAST = "The very end"


def form() -> str:
    fields = "".join(f"<p><label>{name.title()} <input name={name}></label>" for name in WORDS[:6])
    return f"<!doctype html><title>Form</title><h1>Form</h1><form>{fields}{BUTTON}</form><p>{LAST}"


def article() -> str:
    """100 sections of 20 elements: a heading, four paragraphs with a link and an emphasis each, and a list."""
    chance = Random(0)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, k=count))

    def section(number: int) -> str:
        prose = (f"<p>{words(15)} <a href=#s{number}>{words(2)}</a> {words(10)} <em>{words(2)}</em>." for _ in range(4))
        items = (f"<li>{words(6)}" for _ in range(5))
        return f"<section id=s{number}><h2>{words(3)}</h2>{''.join(prose)}<ul>{''.join(items)}</ul></section>"

    return f"<!doctype html><title>Article</title><h1>Article</h1>{BUTTON}{''.join(map(section, range(100)))}<p>{LAST}"


def compare(desk: Desk, box: Box, file: Path, rounds: int) -> tuple[float, float]:
    """The two sides take turns. The first two rounds only warm caches."""
    box.call("guest.files.put", path=f"~/{file.name}", content=file.read_bytes())
    desk.act("navigate", url=f"/home/user/{file.name}")
    (button,) = re.findall(r"\[(e\d+)\] button", desk.act("read_page").text)
    words, times = [PEER, Path(__file__).with_name("_browsergym.py"), file.as_uri()], []
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for clicks in range(1, rounds + 3):
            print(file=peer.stdin, flush=True)
            theirs, started = float(peer.stdout.readline()), time.perf_counter()
            click, picture, tree = desk.act("page_click", id=button), desk.act("screenshot"), desk.act("read_page")
            times.append((time.perf_counter() - started, theirs))
            if not (click.ok and picture.image and f"Clicked {clicks} times" in tree.text):
                raise SystemExit(f"the step failed: {click.text} {picture.text} {tree.text[:500]}")
    pages = re.search(r"Page 1 of (\d+)", tree.text)
    if LAST not in desk.act("read_page", page=pages[1] if pages else 1).text:
        raise SystemExit("the end of the page cannot be reached")
    ours, theirs = map(statistics.median, zip(*times[2:], strict=True))
    return ours, theirs


def reading(box: Box) -> tuple[float, float]:
    """The seconds that the open page's tree takes as it is, and with nothing kept from before."""

    def seconds(afresh: bool) -> float:
        started = time.perf_counter()
        box.call("guest.browser.reading.tree", afresh=afresh)
        return time.perf_counter() - started

    later, whole = map(statistics.median, zip(*[(seconds(False), seconds(True)) for _ in range(5)], strict=True))
    return later, whole


def main() -> int:
    if not PEER.exists():
        raise SystemExit("BrowserGym is not installed: run scripts/setup.sh browsergym")
    missed = False
    print(f"{'click, screenshot and tree':30}{'deskwork':>10}{'BrowserGym':>12}{'faster':>8}{'target':>8}")
    with TemporaryDirectory() as folder, Box(Engine.find()) as box:
        # Without a shell, a page from a file would run no scripts.
        box.call("guest.desktop.start", terminal=True, authority="", search_url="")
        desk = Desk(Session(box, ["screen", "browser"], 1000, Transcript(Path(folder)), lambda action: None).handle)
        for label, page, rounds, target in (("six-field form", form, 21, 5), ("2,000-element article", article, 7, 10)):
            (file := Path(folder, f"{page.__name__}.html")).write_text(page())
            ours, theirs = compare(desk, box, file, rounds)
            missed |= theirs / ours < target
            print(f"{label:30}{ours * 1000:7.0f} ms{theirs * 1000:9.0f} ms{theirs / ours:8.1f}{target:8}", flush=True)
        later, whole = reading(box)
    print(f"The article's tree takes {later * 1000:.0f} ms when it is read again, and {whole * 1000:.0f} ms at first.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
