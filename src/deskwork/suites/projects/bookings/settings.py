"""The three occasions. Each has its own order for the queue, and its own terms for members."""

from collections.abc import Callable
from dataclasses import dataclass

from deskwork.suites.office.names import listed
from deskwork.web.sites.apps.forms import pounds


@dataclass(frozen=True, kw_only=True)
class Setting:
    manager: str
    club: str
    venue: str
    event: str
    other_event: str
    """The club takes bookings for this one too, in the same mailbox."""
    sitting: str
    spaces: tuple[str, ...]
    spaces_called: str
    layouts: tuple[str, ...]
    packages: tuple[str, ...]
    topics: tuple[str, ...]
    queue: str
    """The rule, as the club's page states it."""
    passes_over: bool
    """Whether parties behind one that does not fit may have places."""
    members_first: bool = False
    growth_goes_back: bool = False
    terms: str
    """The rule for members, with a slot for the `rate`."""
    rate_called: str
    rates: tuple[int, ...]
    shown: Callable[[int], str]
    adjustment: Callable[[int, int, int, int, bool], int]
    """In pence, from the rate, the adults, the children, the price of their places, and the lead's membership."""
    formula: str
    """The same for a sheet: `{gross}` with its adjustment. The rate is in hundredths."""


def _off_two_adults(rate: int, adults: int, children: int, gross: int, member: bool) -> int:
    return -rate * min(adults, 2) * member


def _share_off(rate: int, adults: int, children: int, gross: int, member: bool) -> int:
    return -(gross * rate // 100) * member


def _fee_for_others(rate: int, adults: int, children: int, gross: int, member: bool) -> int:
    return rate * (adults + children) * (not member)


_PASSING_OVER = (
    "A party is never split. One that does not fit in what is left of its day goes on the waiting list and is passed "
    "over, so a smaller party behind it may still have places."
)
SETTINGS = (
    Setting(
        manager="Maud Ferriby",
        club="Lantern Society",
        venue="Corrin Hall",
        event="midsummer dinner",
        other_event="autumn quiz",
        sitting="sitting",
        spaces=listed("Long Room, Orangery, Undercroft, Map Room, Music Room, Great Barn, Gallery, Buttery, Solar"),
        spaces_called="Rooms",
        layouts=listed("round tables, long tables, buffet standing"),
        packages=listed("Garden menu, Harvest menu, Heritage menu, Coast menu"),
        topics=listed("the walled garden, the minstrels' loft, the old kitchens, the clock tower, the cedar lawn"),
        queue="Each day has its own queue, in the order in which parties first wrote to ask for places. Nothing that "
        f"they write later alters that order, not even a move to another day. {_PASSING_OVER}",
        passes_over=True,
        terms="A member who leads a party has {rate} taken off each adult place, for two adult places at most.",
        rate_called="the members' reduction on an adult place",
        rates=(300, 350, 400, 450, 500, 550, 600, 650, 700),
        shown=pounds,
        adjustment=_off_two_adults,
        formula="{gross}-IF({member},{rate}*MIN({adults},2),0)",
    ),
    Setting(
        manager="Colm Hartigan",
        club="Estuary Field Club",
        venue="Teal Line Boats",
        event="seal cruise",
        other_event="fungus walk",
        sitting="sailing",
        spaces=listed("Curlew, Avocet, Dunlin, Godwit, Plover, Whimbrel, Redshank, Sanderling, Turnstone"),
        spaces_called="Boats",
        layouts=listed("saloon seating, open deck, dining layout"),
        packages=listed("Sandbank ticket, Lighthouse ticket, Picnic ticket, Sunset ticket"),
        topics=listed("the old slipway, the harbour bell, the ferryman's hut, the chandlery, the tide mill"),
        queue="Each day has its own queue. Parties led by members come first and the others after them, and within "
        "each kind the order is that in which they first wrote to ask for places, whatever they write later and even "
        "if they move to another day. A party is never split, and none is passed over: once a party does not fit in "
        "what is left of its day, it and all behind it go on the waiting list, however small they are.",
        passes_over=False,
        members_first=True,
        terms="A member who leads a party has {rate} taken off the price of all its places, the children's too.",
        rate_called="the members' discount",
        rates=(6, 8, 10, 12, 14, 16, 18, 20, 22),
        shown="{}%".format,
        adjustment=_share_off,
        formula="({gross})*(1-IF({member},{rate},0))",
    ),
    Setting(
        manager="Ines Talbot",
        club="Marionette Guild",
        venue="Tansy Playhouse",
        event="puppet gala",
        other_event="mask workshop",
        sitting="performance",
        spaces=listed("Attic, Cellar, Drum, Paint Frame, Rotunda, Scene Dock, Tiring House, Courtyard, Loft"),
        spaces_called="Studios",
        layouts=listed("raked seating, cabaret tables, seating in the round"),
        packages=listed("Matinee ticket, Backstage ticket, Supper ticket, Gala ticket"),
        topics=listed("the safety curtain, the prompt corner, the wardrobe store, the stage door, the ghost light"),
        queue="Each day has its own queue, in the order in which parties first wrote to ask for places. But a mail "
        "that raises the places which a party needs, even by sending it people from another party, puts that party "
        "at the back as if it had first written at that moment. Falling in size, or moving to another day, does not "
        f"alter its turn. {_PASSING_OVER}",
        passes_over=True,
        growth_goes_back=True,
        terms="A handling fee of {rate} is added for every place, adult or child, unless a member leads the party.",
        rate_called="the handling fee for a place",
        rates=(125, 150, 175, 200, 225, 250, 275, 300, 325),
        shown=pounds,
        adjustment=_fee_for_others,
        formula="{gross}+IF({member},0,{rate}*{places})",
    ),
)
