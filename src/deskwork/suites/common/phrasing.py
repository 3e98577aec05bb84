"""Say one thing in many ways, so that no search finds every place that says it."""

from datetime import date
from random import Random

from deskwork.suites.office.names import long_date

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def say(chance: Random, ways: str, **slots: object) -> str:
    """One of the lines of `ways`, with its slots filled in, and beginning with a capital."""
    text = chance.choice(ways.strip().splitlines()).strip().format_map(slots)
    return text[0].upper() + text[1:]


def spelt(number: int) -> str:
    """In words up to twelve, and beyond that in figures."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def day_and_month(day: date) -> str:
    """As in `4 March`."""
    return long_date(day).rpartition(" ")[0]
