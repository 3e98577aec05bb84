"""What is true of each sight and restaurant on the days of the trip."""

from datetime import time
from itertools import pairwise

from deskwork.checks.values import Duration, Money, Stems, Text, Time
from deskwork.suites.office.trip_plan.data import WEEKDAYS, Kind, Place, Trip
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

COSTS: dict[Kind, Attribute] = {
    "sight": Attribute(
        "cost",
        "costs, entry, admission",
        low="cheap",
        high="dear, expensive",
        unless="each, per, levy, advertised, child*",
    ),
    "lunch": Attribute("cost of lunch", "lunch costs", unless="each, per"),
    "dinner": Attribute("cost of dinner", "dinner costs", unless="each, per"),
}
_OPENS = Attribute("opening time", "opens, open from", unless="season, winter, summer")
_CLOSES = Attribute("closing time", "closes, shuts, open until", unless="season, winter, summer")
_LENGTH = Attribute("suggested time", "suggested visit", unless="within")
_STOP = Attribute(
    "tram stop",
    "stop",
    says="{subject} is at the {value} stop.",
    unless="from, our, hotel, between, via, stay*, back, change",
)
_SHUT = Attribute(
    "closing day",
    "closed on, shut on, closes on, rests on",
    says="{subject} is closed on {value}.",
    unless="so, hence, visit*, until, only, but",
)
_LEVY = Attribute("levy", says="The levy is {value} for an adult.", unless="includ*, plus, propos*, total")
_WELCOME = {
    "be step-free": ("is step-free", "is not step-free", "step free, wheelchair*, stairs, accessible"),
    "admit under-eights": (
        "admits young children",
        "does not admit young children",
        "under eight*, young children, all ages",
    ),
    "admit dogs": ("admits dogs", "does not admit dogs", "dog*"),
    "allow tripods": ("allows tripods", "does not allow tripods", "tripod*"),
    "offer signed tours": ("offers signed tours", "does not offer signed tours", "signed, sign language"),
}


def declare(trip: Trip) -> Facts:
    facts, party = Facts(), trip.party
    for place in trip.places:
        first, rest = place.name.split(" ", 1)
        forms = [first, rest] if place.is_sight else [rest]
        about = facts.subject(place.name, *forms, kind="sight" if place.is_sight else "restaurant")
        _visiting(about, place, trip)
        if place.is_sight:
            _sight(about, place, trip)
        else:
            about.holds(
                f"{place.name} {'serves' if place.suits else 'does not serve'} a {party.diet} menu.", party.diet
            )
    whole, (welcomes, _, called) = facts.general, _WELCOME[party.access]
    whole.has(_LEVY, Money(trip.levy, "EUR"), outdated=[Money(trip.levy / 0.75, "EUR")])
    others = "other*, left out, exclud*, skip*, reject*, avoid*, drop*, rule*, that, which, restaurant*"
    whole.holds(f"Every sight in the plan {welcomes}.", f"{called}; sights, any sight, every sight", unless=others)
    whole.holds(
        f"Every restaurant in the plan serves a {party.diet} menu.",
        f"{party.diet}; restaurants",
        unless=others.removesuffix(", restaurant*"),
    )
    facts.includes(
        "The costs include the levy.",
        "levy; includ*, exclud*, no levy, costs, cost is, prices are, extra, on top",
        unless="child*, meal*, restaurant*, menu*, advertised, fare*, tram*",
    )
    whole.holds("The costs do not include tram fares.", "fares, tram tickets; includ*", unless="not, no, exclud*")
    _notes(facts, trip)
    stretches = zip(pairwise(trip.tram.stops), trip.tram.minutes, strict=True)
    facts.given(
        "\n".join(
            f"{one} to {other}: {usual} minutes, or {trip.ride(one, other)} minutes"
            for (one, other), usual in stretches
        )
    )
    facts.silent_on("Michelin, UNESCO, World Heritage, are booked, is booked, prepaid, free parking")
    return facts


def _notes(facts: Facts, trip: Trip) -> None:
    """What a note under the table might say of its costs, its colours and its rides."""
    party, whole, (low, high) = trip.party, facts.general, trip.party.bands
    facts.also_called("sight", "attraction*")
    facts.also_called("restaurant", "meal*")
    cheap, dear = (
        "cheap*, low*, under, below, less, up to, inexpensive, budget, afford*, value, bargain*",
        "dear*, expensive, high*, pricey, pricier, priciest, costl*, treat*, splurge*, big*",
    )
    above = f"{dear}, or more, and over, and above, over, above, at least"
    facts.key("green", f"{cheap}, {low}, to", rather_than=f"{above}, {high}", says="Green marks the cheap visits.")
    facts.key("red", f"{above}, {high}, from, more", rather_than=f"{cheap}, {low}", says="Red marks the dear visits.")
    between = f"between, mid*, medium, moderate*, otherwise, else, other*, rest, to, from, {high}"
    facts.key("yellow", between, rather_than="most expensive, dearest, cheapest, under, below")
    if party.children:
        whole.holds(
            "The costs are for the children too, not for adults only.", "costs, prices; adults only", unless="not"
        )
    if party.adults + party.children > 1:
        each = "per person, per head, per adult, given per person, for one person, for each person"
        whole.holds(
            "The costs are not per person, but for the whole party.",
            f"cost, costs, prices; {said_to_be(each)}",
            unless="not, total, whole, multiplied, times, divid*, levy",
        )
    words = dict(enumerate(("one", "two", "three", "four", "five"), 1))
    others = ", ".join(f"for {x} adult*" for n, word in words.items() if n != party.adults for x in (n, word))
    whole.holds(
        f"The costs are for {words[party.adults]} adult{'s' * (party.adults > 1)}.",
        f"costs are, cost is, costs shown, prices are; {others}",
        unless="each, per, levy, would",
    )
    elsewhere = ", ".join(each for each in trip.tram.stops if each != trip.hotel_stop)
    staying = f"we stay, we are staying, our stop, our hotel, set out from; {elsewhere}"
    whole.holds(f"We stay by the {trip.hotel_stop} stop, and no other.", staying, unless=trip.hotel_stop)
    facts.excludes("The tram minutes do not include walking or waiting.", "minutes, ride*; walk*, wait*")


def _visiting(about: Subject, place: Place, trip: Trip) -> None:
    about.has(_STOP, Text(place.stop))
    for weekday in sorted({place.rest_day, *(day.weekday() for day in place.shut)}):
        about.has(_SHUT, Stems(WEEKDAYS[weekday], f"{WEEKDAYS[weekday]}s"))
    for kind, (opens, closes) in place.hours.items():
        about.has(COSTS[kind], Money(trip.cost(place, kind), "EUR"))
        about.has(_OPENS, Time(time(*divmod(opens, 60))))
        about.has(_CLOSES, Time(time(*divmod(closes, 60))))


def _sight(about: Subject, place: Place, trip: Trip) -> None:
    welcomes, refuses, called = _WELCOME[trip.party.access]
    about.has(_LENGTH, Duration(place.minutes))
    about.holds(f"{place.name} {welcomes if place.suits else refuses}.", called, unless="lead, yard, entrance")
    about.holds(
        f"Entry to {place.name} is not free.",
        "free entry, free admission, is free, free of charge, free to",
        unless="dog*, child*, kid*",
    )
    about.holds(
        f"Children {'must pay' if place.child_price else 'go free'} at {place.name}.",
        "child*, kid*; free, no charge, pay nothing",
        unless="step free, nut free, gluten free, dairy free, levy, free to",
    )
    shows, treasure = place is trip.must_see, trip.treasure.split()[-1]
    about.holds(
        f"The {trip.treasure} is {'' if shows else 'not '}on show at {place.name}.",
        treasure,
        unless=""
        if shows
        else f"loan*, lend*, lent, home, usual*, own*, normally, later, next, from, {trip.must_see.name.split()[0]}",
    )
