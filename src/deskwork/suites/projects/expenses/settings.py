"""The three employers. Each has its own rules for meals, tips, drink and the rate of exchange."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from deskwork.suites.office.names import listed


class City(NamedTuple):
    name: str
    currency: str


HOME = City("Leeds", "GBP")
CITIES = tuple(
    City(*each.split())
    for each in listed(
        "Lyon EUR, Porto EUR, Ghent EUR, Turin EUR, Basel CHF, Bergen NOK, Aarhus DKK, Gdansk PLN, Halifax CAD, "
        "Boston USD, Malmo SEK"
    )
)
USUAL_RATES = {"CAD": 1.71, "CHF": 1.12, "DKK": 8.7, "EUR": 1.17, "NOK": 13.4, "PLN": 5.05, "SEK": 13.1, "USD": 1.27}
"""Units to the pound."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    traveller: str
    employer: str
    topics: tuple[str, ...]
    meals: Literal["by day", "by trip", "half at the ends"]
    tip_percent: int
    pays_for_drink: bool
    rate_of: Literal["the day", "the first day", "the day before"]


SETTINGS = (
    Setting(
        traveller="Thea Marchbank",
        employer="Osier Instruments",
        topics=listed("the calibration lab, the works canteen, the old lathe, the bicycle shed, the founder's desk"),
        meals="by day",
        tip_percent=10,
        pays_for_drink=False,
        rate_of="the day",
    ),
    Setting(
        traveller="Callum Reyes",
        employer="Heron Press",
        topics=listed("the proof room, the poetry list, the mail room, the office cat, the basement archive"),
        meals="by trip",
        tip_percent=0,
        pays_for_drink=True,
        rate_of="the first day",
    ),
    Setting(
        traveller="Noor Haldane",
        employer="Sorrel Institute",
        topics=listed("the seed library, the glasshouse, the common room, the weather mast, the herbarium"),
        meals="half at the ends",
        tip_percent=20,
        pays_for_drink=False,
        rate_of="the day before",
    ),
)
