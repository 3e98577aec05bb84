"""The four colours are fixed, and each colour slide is held to the colour in its title."""

from collections.abc import Callable
from functools import partial

from deskwork.checks import find
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import given, headed, main_picture, subjects_in_order
from deskwork.checks.geometry import area, in_region
from deskwork.checks.images import came_from, undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.values import Stems
from deskwork.checks.wording import count, present
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.paint_lookbook.data import Lookbook, Paint
from deskwork.suites.office.paint_lookbook.shown import Shown
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.pictures.canvas import Picture
from deskwork.world.facts import Facts

_FIRST, _LAST = find.slide(1), find.slide(-1)
_CORNERS = {
    "left": find.Region("lower left corner", (0, 0.33), (0.6, 1)),
    "right": find.Region("lower right corner", (0.67, 1), (0.6, 1)),
}


def rubric(book: Lookbook, facts: Facts) -> list[Checkpoint[Evidence]]:
    job, names = book.job, [each.shade.name for each in book.paints]
    slides = find.subject_slides(names).but_not(find.slide_about("Verdict")).called("the colour slides")
    shown, researched = Shown(book, slides, _LAST), count(slides, at_least=2)
    photos = find.pictures().inside(slides.each()).called("the colours' photos")
    addresses = find.link().inside(find.alt_text()).inside(photos)
    our_photo = find.picture(f"our {job.room}", book.photo(book.houses[0]).png, cropping=True)
    # Another room's photo costs only the check of which it is, but ours cannot be an inset on another.
    opening = given("the photo", [(each, each) for each in (our_photo, main_picture())])
    ours, opening = our_photo.inside(_FIRST), opening.inside(_FIRST).called("the opening photo")
    wanted = {
        name: find.text(name).inside(find.title()).inside(slides) for name in (each.shade.name for each in book.wanted)
    }

    def own(name: str, locator: Callable[[Paint], find.Locator]) -> find.Locator:
        return find.by_subject(name, {each.shade.name: locator(each) for each in book.paints})

    label = find.text(Stems(job.measure, *job.labels)).inside(slides.each())
    room = own(f"a {job.room} in its colour", lambda paint: _photo(job.room, paint.room, paint.door))
    door = own("a front door in its colour", lambda paint: _photo("door", paint.door, paint.room))

    point = partial(checkpoint, after=researched)
    return [
        checkpoint("Opening", headed(_FIRST, f"Our {job.room}"), present(ours), area(opening, at_least=0.8)),
        point(
            "Colours",
            count(find.slides(), 6),
            *(present(slide).named(f"{name} has a slide") for name, slide in wanted.items()),
            subjects_in_order(names, "in alphabetical order"),
            shown.headings(),
            shown.backgrounds(),
        ),
        point(
            "Figures",
            *(
                states(facts, each, place=slides, alone=[each]).named(f"Each colour slide gives the {each}")
                for each in ("price", job.measure)
            ),
            present(label).typed("structural").named(f"Each {job.measure} has a label or a unit"),
        ),
        point(
            "Photos",
            count(photos, at_most=2).typed("structural").named("No colour slide has more than two photos"),
            present(room.inside(slides.each())),
            present(door.inside(slides.each())),
            in_region(room.inside(slides).each(), _CORNERS[job.room_side]),
            in_region(door.inside(slides).each(), _CORNERS[job.door_side]),
            undistorted(find.pictures().each()),
        ),
        point(
            "Sources",
            present(addresses).typed("structural").named("Each photo's alt text has an address"),
            came_from(photos, find.alt_text()).named("Each photo is from the opened page in its alt text"),
            shown.searched(),
        ),
        point("Verdict", headed(_LAST, "Verdict"), shown.winner(), shown.inked()),
        truthful(facts, researched),
        presentable(researched),
    ]


def _photo(name: str, picture: Picture, beside: Picture) -> find.Locator:
    return find.picture(name, picture.png, cropping=True, besides=[beside.png])
