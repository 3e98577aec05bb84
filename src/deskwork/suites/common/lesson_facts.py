"""What is true of each topic of a unit, for both lesson families."""

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.common.lessons import ASPECTS, Aspect, Subject, Unit
from deskwork.world.facts import Attribute, Facts

_CALLED = {
    "moth": ("wings, across, wing span", "discover*, found", "discover*, found, naturalist", "eat*, food, feed*"),
    "lighthouse": ("stands", "lit, shone, shine, shining", "design*, architect, planned", "made, built, material"),
    "moon": ("across", "discover*, found, spotted", "discover*, found, spotted", "surface, cover*, ground, made"),
    "volcano": ("summit, above sea level", "erupt*", "climb*, ascent", "crop*, grow*, farm*"),
    "bridge": ("span*, end to end", "open*", "design*, engineer, planned", "cargo, load, carried, carry"),
}  # fmt: skip
"""The words for each aspect."""
_LARGER = {"moth": "wide", "lighthouse": "tall, high", "moon": "wide", "volcano": "tall, high", "bridge": "long"}
_SMALLER = {"moth": "narrow", "lighthouse": "short, low", "moon": "narrow", "volcano": "short, low", "bridge": "short"}
_MISTAKEN = {
    "moth": ("tall, high, body length", "last seen, died out", "", ""),
    "lighthouse": ("wide, across, width, deep", "last lit, closed, closure", "keeper", ""),
    "moon": ("radius, away, circumference, deep", "", "", ""),
    "volcano": ("wide, across, width, deep", "first erupted, first eruption, formed", "", ""),
    "bridge": ("tall, high, height, wide, width", "closed, closure, closing", "", ""),
}
"""For each aspect, the words that would make its value that of something else."""
_SENTENCES = {
    "moth": (
        "The {subject} has a wingspan of {value}.",
        "The {subject} was discovered in {value}.",
        "The {subject} was discovered by {value}.",
        "The caterpillars of the {subject} eat {value}.",
    ),
    "lighthouse": (
        "{subject} is {value} tall.",
        "{subject} was first lit in {value}.",
        "{subject} was designed by {value}.",
        "{subject} is made of {value}.",
    ),
    "moon": (
        "{subject} is {value} wide.",
        "{subject} was discovered in {value}.",
        "{subject} was discovered by {value}.",
        "{subject} is covered in {value}.",
    ),
    "volcano": (
        "{subject} is {value} high.",
        "{subject} last erupted in {value}.",
        "{subject} was first climbed by {value}.",
        "Farmers grow {value} on {subject}.",
    ),
    "bridge": (
        "{subject} is {value} long.",
        "{subject} opened in {value}.",
        "{subject} was designed by {value}.",
        "The first cargo over {subject} was {value}.",
    ),
}
_TERMS = Attribute("picture's terms", says="The picture is {value}.")
_EVIDENT = {
    "moth": ("The {} has wings.", "no wings, wingless"),
    "lighthouse": ("{} has been lit.", "never; lit, shone, shine, built"),
    "moon": ("{} is a moon of a planet.", "is a star, is a planet, is a comet, is an asteroid, not a moon"),
    "volcano": ("{} erupted long ago, and is quiet now.", "erupt*; never, every, still, right now, yesterday, daily"),
    "bridge": ("{} was built and opened.", "never; open*, built, finished"),
}
"""What follows from the facts, and the words with which it might be denied."""


def declare(unit: Unit, web: Web) -> Facts:
    """A subject for each topic and for the namesake. Its attributes are named as in `unit.subject.asks`."""
    facts, kind = Facts(), unit.subject.kind
    attributes = {aspect: _attribute(unit.subject, aspect) for aspect in ASPECTS}
    for topic in (*unit.topics, unit.namesake):
        about = facts.subject(topic.name, *[topic.key] * (topic is not unit.namesake), kind=kind)
        about.pictures += (photo.picture.png for photo in topic.photos)
        for aspect, attribute in attributes.items():
            outdated = [each.value for each in unit.superseded.get(topic, ()) if each.aspect == aspect]
            about.has(attribute, topic.facts[aspect].value, outdated=outdated, sources=web.evidence(topic, aspect))
        sentence, called = _EVIDENT[kind]
        about.holds(sentence.format(topic.name), called)
        if topic in unit.wanted:
            about.holds(f"{topic.name} is on the syllabus.", "syllabus, curriculum; not, no longer, dropped, removed")
    work_is_about(facts, f"Year {unit.year}", (f"Year {each}" for each in range(1, 14)))
    facts.also_called(kind, f"topic*, {kind}es")
    facts.silent_on("World Heritage, UNESCO, haunted, poisonous, venomous, endangered, extinct, astronaut*, killed")
    facts.general.has(_TERMS, "free to use in teaching", rivals=["all rights reserved"])
    return facts


def _attribute(subject: Subject, aspect: Aspect) -> Attribute:
    at, kind = ASPECTS.index(aspect), subject.kind
    low = high = ""
    if aspect == "size":
        low, high = f"small, {_SMALLER[kind]}", f"big, large, {_LARGER[kind]}"
    elif aspect == "year" and kind in ("lighthouse", "bridge"):
        low, high = "old", "new, young"
    called, says, wrong = _CALLED[kind][at], _SENTENCES[kind][at], _MISTAKEN[kind][at]
    return StrictAttribute(subject.asks[at], called, says=says, low=low, high=high, rather_than=wrong)
