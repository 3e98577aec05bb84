"""Grade a real deck against an office task, and build decks the way that Impress's own layouts make them."""

from functools import cache
from io import BytesIO

import pptx
from pptx.util import Pt

from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import blank_deck, saved
from deskwork.writers.slides import Slide


@cache
def _read_once(reader, content):
    return reader.read(content, "deck.pptx")


def failing(reader, task, content, **fields):
    """The reasons of the checks that fail, by name, when every page was served."""
    reading, original = reader.read(content, "deck.pptx"), _read_once(reader, task.deliverable.read())
    pages = (site.url(path) for site in task.sites for path in getattr(site, "pages", ()))
    visits = [Visit(url=url) for url in pages]
    blobs = {**original.blobs, **reading.blobs}
    evidence = Evidence(artifact=reading.artifact, original=original.artifact, blobs=blobs, visits=visits, **fields)
    checks = grade(task.rubric, evidence).checks
    return {check.name: check.reason for check in checks if check.verdict not in ("passed", "skipped")}


class Plain:
    """A deck of placeholders in their default style, begun from the starting file."""

    def __init__(self, title, subtitle=""):
        self.presentation = pptx.Presentation(BytesIO(blank_deck()))
        self.first = Slide(self.presentation.slides[0], "000000", "1F4E79")
        self.first.raw.shapes.title.text, self.first.raw.placeholders[1].text = title, subtitle

    def add(self, title, lines=(), frame=None, size=20):
        raw = self.presentation.slides.add_slide(self.presentation.slide_layouts[1])
        raw.shapes.title.text, body = title, raw.placeholders[1]
        if lines:
            body.text = "\n".join(lines)
            for paragraph in body.text_frame.paragraphs:
                paragraph.runs[0].font.size = Pt(size)
        if frame:
            body.left, body.top, body.width, body.height = map(Pt, frame)
        return Slide(raw, "000000", "1F4E79")

    def saved(self):
        return saved(self.presentation)
