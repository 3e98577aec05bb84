"""A day of ski touring: three gentle runs, each coloured by its avalanche danger, beside the forecast."""

from deskwork.suites.office.ski_tour import data, sites
from deskwork.suites.office.ski_tour.facts import declare
from deskwork.suites.office.ski_tour.prompt import OCCASIONS, PATH, prompt
from deskwork.suites.office.ski_tour.rubric import rubric
from deskwork.suites.office.ski_tour.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/ski-tour", instances=5)
def ski_tour(world: World) -> Task:
    mountains = data.make(world)
    web = sites.Web(mountains)
    facts = declare(mountains)
    return Task(
        prompt=prompt(mountains, OCCASIONS[world.instance - 1]),
        rubric=rubric(mountains, web, facts),
        facts=facts,
        solution=lambda do: solve(do, mountains, web),
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="skiing",
        expected_routes=["browser", "screen"],
    )
