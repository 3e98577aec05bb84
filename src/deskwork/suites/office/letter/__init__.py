"""A formal letter on a firm's letterhead, with the sender's and the recipient's details looked up."""

from functools import partial

from deskwork.suites.office.letter import data, sites
from deskwork.suites.office.letter.facts import STANCES, declare
from deskwork.suites.office.letter.prompt import LETTER_PATH, SIGNATURE_PATH, prompt
from deskwork.suites.office.letter.rubric import rubric
from deskwork.suites.office.letter.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, File, Task
from deskwork.writers.blanks import blank_document

_DOMAINS = ("shipping", "agriculture", "town planning", "theatre", "logistics")


@family("office/letter", instances=5)
def letter(world: World) -> Task:
    d = data.make(world)
    web, facts = sites.Web(d), declare(d)
    return Task(
        prompt=prompt(d),
        deliverable=Deliverable(LETTER_PATH, blank_document),
        files=[File(SIGNATURE_PATH, d.signature.png)],
        sites=web.search.sites,
        search_url=web.search.search_url,
        rubric=rubric(d, web, facts, STANCES[world.instance - 1]),
        facts=facts,
        solution=partial(solve, d, web),
        leads=web.leads,
        domain=_DOMAINS[world.instance - 1],
        expected_routes=["browser", "screen"],
    )
