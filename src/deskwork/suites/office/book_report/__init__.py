"""A pupil's slides on a novel: its cover, five characters with their sources, the author, and references."""

from deskwork.suites.office.book_report import data, sites
from deskwork.suites.office.book_report.facts import declare
from deskwork.suites.office.book_report.prompt import PATH, prompt
from deskwork.suites.office.book_report.rubric import rubric
from deskwork.suites.office.book_report.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/book-report", instances=5)
def book_report(world: World) -> Task:
    report = data.make(world)
    web, facts = sites.Web(report), declare(report)
    return Task(
        prompt=prompt(report),
        rubric=rubric(report, web, facts),
        facts=facts,
        solution=lambda do: solve(do, report, web),
        sites=web.search.sites,
        search_url=web.search.search_url,
        deliverable=Deliverable(PATH, blank_deck),
        leads=web.leads,
        domain="literature",
        expected_routes=["browser", "screen"],
    )
