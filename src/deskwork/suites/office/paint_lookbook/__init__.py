"""A lookbook for repainting a room: its photo, four colours with photos of each in use, and a verdict."""

from deskwork.suites.office.paint_lookbook import data, sites
from deskwork.suites.office.paint_lookbook.facts import declare
from deskwork.suites.office.paint_lookbook.prompt import PATH, prompt
from deskwork.suites.office.paint_lookbook.rubric import rubric
from deskwork.suites.office.paint_lookbook.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/paint-lookbook", instances=5)
def paint_lookbook(world: World) -> Task:
    book = data.make(world)
    web, facts = sites.Web(book), declare(book)
    return Task(
        prompt=prompt(book),
        rubric=rubric(book, facts),
        facts=facts,
        solution=lambda do: solve(do, book, web),
        leads=web.leads,
        deliverable=Deliverable(PATH, blank_deck),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain="decorating",
        expected_routes=["browser", "screen"],
    )
