"""A recipe typed from a photographed card into a template, with tested tips, and three related recipes after it."""

from deskwork.suites.office.recipe_book import data, sites
from deskwork.suites.office.recipe_book.facts import declare
from deskwork.suites.office.recipe_book.pages import template
from deskwork.suites.office.recipe_book.prompt import CARD_PATH, PATH, prompt
from deskwork.suites.office.recipe_book.rubric import rubric
from deskwork.suites.office.recipe_book.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, File, Task


@family("office/recipe-book", instances=5)
def recipe_book(world: World) -> Task:
    d = data.make(world)
    web = sites.Web(d)
    facts = declare(d, web)
    return Task(
        prompt=prompt(d),
        rubric=rubric(d, web, facts),
        facts=facts,
        solution=lambda do: solve(do, d, web),
        leads=web.leads,
        files=[File(CARD_PATH, d.card.png)],
        deliverable=Deliverable(PATH, template),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain="cooking",
        expected_routes=["browser", "screen"],
    )
