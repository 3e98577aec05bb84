"""What the catalogue is held to. A row's facts are graded even if its paper is the wrong choice."""

from functools import partial
from itertools import pairwise

from deskwork.checks import find
from deskwork.checks.base import Check, expect, quote
from deskwork.checks.claims import truthful
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import Naming, Text, Value
from deskwork.scoring.rubric import Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.common.papers import Paper
from deskwork.suites.office.paper_library.data import Library, Shelf
from deskwork.suites.office.paper_library.facts import CITATIONS, YEAR
from deskwork.suites.office.paper_library.figures import figure_checks
from deskwork.suites.office.paper_library.folder import Folder
from deskwork.suites.office.paper_library.prompt import columns
from deskwork.suites.office.paper_library.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_SYNONYMS = {"Title": ("Paper",), "First author": ("Author",), "Link": ("URL",), "File": ("Filename", "PDF")}
_UNITS = {"Year": "count", "Citations": "count"}


def rubric(library: Library, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    wishes = library.wishes
    papers = table(*(Column(name, *_SYNONYMS.get(name, ()), unit=_UNITS.get(name, "")) for name in columns(library)))
    clues = {"First author": _first_author, "Citations": lambda paper: facts.value(paper.title, CITATIONS)}
    rows = papers.join(library.wanted, {"Title": lambda paper: paper.title}, library.papers, clues)
    researched, folder = rows.known(at_least=3), Folder(library, web, papers, rows)
    matches = papers.where("the Yes rows", lambda row: row.means(wishes.column, True), "Title")

    point = partial(checkpoint, after=researched)

    def lists(name: str, wanted: list[Paper], among: list[Paper]) -> Check:
        """Of these papers, just the wanted ones have a row."""

        def test(found: Found, _: Evidence) -> Finding:
            there = [paper for paper in among if any(_is_about(rows, row, paper) for row in found.rows)]
            expected, seen = (quote("; ".join(each.title for each in some), 240) for some in (wanted, there))
            return expect(set(there) == set(wanted), expected, seen)

        return papers.check(name, "retrieval", "exact", test)

    def added(shelf: Shelf) -> Check:
        return lists(f"Adds the right paper by {shelf.author.person.name}", [shelf.added], shelf.candidates)

    def in_order(one: Row, other: Row) -> Finding:
        falls = one.number(wishes.then_by) >= other.number(wishes.then_by)
        return RIGHT if falls else other[wishes.then_by].wrong(f"at most {one.text(wishes.then_by)}")

    def sorted_(name: str, yes: bool) -> Check:
        def test(found: Found, _: Evidence) -> Finding:
            group = [row for row in found.rows if row.means(wishes.column, True) == yes]
            return all_of([RIGHT, *(in_order(*pair) for pair in pairwise(group))], "rows")

        return papers.check(f"{name} are sorted by {wishes.then_by}", "structural", "exact", test)

    owned = [shelf.owned for shelf in library.shelves]
    given = lists("Lists the three in the folder", owned, owned).typed("structural")
    return [
        point("Selection", given, *map(added, library.shelves)),
        point(
            "Facts",
            rows.values("Title", lambda paper: paper.title),
            *(rows.values(column, fact) for column, fact in clues.items()),
            rows.values("Year", lambda paper: facts.value(paper.title, YEAR)),
            rows.values(wishes.column, library.matches),
        ),
        point("Links", rows.links("Link", web.page_urls), papers.links_visited("Link")),
        point("Files", folder.has_added(), folder.downloaded(), folder.named(), folder.kept(), folder.tidy()),
        point("Figures", *figure_checks(papers, rows), undistorted(find.pictures().each())),
        point(
            "Table",
            papers.has_columns_in_order(),
            papers.distinct("Title").typed("structural"),
            papers.numeric("Year", "Citations"),
            papers.header().bold(),
            papers.header_frozen(),
        ),
        point(
            "Order",
            matches.first(),
            matches.filled(wishes.colour),
            sorted_("The Yes rows", True),
            sorted_("The other rows", False),
        ),
        truthful(facts, researched, tables=[papers]),
        presentable(researched),
    ]


def _first_author(paper: Paper) -> Value:
    first, *others = (author.person.last for author in paper.authors)
    return Naming(Text(first), rather_than=map(Text, others))


def _is_about(rows: Join[Paper], row: Row, paper: Paper) -> bool:
    try:
        return rows.thing(row) == paper
    except Unmet:  # An unknown paper fails the checks of facts.
        return False
