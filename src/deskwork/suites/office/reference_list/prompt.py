"""The request, and the draft that it speaks of."""

import io

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.office.reference_list.data import Course
from deskwork.suites.office.reference_list.sites import Web
from deskwork.writers.blanks import blank_document, saved
from deskwork.writers.hyperlinks import add_link

PATH = "~/Documents/reference-list.docx"
CARRIED = "Carried over from last year"


def prompt(course: Course) -> str:
    brief = course.brief
    return f"""\
I help teach “{brief.course}” at {course.college}. Please finish our reference list for lectures {brief.first} to \
{brief.first + 2} of autumn 2026, in {PATH}, which is open in LibreOffice and will be saved for you. Search from the \
browser's home page. The list should show the course as it stood at the end of term.

Above “{CARRIED}”, give each lecture a Heading 1 with its title and just the date on which it was held, earliest \
first. Under it, collect its outside links, including any handout's, grouped by the format that each linked page \
states, under Heading 2s in this order: {", ".join(f"{kind}s" for kind in brief.kinds)}. Skip empty groups. \
Make each link a {brief.items} item of its own, with the linked page's title as its clickable text. Open every \
link, and leave out those that no longer lead to the material. If a link belongs to more than one of these three \
lectures, list it under each, bold and green; no other link should be either.

Bookmark the lecture headings, and below the document's title list the three lecture titles as links to those \
bookmarks. Put this year's course logo, unstretched, at the top {brief.side} of the first page. Delete the \
carried-over links that I marked red, and change nothing else of mine.

{PRESENTABLE}"""


def title(course: Course) -> str:
    return f"{course.brief.course}: reference list"


def draft(course: Course, web: Web) -> bytes:
    import docx

    file = docx.Document(io.BytesIO(blank_document()))
    file.add_paragraph(title(course), "Title")
    file.add_paragraph()
    file.add_heading(CARRIED, 1)
    for resource in course.carried:
        colour = "E00000" if resource in course.red else "0563C1"
        add_link(file.add_paragraph(style="List Bullet"), resource.title, web.url(resource), colour)
    return saved(file)
