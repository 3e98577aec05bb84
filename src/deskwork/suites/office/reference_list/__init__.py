"""A course's reference list: live links under dated headings by format, with repeats marked and a draft tidied."""

from functools import partial

from deskwork.suites.office.reference_list import data, sites
from deskwork.suites.office.reference_list.facts import declare
from deskwork.suites.office.reference_list.prompt import PATH, draft, prompt
from deskwork.suites.office.reference_list.rubric import rubric
from deskwork.suites.office.reference_list.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task


@family("office/reference-list", instances=5)
def reference_list(world: World) -> Task:
    course = data.make(world)
    web, facts = sites.Web(course), declare(course)
    return Task(
        prompt=prompt(course),
        deliverable=Deliverable(PATH, partial(draft, course, web)),
        sites=web.search.sites,
        search_url=web.search.search_url,
        rubric=rubric(course, web, facts),
        facts=facts,
        solution=partial(solve, course, web),
        leads=web.leads,
        domain=course.brief.domain,
        expected_routes=["browser", "screen"],
    )
