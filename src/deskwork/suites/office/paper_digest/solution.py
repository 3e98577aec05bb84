"""The reference: read each paper's page and record, then hand in the digest."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.common.paper_sites import byline
from deskwork.suites.common.papers import Paper
from deskwork.suites.office.names import long_date
from deskwork.suites.office.paper_digest.data import Digest
from deskwork.suites.office.paper_digest.prompt import PATH
from deskwork.suites.office.paper_digest.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import blank_document, saved
from deskwork.writers.hyperlinks import add_link

if TYPE_CHECKING:
    from docx.document import Document


def solve(digest: Digest, web: Web, do: Operator) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(document(digest, web, digest.choice)))


def document(digest: Digest, web: Web, papers: Sequence[Paper]) -> "Document":
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
    from docx.shared import Pt

    file, wishes = docx.Document(io.BytesIO(blank_document())), digest.wishes
    file.styles["Normal"].font.size = Pt(10.5)
    file.paragraphs[0].text, file.paragraphs[0].style = digest.title, "Title"
    file.paragraphs[0].alignment = ALIGN.CENTER
    for paper in papers:
        file.add_heading(paper.title, wishes.level)
        details = f"{byline(paper)}\nFirst posted {long_date(paper.posted)} · {digest.count(paper)} citations · "
        add_link(file.add_paragraph(details), web.page_url(paper), web.page_url(paper))
        file.paragraphs[-1].paragraph_format.keep_with_next = True
        abstract = file.add_paragraph()
        abstract.add_run(paper.latest.abstract).italic = wishes.abstracts == "in italics"
        abstract.alignment = ALIGN.JUSTIFY if wishes.abstracts == "justified" else ALIGN.LEFT
        if paper is papers[0]:
            file.add_picture(io.BytesIO(paper.latest.figures[0].png()), width=Pt(270))
            file.paragraphs[-1].alignment = ALIGN.CENTER
            file.add_paragraph(f"Figure 1. The study was funded by the {paper.funder}.").alignment = ALIGN.CENTER
    return file
