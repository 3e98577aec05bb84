"""Grade a real workbook by a family's rubric, and say which checks a mistake may cost."""

from openpyxl.styles import PatternFill

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import saved


def assert_costs(reader, task, book, *expected, unopened=()):
    """Just the checks with these words in their names do not pass. Every page but the `unopened` was visited."""
    urls = [site.url(path) for site in task.sites for path in getattr(site, "pages", ())]
    reading = reader.read(saved(book), "book.xlsx")
    evidence = Evidence(
        artifact=reading.artifact,
        blobs=reading.blobs,
        original=reader.read(task.deliverable.read(), "book.xlsx").artifact,
        visits=[Visit(url=url) for url in urls if url not in unopened],
    )
    card = grade(task.rubric, evidence)
    lost = {each.name: each.reason for each in card.having("failed", "blocked", "error")}
    assert not card.having("error"), lost
    assert sorted(next((word for word in expected if word in name), name) for name in lost) == sorted(expected), lost


def solid(colour):
    return PatternFill("solid", fgColor=colour, bgColor=colour)


def lay_out(sheet, rows, top=1, left=1, width=24):
    """Plain cells, in columns that are wide enough."""
    for r, row in enumerate(rows, top):
        for c, value in enumerate(row, left):
            cell = sheet.cell(r, c, value)
            column = sheet.column_dimensions[cell.column_letter]
            column.width = max(column.width, width, 70 * (".example" in str(value)))
