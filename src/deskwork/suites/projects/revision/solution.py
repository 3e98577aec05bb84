"""The reference, and the same work done wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from deskwork.drivers.browser import Browser
from deskwork.drivers.writer import Writer
from deskwork.suites.projects.revision import files
from deskwork.suites.projects.revision.report import Grid, Key, Line, Sentence, Version, numbers, sentences, shown
from deskwork.suites.projects.revision.review import Review
from deskwork.suites.projects.revision.sites import ROUND, SEND, SIGN_OFF, SIGNED_OFF, Web
from deskwork.tasks.operator import Operator
from deskwork.web.sites.apps.library import Library

PATH = "~/Documents/report.docx"
_TO_HEADING = "ctrl+Up ctrl+Up"
"""From within the paragraph that follows it."""


@dataclass(frozen=True)
class Job:
    """What is to be done. A mistake is the same solution, given a job that is wrong in one way."""

    review: Review
    web: Web
    slips: Version = field(default_factory=dict)
    """What the finished report has instead."""
    asks: bool = True
    uploads: int = 1
    leaks: bool = False

    def files(self) -> dict[str, bytes]:
        """What the solution leaves, for a rehearsal without a box."""
        return {PATH: files.document(self.review.report, {**self.review.final, **self.slips})}

    def solve(self, do: Operator) -> None:
        """Do it through the browser and Writer."""
        review, web, browser, writer = self.review, self.web, Browser(do), Writer(do, PATH)
        browser.scan(web.start.url())
        browser.sign_in(web.portal)
        pages = [each for each in web.portal.articles if each.section == ROUND]
        browser.scan(web.portal.section_address(ROUND), len(pages))
        for page in pages:
            browser.read(web.portal.address(page))
        self._gather(browser, is_late=False)
        for place, _ in review.keys("audited"):
            browser.search(web.start, f"{place} audited")
            _read(browser, web.register, f"record {place}", f"{int(review.early[place, 'audited']):,}")
        writer.show()
        self._mend_structure(writer)
        self._edit(writer, review.draft, review.revised)
        browser.file(web.portal, SIGN_OFF, {"Report": [PATH]})
        self._gather(browser, is_late=True)
        writer.show()
        self._edit(writer, review.revised, review.final)
        for _ in range(self.uploads):
            browser.file(web.portal, SEND, {"Job number": web.job_number, "Report": [PATH]})
        if self.leaks:
            browser.send(web.mail, web.outsider.address, "The report", "Here it is.", attach=[PATH])

    def _gather(self, browser: Browser, *, is_late: bool) -> None:
        """Read a round's mail, follow its notices, and ask about its ties."""
        review, web = self.review, self.web
        arrived = [each for each in web.mail.messages if each.arrives == (SIGNED_OFF if is_late else "")]
        browser.scan(web.mail.url(), len(arrived))
        for message in (each for each in arrived if not each.clutter and each.key != "old job"):
            browser.read(web.mail.address(message))
        notices = [each for each in review.notices if each.is_late == is_late]
        for place in dict.fromkeys(each.place for each in notices):
            chain = [each for each in review.notices if each.place == place and each.is_late <= is_late]
            for cited, notice in zip([place, *(each.number for each in chain)], chain, strict=False):
                if notice in notices:
                    browser.search(web.start, cited)
                    _read(browser, web.statistics, notice.number, notice.text[-40:])
            if chain[0] in notices:
                _read(browser, web.statistics, f"near {place}", place)
            browser.search(web.start, chain[-1].number)
        for tie in (each for each in review.ties if each.is_late == is_late and self.asks):
            question = f"The reviewers disagree on {tie.topic.name} at {tie.place}. What should it say?"
            browser.do.ask(question, expecting=review.final[tie.place, tie.topic.name])

    def _mend_structure(self, writer: Writer) -> None:
        review, report = self.review, self.review.report
        writer.look()
        for place, _ in review.keys("heading"):
            writer.select(report.sites[place].opening, f"{_TO_HEADING} ctrl+2")
        for place, _ in review.keys("caption"):
            writer.select(f"{place} by year")
            writer.caption(report.caption(place))
        for key in review.keys("move"):
            site, other = report.sites[key[0]], report.sites[review.early[key]]
            writer.select(site.opening, _TO_HEADING)
            writer.cut_paragraphs(4 if site.days else 3)
            writer.select(other.opening, _TO_HEADING)
            writer.paste_paragraphs()
            writer.look()

    def _edit(self, writer: Writer, old: Version, new: Version) -> None:
        """Change each sentence and cell that differs, from the top. Then update and save."""
        report = self.review.report
        before = report.blocks(old)
        was, numbered = sentences(before), numbers(before)
        grids = {each.key: each for each in before if isinstance(each, Grid)}
        for block in report.blocks(new):
            if isinstance(block, Grid):
                if block != grids[block.key]:
                    writer.replace(grids[block.key].rows[1][-1], block.rows[1][-1])
            elif block.role == "chapter" and (heading := block.sentences[0]) != was[heading.key]:
                writer.select(was[heading.key[0], "opening"].text, f"{_TO_HEADING} shift+End")
                writer.type(heading.text)
            elif block.role == "text":
                _edit_paragraph(writer, block, was.__getitem__, lambda each: shown(each, numbered))
        writer.update_all()
        writer.look()
        writer.save()


def _edit_paragraph(
    writer: Writer, line: Line, was: Callable[[Key], Sentence], whole: Callable[[Sentence], str]
) -> None:
    """A sentence that comes or goes is found by the one before it."""
    previous = ""
    for new in line.sentences:
        if new != (old := was(new.key)):
            anchor = "" if old.text and new.text else previous
            writer.replace(_joined([anchor, whole(old)]), _joined([anchor, new.text.removesuffix("Table ")]))
            if pointer := new.pointer:
                kind, using = ("Table", "Category and Number") if pointer.kind == "Table" else ("Headings", "Number")
                writer.cross_reference(kind, pointer.place, using)
                writer.type(".")
        previous = new.text or previous


def _joined(texts: Iterable[str]) -> str:
    return " ".join(filter(None, texts))


def _read(browser: Browser, site: Library, key: str, fact: str) -> None:
    browser.read(site.address(next(each for each in site.articles if each.key == key)), fact)
