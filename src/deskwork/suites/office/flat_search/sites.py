"""A portal with monthly rents, an agency with weekly ones and a fee, and a tram company with two timetables."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from deskwork.suites.office.flat_search.data import MOVING_DAY, TERMS, Flat, Stop, Town
from deskwork.suites.office.names import long_date
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Block,
    Bullets,
    Card,
    Cards,
    Facts,
    Figure,
    Frame,
    Heading,
    Lazy,
    Link,
    Popup,
    Prose,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pdfs import Pdf
from deskwork.web.sites.pictures import Picture
from deskwork.web.sites.pictures.interiors import DECORS, Bathroom, Lounge
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_BOOKLETS = tuple(Link(f"Timetable {number}", f"/files/timetable-{number}.pdf") for number in (14, 15))
_NEWS, _FEES = Link("Travel news", "/news"), Link("Terms for tenants", "/terms")
_FEET = 10.7639
_ROUTINE = (
    "{} has had a new boiler.",
    "Viewings at {} are now on Saturdays.",
    "The hall at {} has been repainted.",
    "Several people have asked about {}, but nobody has signed.",
)


class Web:
    def __init__(self, town: Town) -> None:
        self._town = town
        self.portal = Publication(
            host="keyhole.example",
            name="Keyhole",
            theme="database",
            write=lambda: _portal(town),
            menu=[Link("Flats to rent", "/")],
            tagline="Homes straight from their landlords",
            accent="#0b6b5d",
            cookie_banner=True,
        )
        self.agency = Publication(
            host="pellandgrove.example",
            name="Pell & Grove",
            theme="corporate",
            write=lambda: _agency(town),
            menu=[Link("Lettings", "/"), _FEES, Link("Sales", "/sales")],
            tagline="Letting agents since 1952",
            accent="#5a2a63",
            dead_links=["/sales"],
        )
        self.trams = Publication(
            host=f"{slug(town.name)}-trams.example",
            name=f"{town.name} Trams",
            theme="civic",
            write=lambda: _trams(town, self.trams.url(_NEWS.to)),
            menu=[Link("Timetables", "/"), _NEWS],
            accent="#a33a12",
        )
        self.search = SearchEngine([self.portal, self.agency, self.trams])
        booklets = [self.trams.url(booklet.to) for booklet in _BOOKLETS]
        self.timetable_url, self.rival_timetable_url = booklets if town.postponed else booklets[::-1]

    def listing_url(self, flat: Flat) -> str:
        return self._site(flat).url(_listing(flat).to)

    def leads(self) -> list[Lead]:
        town, chosen = self._town, self._town.eligible
        listings = [
            Lead(
                self.listing_url(flat),
                [_rent(town, flat), _size(flat), _walk(flat), TERMS[town.needs.term][0], *_charge(town, flat)],
                query=f"{flat.address} {town.name}",
                pictures=[self._site(flat).url(_photographs(flat)[town.needs.feature].path)],
            )
            for flat in chosen
        ]
        rides = dict.fromkeys(_ride(flat.stop, flat.stop.ride) for flat in chosen)
        updates = [
            Lead(self.portal.url(_landlord(flat).to), [text for _, text in _updates(flat)], query=flat.address)
            for flat in town.flats
            if flat.back or (flat.let and not flat.weekly)
        ]
        timetables = self.trams.url("/")
        return [
            Lead(self.portal.url("/"), query=f"flats to rent in {town.name}"),
            Lead(self.agency.url("/page/2"), query=f"{town.name} lettings", via=[self.agency.url("/")]),
            Lead(self.agency.url(_FEES.to), [" ".join(_fees(town)[1])]),
            *listings,
            *updates,
            Lead(self.trams.url(_NEWS.to), [text for _, text in _news(town)], query=f"{town.name} tram timetable"),
            Lead(self.timetable_url, list(rides), via=[timetables]),
        ]

    def _site(self, flat: Flat) -> Publication:
        return self.agency if flat.weekly else self.portal


def _listing(flat: Flat) -> Link:
    return Link(flat.address, f"/lettings/{slug(flat.address)}" if flat.weekly else f"/flat/{flat.number}")


def _rent(town: Town, flat: Flat) -> str:
    return (
        f"{town.needs.sign}{flat.rent * 12 // 52} per week"
        if flat.weekly
        else f"{town.needs.sign}{flat.rent:,} a month"
    )


def _charge(town: Town, flat: Flat) -> list[str]:
    return [f"Every tenant also pays a service charge of {town.needs.sign}{flat.charge} a month."] * bool(flat.charge)


def _size(flat: Flat) -> str:
    return f"{round(flat.size * _FEET):,} sq ft" if flat.weekly else f"{flat.size} m²"


def _walk(flat: Flat) -> str:
    return f"{flat.walk} minutes on foot"


def _ride(stop: Stop, minutes: int) -> str:
    return f"From {stop.name}: {minutes} minutes"


def _rooms(flat: Flat) -> str:
    """A headline, in which a study counts."""
    return f"{flat.bedrooms + flat.study + 1}-room flat"


def _sleeping(flat: Flat) -> str:
    rooms = f"{flat.bedrooms} bedroom{'s' * (flat.bedrooms > 1)}" if flat.bedrooms else "no separate bedroom"
    return (
        f"It has a living room and {rooms}" + ", with a windowless study that is too small for a bed" * flat.study + "."
    )


def _photographs(flat: Flat) -> dict[str, Picture]:
    lounge, bathroom = (DECORS[flat.number // step % len(DECORS)] for step in (7, 41))
    return {
        "Fireplace": Lounge(flat.fireplace, lounge, flat.number),
        "Bath": Bathroom(flat.bath, bathroom, flat.number),
    }


def _figures(flat: Flat) -> list[Block]:
    lounge, bathroom = _photographs(flat).values()
    return [Figure(lounge, "The living room"), Figure(bathroom, "The washroom")]


def _small_print(town: Town, flat: Flat) -> Block:
    optional = [f"A weekly cleaner can be had, if wanted, for {town.needs.sign}70 a month."] * (flat.number % 3 == 0)
    terms = [granted if term in flat.terms else denied for term, (granted, denied) in TERMS.items()]
    return Bullets([*terms, *_charge(town, flat), *optional, "The deposit is returned at the end of the tenancy."])


def _dated(news: Sequence[tuple[date, str]]) -> Block:
    return Table(["Posted", "News"], [(long_date(day), text) for day, text in news])


def _landlord(flat: Flat) -> Link:
    return Link(f"{flat.landlord}: profile and updates", f"/landlords/{slug(flat.landlord)}")


def _updates(flat: Flat) -> list[tuple[date, str]]:
    day = date(2027, 1, 6) + timedelta(flat.number % 20)
    taken = day, f"I have found a tenant for {flat.address}. Thank you to all who came."
    if flat.back:
        return [taken, (day + timedelta(11), f"The tenant for {flat.address} has pulled out, so viewings start again.")]
    return [taken if flat.let else (day, _ROUTINE[flat.number % len(_ROUTINE)].format(flat.address))]


def _portal(town: Town) -> Iterator[Page]:
    def cards(flats: Sequence[Flat]) -> Block:
        return Cards([Card(_listing(f), f"{_rooms(f)} near {f.stop.name}, {_rent(town, f)}") for f in flats])

    flats = [flat for flat in town.flats if not flat.weekly]
    hint = Prose("Only private landlords advertise here. Letting agents list their own flats.")
    yield from paginate(
        Page("/", f"Flats to rent in {town.name}", "Private landlords' listings.", [hint]), flats, 9, cards
    )
    for flat in flats:
        facts = [("Rent", _rent(town, flat)), ("Floor area", _size(flat)), ("Tram", f"{flat.stop.name}, {_walk(flat)}")]
        blocks = [
            Facts([*facts, ("Posted", "4 January 2027"), ("Landlord", _landlord(flat))]),
            Prose(f"A bright {_rooms(flat)} in {town.name}. {_sleeping(flat)}"),
            *_figures(flat),
            Lazy([Heading("Terms of the tenancy"), _small_print(town, flat)]),
        ]
        yield Page(_listing(flat).to, flat.address, f"A flat to rent in {town.name}, from its landlord.", blocks)
    for link in dict.fromkeys(map(_landlord, flats)):
        own = [flat for flat in flats if _landlord(flat) == link]
        news = sorted((item for flat in own for item in _updates(flat)), reverse=True)
        blocks = [Heading("Listings"), Bullets([*map(_listing, own)]), Heading("Updates"), _dated(news)]
        yield Page(link.to, own[0].landlord, f"A landlord in {town.name}.", blocks)


def _agency(town: Town) -> Iterator[Page]:
    def rows(flats: Sequence[Flat]) -> Block:
        return Table(
            ["Property", "Type", "District", "Rent"],
            [(_listing(f), _rooms(f), f.stop.name, _rent(town, f)) for f in flats],
        )

    flats = [flat for flat in town.flats if flat.weekly]
    popup = Popup("Be the first to know", "Register, and we will write when a new flat comes in.")
    yield from paginate(Page("/", f"Lettings in {town.name}", "The flats on our books.", [popup]), flats, 8, rows)
    for flat in flats:
        blocks = [
            Prose(f"We offer this {_rooms(flat)} of {_size(flat)} at {_rent(town, flat)}. {_sleeping(flat)}"),
            Prose(f"The tram stop at {flat.stop.name} is {_walk(flat)}."),
            Facts(
                [
                    ("Status", "Let agreed: no more viewings" if flat.let else "Available"),
                    ("Reference", f"PG{flat.number}"),
                ]
            ),
            Heading("Particulars"),
            Frame([_small_print(town, flat)], "Particulars", f"/particulars/{flat.number}"),
            Prose("All our flats are let on our usual ", Link("terms", _FEES.to), "."),
            *_figures(flat),
        ]
        yield Page(_listing(flat).to, f"{flat.address}, {town.name}", "Particulars of a flat on our books.", blocks)
    terms = [
        Prose("We ask for two references, and there is nothing to pay for viewings or for drawing up the lease."),
        Heading("Paying"),
        Prose("Rent is collected monthly, and with it our management fee, whose rate is fixed for the whole tenancy."),
        Table(["Tenancy starts", "Management fee"], _fees(town)),
        Prose(f"Contents insurance, at {town.needs.sign}12 a month, is yours to take or leave."),
    ]
    yield Page(_FEES.to, _FEES.text, "References, payments and insurance.", terms)


def _fees(town: Town) -> list[tuple[str, str]]:
    rates = {"Before 2027": town.fee - 2, "January to June 2027": town.fee, "From July 2027": town.fee + 1}
    return [(start, f"{rate}% of the rent") for start, rate in rates.items()]


def _printed_start(town: Town) -> date:
    """Of the later timetable. It takes both changes of date to bring it to the other side of the move."""
    return MOVING_DAY + timedelta(-21 if town.postponed else 28)


def timetable_change(town: Town) -> date:
    """The day on which the later timetable starts in the end."""
    return _printed_start(town) + timedelta(weeks=5 if town.postponed else -5)


def _news(town: Town) -> list[tuple[date, str]]:
    works, moved = ("reopens", "put back") if town.postponed else ("closes", "brought forward")
    return [
        (date(2027, 2, 8), "Night trams will run on the last Saturday of each month."),
        (date(2027, 2, 1), f"The change at the bridge, and the timetable with it, is {moved} a further three weeks."),
        (date(2027, 1, 25), "Fares will stay as they are this year."),
        (date(2027, 1, 18), f"At the engineers' request, the new timetable is {moved} by a fortnight."),
        (date(2027, 1, 4), f"The river bridge {works} on {long_date(_printed_start(town))}, when Timetable 15 starts."),
    ]


def _trams(town: Town, news_url: str) -> Iterator[Page]:
    yield Page("/", "Timetables", f"Tram journey times in {town.name}.", [Bullets(_BOOKLETS)])
    yield Page(_NEWS.to, _NEWS.text, f"News for the tram passengers of {town.name}.", [_dated(_news(town))])
    starts = date(2026, 9, 7), _printed_start(town)
    for link, start, runs in zip(_BOOKLETS, starts, (town.postponed, not town.postponed), strict=True):
        rides = [(stop, stop.ride if runs else stop.rival_ride) for stop in town.stops]
        blocks = [
            Prose(f"These are the journey times to {town.work}. They replace all earlier ones."),
            Heading("Evenings and weekends"),
            Bullets([_ride(stop, max(1, minutes - 2)) for stop, minutes in rides]),
            Heading("Weekdays, until 7 pm"),
            Bullets([_ride(stop, minutes) for stop, minutes in rides]),
            Prose("Before you travel, see our ", Link("travel news", news_url), "."),
        ]
        summary = f"Tram journey times in {town.name}."
        yield Pdf(link.to, link.text, summary, blocks, byline=f"From {long_date(start)}", accent="#a33a12")
