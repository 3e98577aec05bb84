"""A letter, a book report and a table as real files, each made in the ways that people make them."""

import io

import docx
import openpyxl
import pptx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt, RGBColor
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from pptx.dml.color import RGBColor as SlideColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import PP_ALIGN

from deskwork.web.sites.pictures import Cover, Logo, Signature
from deskwork.writers.blanks import saved

LOGO = Logo("Otter Marine Works", "fish", "teal")
SIGNATURE = Signature("Mara Lind")
COVER = Cover("The Salt Road", "Ann Lee", "ship", "night")
SENDER = ["Mara Lind", "12 Mill Street", "Norwich NR1 2AB", "mara@otter.example"]
CHARACTERS = {
    "Tom Hale": ("keeps the lighthouse on the northern cape", "FDE9D9"),
    "Ida Voss": ("maps the salt marshes by night", "DBE5F1"),
}
LONG = "I am writing to ask whether the harbour could lend us its slipway for three days in the spring. " * 3


def source_of(name):
    return f"https://notes.example/{name.lower().replace(' ', '-')}"


def letter(style, flaw=None):
    file = docx.Document()
    head = file.sections[0].header if style == "header" else file
    if style == "table":
        left, right = file.add_table(1, 2).rows[0].cells
        holder, rows = left.paragraphs[0], [right.paragraphs[0], *(right.add_paragraph() for _ in SENDER[1:])]
        for row, text in zip(rows, SENDER, strict=True):
            row.text = text
    else:
        holder, rows = head.add_paragraph(), [head.add_paragraph("\n".join(SENDER))]
    holder.add_run().add_picture(io.BytesIO(LOGO.png()), width=Pt(130), height=Pt(90 if flaw == "squashed" else 52))
    holder.alignment = WD_ALIGN_PARAGRAPH.RIGHT if flaw == "logo right" and style != "table" else None
    for row in rows:
        row.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    address = file.add_paragraph().add_run("Harbour Office\n4 Quay Road\nCromer NR27 9HD")
    if flaw == "white address":
        address.font.color.rgb = RGBColor(255, 255, 255)
    file.add_paragraph("Dear [Recipient name]," if flaw == "placeholder" else "Dear Ms Okafor,")
    file.add_paragraph(LONG)
    file.add_paragraph("Yours sincerely,")
    file.add_picture(io.BytesIO(SIGNATURE.png()), width=Pt(120))
    file.add_paragraph("P.S. Do come." if flaw == "postscript" else "Mara Lind")
    file.sections[0].footer.paragraphs[0].text = "Otter Marine Works, registered in England"
    return saved(file)


def report(style, flaw=None):
    file = pptx.Presentation()

    def write(slide, rows, top, size, height=40, left=40, width=640, centred=False):
        frame = slide.shapes.add_textbox(Pt(left), Pt(top), Pt(width), Pt(height)).text_frame
        frame.word_wrap, frame.text = True, "\n".join(rows)
        for paragraph in frame.paragraphs:
            paragraph.runs[0].font.size = Pt(size)
            paragraph.alignment = PP_ALIGN.CENTER if centred else None
        return frame

    first = file.slides.add_slide(file.slide_layouts[0 if style == "placeholders" else 6])
    if style == "placeholders":
        first.shapes.title.text, first.placeholders[1].text = "The Salt Road", "Sam Reed"
    else:
        write(first, ["The Salt Road"], 200, 40, centred=True)
        write(first, ["Sam Reed"], 280, 24, centred=True)
    # The title's frame starts at 168 pt, and its ink well below that.
    first.shapes.add_picture(io.BytesIO(COVER.png()), Pt(305), Pt(130 if flaw == "covered" else 20), height=Pt(165))
    for name, (fact, colour) in CHARACTERS.items():
        slide = file.slides.add_slide(file.slide_layouts[1 if style == "placeholders" else 6])
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = SlideColor.from_string("FDE9D9" if flaw == "one colour" else colour)
        facts = [f"{name.split()[0]} {fact}.", *([LONG] * 9 if flaw == "overfull" else ["Appears in part one."])]
        if style == "placeholders" and flaw != "overfull":
            slide.shapes.title.text, slide.placeholders[1].text = name, "\n".join(facts)
        else:
            write(slide, [name], 30, 36)
            write(slide, facts, 130, 20, height=200)
        source = write(slide, [f"Source: {source_of(name)}"], 495, 6 if flaw == "tiny" else 12, height=24)
        if style == "placeholders":
            source.paragraphs[0].runs[0].hyperlink.address = source_of(name)
    return saved(file)


def table(flaw=None):
    file = openpyxl.Workbook()
    sheet = file.active
    for row in [("Film", "Minutes"), ("The Long Winter of the Otters", 142), ("Salt", 98), ("Harbour Lights", 121)]:
        sheet.append(row)
    for cell in sheet[1]:
        cell.font = Font(bold=True, color="FFFFFF")
        if flaw != "faint":
            cell.fill = PatternFill("solid", fgColor="5B9BD5")
    sheet.column_dimensions["A"].width = 10 if flaw == "narrow" else 32
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 2, 4), titles_from_data=True)
    sheet.add_chart(chart, "B3" if flaw == "covered" else "C1")
    return saved(file)


def default_document():
    """Office's own styles, untouched."""
    file = docx.Document()
    headings = [f"Heading {level}" for level in range(1, 10)]
    for style in ("Title", "Subtitle", *headings, "Quote", "Intense Quote", "Caption", "List Bullet", "List Number 2"):
        file.add_paragraph("Otters swim in rivers", style)
    for style in ("Table Grid", "Light Shading Accent 1", "Medium Shading 1 Accent 1", "Light List Accent 2"):
        file.add_paragraph()
        for row in file.add_table(2, 2, style).rows:
            for cell in row.cells:
                cell.text = "Otter"
    file.sections[0].footer.paragraphs[0].text = "A footer"
    return saved(file)


def default_deck():
    """Office's own layouts, filled in, and then its default table and shape."""
    file = pptx.Presentation()
    for layout in file.slide_layouts:
        slide = file.slides.add_slide(layout)
        for holder in slide.placeholders:
            if hasattr(holder, "insert_picture"):
                holder.insert_picture(io.BytesIO(COVER.png()))
            else:
                holder.text = "Otters swim"
    shapes = file.slides[6].shapes
    for cell in shapes.add_table(3, 2, Pt(40), Pt(40), Pt(400), Pt(100)).table.iter_cells():
        cell.text = "Otter"
    shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, Pt(40), Pt(300), Pt(200), Pt(80)).text = "Go"
    shapes.add_shape(MSO_SHAPE.OVAL, Pt(340), Pt(300), Pt(200), Pt(80)).text = "Stop here"
    return saved(file)
