"""Ten wedding shades with their swatches, prices and photos, and three palettes made of them on a second tab."""

from deskwork.suites.office.wedding_palette import data, sites
from deskwork.suites.office.wedding_palette.facts import declare
from deskwork.suites.office.wedding_palette.prompt import PATH, prompt
from deskwork.suites.office.wedding_palette.rubric import rubric
from deskwork.suites.office.wedding_palette.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook


@family("office/wedding-palette", instances=5)
def wedding_palette(world: World) -> Task:
    wedding = data.make(world)
    web, facts = sites.Web(wedding), declare(wedding)
    return Task(
        prompt=prompt(wedding),
        rubric=rubric(wedding, web, facts),
        facts=facts,
        solution=lambda do: solve(do, wedding, web),
        leads=web.leads,
        deliverable=Deliverable(PATH, blank_workbook),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain="weddings",
        expected_routes=["browser", "screen"],
    )
