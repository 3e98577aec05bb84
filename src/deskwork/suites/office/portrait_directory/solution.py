"""Research each client, and lay the slides out."""

from deskwork.suites.common import research
from deskwork.suites.office.portrait_directory.data import Directory
from deskwork.suites.office.portrait_directory.prompt import PATH
from deskwork.suites.office.portrait_directory.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import Slides

_PLUM, _PAPER = "4A2545", "FAF7F2"
_LEFT = {"left": (48, 662), "right": (662, 48)}


def solve(do: Operator, directory: Directory, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, deck(directory, web))


def deck(directory: Directory, web: Web) -> bytes:
    slides, subject = Slides(accent=_PLUM, paper=_PAPER), directory.subject
    first = slides.add(subject.title, (72, 180, 816, 100), 56, background=_PLUM, colour="FFFFFF", align="center")
    first.text("A portrait directory", (72, 284, 816, 44), 26, colour=_PAPER, align="center")
    official, library = _LEFT[subject.official_side]
    for client in directory.wanted:
        name, job, photo = client.person.name, client.job, directory.usable(client)[0]
        slide = slides.add(name, size=40, align="center")
        slide.picture(job.portrait.png(), (official, 140, 250, 300), alt=f"{name}, by {job.employer}")
        slide.picture(photo.portrait.png(), (library, 140, 250, 300), alt=f"{name} at the {photo.event.name}")
        slide.text(job.post, (314, 206, 332, 80), 28, bold=True, align="center", anchor="bottom")
        slide.text(job.employer, (314, 292, 332, 70), 22, align="center")
        slide.text(f"Photo: {photo.photographer.name}", (library, 446, 250, 28), 14, align="center")
        slide.notes([web.profile_url(client), web.photo_url(photo)])
    return slides.saved()
