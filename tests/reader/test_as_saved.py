"""What LibreOffice rewrites, drops or keeps from its API is read as the file has it."""

import openpyxl
import pytest
from openpyxl.chart import BarChart, LineChart, Reference, Series
from openpyxl.chart.data_source import AxDataSource, NumData, NumDataSource, NumVal, StrData, StrVal
from openpyxl.formatting.rule import Rule
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from support.office_files import saved
from support.pivots import BY_BOAT, BY_BOAT_AND_PORT, CROSSED, with_pivot

from deskwork.artifacts import reference


@pytest.mark.parametrize(
    ("cells", "rows", "columns"),
    [(BY_BOAT, (0,), ()), (BY_BOAT_AND_PORT, (0, 1), ()), (CROSSED, (0,), (1,))],
    ids=["rows", "nested", "crossed"],
)
def test_a_pivot_table_keeps_its_captions(reader, cells, rows, columns):
    content = with_pivot(cells, rows, columns, also={"F1": '=GETPIVOTDATA("Sold",A3,"Boat","Punt")'})
    sheet = reader.read(content, "boats.xlsx").artifact.sheets[1]
    wanted = {reference(r, c): each for r, row in enumerate(cells, 3) for c, each in enumerate(row, 1) if each}
    assert {name: cell.value for name, cell in sheet.cells.items() if cell.text} == wanted | {"F1": 6}


def test_a_pivot_table_that_was_saved_empty_is_filled_in(reader):
    assert reader.read(with_pivot([]), "boats.xlsx").artifact.sheets[1].cells["B6"].value == 9


def test_a_number_format_that_a_rule_sets(reader):
    book = openpyxl.Workbook()
    book.active.append([-14, 3.5, 1 / 4])
    book.active["C1"].number_format = "0%"
    unsigned = DifferentialStyle(numFmt=NumberFormat(170, '0" °C";0" °C"'))
    book.active.conditional_formatting.add("A1:C1", Rule("cellIs", operator="lessThan", formula=["0"], dxf=unsigned))
    cells = reader.read(saved(book), "cold.xlsx").artifact.sheets[0].cells
    assert [(cell.value, cell.text) for cell in cells.values()] == [(-14, "14 °C"), (3.5, "3.5"), (0.25, "25%")]


def test_what_is_typed_into_a_chart(reader):
    book = openpyxl.Workbook()
    for row in (["Yawl", 1], ["Ketch", 2]):
        book.active.append(row)
    plain, typed, line = BarChart(), BarChart(), LineChart()
    for chart, title in ((plain, "Sold"), (typed, "Built"), (line, "Goal")):
        chart.series.append(Series(Reference(book.active, 2, 1, 2, 2), title=title))
    plain.set_categories(Reference(book.active, 1, 1, 1, 2))
    for chart in (typed, line):
        chart.series[0].cat = AxDataSource(strLit=StrData(pt=[StrVal(0, "Skiff"), StrVal(1, "Punt")]))
    line.series[0].val = NumDataSource(numLit=NumData(pt=[NumVal(0, v="4"), NumVal(1, v="4.5")]))
    book.active.add_chart(plain, "D20")
    typed += line
    book.active.add_chart(typed, "D1")
    charts = reader.read(saved(book), "boats.xlsx").artifact.charts
    assert [[(each.name, each.categories, each.values) for each in chart.series] for chart in charts] == [
        [("Sold", ("Yawl", "Ketch"), (1, 2))],
        [("Built", ("Skiff", "Punt"), (1, 2))],  # LibreOffice does not draw a series of typed values.
    ]
