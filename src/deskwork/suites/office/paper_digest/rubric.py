"""What the digest is held to. Each paper is graded against the world, whichever the agent chose."""

import re
from collections.abc import Iterator
from functools import partial

from deskwork.checks import find
from deskwork.checks.base import Check, expect
from deskwork.checks.citations import cites
from deskwork.checks.claims import truthful
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label
from deskwork.checks.geometry import in_region
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sections import Section, Sections
from deskwork.checks.sources import visited
from deskwork.checks.structure import in_order
from deskwork.checks.values import Date, Fuzzy, Mention, Number, Quotation, Value
from deskwork.checks.wording import count, present, styled
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.papers import FUNDERS, Paper
from deskwork.suites.office.names import long_date
from deskwork.suites.office.paper_digest.data import WANTED, Digest
from deskwork.suites.office.paper_digest.facts import CITATIONS
from deskwork.suites.office.paper_digest.prompt import MOST_PAGES
from deskwork.suites.office.paper_digest.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_FEWEST_WORDS = 25
_LARGE_PT = (14, 200)


def rubric(d: Digest, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    wishes = d.wishes
    papers = Sections("paper", d.papers, lambda paper: paper.title)
    researched = count(papers.heads, at_least=3)
    title, picture = find.text(d.title).inside(find.title()), find.pictures()
    any_title = find.any_of(title, find.title().nth(1)).called("the title")

    point = partial(checkpoint, after=researched)

    def stated(section: Section[Paper]) -> object:
        """A wrong count or date is one mistake, so the order goes by what is written."""
        paper, text = section.thing, section.whole.text
        if wishes.order == "most cited first":
            counts = [d.count(paper), *d.other_counts(paper)]
            return next((each for each in counts if Number(each).found_in(text)), counts[0])
        return next((v.posted for v in paper.versions if Date(v.posted).found_in(text)), paper.posted)

    def cited(paper: Paper, at: Locator) -> Check:
        citations = facts.fact(paper.title, CITATIONS)
        return present(find.text(citations.value).inside(at), rather_than=citations.rivals)

    def latest(paper: Paper, at: Locator) -> Check:
        old = [Fuzzy(version.abstract, 0) for version in paper.versions[:-1]]
        return present(find.text(Quotation(paper.latest.abstract, alone=True)).inside(at), rather_than=old)

    def set_apart(paper: Paper, at: Locator) -> Check:
        text = _abstract(paper).inside(at).each()
        return styled(text, italic=True) if wishes.abstracts == "in italics" else styled(text, alignment="justify")

    def details_first(paper: Paper, at: Locator) -> Check:
        details = find.facts(paper.authors[0].person.last, paper.posted, d.count(paper))
        opening = find.any_of(find.link().nth(1), details).inside(at).each().called("the paper's details")
        return in_order(opening, _abstract(paper).inside(at))

    def figure(paper: Paper, at: Locator) -> Check:
        misnumbered = _Written("another figure's caption", r"(?im)^fig(?:ure|\.)? ?[2-9]\s*(?:[.:–—-]|$)")
        return present(find.picture("its latest Figure 1", paper.latest.figures[0].png).inside(at), [misnumbered])

    def funder(paper: Paper, at: Locator) -> Check:
        """The award's holder may still be named as where an author works."""
        holder = find.all_of(find.text(paper.funder), find.text(paper.authors[0].institute)).inside(find.paragraphs())
        others = [each for each in FUNDERS if each != paper.funder]
        return present(find.text(paper.funder).inside(at), [*others, holder.inside(at)])

    def authors(paper: Paper, at: Locator) -> Check:
        own = [author.person for author in paper.authors]
        everyone = [one.person for each in d.papers for one in each.authors]
        strangers = {one.name for one in everyone} | {f"{one.first} {other.last}" for one in everyone for other in own}
        wrong = _Written("another's name", "|".join(rf"\b{x}\b" for x in sorted(strangers - {x.name for x in own})))
        return present(find.all_of(*(find.text(one.last) for one in own)).inside(at), [wrong])

    def plain(section: Section[Paper], scene: Scene, _: Evidence) -> Finding:
        named = [] if section is papers.found(scene)[0] else find.text(*FUNDERS).optional(scene, section.whole)
        found = f"{label(named[0])} under {label(section.head)}" if named else "no other"
        return expect(not named, "a funder for the first paper only", found, *section.head.spots)

    return [
        point(
            "Selection",
            count(papers.heads, WANTED),
            papers.once(wishes.level),
            papers.all(f"is filed under {d.field.subject}", lambda paper: paper.subject == d.field.subject),
            papers.all(f"was first posted on or after {long_date(d.since)}", lambda paper: paper.posted >= d.since),
            papers.all(f"has at least {d.least} citations", lambda paper: d.count(paper) >= d.least),
            papers.all("is not retracted", lambda paper: not paper.retracted()),
        ),
        point(
            "Outline",
            in_order(title, papers.heads.each()).named("The title comes first"),
            styled(any_title, alignment="center").named("The title is centred"),
            styled(any_title, size_pt=_LARGE_PT).named("The title is large"),
            papers.headed(wishes.level),
            papers.sorted_by(wishes.order, stated, descending=wishes.order != "oldest first"),
            papers.each("The details come before the abstract", details_first),
            count(find.pages(), at_most=MOST_PAGES).named(f"At most {MOST_PAGES} pages"),
        ),
        point(
            "Details",
            papers.each("All the authors", authors),
            papers.each("The date of first posting", lambda paper, at: present(find.text(paper.posted).inside(at))),
            papers.each("The citation count", cited),
            papers.each("A link to the abstract page", lambda paper, at: cites(*web.page_urls(paper), place=at)),
        ),
        point(
            "Abstracts",
            papers.each("The latest abstract, word for word", latest),
            papers.each(f"The abstracts are {wishes.abstracts}", set_apart),
        ),
        point(
            "First paper",
            papers.each("Its Figure 1", figure, first_only=True),
            in_order(_longest().inside(papers.first), picture).named("The figure follows the abstract"),
            count(picture, 1).typed("structural").named("There is one picture"),
            in_region(picture.called("the figure"), "centre").named("The figure is centred"),
            undistorted(picture).named("The figure is not stretched"),
            papers.each("Its funder", funder, first_only=True),
            papers.check("No later paper has a line on funding", "structural", "exact", plain),
        ),
        point(
            "Sources",
            papers.each("Opened each abstract page", lambda paper, _: visited(*web.page_urls(paper))),
            papers.each("Opened each CiteLedger record", lambda paper, _: visited(web.record_url(paper))),
        ),
        truthful(facts, researched),
        presentable(researched),
    ]


class _Written(Value):
    """Words with their punctuation, which tells "Lind, Mara, Berg, Oda" from a "Mara Berg"."""

    def __init__(self, name: str, pattern: str) -> None:
        self._name, self._pattern = name, pattern

    def __str__(self) -> str:
        return self._name

    def mentions(self, text: str) -> Iterator[Mention]:
        return (Mention(*each.span()) for each in re.finditer(self._pattern, text))


def _abstract(paper: Paper) -> Locator:
    """Any version's, or else what stands in for it, so that wrong words do not cost its style and place too."""
    quoted = find.text(*(Fuzzy(version.abstract) for version in paper.versions))
    return Locator("the abstract", lambda scene, at: quoted.parts(scene, at) or _longest().parts(scene, at))


def _longest() -> Locator:
    def search(scene: Scene, place: Part) -> list[Part]:
        longest = max(find.paragraphs().parts(scene, place), key=lambda part: len(part.text))
        return [longest] if len(longest.text.split()) >= _FEWEST_WORDS else []

    return Locator("the abstract", search)
