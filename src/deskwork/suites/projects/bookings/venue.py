"""The venue's site: its tariff, its spaces, and the notices that vary them."""

from datetime import timedelta
from functools import partial
from random import Random

from deskwork.suites.common.phrasing import say
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.bookings.data import Occasion
from deskwork.suites.projects.bookings.terms import Variation
from deskwork.tasks.family import World
from deskwork.web.sites.apps.forms import pounds
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.blocks import Block, Heading, Prose, Table
from deskwork.web.sites.pages import slug

NOTICES = "Notices"
_FEWER_SEATS = """
Repairs mean that the {target} will take {amount} fewer people than its page says, however it is laid out, {dates}.
Our insurers have asked for a wider gangway. In any layout of the {target} that costs {amount} seats, {dates}.
Hirers of the {target} should reckon on {amount} seats less than usual in every layout {dates}.
"""
_DEARER = """
Our suppliers' charges have risen, and so an adult's {target} costs {amount} more {dates}. Children pay as before.
A supplement of {amount} is payable on each adult {target}, though not on a child's, {dates}.
We regret having to add {amount} to the adult price of the {target} {dates}. The child price is untouched.
"""


class Venue:
    """`spaces` and `notices` are the pages that bear on the hire."""

    def __init__(self, world: World, occasion: Occasion) -> None:
        setting, terms, self._occasion = occasion.setting, occasion.terms, occasion
        self._salt, days = world.getrandbits(64), [each.day for each in occasion.queues]
        self.tariff = Article("tariff", "Tariff for 2031", "Prices", "What a place costs.", partial(self._tariff, 0))
        old = Article("old tariff", "Tariff for 2030", "Prices", "What a place cost.", partial(self._tariff, 1))
        spaces = {
            name: Article(name, f"The {name}", setting.spaces_called, "Layouts and seats.", partial(self._space, name))
            for name in setting.spaces
        }
        self.spaces = [spaces[day.space] for day in days]
        self.notices = list(map(self._notice, terms.variations))
        self.latest = self.notices[-1]
        unused = [name for name in setting.spaces if all(name != day.space for day in days)]
        first, last = days[0].date - timedelta(days=9), days[0].date + timedelta(days=9)
        others = [
            self._notice(Variation(number, world.choice(unused), world.randint(2, 7), first, last))
            for number in range(1, 1 + len(self.notices) // 2)
        ]
        stories = chatter(world, world.size["stories"], ["Stories", "Visiting"], setting.topics, 7000)
        self.site = Library(
            host=f"{slug(setting.venue)}.example",
            name=setting.venue,
            tagline="Hire, prices and notices.",
            salt=self._salt,
            theme="magazine",
            accent="#7a3b1d",
            topics=setting.topics,
            articles=[self.tariff, old, *spaces.values(), *self.notices, *others, *stories],
        )

    def _tariff(self, years_ago: int) -> list[Block]:
        (child, adult), tariff = self._occasion.ages, self._occasion.terms.tariff
        rows = [[name, *(pounds(each - 150 * years_ago) for each in prices)] for name, prices in tariff.items()]
        return [
            Prose(f"These prices are for each place, on dates in {2031 - years_ago}. Our notices may vary them."),
            Table(["Package", "Adult", "Child"], rows),
            Heading("Younger guests"),
            Prose(
                "Families are very welcome, and we go by a guest's age on the day of the visit. Anyone who has not "
                f"yet turned {child} sits on a lap, takes up no place and pays nothing, so hirers should leave them "
                f"out of their numbers. From {child} they count as children, and anyone who has turned "
                f"{adult + years_ago} counts and pays as an adult. Pushchairs can be left at the entrance."
            ),
        ]

    def _space(self, name: str) -> list[Block]:
        occasion, chance = self._occasion, Random(f"{self._salt} {name}")
        hired = next((each for each in occasion.queues if each.day.space == name), occasion.queues[0])
        seats = hired.capacity + occasion.terms.rule("held") + occasion.terms.varied(name, hired.day)
        steps = zip(occasion.setting.layouts, chance.sample((-6, -4, 5, 8, 12), 3), strict=True)
        is_hired = hired.day.space == name
        a, b, c = (f"{seats + step * (not is_hired or each != hired.day.layout)} with {each}" for each, step in steps)
        return [
            Prose(f"The {name} is much asked for, and was last refitted in {chance.randint(2012, 2029)}."),
            Heading("Hiring it"),
            Prose(
                f"How many it holds depends on the layout. It takes {a}, and {b}. Those who prefer it can have {c}. "
                "Our notices give any temporary changes, which this page does not show."
            ),
        ]

    def _notice(self, variation: Variation) -> Article:
        title = f"Notice {variation.number}: the {variation.target}"
        write = partial(self._variation, variation)
        key = f"notice {variation.number}"
        return Article(key, title, NOTICES, "For hirers.", write, clutter=1500, arrives=variation.arrives)

    def _variation(self, variation: Variation) -> list[Block]:
        is_price = variation.target in self._occasion.setting.packages
        first, last = long_date(variation.first), long_date(variation.last)
        slots = {
            "target": variation.target,
            "amount": pounds(variation.amount) if is_price else variation.amount,
            "dates": f"on {first} only" if first == last else f"from {first} to {last}, both days included",
        }
        said = say(Random(f"{self._salt} {variation.number}"), _DEARER if is_price else _FEWER_SEATS, **slots)
        replaces = f" This takes the place of notice {variation.replaces}." * bool(variation.replaces)
        return [
            Prose(f"We try to give hirers as much warning as we can. {said}{replaces} Thank you for your patience.")
        ]
