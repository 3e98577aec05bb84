"""The employer's portal: the policy, the limits, the circulars that change them, and the claim form."""

from functools import partial
from random import Random

from deskwork.suites.common.phrasing import say
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.expenses.data import BANDS, Expenses
from deskwork.suites.projects.expenses.model import CATEGORIES, Circular
from deskwork.tasks.family import World
from deskwork.web.sites.apps.forms import Field, pounds
from deskwork.web.sites.apps.library import Article, chatter
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.blocks import Block, Heading, Prose, Table
from deskwork.web.sites.pages import slug

CIRCULARS = "Circulars"
_MEALS = {
    "by day": "The meals of each day are added up and held to the daily limit. What is not spent one day is lost.",
    "by trip": "The daily limit for meals is pooled: all of a trip's meals together are held to that limit times the "
    "trip's days, the first and last included.",
    "half at the ends": "The meals of each day are added up and held to the daily limit, which is halved on a trip's "
    "first day and on its last. What is not spent one day is lost.",
}
_RATES = {
    "the day": "the rate for the date on the receipt or, if none was published that day, the last one before it",
    "the first day": "one rate for the whole trip: that of its first day or, if none was published that day, the last "
    "one before it",
    "the day before": "the last rate that was published before the date on the receipt, so never that day's own",
}
_NEW_LIMITS = """
After a review of prices, the most that we pay {what} in band {band} becomes {limit} for trips that begin {since}.
Travellers to band {band} whose trips start {since} should work to {limit} {what}.
The board has set {limit} as the ceiling {what} throughout band {band}. It holds for any trip that sets out {since}.
"""
_MOVES = """
Costs in {city} are no longer what they were, and for trips that begin {since} it belongs to band {band}.
For journeys starting {since}, please look {city} up under band {band}.
"""


class Staff:
    """`circulars` are those that may bear on a trip."""

    def __init__(self, world: World, expenses: Expenses) -> None:
        self._policy, setting = expenses.policy, expenses.policy.setting
        self.rules = Article("policy", "Expenses policy", "Finance", "What may be claimed, and how.", self._rules)
        self.limits = Article("limits", "Limits by city", "Finance", "Rooms and meals.", self._limits)
        self.circulars = list(map(self._circular, self._policy.circulars))
        fields = [
            Field("Trip", "choice", options=sorted(each.code for each in expenses.trips)),
            *(Field(each, "money", hint="In pounds, within the limits. Give 0 for none.") for each in CATEGORIES),
            Field("Receipts", "file"),
        ]
        self.form = Procedure("Expense claim", fields)
        stories = chatter(world, world.size["stories"], ["People", "Around the site"], setting.topics, 7000)
        self.site = Portal(
            host=f"{slug(setting.employer)}.example",
            name=f"{setting.employer} staff portal",
            tagline="Policies, circulars and claims.",
            salt=world.getrandbits(64),
            accent="#1d5c4d",
            topics=setting.topics,
            user=setting.traveller.split()[-1].lower(),
            password=f"teasel-{world.randint(100, 999)}",
            procedures=[self.form],
            articles=[self.rules, self.limits, *self.circulars, *stories],
        )

    def _rules(self) -> list[Block]:
        setting = self._policy.setting
        drink = (
            "Drinks with a meal are paid for, alcoholic or not."
            if setting.pays_for_drink
            else "Nor do we pay for alcohol."
        )
        tips = f"A tip is allowed up to {setting.tip_percent}% of the allowed items on its bill, and no further."
        return [
            Heading("What is claimed"),
            Prose(
                "We repay what was charged to the card on a business trip, against a photograph of the receipt. Cash "
                "is not claimed here. A receipt belongs to the trip whose code stands in the traveller's calendar on "
                "the date of the receipt, and on any other day it is private. So is whatever the traveller tells you "
                "is private. If the card was charged twice for one receipt, the later line is a duplicate: the bank "
                "sees to it, and it is not claimed. A credit note counts as a receipt for a negative sum, and whatever "
                "its date, it has the trip and the category of the receipt that it is against. Tickets and taxis are "
                "Travel, a hotel's bill is Hotel, and food and drink are Meals."
            ),
            Heading("What is allowed"),
            Prose(
                "Go through each bill item by item. We do not pay for minibars, films, spas, upgrades to first class, "
                f"newspapers or souvenirs. {drink} Other items are allowed, unless the traveller says otherwise. "
                f"{tips if setting.tip_percent else 'Tips are not repaid.'} Where a bill is for more than one guest, "
                "or is marked as partly private, only the traveller's own business part is allowed. Do not divide it "
                "evenly or estimate it: the traveller must give you the sum, which is then taken as it is."
            ),
            Heading("Other currencies"),
            Prose(
                "What the card charged is never the sum to claim for a foreign receipt. Convert the allowed part at "
                f"the Exchange Office's rates, as corrected, using {_RATES[setting.rate_of]}. Round each receipt to "
                "the nearest penny."
            ),
            Heading("Limits"),
            Prose(
                "Limits apply after conversion. They are on the page Limits by city, as changed by the Circulars; "
                "where two circulars settle the same thing for a trip, the higher number prevails. Travel has no "
                "limit. All that is allowed on a hotel's bill, tax too, is held to the nightly limit times the "
                f"nights. {_MEALS[setting.meals]}"
            ),
            Heading("Filing"),
            Prose(
                "File one claim for each trip, with the photograph of every receipt and credit note that counts "
                "towards it, even where a limit cuts it down, and no other. Do not wait for receipts that are missing. "
                "If one turns up after the claim has gone in, file a second claim for that trip, with only the new "
                "photograph, for only the amount by which it raises what is payable."
            ),
        ]

    def _limits(self) -> list[Block]:
        policy = self._policy
        limits = [[band, pounds(policy.limits[band, "Hotel"]), pounds(policy.limits[band, "Meals"])] for band in BANDS]
        return [
            Prose("These are the bands and limits as they stood on 1 January 2031. Circulars have changed some since."),
            Table(["Band", "Hotel, a night", "Meals, a day"], limits),
            Table(["City", "Band"], sorted(map(list, policy.bands.items()))),
        ]

    def _circular(self, circular: Circular) -> Article:
        title, write = f"Circular {circular.number}", partial(self._change, circular)
        return Article(title, title, CIRCULARS, "From Finance.", write, clutter=1500, arrives=circular.arrives)

    def _change(self, circular: Circular) -> list[Block]:
        slots = {
            "band": circular.band,
            "city": circular.city,
            "limit": pounds(circular.limit),
            "what": "for a night's hotel" if circular.category == "Hotel" else "for a day's meals",
            "since": f"on or after {long_date(circular.since)}",
        }
        said = say(Random(f"{self._policy.salt} {circular.number}"), _MOVES if circular.city else _NEW_LIMITS, **slots)
        return [
            Prose(f"Please keep your receipts flat and dry. {said} Questions can be brought to the Friday surgery.")
        ]
