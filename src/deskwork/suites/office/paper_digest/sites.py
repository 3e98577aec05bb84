"""Foreprint, CiteLedger, a register of awards, and a blog whose old list of favourites no longer holds."""

from collections.abc import Iterator

from deskwork.suites.common.paper_sites import Scholarship, byline, funding
from deskwork.suites.common.papers import CHECKED, TODAY, Paper
from deskwork.suites.office.paper_digest.data import Digest
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import Block, Bullets, Facts, Heading, Link, Popup, Prose
from deskwork.web.sites.pages import Page
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine


class Web(Scholarship):
    def __init__(self, digest: Digest) -> None:
        super().__init__(digest.papers)
        self._digest = digest
        blog = Publication(
            host="marginalia.example", name="Marginalia", theme="notebook", accent="#6b4e16", write=self._blog
        )
        self._register = Publication(
            host="awardregister.example", name="Research Award Register", theme="civic", write=self._awards
        )
        self.search = SearchEngine([blog, self.foreprint, self.ledger, self._register])

    def leads(self) -> list[Lead]:
        digest, leads = self._digest, []
        for at, paper in enumerate(digest.choice):
            leads += [self.page_lead(paper, byline(paper), paper.latest.abstract, figure=not at)]
            leads += self.record_leads(paper)
        overtaken = {
            paper.retracted(): paper for paper in digest.papers if paper.retracted() != paper.retracted(CHECKED)
        }
        first = digest.choice[0]
        return [
            *leads,
            *map(self.decision_lead, overtaken.values()),
            Lead(self.pdf_url(first), [funding(first)], via=[self.page_url(first)]),
            Lead(self._register.url(_award(first).to), [_paid(first)], query=first.award),
        ]

    def _awards(self) -> Iterator[Page]:
        papers = sorted(self.papers, key=lambda paper: paper.award)
        yield Page("/", "Research awards", "Awards by number.", [Bullets(list(map(_award, papers)))])
        for paper in papers:
            facts = Facts([("Held by", paper.authors[0].institute), ("Administered by", paper.agent)])
            yield Page(_award(paper).to, _award(paper).text, "An entry in the register.", [facts, Prose(_paid(paper))])

    def _blog(self) -> Iterator[Page]:
        digest, subject = self._digest, self._digest.field.subject
        favourites = sorted(
            [*digest.eligible[:2], *(paper for _, paper in digest.near_misses[:4])], key=lambda p: p.code
        )
        blocks: list[Block] = [
            Popup("Enjoying Marginalia?", "Get each new post by e-mail."),
            Prose(f"Posted on 20 February {TODAY.year - 1}"),
        ]
        for paper in favourites:
            said = Prose(f"Cited {paper.stale} times so far. {paper.versions[0].abstract} ")
            blocks += [Heading(paper.title), said, Prose(Link("Read it", self.page_url(paper, paper.versions[0])))]
        title = f"The most cited recent papers in {subject}"
        yield Page("/favourites", title, f"My pick of {subject} papers on Foreprint, with abstracts.", blocks)
        yield Page("/", "Marginalia", "Notes of a keen reader.", [Prose("Latest: ", Link(title, "/favourites"))])


def _award(paper: Paper) -> Link:
    return Link(f"Award {paper.award}", f"/awards/{paper.award.lower()}")


def _paid(paper: Paper) -> str:
    return f"The whole sum came from the {paper.funder}."
