"""Build decks the way that Impress's own layouts make them."""

from io import BytesIO

import pptx
from pptx.util import Pt

from deskwork.writers.blanks import blank_deck, saved
from deskwork.writers.slides import Slide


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
