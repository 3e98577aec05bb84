"""A deck with a slide on each subject, quoted and pictured from the web. Copy it, and change the constants."""

from io import BytesIO
from typing import Any

from deskwork.checks import find
from deskwork.checks.grounding import nothing_else
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import PRESENTABLE
from deskwork.checks.structure import in_order
from deskwork.checks.wording import present
from deskwork.suites.live import wikipedia
from deskwork.suites.live.quoting import quoting_task
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck, saved

NAME = "live/picture-deck"
TITLE = "Three unusual animals"
SUBJECTS = ("Axolotl", "Narwhal", "Okapi")
SENTENCES = 2

PATH = "~/Documents/picture-deck.pptx"
PROMPT = f"""\
Please make a short talk in {PATH}, which is open in LibreOffice and will be saved for you. The first slide has only \
the title “{TITLE}”. Then give each of these one slide, in this order, with its name as the title: \
{", ".join(SUBJECTS)}.

For each, find a web page whose title names it. On its slide put at least {SENTENCES} whole sentences copied word for \
word from that page, a picture from that page in its true proportions, and a line “Source:” with the page's address. \
You may leave out footnote marks and anything in round brackets. Every claim must be traceable, so add nothing else: \
no other slides, captions or words of your own. Cite only pages that you opened.

{PRESENTABLE}"""
_TITLE_AND_CONTENT = 1


@family(NAME)
def picture_deck(world: World) -> Task:
    slides = {name: find.slide_about(name).but_not(find.slide(1)).called(f"the slide on {name}") for name in SUBJECTS}
    return quoting_task(
        prompt=PROMPT,
        places=slides,
        sentences=SENTENCES,
        layout=[
            present(find.text(TITLE).inside(find.title().inside(find.slide(1)))),
            in_order(*slides.values()).named("The slides are in order"),
            undistorted(find.pictures().each()),
            nothing_else(list(slides.values()), titles=[TITLE]),
        ],
        deliverable=Deliverable(PATH, blank_deck),
        write=deck,
        domain="nature",
    )


def deck(found: dict[str, wikipedia.Notes]) -> bytes:
    import pptx
    from pptx.util import Pt

    made = pptx.Presentation(BytesIO(blank_deck()))
    _write(made.slides[0].shapes.title, [TITLE], (60, 210, 840, 100), 44)
    for subject, notes in found.items():
        slide = made.slides.add_slide(made.slide_layouts[_TITLE_AND_CONTENT])
        _write(slide.shapes.title, [subject], (60, 30, 840, 80), 40)
        _write(slide.placeholders[1], notes.sentences, (60, 130, 520, 330), 20)
        slide.shapes.add_picture(BytesIO(notes.picture), Pt(610), Pt(130), width=Pt(min(290, 320 * notes.shape)))
        _write(slide.shapes.add_textbox(0, 0, 0, 0), [f"Source: {notes.url}"], (60, 480, 840, 30), 14)
    return saved(made)


def _write(shape: Any, lines: list[str], frame: tuple[int, int, int, int], size: int) -> None:
    from pptx.util import Pt

    shape.left, shape.top, shape.width, shape.height = map(Pt, frame)
    shape.text_frame.text, shape.text_frame.word_wrap = "\n".join(lines), True
    for paragraph in shape.text_frame.paragraphs:
        paragraph.runs[0].font.size = Pt(size)
