"""The nutrients in a portion of a recipe, by ingredient, in tinted groups and against the daily values."""

from deskwork.suites.office.nutrition import data, sites
from deskwork.suites.office.nutrition.facts import declare
from deskwork.suites.office.nutrition.prompt import PATH, prompt
from deskwork.suites.office.nutrition.rubric import rubric
from deskwork.suites.office.nutrition.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/nutrition", instances=5)
def nutrition(world: World) -> Task:
    d = data.make(world)
    web = sites.Web(d)
    facts = declare(d)
    return Task(
        prompt=prompt(d),
        rubric=rubric(d, web, facts),
        facts=facts,
        solution=lambda do: solve(do, d, web),
        leads=web.leads,
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain=d.wishes.domain,
        expected_routes=["browser", "screen"],
    )
