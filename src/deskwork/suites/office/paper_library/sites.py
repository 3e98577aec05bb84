"""Foreprint and CiteLedger, and the way through them."""

from deskwork.suites.common.paper_sites import Scholarship, statement
from deskwork.suites.common.papers import CHECKED, Paper
from deskwork.suites.office.paper_library.data import Library
from deskwork.tasks.lead import Lead
from deskwork.web.sites.search import SearchEngine


class Web(Scholarship):
    def __init__(self, library: Library) -> None:
        super().__init__(library.papers)
        self._library = library
        self.search = SearchEngine([self.foreprint, self.ledger])

    def content(self, paper: Paper) -> bytes:
        return self.pdf(paper, paper.latest).content()

    def leads(self) -> list[Lead]:
        library, leads = self._library, []
        for shelf in library.shelves:
            owned, added, author = shelf.owned, shelf.added, shelf.added.authors[0]
            profile = [str(author.number), *(record.title for record in added.records)]
            leads += [
                self.page_lead(owned, figure=True),
                *self.record_leads(owned)[1:],
                Lead(self.profile_url(author), profile, query=author.person.name),
                self.page_lead(added, figure=True),
                Lead(self.pdf_url(added), [statement(added, library.wishes.practice)]),
            ]
            if added.records[1:]:
                leads.append(self.record_leads(added)[1])
        return leads + [self.decision_lead(p) for p in library.papers if p.retracted() != p.retracted(CHECKED)]
