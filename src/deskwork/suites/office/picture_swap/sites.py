"""Two photo libraries, and a wallpaper site that reposts their photos under its users' names."""

from collections.abc import Iterator
from datetime import date, timedelta

from deskwork.suites.office.names import Person, long_date
from deskwork.suites.office.picture_swap.data import THINGS, Photo, Talk
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Block,
    Card,
    Cards,
    Facts,
    Figure,
    Lazy,
    Link,
    Popup,
    Prose,
    Table,
)
from deskwork.web.sites.pages import Page, paginate
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_TERMS = Link("Terms of use", "/terms")
_EARLIER = Link("Earlier terms", "/terms/earlier")
_USING = Link("Using our photos", "/using")
_ABOUT = Link("About", "/about")
_COLLECTIONS = {
    _TERMS: {"free": "Amber", "non-commercial": "Cobalt", "paid": "Jade"},
    _EARLIER: {"paid": "Amber", "free": "Cobalt", "non-commercial": "Jade"},
}
_ALLOWED = {
    "free": ("Nothing", "Any use, with credit"),
    "non-commercial": ("Nothing", "Schools, clubs and private use, with credit. Never for selling or advertising"),
    "paid": ("£45 a photo", "Any use, once paid for. The free download is only for trying a layout"),
}
_UPLOADER = "Dex Halloway"
_KEPT = "Each photo stays under the terms that were in force on the day that it was added."
_FELL_THROUGH = "has fallen through, so that photo is back on the terms that I posted it with"


class Web:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self.libraries = (
            Publication(
                host="openshutter.example",
                name="Open Shutter",
                theme="database",
                write=lambda: _open_shutter(talk),
                menu=[Link("Browse", "/"), _TERMS],
                tagline="Photos for every purse.",
                accent="#00695c",
                cookie_banner=True,
            ),
            Publication(
                host="fieldlens.example",
                name="Field Lens",
                theme="magazine",
                write=lambda: _field_lens(talk),
                menu=[Link("Latest", "/"), _USING, Link("Forum", "/forum")],
                tagline="A community of outdoor photographers.",
                accent="#5d4037",
                dead_links=["/forum"],
            ),
        )
        self.reposts = Publication(
            host="wallpaperheap.example",
            name="Wallpaper Heap",
            theme="notebook",
            write=lambda: _reposts(talk),
            menu=[Link("Top wallpapers", "/"), _ABOUT],
            accent="#ad1457",
        )
        self.search = SearchEngine([self.reposts, *self.libraries])

    def photo_url(self, photo: Photo) -> str:
        return self.libraries[photo.library].url(_link(photo).to)

    def repost_url(self, photo: Photo) -> str:
        return self.reposts.url(_repost(photo).to)

    def wrong_credits(self, photo: Photo) -> list[str]:
        """The people, sites and collections that have no part in this photo."""
        people = [each.photographer.last for each in self._talk.photos if each.photographer != photo.photographer]
        own = "" if photo.library else _collection(self._talk, photo)
        collections = [f"{each} collection" for each in _COLLECTIONS[_TERMS].values() if each != own]
        return [*people, _UPLOADER, self.reposts.name, self.libraries[1 - photo.library].name, *collections]

    def leads(self) -> list[Lead]:
        stock, community = self.libraries
        leads = [
            Lead(stock.url(_TERMS.to), [_KEPT], query="Open Shutter terms of use"),
            Lead(stock.url(_EARLIER.to), ["Amber £45 a photo"]),
        ]
        for photo in (swap.photos[0] for swap in self._talk.swaps):
            person, shown = photo.photographer, [self.libraries[photo.library].url(photo.view.path)]
            facts = [long_date(photo.added), _offer(photo) if photo.library else person.name]
            leads.append(Lead(self.photo_url(photo), facts, query=_thing(photo), pictures=shown, images=True))
            if photo.library:
                leads.append(Lead(community.url(_member(person).to), [person.name]))
                leads.append(Lead(community.url(_journal(person).to), [_FELL_THROUGH]))
        return leads


def _collection(talk: Talk, photo: Photo) -> str:
    return _COLLECTIONS[_EARLIER if photo.added < talk.revised else _TERMS][photo.terms]


def _thing(photo: Photo) -> str:
    return THINGS[photo.view.scene][0].capitalize()


def _link(photo: Photo) -> Link:
    return Link(_thing(photo), f"/p/{photo.number}")


def _repost(photo: Photo) -> Link:
    return Link(f"{_thing(photo)}: free wallpaper", f"/w/{photo.number * 7 % 10_000}")


def _member(person: Person) -> Link:
    handle = f"{person.first[:3]}{person.last[:3]}_pics".lower()
    return Link(handle, f"/members/{handle}")


def _journal(person: Person) -> Link:
    return Link("Journal", f"{_member(person).to}/journal")


def _offer(photo: Photo) -> str:
    return "free for non-commercial use only" if photo.terms == "non-commercial" else "free for any use"


def _cards(photos: list[Photo]) -> list[Card]:
    return [Card(_link(photo), picture=photo.view) for photo in photos]


def _open_shutter(talk: Talk) -> Iterator[Page]:
    photos = [each for each in talk.photos if each.library == 0]
    yield from paginate(Page("/", "Browse", "Stock photos, many of them free."), _cards(photos), 8, Cards)
    start = long_date(talk.revised)
    credit = "Credit the photographer, and not the editor who chose the photo."
    small_print = {
        _TERMS: Prose(f"{credit} {_KEPT} These came into force on {start}. ", _EARLIER),
        _EARLIER: Prose(f"{credit} {_KEPT} These were in force from our opening until those of {start}."),
    }
    for edition, collections in _COLLECTIONS.items():
        table = Table(["Collection", "Fee", "Allows"], [(name, *_ALLOWED[each]) for each, name in collections.items()])
        yield Page(edition.to, edition.text, "What each collection allows.", [table, small_print[edition]])
    for photo in photos:
        details = [
            ("Added", long_date(photo.added)),
            ("Chosen by", "Edda Marlin"),
            ("Photographer", photo.photographer.name),
        ]
        blocks = [
            Figure(photo.view, _thing(photo)),
            Facts([*details, ("Collection", Link(_collection(talk, photo), _TERMS.to))]),
            Prose("Free download, at full size."),
        ]
        yield Page(_link(photo).to, _thing(photo), "A stock photo to download.", blocks)


def _field_lens(talk: Talk) -> Iterator[Page]:
    photos = [each for each in talk.photos if each.library == 1]
    yield from paginate(Page("/", "Latest", "New photos from our members."), _cards(photos), 8, Cards)
    rules = Prose(
        "Members own their photos and set their own terms. A post cannot be edited, so a member who changes a photo's "
        "terms says so in their journal. Credit them by the name on their profile."
    )
    yield Page(_USING.to, _USING.text, "Who owns the photos here.", [rules])
    for photo in photos:
        posted = f", and posted on {long_date(photo.added)} as {_offer(photo)}, with credit."
        blocks: list[Block] = [
            Popup("Join Field Lens", "Share your own photos."),
            Figure(photo.view, _thing(photo)),
            Prose("Taken by ", _member(photo.photographer), posted),
        ]
        yield Page(_link(photo).to, _thing(photo), "A member's photo.", blocks)
    for person in dict.fromkeys(photo.photographer for photo in photos):
        link, own = _member(person), [each for each in photos if each.photographer == person]
        about = Prose(f"Away from here I am {person.name}. News of me and my photos: ", _journal(person))
        yield Page(link.to, link.text, "A member's profile.", [about, Cards(_cards(own))])
        entries = [Prose(f"{long_date(day)}. {words}") for day, words in sorted(_entries(talk, own), reverse=True)]
        blocks = [*entries[:3], *([Lazy(entries[3:])] if entries[3:] else [])]
        yield Page(_journal(person).to, f"Journal of {link.text}", "A member's news.", blocks)


def _entries(talk: Talk, photos: list[Photo]) -> Iterator[tuple[date, str]]:
    """A member has at most one photo of a scene. Those that will do were sold too, but not for long."""
    yield talk.revised + timedelta(640 + photos[0].number % 60), "A wet month, spent cleaning lenses and sorting files."
    for photo in photos:
        mine, sold = f"my photo of {THINGS[photo.view.scene][0]}", photo.added + timedelta(240)
        restored = any(photo == swap.photos[0] for swap in talk.swaps)
        if restored or photo.terms == "withdrawn":
            yield sold, f"An agency is buying the sole rights to {mine}, so from today nobody else may use it."
        else:
            yield sold, f"A café has hung a print of {mine}. Its terms here stay as they were."
        if restored:
            yield sold + timedelta(75), f"The sale that I wrote of on {long_date(sold)} {_FELL_THROUGH}."


def _reposts(talk: Talk) -> Iterator[Page]:
    photos = [photo for swap in talk.swaps for photo in (swap.photos[0], swap.photos[2])]
    photos.sort(key=lambda photo: photo.number)
    yield Page("/", "Top wallpapers", "Free wallpapers.", [Cards([Card(_repost(x), picture=x.view) for x in photos])])
    origin = Prose("Our users find these on other sites. We do not know who took them, and grant no rights.")
    yield Page(_ABOUT.to, _ABOUT.text, "Where our wallpapers come from.", [origin])
    for photo in photos:
        blocks = [Figure(photo.view, f"{_thing(photo)}, free photo"), Prose(f"Free to use! Uploaded by {_UPLOADER}.")]
        yield Page(_repost(photo).to, _repost(photo).text, "Download this photo for free.", blocks)
