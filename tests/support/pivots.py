"""A workbook with a pivot table, as Excel saves one."""

from io import BytesIO

import openpyxl
from openpyxl.pivot.cache import CacheDefinition, CacheField, CacheSource, SharedItems, WorksheetSource
from openpyxl.pivot.fields import Index, Text
from openpyxl.pivot.table import DataField, FieldItem, Location, PivotField, RowColField, RowColItem, TableDefinition

SALES = [("Boat", "Port", "Sold"), ("Punt", "Ayr", 2), ("Skiff", "Ayr", 3), ("Punt", "Rye", 4)]
BY_BOAT = [["Row Labels", "Sum of Sold"], ["Punt", 6], ["Skiff", 3], ["Grand Total", 9]]
BY_BOAT_AND_PORT = [
    ["Row Labels", "Sum of Sold"],
    *(["Punt", 6], ["Ayr", 2], ["Rye", 4], ["Skiff", 3], ["Ayr", 3]),
    ["Grand Total", 9],
]
CROSSED = [
    ["Sum of Sold", "Column Labels", None, None],
    ["Row Labels", "Ayr", "Rye", "Grand Total"],
    *(["Punt", 2, 4, 6], ["Skiff", 3, None, 3]),
    ["Grand Total", 5, 4, 9],
]


def with_pivot(cells, rows=(0,), columns=(), also=None):
    """The pivot stands at A3 of the second sheet, with these cells saved for it and these fields on its axes."""
    book, file = openpyxl.Workbook(), BytesIO()
    for row in SALES:
        book.active.append(row)
    sheet = book.create_sheet("Pivot")
    for r, row in enumerate(cells, 3):
        for c, value in enumerate(row, 1):
            sheet.cell(r, c, value)
    for name, value in (also or {}).items():
        sheet[name] = value
    names = [sorted({row[at] for row in SALES[1:]}) for at in (0, 1)]
    items = [FieldItem(x=0), FieldItem(x=1), FieldItem(t="default")]
    axes = dict.fromkeys(rows, "axisRow") | dict.fromkeys(columns, "axisCol")
    last = f"{'ABCD'[len(cells[0]) - 1]}{len(cells) + 2}" if cells else "B6"
    pivot = TableDefinition(
        name="Sales",
        cacheId=1,
        dataCaption="Values",
        outline=True,
        rowGrandTotals=True,
        colGrandTotals=True,
        compact=True,
        location=Location(ref=f"A3:{last}", firstHeaderRow=1, firstDataRow=1 + len(columns), firstDataCol=1),
        pivotFields=[*(PivotField(axis=axes.get(at), items=items) for at in (0, 1)), PivotField(dataField=True)],
        rowFields=[RowColField(x=at) for at in rows],
        colFields=[RowColField(x=at) for at in columns],
        rowItems=[RowColItem(x=[Index(v=0)]), RowColItem(x=[Index(v=1)]), RowColItem(t="grand", x=[Index()])],
        dataFields=[DataField(name="Sum of Sold", fld=2)],
    )
    shared = [SharedItems(_fields=[Text(v=name) for name in each]) for each in names]
    shared.append(SharedItems(containsString=False, containsSemiMixedTypes=False, containsNumber=True))
    pivot.cache = CacheDefinition(
        cacheSource=CacheSource("worksheet", worksheetSource=WorksheetSource(ref="A1:C4", sheet="Sheet")),
        cacheFields=[CacheField(name=name, sharedItems=each) for name, each in zip(SALES[0], shared, strict=True)],
    )
    sheet.add_pivot(pivot)
    book.save(file)
    return file.getvalue()
