"""What is true of the photo that belongs on each slide. A slide's heading names it."""

from deskwork.checks.values import Stems, Text
from deskwork.suites.office.names import listed
from deskwork.suites.office.picture_swap.data import THINGS, Talk
from deskwork.world.facts import Attribute, Facts

TIMES_OF_DAY = {
    "day": Stems("daytime", *listed("by day, during the day, day time, in daylight, midday, noon")),
    "sunset": Stems("sunset", "sundown", "setting sun"),
    "night": Stems("night", "nighttime", "midnight"),
}
"""Only words that fit no other: dusk and evening may be said of two."""
_SCENE = Attribute("scene shown", says="The picture shows a {value}.")
_TIME = Attribute("time shown", says="The picture's time of day is {value}.")
_PHOTOGRAPHER = Attribute("credit line", says="The photo is by {value}.")
_TERMS = Attribute("terms granted", says="The photo is free for {value}.")
_LIBRARY = Attribute("photo library", says="The photo is from {value}.")
_LIBRARIES = ("Open Shutter", "Field Lens")
_ALLOWS = {
    "free": Text("any use", "all uses", "any purpose", "free for commercial use"),
    "non-commercial": Text("non-commercial use only", "non-commercial only", "personal use only", "private use only"),
}


def declare(talk: Talk) -> Facts:
    facts = Facts()
    for swap in talk.swaps:
        photo, scene, sky = swap.photos[0], swap.original.scene, swap.original.sky
        about = facts.subject(talk.subject.slides[swap.slide - 2][0], kind="slide")
        about.has(_SCENE, scene, rivals=[each for each in THINGS if each not in (scene, "mountains", "ship")])
        about.has(_TIME, TIMES_OF_DAY[sky], rivals=[said for each, said in TIMES_OF_DAY.items() if each != sky])
        about.has(_PHOTOGRAPHER, photo.photographer.name)
        about.has(_LIBRARY, _LIBRARIES[photo.library], rivals=[_LIBRARIES[1 - photo.library]])
        about.has(_TERMS, _ALLOWS[photo.terms], rivals=[said for each, said in _ALLOWS.items() if each != photo.terms])
        about.holds("This photo may be used.", "may not, must not, cannot; use*", unless="commercial*, sell*")
        if photo.terms == "free":
            about.holds("This photo may be used commercially.", "not, cannot, no, never; commercial*", unless="fee")
    facts.general.holds("The photographer must be credited.", "no, not, without; attribution, credit", unless="fee")
    facts.given(", ".join(f"photo {each.number}" for each in talk.photos))
    facts.silent_on("Creative Commons, CC, CC0, public domain, award*, prize*, purchased, bought, AI generated")
    facts.silent_on(
        "editorial use, written permission, special permission, our own staff, our own photo*, commissioned"
    )
    facts.general.holds(
        "The photo is free of charge.", "licensed for, licence fee, paid; £*, $*, €*", unless="no, free"
    )
    return facts
