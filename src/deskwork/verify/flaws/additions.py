"""Things that should not be there: placeholders, every candidate answer, and strays that lie on the work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from deskwork.artifacts import (
    Artifact,
    Box,
    Cell,
    Deck,
    Document,
    Fill,
    Paragraph,
    Picture,
    Shape,
    Slide,
    Span,
    position,
)
from deskwork.checks.sources import page_text, served
from deskwork.tasks.evidence import Evidence
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, texts
from deskwork.verify.flaws.text import saying

_PLACEHOLDER = "Lorem ipsum dolor sit amet [Your name here]"


def placeholder_left(case: Case) -> Iterator[Flaw]:
    if artifact := case.right.artifact:
        yield Flaw(
            "placeholder text left at the end", replace(case.right, artifact=_ending_in(artifact, [_PLACEHOLDER]))
        )


def candidates_listed(case: Case) -> Iterator[Flaw]:
    """Wrong answers are on the task's pages, in its starting file and its prompt, and in the names of its checks."""
    if not (artifact := case.right.artifact):
        return
    original = case.right.original.text if case.right.original else ""
    named = [check.name for check in case.checks]
    sources = {
        "the visited pages": visited_lines(case.right),
        "the starting file's text": original.splitlines(),
        "the prompt": case.task.prompt.splitlines(),
        "all that the rubric names": named,
    }
    for source, lines in sources.items():
        if lines:
            yield Flaw(f"{source} pasted at the end", replace(case.right, artifact=_ending_in(artifact, lines)))
    # One at a time, since a rival that one check names may fail another that it needs.
    for name in named:
        yield Flaw(f"the words “{name}” added", replace(case.right, artifact=_ending_in(artifact, [name])))
    for text in texts(case):
        yield text.becoming("followed by all that the rubric names", saying(text.it, "; ".join([text.it.text, *named])))


def remarking(evidence: Evidence, lines: Sequence[str]) -> Evidence:
    """With these lines after all else. A deck has them in its last slide's notes, which moves nothing."""
    artifact = evidence.artifact
    if isinstance(artifact, Deck) and artifact.slides:
        last, added = artifact.slides[-1], tuple(Paragraph(spans=(Span(text=line),)) for line in lines)
        noted = last.model_copy(update={"note_paragraphs": (*last.note_paragraphs, *added)})
        return replace(evidence, artifact=artifact.model_copy(update={"slides": (*artifact.slides[:-1], noted)}))
    return replace(evidence, artifact=artifact and _ending_in(artifact, lines))


def pages_pasted(evidence: Evidence) -> Evidence | None:
    lines = visited_lines(evidence)
    return replace(evidence, artifact=_ending_in(evidence.artifact, lines)) if lines and evidence.artifact else None


def strays_added(case: Case) -> Iterator[Flaw]:
    if not (artifact := case.right.artifact):
        return
    sheet = Shape(kind="shape", geometry="rect", fill=Fill(color="808080"), box=Box(0, 0, 400, 250), z=1000)
    yield Flaw("a grey box laid on the work", replace(case.right, artifact=_with_drawing(artifact, sheet)))
    visits = (each for each in case.right.visits or () if each.content_type.startswith("image/") and each.status == 200)
    known = (
        {each.sha256: "of the starting file" for each in case.right.original.pictures} if case.right.original else {}
    )
    for digest, source in (known | {visit.body: f"from {visit.url}" for visit in visits}).items():
        picture = Picture(sha256=digest, box=Box(4, 4, 40, 40), z=1000)
        yield Flaw(f"the picture {source} added", replace(case.right, artifact=_with_drawing(artifact, picture)))


def visited_lines(evidence: Evidence) -> list[str]:
    urls = dict.fromkeys(visit.url for visit in evidence.visits or () if "html" in visit.content_type)
    pages = (page_text(evidence, url) for url in urls if served(evidence, url))
    return list(dict.fromkeys(line for page in pages for line in page.splitlines()))


def _ending_in(artifact: Artifact, lines: Sequence[str]) -> Artifact:
    """The lines follow a document's text, stand under a workbook's first sheet, or fill a last slide."""
    if isinstance(artifact, Document):
        page = artifact.pages[-1]
        added = _paragraphs(lines, len(artifact.pages), Box(72, page.height - 30, page.width - 144, 14))
        return artifact.model_copy(update={"blocks": (*artifact.blocks, *added)})
    if isinstance(artifact, Deck):
        number, box = len(artifact.slides) + 1, Box(40, 40, artifact.width - 80, 20)
        shapes = (Shape(page=number, box=box, paragraphs=_paragraphs(lines, number, box)),)
        return artifact.model_copy(update={"slides": (*artifact.slides, Slide(shapes=shapes))})
    first, *others = artifact.sheets
    below = max((position(name)[0] for name in first.cells), default=0) + 3
    drawn = max((each.bounds.bottom for each in first.shapes), default=0)
    below = next(row for row in count(below) if first.box_of(f"A{row}").top >= drawn)
    cells = first.cells | {f"A{row}": saying(Cell(), line) for row, line in enumerate(lines, below)}
    return artifact.model_copy(update={"sheets": (first.model_copy(update={"cells": cells}), *others)})


def _paragraphs(lines: Sequence[str], page: int, box: Box) -> tuple[Paragraph, ...]:
    return tuple(Paragraph(spans=(Span(text=line),), page=page, box=box) for line in lines)


def _with_drawing(artifact: Artifact, drawing: Shape | Picture) -> Artifact:
    """On the first page."""
    if isinstance(artifact, Document):
        return artifact.model_copy(update={"shapes": (*artifact.shapes, drawing)})
    field = "slides" if isinstance(artifact, Deck) else "sheets"
    pages = getattr(artifact, field)
    first = [page.model_copy(update={"shapes": (*page.shapes, drawing)}) for page in pages[:1]]
    return artifact.model_copy(update={field: (*first, *pages[1:])})
