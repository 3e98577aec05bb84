"""A report as a person reads it: sections of a table and some lines, written to a terminal or as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from deskwork.reports.text.console import console, plain, table

Cell = str | Text
"""Text is deskwork's own words, in a colour."""

_LONGEST_UNBROKEN = 32
"""A first column this narrow, as one of task names is, stays whole, and the others wrap."""
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]|:(?=//)|(?<=www)\.|^[-+](?!\d)|(?<=\d)[.)](?= )")


@dataclass(frozen=True)
class Section:
    title: str = ""
    left: Sequence[str] = ()
    right: Sequence[str] = ()
    """The headings of the columns of words, and then of those of numbers."""
    rows: Sequence[Sequence[Cell]] = ()
    items: Sequence[str] = ()
    lines: Sequence[Cell] = ()
    spare: Sequence[str] = ()
    """The columns to leave out of a terminal that is too narrow for them all."""


def print_terminal(sections: Iterable[Section]) -> None:
    out = console()
    for number, section in enumerate(sections):
        if number:
            out.print()
        if section.title:
            out.print(plain(section.title), style="bold")
        if section.rows:
            out.print(_table(section, out.width))
        for item in section.items:
            if out.is_terminal:
                out.print(Padding.indent(plain(item), 2))
            else:
                out.print(f"  {plain(item)}", soft_wrap=True)
        for line in section.lines:
            out.print(_safe(line), soft_wrap=not out.is_terminal)


def print_markdown(sections: Iterable[Section]) -> None:
    print("\n\n".join(block for section in sections for block in _blocks(section)))


def _table(section: Section, width: int) -> Table:
    headings, rows = [*section.left, *section.right], [[*map(_safe, row)] for row in section.rows]
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    spare = section.spare if sum(widths) + 2 * (len(widths) - 1) > width else ()
    made = table(list(section.left), [heading for heading in section.right if heading not in spare])
    made.columns[0].no_wrap = widths[0] <= _LONGEST_UNBROKEN
    for row in rows:
        made.add_row(*(cell for heading, cell in zip(headings, row, strict=True) if heading not in spare))
    return made


def _safe(cell: Cell) -> Cell:
    return cell if isinstance(cell, Text) else plain(cell)


def _blocks(section: Section) -> Iterator[str]:
    if section.title:
        yield f"### {_escaped(section.title)}"
    if section.rows:
        rule = ["---"] * len(section.left) + ["---:"] * len(section.right)
        headings, *rows = ([*map(_escaped, row)] for row in [[*section.left, *section.right], *section.rows])
        yield "\n".join(f"| {' | '.join(row)} |" for row in [headings, rule, *rows])
    if section.items:
        yield "\n".join(f"- {_escaped(item)}" for item in section.items)
    yield from map(_escaped, section.lines)


def _escaped(cell: Cell) -> str:
    text = _MARKUP.sub(lambda found: "\\" + found[0], plain(str(cell)))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
