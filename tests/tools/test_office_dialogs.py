"""Reading the screen must not harm the program that is read: an abort would cost the agent its work."""

import re

import pytest
from support.desk import hands

from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook

FILES = {"writer": ("a.docx", blank_document), "calc": ("a.xlsx", blank_workbook), "impress": ("a.pptx", blank_deck)}
DIALOGS = {
    "writer": "FontDialog ParagraphDialog PageDialog BulletsAndNumberingDialog InsertTable InsertBookmark InsertSymbol "
    "InsertSection InsertBreak FormatColumns HyperlinkDialog SearchDialog InsertFrame",
    "calc": "FormatCellDialog ColorScaleFormatDialog ConditionalFormatDialog DataSort ColumnWidth FunctionDialog "
    "PageFormatDialog RenameTable Validation",
    "impress": "TransformDialog FormatArea FormatLine TextAttributes FontDialog ParagraphDialog OutlineBullet "
    "PageSetup ObjectTitleDescription InsertTable HeaderAndFooter",
}
DISPATCH = b"""
import sys, uno
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
context = resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ComponentContext")
make = lambda name: context.ServiceManager.createInstanceWithContext(f"com.sun.star.frame.{name}", context)
frame = next(iter(make("Desktop").Components)).CurrentController.Frame
later = uno.createUnoStruct("com.sun.star.beans.PropertyValue")
later.Name, later.Value = "OnMainThread", True
make("DispatchHelper").executeDispatch(frame, f".uno:{sys.argv[1]}", "", 0, (later,))
"""


def read_dialogs(engine, folder, app, commands):
    name, blank = FILES[app]
    with hands(engine, folder) as do:
        do.hand_in(f"~/{name}", blank())
        do.hand_in("~/dispatch.py", DISPATCH)
        do("launch", app=app, path=f"~/{name}")
        process = do.sh("pgrep -x soffice.bin")
        do.widget("menu", "Help")
        if app == "impress":  # Most of its dialogs are about a selected shape.
            do.widget("panel", "Title 1")
            do("click", x=534, y=180)
            do("key", keys="ctrl+Enter")
            do("type", text="Otters")
            assert do("read_screen", search="Otters", wait=60).startswith("[")
            do("key", keys="Escape")
        for command in commands:
            do.sh(f"python3 dispatch.py {command} >dispatch.log 2>&1 &")
            found = do("read_screen", search='button "Help"', wait=60)
            assert found.startswith("["), (command, do.sh("cat dispatch.log"), do("read_screen")[:600])
            for tab in re.findall(r"\[(\w+)\] page tab \"", do("read_screen").partition("LibreOffice")[0]):
                do.desk.act("click", id=tab)
                do("read_screen")
            assert do.sh("pgrep -ox soffice.bin") == process, command
            while do("read_screen", search='button "Help"').startswith("["):
                do("key", keys="Escape")


def test_position_and_size(engine, tmp_path):
    read_dialogs(engine, tmp_path, "impress", ["TransformDialog"])


@pytest.mark.full
@pytest.mark.parametrize("app", DIALOGS)
def test_every_tab_of_the_usual_dialogs(engine, tmp_path, app):
    read_dialogs(engine, tmp_path, app, DIALOGS[app].split())
