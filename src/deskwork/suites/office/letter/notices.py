"""The recipient's notices, which overtake its team pages and the round's own page."""

from dataclasses import dataclass
from datetime import date, timedelta

from deskwork.suites.office.letter.data import Extension, Letter
from deskwork.suites.office.names import long_date
from deskwork.web.sites.blocks import Link

WEEKS = {7: "one week", 14: "two weeks", 21: "three weeks"}


@dataclass(frozen=True)
class Item:
    posted: date
    title: str
    text: str

    @property
    def link(self) -> Link:
        return Link(self.title, f"/notices/{self.posted.isoformat()}")


def extension(letter: Letter, which: Extension) -> Item:
    first = which.posted == min(letter.extension.posted, letter.withdrawn.posted)
    title, cause = ("Postal delays", "delays in the post") if first else ("Our post room", "repairs to our post room")
    scheme = f"{letter.subject.scheme} {letter.round.year}"
    text = f"Because of {cause}, we are adding {WEEKS[which.length.days]} to the time for letters about the {scheme}."
    return Item(which.posted, title, text)


def correction(letter: Letter) -> Item:
    text = (
        f"Our notice of {long_date(letter.withdrawn.posted)} about the {letter.subject.scheme} was issued in error, "
        "and is withdrawn. All our other notices stand."
    )
    return Item(letter.today - timedelta(10), "A correction", text)


def appointment(letter: Letter) -> Item:
    to = letter.recipient
    text = (
        f"{letter.predecessor.name} retires on {long_date(letter.today - timedelta(15))}. From the next day our "
        f"{letter.former_role}, {to.person.name}, leaves that post to be {to.role} until a successor starts. "
        f"{to.person.they.capitalize()} will stay at {to.person.their} present office."
    )
    return Item(letter.today - timedelta(35), "A retirement", text)


def every(letter: Letter) -> list[Item]:
    """Newest first."""
    today, deputy = letter.today, letter.deputy
    succession = (
        f"The board has chosen {deputy.honorific} {deputy.person.name} as our next {letter.recipient.role}. "
        f"{deputy.person.they.capitalize()} takes up the post on {long_date(today + timedelta(weeks=16))}."
    )
    items = [
        *(extension(letter, each) for each in (letter.extension, letter.withdrawn)),
        correction(letter),
        appointment(letter),
        Item(today - timedelta(7), "News from the board", succession),
        Item(today - timedelta(3), "Visitors' parking", "The visitors' bays at our offices are being repainted."),
        Item(today - timedelta(14), "Small Grants Scheme", "We are adding four weeks to the time for letters."),
        Item(today - timedelta(24), "Annual accounts", "Last year's accounts may be read at any of our offices."),
    ]
    return sorted(items, key=lambda item: item.posted, reverse=True)
