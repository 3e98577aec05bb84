"""Find a photo for each picture, save the old ones, and build the deck again with the new."""

from deskwork.suites.common import research
from deskwork.suites.office.picture_swap.data import THINGS, TIMES, Talk
from deskwork.suites.office.picture_swap.original import without_pictures
from deskwork.suites.office.picture_swap.prompt import PATH, folder
from deskwork.suites.office.picture_swap.sites import Web
from deskwork.tasks.operator import Operator


def solve(do: Operator, talk: Talk, web: Web) -> None:
    research.consult(do, web.leads())
    for swap in talk.swaps:
        do.hand_in(f"{folder(talk)}/slide-{swap.slide}.png", swap.original.png())
    do.hand_in(PATH, deck(talk, web))


def deck(talk: Talk, web: Web) -> bytes:
    whole, slides = without_pictures(talk)
    for swap in talk.swaps:
        slide, photo, (left, top, width, height) = slides[swap.slide], swap.photos[0], swap.frame
        words = f"{THINGS[swap.original.scene][0].capitalize()} {TIMES[swap.original.sky]}"
        slide.text(words, swap.frame, 20, colour="C00000", align="center", anchor="middle")
        slide.picture(photo.view.png(), swap.frame, alt=words)
        credit = [f"Photo: {photo.photographer.name}", web.photo_url(photo)]
        slide.text(credit, (left, top + height + 4, width, 50), 13, align="center", linked=True)
    return whole.saved()
