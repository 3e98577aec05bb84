"""A document with a section on each subject, quoted and pictured from the web. Copy it, and change the constants."""

from io import BytesIO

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
from deskwork.writers.blanks import blank_document, saved

NAME = "live/briefing"
TITLE = "Lighthouses worth a visit"
SUBJECTS = ("Tower of Hercules", "Bell Rock Lighthouse", "Cordouan Lighthouse")
SENTENCES = 2

PATH = "~/Documents/briefing.docx"
PROMPT = f"""\
Please write a briefing with the title “{TITLE}” in {PATH}, which is open in LibreOffice and will be saved for you. \
Give each of these a section, in this order, under its name in a heading style: {", ".join(SUBJECTS)}.

For each, find a web page whose title names it. In its section put at least {SENTENCES} whole sentences copied word \
for word from that page, a picture from that page in its true proportions, and a line “Source:” with the page's \
address. You may leave out footnote marks and anything in round brackets. Every claim must be traceable, so add \
nothing else: no introduction, captions or words of your own. Cite only pages that you opened.

{PRESENTABLE}"""


@family(NAME)
def briefing(world: World) -> Task:
    headings = {name: find.text(name).inside(find.headings()).called(f"the heading {name}") for name in SUBJECTS}
    sections = {name: find.under(heading).called(f"the section on {name}") for name, heading in headings.items()}
    return quoting_task(
        prompt=PROMPT,
        places=sections,
        sentences=SENTENCES,
        layout=[
            present(find.text(TITLE).inside(find.title())),
            in_order(*headings.values()).named("The sections are in order"),
            undistorted(find.pictures().each()),
            nothing_else(list(sections.values()), titles=[TITLE, *SUBJECTS]),
        ],
        deliverable=Deliverable(PATH, blank_document),
        write=document,
        domain="travel",
    )


def document(found: dict[str, wikipedia.Notes]) -> bytes:
    import docx
    from docx.shared import Pt

    made = docx.Document(BytesIO(blank_document()))
    made.paragraphs[0].text, made.paragraphs[0].style = TITLE, "Title"
    for subject, notes in found.items():
        made.add_heading(subject, 1)
        made.add_paragraph(" ".join(notes.sentences))
        made.add_picture(BytesIO(notes.picture), height=Pt(min(110, 400 / notes.shape)))
        made.add_paragraph(f"Source: {notes.url}")
    return saved(made)
