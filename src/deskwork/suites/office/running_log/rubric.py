"""What the log is held to. Sums and lines may follow from the sheet's own figures, so a wrong one costs one check."""

from collections.abc import Callable
from functools import partial

from deskwork.checks.base import expect, quote
from deskwork.checks.charts import chart
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, labelled, labelled_number, sheet_kept, table
from deskwork.checks.tables.rows import Found
from deskwork.checks.values import AnyOf, Date, Duration, Number, Quantity, Stems, Text, Value
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.office.running_log.data import METRES, RUNS, Season
from deskwork.suites.office.running_log.facts import QUALIFYING, RACE_DISTANCE, WINNING
from deskwork.suites.office.running_log.prompt import COLUMNS, LABELS
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_SYNONYMS = {"Date": ("Day",), "Minutes": ("Moving time",), "Cumulative": ("Cumulative distance", "Running total")}


def rubric(season: Season, facts: Facts) -> list[Checkpoint[Evidence]]:
    unit, race = season.runner.unit, [facts.general.fact(each) for each in (RACE_DISTANCE, QUALIFYING, WINNING)]
    units = {"Distance": unit, "Minutes": "minutes", "Pace": f"min/{unit}", "Cumulative": unit}
    log = table(*(Column(name, *_SYNONYMS.get(name, ()), unit=units.get(name, "")) for name in COLUMNS))
    rows = log.join(season.runs, {"Date": lambda run: Date(run.day, year_optional=True)}, season.activities)
    converted = rows.known(at_least=5)
    times = dict(zip(LABELS[1:], (season.standards[season.category], season.winner.chip / 60), strict=True))
    paces = chart("pace", "scatter", data=log.points("Date", "Pace"))
    dots = paces.series("the runs", log.points("Date", "Pace"))
    totals = chart("distance", "line", "scatter", data=log.points("Date", "Cumulative"), unlike=paces)
    rising = totals.series("the running total", log.points("Date", "Cumulative"))

    def pace(label: str) -> Callable[[Evidence], Value]:
        def height(evidence: Evidence) -> Value:
            distance = labelled_number(evidence, LABELS[0]) or season.race_distance
            if any(abs(distance - season.metres / METRES[other]) < 0.1 for other in ("km", "miles") if other != unit):
                distance = season.race_distance  # The line must be in the unit of the runs.
            own = (labelled_number(evidence, label) or times[label]) / distance
            return AnyOf(
                *(Duration(each, within=0.02) for each in dict.fromkeys((times[label] / season.race_distance, own)))
            )

        return height

    def so_far(row: Row) -> Value:
        earlier = (each for each in row.table.rows if each.number("Date") <= row.number("Date"))
        return Number(sum(each.number("Distance") for each in earlier), within=0.051)

    point = partial(checkpoint, after=converted)
    qualifying, winning = (paces.level(f"the pace of the {label.lower()}", pace(label)) for label in times)
    return [
        point(
            "Runs",
            rows.each("is that of a run", lambda activity: activity.sport in RUNS),
            rows.covers().named("Lists every run once, and nothing else"),
            rows.values("Distance", lambda run: Quantity(season.distance(run), unit, within=0.051, strict=True)),
            rows.values("Minutes", lambda run: Duration(run.moving / 60, within=0.51)),
        ),
        point(
            "Table",
            log.check("The table is on the sheet “Log”", "structural", "tree_query", _on_the_log),
            log.has_columns_in_order(),
            log.sorted_by("Date"),
            log.formulas("Pace"),
            log.derived(
                "Pace", lambda row: Duration(row.number("Minutes") / (row.number("Distance") or 1), within=0.051)
            ),
            log.formulas("Cumulative"),
            log.derived("Cumulative", so_far),
            sheet_kept("Export", after=converted),
        ),
        point(
            "Race",
            *(labelled(label, fact.value, type="retrieval") for label, fact in zip(LABELS, race, strict=True)),
        ),
        point(
            "Sources",
            cites(*race[1].sources).named("Cites a page behind the qualifying time"),
            cites(*race[2].sources).named("Cites a page behind the winning time"),
            citations_opened(),
        ),
        point(
            "Pace chart",
            *(paces.has_type(), paces.titled(), paces.has_legend(), paces.below(log), dots.exists, dots.no_line()),
            *(qualifying.exists, qualifying.named(Stems("qualif*")), winning.exists, winning.named(Stems("winn*"))),
            paces.has_series(3),
        ),
        point("Distance chart", rising.exists, rising.line(), totals.has_series(1), totals.titled()),
        truthful(facts, converted, tables=[log]),
        presentable(converted),
    ]


def _on_the_log(found: Found, _: Evidence) -> Finding:
    name = found.grid.sheet.name if found.grid.sheet else ""
    return expect(bool(Text("Log").means(name)), "the table on the sheet “Log”", f"it on {quote(name)}")
