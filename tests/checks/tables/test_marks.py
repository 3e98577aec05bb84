"""A mark belongs to its cell. Each letter of a picture is one cell's look."""

import pytest
from support.grids import book, cell, passes, result

from deskwork.checks.tables import table

LOOKS = {
    ".": {},
    "G": {"fill": "00B050"},
    "g": {"fill": "E2EFDA"},
    "Y": {"fill": "FFFF00"},
    "s": {"fill": "D9D9D9"},
    "B": {"bold": True},
    "R": {"color": "FF0000"},
}
COLUMNS = ["Name", "Year", "Minutes", "Score"]


def drawn(picture):
    """The first row has the highest score."""
    rows = [
        [cell(value, **LOOKS[look]) for value, look in zip((f"Film {at}", 2000, 90, 9 - at), looks, strict=True)]
        for at, looks in enumerate(picture.split())
    ]
    return book([COLUMNS, *rows])


@pytest.mark.parametrize(
    ("style", "right", "wrong"),
    [
        (
            lambda best: best.filled("green"),
            ["...G .... ....", "sssG .... ssss ....", "gggG .... gggg ....", "gggG gggg gggg", "GG.G GG.. GG.."],
            [
                "GGGG .... ....",
                ".GGG .... ....",
                "gggG .... ....",
                "gggg .... gggg ....",
                "GGGG GGGG GGGG",
                "GGGG ....",
            ],
        ),
        (
            lambda best: best.filled(),
            ["...Y ssss .... ssss", "sssY ssss ssss"],
            ["ssss .... ssss ....", "YYYY .... ....", "...Y YYYY .... ...."],
        ),
        (lambda best: best.bold(), ["...B .... ....", "B..B B... B..."], ["BBBB .... ....", "BBBB BBBB BBBB"]),
        (lambda best: best.coloured("red"), ["...R ....", "R..R ...."], ["RRRR .... ....", "...R ...R"]),
        (lambda best: best.whole_row().filled("green"), ["GGGG .... ...."], ["...G .... ...."]),
    ],
    ids=["green", "any fill", "bold", "red", "whole row"],
)
def test_a_selection(style, right, wrong):
    check = style(table(*COLUMNS).highest("Score"))
    assert [each for each in right + wrong if passes(check, drawn(each))] == right


def test_fills_by_class():
    check = table(*COLUMNS).filled_by("Score", lambda row: "green" if row.number("Score") > 7 else "yellow")
    right = ["...G ...G ...Y", "...G gggG ...Y", "gggG gggG gggY", "sssG ...G sssY ...Y"]
    wrong = ["GGGG GGGG YYYY", "...G ...G YYYY", "GGGG GGGG", "GGGG"]
    assert [each for each in right + wrong if passes(check, drawn(each))] == right
    assert result(check, drawn("GGGG")).reason == (
        "D2: expected a fill of green in this cell alone, found the same across its row"
    )


def test_other_marks_that_are_asked_for_are_no_spread():
    films = table(*COLUMNS)
    checks = [films.filled_by(name, lambda row: "yellow" if row.index else "green") for name in COLUMNS[1:]]
    assert all(passes(check, drawn(".GGG .YYY")) for check in checks)
