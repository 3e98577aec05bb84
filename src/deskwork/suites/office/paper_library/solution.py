"""The reference: read the folder's papers, follow each author, download one more, and hand in the catalogue."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.common.paper_sites import statement
from deskwork.suites.common.papers import Paper
from deskwork.suites.office.paper_library.data import Library
from deskwork.suites.office.paper_library.prompt import FOLDER, PATH, columns
from deskwork.suites.office.paper_library.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import saved
from deskwork.writers.sheets import Content, fill, new_book, write_table

if TYPE_CHECKING:
    from openpyxl import Workbook


def solve(library: Library, web: Web, do: Operator) -> None:
    for shelf in library.shelves:
        do("navigate", url=f"{FOLDER}/{shelf.file_name}".replace("~", "/home/user"))
        do.sees(shelf.owned.title, shelf.author.institute, statement(shelf.owned, library.wishes.practice))
    research.consult(do, web.leads())
    for shelf in library.shelves:
        do("download", url=web.pdf_url(shelf.added))
        do.hand_in(f"{FOLDER}/{file_name(library, web, shelf.added)}", web.content(shelf.added))
    do.hand_in(PATH, saved(workbook(library, web, ordered(library, library.wanted))))


def file_name(library: Library, web: Web, paper: Paper) -> str:
    given = (shelf.file_name for shelf in library.shelves if shelf.owned == paper)
    return next(given, web.pdf_url(paper).rpartition("/")[2])


def ordered(library: Library, papers: Sequence[Paper]) -> list[Paper]:
    by_year = library.wishes.then_by == "Year"
    return sorted(papers, key=lambda p: (library.matches(p), p.posted.year if by_year else p.citations), reverse=True)


def cells(library: Library, web: Web, paper: Paper) -> list[Content]:
    facts: list[Content] = [paper.title, paper.authors[0].person.name, paper.posted.year, paper.citations]
    return [
        *facts,
        "Yes" if library.matches(paper) else "No",
        web.page_url(paper),
        file_name(library, web, paper),
        None,
    ]


def workbook(library: Library, web: Web, papers: Sequence[Paper]) -> "Workbook":
    from openpyxl.drawing.image import Image
    from openpyxl.styles import Alignment

    book, sheet = new_book("Papers")
    rows = [cells(library, web, paper) for paper in papers]
    table = write_table(sheet, columns(library), rows, wrap={"Title": 34}, freeze=True)
    sheet.column_dimensions[table.letter("Figure")].width = 26
    for name in ("Year", "Citations", library.wishes.column, "Figure"):
        for cell in (table.header(name), *table.cells(name)):
            cell.alignment = Alignment("center", "center")
    for at, paper in enumerate(papers):
        cell, picture = table.cell("Figure", at), Image(io.BytesIO(paper.latest.figures[0].png()))
        sheet.row_dimensions[cell.row].height, picture.width, picture.height = 90, 168, 112
        sheet.add_image(picture, cell.coordinate)
        if library.matches(paper):
            fill(table.cell("Title", at), library.wishes.colour)
    return book
