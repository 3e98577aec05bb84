"""A sheet with one figure for each subject, cited, sorted and charted. Copy it, and change the constants."""

from collections.abc import Sequence

from deskwork.checks.charts import chart
from deskwork.checks.grounding import Measure, figures_cited, sources_opened
from deskwork.checks.presentation import PRESENTABLE, presentable
from deskwork.checks.tables import Column, table
from deskwork.checks.values import Holding, Text
from deskwork.scoring.rubric import checkpoint
from deskwork.suites.live import wikipedia
from deskwork.tasks.family import World, family
from deskwork.tasks.operator import Operator
from deskwork.tasks.task import Deliverable, Task
from deskwork.writers.blanks import blank_workbook, saved

NAME = "live/fact-table"
KIND, FIGURE = "Mountain", "Elevation"
SUBJECTS = ("Ben Nevis", "Kilimanjaro", "Matterhorn", "Aconcagua", "Mont Blanc")
MEASURE = Measure(
    names=["elevation", "height", "altitude", "high", "tall", "above sea level"],
    units=["metres", "meters", "metre", "meter", "m"],
)
"""The prompt asks for the first of the units."""

PATH = "~/Documents/fact-table.xlsx"
PROMPT = f"""\
Please look up the {FIGURE.lower()} of each of these: {", ".join(SUBJECTS)}. For each, find a web page in English \
whose title names it and that gives the figure in {MEASURE.units[0]}. If it gives several, take the first.

List them in {PATH}, which is open in LibreOffice and will be saved for you. Use one row for each, and these columns, \
in this order: {KIND}, {FIGURE}, Source. {FIGURE} is the page's own figure in {MEASURE.units[0]}, as a plain number. \
Source is the page's address; cite only pages that you opened.

Make the header row bold, and sort the rows from the highest figure to the lowest. Below the table, put a bar or \
column chart with a title, showing just each figure against its name.

{PRESENTABLE}"""


@family(NAME)
def fact_table(world: World) -> Task:
    facts = table(Column(KIND, "Name"), FIGURE, Column("Source", "Link", "URL"))
    rows = facts.join(SUBJECTS, {KIND: lambda subject: Holding(Text(subject))})
    bars = chart(FIGURE.lower(), "column", "bar", data=facts.points(KIND, FIGURE))
    opened = sources_opened(facts, "Source", rows.thing)
    begun = rows.known(at_least=min(3, len(SUBJECTS)))
    points = {
        "Facts": [
            rows.covers().named("Lists them all, once each, and no others"),
            opened,
            figures_cited(facts, FIGURE, MEASURE, "Source", rows.thing),
        ],
        "Table": [
            facts.has_columns_in_order(),
            facts.sorted_by(FIGURE, descending=True),
            facts.numeric(FIGURE),
            facts.header().bold(),
        ],
        "Chart": [bars.has_type(), bars.shows_data(alone=True), bars.titled(), bars.below(facts)],
    }
    return Task(
        prompt=PROMPT,
        rubric=[
            *(checkpoint(name, [check.after(begun) for check in checks]) for name, checks in points.items()),
            presentable(begun),
        ],
        solution=solve,
        deliverable=Deliverable(PATH, blank_workbook),
        search_url=wikipedia.SEARCH_URL,
        web="live",
        experimental=True,
        domain="geography",
        expected_routes=["browser", "screen"],
    )


def solve(do: Operator) -> None:
    rows = [(subject, wikipedia.figure(do, subject, MEASURE), wikipedia.article(subject)) for subject in SUBJECTS]
    do.hand_in(PATH, workbook(sorted(rows, key=lambda row: -row[1])))


def workbook(rows: Sequence[tuple[str, float, str]]) -> bytes:
    import openpyxl
    from openpyxl.chart import BarChart, Reference
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet, last = book.worksheets[0], len(rows) + 1
    sheet.append([KIND, FIGURE, "Source"])
    for row in rows:
        sheet.append(row)
    for letter in "ABC":
        sheet[f"{letter}1"].font = Font(name="Calibri", bold=True)
        sheet.column_dimensions[letter].width = max(len(str(cell.value)) for cell in sheet[letter]) + 6
    bars = BarChart()
    bars.title, bars.legend = f"{FIGURE} in {MEASURE.units[0]}", None
    bars.add_data(Reference(sheet, 2, 1, 2, last), titles_from_data=True)
    bars.set_categories(Reference(sheet, 1, 2, 1, last))
    bars.x_axis.delete = bars.y_axis.delete = False
    sheet.add_chart(bars, f"A{last + 2}")
    return saved(book)
