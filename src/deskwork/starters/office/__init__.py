"""An office family: the ferries to an island, with fares from one site and crossing times from another."""

from deskwork.authoring import Deliverable, Task, World, blank_workbook, family

from . import data
from .facts import declare
from .rubric import PATH, prompt, rubric
from .sites import Web
from .solution import solve


@family("mine/starter", instances=len(data.ISLANDS))
def ferries(world: World) -> Task:
    island = data.make(world)
    facts = declare(island)
    web = Web(island, facts)
    return Task(
        prompt=prompt(island),
        rubric=rubric(island, facts),
        facts=facts,
        solution=lambda do: solve(do, island, web, facts),
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="travel",
        expected_routes=["browser", "screen"],
    )
