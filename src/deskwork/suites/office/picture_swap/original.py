"""The deck as the speaker made it."""

from deskwork.suites.office.picture_swap.data import Talk
from deskwork.web.sites.pictures import Logo
from deskwork.writers.slides import BODY, Slide, Slides


def logo(talk: Talk) -> Logo:
    return Logo(talk.title.partition(":")[0], "sun", "teal")


def without_pictures(talk: Talk) -> tuple[Slides, dict[int, Slide]]:
    """The deck, and its slides by number."""
    deck, frames = Slides(accent="0B5563", paper="FBFAF6"), {swap.slide: swap.frame for swap in talk.swaps}
    slides = {1: deck.add(talk.title, (48, 300, 864, 90), 42, background="FFFFFF", align="center")}
    slides[1].picture(logo(talk).png(), (280, 110, 400, 160), alt="Our logo")
    for number, (heading, *points) in enumerate(talk.subject.slides, 2):
        slides[number] = deck.add(heading)
        room = BODY if number not in frames else (48 if frames[number][0] > 480 else 500, 200, 410, 180)
        slides[number].bullets(points, room, 26)
    return deck, slides


def starting_deck(talk: Talk) -> bytes:
    deck, slides = without_pictures(talk)
    for swap in talk.swaps:
        slides[swap.slide].picture(swap.original.png(), swap.frame)
    return deck.saved()
