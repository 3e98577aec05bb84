"""Slides for a school year: a styled title, five topics with bullets and a credited picture each, and a recap."""

from deskwork.suites.office.blanks import blank_deck
from deskwork.suites.office.lesson_deck import data
from deskwork.suites.office.lesson_deck.prompt import PATH, prompt
from deskwork.suites.office.lesson_deck.rubric import rubric
from deskwork.suites.office.lesson_deck.solution import solve
from deskwork.suites.office.lesson_facts import declare
from deskwork.suites.office.lesson_sites import Web
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Deliverable, Task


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
