"""The reference poster."""

from deskwork.suites.common import research
from deskwork.suites.office.event_poster.data import Event
from deskwork.suites.office.event_poster.prompt import PATH
from deskwork.suites.office.event_poster.sites import Web
from deskwork.suites.office.names import long_date
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import Slides


def solve(do: Operator, event: Event, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, poster(event, web).saved())


def poster(event: Event, web: Web) -> Slides:
    subject, now, found, slides = event.subject, event.now, event.findings, Slides()
    logo, head, main, bar = (24, 268, 24, 640) if subject.side == "right" else (716, 24, 344, 0)
    slide = slides.add(subject.title, (head, 14, 668, 70), 44, colour="FFFFFF")
    slide.shape((0, 0, 960, 132), event.colour, behind=True)
    slide.text(f"{long_date(now.day)} at {now.start:%H:%M}", (head, 80, 668, 40), 24, colour="FFFFFF")
    slide.picture(event.logo.png(), (logo, 22, 220, 88), alt=f"The logo of the {event.society}")
    summary = [
        f"A new study looked at {found.counted} {subject.things}, and found that {found.percent}% {subject.outcome}.",
        f"The share was highest around {found.district}.",
        "Come and hear why.",
    ]
    slide.text(summary, (main, 150, 592, 310), 30, anchor="middle")
    slide.shape((bar, 132, 320, 348), "E2E2E2")
    for top, each in zip((152, 316), now.speakers, strict=True):
        slide.picture(each.portrait.png(), (bar + 16, top, 120, 144), alt=each.person.name)
        slide.text(each.person.name, (bar + 142, top, 174, 70), 20, bold=True, anchor="bottom")
        slide.text(each.job, (bar + 142, top + 70, 174, 70), 16)
    footer = f"{now.hall}, {now.address}  |  {subject.ticket} ticket £{event.prices[subject.ticket]:.2f}"
    slide.shape((0, 480, 960, 60), event.colour, footer, 18, colour="FFFFFF")
    slide.notes([web.listing_url, web.study_urls[0], web.study_urls[2], *map(web.staff_url, now.speakers)])
    return slides
