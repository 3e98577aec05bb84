"""The reference solution: the research in the real browser, and the letter made with python-docx."""

import io
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.letter.data import Letter
from deskwork.suites.office.letter.prompt import LETTER_PATH
from deskwork.suites.office.letter.sites import Web
from deskwork.suites.office.names import long_date
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import blank_document, saved

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph


def solve(letter: Letter, web: Web, do: Operator) -> None:
    research.consult(do, web.leads())
    do.hand_in(LETTER_PATH, document(letter))


def sender_lines(letter: Letter) -> list[str]:
    sender = letter.sender
    return [sender.person.name, letter.job(sender), str(sender.office), sender.phone, sender.email]


def recipient_lines(letter: Letter) -> list[str]:
    to, address = letter.recipient, letter.address
    return [f"{to.honorific} {to.person.name}", to.role, letter.organisation, *str(address).split(", ")]


def greeting(letter: Letter) -> str:
    return f"Dear {letter.recipient.honorific} {letter.recipient.person.last},"


def subject_line(letter: Letter) -> str:
    return f"{letter.subject.scheme} {letter.round.year}, reference {letter.round.reference}"


def message(letter: Letter) -> list[str]:
    return [
        f"I am writing on behalf of {letter.employer.name} to {letter.subject.purpose}. The matter is of real "
        "importance to our work, and we should be grateful if you would give it your consideration.",
        f"I understand that the closing date for letters is {long_date(letter.round.deadline)}. Please let me know if "
        "you need anything further from us before then. I look forward to your reply.",
    ]


def document(letter: Letter) -> bytes:
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Pt

    file, style = docx.Document(io.BytesIO(blank_document())), letter.style
    normal = file.styles["Normal"].font
    normal.name, normal.size = style.font or normal.name, Pt(style.size_pt or 11)

    def write(text: str, before_pt: int = 0) -> "Paragraph":
        paragraph = file.add_paragraph(text)
        paragraph.paragraph_format.space_before = Pt(before_pt)
        return paragraph

    if style.side == "right":
        table = file.add_table(1, 2)
        for column, width_pt in zip(table.columns, (175, 300), strict=True):
            column.width = column.cells[0].width = Pt(width_pt)
        logo, details = (cell.paragraphs[0] for cell in table.rows[0].cells)
        file.element.body.remove(file.paragraphs[0]._p)
        details.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    else:
        logo, details = file.paragraphs[0], write("")
    logo.add_run().add_picture(io.BytesIO(letter.employer.logo.png()), width=Pt(160))
    name, *contacts = sender_lines(letter)
    details.add_run(name).bold = True
    details.add_run("".join(f"\n{line}" for line in contacts)).font.size = Pt(10)
    write("\n".join(recipient_lines(letter)), before_pt=30)
    write(long_date(letter.today), before_pt=12)
    write(greeting(letter), before_pt=12)
    setattr(write("").add_run(subject_line(letter)), style.emphasis, True)
    for text in message(letter):
        write(text).alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if style.alignment else WD_ALIGN_PARAGRAPH.LEFT
    write("Yours sincerely,", before_pt=12)
    file.add_picture(io.BytesIO(letter.signature.png()), width=Pt(140))
    write(name)
    return saved(file)
