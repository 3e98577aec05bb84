"""The teacher's request."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.common.lessons import TODAY
from deskwork.suites.office.lesson_deck.data import Lesson
from deskwork.suites.office.names import long_date

PATH = "~/Documents/lesson.pptx"


def prompt(lesson: Lesson) -> str:
    unit, wishes = lesson.unit, lesson.wishes
    return f"""\
I teach Year {unit.year} in {unit.county}; the children are about {wishes.age}. Please make seven slides for our next \
unit in {PATH}, which is open and will be saved for you. Search from the browser's home page.

The first has the title “{unit.title}” in bold {wishes.colour} letters of at least {wishes.size_pt} pt, with “Year \
{unit.year}” below it.

Then give a slide to each of the five topics that the county sets for my year as of today, {long_date(TODAY)}, in the \
syllabus's order, headed with the topic's name. On the left, bullet points tell its {unit.asking(wishes.aspects)}, and \
no other topic's facts. Go by the latest research, and give no superseded figure. Write so that my class can follow, \
and never copy eight words in a row from a source. On the right goes an unstretched picture of it from Open Lens that \
is free to use in teaching, with the photographer's name below it. Put the addresses of the pages that the facts came \
from in that slide's speaker notes, and cite only pages that you opened.

End with a slide headed “Recap” that lists just the five by {unit.subject.asks[0]}, \
{"greatest" if wishes.largest_first else "least"} first.

{PRESENTABLE}"""
