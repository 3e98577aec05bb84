"""Seeded work with the keyboard in LibreOffice, and a box in which to do it."""

import io
import json
from contextlib import contextmanager
from pathlib import Path
from random import Random

import docx
import openpyxl
import pptx
from PIL import Image

from deskwork.tasks.task import Deliverable
from deskwork.writers.blanks import saved
from support.desk import bare_task, hands

# A phrase starts and ends in the document. Text between “ and ” is typed, and the rest are keys.
PHRASES = {
    "writer": [
        "ctrl+End Enter “{word}” ctrl+shift+Left ctrl+b End",
        "ctrl+Home Down shift+End ctrl+x ctrl+End Enter ctrl+v",
        "ctrl+Home shift+F4 Escape ctrl+Home shift+End ctrl+i ctrl+e",
        "ctrl+End “{word}\n\t{number}” ctrl+z",
        "ctrl+f “otter\n” Escape “{word}”",
        "ctrl+End Enter ctrl+F12 Enter “{word}\t{number}\t東京” Down Down Down",
        "ctrl+h ctrl+a “reed” alt+p ctrl+a “{word}” alt+l Escape Escape",
    ],
    "calc": [
        "ctrl+Home Down “{word}\t{number}\n=B2*2\n”",
        "ctrl+Home Right F2 Home “{number}” Enter Up ctrl+b",
        "ctrl+Home ctrl+shift+Right ctrl+c Down Down Down Down ctrl+v Escape",
        "ctrl+shift+F5 “D{number}\n{word}\n”",
        "ctrl+Next “{number}\n” ctrl+Prior",
        "ctrl+Home shift+space ctrl+plus “{word}\n”",
        "ctrl+Home Right Right Right ctrl+alt+c “{word}” Escape Escape Down “{number}\n”",
        "ctrl+End Down “=3x{number}\n\n{word}\n”",
        "ctrl+F3 alt+a “{word}_x\t$Rates.$C${number}\n” alt+o",
    ],
    "impress": [
        "Escape Escape Next Tab F2 ctrl+a “{word}”",
        "Escape Escape Prior Tab Tab F2 ctrl+End Enter “{word}” shift+Home ctrl+b",
        "Escape Escape ctrl+m Tab “{word}”",
        "Escape Escape Home Tab Down Down Down Down Right",
        "Escape Escape End Tab F4 Tab ctrl+a “1.{number}\t0.{number}\n”",
        "Escape Escape Next ctrl+Enter ctrl+a “{word}” ctrl+Enter ctrl+a “東京”",
    ],
}


def script(app, seed, phrases=None):
    """Calls, each a tool and its keys or text, with as much as possible in one call."""
    chance = Random(seed)
    chosen = chance.sample(PHRASES[app], phrases or len(PHRASES[app]))
    words = ["elm", "Fir", "oak", "Yew", "ash"]
    text = " ".join(each.format(word=chance.choice(words), number=chance.randint(2, 9)) for each in chosen)
    parts = enumerate(text.replace("”", "“").split("“"))
    return [("type", part) if at % 2 else ("key", part.strip()) for at, part in parts if part.strip(" ")]


def one_by_one(calls):
    """The same, with one key or character in each call."""
    return [(tool, each) for tool, given in calls for each in (given.split() if tool == "key" else given)]


def perform(do, calls):
    """Returns what the last call said."""
    for tool, given in calls:
        said = do(tool, **{"keys" if tool == "key" else "text": given})
    return said


def document():
    made, picture = docx.Document(), io.BytesIO()
    for line in ("An otter swims", "A reed bends", "The otter sleeps"):
        made.add_paragraph(line)
    Image.new("RGB", (40, 40), "teal").save(picture, "PNG")
    made.add_picture(picture)
    made.add_paragraph("The end")
    return saved(made)


def workbook():
    made = openpyxl.Workbook()
    made.active.append(["Item", 10, "=B1+1"])
    made.create_sheet("Rates")["C5"] = 7
    return saved(made)


def deck():
    made = pptx.Presentation()
    for number in range(1, 6):
        slide = made.slides.add_slide(made.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = f"Title {number}", f"Body {number}"
    return saved(made)


FILES = {"writer": ("a.docx", document), "calc": ("a.xlsx", workbook), "impress": ("a.pptx", deck)}


@contextmanager
def office(engine, folder, app, content=None):
    """Hands in a box where the app has a file open, and the keys go to that file."""
    name, usual = FILES[app]
    with hands(engine, folder, bare_task(deliverable=Deliverable(f"~/Documents/{name}", content or usual))) as do:
        do.hand_in("~/probe.py", Path(__file__).with_name("office_probe.py").read_bytes())
        if app == "impress":
            do("click", x=300, y=700)
        yield do


def slow_down(do):
    """Make LibreOffice share one processor with a busy loop, which ends with the box."""
    do.sh("""
        cpu=$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')
        taskset --all-tasks --cpu-list --pid $cpu $(pgrep -ox soffice.bin)
        taskset --cpu-list $cpu timeout 600 yes >/dev/null 2>&1 &
    """)
    assert do.sh("until pgrep -cx yes >/dev/null; do :; done; pgrep -cx yes") == "1"


def contents(do):
    """What the open file holds."""
    printed = do.sh("python3 probe.py")
    assert printed.startswith("{"), printed
    return json.loads(printed)


def command(do, name):
    do.sh(f"python3 probe.py {name} >/dev/null 2>&1 &")
