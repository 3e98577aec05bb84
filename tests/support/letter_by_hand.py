"""A copy of office/letter/1 whose solution uses the screen and the browser alone, and leaves saving to the harness."""

import re
from dataclasses import replace
from functools import partial

from deskwork.suites.common import research
from deskwork.suites.office import letter as original
from deskwork.suites.office.letter import data, sites, solution
from deskwork.suites.office.letter.prompt import LETTER_PATH, SIGNATURE_PATH
from deskwork.suites.office.names import long_date
from deskwork.tasks.family import World, family
from deskwork.tasks.operator import Stuck


@family("by-hand/letter")
def letter_by_hand(world):
    facts = data.make(World(original.letter.task_id(1), world.run_seed))
    return replace(original.letter.make(1, world.run_seed), solution=partial(solve, facts, sites.Web(facts)))


def solve(letter, web, do):
    research.consult(do, web.leads())
    logo = re.search(r"[~/]\S+\.png", do("download", url=web.logo_url))[0]
    do("launch", app="writer", path=LETTER_PATH)
    insert_picture(do, logo, "5 cm")
    do("key", keys="Enter ctrl+r")
    type_block(do, solution.sender_lines(letter))
    do("key", keys="Enter ctrl+l")
    type_block(do, solution.recipient_lines(letter))
    do("type", text=f"\n{long_date(letter.today)}\n{solution.greeting(letter)}\n")
    do("key", keys="ctrl+b")
    do("type", text=solution.subject_line(letter))
    do("key", keys="Enter ctrl+b ctrl+j")
    do("type", text="\n".join([*solution.message(letter), "Yours sincerely,\n"]))
    insert_picture(do, SIGNATURE_PATH, "4.5 cm")
    do("type", text=f"\n{letter.sender.person.name}")


def type_block(do, lines):
    """The space after each line keeps Enter from accepting a word that Writer offers to complete."""
    for at, line in enumerate(lines):
        if at:
            do("key", keys="shift+Enter")
        do("type", text=f"{line} ")


def insert_picture(do, path, width):
    """In the line of text, at this width. The cursor ends after it."""
    arrive(do, do("key", keys="alt+i i"), "Insert Image", 'table "Files" focused')
    do("type", text=path)
    do("click", id=enabled_open_button(do))
    wait_for(do, "focused selected")
    do("key", keys="F4")
    if 'check box "Keep Ratio"' not in (dialog := do("read_screen")):
        wait_for(do, 'check box "Keep Ratio"')
        dialog = do("read_screen")
    do("click", id=widget(dialog, 'radio button "As character"'))
    if 'check box "Keep Ratio" checked' not in dialog:
        do("click", id=widget(dialog, 'check box "Keep Ratio"'))
    do("click", id=widget(dialog, 'spin button "Enter the width'), count=3)
    do("type", text=f"{width}\t")
    arrive(do, do("click", id=widget(dialog, 'button "OK"')), "letter.docx", "focused selected")
    do("key", keys="Escape ctrl+End")
    wait_for(do, 'button "Bold"')  # Until the text's toolbar is back, Writer ignores the shortcuts for text.


def enabled_open_button(do):
    """The dialog enables it once it has found the file. The toolbar has one too, which is listed later."""
    button = do("read_screen", search='button "Open"').splitlines()[0]
    if "disabled" in button:
        wait_for(do, button.replace(" disabled", ""))
    return widget(button, 'button "Open"')


def arrive(do, result, title, sign):
    """Reading the screen is the slowest action, so wait for the sign only if the window is not in front yet."""
    if f"“{title}" not in result:
        wait_for(do, sign)


def wait_for(do, text):
    if do("read_screen", search=text, wait=60).startswith("No match"):
        raise Stuck(f"the screen does not show {text}")


def widget(tree, description):
    return re.search(rf"\[(\w+)\] {re.escape(description)}", tree)[1]
