"""A recipe's page, for the template and for the reference."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from deskwork.writers.blanks import blank_document, saved
from deskwork.writers.outlines import add_list

PLACEHOLDER = "goes here"


def template() -> bytes:
    import docx

    file = docx.Document(BytesIO(blank_document()))
    name, photo, time, ingredient, step, tip = (
        f"[{each} {PLACEHOLDER}]" for each in ("Name", "Photo", "Time", "Ingredient", "Step", "Tip")
    )
    add_page(file, name, time, [ingredient], [step], "Tips", [tip]).add_run(photo)
    return saved(file)


def add_page(
    file: Any, name: str, time: str, ingredients: Sequence[str], steps: Sequence[str], label: str, notes: Sequence[str]
) -> Any:
    """Returns the paragraph that is to hold the photo."""
    from docx.shared import Pt

    file.styles["Heading 1"].font.size = Pt(24)
    first = not file.tables
    heading = file.paragraphs[0] if first else file.add_paragraph()
    heading.text, heading.style, heading.paragraph_format.page_break_before = name, "Heading 1", not first
    heading.paragraph_format.space_after = Pt(12)
    photo = file.add_paragraph()
    file.add_paragraph(f"Total time: {time}")
    table = file.add_table(1, 2)
    columns = zip(table.columns, (195, 280), ("Ingredients", "Method"), (ingredients, steps), strict=True)
    for column, width_pt, title, lines in columns:
        cell = column.cells[0]
        column.width = cell.width = Pt(width_pt)
        cell.paragraphs[0].add_run(title).bold = True
        add_list(file, [cell.add_paragraph(line) for line in lines], numbered=lines is steps)
    closing = file.add_paragraph()
    closing.add_run(label).bold, closing.paragraph_format.space_before = True, Pt(14)
    for note in notes:
        file.add_paragraph(note)
    return photo
