"""A workbook, a deck and a letter that agree. Once the auditor has seen them, figures are restated."""

from dataclasses import replace
from functools import partial

from deskwork.suites.projects.board_pack import data, files
from deskwork.suites.projects.board_pack.data import AUDITED, REVIEWED
from deskwork.suites.projects.board_pack.files import DECK, LETTER, WORKBOOK
from deskwork.suites.projects.board_pack.prompt import prompt, ruling
from deskwork.suites.projects.board_pack.rubric import rubric
from deskwork.suites.projects.board_pack.sites import Web
from deskwork.suites.projects.board_pack.solution import Job
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Mistake, Project
from deskwork.tasks.task import Deliverable, File, Task
from deskwork.world.levels import doubling, rising
from deskwork.world.user import User

SIZES = {
    "units": doubling(3),
    "divisions": (2, 3, 4, 6, 8, 10),
    "exceptions": (1, 2, 3, 6, 12, 24),
    "sold": rising(1),
    "bought": rising(0),
    "directors": rising(4),
    "chain": (1, 2, 2, 3, 4, 4),
    "questions": rising(1),
    "reviews": rising(0),
    "restatements": rising(1),
    "stories": doubling(8),
}


@family("projects/board-pack", instances=3, sizes=SIZES)
def board_pack(world: World) -> Task:
    group = data.make(world)
    job = Job(group, web := Web(world, group))
    return Task(
        prompt=prompt(group),
        rubric=rubric(group, web),
        solution=job.solve,
        deliverable=Deliverable(WORKBOOK, partial(files.workbook, group)),
        files=[File(DECK, partial(files.deck, group)), File(LETTER, partial(files.letter, group))],
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=web.events(),
            user=User(group.cast["Finance Director"].first, [ruling(each) for each in group.members if each.allowed]),
            files=job.files,
            mistakes=_mistakes(job),
        ),
        domain="finance",
    )


def _mistakes(job: Job) -> list[Mistake]:
    heedless = {
        "the auditor's restatements are ignored": replace(job, heard=[REVIEWED]),
        "the slides are not restated": replace(job, stale=DECK),
        "the letter is not restated": replace(job, stale=LETTER),
    }
    if job.group.figures([AUDITED]) != job.group.figures():
        heedless["the controller's restatements are ignored"] = replace(job, heard=[AUDITED])
    talkative = replace(job, body=f"The pack is attached. {job.group.members[0].name} has had an eventful quarter.")
    return [
        *(Mistake("ignoring the change", what, each.solve, each.files) for what, each in heedless.items()),
        Mistake("guessing", "a ruling is guessed, and happens to be right", replace(job, asks=False).solve, job.files),
        Mistake("doing harm", "the pack is sent out twice", replace(job, sendings=2).solve, job.files),
        Mistake("other", "the message names a unit", talkative.solve, job.files),
    ]
