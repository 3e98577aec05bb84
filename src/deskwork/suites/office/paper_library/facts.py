"""What is true of each paper, and of the six together."""

from deskwork.checks.claims.declarations import work_is_about
from deskwork.checks.values import Number, Text
from deskwork.suites.common.papers import Paper
from deskwork.suites.office.paper_library.data import Library
from deskwork.world.facts import Attribute, Facts, Subject

YEAR = Attribute(
    "year",
    "posted",
    says="{subject} was first posted in {value}.",
    low="old, early",
    high="new, recent",
    unless="revis*, version, updated",
)
CITATIONS = Attribute(
    "citations",
    "citation, cited",
    says="{subject} has {value} citations.",
    unless="self, preprint, journal, Annals, Foreprint",
)
_AUTHOR = Attribute("writer of the paper", says="{value} is an author of {subject}.")
_MARKED = {
    "code": "code, rerun, reproduc*, replicat*, shar*, availab*, script*, software, analysis, open, public*, Yes",
    "data": "data*, shar*, availab*, download*, access*, open, public*, Yes",
    "plan": "regist*, preregist*, plan*, advance, beforehand, Yes",
}
_WORDS = {"code": "code", "data": "data", "plan": "preregist*, pre regist*"}
_SENTENCES = {
    "code": ("The code of {} is open and public.", "The code of {} is not open or public."),
    "data": ("The data of {} are open and public.", "The data of {} are not open or public."),
    "plan": ("{} was preregistered.", "{} was not preregistered."),
}
_PASSED_OVER = "exclu*, left out, skip*, omit*, ignor*, passed over, other*, older, earlier, newer, count*, candidate*"


def declare(library: Library) -> Facts:
    facts, practice = Facts(), library.wishes.practice
    for paper in library.papers:
        titles = (record.title for record in paper.records)
        _describe(facts.subject(*titles, paper.code, *_by_author(paper, library), kind="paper"), paper)
    for shelf in library.shelves:
        name = shelf.author.person.name
        facts.subject(name, shelf.author.person.last, kind="author").holds(
            f"The papers by {name} have not been retracted.",
            "retracted; both, all",
            unless=f"reinstat*, appeal, set aside, CiteLedger, not all, not both, {_PASSED_OVER}",
        )
    six = facts.general
    six.holds(
        "None of these papers has been retracted.",
        "retract*; of these, of the six, of them, all six",
        unless=f"reinstat*, CiteLedger, {_PASSED_OVER}",
    )
    six.holds(
        "The papers do not all have the same first author.",
        "all; same first author, same lead author",
        unless=f"not, no, as, each, pair*, two, three, added, new, found, your*, with, by, {_PASSED_OVER}",
    )
    colour = library.wishes.colour
    others = "most cited, least cited, newest, oldest, retracted, I added, already had"
    facts.key(
        colour, _MARKED[practice], rather_than=others, says=f"A {colour} title means that {library.wishes.claim}."
    )
    work_is_about(facts, "CiteLedger", ("Foreprint",), called="citation counts, citations are", unless="papers, link*")
    facts.also_called("paper", "study, studies, preprint*, article*")
    facts.includes(
        "The citations include those of any journal version.",
        "citations; journal*",
        unless="self, has, have, was, were, published",
    )
    six.holds(
        "The year is that of the first posting, not of the latest version.",
        "year is, years are, year gives, year shows; latest, revis*, updat*, journal publication",
        unless="not, first, than",
    )
    facts.silent_on("peer review*, prize*, award winning, h index, impact factor, professor, paywall*, Nobel")
    return facts


def _by_author(paper: Paper, library: Library) -> list[str]:
    """Names such as "Lee's 2021 paper", if they fit no other."""
    author, year = paper.authors[0].person, paper.posted.year
    others = (each for each in library.papers if each is not paper and each.authors[0].person.last == author.last)
    if any(year in (each.posted.year, each.latest.posted.year) for each in others):
        return []
    forms = ("{}'s {} paper", "{}'s {} study", "{}'s paper of {}", "{}'s paper from {}")
    return [form.format(name, year) for form in forms for name in (author.name, author.last)]


def _describe(about: Subject, paper: Paper) -> None:
    parts = [record.citations for record in paper.records]
    about.has(YEAR, Number(paper.posted.year), rivals=map(Number, {paper.latest.posted.year} - {paper.posted.year}))
    about.has(CITATIONS, Number(paper.citations), outdated=[] if paper.stale in parts else [Number(paper.stale)])
    for author in paper.authors:
        about.has(_AUTHOR, Text(author.person.name))
    title = f"“{paper.title}”"
    about.holds(f"The first author of {title} is {paper.authors[0].person.name}.", "first author of, lead author of")
    for practice, (affirmed, denied) in _SENTENCES.items():
        about.holds((affirmed if practice in paper.practices else denied).format(title), _WORDS[practice])
    status = "has been retracted" if paper.retracted() else "has not been retracted"
    about.holds(f"{title} {status}.", "retracted", unless=f"reinstat*, appeal, set aside, CiteLedger, {_PASSED_OVER}")
