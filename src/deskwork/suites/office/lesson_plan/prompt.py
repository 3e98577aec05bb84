"""The teacher's request."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.common.lessons import TODAY
from deskwork.suites.office.lesson_plan.data import Plan
from deskwork.suites.office.names import long_date

PATH = "~/Documents/lesson-plan.docx"


def prompt(plan: Plan) -> str:
    unit, wishes = plan.unit, plan.wishes
    return f"""\
I teach Year {unit.year} in {unit.county}, and our next unit is “{unit.title}”. Please write my plan in {PATH}, which \
is open and will be saved for you. Search from the browser's home page.

Give it the heading “{plan.title}”. Then cover just the four topics that the county sets for my year as of today, \
{long_date(TODAY)}, in {"alphabetical" if wishes.alphabetical else "the syllabus's"} order, as a {wishes.kind} with \
three levels. The first level is the topic's name. The second is the address of each page that you used for it; cite \
only pages that you opened. Under each address, the third level gives the facts which came from that page. For every \
topic I need its {unit.asking(wishes.aspects)}, and no other topic's facts. Go by the latest research, and give no \
superseded figure. Highlight all the lines of a topic in one colour, a different one for each.

Under the list, put one picture of each topic side by side in a single row, unstretched and in the list's order. \
Take them from Open Lens, and only ones that are free to use in teaching.

End with a heading “Summary” and one paragraph of {wishes.words[0]} to {wishes.words[1]} words that mentions all four \
topics by name. Use heading styles for both headings.

{PRESENTABLE}"""
