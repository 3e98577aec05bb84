"""A shortlist of flats to rent: costs, sizes and commutes on colour scales, with a summary beside them."""

from deskwork.suites.office.flat_search import data, sites
from deskwork.suites.office.flat_search.facts import declare
from deskwork.suites.office.flat_search.prompt import PATH, WISHES, prompt
from deskwork.suites.office.flat_search.rubric import rubric
from deskwork.suites.office.flat_search.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/flat-search", instances=5)
def flat_search(world: World) -> Task:
    town, wishes = data.make(world), WISHES[world.instance - 1]
    web, facts = sites.Web(town), declare(town)
    return Task(
        prompt=prompt(town, wishes),
        rubric=rubric(town, wishes, web, facts),
        facts=facts,
        solution=lambda do: solve(do, town, wishes, web),
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="housing",
        expected_routes=["browser", "screen"],
    )
