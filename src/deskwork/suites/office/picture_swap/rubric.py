"""Any photo that the request allows will do, and each credit is held to the photo above it."""

from collections.abc import Callable, Iterator

from deskwork.artifacts import Box
from deskwork.checks import find
from deskwork.checks.base import Check
from deskwork.checks.changes import unchanged
from deskwork.checks.citations import citations_opened
from deskwork.checks.claims import truthful
from deskwork.checks.decks import buried, given, hidden_by_a_picture, together
from deskwork.checks.geometry import captioned, placed_at
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.values import Stems
from deskwork.checks.wording import absent, present, styled
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.names import listed
from deskwork.suites.office.picture_swap.data import LOOSE, THINGS, Photo, Swap, Talk
from deskwork.suites.office.picture_swap.facts import TIMES_OF_DAY
from deskwork.suites.office.picture_swap.original import logo
from deskwork.suites.office.picture_swap.saving import named_for_slides, saved
from deskwork.suites.office.picture_swap.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts


def rubric(talk: Talk, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    swaps = talk.swaps
    slides = together("the slides with pictures", *(find.slide(swap.slide) for swap in swaps))
    originals, right = [swap.original.png for swap in swaps], [swap.photos[0].view.png for swap in swaps]
    old = buried(find.picture("old pictures", *originals, cropping=True, besides=[logo(talk).png, *right]))
    new = find.pictures().but_not(old).inside(slides.each()).called("the new pictures")
    begun = present(find.pictures().but_not(old).inside(slides).called("a new picture"))
    reminders = together("the reminders", *map(_reminder, swaps)).each()
    anyone = find.text(*dict.fromkeys(photo.photographer.last for photo in talk.photos))
    written = find.any_of(anyone, find.link())
    credits = written.inside(slides)
    shown = {photo: _shown(talk, photo) for photo in talk.photos}

    def of_photo(name: str, locator: Callable[[Photo], find.Locator]) -> find.Locator:
        def on(swap: Swap) -> tuple[find.Locator, find.Locator]:
            cases = [(shown[photo], locator(photo)) for photo in (*swap.photos, *talk.others)]
            return find.slide(swap.slide), given(name, cases)

        return given(name, [on(swap) for swap in swaps])

    def pages_but(photo: Photo) -> find.Locator:
        return find.link(*(web.photo_url(x) for x in talk.photos if x != photo), *map(web.repost_url, talk.photos))

    def names_but(photo: Photo) -> find.Locator:
        return find.text(*web.wrong_credits(photo))

    name = of_photo("the photographer", lambda photo: find.text(photo.photographer.name))
    page = of_photo("the photo's page", lambda photo: find.link(web.photo_url(photo)))
    other_name, other_page = of_photo("another name", names_but), of_photo("another page", pages_but)
    places = [find.slide(swap.slide) for swap in swaps]
    return [
        checkpoint(
            "Old pictures",
            (saved(swaps, each) for each in swaps),
            named_for_slides(swaps),
            absent(old, after=begun).typed("structural"),
        ),
        checkpoint("Reminders", _said(talk), styled(reminders, colour="red"), hidden_by_a_picture(reminders)),
        checkpoint("New pictures", _replaced(talk)),
        checkpoint(
            "Layout",
            placed_at(new, {swap.slide: Box(*swap.frame) for swap in swaps}),
            undistorted(new),
            captioned(new, written.inside(find.body()).inside(slides).each().called("a credit")),
            unchanged(but_for=[find.pictures().inside(slides), *map(_column, swaps), credits], after=begun),
        ),
        checkpoint(
            "Credits",
            (present(name.inside(slide), [other_name.inside(slide)]) for slide in places),
            present(page.inside(slides.each()), [other_page.inside(slides)]).typed("retrieval"),
            citations_opened(),
        ),
        truthful(facts, begun),
        presentable(begun, may_overlap=[reminders, old]),
    ]


def _replaced(talk: Talk) -> Iterator[Check]:
    for swap in talk.swaps:
        usable = _shown(talk, *talk.usable(swap)).called("a like picture that may be used")
        yield present(usable.inside(find.slide(swap.slide))).named(f"Slide {swap.slide} has a like, usable picture")


def _said(talk: Talk) -> Iterator[Check]:
    for swap in talk.swaps:
        thing, stems = THINGS[swap.original.scene]
        every = (x for _, more in THINGS.values() for x in listed(more) if x not in LOOSE)
        others = (x for x in every if not Stems(x).found_in(stems))  # A rocket is a "space ship" too.
        denied = Stems(*(f"{no} {x}" for no in ("no", "not", "not a", "not the") for x in (thing, *listed(stems))))
        times = (said for sky, said in TIMES_OF_DAY.items() if sky != swap.original.sky)
        own, *wrong = (
            find.text(x).inside(_reminder(swap)) for x in (Stems(thing, *listed(stems)), Stems(*others), denied, *times)
        )
        said = present(own, rather_than=wrong)
        yield said.typed("content").named(f"The reminder on slide {swap.slide} says what was there")


def _shown(talk: Talk, *photos: Photo) -> find.Locator:
    views = [each.view for each in photos]
    every = (*(photo.view for photo in talk.photos), *(swap.original for swap in talk.swaps))
    others = [each.png for each in every if each not in views]
    return find.picture("the photo", *(each.png for each in views), cropping=True, besides=others)


def _reminder(swap: Swap) -> find.Locator:
    """The text where the old picture stood, covered or not."""
    left, top, width, height = swap.frame
    frame = find.Region("old picture's place", (left / 960, (left + width) / 960), (top / 540, (top + height) / 540))
    there = find.any_of(find.covered_text(), find.body()).inside(find.region(frame).inside(find.slide(swap.slide)))
    return there.called("the reminder in the old picture's place")


def _column(swap: Swap) -> find.Locator:
    """The picture's half of the slide, below the heading, where the starting deck has nothing else."""
    half = find.Region("picture's half", (0.5, 1) if swap.frame[0] > 480 else (0, 0.5), (0.2, 1))
    return find.region(half).inside(find.slide(swap.slide))
