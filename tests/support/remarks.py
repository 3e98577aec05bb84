"""Add a remark to the reading of a deliverable, and ask what the claims stage makes of it."""

import re
from dataclasses import replace

from deskwork.artifacts import Box, Cell, Deck, Document, Fill, Paragraph, Shape, Span, position
from deskwork.checks.claims import claims
from deskwork.checks.tables import tables_in


def with_remark(evidence, text, near=""):
    """On the slide whose title holds `near`, after the paragraph that does, or under a sheet: ` | ` parts cells."""
    artifact, spans = evidence.artifact, (Span(text=text),)
    if isinstance(artifact, Deck):
        at = next((at for at, slide in enumerate(artifact.slides) if near in slide.title), None)
        at = next(at for at, slide in enumerate(artifact.slides) if near in slide.text) if at is None else at
        box = Box(2, artifact.height - 13, 400, 12)
        paragraphs = (Paragraph(spans=spans, page=at + 1, lines=(box,)),)
        shape = Shape(page=at + 1, z=999, box=box, fill=Fill(), paragraphs=paragraphs)
        slides = list(artifact.slides)
        slides[at] = slides[at].model_copy(update={"shapes": (*slides[at].shapes, shape)})
        changes = {"slides": tuple(slides)}
    elif isinstance(artifact, Document):
        at = next(at for at, block in enumerate(artifact.blocks) if near in block.text) + 1
        remark = Paragraph(spans=spans, page=artifact.blocks[at - 1].page)
        changes = {"blocks": (*artifact.blocks[:at], remark, *artifact.blocks[at:])}
    else:
        sheets = list(artifact.sheets)
        at = next(at for at, sheet in enumerate(sheets) if near in sheet.name)
        row = max(position(name)[0] for name in sheets[at].cells) + 80
        typed = zip("ABCDEFGH", text.split(" | "), strict=False)
        cells = sheets[at].cells | {f"{letter}{row}": _cell(each) for letter, each in typed}
        sheets[at] = sheets[at].model_copy(update={"cells": cells})
        changes = {"sheets": tuple(sheets)}
    return replace(evidence, artifact=artifact.model_copy(update=changes))


def _cell(text):
    number = re.fullmatch(r"-?\d+(\.\d+)?", text)
    return Cell(value=float(text) if number else text, spans=(Span(text=text),))


def faults(task, evidence):
    """The verdict, the statement and the truth of each claim that fails."""
    made = claims(evidence, task.facts, tables_in(task.rubric))
    return [(each.verdict, each.statement.text, each.truth) for each in made if each.verdict != "supported"]
