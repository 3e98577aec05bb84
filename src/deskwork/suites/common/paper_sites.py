"""Where papers are found: Foreprint, a preprint server, and CiteLedger, which counts citations."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from deskwork.suites.common.papers import CHECKED, PRACTICES, TODAY, Author, Decision, Paper, Record, Version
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
    Notice,
    Popup,
    Prose,
    Shadow,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pdfs import NewPage, Pdf
from deskwork.web.sites.publication import Publication

_STATEMENTS = {
    "data": (
        ("All the data are openly available in a public archive.", "Anyone may download our full data set."),
        ("The data are not openly available, but may be had on request.", "We cannot release the data set."),
    ),
    "code": (
        ("Our analysis code is public, under an open licence.", "We have published all the code for the analysis."),
        ("We used open software, but our own analysis code is not public.", "The analysis code remains private."),
    ),
    "plan": (
        ("The study was preregistered before it began.", "We preregistered the plan and kept to it."),
        ("A later study will be preregistered; this one was not.", "We did not preregister the plan."),
    ),
}
"""For each practice, ways to affirm it and ways to deny it."""
_RULINGS = {
    "retracted": "{paper} is retracted, since its measurements cannot be relied upon.",
    "reinstated": "On appeal, our decision of {first} on {paper} is set aside.",
    "appeal refused": "On appeal, our decision of {first} on {paper} is upheld.",
    "complaint dismissed": "A reader asked that {paper} be retracted. We found no grounds.",
    "corrected": "We have mended a broken reference in {paper}. Its findings are unchanged.",
}
_LISTED = 6


def statement(paper: Paper, practice: str) -> str:
    return _STATEMENTS[practice][practice not in paper.practices][int(paper.code[-1]) % 2]


def funding(paper: Paper) -> str:
    return f"The work was done under award {paper.award}."


def byline(paper: Paper) -> str:
    return ", ".join(author.person.name for author in paper.authors)


class Scholarship:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self.papers = sorted(papers, key=lambda paper: (paper.latest.posted, paper.code), reverse=True)
        self._subjects = sorted({paper.subject for paper in papers})
        self.pdf = cache(self._pdf)
        self.foreprint = Publication(
            host="foreprint.example",
            name="Foreprint",
            theme="civic",
            accent="#8c1d2f",
            tagline="Research, ahead of the journals",
            menu=[
                *(Link(each, f"/subject/{slug(each)}") for each in self._subjects),
                Link("Bulletins", "/bulletins"),
                Link("Help", "/help"),
            ],
            write=self._foreprint,
            dead_links=["/feeds"],
        )
        self.ledger = Publication(
            host="citeledger.example",
            name="CiteLedger",
            theme="database",
            accent="#0d5c63",
            tagline="Who cites what",
            menu=[Link("Researchers", "/people"), Link("How we count", "/method")],
            write=self._ledger,
            cookie_banner=True,
        )

    def page_url(self, paper: Paper, version: Version | None = None) -> str:
        old = version and version is not paper.latest
        return self.foreprint.url(f"/abs/{paper.code}" + (f"/v{version.number}" if version and old else ""))

    def page_urls(self, paper: Paper) -> list[str]:
        """The latest version's first."""
        return [self.page_url(paper, version) for version in reversed(paper.versions)]

    def pdf_url(self, paper: Paper, version: Version | None = None) -> str:
        return self.foreprint.url(_pdf_path(paper, version or paper.latest))

    def record_url(self, paper: Paper) -> str:
        return self.ledger.url(_record_path(paper.records[0]))

    def profile_url(self, author: Author) -> str:
        return self.ledger.url(_profile_path(author))

    def page_lead(self, paper: Paper, *facts: str, figure: bool) -> Lead:
        pictures = [self.foreprint.url(paper.latest.figures[0].path)] * figure
        said = [f"first posted on {long_date(paper.posted)}", *facts]
        return Lead(self.page_url(paper), said, query=paper.title, pictures=pictures)

    def record_leads(self, paper: Paper) -> list[Lead]:
        """A journal's record is found by the preprint's title."""
        return [
            Lead(
                self.ledger.url(_record_path(record)),
                [f"Total citations {record.citations}", f"Self-citations {record.own}"],
                query=f"Citations of {paper.title}" if at else "",
            )
            for at, record in enumerate(paper.records)
        ]

    def decision_lead(self, paper: Paper) -> Lead:
        last = paper.decisions[-1]
        url = self.foreprint.url(_bulletin(last.day).to)
        return Lead(url, [_announced(paper, last)], via=[self.foreprint.url("/bulletins")])

    def _foreprint(self) -> Iterator[Page]:
        subjects = Bullets([Link(each, f"/subject/{slug(each)}") for each in self._subjects])
        welcome = Prose("Authors post their papers here, and may revise them later. ", Link("News feeds", "/feeds"))
        yield Page("/", "Foreprint", "An open server for research papers.", [welcome, Heading("Subjects"), subjects])
        rules = [
            "A paper is filed under one subject. Lists are in order of the latest update.",
            "Earlier versions stay online. A revision may change the results and the figures.",
            "A paper's pages stay as its authors left them. Our moderators publish their decisions in the bulletins.",
        ]
        yield Page("/help", "Help", "How Foreprint works.", [Bullets(rules)])
        yield from self._bulletins()
        for subject in self._subjects:
            first = Page(f"/subject/{slug(subject)}", f"{subject} papers", f"All papers filed under {subject}.")
            yield from paginate(first, [each for each in self.papers if each.subject == subject], _LISTED, self._cards)
        for paper in self.papers:
            for version in paper.versions:
                yield self._abstract_page(paper, version)
                yield self.pdf(paper, version)

    def _bulletins(self) -> Iterator[Page]:
        months: dict[Link, list[Block]] = {}
        for paper, decision in sorted(((p, d) for p in self.papers for d in p.decisions), key=lambda x: x[1].day):
            months.setdefault(_bulletin(decision.day), []).append(Prose(_announced(paper, decision)))
        yield Page("/bulletins", "Bulletins", "From Foreprint's moderators.", [Bullets([*months][::-1])])
        yield from (Page(link.to, link.text, "The month's business.", items) for link, items in months.items())

    def _cards(self, papers: Sequence[Paper]) -> Block:
        notes = [f"{byline(paper)}. Updated {long_date(paper.latest.posted)}." for paper in papers]
        return Cards([Card(Link(p.title, self.page_url(p)), note) for p, note in zip(papers, notes, strict=True)])

    def _abstract_page(self, paper: Paper, version: Version) -> Page:
        old, figures = version is not paper.latest, _figures(paper, version)
        newer = Notice("This version has been replaced. ", Link("Read the latest version", self.page_url(paper)), ".")
        facts = [
            ("Subject", paper.subject),
            ("This version", f"{version.number}, of {long_date(version.posted)}"),
            ("Citations", f"{paper.stale} (last refreshed in {TODAY.year - 1})"),
        ]
        others = [each for each in paper.versions if each is not version]
        history = [Link(f"See version {each.number}", self.page_url(paper, each)) for each in others]
        blocks = [
            *[newer] * old,
            Prose(byline(paper)),
            Facts([*facts, ("Full text", Link("Download PDF", self.pdf_url(paper, version)))]),
            Heading("Abstract"),
            Prose(version.abstract),
            figures[1],
            Heading("History"),
            Prose(f"This paper was first posted on {long_date(paper.posted)}. ", *history),
            Prose(Link("Current citations on CiteLedger", self.record_url(paper))),
            Lazy([figures[0]]),
        ]
        path = self.page_url(paper, version).removeprefix(self.foreprint.url("/")[:-1])
        return Page(path, paper.title, f"A paper on {paper.outcome}, with its abstract and figures.", blocks)

    def _pdf(self, paper: Paper, version: Version) -> Pdf:
        first, second = _figures(paper, version)
        blocks = [
            Heading("Abstract"),
            Prose(version.abstract),
            Heading("1 Methods"),
            Prose(
                f"We recorded {paper.outcome} at six intervals. Observers did not know which group they were "
                "measuring, and a second observer repeated a tenth of the measurements."
            ),
            Heading("2 Results"),
            Prose("Figure 1 shows the main comparison, and Figure 2 repeats it with a stricter choice of controls."),
            first,
            NewPage(),
            second,
            Heading("3 Statements"),
            Prose(" ".join(statement(paper, practice) for practice in PRACTICES)),
            Heading("Acknowledgements"),
            Prose(f"We are grateful to the {paper.agent} for its help throughout. {funding(paper)}"),
        ]
        return Pdf(
            _pdf_path(paper, version),
            paper.title,
            "The full text.",
            blocks,
            searchable=False,
            byline=", ".join(f"{each.person.name} ({each.institute})" for each in paper.authors),
            footer=f"Foreprint {paper.code}, version {version.number} of {long_date(version.posted)}",
            serif=True,
        )

    def _ledger(self) -> Iterator[Page]:
        about = Prose("Search for a title or a researcher, or ", Link("browse researchers", "/people"), ".")
        offer = Popup("Citation alerts", "Hear from us whenever your work is cited.")
        yield Page("/", "CiteLedger", "Citation counts and retractions.", [offer, about])
        rules = [
            f"Counts are as of {long_date(TODAY)}. Each citation is counted on one record only.",
            "A preprint has one record, however often it is revised. A journal's article has its own.",
            "A self-citation is one by any of the paper's own authors. Totals include them.",
            "Editorial status is copied from the publisher twice a year.",
            "A profile covers one name at one institution. A researcher number is a person's for life.",
        ]
        yield Page("/method", "How we count", "What the figures mean.", [Bullets(rules)])
        everyone = sorted(
            {a for paper in self.papers for a in paper.authors}, key=lambda a: (a.person.last, a.institute)
        )
        links = [Link(f"{each.person.name}, {each.institute}", _profile_path(each)) for each in everyone]
        yield from paginate(Page("/people", "Researchers", "From A to Z."), links, 15, Bullets)
        yield from map(self._profile, everyone)
        yield from (self._record(paper, record) for paper in self.papers for record in paper.records)

    def _profile(self, author: Author) -> Page:
        head = ["Paper", "Authors", "Source", "Citations"]
        own = [(record, paper) for paper in self.papers if author in paper.authors for record in paper.records]
        rows = [
            (Link(record.title, _record_path(record)), byline(paper), record.source, str(record.citations))
            for record, paper in sorted(own, key=lambda each: each[0].title)
        ]
        about = Facts([("Affiliation", author.institute), ("Researcher number", str(author.number))])
        blocks = [about, Table(head, rows[:3])]
        more = [Lazy([Table(head, rows[3:])])] if rows[3:] else []
        return Page(_profile_path(author), author.person.name, "A researcher's papers.", [*blocks, *more])

    def _record(self, paper: Paper, record: Record) -> Page:
        path, counts = _record_path(record), [("Total citations", record.citations), ("Self-citations", record.own)]
        standing = f"{'Retracted' if paper.retracted(CHECKED) else 'In good standing'} ({long_date(CHECKED)})."
        blocks = [
            Bullets([Link(each.person.name, _profile_path(each)) for each in paper.authors]),
            Facts([("Source", record.source), ("Preprint", Link(paper.code, self.page_url(paper)))]),
            Shadow([Table(["Measure", "Count"], [(name, str(count)) for name, count in counts])]),
            Heading("Editorial status"),
            Frame([Prose(standing)], "Editorial status", f"{path}/status"),
        ]
        return Page(path, f"Citations of “{record.title}”", "Citation counts and editorial status.", blocks)


def _bulletin(day: date) -> Link:
    month = long_date(day).partition(" ")[2]
    return Link(f"Moderators' bulletin, {month}", f"/bulletins/{slug(month)}")


def _announced(paper: Paper, decision: Decision) -> str:
    words = {"paper": f"{paper.code} (“{paper.title}”)", "first": long_date(paper.decisions[0].day)}
    return f"{long_date(decision.day)}: {_RULINGS[decision.ruling].format(**words)}"


def _record_path(record: Record) -> str:
    return f"/work/{slug(record.title)}"


def _pdf_path(paper: Paper, version: Version) -> str:
    return f"/pdf/{paper.code}v{version.number}.pdf"


def _profile_path(author: Author) -> str:
    return f"/people/{slug(author.person.name)}-{slug(author.institute)}"


def _figures(paper: Paper, version: Version) -> list[Figure]:
    captions = (f"Figure 1. The main comparison of {paper.outcome}.", "Figure 2. With stricter controls.")
    return [Figure(plot, "A chart of results", text) for plot, text in zip(version.figures, captions, strict=True)]
