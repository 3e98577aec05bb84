"""Flaws in what a table's cells hold."""

import re
from collections.abc import Iterator

from deskwork.artifacts import Cell, Paragraph
from deskwork.checks.base import quote
from deskwork.checks.tables.grid import Field
from deskwork.verify.case import Case
from deskwork.verify.flaws.additions import visited_lines
from deskwork.verify.flaws.model import Flaw, Thing, sampled, texts, things, throughout
from deskwork.verify.flaws.text import saying

_MOST_RIVALS = 200
_LONGEST_RIVAL = 60
_NAME = re.compile(r"[^\W\d_]|\d+ [A-Z]")
"""How a name starts, or an address, or a date in words."""


def first_rows(case: Case) -> Iterator[tuple[Field, Thing[Paragraph | Cell]]]:
    """The filled cells of each graded table's first row, each with what holds its text."""
    holders = {id(each.it): each for each in texts(case)}
    for field in (field for _, table in case.tables for row in table.rows[:1] for field in row.fields):
        held = (holders.get(id(each)) for each in getattr(field.source, "paragraphs", [field.source]))
        if holder := next(filter(None, held), None):
            yield field, holder


def rivals_put_in(case: Case) -> Iterator[Flaw]:
    """A row or a slide is about something else from the visited pages, which the task may know and not want."""
    said = case.right.artifact.text if case.right.artifact else ""
    names = [text for field, text in first_rows(case) if not field.links and _NAME.match(field.text)]
    titles = [text for text in texts(case) if text.page == 2 and getattr(text.it, "heading_level", None)]
    names = names[:2] + titles[-1:]
    lines = visited_lines(case.right) if names else []
    short = (line for line in lines if len(line) <= _LONGEST_RIVAL and line not in said)
    rivals = [line for line in short if _NAME.match(line) and not line[0].islower()]
    for text in names:
        for rival in sampled(rivals, _MOST_RIVALS):
            yield text.becoming(f"changed to {quote(rival)}", saying(text.it, rival))


def values_typed(case: Case) -> Iterator[Flaw]:
    cells = things(case, Cell)[::-1]
    for cell in cells:
        yield from cell.updated("typed in place of its formula", {"formula": None})
    for cell in (each for each in cells if each.it.temporal or not isinstance(each.it.value, str | None)):
        yield cell.becoming("typed as text", saying(cell.it, cell.it.text))


def decimals_hidden(case: Case) -> Iterator[Flaw]:
    def rounded(cell: Cell) -> Cell:
        if cell.temporal or not isinstance(cell.value, float) or not cell.spans or "%" in cell.text:
            return cell
        return cell.model_copy(update={"number_format": "0", "spans": saying(cell, f"{cell.value:.0f}").spans})

    yield from throughout(case, "all numbers shown without their decimals", Cell, rounded)
