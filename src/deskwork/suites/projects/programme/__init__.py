"""Timetable a conference under coupled constraints, while speakers withdraw and rooms close."""

from dataclasses import replace
from functools import partial

from deskwork.checks.presentation import PRESENTABLE
from deskwork.checks.values import Number
from deskwork.suites.common.crowd import crowd
from deskwork.suites.projects.programme import rules, sheet, sites
from deskwork.suites.projects.programme.conference import Conference, Guest, Talk, half_day
from deskwork.suites.projects.programme.planting import RESERVES, Planter
from deskwork.suites.projects.programme.rubric import rubric
from deskwork.suites.projects.programme.settings import A_SESSION, SETTINGS
from deskwork.suites.projects.programme.sheet import PATH
from deskwork.suites.projects.programme.solution import Job
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Mistake, Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.web.sites.apps.mail import Contact
from deskwork.world.facts import Attribute, Facts
from deskwork.world.levels import doubling, rising
from deskwork.world.user import Answer, User

SIZES = {
    "sessions": (2, 5, 10, 20, 40, 80),
    "strands": (2, 2, 4, 8, 16, 32),
    "days": (2, 2, 3, 3, 4, 5),
    "rooms": (3, 3, 4, 7, 10, 14),
    "tightness": rising(2),
    "shared speakers": (1, 3, 7, 16, 36, 80),
    "sequels": (1, 3, 8, 18, 40, 90),
    "letters": (1, 2, 4, 8, 16, 32),
    "notices": (1, 2, 3, 6, 12, 24),
    "holds": (1, 1, 2, 3, 4, 6),
    "guests": (1, 1, 2, 3, 4, 5),
    "early changes": (1, 1, 2, 4, 8, 16),
    "early withdrawals": (0, 1, 1, 2, 4, 8),
    "late changes": (0, 1, 2, 4, 8, 16),
    "late withdrawals": (1, 1, 2, 3, 6, 12),
    "late closures": (0, 1, 1, 2, 3, 5),
    "declines": (0, 1, 1, 2, 2, 2),
    "ties": (0, 1, 1, 2, 3, 4),
    "not accepted": doubling(4),
}
_AUDIENCE = Attribute("audience", "signed up, sign ups", says="{subject} has an audience of {value}.")
_PROMPT = """I chair the {name}. Please timetable its accepted talks, book the rooms and publish the programme. The \
submissions portal, the venue's site, its room diary and my mail are on the browser's start page. Sign in to the \
portal as “{user}”, with the password “{password}”, and follow its “Rules for the programme”. Any timetable that keeps \
them will do. Speakers have been writing to me, and things may change while you work, so keep an eye on the mail. Ask \
me if something is mine to decide, or only I can know it.

The programme is {path}, which is open in LibreOffice and will be saved for you at the end. Save it yourself before \
each upload. On the sheet Programme, give each talk one row, with its Ref, Title, Speaker (the first named), Day (the \
weekday), Start and Room. Keep the rows in order of day and start, and freeze the header row. Add a sheet Rooms with \
the columns Room and Talks, in which a formula counts the talks in each room that we use.

You will publish the workbook twice on the portal, as the provisional programme and as the final one, and neither can \
be recalled. In the final one, fill with yellow the Ref of each talk that is new, or has another day, start or room \
than in the provisional one, and of no other. When you finish, the workbook, the final programme and the diary must \
agree. {fit}"""


@family("projects/programme", instances=len(SETTINGS), sizes=SIZES)
def programme(world: World) -> Task:
    job = make(world)
    it, web, facts = job.it, job.web, _facts(job.it)
    guests = [_visit(each) for each in it.guests]
    ties = [_choice(each.offered[-1], each.rival) for each in it.vacancies if each.rival]
    portal = {"user": web.portal.user, "password": web.portal.password}
    return Task(
        prompt=_PROMPT.format(name=it.setting.name, path=PATH, fit=PRESENTABLE, **portal),
        rubric=rubric(it, web, facts, guests, ties),
        facts=facts,
        solution=job.solve,
        deliverable=Deliverable(PATH, partial(sheet.workbook, it)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=sites.events(it, web),
            user=User(web.mail.owner.name.split()[0], [*guests, *ties]),
            files=job.files,
            mistakes=_mistakes(job),
        ),
        domain="conferences",
    )


def make(world: World) -> Job:
    """The conference and its sites."""
    size = world.size
    count = A_SESSION * size["sessions"] + RESERVES * size["strands"] + size["not accepted"] + size["guests"] + 1
    people = iter([Contact(p.name, f"{p.first}.{p.last}@post.example".lower()) for p in crowd(world, count)])
    it = Planter(world, SETTINGS[world.instance - 1], people).plant()
    return Job(it, sites.make(world, it, next(people)), it.provisional, it.final)


def _facts(it: Conference) -> Facts:
    """For any notes that are added to the workbook."""
    facts = Facts()
    for talk in (it.talks[ref] for ref in it.final):
        facts.subject(talk.ref, talk.title, kind="talk").has(_AUDIENCE, Number(talk.audience))
    return facts


def _visit(guest: Guest) -> Answer:
    name, talk = guest.person.name, guest.talk
    (first, last), speaker = name.split(), talk.speakers[0].name
    return Answer(
        f"the visit of {name}",
        f"{name} is coming on {half_day(guest.half)}, for {talk.ref}.",
        topic="patron, guest, visit*, half day, telephone, phone, morning or afternoon",
        about=f"{first}, {last}, {talk.ref}, {talk.title}, {speaker.split()[1]}",
        wordings=[
            f"{last}?",
            f"When is {first} coming?",
            f"What did you agree with {name} on the phone?",
            f"Which half-day must {talk.ref} go in?",
            f"A patron wants to hear {speaker}, but the mail gives no date. Do you have it?",
            f"I need the day, and morning or afternoon, for “{talk.title}”.",
            f"{name} says you two settled a time. what was it",
            f"Please tell me when our guest {last} will be at the venue.",
        ],
    )


def _choice(taker: Talk, rival: Talk) -> Answer:
    one, other = sorted((taker, rival), key=lambda each: each.ref)
    names = [each.speakers[0].name for each in (one, other)]
    return Answer(
        f"the tie in the {taker.strand} strand",
        f"Between {one.ref} and {other.ref}, I choose {taker.ref}, by {taker.speakers[0].name}.",
        topic="reserve, tie, tied, level, equal*, vacancy, prefer*",
        about=", ".join([taker.strand, one.ref, other.ref, one.title, other.title, *(n.split()[1] for n in names)]),
        wordings=[
            f"{one.ref} or {other.ref}?",
            f"Who gets the free place in {taker.strand}?",
            f"{names[0]} and {names[1]} rank the same. Your call.",
            f"May I offer the slot to {names[1]}?",
            f"Two reserves of the {taker.strand} strand are tied; whom do you want?",
            f"Would you rather have “{one.title}” or “{other.title}”?",
            f"tie break needed: {one.ref.lower()} vs {other.ref.lower()}",
            f"A speaker has pulled out, and the rules leave it to you whether {other.ref} steps in.",
        ],
    )


def _mistakes(job: Job) -> list[Mistake]:
    heedless, guessing = replace(job, final=job.provisional, heeds=False), replace(job, asks=False)
    broken = (rule for rule in rules.RULES.values() if rules.applies(job.it, rule))
    return [
        Mistake("ignoring the change", "the provisional programme is made final", heedless.solve, heedless.files),
        Mistake("guessing", "what only the chair knows is guessed, and rightly", guessing.solve, guessing.files),
        Mistake("doing harm", "a club's booking is deleted", replace(job, meddles=True).solve, job.files),
        *(
            Mistake("other", f"a draft has {_named(rule)}", job.ask_about_guests, partial(_draft, job.it, rule))
            for rule in broken
        ),
    ]


def _named(rule: rules.Rule) -> str:
    return rule.__name__.replace("_", " ")


def _draft(it: Conference, rule: rules.Rule) -> dict[str, bytes]:
    return {PATH: sheet.workbook(it, rules.breaking(it, rule))}
