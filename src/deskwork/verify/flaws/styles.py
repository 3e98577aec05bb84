"""Flaws in how the text looks, and in the structure that its style gives it."""

from collections.abc import Callable, Iterator
from functools import partial

from deskwork.artifacts import Cell, Paragraph, Span, TableCell
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, Thing, all_updated, texts, things, throughout
from deskwork.verify.flaws.text import with_spans

ODD_COLOURS = ("8A2BE2", "8B5A2B")
"""Two, since a task may ask for one of them."""

_RESTYLINGS: dict[str, Callable[[Span], dict[str, object]]] = {
    "with bold switched": lambda span: {"bold": not span.bold},
    "with italics switched": lambda span: {"italic": not span.italic},
    "with underlining switched": lambda span: {"underline": not span.underline},
    "with strike-through switched": lambda span: {"strike": not span.strike},
    "made violet": lambda _: {"color": ODD_COLOURS[0]},
    "made brown": lambda _: {"color": ODD_COLOURS[1]},
    "made pale": lambda _: {"color": "D0D0D0", "highlight": "FFFFFF"},
    "with highlighting switched": lambda span: {"highlight": None if span.highlight else "FFF59D"},
    "in another font": lambda _: {"font": "Comic Neue"},
    "at 6 pt": lambda _: {"size_pt": 6},
    "at 60 pt": lambda _: {"size_pt": 60},
}
_PARAGRAPHS: dict[str, dict[str, object]] = {
    "no heading": {"heading_level": None, "style": ""},
    "no list item": {"list_level": None, "list_kind": None, "list_label": "", "indent_pt": 0},
    "a heading of level 4": {"heading_level": 4},
    "a numbered item of level 4": {"list_level": 4, "list_kind": "number"},
    "without its bookmark": {"bookmarks": ()},
}


def all_restyled(case: Case) -> Iterator[Flaw]:
    for what, change in _RESTYLINGS.items():
        yield from throughout(case, f"all text {what}", (Paragraph, Cell), partial(with_spans, change=change))
    for side in ("left", "right"):
        yield from all_updated(case, f"all text aligned {side}", (Paragraph, Cell), {"alignment": side})
    yield from all_updated(case, "all shading removed", (Paragraph, Cell, TableCell), {"fill": None})


def restyled(case: Case) -> Iterator[Flaw]:
    """For checks that hold one text against another."""
    for what, change in _RESTYLINGS.items():
        for text in texts(case):
            yield text.becoming(what, with_spans(text.it, change))


def cells_recoloured(case: Case) -> Iterator[Flaw]:
    cells: list[Thing[Cell | TableCell]] = things(case, (Cell, TableCell))
    for cell in sorted(cells, key=lambda each: each.it.fill is None):
        yield from cell.updated(
            "filled in another colour", {"fill": "C9A0F0" if cell.it.fill != "C9A0F0" else "F0C9A0"}
        )
    for colour in dict.fromkeys(cell.it.fill for cell in cells if cell.it.fill):
        yield from all_updated(case, f"all cells filled with {colour}", (Cell, TableCell), {"fill": colour})


def cells_reformatted(case: Case) -> Iterator[Flaw]:
    def unformatted(cell: Cell) -> Cell:
        number = cell.serial if cell.temporal else cell.value
        if isinstance(number, bool) or not isinstance(number, int | float) or not cell.spans:
            return cell
        spans = (cell.spans[0].model_copy(update={"text": f"{number:.4f}"}),)
        plain = {"value": number, "temporal": None, "serial": None, "number_format": "0.0000", "spans": spans}
        return cell.model_copy(update=plain)

    yield from throughout(case, "all numbers shown bare, to four places", Cell, unformatted)
    bare: dict[str, object] = {"wrap": False, "bordered": False, "comment": ""}
    yield from all_updated(case, "all borders, wrapping and comments removed", Cell, bare)


def cells_clipped(case: Case) -> Iterator[Flaw]:
    for cell in things(case, Cell):
        yield from cell.updated("cut off", {"clipped": True})


def paragraphs_demoted(case: Case) -> Iterator[Flaw]:
    for what, update in _PARAGRAPHS.items():
        for text in texts(case):
            if isinstance(text.it, Paragraph):
                yield from text.updated(what if what.startswith("without") else f"made {what}", update)
