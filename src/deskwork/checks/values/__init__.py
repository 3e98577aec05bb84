"""Values read by meaning, one module for each kind."""

from datetime import date, time, timedelta

from deskwork.checks.values.ages import Age
from deskwork.checks.values.amounts import Number, Percent
from deskwork.checks.values.base import AnyOf, Entry, Holding, Mention, Naming, Value
from deskwork.checks.values.contacts import Address, Email, Phone
from deskwork.checks.values.dates import Date
from deskwork.checks.values.durations import Duration
from deskwork.checks.values.fuzzy import Fuzzy
from deskwork.checks.values.money import Money
from deskwork.checks.values.quantities import Quantity
from deskwork.checks.values.quotation import Quotation
from deskwork.checks.values.stems import Stems
from deskwork.checks.values.text import Text
from deskwork.checks.values.times import Time
from deskwork.checks.values.urls import Url

__all__ = [
    "Address",
    "Age",
    "AnyOf",
    "Date",
    "Duration",
    "Email",
    "Entry",
    "Expected",
    "Fuzzy",
    "Holding",
    "Mention",
    "Money",
    "Naming",
    "Number",
    "Percent",
    "Phone",
    "Quantity",
    "Quotation",
    "Stems",
    "Text",
    "Time",
    "Url",
    "Value",
    "as_value",
]

Expected = Value | str | float | date | time | timedelta
"""What a check accepts as the right answer."""


def as_value(expected: Expected) -> Value:
    """A plain Python value as the `Value` that it most likely stands for."""
    match expected:
        case Value():
            return expected
        case str():
            return Url(expected) if expected.startswith(("http://", "https://")) else Text(expected)
        case bool():
            return Text("yes", "true", "y", "✓", "✔") if expected else Text("no", "false", "n", "✗", "✘")
        case int() | float():
            return Number(expected)
        case date():
            return Date(expected)
        case time():
            return Time(expected)
        case timedelta():
            return Duration(expected.total_seconds() / 60)
    raise TypeError(f"{expected!r} cannot be an expected value")
