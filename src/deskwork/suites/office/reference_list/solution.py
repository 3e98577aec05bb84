"""The reference: read the lectures, the notices and every link, then hand in the draft completed."""

import io
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.names import long_date
from deskwork.suites.office.reference_list.data import Course, Lecture, Resource
from deskwork.suites.office.reference_list.prompt import PATH, draft
from deskwork.suites.office.reference_list.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import saved
from deskwork.writers.hyperlinks import add_bookmark, add_link

if TYPE_CHECKING:
    from docx.document import Document


def solve(course: Course, web: Web, do: Operator) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(document(course, web, links(course))))


def links(course: Course) -> dict[Lecture, list[Resource]]:
    return {lecture: course.links(lecture) for lecture in course.wanted}


def document(course: Course, web: Web, listed: Mapping[Lecture, Sequence[Resource]]) -> "Document":
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
    from docx.shared import Pt

    file, brief = docx.Document(io.BytesIO(draft(course, web))), course.brief
    top, _, gap, carried, *old = file.paragraphs
    top.add_run().add_picture(io.BytesIO(course.logo.png()), width=Pt(130))
    top.alignment = ALIGN.RIGHT if brief.side == "right" else ALIGN.LEFT
    for lecture, resources in listed.items():
        mark = f"lecture{lecture.number}"
        add_link(gap.insert_paragraph_before(style="List"), lecture.title, f"#{mark}")
        add_bookmark(carried.insert_paragraph_before(f"{lecture.title}, {long_date(lecture.held)}", "Heading 1"), mark)
        for kind in brief.kinds:
            if group := [each for each in resources if each.kind == kind]:
                carried.insert_paragraph_before(f"{kind}s", "Heading 2")
            for each in group:
                item = carried.insert_paragraph_before(
                    style="List Bullet" if brief.items == "bulleted" else "List Number"
                )
                repeat = course.is_repeat(each)
                add_link(item, each.title, web.url(each), "1E7B34" if repeat else "0563C1").bold = repeat
    for paragraph in (gap, *(item for item, each in zip(old, course.carried, strict=True) if each in course.red)):
        file.element.body.remove(paragraph._p)
    return file
