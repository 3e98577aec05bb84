"""What is true of each paper, and the figures that one might take for it."""

import re

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about
from deskwork.checks.values import Date, Number, Percent, Text
from deskwork.suites.common.papers import Paper, Version
from deskwork.suites.office.paper_digest.data import Digest
from deskwork.world.facts import Attribute, Facts, Subject

CITATIONS = StrictAttribute(
    "citation count",
    "citations, cited, times cited",
    says="The paper has {value} citations.",
    high="cited, highly cited",
    unless="self citation*, at least, threshold, journal, preprint",
    rather_than="download*, views, viewed",
)
_POSTED = StrictAttribute(
    "date of first posting",
    "posted, first posted, first posting",
    says="The paper was first posted on {value}.",
    low="old, early",
    high="new, recent",
    unless="version, abstract, revis*",
    rather_than="last revised, last updated, retracted",
)
_REVISED = Attribute("latest version's date", "revised, updated", says="Its latest version is of {value}.")
_VERSION = Attribute("version", "latest version", says="Its latest version is number {value}.", unless="journal")
_EFFECT = Attribute("effect", "difference, differed, change", says="The study found a difference of {value}.")
_FUNDER = Attribute("funder", "fund*, paid, sponsor*", says="The study was paid for by the {value}.")
_AUTHOR = Attribute("author", "authors, written by, led by", says="{value} is an author of the paper.")
_CAPTION = Attribute("caption of Figure 1", says="Figure 1 shows the {value}.")
_PRACTICES = {
    "data": ("The data are openly available.", "The data are not openly available.", "data; open*, public*, availab*"),
    "code": ("The analysis code is public.", "The analysis code is not public.", "code; open*, public*, private"),
    "plan": ("The study was preregistered.", "The study was not preregistered.", "preregist*, pre regist*"),
}
_ORDERS = ("most cited first", "newest first", "oldest first", "alphabetical order")
_LEFT_OUT = "exclud*, excl, without, not, less, minus, net"
_OVERTAKEN = "reinstat*, appeal, set aside, overturn*, revers*, complaint, asked, request, left out, exclud*, omit*"


def declare(digest: Digest) -> Facts:
    facts, wishes = Facts(), digest.wishes
    general = facts.general
    work_is_about(facts, "CiteLedger", ("Foreprint",), called="citation counts, citations are", unless="papers, link*")
    facts.also_called("paper", "study, studies, preprint*, article*")
    facts.silent_on("award winning, prize*, best paper, replicated, conference, patent*, debunked, disproved, fraud*")
    if wishes.independent:
        general.holds("Self-citations are excluded.", "self cit*; includ*, incl, counting, plus", unless=_LEFT_OUT)
    else:
        general.holds("Self-citations are included.", f"self cit*; {_LEFT_OUT}")
    other_orders = ", ".join(each for each in _ORDERS if each != wishes.order)
    general.holds(f"The papers are listed {wishes.order}.", other_orders)
    general.holds("None of these papers is retracted.", "these papers, the five, all five; retract*", unless=_OVERTAKEN)
    facts.includes(
        "The citation counts include those of any journal version.",
        "count*, citations; journal*",
        unless="self, has, have, was, were, published",
    )
    general.holds(
        "The abstracts are those of the latest versions, word for word.",
        "abstracts; first version*, original version*, summaris*, shortened, paraphras*, abridged, own words",
        unless="not, than",
    )
    sample = Attribute("sample", digest.field.units, says=f"The study had {{value}} {digest.field.units}.")
    captions = dict.fromkeys(f"main comparison of {paper.outcome}" for paper in digest.papers)
    for paper in digest.papers:
        about = facts.subject(paper.title, paper.code, kind="paper")
        about.has(CITATIONS, Number(digest.count(paper)), rivals=map(Number, digest.other_counts(paper)))
        about.has(_POSTED, Date(paper.posted))
        about.has(_REVISED, Date(paper.latest.posted))
        about.has(_VERSION, Number(paper.latest.number))
        size, effect = _figures(paper.latest)
        earlier = [_figures(each) for each in paper.versions[:-1]]
        about.has(sample, size, outdated=[each[0] for each in earlier])
        about.has(_EFFECT, effect, outdated=[each[1] for each in earlier])
        about.has(_FUNDER, paper.funder)
        for author in paper.authors:
            about.has(_AUTHOR, author.person.name)
        caption = f"main comparison of {paper.outcome}"
        about.has(_CAPTION, caption, rivals=[Text("stricter controls", *(x for x in captions if x != caption))])
        _declare_standing(about, paper, digest)
    return facts


def _figures(version: Version) -> tuple[Number, Percent]:
    """The size of the sample and of the effect, which are its abstract's only numerals."""
    sample, effect = map(int, re.findall(r"\d+", version.abstract))
    return Number(sample), Percent(effect)


def _declare_standing(about: Subject, paper: Paper, digest: Digest) -> None:
    if not paper.retracted():
        about.holds("The paper has not been retracted.", "retract*, withdrawn", unless=_OVERTAKEN)
    if paper.versions[1:]:
        about.holds("The paper has been revised.", "never, not; revised, updated", unless="since, after, again")
    journal = "journal, Annals, peer review*; publish*, appeared, accepted, no journal"
    was = "was also" if paper.records[1:] else "was never"
    about.holds(f"{paper.title} {was} published in a journal.", journal, unless="any, papers, club, citation*")
    about.holds(f"The paper is filed under {paper.subject}.", f"{digest.field.neighbour}, not filed", unless="papers")
    about.holds("The study found a difference.", "no effect, no difference, no change, no link, no impact")
    about.holds(f"The study was paid for by the {paper.funder}.", "unfunded, no funding, self funded, no funder")
    for practice, (affirmed, denied, called) in _PRACTICES.items():
        about.holds(affirmed if practice in paper.practices else denied, called, unless="citation*, CiteLedger")
