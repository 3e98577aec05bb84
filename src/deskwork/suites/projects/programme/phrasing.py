"""The many ways in which speakers say when they can come, and what they need."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from deskwork.suites.projects.programme.conference import clock, day_of, half_day
from deskwork.suites.projects.programme.settings import A_SESSION, DAYS, MINUTES, STARTS

NEEDS = (
    "I cannot do this without {}.",
    "The demonstration depends on {}, so the room must have that.",
    "Last time I was given a room without {}, and it must not happen again.",
    "Please see that there is {} where I speak.",
    "Half of my material is useless unless I have {} to hand.",
)
NO_NEEDS = (
    "I asked for {} last year, but have no use for that now.",
    "A colleague suggested {}, though I can do perfectly well without.",
    "Do not go to any trouble over {}, which I shall not be using.",
)
FOLLOWS = (
    "I take up where “{}” leaves off, so that has to come first.",
    "Nobody will follow me who has not had the chance to hear “{}” beforehand.",
    "This is a reply to “{}”, and makes no sense ahead of it.",
)
LEADS = (
    "I lay the ground for “{}”, which must therefore come later than mine.",
    "“{}” builds on my results, so put me before it.",
    "We have agreed that “{}” is to be the sequel to this.",
)
ASIDES = (
    "I am much looking forward to it.",
    "My slides are nearly done.",
    "I spoke on a Friday last year and enjoyed it.",
    "A vegetarian lunch would be welcome.",
    "I hope to leave ten minutes for questions.",
    "My employer is paying for the journey.",
    "Thank you for all your work on this.",
    "I shall bring a few handouts.",
)
WITHDRAWALS = (
    "I am sorry to say that I have to withdraw my talk altogether.",
    "A family matter means that I cannot come after all, so please give my place to someone else.",
    "My leave has been cancelled, and with it my talk.",
)


class Pattern(NamedTuple):
    """The times at which someone can speak, and ways to say so."""

    times: frozenset[int]
    ways: tuple[str, ...]


def patterns(days: int) -> list[Pattern]:
    """All that leave out some time."""
    count = days * len(STARTS)
    return [each for each in _patterns(days) if 0 < len(each.times) < count]


def _patterns(days: int) -> Iterator[Pattern]:
    a_day = len(STARTS)

    def pattern(allows: Callable[[int], bool], *ways: str) -> Pattern:
        return Pattern(frozenset(filter(allows, range(days * a_day))), ways)

    def among(size: int, *chosen: int, wanted: bool = True) -> Callable[[int], bool]:
        return lambda time: (time // size in chosen) == wanted

    for at, day in enumerate(DAYS[:days]):
        yield pattern(
            among(a_day, at), f"I can be with you on {day} alone.", f"{day} is the one day that I can get away."
        )
        yield pattern(among(a_day, at, wanted=False), f"I am teaching all of {day}.", f"{day} is impossible for me.")
    for one, other in combinations(range(days), 2):
        both = f"{DAYS[one]} and {DAYS[other]}"
        yield pattern(among(a_day, one, other), f"My only free days are {both}.", f"I am abroad except on {both}.")
    for half in range(2 * days):
        name = half_day(half)
        yield pattern(among(A_SESSION, half), f"It has to be {name} for me.", f"I can get cover only for {name}.")
        yield pattern(among(A_SESSION, half, wanted=False), f"I am in court on {name}.", f"Do not put me on {name}.")
    for time in range(days * a_day):
        comes, goes = (f"{clock(time, later)} on {day_of(time)}" for later in (-10, MINUTES + 5))
        yield pattern(
            time.__le__, f"I cannot reach the venue until {comes}.", f"The journey gets me to you at {comes}."
        )
        yield pattern(time.__ge__, f"I must leave for good at {goes}.", f"My taxi to the airport comes at {goes}.")
    yield pattern(lambda t: t % a_day < 3, "I can only speak before lunch.", "Every afternoon is taken by my clinic.")
    yield pattern(lambda t: t % a_day >= 3, "I can only speak after lunch.", "I work every morning of that week.")
    yield pattern(lambda t: t % a_day >= 2, "I commute, and cannot start before 11:00 on any day.")
    yield pattern(lambda t: t % a_day < 4, "Because of the school run I must be done by 15:00 each day.")
