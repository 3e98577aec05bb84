"""Three days of sights and meals that fit opening hours, late notices and tram rides, with their costs."""

from deskwork.suites.office.trip_plan import data, sites
from deskwork.suites.office.trip_plan.facts import declare
from deskwork.suites.office.trip_plan.prompt import PATH, prompt
from deskwork.suites.office.trip_plan.rubric import rubric
from deskwork.suites.office.trip_plan.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/trip-plan", instances=5)
def trip_plan(world: World) -> Task:
    trip = data.make(world)
    web = sites.Web(trip)
    facts = declare(trip)
    return Task(
        prompt=prompt(trip),
        rubric=rubric(trip, web, facts),
        facts=facts,
        solution=lambda do: solve(do, trip, web),
        leads=web.leads,
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain="travel",
        expected_routes=["browser", "screen"],
    )
