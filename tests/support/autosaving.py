"""An office file open in a real box, and its snapshots."""

import io
import re

import docx
import openpyxl
import pptx

from deskwork.runs.store.snapshots import Snapshots
from deskwork.tasks.task import Deliverable
from support.desk import bare_task, hands


def opened(engine, folder, name, content, **parts):
    return hands(engine, folder, bare_task(deliverable=Deliverable(f"~/Documents/{name}", content), **parts))


def snapshot(do):
    """Have one taken now, as when the steps or the time are up. Returns the last that is stored."""
    autosave = do.stage.autosave
    with autosave._lock:
        autosave._snapshot(do.session.steps)
    return stored(do)[-1]


def stored(do):
    """With the one that is under way."""
    with do.stage.autosave._lock:
        snapshots = Snapshots(do.evidence)
        return [io.BytesIO(snapshots.content(each)) for each in snapshots]


def collected(do):
    do.stage.collect("")
    file = do.evidence.collected().deliverable
    return io.BytesIO(do.evidence.blobs[file.blob]) if file.blob else file.problem


def words(content):
    return " ".join(paragraph.text for paragraph in docx.Document(content).paragraphs)


def cells(content):
    return {cell.coordinate: cell.value for row in openpyxl.load_workbook(content).active for cell in row if cell.value}


def texts(content):
    """Of each slide's shapes."""
    return [[shape.text for shape in slide.shapes] for slide in pptx.Presentation(content).slides]


def click_placeholder(do, prompt):
    do("click", id=re.search(rf"\[(\w+)\] paragraph.*{prompt}", do("read_screen", search=prompt, wait=30))[1])


def ask_office(do, expression, first=""):
    """What LibreOffice says of the open file, which is `file` in the expression and the statements before it."""
    return do.sh(f"""python3 - <<'END'
import os, uno
resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
office = resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ServiceManager")
(file,) = [each for each in office.createInstance("com.sun.star.frame.Desktop").Components if getattr(each, "URL", "")]
{first}
print({expression or None}, flush=True)
os._exit(0)
END""")
