"""A slide for each of a firm's clients, with their present job between two mirrored portraits."""

from deskwork.suites.office.portrait_directory import data, sites
from deskwork.suites.office.portrait_directory.facts import declare
from deskwork.suites.office.portrait_directory.prompt import CLIENTS, PATH, prompt
from deskwork.suites.office.portrait_directory.rubric import rubric
from deskwork.suites.office.portrait_directory.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, File, Task
from deskwork.writers.blanks import blank_deck


@family("office/portrait-directory", instances=5)
def portrait_directory(world: World) -> Task:
    directory = data.make(world)
    web, facts = sites.Web(directory), declare(directory)
    return Task(
        prompt=prompt(directory),
        rubric=rubric(directory, web, facts),
        facts=facts,
        solution=lambda do: solve(do, directory, web),
        files=[File(CLIENTS, directory.client_list)],
        sites=web.search.sites,
        search_url=web.search.search_url,
        deliverable=Deliverable(PATH, blank_deck),
        leads=web.leads,
        domain=directory.subject.domain,
        expected_routes=["browser", "screen"],
    )
