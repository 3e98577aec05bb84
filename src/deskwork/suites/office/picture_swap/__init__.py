"""Replace a deck's borrowed pictures with like ones that may be used, credit them, and change nothing else."""

from deskwork.suites.office.picture_swap import data, saving, sites
from deskwork.suites.office.picture_swap.facts import declare
from deskwork.suites.office.picture_swap.original import starting_deck
from deskwork.suites.office.picture_swap.prompt import PATH, folder, prompt
from deskwork.suites.office.picture_swap.rubric import rubric
from deskwork.suites.office.picture_swap.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task


@family("office/picture-swap", instances=5)
def picture_swap(world: World) -> Task:
    talk = data.make(world)
    web, facts = sites.Web(talk), declare(talk)
    return Task(
        prompt=prompt(talk),
        rubric=rubric(talk, web, facts),
        facts=facts,
        solution=lambda do: solve(do, talk, web),
        sites=web.search.sites,
        search_url=web.search.search_url,
        probes={saving.PROBE: saving.probe(folder(talk))},
        deliverable=Deliverable(PATH, lambda: starting_deck(talk)),
        leads=web.leads,
        domain=talk.subject.domain,
        expected_routes=["browser", "screen"],
    )
