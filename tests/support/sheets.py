"""Build workbooks by hand."""

from openpyxl.styles import PatternFill


def solid(colour):
    return PatternFill("solid", fgColor=colour, bgColor=colour)


def lay_out(sheet, rows, top=1, left=1, width=24):
    """Plain cells, in columns that are wide enough."""
    for r, row in enumerate(rows, top):
        for c, value in enumerate(row, left):
            cell = sheet.cell(r, c, value)
            column = sheet.column_dimensions[cell.column_letter]
            column.width = max(column.width, width, 70 * (".example" in str(value)))
