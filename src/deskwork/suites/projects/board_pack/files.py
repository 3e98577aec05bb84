"""The pack's three files: as they are inherited, and as a library finishes them."""

from collections.abc import Sequence
from io import BytesIO
from random import Random

from deskwork.suites.projects.board_pack import drafts
from deskwork.suites.projects.board_pack.data import Group
from deskwork.suites.projects.board_pack.drafts import Draft
from deskwork.suites.projects.board_pack.figures import Figures
from deskwork.writers import masters
from deskwork.writers.blanks import blank_document, saved

WORKBOOK, DECK, LETTER = (f"~/Documents/board-{name}" for name in ("figures.xlsx", "slides.pptx", "letter.docx"))
AMOUNTS = ("Budget", "Actual", "Variance")
THOUSAND = 1000
_MASTER, _SPARE_ROWS = "Board", 20
Rows = Sequence[Sequence[object]]


def unit_rows(figures: Figures) -> Rows:
    """Those of the sheet Units."""
    return [[*each[:4], f"=D{row}-C{row}"] for row, each in enumerate(figures.units, 2)]


def division_rows(figures: Figures, separator: str) -> Rows:
    """The formulas of the sheet Divisions. `separator` stands between a sheet's name and its cells."""
    last, units = len(figures.division_names) + 1, f"Units{separator}"
    rows = [
        [*(f"=SUMIF({units}B:B,A{row},{units}{column}:{column})" for column in "CD"), f"=C{row}-B{row}"]
        for row in range(2, last + 1)
    ]
    return [*rows, [f"=SUM({column}2:{column}{last})" for column in "BCD"]]


def slides(figures: Figures) -> list[Draft]:
    """The finished slides' texts."""
    whole = drafts.entries(figures, figures.group, THOUSAND)
    return [
        *(drafts.filled(each, whole) for each in drafts.opening_slides(figures.setting)),
        *(drafts.filled(drafts.EXCEPTION, drafts.entries(figures, each, THOUSAND)) for each in figures.exceptions),
    ]


def chart_rows(figures: Figures) -> list[tuple[str, int, int]]:
    """Each division's budget and actual figure, in thousands."""
    return [(each.name, _thousands(each.budget), _thousands(each.actual)) for each in figures.divisions]


def paragraphs(group: Group, figures: Figures) -> list[str]:
    """The finished letter's."""
    return drafts.filled(drafts.letter(group), drafts.entries(figures, figures.group, 1))


def workbook(group: Group, figures: Figures | None = None) -> bytes:
    """Without figures, the inherited one."""
    import openpyxl
    from openpyxl.styles import Alignment, Font, PatternFill

    inherited = [[each.name, each.division.original, each.budget] for each in group.listed]
    names = [*group.divisions, "Total"]
    sums = division_rows(figures, "!") if figures else [[]] * len(names)
    tables: dict[str, Rows] = {
        "Units": [["Unit", "Division", *AMOUNTS], *(unit_rows(figures) if figures else inherited)],
        "Divisions": [["Division", *AMOUNTS], *([name, *row] for name, row in zip(names, sums, strict=True))],
    }
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for head in sheet[1]:
            head.font, head.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1F4E79")
            head.alignment = Alignment(horizontal="right" if head.value in AMOUNTS else "left")
            sheet.column_dimensions[head.column_letter].width = 16 if head.value in AMOUNTS else 26
            for below in range(2, len(rows) + _SPARE_ROWS) if head.value in AMOUNTS else ():
                sheet.cell(below, head.column).number_format = '"£"#,##0;-"£"#,##0'
        sheet.freeze_panes = "A2"
    return saved(book)


def deck(group: Group, figures: Figures | None = None) -> bytes:
    """Without figures, the draft, whose chart is last quarter's."""
    chance, made = Random(group.board.sentences[0]), masters.with_masters({_MASTER: "1F4E79"})
    old = [(name, chance.randint(500, 1900), chance.randint(500, 1900)) for name in group.divisions]
    texts = slides(figures) if figures else [*drafts.opening_slides(group.setting), drafts.EXCEPTION]
    for at, (title, *lines) in enumerate(texts):
        slide = masters.add_slide(made, _MASTER if at else masters.COVER, title, tuple(lines))
        if not lines:
            rows = chart_rows(figures) if figures else old
            series = {"Budget": {name: n for name, n, _ in rows}, "Actual": {name: n for name, _, n in rows}}
            masters.add_chart(slide, "column", masters.CONTENT, series)
    return saved(made)


def letter(group: Group, figures: Figures | None = None) -> bytes:
    """Without figures, the draft."""
    import docx

    document = docx.Document(BytesIO(blank_document()))
    head, *rest = paragraphs(group, figures) if figures else drafts.letter(group)
    document.paragraphs[0].add_run(head).bold = True
    for each in rest:
        document.add_paragraph(each)
    return saved(document)


def _thousands(amount: float) -> int:
    return drafts.rounded(amount, THOUSAND)[0] // THOUSAND
