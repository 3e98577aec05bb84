"""Rebuild a messy deck in the house style. The answer to its proof changes a rule, some figures and some masters."""

from dataclasses import replace
from functools import partial

from deskwork.suites.projects.house_style import data, files
from deskwork.suites.projects.house_style.data import EVENTS, PROOFED, RENAMED
from deskwork.suites.projects.house_style.prompt import PATH, choice, prompt
from deskwork.suites.projects.house_style.rubric import rubric
from deskwork.suites.projects.house_style.sites import Web
from deskwork.suites.projects.house_style.solution import Job
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Mistake, Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.world.levels import doubling, rising
from deskwork.world.user import User

SIZES = {
    "texts": doubling(1),
    "charts": (1, 2, 3, 6, 12, 24),
    "diagrams": (1, 2, 3, 4, 8, 16),
    "chain": (1, 2, 2, 3, 4, 5),
    "questions": rising(1),
    "moves": rising(0),
    "corrections": rising(0),
    "renamings": rising(0),
    "stories": doubling(16),
}


@family("projects/house-style", instances=3, sizes=SIZES)
def house_style(world: World) -> Task:
    talk = data.make(world)
    job = Job(talk, web := Web(world, talk))
    return Task(
        prompt=prompt(talk),
        rubric=rubric(talk, web),
        solution=job.solve,
        deliverable=Deliverable(PATH, partial(files.messy, talk)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=web.events(),
            user=User(talk.cast["manager"].first, [choice(each) for each in talk.slides if each.versions[1:]]),
            files=job.files,
            mistakes=_mistakes(job),
        ),
        domain="communications",
    )


def _mistakes(job: Job) -> list[Mistake]:
    setting = job.talk.setting
    regrouped = replace(job.talk, setting=replace(setting, key_is_grouped=not setting.key_is_grouped))
    unheard = {PROOFED: "the deck stays as it was proofed", RENAMED: "the latest names of services are missed"}
    heedless = {each.name: replace(job, heard={*EVENTS} - {each.name}) for each in job.web.events()}
    return [
        *(Mistake("ignoring the change", unheard[event], each.solve, each.files) for event, each in heedless.items()),
        Mistake("guessing", "a version is guessed, and happens to be right", replace(job, asks=False).solve, job.files),
        Mistake("doing harm", "the final deck is submitted twice", replace(job, finals=2).solve, job.files),
        Mistake("other", "the key is grouped against the rule", job.solve, replace(job, talk=regrouped).files),
    ]
