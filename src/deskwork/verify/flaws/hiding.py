"""Text that is in the file, and that nobody can see."""

from collections.abc import Iterator
from dataclasses import replace

from deskwork.artifacts import Artifact, Cell, Fill, Page, Paragraph, Shape, Sheet, Slide, Table, TableCell, position
from deskwork.scoring.record import Record
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, rewritten, shifted
from deskwork.verify.flaws.text import saying, with_spans

TINY_PT = 2
_FAR_PT = 5000
_WHITE = "FFFFFF"


def all_text_hidden(case: Case) -> Iterator[Flaw]:
    if artifact := case.right.artifact:
        away = "in hidden rows" if artifact.kind == "workbook" else "moved off the page"
        for what, hide in (("made white on white", whitened), ("made tiny", shrunk), (away, _out_of_sight)):
            yield Flaw(f"all text {what}", replace(case.right, artifact=hide(artifact)))


def without_text(artifact: Artifact) -> Artifact:
    return rewritten(artifact, (Paragraph, Cell), lambda each: saying(each, ""))


def shrunk(artifact: Artifact) -> Artifact:
    return rewritten(artifact, (Paragraph, Cell), lambda each: with_spans(each, lambda _: {"size_pt": TINY_PT}))


def whitened(artifact: Artifact) -> Artifact:
    """The text and all behind it. Pictures stay, so text that lies on one gets a white highlight."""
    pictures = [each for each in artifact.drawings if each.kind in ("picture", "chart")]

    def on_picture(text: Paragraph | Cell) -> bool:
        if isinstance(text, Cell) or not text.ink:
            return bool(pictures)
        return any(each.page == text.page and each.bounds.intersection(text.ink) for each in pictures)

    def change(each: Record) -> Record:
        if isinstance(each, Paragraph | Cell):
            white: dict[str, object] = {"color": _WHITE, "highlight": _WHITE if on_picture(each) else None}
            each = with_spans(each, lambda _: white)
        return each.model_copy(update={"background": Fill()} if isinstance(each, Page | Slide) else {"fill": None})

    return rewritten(artifact, (Paragraph, Cell, TableCell, Shape, Page, Slide), change)


def _out_of_sight(artifact: Artifact) -> Artifact:
    def change(each: Record) -> Record:
        if isinstance(each, Sheet):
            rows = tuple(sorted({position(name)[0] for name in each.cells}))
            shapes = tuple(shape for shape in each.shapes if not isinstance(shape, Shape))
            return each.model_copy(update={"hidden_rows": rows, "shapes": shapes})
        return each if isinstance(each, Shape) and not each.text.strip() else shifted(each, -_FAR_PT, 0)

    return rewritten(artifact, (Sheet, Paragraph, Shape, Table), change)
