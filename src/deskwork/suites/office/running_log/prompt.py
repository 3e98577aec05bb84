"""The request, and the workbook that comes with it."""

from typing import TYPE_CHECKING

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.office.names import long_date
from deskwork.suites.office.running_log.data import SPORTS, Season
from deskwork.writers import sheets

if TYPE_CHECKING:
    from openpyxl import Workbook

PATH = "~/Documents/running-log.xlsx"
COLUMNS = ("Date", "Distance", "Minutes", "Pace", "Cumulative")
LABELS = ("Race distance", "Qualifying time", "Winning time")


def prompt(season: Season) -> str:
    runner = season.runner
    return f"""\
I am a {"woman" if runner.woman else "man"}, born on {long_date(season.born)}, and I am training for the 2027 \
{season.race}. {PATH} is open and will be saved for you. Its Export sheet holds my watch's raw data, which the maker's \
site explains. Leave that data as it is.

On the Log sheet, list my runs of every kind, and nothing else, oldest first, with these columns in this order: \
{", ".join(COLUMNS)}. Distance is in {runner.unit} and Minutes is the moving time. Work out Pace (minutes per \
{runner.unit.removesuffix("s")}) and Cumulative (the distance so far) by formulas.

Add three labelled figures: “{LABELS[0]}”, the exact length of the 2027 route, in {runner.unit}; “{LABELS[1]}”, which \
I need for 2027; and “{LABELS[2]}”, the chip time of whoever finally won, in 2026, the category that I will be in. \
Give the address of a page behind each of those times, and cite only pages that you opened.

Below the table, put a titled scatter chart of Pace against Date, with my runs as points that no line joins. Add just \
two level lines across it, at the paces that those two times mean over that distance, as series named “Qualifying” and \
“Winning” in a legend. Make a second titled chart with just a line of Cumulative against Date.

{PRESENTABLE}"""


def starting_workbook(season: Season) -> "Workbook":
    watch = season.watches[0]
    book, _ = sheets.new_book("Log")
    export = sheets.add_sheet(book, "Export")
    sheets.put(export["A1"], f"Pacewell {watch.model}, firmware 3.2")
    rows: list[list[sheets.Content]] = [
        [
            *(each.day, watch.codes[SPORTS.index(each.sport)], each.recorded),
            *((each.moving, each.elapsed) if watch.moving == "t1" else (each.elapsed, each.moving)),
        ]
        for each in reversed(season.activities)
    ]
    sheets.write_table(export, ["start", "act", "dst", "t1", "t2"], rows, top=3, formats={"start": "yyyy-mm-dd"})
    return book
