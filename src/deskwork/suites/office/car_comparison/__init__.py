"""Slides on four shortlisted cars: true prices, measured figures, a large photo each, and the winners."""

from deskwork.suites.office.car_comparison import data, sites
from deskwork.suites.office.car_comparison.facts import declare
from deskwork.suites.office.car_comparison.prompt import PATH, prompt
from deskwork.suites.office.car_comparison.rubric import rubric
from deskwork.suites.office.car_comparison.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/car-comparison", instances=5)
def car_comparison(world: World) -> Task:
    cars = data.make(world)
    web, facts = sites.Web(cars), declare(cars)
    return Task(
        prompt=prompt(cars),
        rubric=rubric(cars, web, facts),
        facts=facts,
        solution=lambda do: solve(do, cars, web),
        sites=web.search.sites,
        search_url=web.search.search_url,
        deliverable=Deliverable(PATH, blank_deck),
        leads=web.leads,
        domain=cars.subject.domain,
        expected_routes=["browser", "screen"],
    )
