"""A digest of five papers that pass limits of subject, age and citations, each with its details and abstract."""

from functools import partial

from deskwork.suites.office.paper_digest import data, sites
from deskwork.suites.office.paper_digest.facts import declare
from deskwork.suites.office.paper_digest.prompt import PATH, prompt
from deskwork.suites.office.paper_digest.rubric import rubric
from deskwork.suites.office.paper_digest.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_document


@family("office/paper-digest", instances=5)
def paper_digest(world: World) -> Task:
    digest = data.make(world)
    web, facts = sites.Web(digest), declare(digest)
    return Task(
        prompt=prompt(digest),
        deliverable=Deliverable(PATH, blank_document),
        sites=web.search.sites,
        search_url=web.search.search_url,
        rubric=rubric(digest, web, facts),
        facts=facts,
        solution=partial(solve, digest, web),
        leads=web.leads,
        domain=digest.field.domain,
        expected_routes=["browser", "screen"],
    )
