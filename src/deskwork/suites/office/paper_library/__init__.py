"""A catalogue of a folder of papers, with one more downloaded for each author and every first figure in its cell."""

from functools import partial

from deskwork.suites.office.paper_library import data, sites
from deskwork.suites.office.paper_library.facts import declare
from deskwork.suites.office.paper_library.folder import PROBES
from deskwork.suites.office.paper_library.prompt import FOLDER, PATH, prompt
from deskwork.suites.office.paper_library.rubric import rubric
from deskwork.suites.office.paper_library.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, File, Task
from deskwork.writers.blanks import blank_workbook


@family("office/paper-library", instances=5)
def paper_library(world: World) -> Task:
    library = data.make(world)
    web, facts = sites.Web(library), declare(library)
    return Task(
        prompt=prompt(library),
        deliverable=Deliverable(PATH, blank_workbook),
        files=[File(f"{FOLDER}/{shelf.file_name}", partial(web.content, shelf.owned)) for shelf in library.shelves],
        probes=PROBES,
        sites=web.search.sites,
        search_url=web.search.search_url,
        rubric=rubric(library, web, facts),
        facts=facts,
        solution=partial(solve, library, web),
        leads=web.leads,
        domain=library.field.domain,
        expected_routes=["browser", "screen"],
    )
