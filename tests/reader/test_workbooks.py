import hashlib
import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference, ScatterChart, Series
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, DataBarRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.views import Pane
from support.office_files import photo, read_as, repacked, saved

VALUES = [
    (3, "General", 3, "3"),
    (0.25, "0%", 0.25, "25%"),
    (1234.5, '"$"#,##0.00', 1234.5, "$1,234.50"),
    (True, "General", True, "TRUE"),
    ("007", "General", "007", "007"),
    ("Zoë\nÅ", "General", "Zoë\nÅ", "Zoë\nÅ"),
    (date(2024, 3, 1), "d mmm yyyy", "2024-03-01", "1 Mar 2024"),
    (datetime(2024, 3, 1, 9, 30), "yyyy-mm-dd hh:mm", "2024-03-01T09:30:00", "2024-03-01 09:30"),
    (time(9, 30), "hh:mm", "09:30:00", "09:30"),
    (timedelta(hours=26, minutes=5), "[h]:mm", "PT26H5M0S", "26:05"),
    (5, ";;;", 5, ""),
]
FORMULAS = {
    "=SUM('Odd name'!A1:A2,Values!$A$1,1.5)": 7.5,
    '=IF(Values!A1>2,"a;b.C1",FALSE)': "a;b.C1",
    "=SUM({1,2;3,4})": 10,
    "=SUM('Odd name'!A:A)": 3,
    "=YEAR(EDATE(Values!A7,12))": 2025,
    "=CEILING(2.5,1)": 3,
    "=LOG10(100)": 2,
    "=1>2": False,
    "=1/0": "#DIV/0!",
    "=SQRT(-1)": "#NUM!",
    "=NA()": "#N/A",
}
LONG = "A sentence that is far wider than its column"


def fill(rgb):
    return PatternFill("solid", fgColor=rgb, bgColor=rgb)


def add_looks(sheet):
    sheet["B2"], sheet["B3"] = "Title", CellRichText("plain ", TextBlock(InlineFont(b=True, color="FF0000"), "loud"))
    sheet["B2"].font, sheet["B2"].fill = Font(name="Arial", bold=True, size=14), fill("102030")
    sheet.merge_cells("B2:D2")
    sheet["B4"], sheet["B4"].hyperlink = "Site", "https://a.test/x#y"
    sheet["C4"], sheet["C4"].hyperlink = 12, "https://a.test/number"
    sheet["D4"] = '=HYPERLINK("https://a.test/"&C4,"Built")'
    sheet["B5"], sheet["E3"] = "hidden row", "hidden column"
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["E"].hidden = True
    for row, number in enumerate([1, 2, 3], 6):
        sheet[f"F{row}"] = sheet[f"G{row}"] = number
    sheet.conditional_formatting.add("F6:F8", ColorScaleRule("min", None, "FF0000", end_type="max", end_color="00FF00"))
    sheet.conditional_formatting.add(
        "G6:G8", CellIsRule("greaterThan", ["2"], font=Font(bold=True), fill=fill("FFCC00"))
    )
    sheet.conditional_formatting.add("C4", DataBarRule("min", None, "max", None, "0000FF"))
    sheet["B9"], sheet["B9"].number_format, sheet["B9"].comment = -1, "0;[Red]-0", Comment("Check this", "a")
    sheet["H11"].fill = fill("ABCDEF")
    sheet.freeze_panes = "B3"


def add_fits(sheet):
    for row in [
        [LONG, "next"],
        [LONG],
        [123456789.5],
        [LONG, "next"],
        [LONG, "next"],
        ["Short", 1.23456789012],
        [LONG, 1],
    ]:
        sheet.append(row)
    sheet["A3"].number_format = "#,##0.00"
    sheet["A4"].alignment = sheet["A5"].alignment = Alignment(wrap_text=True)
    sheet["A7"].alignment = Alignment(shrink_to_fit=True)
    sheet.row_dimensions[4].height = 15


def add_drawings(sheet):
    for row in [["Day", "Km", "Goal"], [1, 5, 6], [2, None, 6], [4, 9, 6]]:
        sheet.append(row)
    bars, dots = BarChart(), ScatterChart()
    bars.type, bars.title, bars.x_axis.title, bars.y_axis.title = "bar", "Distance", "Days", "Kilometres"
    bars.add_data(Reference(sheet, 2, 1, 2, 4), titles_from_data=True)
    bars.set_categories(Reference(sheet, 1, 2, 1, 4))
    bars.series[0].graphicalProperties.solidFill = "AA00AA"
    for column, marker, dash in [
        (2, "circle", None),
        (3, "none", "dash"),
        (3, "diamond", "sysDot"),
        (3, "none", "dashDot"),
    ]:
        series = Series(Reference(sheet, column, 1, column, 4), Reference(sheet, 1, 2, 1, 4), title_from_data=True)
        series.marker.symbol, line = marker, series.graphicalProperties.line
        line.noFill, line.prstDash, line.solidFill = not dash, dash, dash and "008000"
        dots.series.append(series)
    sheet.add_chart(bars, "E2")
    sheet.add_chart(dots, "E20")
    sheet.add_image(Image(io.BytesIO(photo("PNG"))), "B40")


@pytest.fixture(scope="module")
def content():
    book = openpyxl.Workbook()
    book.active.title = "Values"
    for row, (value, number_format, _, _) in enumerate(VALUES, 1):
        book.active.cell(row, 1, value).number_format = number_format
    formulas, odd = book.create_sheet("Formulas"), book.create_sheet("Odd name")
    for formula in FORMULAS:
        formulas.append([formula])
    odd["A1"], odd["A2"], odd.sheet_state = 1, 2, "hidden"
    add_looks(book.create_sheet("Looks & <more>"))
    add_fits(book.create_sheet("Fits"))
    add_drawings(book.create_sheet("Run log"))
    return saved(book)


@pytest.fixture(scope="module", params=["xlsx", "ods"])
def sheets(request, reader, content):
    return {sheet.name.split()[0]: sheet for sheet in read_as(reader, content, "a.xlsx", request.param).sheets}


def test_values_and_their_displayed_text(sheets):
    found = [(cell.value, type(cell.value), cell.text, cell.formula) for cell in sheets["Values"].cells.values()]
    assert found == [(value, type(value), text, None) for _, _, value, text in VALUES]


def test_formulas_are_calculated_and_spelled_as_in_excel(sheets):
    assert {cell.formula: cell.value for cell in sheets["Formulas"].cells.values()} == FORMULAS
    assert sheets["Formulas"].cells["A8"].value is False


def test_styles_and_links(sheets):
    cells = sheets["Looks"].cells
    (title,) = cells["B2"].spans
    assert (title.bold, title.size_pt, title.font, title.color, cells["B2"].fill) == (
        True,
        14,
        "Arial",
        "FFFFFF",
        "102030",
    )
    assert [(span.text, span.bold) for span in cells["B3"].spans] == [("plain ", False), ("loud", True)]
    assert [cells[name].link for name in ("B4", "D4")] == ["https://a.test/x#y", "https://a.test/12"]
    assert (cells["D4"].value, cells["D4"].formula) == ("Built", '=HYPERLINK("https://a.test/"&C4,"Built")')
    assert (cells["B9"].spans[0].color, cells["B9"].comment, cells["H11"].fill) == ("FF0000", "Check this", "ABCDEF")


def test_a_number_can_have_a_link(reader, content):
    cell = reader.read(content, "a.xlsx").artifact.sheets[3].cells["C4"]
    assert (cell.value, cell.link) == (12, "https://a.test/number")


def test_structure(sheets):
    looks = sheets["Looks"]
    assert (looks.merged, looks.hidden_rows, looks.hidden_columns) == (("B2:D2",), (5,), (5,))
    assert (looks.frozen_rows, looks.frozen_columns, sheets["Fits"].frozen_rows) == (2, 1, 0)
    assert (sheets["Odd"].hidden, looks.hidden, "hidden" in looks.text, looks.shapes) == (True, False, False, ())
    assert sheets["Fits"].row_heights[3] == 15


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_frozen_panes_do_not_depend_on_the_zoom(reader, suffix):
    book, zooms = openpyxl.Workbook(), (70, 55, 85, 100, 130)
    for zoom in zooms:
        sheet = book.create_sheet(f"At {zoom}")
        sheet["A1"], sheet.sheet_view.zoomScale, sheet.freeze_panes = "Name", zoom, "C2"
    book.worksheets[0].sheet_view.pane = Pane(xSplit=2000, ySplit=900, state="split")
    book.active = 1
    found = read_as(reader, saved(book), "a.xlsx", suffix).sheets
    assert [(sheet.frozen_rows, sheet.frozen_columns) for sheet in found] == [(0, 0), *[(1, 2)] * len(zooms)]


def test_conditional_formats_show_in_their_cells(sheets):
    looks = sheets["Looks"]
    assert [looks.cells[name].fill for name in ("F6", "F8", "G7", "G8")] == ["FF0000", "00FF00", None, "FFCC00"]
    assert [looks.cells[name].spans[0].bold for name in ("G7", "G8")] == [False, True]
    assert [(scale.ranges, scale.colors) for scale in looks.color_scales] == [(("F6:F8",), ("FF0000", "00FF00"))]
    assert {rule.kind for rule in looks.conditional_formats} == {"color_scale", "condition", "data_bar"}


def test_clipped_cells(sheets):
    assert [name for name, cell in sheets["Fits"].cells.items() if cell.clipped] == ["A1", "A3", "A4"]
    assert sheets["Fits"].cells["A7"].spans[0].size_pt < 4


def test_charts(sheets):
    bars, dots = sheets["Run"].charts
    assert (bars.type, bars.title, bars.x_title, bars.y_title, bars.anchor) == (
        "bar",
        "Distance",
        "Days",
        "Kilometres",
        "E2",
    )
    (series,) = bars.series
    assert (series.name, series.values, series.categories, series.color) == (
        "Km",
        (5, None, 9),
        ("1", "2", "4"),
        "AA00AA",
    )
    assert (series.source, series.categories_source) == ("Run log!B2:B4", "Run log!A2:A4")
    assert (dots.type, dots.series[0].x_values) == ("scatter", (1, 2, 4))
    looks = [(series.marker, series.dash) for series in dots.series]
    assert looks == [("circle", None), (None, "dashed"), ("diamond", "dotted"), (None, "dash_dot")]


def test_a_picture_lies_at_its_cell(sheets):
    (picture,) = sheets["Run"].pictures
    assert (picture.anchor, picture.sha256) == ("B40", hashlib.sha256(photo("PNG")).hexdigest())
    assert picture.box[:2] == pytest.approx(sheets["Run"].box_of("B40")[:2], abs=1)


def one_cell(value, **settings):
    book = openpyxl.Workbook()
    for name, setting in settings.items():
        setattr(book, name, setting)
    book.active["A1"] = value
    return saved(book)


def test_a_false_cached_value_is_not_believed(reader):
    def falsify(part):
        assert b"<v />" in part or b"<v></v>" in part or b"<v/>" in part
        return part.replace(b"<v />", b"<v>9</v>").replace(b"<v></v>", b"<v>9</v>").replace(b"<v/>", b"<v>9</v>")

    content = repacked(one_cell("=1+1"), {"xl/worksheets/sheet1.xml": falsify})
    assert reader.read(content, "a.xlsx").artifact.sheets[0].cells["A1"].value == 2


@pytest.mark.parametrize("settings", [{"epoch": CALENDAR_MAC_1904}, {"iso_dates": True}])
def test_other_ways_to_store_a_date(reader, settings):
    assert (
        reader.read(one_cell(date(2021, 5, 6), **settings), "a.xlsx").artifact.sheets[0].cells["A1"].value
        == "2021-05-06"
    )


def test_a_cell_in_the_far_corner_and_a_filled_column(reader):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "near", "far"
    book.active.column_dimensions["B"].fill = fill("FFFF00")
    assert reader.read(saved(book), "a.xlsx").artifact.text == "near\nfar"


def test_a_picture_in_a_cell(reader):
    relations = "http://schemas.openxmlformats.org/package/2006/relationships"
    parts = {
        "xl/worksheets/sheet1.xml": lambda part: part.replace(b'<c r="A1"', b'<c r="A1" vm="1"'),
        "xl/metadata.xml": """<metadata xmlns="m"><metadataTypes><metadataType name="XLRICHVALUE"/></metadataTypes>
            <futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>
            <valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>""",
        "xl/richData/rdrichvalue.xml": '<rvData xmlns="m"><rv s="0"><v>0</v><v>A fractal</v></rv></rvData>',
        "xl/richData/rdrichvaluestructure.xml": """<rvStructures xmlns="m">
            <s><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></rvStructures>""",
        "xl/richData/richValueRel.xml": '<richValueRels xmlns="m" xmlns:r="r"><rel r:id="p"/></richValueRels>',
        "xl/richData/_rels/richValueRel.xml.rels": f"""<Relationships xmlns="{relations}">
            <Relationship Id="p" Type="image" Target="../media/one.jpeg"/></Relationships>""",
        "xl/media/one.jpeg": photo(),
    }
    reading = reader.read(repacked(one_cell("#VALUE!"), parts), "a.xlsx")
    (picture,) = reading.artifact.pictures
    assert (picture.anchor, picture.inline, picture.alt_text, reading.artifact.text) == ("A1", True, "A fractal", "")
    assert reading.blobs == {picture.sha256: photo()}


def test_infinity_and_nan_are_error_cells_and_the_rest_is_read(reader):
    book = openpyxl.Workbook()
    book.active.append([71, 72, 73, 74, 5])
    book.active["C1"].number_format = book.active["D1"].number_format = "hh:mm"

    def overflowed(markup):
        for old, new in ((b"71", b"1E+999"), (b"72", b"NaN"), (b"73", b"-INF"), (b"74", b"NaN")):
            markup = markup.replace(b"<v>%b</v>" % old, b"<v>%b</v>" % new)
        return markup

    content = repacked(saved(book), {"xl/worksheets/sheet1.xml": overflowed})
    cells = reader.read(content, "a.xlsx").artifact.sheets[0].cells.values()
    assert [(cell.value, cell.error) for cell in cells] == [("#NUM!", True)] * 4 + [(5, False)]
