"""A one-slide poster for a public talk: header, logo, researched summary, speakers' sidebar, footer and notes."""

from deskwork.suites.office.event_poster import data, sites
from deskwork.suites.office.event_poster.facts import declare
from deskwork.suites.office.event_poster.prompt import PATH, prompt
from deskwork.suites.office.event_poster.rubric import rubric
from deskwork.suites.office.event_poster.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/event-poster", instances=5)
def event_poster(world: World) -> Task:
    event = data.make(world)
    web, facts = sites.Web(event), declare(event)
    return Task(
        prompt=prompt(event),
        rubric=rubric(event, web, facts),
        facts=facts,
        solution=lambda do: solve(do, event, web),
        leads=web.leads,
        deliverable=Deliverable(PATH, blank_deck),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain=event.subject.domain,
        expected_routes=["browser", "screen"],
    )
