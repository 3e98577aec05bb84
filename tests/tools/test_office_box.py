"""The deliverable in LibreOffice: open at the start, and saved at the end."""

import io
import re

import docx
import openpyxl
import pptx
import pytest
from support.desk import bare_task, hands

from deskwork.box.container import Box
from deskwork.runs.attempt.autosave import Autosave
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.task import Deliverable
from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook, saved


def opened(engine, folder, name, content):
    return hands(engine, folder, bare_task(deliverable=Deliverable(f"~/Documents/{name}", content)))


def collected(do):
    do.stage.collect("")
    file = do.evidence.collected().deliverable
    return io.BytesIO(do.evidence.blobs[file.blob]) if file.blob else file.problem


def document(text):
    made = docx.Document()
    made.add_paragraph(text)
    return saved(made)


def words(content):
    return " ".join(paragraph.text for paragraph in docx.Document(content).paragraphs)


@pytest.mark.full
def test_a_cell_is_clicked_where_it_is_and_unfinished_typing_is_saved(engine, tmp_path):
    with opened(engine, tmp_path, "a b.xlsx", blank_workbook) as do:
        do("type", text="one\n\n\nfour\n")
        cell = do.widget("cell", "A4")
        do("key", keys="ctrl+Home")
        assert do.widget("cell", "A4") == cell
        do("click", id=cell)
        do("click", id=do.widget("toggle button", "Bold"))
        do("type", text="\t日本語 é")
        sheet = openpyxl.load_workbook(collected(do)).active
        assert [sheet[ref].value for ref in ("A1", "A4", "B4")] == ["one", "four", "日本語 é"]
        assert [sheet[ref].font.b for ref in ("A1", "A4")] == [False, True]


def test_a_title_that_is_still_being_typed_is_saved(engine, tmp_path):
    with opened(engine, tmp_path, "talk.pptx", blank_deck) as do:
        do("click", id=re.search(r"\[(\w+)\] paragraph.*Title", do("read_screen", search="to add Title", wait=30))[1])
        do("type", text="Half done")
        assert pptx.Presentation(collected(do)).slides[0].shapes.title.text == "Half done"


@pytest.mark.full
def test_long_text_typed_into_a_shape_that_is_only_selected_keeps_its_order(engine, tmp_path):
    text = "A published study, of buried farms seen from the air, covered 734 fields."
    with opened(engine, tmp_path, "talk.pptx", blank_deck) as do:
        do("read_screen", search="to add Title", wait=30)
        do("click", x=400, y=341)  # In the subtitle's frame, beside its prompt.
        do("type", text=text)
        assert text in [shape.text for shape in pptx.Presentation(collected(do)).slides[0].shapes]


@pytest.mark.full
def test_a_colours_code_typed_into_a_dialog_arrives_whole(engine, tmp_path):
    with opened(engine, tmp_path, "talk.pptx", blank_deck) as do:
        do("read_screen", search="to add Title", wait=30)
        do("key", keys="alt+l")
        for name in ('menu item "Slide Properties', 'page tab "Background"', 'toggle button "Color"'):
            do("click", id=re.search(r"\[(\w+)\]", do("read_screen", search=name, wait=30))[1])
        x, y = re.findall(r"at (\d+),(\d+)", do("read_screen", search='label "Hex" at', wait=30))[-1]
        for colour in ("e3f2fd", "FFF3E0", "1a2b3c"):
            do("click", x=int(x) + 80, y=int(y))
            do("key", keys="ctrl+a")
            do("type", text=colour)
            assert f'value="{colour.lower()}"' in do("read_screen", search="value=").lower()


RECOLOUR = """python3 - <<'END'
import uno
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
office = resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ServiceManager")
file = office.createInstance("com.sun.star.frame.Desktop").Components.createEnumeration().nextElement()
{}
text.String = "Coloured"
text.CharColor = 0xFFEEDD
END"""


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "blank", "choose", "colour"),
    [
        (
            "a.xlsx",
            blank_workbook,
            "text = file.Sheets[0][0, 0]",
            lambda file: openpyxl.load_workbook(file).active["A1"].font.color.value,
        ),
        (
            "a.docx",
            blank_document,
            "text = file.Text.createTextCursor(); text.ParaStyleName = 'Heading 1'",
            lambda file: (found := docx.Document(file).paragraphs[0].runs[0].font.color).theme_color or found.rgb,
        ),
        (
            "a.pptx",
            blank_deck,
            "text = file.DrawPages[0][0]",
            lambda file: pptx.Presentation(file).slides[0].shapes.title.text_frame.paragraphs[0].runs[0].font.color.rgb,
        ),
    ],
    ids=["workbook", "document", "deck"],
)
def test_a_colour_that_a_script_gives_to_text_is_saved(engine, tmp_path, name, blank, choose, colour):
    with opened(engine, tmp_path, name, blank) as do:
        do.sh(RECOLOUR.format(choose))
        assert str(colour(collected(do))).endswith("FFEEDD")


FILL = """python3 - <<'END'
import uno
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
office = resolver.resolve("uno:pipe,name=deskwork;urp;StarOffice.ServiceManager")
file = office.createInstance("com.sun.star.frame.Desktop").Components.createEnumeration().nextElement()
box, table = (file.createInstance(f"com.sun.star.drawing.{kind}Shape") for kind in ("Rectangle", "Table"))
file.DrawPages[0].add(box)
file.DrawPages[0].add(table)
cell = table.Model.getCellByPosition(0, 0)
box.FillColor, box.LineColor, cell.FillStyle, cell.FillColor = 0xC6EFCE, 0x112233, 1, 0xFFEB9C
file.store()
END"""


@pytest.mark.full
def test_a_colour_that_a_script_gives_to_a_shape_or_a_cell_is_saved(engine, tmp_path):
    with opened(engine, tmp_path, "a.pptx", blank_deck) as do:
        assert collected(do).getvalue() == blank_deck(), "untouched"
        do.sh(FILL)
        *_, box, frame = pptx.Presentation(collected(do)).slides[0].shapes
        colours = box.fill.fore_color, box.line.color, frame.table.cell(0, 0).fill.fore_color
        assert [str(each.rgb) for each in colours] == ["C6EFCE", "112233", "FFEB9C"]


def test_the_newest_work_is_what_is_graded(engine, tmp_path):
    with opened(engine, tmp_path, "note.docx", blank_document) as do:
        assert collected(do).getvalue() == do.evidence.blobs[do.evidence.collected().original.blob], "untouched"
        do("type", text="Saved ")
        do("key", keys="ctrl+s")
        do("type", text="and unsaved")
        do("click", id=do.widget("menu", "Format"))
        do("click", id=do.widget("menu item", "Character"))
        assert do.widget("button", "Cancel")
        assert words(collected(do)) == "Saved and unsaved", "even behind a dialog"
        do("click", id=do.widget("button", "Cancel"))
        do("type", text=" stale")
        do.sh("until [ $(date +%s) -gt $(stat -c %Y Documents/note.docx) ]; do sleep 0.1; done")
        do.hand_in("~/Documents/note.docx", document("From another route"))
        assert words(collected(do)) == "From another route"
        do.sh("pkill -9 soffice; pidwait soffice; cp Documents/note.docx Documents/note.odt")
        do.stage.collect("")
        assert do.evidence.collected().deliverable.name == "note.odt"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("true", "No such file"),
        ("mkfifo x.docx", "not a plain file"),
        ("ln -s /dev/zero x.docx", "not a plain file"),
        ("truncate -s 2G x.docx", "over the limit"),
    ],
)
def test_what_is_no_deliverable_is_refused_with_its_cause(engine, tmp_path, damage, cause):
    with Box(engine) as box:
        box.call("guest.shell.run", command=damage, seconds=60, limit=1000)
        assert (
            cause in Autosave(Deliverable("~/x.docx", b""), box, EvidenceFolder(tmp_path), print, int).collect().problem
        )
