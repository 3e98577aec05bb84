"""The web: a ticket office that has the fares, and a harbour that has the times."""

from collections.abc import Iterator

from deskwork.authoring import Lead, Page, Publication, SearchEngine, slug
from deskwork.web.sites.blocks import Bullets, Facts, Link, Notice, Prose

from .data import Ferry, Island


class Web:
    def __init__(self, island: Island) -> None:
        self._island = island
        self.tickets = Publication(host="tickets.example", name="Quay Tickets", theme="corporate", write=self._fares)
        self.harbour = Publication(host="harbour.example", name="The Harbour", theme="civic", write=self._times)
        self.search = SearchEngine([self.tickets, self.harbour])

    def fare_url(self, ferry: Ferry) -> str:
        return self.tickets.url(_path(ferry))

    def leads(self) -> list[Lead]:
        """Where each graded fact is, and how to get there. The reference follows these, and `verify` checks them."""
        island = self._island
        return [
            Lead(self.harbour.url("/"), query=f"ferries to {island.name}"),
            *(Lead(self.harbour.url(_path(one)), [f"{one.minutes} minutes"]) for one in island.ferries),
            *(
                Lead(self.fare_url(one), [f"£{one.fares[island.ticket]}"], query=f"{one.name} fares")
                for one in island.ferries
            ),
        ]

    def _fares(self) -> Iterator[Page]:
        ferries = self._island.ferries
        yield Page("/", "Quay Tickets", "Tickets for every boat.", [Bullets([Link(f.name, _path(f)) for f in ferries])])
        for one in ferries:
            # Search shows a page's title and summary, so keep the facts out of both.
            old = f"{_path(one)}/last-season"
            yield Page(
                _path(one),
                f"{one.name} fares",
                "What a crossing costs.",
                [_prices(one, 0), Prose(Link("Last season's fares", old))],
            )
            # A near miss, which says that it is one.
            warning = Notice("These fares no longer apply. ", Link("See this season's", _path(one)))
            yield Page(old, f"{one.name} fares and prices", "Fares for a crossing.", [warning, _prices(one, -3)])

    def _times(self) -> Iterator[Page]:
        island = self._island
        boats = Bullets([Link(one.name, _path(one)) for one in island.ferries])
        yield Page("/", f"Ferries to {island.name}", "The boats that sail from here.", [boats])
        for one in island.ferries:
            crossing = Prose(f"The {one.name} reaches {island.name} in {one.minutes} minutes.")
            yield Page(_path(one), one.name, "About this boat.", [crossing])


def _path(ferry: Ferry) -> str:
    return f"/{slug(ferry.name)}"


def _prices(ferry: Ferry, change: int) -> Facts:
    return Facts([(ticket.title(), f"£{fare + change}") for ticket, fare in ferry.fares.items()])
