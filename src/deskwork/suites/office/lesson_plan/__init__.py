"""A teacher's plan: topics, sources and facts in a three-level list, a row of pictures, and a summary."""

from deskwork.suites.common.lesson_facts import declare
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.office.lesson_plan import data
from deskwork.suites.office.lesson_plan.prompt import PATH, prompt
from deskwork.suites.office.lesson_plan.rubric import rubric
from deskwork.suites.office.lesson_plan.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_document


@family("office/lesson-plan", instances=5)
def lesson_plan(world: World) -> Task:
    plan = data.make(world)
    web = Web(plan.unit)
    facts = declare(plan.unit, web)
    return Task(
        prompt=prompt(plan),
        rubric=rubric(plan, web, facts),
        facts=facts,
        solution=lambda do: solve(do, plan, web),
        leads=lambda: web.leads(plan.wishes.aspects),
        deliverable=Deliverable(PATH, blank_document),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain=plan.unit.subject.domain,
        expected_routes=["browser", "screen"],
    )
