"""The web: a ticket office that has the fares, and a harbour that has the times."""

from collections.abc import Iterator

from deskwork.authoring import Facts, Lead, Page, Publication, SearchEngine, slug
from deskwork.web.sites.blocks import Bullets, Link, Notice, Prose, Stated, Table

from .data import Ferry, Island
from .facts import CROSSING, FARE


class Web:
    def __init__(self, island: Island, facts: Facts) -> None:
        self._island, self._fact = island, facts.fact
        self.tickets = Publication(host="tickets.example", name="Quay Tickets", theme="corporate", write=self._fares)
        self.harbour = Publication(host="harbour.example", name="The Harbour", theme="civic", write=self._times)
        self.search = SearchEngine([self.tickets, self.harbour])

    def leads(self) -> list[Lead]:
        """How to get to each page that states a graded fact. The reference follows these, and `verify` checks them."""
        island, lead = self._island, self.search.lead
        return [
            Lead(self.harbour.url("/"), query=f"ferries to {island.name}"),
            *(lead(self._fact(one.name, CROSSING)) for one in island.ferries),
            *(lead(self._fact(one.name, FARE), query=f"{one.name} fares") for one in island.ferries),
        ]

    def _fares(self) -> Iterator[Page]:
        ferries, wanted = self._island.ferries, self._island.ticket
        yield Page("/", "Quay Tickets", "Tickets for every boat.", [Bullets([Link(f.name, _path(f)) for f in ferries])])
        for one in ferries:
            # Search shows a page's title and summary, so keep the facts out of both.
            old = f"{_path(one)}/last-season"
            now, before = _prices(one, 0), _prices(one, -3)
            now[wanted] = Stated(self._fact(one.name, FARE), now[wanted])  # This makes the page the fare's source.
            yield Page(
                _path(one),
                f"{one.name} fares",
                "What a crossing costs.",
                [_table(now), Prose(Link("Last season's fares", old))],
            )
            # A near miss, which says that it is one.
            warning = Notice("These fares no longer apply. ", Link("See this season's", _path(one)))
            yield Page(old, f"{one.name} fares and prices", "Fares for a crossing.", [warning, _table(before)])

    def _times(self) -> Iterator[Page]:
        island = self._island
        boats = Bullets([Link(one.name, _path(one)) for one in island.ferries])
        yield Page("/", f"Ferries to {island.name}", "The boats that sail from here.", [boats])
        for one in island.ferries:
            time = Stated(self._fact(one.name, CROSSING), f"{one.minutes} minutes")
            crossing = Prose(f"The {one.name} reaches {island.name} in ", time, ".")
            yield Page(_path(one), one.name, "About this boat.", [crossing])


def _path(ferry: Ferry) -> str:
    return f"/{slug(ferry.name)}"


def _prices(ferry: Ferry, change: int) -> dict[str, str]:
    return {ticket: f"£{fare + change}" for ticket, fare in ferry.fares.items()}


def _table(prices: dict[str, str]) -> Table:
    return Table(["Ticket", "Fare"], [(ticket.title(), fare) for ticket, fare in prices.items()])
