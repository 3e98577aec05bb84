"""Runs in a box, beside LibreOffice. With no argument it prints what the open file holds, as JSON.

With one, it gives that command, such as `InsertObjectChart`.
"""

import json
import os
import sys

import uno


def runs(text):
    """Each paragraph's alignment, and then its runs of text with their weight and slant."""
    paragraphs = [each for each in text if not hasattr(each, "Rows")]
    return [
        [
            paragraph.ParaAdjust,
            *([run.String, run.CharWeight, run.CharPosture.value] for run in paragraph if run.String),
        ]
        for paragraph in paragraphs
    ]


def writer(file):
    return {
        "text": runs(file.Text),
        "tables": [table.DataArray for table in file.TextTables],
    }


def calc(file):
    def cells(sheet):
        used = sheet.createCursor()
        used.gotoEndOfUsedArea(True)
        filled = [
            (row, column, text) for row, texts in enumerate(used.FormulaArray) for column, text in enumerate(texts)
        ]
        return [[*cell, sheet.getCellByPosition(cell[1], cell[0]).CharWeight] for cell in filled if cell[2]]

    return {
        "sheets": {sheet.Name: cells(sheet) for sheet in file.Sheets},
        "comments": [note.String for sheet in file.Sheets for note in sheet.Annotations],
        "names": {name.Name: name.Content for name in file.NamedRanges},
        "selected": file.CurrentSelection.AbsoluteName,
    }


def impress(file):
    def described(shape):
        if chart := getattr(shape, "Model", None) if shape.ShapeType.endswith("OLE2Shape") else None:
            return {"rows": chart.Data.RowDescriptions, "values": chart.Data.Data}
        return [shape.Name, shape.Position.X, shape.Position.Y, runs(shape.Text) if hasattr(shape, "Text") else None]

    return {"slides": [[described(shape) for shape in slide] for slide in file.DrawPages]}


local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
context = resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ComponentContext")
desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
file = next(each for each in desktop.Components if each.URL.endswith("x"))
if sys.argv[1:]:
    later = uno.createUnoStruct("com.sun.star.beans.PropertyValue")
    later.Name, later.Value = "OnMainThread", True
    helper = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.DispatchHelper", context)
    frame = file.CurrentController.Frame
    helper.executeDispatch(frame.ActiveFrame or frame, f".uno:{sys.argv[1]}", "", 0, (later,))
else:
    print(json.dumps({"docx": writer, "xlsx": calc, "pptx": impress}[file.URL[-4:]](file)), flush=True)
os._exit(0)  # The bridge's threads can crash an interpreter that is shutting down.
