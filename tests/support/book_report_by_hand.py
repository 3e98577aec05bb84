"""A copy of office/book-report/1 whose solution uses the screen and the browser alone. The harness saves."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from deskwork.suites.common import research
from deskwork.suites.office import book_report as original
from deskwork.suites.office.book_report import data, sites, solution
from deskwork.suites.office.book_report.prompt import PATH
from deskwork.tasks.family import World, family
from deskwork.tasks.operator import Stuck

FIELDS = {
    "width": "Enter a width",
    "height": "Enter a height",
    "x": "Enter the horizontal distance",
    "y": "Enter the vertical distance",
}


@family("by-hand/book-report")
def book_report_by_hand(world):
    report = data.make(World(original.book_report.task_id(1), world.run_seed))
    return replace(original.book_report.make(1, world.run_seed), solution=partial(solve, report, sites.Web(report)))


def solve(report, web, do):
    research.consult(do, web.leads())
    cover, portrait = (re.search(r"/.+", do("download", url=url))[0] for url in (web.cover_url, web.portrait_url))
    do("launch", app="impress", path=PATH)
    wait_for(do, 'panel "Title 1"')
    title_slide(do, report, cover)
    cast, author = report.chosen, report.book.author
    for one, tint in zip(cast, solution.TINTS, strict=True):
        new_slide(do, one.person.name, [fact.sentence for fact in data.on(report.subject.topics, one)])
        do("key", keys="F2")
        do("drag", x=235, y=582, to_x=840, to_y=600)
        do("key", keys="ctrl+[ ctrl+[")
        do("type", text=f"Source: {web.character_url(one)} ")
        do("key", keys="Escape Escape")
        paint(do, tint)
    life = data.on(report.subject.author_topics, author)
    new_slide(do, author.person.name, [f"{fact.topic.capitalize()}: {fact.key}" for fact in life])
    insert_picture(do, portrait, width=3.5, height=4.2, x=9, y=2)
    addresses = [*map(web.character_url, cast), web.author_url, web.about_url, web.edition_url]
    new_slide(do, "References", addresses, leave=False)
    do("key", keys="ctrl+a" + " ctrl+[" * 7)


def title_slide(do, report, cover):
    do("click", x=534, y=180)
    do("key", keys="ctrl+Enter ctrl+i")
    do("type", text=report.book.title)
    do("key", keys="Escape")
    place(do, y=5.1)
    do("key", keys="Tab F2")
    do("type", text=report.subject.pupil)
    do("key", keys="Escape")
    place(do, height=0.8, y=6.4)
    do("key", keys="Escape")
    insert_picture(do, cover, width=3, height=4.5, x=5.17, y=0.5)


def new_slide(do, heading, lines, leave=True):
    do("key", keys="ctrl+m")
    wait_for(do, "Click to add Text")
    do("key", keys="ctrl+Enter")
    do("type", text=heading)
    do("key", keys="ctrl+Enter")
    do("type", text="\n".join(lines))
    if leave:
        do("key", keys="Escape Escape")


def paint(do, colour):
    do("key", keys="alt+l")
    do("click", id=widget(wait_for(do, 'menu item "Slide Properties')))
    do("click", id=widget(wait_for(do, 'page tab "Background"')))
    do("click", id=widget(wait_for(do, 'toggle button "Color"')))
    # The field has no name. It lies to the right of the second of two labels.
    x, y = re.findall(r"at (\d+),(\d+)", wait_for(do, 'label "Hex" at'))[-1]
    do("click", x=int(x) + 80, y=int(y))
    overwrite(do, colour)
    confirm(do)


def insert_picture(do, path, **inches):
    do("key", keys="alt+i i")
    wait_for(do, 'table "Files" focused')
    do("type", text=path)
    wait_for(do, f'value="{path}"')
    # The dialog enables its button once it has found the file. The toolbar's button of that name comes later.
    button = wait_for(do, 'button "Open"').splitlines()[0]
    do("click", id=widget(wait_for(do, button.replace(" disabled", ""))))
    if do("read_screen", search="Image selected", wait=10).startswith("No match"):
        # The dialog may ignore the first click. If it has closed meanwhile, the second is refused.
        with suppress(Stuck):
            do("click", id=widget(button))
    wait_for(do, "Image selected")
    place(do, **inches)
    do("key", keys="Escape")


def place(do, **inches):
    do("key", keys="F4")
    spinners = wait_for(do, 'spin button "Enter')
    for name, value in inches.items():
        do("click", id=widget(next(line for line in spinners.splitlines() if FIELDS[name] in line)))
        overwrite(do, value)
    confirm(do)


def overwrite(do, value):
    do("key", keys="ctrl+a")
    do("type", text=f"{value}\t")


def confirm(do):
    closed = "LibreOffice Impress" in do("click", id=widget(wait_for(do, 'button "OK"')))
    # No tool waits for something to go. The limit on steps ends this loop if the dialog stays.
    while not closed:
        closed = do("read_screen", search='button "OK"').startswith("No match")


def wait_for(do, text):
    if (lines := do("read_screen", search=text, wait=60)).startswith("No match"):
        raise Stuck(f"the screen does not show {text}")
    return lines


def widget(lines):
    return re.match(r"\[(\w+)\]", lines)[1]
