import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.grids import book, cell, passes, result, sheet, text_table

from deskwork.artifacts import Box, Deck, Document, Fill, Paragraph, Shape, Slide, Span, Workbook, reference
from deskwork.checks.tables import Column, table, tables_in
from deskwork.scoring.rubric import checkpoint

FILMS = table(Column("Title", "Film"), "Year", Column("Minutes", "Runtime"), "Rating")
HEADER = ["Title", "Year", "Minutes", "Rating"]
ROWS = [["Total Recall", 1990, 113, 7.5], ["Mean Streets", 1973, 112, 7.2], ["Best", 2000, 102, 5.4]]
TITLES = [row[0] for row in ROWS]


def titles(artifact, expected=FILMS):
    found = expected.find(artifact)
    return found and [row.fields[0].text for row in found.rows]


@pytest.mark.parametrize(
    "artifact",
    [
        book([HEADER, *ROWS]),
        book([["My films by year and rating"], [], HEADER, [], ROWS[0], [], [], *ROWS[1:]], at="C4", merged=("C4:F4",)),
        book([["\ufeffFILM ", "Release year", "Runtime\n(min)", "Ratings [0–10]", "Notes"], *ROWS]),
        book([HEADER, *ROWS, ["Average rating", None, None, 6.7], ["Total", "–", 327, "–"]]),
        book([HEADER, *ROWS, [None, None, cell(327, formula="=SUM(C2:C4)")]]),
        book([HEADER, *ROWS, [None, None, 327, 6.7]], at="B1", also={"A5": "Totals:"}),
        book([HEADER, *ROWS, ["Source: films.example"], [], ["Highest rated", "Total Recall"], ["Green is best"]]),
        book([HEADER, *ROWS, ["Posters of all three, from the studio"]]),
        book([HEADER, *ROWS, [], ["Award", "Winner", "City", "Host"], ["Palm", 1, 2, 3]]),
        book([HEADER, ROWS[0], [], ["Older ones"], HEADER, *ROWS[1:]]),
        book([HEADER, *ROWS, [], ["Lowest rated film", "Best", 5.4]]),
        book([HEADER, ["Drama"], *ROWS], merged=("A2:D2",)),
        book([HEADER, *ROWS], also={"F1": "Rating", "F2": 6.7, "F5": "Count", "G5": 3}),
        book([HEADER, *ROWS, ["Hidden", 1, 2, 3]], hidden_rows=(5,)),
        book([HEADER, *ROWS, ["Flat", 1, 2, 3]], row_heights=(15, 15, 15, 15, 1)),
        book(
            [
                HEADER,
                *ROWS,
                [cell(each, color="FEFEFE") for each in ROWS[0]],
                [cell(each, size_pt=1) for each in ROWS[0]],
            ]
        ),
        book([["Title", "About", None, None], [None, *HEADER[1:]], *ROWS], merged=("A1:A2", "B1:D1")),
        Workbook(sheets=(sheet([HEADER, ["Secret", 1, 2, 3]], hidden=True), sheet([HEADER]), sheet([HEADER, *ROWS]))),
        Workbook(sheets=(sheet([HEADER, *ROWS]), sheet([HEADER, *ROWS, *ROWS]))),
        Document(blocks=(text_table([HEADER, *ROWS]),)),
        Deck(slides=(Slide(), Slide(shapes=(text_table([HEADER, *ROWS]),)))),
        Deck(
            slides=(
                Slide(
                    shapes=(
                        Shape(box=Box(0, 0, 900, 500), fill=Fill(color="000040")),
                        text_table([HEADER, *ROWS], "FFFFFF", z=1, box=Box(9, 9, 400, 200)),
                    )
                ),
            )
        ),
    ],
)
def test_the_same_rows_are_found(artifact):
    assert titles(artifact) == TITLES
    assert passes(FILMS.has_columns_in_order(), artifact)


@pytest.mark.parametrize(
    "artifact",
    [
        Workbook(),
        book([]),
        book([HEADER]),
        book([["Title"], ["Jaws"]]),
        book([HEADER, *ROWS], hidden=True),
        book([HEADER, *ROWS], hidden_rows=(2, 3, 4)),
        book([[cell(each, color="FFFFFF") for each in HEADER], *ROWS]),
        Deck(slides=(Slide(shapes=(text_table([HEADER, *ROWS], box=Box(2000, 0, 400, 200)),)),)),
        Deck(slides=(Slide(shapes=(text_table([HEADER, *ROWS]),), hidden=True),)),
        Document(blocks=(text_table([HEADER, *ROWS], "FFFFFF"),)),
    ],
)
def test_what_is_empty_or_unseen_is_no_table(artifact):
    assert not passes(FILMS.has_columns(), artifact)
    assert result(FILMS.not_clipped(), artifact).verdict == "blocked"


@pytest.mark.parametrize(
    "extra", [[["Jaws"]], [[], [], ["Jaws", 1975, 124, 8.1]], [["Total", None, 327], ["Jaws", 1975, 124, 8.1]]]
)
def test_a_further_row_counts_even_if_it_is_thin_or_set_apart(extra):
    assert titles(book([HEADER, *ROWS, *extra])) == [*TITLES, "Jaws"]


def test_a_missing_column_fails_only_the_checks_that_use_it():
    short = book([row[:3] for row in (HEADER, *ROWS)], also={"F1": "Average rating", "F2": 7})
    assert passes(FILMS.sorted_by("Minutes", descending=True), short)
    assert (
        result(FILMS.has_columns(), short).reason
        == "A1: expected a column “Rating”, found “Title | Year | Minutes | Average rating”"
    )
    assert not passes(FILMS.has_columns(), book([HEADER, *ROWS], hidden_columns=(4,)))


def test_the_closest_header_wins():
    found = table("Gain", "Gain %", "Price", "Price now").find(
        book([["Gain (%)", "Price now ($)", "Gain ($)", "Price"], [1, 2, 3, 4]])
    )
    assert found.places == {"Gain %": 1, "Price now": 2, "Gain": 3, "Price": 4}


def test_a_table_may_be_pinned_to_a_title_a_sheet_or_a_page():
    two = book([["Seen"], HEADER, *ROWS[:2], [], ["To see"], HEADER, ROWS[2]], name="My list")
    assert titles(two, table(*HEADER, under="Seen")) == TITLES[:2]
    assert titles(two, table(*HEADER, under="to see", sheet="MY LIST", page=1)) == TITLES[2:]
    assert [titles(two, table(*HEADER, **place)) for place in ({"under": "Lost"}, {"sheet": "List"}, {"page": 2})] == [
        None
    ] * 3
    heading = Paragraph(spans=(Span(text="To see"),), heading_level=1)
    document = Document(blocks=(text_table([HEADER, ROWS[0]]), heading, text_table([HEADER, ROWS[1]])))
    assert titles(document, table(*HEADER, under="To see")) == TITLES[1:2]


def test_headers_may_run_down_the_side_where_that_is_allowed():
    turned = book(list(zip(HEADER, *ROWS, strict=True)))
    assert titles(turned) is None
    assert titles(turned, table(*HEADER, either_way=True)) == TITLES
    assert result(table(*HEADER, either_way=True).sorted_by("Year"), turned).reason.startswith("C2: ")


@given(st.integers(1, 40), st.integers(1, 40), st.permutations(range(4)))
def test_any_corner_and_any_order_of_columns(row, column, order):
    artifact = book([[each[at] for at in order] for each in (HEADER, *ROWS)], at=reference(row, column))
    assert [each.text("Title") for each in FILMS.find(artifact).rows] == TITLES
    assert passes(FILMS.has_columns(), artifact)
    assert passes(FILMS.has_columns_in_order(), artifact) == (order == [0, 1, 2, 3])


def test_a_rubric_gives_up_its_tables_and_their_synonyms():
    (layout,) = tables_in([checkpoint("All", FILMS.has_columns().named("Columns"), FILMS.highest("Rating").bold())])
    assert [column.synonyms for column in layout.columns] == [("Film",), (), ("Runtime",), ()]


def test_a_misspelt_column_stops_the_author():
    with pytest.raises(ValueError, match="no column 'Ratign'"):
        FILMS.highest("Ratign")
