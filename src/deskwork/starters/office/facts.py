"""What is true, so that the grader can fail whatever the deliverable says otherwise."""

from deskwork.authoring import Attribute, Duration, Facts, Money

from .data import Island

FARE = Attribute("fare", "price*, cost*, ticket*", low="cheap", high="dear, expensive", best="low")
CROSSING = Attribute("crossing time", "minutes, takes, journey", low="quick, fast", high="slow", best="low")


def declare(island: Island) -> Facts:
    facts = Facts()
    for one in island.ferries:
        ferry, fare = facts.subject(one.name, kind="ferry"), one.fares[island.ticket]
        ferry.has(FARE, Money(fare, "GBP"), outdated=[Money(fare - 3, "GBP")])
        ferry.has(CROSSING, Duration(one.minutes))
    return facts
