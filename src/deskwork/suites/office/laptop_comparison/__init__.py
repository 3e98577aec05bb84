"""Eight slides in a university's colours on the laptops that suit a course, with a traffic-light table and advice."""

from deskwork.suites.office.laptop_comparison import data, sites
from deskwork.suites.office.laptop_comparison.facts import declare
from deskwork.suites.office.laptop_comparison.prompt import PATH, prompt
from deskwork.suites.office.laptop_comparison.rubric import rubric
from deskwork.suites.office.laptop_comparison.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/laptop-comparison", instances=5)
def laptop_comparison(world: World) -> Task:
    advice = data.make(world)
    web, facts = sites.Web(advice), declare(advice)
    return Task(
        prompt=prompt(advice),
        rubric=rubric(advice, web, facts),
        facts=facts,
        solution=lambda do: solve(do, advice, web),
        sites=web.search.sites,
        search_url=web.search.search_url,
        deliverable=Deliverable(PATH, blank_deck),
        leads=web.leads,
        domain=advice.subject.domain,
        expected_routes=["browser", "screen"],
    )
