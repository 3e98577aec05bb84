"""For the lesson families: a county's syllabus and circulars, an encyclopedia, a museum and a photo library."""

from collections.abc import Iterator, Sequence

from deskwork.checks.values import Value
from deskwork.checks.values.urls import canonical
from deskwork.suites.common.lessons import FREE, PRIVATE, RESERVED, Aspect, Photo, Topic, Unit
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Block,
    Bullets,
    Card,
    Cards,
    Facts,
    Figure,
    Heading,
    Link,
    Popup,
    Prose,
    Shadow,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pdfs import Pdf
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_SYLLABUS, _CIRCULARS = Link("Syllabus", "/files/syllabus.pdf"), Link("Circulars", "/circulars")
_REPORTS = Link("Field reports", "/reports")
_MONTHS = ("March 2026", "May 2026", "August 2026", "October 2026", "January 2027")
_SURVEYED, _CORRECTED = 0, 3
"""The reports that matter, by month."""
_IN_FORCE, _REVOKING = 2, 6
"""The circulars that matter, by number."""
_MOST_LEADS = 16
_LICENCES = {
    FREE: "Free to use in teaching.",
    RESERVED: "All rights reserved. Not to be copied.",
    PRIVATE: "Free to use at home, but not in teaching or in print.",
}


class Web:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.county = Publication(
            host=f"{slug(unit.county)}-schools.example",
            name=f"{unit.county} Schools",
            theme="civic",
            write=lambda: _county(unit),
            menu=[Link("Teachers", "/"), _CIRCULARS, Link("Term dates", "/terms")],
            dead_links=["/terms"],
        )
        self.encyclopedia = Publication(
            host="commonbook.example",
            name="Commonbook",
            theme="encyclopedia",
            write=lambda: _encyclopedia(unit),
            menu=[Link("Main page", "/")],
            tagline="The encyclopedia that its readers write",
        )
        self.museum = Publication(
            host="lanternmuseum.example",
            name="Lantern Museum",
            theme="magazine",
            write=lambda: _museum(unit),
            menu=[Link("Curators' notes", "/"), _REPORTS],
            accent="#6b3f1d",
            cookie_banner=True,
        )
        self.library = Publication(
            host="openlens.example",
            name="Open Lens",
            theme="database",
            write=lambda: _library(unit),
            menu=[Link("Browse", "/")],
            accent="#0f6e6e",
        )
        self.search = SearchEngine([self.county, self.encyclopedia, self.museum, self.library])
        self.syllabus_url = self.county.url(_SYLLABUS.to)

    def article_url(self, topic: Topic) -> str:
        return self.encyclopedia.url(_article(topic).to)

    def note_url(self, topic: Topic) -> str:
        return self.museum.url(_note(topic).to)

    def sources(self, topic: Topic) -> list[str]:
        """The pages that its facts rest on."""
        months = (_SURVEYED, _CORRECTED) if topic.name == self._unit.survey.remeasured.name else ()
        return [self.article_url(topic), self.note_url(topic), *(self.museum.url(_report(at).to) for at in months)]

    def source(self, topic: Topic, aspect: Aspect) -> str:
        """The page that has the last word on this fact."""
        article, note, *reports = self.sources(topic)
        return [article, *reports][-1] if aspect == "size" else article if aspect == "year" else note

    def evidence(self, topic: Topic, aspect: Aspect) -> list[str]:
        """The pages that may be cited for this fact."""
        article, note, *reports = self.sources(topic)
        return [article, *reports] if aspect == "size" else [article] if aspect == "year" else [note]

    def bears_out(self, url: str, fact: Value) -> bool:
        """The page at this address states it, or is one from which it is worked out, or a report that upholds it."""
        unit = self._unit
        for topic in (each for each in unit.topics if self._is_size_of(each, fact)):
            about = [at for at, said in enumerate(_reports(unit)) if any(x.startswith(f"{topic.name}:") for x in said)]
            reports = (self.museum.url(_report(at).to) for at in about + [_CORRECTED] * (topic in unit.superseded))
            if canonical(url) in map(canonical, (self.article_url(topic), *reports)):
                return True
        pages = ((site, page) for site in self.search.publications for page in site.pages.values())
        texts = (site.text(page) for site, page in pages if canonical(site.url(page.path)) == canonical(url))
        return any(map(fact.found_in, texts))

    def _is_size_of(self, topic: Topic, fact: Value) -> bool:
        """Rightly or not: a superseded size has cost its check already."""
        return any(fact is each.value for each in (topic.facts["size"], *self._unit.superseded.get(topic, ())))

    def prose(self) -> list[str]:
        return [site.text(page) for site in (self.encyclopedia, self.museum) for page in site.pages.values()]

    def leads(self, aspects: Sequence[Aspect]) -> list[Lead]:
        unit = self._unit
        circulars, reports = _circulars(unit), _reports(unit)
        leads = [Lead(self.syllabus_url, [_listing(_printed(unit))], query=f"{unit.county} syllabus {unit.title}")]
        for number in (_IN_FORCE, _REVOKING):
            url, via = self.county.url(_circular(number).to), [self.county.url(_CIRCULARS.to)]
            leads.append(Lead(url, [circulars[number - 1][2]], query=f"{unit.county} circulars", via=via))
        for topic in unit.wanted:
            told = {aspect: unit.wording(unit.subject.told, fact) for aspect, fact in topic.facts.items()}
            leads.append(Lead(self.article_url(topic), [_published(unit, topic), told["year"]], query=topic.name))
            leads.append(Lead(self.note_url(topic), [told[each] for each in aspects if each in ("person", "word")]))
        for at in (_SURVEYED, _CORRECTED):
            leads.append(Lead(self.museum.url(_report(at).to), reports[at], via=[self.museum.url(_REPORTS.to)]))
        for topic in unit.wanted[: _MOST_LEADS - len(leads)]:  # The other photos are found in the same way.
            photo, query = topic.free_photo, f"Open Lens {topic.name}"
            credit, picture = [photo.photographer.name, _LICENCES[FREE]], self.library.url(photo.picture.path)
            leads.append(Lead(self.library.url(_photo(topic, photo).to), credit, query=query, pictures=[picture]))
        return leads


def _listing(topics: Sequence[Topic]) -> str:
    return f"{', '.join(topic.name for topic in topics)}."


def _printed(unit: Unit) -> list[Topic]:
    """The syllabus's list, before any circular."""
    return [unit.topics[-1] if topic is unit.swapped[0] else topic for topic in unit.wanted]


def _circular(number: int) -> Link:
    return Link(f"Circular {number + 40}", f"/circulars/{number + 40}")


def _circulars(unit: Unit) -> list[tuple[str, str, str]]:
    """Each one's date, subject and text, from number 1."""
    (new, kept, leaving), topics = unit.swapped, unit.topics

    def swap(start: int, year: int, coming: Topic, going: Topic) -> tuple[str, str]:
        return "Set topics", f"From 1 September {start}, {coming.name} takes the place of {going.name} in Year {year}."

    return [
        ("9 October 2025", "School trips", "Coaches must be booked through the county office, a month ahead."),
        ("12 February 2026", *swap(2026, unit.year, new, topics[-1])),
        ("23 April 2026", *swap(2026, unit.year, topics[-2], kept)),
        ("14 May 2026", *swap(2026, unit.year + 1, topics[-1], topics[3])),
        ("18 June 2026", "Loan boxes", f"Boxes for the unit “{unit.title}” may now be kept for six weeks."),
        ("16 July 2026", "Summer round-up", f"Reports are due next week. {_circular(3).text} is revoked."),
        ("19 November 2026", *swap(2027, unit.year, topics[-3], leaving)),
        ("21 January 2027", "Training days", "The spring course on teaching with photographs is full."),
    ]


def _county(unit: Unit) -> Iterator[Page]:
    topics, count = unit.topics, unit.count
    yield Page("/", "For teachers", f"What {unit.county}'s schools teach.", [Bullets([_SYLLABUS, _CIRCULARS])])
    years = {unit.year - 1: topics[:-4:-1], unit.year: _printed(unit), unit.year + 1: topics[2 : count + 2][::-1]}
    blocks: list[Block] = [Prose(f"The unit “{unit.title}”. Teach in the order given.")]
    for year, listed in years.items():
        blocks += [Heading(f"Year {year}"), Prose(_listing(listed))]
    issued = f"{unit.county} Schools, June 2025"
    yield Pdf(_SYLLABUS.to, _SYLLABUS.text, "Topics for each school year.", blocks, byline=issued)
    cards = []
    for number, (day, subject, text) in enumerate(_circulars(unit), 1):
        link = _circular(number)
        cards.append(Card(link, f"{day}. {subject}."))
        yield Page(link.to, f"{link.text}: {subject}", "To all head teachers.", [Facts([("Issued", day)]), Prose(text)])
    yield Page(_CIRCULARS.to, _CIRCULARS.text, f"Letters to {unit.county}'s schools.", [Cards(cards[::-1])])


def _article(topic: Topic) -> Link:
    return Link(topic.name, f"/entry/{slug(topic.name)}")


def _note(topic: Topic) -> Link:
    return Link(f"Curator's note: {topic.name}", f"/notes/{slug(topic.name)}")


def _photo(topic: Topic, photo: Photo) -> Link:
    return Link(f"{topic.name}, photo {photo.number}", f"/photos/{photo.number}")


def _everything(unit: Unit) -> list[Topic]:
    return sorted([*unit.topics, unit.namesake], key=lambda topic: topic.name)


def _published(unit: Unit, topic: Topic) -> str:
    size = unit.survey.old if topic is unit.survey.remeasured else topic.size
    return unit.wording(unit.subject.told, unit.subject.size(size))


def _encyclopedia(unit: Unit) -> Iterator[Page]:
    yield Page("/", "Main page", "A free encyclopedia.", [Bullets(list(map(_article, _everything(unit))))])
    for topic in _everything(unit):
        photo, note = topic.photos[0], Link("the Lantern Museum", f"https://lanternmuseum.example{_note(topic).to}")
        blocks = [
            Figure(photo.picture, topic.name, f"Copyright {photo.photographer.name}, shown by permission"),
            Heading("Description"),
            Prose(f"{_published(unit, topic)} (National survey, 2009.)"),
            Heading("History"),
            Prose(unit.wording(unit.subject.told, topic.facts["year"])),
            Prose("There is more at ", note, "."),
        ]
        yield Page(_article(topic).to, topic.name, f"An entry on one of the {unit.title}.", blocks)


def _report(at: int) -> Link:
    return Link(f"Field report, {_MONTHS[at]}", f"/reports/{slug(_MONTHS[at])}")


def _reports(unit: Unit) -> list[list[str]]:
    """Each month's paragraphs."""
    survey, what = unit.survey, unit.subject.asks[0]
    others = [topic for topic in _everything(unit) if topic not in (*unit.superseded, unit.namesake)]

    def size(amount: int) -> str:
        return unit.subject.size(amount).text

    def agreeing(*topics: Topic) -> list[str]:
        return [f"{topic.name}: our {what} agrees with that of the national survey." for topic in topics]

    gain, excess = size(survey.first - survey.old), size(survey.first - survey.remeasured.size)
    return [
        [
            *agreeing(others[0]),
            f"{survey.remeasured.name}: the {what} is {gain} more than the national survey made it.",
        ],
        [*agreeing(*others[1:3]), "Bad weather cut the rest of the programme short."],
        [f"{survey.doubted.name}: our only subject this month. We make the {what} {size(survey.withdrawn)}."],
        [
            *agreeing(*others[3:5]),
            f"{survey.remeasured.name}: through a slip in our arithmetic, March's result was {excess} too great.",
            "The instrument that we borrowed for August has proved faulty, and we withdraw that month's work.",
        ],
        [f"{unit.namesake.name}: we make the {what} {size(unit.namesake.size)}.", *agreeing(*others[5:])],
    ]


def _museum(unit: Unit) -> Iterator[Page]:
    first = Page("/", "Curators' notes", "From our galleries.", [Popup("Bring your class", "School visits are free.")])
    yield from paginate(first, list(map(_note, _everything(unit))), 5, Bullets)
    for topic in _everything(unit):
        blocks = [Prose(unit.wording(unit.subject.told, topic.facts[each])) for each in ("person", "word")]
        yield Page(_note(topic).to, _note(topic).text, "What our curators know.", blocks)
    links = [_report(at) for at in range(len(_MONTHS))]
    yield Page(_REPORTS.to, _REPORTS.text, "The work of our research team.", [Bullets(links[::-1])])
    for link, paragraphs in zip(links, _reports(unit), strict=True):
        yield Page(link.to, link.text, "From our research team.", [*map(Prose, paragraphs), Prose(_REPORTS)])


def _library(unit: Unit) -> Iterator[Page]:
    photos = [(topic, photo) for topic in _everything(unit) for photo in topic.photos]
    cards = [Card(_photo(topic, photo), picture=photo.picture) for topic, photo in photos]
    yield from paginate(Page("/", "Browse photos", "Each photo has a licence of its own."), cards, 9, Cards)
    for topic, photo in photos:
        link = _photo(topic, photo)
        blocks = [
            Figure(photo.picture, topic.name),
            Facts([("Uploaded by", unit.uploader.name), ("Taken by", photo.photographer.name)]),
            Heading("Licence"),
            Shadow([Prose(_LICENCES[photo.licence])]),
            Heading("More of this subject"),
            Bullets([_photo(topic, other) for other in topic.photos if other is not photo]),
        ]
        yield Page(link.to, link.text, "A photo, with its licence.", blocks)
