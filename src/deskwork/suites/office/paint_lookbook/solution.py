"""The reference: the room, four colours and the verdict."""

from collections.abc import Sequence
from functools import partial

from deskwork.checks.colours import contrast
from deskwork.suites.common import research
from deskwork.suites.office.paint_lookbook.data import Lookbook, Paint
from deskwork.suites.office.paint_lookbook.prompt import PATH
from deskwork.suites.office.paint_lookbook.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.slides import WHOLE, Frame, Slides

_CORNERS: dict[str, Frame] = {"left": (24, 282, 416, 234), "right": (520, 282, 416, 234)}


def solve(do: Operator, book: Lookbook, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, deck(book, web, book.wanted).saved())


def deck(book: Lookbook, web: Web, paints: Sequence[Paint]) -> Slides:
    slides, job = Slides(), book.job
    first = slides.add(f"Our {job.room}", (150, 14, 660, 64), 40, align="center", colour="22304A")
    photo = first.picture(book.photo(book.houses[0]).png(), WHOLE, alt=f"Our {job.room} as it is now")
    first.shape((300, 14, 360, 64), "FFFFFF", behind=True)
    photo.element.getparent().insert(2, photo.element)
    for paint in paints:
        ink = _against(paint)
        slide = slides.add(paint.shade.name, (24, 28, 912, 80), 48, background=paint.shade.code, colour=ink)
        lines = [
            f"A {job.litres:g} litre tin of {job.finish} costs £{paint.full_price(job.finish, job.litres):.2f}.",
            f"Its {job.measure} is {paint.figures[job.finish]} {job.unit}.",
        ]
        slide.text(lines, (24, 128, 912, 120), 28, colour=ink)
        for side, picture in ((job.room_side, paint.room), (job.door_side, paint.door)):
            left, top, width, height = _CORNERS[side]
            slide.shape((left - 6, top - 6, width + 12, height + 12), "FFFFFF")
            slide.picture(picture.png(), _CORNERS[side], alt=f"{paint.shade.name}. Source: {web.photo_url(picture)}")
    best = book.best(paints)[0]
    last = slides.add("Verdict", background=_against(best), colour=best.shade.code, align="center")
    last.text(best.shade.name, (48, 180, 864, 120), 80, colour=best.shade.code, bold=True, align="center")
    reason = f"It has the {'highest' if job.highest_wins else 'lowest'} {job.measure} of the four."
    last.text(reason, (48, 330, 864, 50), 26, colour=best.shade.code, align="center")
    return slides


def _against(paint: Paint) -> str:
    return max("FFFFFF", "16181D", key=partial(contrast, paint.shade.code))
