"""A practice portfolio: a sector's ten largest firms on a day, their prices then and now, and gains by formula."""

from deskwork.suites.office.portfolio import data, sites
from deskwork.suites.office.portfolio.facts import declare
from deskwork.suites.office.portfolio.prompt import PATH, WISHES, prompt
from deskwork.suites.office.portfolio.rubric import rubric
from deskwork.suites.office.portfolio.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/portfolio", instances=5)
def portfolio(world: World) -> Task:
    market, wishes = data.make(world), WISHES[world.instance - 1]
    web = sites.Web(market)
    facts = declare(market, wishes)
    return Task(
        prompt=prompt(market, wishes),
        rubric=rubric(market, wishes, web, facts),
        facts=facts,
        solution=lambda do: solve(do, market, wishes, web),
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="finance",
        expected_routes=["browser", "screen"],
    )
