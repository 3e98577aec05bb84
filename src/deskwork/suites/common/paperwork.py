"""Numbered papers that amend one another: a notice names its subject, and each later one cites only a number."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from random import Random
from typing import NamedTuple

from deskwork.drivers.browser import Browser
from deskwork.suites.office.names import long_date
from deskwork.web.sites.apps.library import Article, Library
from deskwork.web.sites.blocks import Block, Prose

_ROUTINE = (
    "This page is kept by the office that issued it.",
    "Colleagues who keep a printed copy should check it against this one from time to time.",
    "The matter was discussed at the usual monthly meeting, and the minutes are held on file.",
    "Those most affected were told in person beforehand.",
    "We are grateful to everyone who took the trouble to comment.",
    "Telephone numbers and opening hours are not affected.",
    "A large-print version can be had on request.",
    "The supporting papers have been filed in the ordinary way.",
    "As in past years, the work was shared between several teams.",
    "Managers may wish to mention this at their next team meeting.",
    "It took a little longer to prepare than we had hoped, for which we apologise.",
    "The layout follows the one that was agreed with the records office.",
    "Nobody's terms of employment are altered by anything said here.",
    "Comments on the presentation of these pages are always welcome.",
    "It has been read over by a second member of staff.",
    "The paper original is in the basement store.",
)


def worded(chance: Random, ways: str, **slots: object) -> str:
    """One of several sentences with `|` between them, with its slots filled."""
    return chance.choice(ways.split("|")).format(**slots)


def buried(key: str, sentences: Sequence[str]) -> list[Block]:
    """A paragraph for each of these, in the middle of routine sentences. `key` settles which."""
    chance = Random(key)
    around = (chance.sample(_ROUTINE, chance.randint(3, 5)) for _ in sentences)
    return [Prose(" ".join([*rest[:2], each, *rest[2:]])) for each, rest in zip(sentences, around, strict=True)]


class Numbers:
    """Draws references such as NT48213. No two have the same digits."""

    def __init__(self, chance: Random) -> None:
        self._chance, self._taken = chance, set[int]()

    def draw(self, prefix: str) -> str:
        while (number := self._chance.randint(10_000, 99_999)) in self._taken:
            pass
        self._taken.add(number)
        return f"{prefix}{number}"


class Paper(NamedTuple):
    """A page whose facts are in its prose."""

    key: str
    title: str
    section: str
    summary: str
    sentences: Sequence[str]
    arrives: str = ""
    table: Sequence[Block] = ()

    def article(self, clutter: int) -> Article:
        """The page for a library, with so many characters of chatter."""
        write = partial(_blocks, self)
        return Article(self.key, self.title, self.section, self.summary, write, clutter=clutter, arrives=self.arrives)

    def read(self, browser: Browser, site: Library) -> None:
        """Open it, and assert that it says what it should. Two steps."""
        browser.read(site.address(self.article(0)), self.sentences[0][:60])


def _blocks(paper: Paper) -> list[Block]:
    return [*buried(paper.key, paper.sentences), *paper.table]


class Series(NamedTuple):
    """A kind of notice. Each wording has sentences with `|` between them, and slots for what they speak of."""

    noun: str
    prefix: str
    section: str
    announces: str
    """Of a `subject`, its new `value` and the `day` from which that holds."""
    alters: str
    """Gives what an `earlier` one announced another `value`."""
    redates: str
    """Gives it another `day`. Empty if the notices have no such day."""
    cancels: str


@dataclass(eq=False)
class Matter:
    """Something that notices may change, as it stands on `day`. `values` are what it may become."""

    series: Series
    subject: str
    original: str
    values: Sequence[str]
    day: date
    papers: list[Paper] = field(default_factory=list)
    _value: str = ""
    _in_force: bool = False
    _outcomes: dict[str, str] = field(default_factory=dict)

    def as_of(self, events: Collection[str]) -> str:
        """What it is for someone who has heard of these events."""
        heard = [value for event, value in self._outcomes.items() if not event or event in events]
        return heard[-1] if heard else self.original

    def debate(self, chance: Random, numbers: Numbers, count: int, issued: date) -> None:
        """Add so many notices, each of which amends the one before. The last is issued before `issued`."""
        for left in range(count, 0, -1):
            kinds = ["alters", "alters", *["redates"] * 2 * bool(self.series.redates), *["cancels"] * (left == 1)]
            kind = chance.choice(kinds) if self._value else "announces"
            if kind == "announces":
                self._in_force = not self.series.redates or chance.random() < 0.7
            self._issue(chance, numbers, kind, issued - timedelta(4 * left - chance.randint(0, 3)), "")

    def overturn(self, chance: Random, numbers: Numbers, event: str, issued: date) -> Paper:
        """Add a notice that is published with an event and changes the outcome. Returns it."""
        kind = "announces" if not self._value else "alters" if self._in_force else "redates"
        self._in_force |= kind == "announces"
        self._issue(chance, numbers, kind, issued, event)
        return self.papers[-1]

    def follow(self, browser: Browser, site: Library) -> None:
        """Read the notices that are there at the start, and search for each one's number."""
        for paper in (each for each in self.papers if not each.arrives):
            paper.read(browser, site)
            browser.search(site, paper.key)

    def _issue(self, chance: Random, numbers: Numbers, kind: str, issued: date, event: str) -> None:
        series, earlier = self.series, self.papers[-1].key if self.papers else ""
        if kind in ("announces", "alters"):
            self._value = chance.choice([each for each in self.values if each not in (self.original, self._value)])
        self._in_force ^= kind == "redates"
        self._value *= kind != "cancels"
        day = self.day + timedelta(-chance.randint(2, 20) if self._in_force else chance.randint(2, 30))
        slots = {"subject": self.subject, "value": self._value, "day": long_date(day), "earlier": earlier}
        key, said = numbers.draw(series.prefix), worded(chance, getattr(series, kind), **slots)
        title = f"{series.noun} {key}"
        self.papers.append(Paper(key, title, series.section, f"Issued {long_date(issued)}", [said], event))
        self._outcomes[event] = self._value if self._value and self._in_force else self.original


def moves(section: str) -> Series:
    """The notices by which a place passes from one division to another."""
    return Series(
        "Notice",
        "NT",
        section,
        "{subject} passes to the {value} division on {day}.|With effect from {day}, the manager of {subject} will "
        "report to {value}.|It has been agreed that {value} takes over {subject}, starting on {day}.|From {day} "
        "onwards, please count {subject} as part of {value}.|{day} is the day fixed for handing {subject} to the "
        "{value} division.|{value} gains {subject} as of {day}.",
        "The move dealt with in {earlier} keeps its date, but the receiving division is now {value}.|On reflection, "
        "the place concerned in {earlier} is a better fit for {value}, and goes there instead, on the same day.|"
        "For the division that is to take over under {earlier}, read {value}; the timing stands.|It is {value} "
        "that will be the new home in the move covered by {earlier}, whose date is unchanged.",
        "The move dealt with in {earlier} now takes effect on {day}.|The handover covered by {earlier} has been "
        "rearranged for {day}, and is otherwise unchanged.|For the effective date of the move in {earlier}, read "
        "{day}.|Because of the payroll calendar, the transfer to which {earlier} relates is to count from {day}.",
        "The move dealt with in {earlier} has been called off altogether.|The transfer to which {earlier} relates "
        "will not go ahead in any form.|After objections, the handover covered by {earlier} is abandoned, and the "
        "place stays where it always was.",
    )
