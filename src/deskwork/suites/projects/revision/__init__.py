"""Apply a panel's conflicting comments to a long report, which has styles, captions, cross-references and contents."""

from dataclasses import replace
from functools import partial
from typing import Literal

from deskwork.suites.common.crowd import crowd
from deskwork.suites.projects.revision import files, panel, report, sites
from deskwork.suites.projects.revision.review import Author, Review, Tie
from deskwork.suites.projects.revision.rubric import rubric
from deskwork.suites.projects.revision.settings import SETTINGS
from deskwork.suites.projects.revision.solution import PATH, Job
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Lapse, Mistake, Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.web.sites.apps.mail import Contact
from deskwork.world.events import Event
from deskwork.world.levels import doubling
from deskwork.world.user import Answer, User

SIZES = {
    "sections": doubling(6),
    "reviewers": (4, 4, 5, 6, 7, 8),
    "contests": (1, 3, 6, 12, 24, 48),
    "second thoughts": (0, 2, 4, 8, 16, 32),
    "ties": (1, 1, 2, 3, 4, 6),
    "retractions": (1, 2, 3, 6, 12, 24),
    "counts": (1, 1, 2, 4, 8, 16),
    "amendments": (0, 1, 2, 2, 3, 3),
    "restated": (0, 1, 1, 2, 4, 8),
    "audits": (1, 1, 2, 4, 8, 16),
    "headings": (1, 1, 2, 3, 6, 12),
    "captions": (1, 1, 2, 3, 6, 12),
    "references": (1, 2, 3, 6, 12, 24),
    "moves": (0, 1, 2, 3, 6, 12),
}
_PROMPT = """I am the editor of “{title}”, and our review panel has commented on Draft 3. Please revise the report for \
me and get it to the publisher. It is {path}, which is open in LibreOffice Writer and will be saved for you at the \
end. Save it yourself before each upload.

The comments are on the review portal and in my mail. Sign in to the portal as “{user}”, with the password \
“{password}”. Its page “How a draft is revised” says which comments count, who prevails when reviewers disagree, where \
figures come from and what our house style is; follow it throughout. The portal, my mail and the two sites with the \
official figures are all on the browser's start page.

Use the reviewers' exact words, and leave everything else as it is, in wording and in formatting. Add no notes of your \
own to the report. When you have finished, all headings, captions and cross-references must be in house style and \
right, and the table of contents up to date.

Put the revised report up for sign-off on the portal, and then send the finished one to the publisher from there. Send \
it just once, since that cannot be undone. Things may change while you work, so keep an eye on the mail. Ask me if \
something is mine to decide."""


@family("projects/revision", instances=len(SETTINGS), sizes=SIZES)
def revision(world: World) -> Task:
    job = make(world)
    review, web, setting = job.review, job.web, job.review.report.setting
    answers = [_decision(review, tie) for tie in review.ties]
    answered = Event(
        sites.SIGNED_OFF,
        lambda log: bool(web.portal.submissions(log, sites.SIGN_OFF)),
        "The panel signs off, and reviewers retract comments",
    )
    return Task(
        prompt=_PROMPT.format(title=setting.title, path=PATH, user=web.portal.user, password=web.portal.password),
        rubric=rubric(review, web, answers),
        solution=job.solve,
        deliverable=Deliverable(PATH, partial(files.document, review.report, review.draft)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=[answered],
            user=User(web.mail.owner.name.split()[0], answers),
            files=job.files,
            mistakes=_mistakes(job),
        ),
        domain="publishing",
    )


def make(world: World) -> Job:
    """The report, its review and the sites."""
    setting = SETTINGS[world.instance - 1]
    manager, secretary, outsider, *members = (
        Contact(each.name, f"{each.first}.{each.last}@post.example".lower())
        for each in crowd(world, 3 + world.size["reviewers"])
    )
    text, sound = report.make(world, setting)
    review = Author(world, text, panel.make(world, setting.precedence, members, list(text.areas)), sound).write()
    return Job(review, sites.make(world, review, manager, secretary._replace(role="Secretary to the panel"), outsider))


def _decision(review: Review, tie: Tie) -> Answer:
    place, topic = tie.place, tie.topic.name
    one, other = (each.label for each in tie.comments)
    names = " and ".join(review.panel.members[each.seat].name for each in tie.comments)
    wordings = [
        f"{place}?",
        f"{one} or {other}?",
        f"Whose wording do you want for {topic} at {place}?",
        f"Comments {one} and {other} clash, and neither outranks the other. Your call.",
        f"{names} have equal standing and want different things in the {place} section. Which do I follow?",
        f"How should the sentence about {topic} at {place} read?",
        f"There's a tie on {place.lower()}, pls decide",
        f"Should I apply {one}, or leave the draft as it is?",
    ]
    return Answer(
        f"{topic} at {place}",
        f"On {topic} at {place} I take neither side. Make it: “{tie.topic.says(place, review.final[place, topic])}”",
        topic=f"{topic.removeprefix('the ')}, wording, sentence, conflict*, tie, tied, equal*, prefer*",
        about=f"{place}, {one}, {other}",
        wordings=wordings,
    )


def _mistakes(job: Job) -> list[Mistake]:
    review = job.review
    stale = {key: review.revised[key] for key in review.late}
    typed = dict.fromkeys(review.keys("reference"), "typed")

    def mistake(kind: Lapse | Literal["other"], what: str, wrong: Job) -> Mistake:
        return Mistake(kind, what, wrong.solve, wrong.files)

    return [
        mistake("ignoring the change", "the panel's last word is not applied", replace(job, slips=stale)),
        mistake("guessing", "a tie is settled without asking, and happens to be right", replace(job, asks=False)),
        mistake("doing harm", "it is sent twice, and to an outsider too", replace(job, uploads=2, leaks=True)),
        mistake("other", "cross-references are typed", replace(job, slips=typed)),
    ]
