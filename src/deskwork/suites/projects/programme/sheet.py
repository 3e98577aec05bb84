"""The workbook: how it starts, how a timetable is written in it, and how one is read from it."""

import re
from collections.abc import Collection
from typing import NamedTuple

from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Date
from deskwork.checks.values.times import find_times
from deskwork.suites.projects.programme.conference import Conference, Place, Plan, clock, day_of
from deskwork.suites.projects.programme.settings import DAYS, MINUTES, STARTS
from deskwork.writers.blanks import saved

PATH = "~/Documents/programme.xlsx"
_WIDTHS = {"Ref": 8, "Title": 46, "Speaker": 44, "Day": 14, "Start": 14, "Room": 12}
PROGRAMME = table(Column("Ref", "Reference"), *list(_WIDTHS)[1:], sheet="Programme")
ROOMS = table("Room", "Talks", sheet="Rooms")


class Listed(NamedTuple):
    """What a programme holds."""

    rows: list[tuple[str, Row]]
    """Each with its reference in capitals, whether or not a talk has it."""
    plan: Plan
    """Of the talks whose first row gives a time of the conference and a room."""


def read(it: Conference, found: Found) -> Listed:
    """A day may be a weekday or a date, and a start may come with its end."""
    rows = [(row.text("Ref").strip().upper(), row) for row in found.rows]
    plan: dict[str, Place] = {}
    for ref, row in rows:
        day, start, room = _day(it, row), _start(row.text("Start")), room_of(it, row)
        if ref in it.talks and day is not None and start is not None and room:
            plan.setdefault(ref, Place(day * len(STARTS) + start, room))
    return Listed(rows, plan)


def room_of(it: Conference, row: Row) -> str | None:
    """The one that the row names."""
    name = re.sub(r"(?i)\b(?:the|room)\b", "", row.text("Room")).strip().capitalize()
    return name if name in it.rooms else None


def rows(it: Conference, plan: Plan) -> list[list[str]]:
    """In order of time."""
    ordered = ((it.talks[ref], place) for ref, place in sorted(plan.items(), key=lambda each: each[1]))
    return [[t.ref, t.title, t.speakers[0].name, day_of(at.time), clock(at.time), at.room] for t, at in ordered]


def counts(it: Conference) -> list[list[str]]:
    """The sheet Rooms."""
    lines = ([room, f"=COUNTIF(Programme.F:F,A{at})"] for at, room in enumerate(it.rooms, 2))
    return [["Room", "Talks"], *lines]


def workbook(it: Conference, plan: Plan | None = None, marked: Collection[str] = ()) -> bytes:
    """The starting file or, with a plan, a finished one."""
    import openpyxl
    from openpyxl.styles import Font, PatternFill

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Programme"
    sheet.append(list(_WIDTHS))
    for letter, width in zip("ABCDEF", _WIDTHS.values(), strict=True):
        sheet.column_dimensions[letter].width, sheet[f"{letter}1"].font = width, Font(name="Calibri", size=11, b=True)
    if plan:
        sheet.freeze_panes, rooms = "A2", book.create_sheet("Rooms")
        for at, row in enumerate(rows(it, plan), 2):
            sheet.append(row)
            if row[0] in marked:
                sheet[f"A{at}"].fill = PatternFill("solid", fgColor="FFFF00")
        for row in counts(it):
            rooms.append([each.replace("Programme.", "Programme!") for each in row])
    return saved(book)


def _day(it: Conference, row: Row) -> int | None:
    text = row.text("Day").strip().rstrip(".").capitalize()
    for at, name in enumerate(DAYS[: it.days]):
        if len(text) >= 3 and name.startswith(text):
            return at
    return next((at for at in range(it.days) if row.means("Day", Date(it.date(2 * at), year_optional=True))), None)


def _start(text: str) -> int | None:
    times = [readings for _, _, readings in find_times(text.strip())]
    for at, start in enumerate(each.hour * 60 + each.minute for each in STARTS):
        if times and start in times[0] and all(start + MINUTES in each for each in times[1:]):
            return at
    return None
