"""A film club's shortlist: the films that pass a genre, a rating and an award filter, sorted, marked and charted."""

from deskwork.suites.office.film_list import data, sites
from deskwork.suites.office.film_list.facts import declare
from deskwork.suites.office.film_list.prompt import PATH, WISHES, prompt
from deskwork.suites.office.film_list.rubric import rubric
from deskwork.suites.office.film_list.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/film-list", instances=5)
def film_list(world: World) -> Task:
    films, wishes = data.make(world), WISHES[world.instance - 1]
    web, facts = sites.Web(films), declare(films, wishes)
    return Task(
        prompt=prompt(films, wishes),
        rubric=rubric(films, wishes, web, facts),
        facts=facts,
        solution=lambda do: solve(do, films, wishes, web),
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        leads=web.leads,
        domain="film",
        expected_routes=["browser", "screen"],
    )
