"""Deliverables, drawn by the real reader. An outline must enclose the very pixels that its Spot names."""

import errno
import io

import docx
import openpyxl
import pptx
import pytest
from docx.shared import Pt
from openpyxl.styles import PatternFill
from openpyxl.worksheet.pagebreak import Break
from PIL import Image
from support.cli import deskwork
from support.office_files import PIXELS_A_POINT, painted, saved
from support.recordings import hand_in
from support.references import handed_in
from support.runs import write_run

from deskwork.artifacts import position
from deskwork.reports.html import drawings, write_report
from deskwork.scoring.rubric import Spot
from deskwork.scoring.scorecard import CheckpointResult, CheckResult, Scorecard
from deskwork.suites.selection import select_one

TARGET = "00FFFF"
FILL = PatternFill("solid", fgColor=TARGET)


def patch():
    out = io.BytesIO()
    Image.new("RGB", (40, 20), f"#{TARGET}").save(out, "PNG")
    return out


def workbook():
    """Its second sheet would print in part, and over several pages."""
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Ann's <b> & co")
    for number in range(90):
        sheet.append([f"row {number}", *range(11)])
    sheet.column_dimensions["A"].width = 31
    sheet.row_dimensions[4].hidden, sheet.row_dimensions[6].height = True, 40
    sheet.row_breaks.append(Break(id=10))
    sheet.print_area, sheet.print_title_rows, sheet.oddHeader.center.text = "A1:B3", "1:1", "header"
    sheet["K80"].fill = FILL
    return saved(book)


def document():
    file = docx.Document()
    file.add_page_break()
    file.add_paragraph("Before the picture")
    file.add_picture(patch(), width=Pt(120))
    return saved(file)


def deck():
    file = pptx.Presentation()
    hidden, shown = (file.slides.add_slide(file.slide_layouts[6]) for _ in range(2))
    hidden._element.set("show", "0")
    shown.shapes.add_picture(patch(), Pt(400), Pt(300), Pt(200))
    return saved(file)


def failed_at(tmp_path, content, name, *spots):
    check = CheckResult(name="It", type="spatial", mechanism="exact", verdict="failed", reason="is wrong", spots=spots)
    card = Scorecard(checkpoints=(CheckpointResult(name="Part", checks=(check,)),))
    summary = write_run(tmp_path / "run", {"office/x/1": [card]})
    hand_in(summary.folder.attempt("office/x/1", 1), content, name)
    return summary


@pytest.mark.parametrize(("make", "name"), [(workbook, "a.xlsx"), (document, "a.docx"), (deck, "a.pptx")])
def test_a_failed_check_is_outlined_where_it_failed(browser, reader, tmp_path, make, name):
    content = make()
    artifact = reader.read(content, name).artifact
    box = artifact.sheets[1].box_of("K80") if name == "a.xlsx" else artifact.pictures[0].box
    write_report([failed_at(tmp_path, content, name, Spot(2, box))], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-1")
    browser.wait_for(".fault.chosen", "is wrong")
    outline = browser.rectangle(".mark.chosen")
    browser.value("document.querySelector('.mark').hidden = true")
    seen = [length * PIXELS_A_POINT for length in painted(browser.screenshot(), TARGET)]
    assert outline == pytest.approx(seen, abs=3)
    assert "<b>" in browser.each("figcaption")[1] or name != "a.xlsx"


def test_every_sheet_gets_one_page_however_large_or_empty(reader):
    book = openpyxl.Workbook()
    book.create_sheet("only a fill")["D4"].fill = FILL
    book.create_sheet("secret").sheet_state = "hidden"
    long = book.create_sheet("long")
    for number in range(1000):
        long.append([number, "text"])
    long["B150"].fill = FILL
    tall = openpyxl.drawing.image.Image(patch())
    tall.height = 900
    book.create_sheet("picture").add_image(tall, "B3")
    content = saved(book)
    drawn, pictures = drawings.draw(reader, content, "a.xlsx")
    assert [page.label for page in drawn.pages] == ["Sheet", "only a fill", "secret (hidden)", "long", "picture"]
    assert "“long” is shown up to" in drawn.note
    sheets = reader.read(content, "a.xlsx").artifact.sheets
    for at, box in {1: sheets[1].box_of("D4"), 3: sheets[3].box_of("B150"), 4: sheets[4].shapes[0].box}.items():
        assert drawn_at(drawn, pictures, at) == pytest.approx(box, abs=1.5)


def drawn_at(drawn, pictures, at):
    seen, page = painted(pictures[at], TARGET), drawn.pages[at].box
    return (seen.left + page.left, seen.top + page.top, *seen[2:])


def test_rows_and_columns_past_the_cells_in_use_neither_shrink_a_sheet_nor_cut_a_picture(reader):
    book = openpyxl.Workbook()
    tall, wide = book.active, book.create_sheet()
    for sheet in book:
        sheet["B2"] = "text"
        picture = openpyxl.drawing.image.Image(patch())
        picture.width, picture.height = 900, 400
        sheet.add_image(picture, "A5")
    tall.row_dimensions[5].height, tall.column_dimensions["E"].width = 300, 70
    wide.row_dimensions[3].height, wide.column_dimensions["C"].width = 120, 60
    drawn, pictures = drawings.draw(reader, content := saved(book), "a.xlsx")
    for at, sheet in enumerate(reader.read(content, "a.xlsx").artifact.sheets):
        assert drawn_at(drawn, pictures, at) == pytest.approx(sheet.shapes[0].box, abs=1.5)


WORKBOOKS = ["film-list", "flat-search", "nutrition", "paper-library", "portfolio", "running-log", "ski-tour"]
WORKBOOKS += ["trip-plan", "wedding-palette"]


@pytest.mark.parametrize(
    "family", [each if each == "trip-plan" else pytest.param(each, marks=pytest.mark.full) for each in WORKBOOKS]
)
def test_an_outline_lands_on_its_cell_in_every_workbook_family(reader, family):
    task = select_one(f"office/{family}/3").make(41)
    book = openpyxl.load_workbook(io.BytesIO(handed_in(task)[0][task.deliverable.path]))
    cells = []
    for sheet in book:
        sheet.conditional_formatting = type(sheet.conditional_formatting)()
        cells.append(max((cell.coordinate for row in sheet for cell in row if cell.value is not None), key=position))
        sheet[cells[-1]].fill, sheet[cells[-1]].border = FILL, openpyxl.styles.Border()
    drawn, pictures = drawings.draw(reader, content := saved(book), "a.xlsx")
    assert drawn.note == ""
    for at, sheet in enumerate(reader.read(content, "a.xlsx").artifact.sheets):
        merged = next((each for each in sheet.merged if each.startswith(f"{cells[at]}:")), cells[at])
        assert drawn_at(drawn, pictures, at) == pytest.approx(sheet.box_of(merged), abs=2)


@pytest.mark.full
def test_the_running_logs_charts_are_drawn_whole(reader):
    task = select_one("office/running-log/3").make(41)
    content = handed_in(task)[0][task.deliverable.path]
    drawn, pictures = drawings.draw(reader, content, "a.xlsx")
    right = max(chart.box.right for chart in reader.read(content, "a.xlsx").artifact.charts)
    page = Image.open(io.BytesIO(pictures[0])).convert("L")
    _, _, inked, _ = page.point(lambda grey: 255 * (grey < 200)).getbbox()
    assert drawn.note == ""
    assert inked / PIXELS_A_POINT + drawn.pages[0].box.left > right + 20


def test_without_an_engine_the_report_says_so_unless_the_drawings_are_kept(tmp_path):
    folder, page = failed_at(tmp_path, deck(), "a.pptx").folder.path, tmp_path / "r.html"
    no_engine = {"PATH": str(tmp_path), "DOCKER_HOST": ""}
    assert "no container engine" in deskwork("report", folder, "--html", page, env=no_engine).stderr
    assert "could not be drawn: there is no container engine" in page.read_text()
    assert "is wrong" in page.read_text()
    deskwork("report", folder, "--html", page)
    assert deskwork("report", folder, "--html", page, env=no_engine).stderr == ""
    assert page.read_text().count("data:image/webp") == 2


def test_a_read_only_run_is_drawn_all_the_same(tmp_path, monkeypatch):
    summary, write = failed_at(tmp_path, deck(), "a.pptx"), drawings.storage.write

    def refusing(path, content):  # File modes do not stop root.
        if path.is_relative_to(summary.folder.path):
            raise OSError(errno.EROFS, "Read-only file system")
        write(path, content)

    monkeypatch.setattr(drawings.storage, "write", refusing)
    write_report([summary], tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "could not be kept in the run folder (Read-only file system)" in page
    assert page.count("data:image/webp") == 2


def test_an_unreadable_deliverable_is_named_with_its_cause(browser, tmp_path):
    write_report([failed_at(tmp_path, b"", "a.docx")], tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#attempt-1")
    browser.wait_for(".deliverable .notice", "a.docx is empty")
