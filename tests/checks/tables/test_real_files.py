"""The same checks on real files, read by LibreOffice."""

from datetime import date, time

import docx
import openpyxl
import pptx
import pytest
from openpyxl.chart import BarChart, Reference, ScatterChart, Series
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule
from openpyxl.styles import Font, PatternFill

from deskwork.checks.charts import chart
from deskwork.checks.tables import Column, table
from deskwork.checks.values import Duration, Money, Percent
from deskwork.scoring.rubric import checkpoint
from deskwork.scoring.scorecard import grade
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.writers.blanks import saved

FACTS = [
    ("Ash", date(2024, 2, 1), 95, 12.5),
    ("1917", date(2024, 1, 2), 119, 7.5),
    ("Cédar", date(2023, 5, 25), 142, 30),
]
URLS = [f"https://films.example/{number}" for number in range(3)]
FILMS = table("Title", "Released", Column("Minutes", "Length"), "Price", "Share", "Source")
KNOWN = FILMS.join(FACTS, {"Title": lambda film: film[0]})
BARS = chart("prices", "column", data=FILMS.points("Title", "Price"))
DOTS = chart("shares", "scatter", unlike=BARS)
MEAN = DOTS.series("the shares", FILMS.points("Price", "Share"))
ANYWHERE = {
    "columns": FILMS.has_columns_in_order(),
    "rows": FILMS.has_rows(3),
    "only": KNOWN.only(),
    "dates": KNOWN.values("Released", lambda film: film[1]),
    "minutes": KNOWN.values("Minutes", lambda film: Duration(film[2])),
    "prices": KNOWN.values("Price", lambda film: Money(film[3], "EUR")),
    "shares": FILMS.derived("Share", lambda row: Percent(row.number("Price") * 2)),
    "order": FILMS.sorted_by("Minutes"),
    "newest": FILMS.sorted_by("Released", descending=True),
    "links": FILMS.links_visited("Source"),
}
ON_A_SHEET = ANYWHERE | {
    "title": FILMS.has_title("Films"),
    "group": FILMS.grouped_under("Cost", "Price", "Share"),
    "formulas": FILMS.formulas("Share", "Price"),
    "total": FILMS.total("Price", formula=True),
    "frozen": FILMS.header_frozen(),
    "whole": FILMS.not_clipped(),
    "dearest": FILMS.highest("Price").filled("green"),
    "scale": FILMS.colour_scale("Share", low="red", high="green"),
    "bars": BARS.shows_data(),
    "bar title": BARS.titled("price"),
    "dashes": MEAN.line("dashed"),
    "markers": MEAN.markers("diamond"),
}


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Films"], [None, None, None, "Cost"], ["TITLE", "Released", "Length", "Price (€)", "Share", "Source"]):
        sheet.append(row)
    sheet.append(["Ash", FACTS[0][1], "1 h 35", 12.5, "=D4/D$7", URLS[0]])
    sheet.append([1917, "2 Jan 2024", "=100+19", 7.5, "=D5/D$7", f'=HYPERLINK("{URLS[1]}","Page")'])
    sheet.append(["Cedar", FACTS[2][1], time(2, 22), 30, "=D6/D$7", "Page"])
    sheet.append(["Total", None, None, "=SUM(D4:D6)"])
    sheet["F6"].hyperlink = URLS[2]
    for row in (4, 5, 6):
        sheet[f"D{row}"].number_format, sheet[f"E{row}"].number_format = '#,##0.00 "€"', "0%"
    for column in "ABCDEF":
        sheet.column_dimensions[column].width = 28
    sheet.merge_cells("D2:E2")
    sheet.freeze_panes = "A4"
    sheet.conditional_formatting.add("D4:D6", CellIsRule("greaterThan", ["20"], fill=PatternFill(bgColor="C6EFCE")))
    sheet.conditional_formatting.add("E4:E6", ColorScaleRule("min", None, "F8696B", end_type="max", end_color="63BE7B"))
    titles, prices, shares = (Reference(sheet, column, 4, column, 6) for column in (1, 4, 5))
    bars, dots, line = BarChart(), ScatterChart(), Series(shares, prices)
    bars.title = "Price per film"
    bars.x_axis.delete = dots.x_axis.delete = False
    bars.add_data(prices)
    bars.set_categories(titles)
    line.marker.symbol, line.graphicalProperties.line.dashStyle = "diamond", "dash"
    dots.series.append(line)
    sheet.add_chart(bars, "A10")
    sheet.add_chart(dots, "A30")
    return book


@pytest.fixture
def failures(request):
    def failures(checks, content, name, saved_as=None):
        office = request.getfixturevalue("reader")
        if saved_as:
            content, name = office.convert(content, name, saved_as), f"again.{saved_as}"
        evidence = Evidence(artifact=office.read(content, name).artifact, visits=[Visit(url=url) for url in URLS])
        card = grade([checkpoint("All", [check.named(key) for key, check in checks.items()])], evidence)
        assert not card.having("error")
        return {each.name: each.reason for each in card.having("failed", "blocked")}

    return failures


@pytest.mark.parametrize("saved_as", [None, "xlsx", "ods"])
def test_a_right_workbook_passes_however_it_was_saved(failures, saved_as):
    assert failures(ON_A_SHEET, saved(workbook()), "films.xlsx", saved_as) == {}


def test_flaws_in_a_real_workbook_fail_their_own_checks(failures):
    book = workbook()
    sheet = book.active
    sheet["C5"], sheet["E4"], sheet.freeze_panes = 191, 0.25, None
    sheet["B4"].font = Font(color="FFFFFF")
    sheet["D5"].fill = PatternFill("solid", fgColor="00B050")
    sheet["D5"].number_format = '"$"0.00'
    sheet.column_dimensions["B"].width = 4
    failed = failures(ON_A_SHEET, saved(book), "films.xlsx")
    assert set(failed) == {"minutes", "order", "formulas", "frozen", "dates", "newest", "dearest", "prices", "whole"}
    assert failed["minutes"] == "C5: expected 119 minutes, found 191"


@pytest.mark.parametrize("kind", ["docx", "pptx"])
def test_a_table_in_a_document_or_on_a_slide(failures, kind):
    file = docx.Document() if kind == "docx" else pptx.Presentation()
    if kind == "docx":
        grid = file.add_table(4, 6)
    else:
        grid = file.slides.add_slide(file.slide_layouts[6]).shapes.add_table(4, 6, 0, 0, 9_000_000, 2_000_000).table
    rows = [
        [title, f"{day:%d/%m/%Y}", f"{minutes} min", f"{price} €".replace(".", ","), f"{price * 2:g}%", url]
        for (title, day, minutes, price), url in zip(FACTS, URLS, strict=True)
    ]
    for row, texts in enumerate([FILMS.names, *rows]):
        for column, text in enumerate(texts):
            grid.cell(row, column).text = text
    assert failures(ANYWHERE, saved(file), f"films.{kind}") == {}
    grid.cell(3, 2).text = "124 min"
    assert set(failures(ANYWHERE, saved(file), f"films.{kind}")) == {"minutes"}
