"""Slides for a school year: a styled title, five topics with bullets and a credited picture each, and a recap."""

from deskwork.suites.common.lesson_facts import declare
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.office.lesson_deck import data
from deskwork.suites.office.lesson_deck.prompt import PATH, prompt
from deskwork.suites.office.lesson_deck.rubric import rubric
from deskwork.suites.office.lesson_deck.solution import solve
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_deck


@family("office/lesson-deck", instances=5)
def lesson_deck(world: World) -> Task:
    lesson = data.make(world)
    web = Web(lesson.unit)
    facts = declare(lesson.unit, web)
    return Task(
        prompt=prompt(lesson),
        rubric=rubric(lesson, web, facts),
        facts=facts,
        solution=lambda do: solve(do, lesson, web),
        leads=lambda: web.leads(lesson.wishes.aspects),
        deliverable=Deliverable(PATH, blank_deck),
        sites=web.search.sites,
        search_url=web.search.search_url,
        domain=lesson.unit.subject.domain,
        expected_routes=["browser", "screen"],
    )
