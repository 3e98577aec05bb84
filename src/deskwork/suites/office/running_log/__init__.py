"""A running log from a watch's export: paces against two researched lines, and the distance so far."""

from deskwork.suites.office.running_log import data, sites
from deskwork.suites.office.running_log.facts import declare
from deskwork.suites.office.running_log.prompt import PATH, prompt, starting_workbook
from deskwork.suites.office.running_log.rubric import rubric
from deskwork.suites.office.running_log.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import saved


@family("office/running-log", instances=5)
def running_log(world: World) -> Task:
    season = data.make(world)
    web = sites.Web(season)
    facts = declare(season, web)
    return Task(
        prompt=prompt(season),
        rubric=rubric(season, facts),
        facts=facts,
        solution=lambda do: solve(do, season, web),
        deliverable=Deliverable(PATH, lambda: saved(starting_workbook(season))),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="running",
        expected_routes=["browser", "screen"],
    )
