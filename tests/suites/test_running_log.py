"""Each trap of the running log changes a figure, and on real files each mistake costs what it should."""

from dataclasses import replace
from datetime import timedelta
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import LineChart, Reference, ScatterChart, Series
from openpyxl.chart.axis import DateAxis
from support.grading import assert_costs
from support.sheets import lay_out

from deskwork.suites.office.running_log import data, running_log, sites, solution
from deskwork.suites.office.running_log.prompt import starting_workbook
from deskwork.tasks.family import World


@cache
def case(instance, seed=0):
    season = data.make(World(running_log.task_id(instance), seed, instance))
    return season, sites.Web(season)


SEASON, WEB = case(1)  # In km.
THIRD = [each for each in SEASON.finishers if each.category == SEASON.category][2]
LAST = len(SEASON.runs) + 1


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_one_reading_is_right_and_each_trap_gives_another(seed, instance):
    season = case(instance, seed)[0]
    own, *others = season.watches
    assert own.unit != own.first_unit
    assert all(set(other.codes[:3]) != set(own.codes[:3]) and other.moving != own.moving for other in others)
    assert len({each.day for each in season.activities}) == len(season.activities) > len(season.runs) >= 11
    assert all(run.elapsed - run.moving > 60 for run in season.runs)
    peers = [each for each in season.finishers if each.category == season.category]
    for clock in (lambda each: each.chip, lambda each: each.gun):
        assert sorted(peers, key=clock)[:2] == [season.disqualified, season.winner]
    assert min(season.winner.gun - season.winner.chip, season.winner.chip - season.disqualified.chip) > 10
    assert peers[2].chip - season.winner.chip > 10
    assert min(season.diversion.extra, season.called_off.extra) >= 250
    assert abs(season.diversion.extra - season.called_off.extra) >= 250
    assert season.last_standard(season.category) - season.standards[season.category] >= 2
    assert season.winner.chip < season.standards[season.category] * 60 - 120
    younger = data.category(season.runner.woman, season.runner.band - 1)
    assert season.standards[younger] < season.standards[season.category]
    assert season.runner.race_day.year - season.born.year == data.AGES[season.runner.band][0]
    assert season.born.replace(year=2027) < season.runner.race_day


@pytest.fixture
def costs(reader):
    return lambda book, *lost, instance=1, **more: assert_costs(reader, running_log.make(instance), book, *lost, **more)


def log(runs=SEASON.runs, **figures):
    book = solution.workbook(SEASON, WEB, runs)
    for cell, value in figures.items():
        book["Log"][cell] = value
    return book


class TestRealFiles:
    @pytest.mark.parametrize("instance", range(1, 6))
    def test_the_reference_passes(self, costs, instance):
        costs(solution.workbook(*case(instance), case(instance)[0].runs), instance=instance)

    def test_with_times_on_a_clock_lines_of_two_points_and_a_line_chart(self, costs):
        book = starting_workbook(SEASON)
        sheet, rows = book["Log"], [["Date", "Distance (km)", "Minutes", "Pace (min/km)", "Cumulative (km)"]]
        for r, run in enumerate(SEASON.runs, 2):
            at = 3 + len(SEASON.activities) - SEASON.activities.index(run)
            distance = f"=Export!C{at}*{data.METRES[SEASON.watches[0].unit]}/1000"
            rows.append([run.day, distance, f"={run.moving}/60", f"=C{r}/B{r}", f"=B{r}+E{r - 1}" if r > 2 else "=B2"])
        times = [timedelta(minutes=SEASON.standards[SEASON.category]), timedelta(seconds=SEASON.winner.chip)]
        lay_out(sheet, rows)
        figures = [
            ["Race distance", round(SEASON.race_distance, 1), "km"],
            ["Qualifying time", times[0], WEB.standards_url],
            ["Winning time", times[1], WEB.results_urls()[-1]],
            [],
            [None, "Qualifying pace", "Winner"],
            *([day, "=H2*1440/H1", "=H3*1440/H1"] for day in ("=A2", f"=A{LAST}")),
        ]
        lay_out(sheet, figures, left=7)
        paces, totals = ScatterChart(), LineChart()
        paces.title, totals.title = "Pace", "Kilometres"
        paces.x_axis.delete = totals.x_axis.delete = False
        dots = Series(Reference(sheet, 4, 2, 4, LAST), Reference(sheet, 1, 2, 1, LAST))
        dots.marker.symbol, dots.graphicalProperties.line.noFill = "diamond", True
        lines = (
            Series(Reference(sheet, c, 5, c, 7), Reference(sheet, 7, 6, 7, 7), title_from_data=True) for c in (8, 9)
        )
        paces.series = [*lines, dots]
        totals.x_axis, totals.y_axis.crossAx = DateAxis(crossAx=100), 500
        totals.add_data(Reference(sheet, 5, 2, 5, LAST))
        totals.set_categories(Reference(sheet, 1, 2, 1, LAST))
        sheet.add_chart(totals, "G10")
        sheet.add_chart(paces, f"A{LAST + 3}")
        costs(book)

    def test_a_hike_among_the_runs(self, costs):
        runs = [each for each in SEASON.activities if each.sport in (*data.RUNS, "Hike")]
        costs(log(runs), "is that of a run", "Lists every run")

    def test_without_the_treadmill(self, costs):
        costs(log([run for run in SEASON.runs if run.sport != "Treadmill run"]), "Lists every run")

    def test_the_unit_of_the_first_firmware(self, costs):
        watch = SEASON.watches[0]
        scale = data.METRES[watch.first_unit] / data.METRES[watch.unit]
        costs(log([replace(run, recorded=run.recorded * scale) for run in SEASON.runs]), "Every Distance entry")

    def test_the_time_with_pauses(self, costs):
        costs(log([replace(run, moving=run.elapsed) for run in SEASON.runs]), "Every Minutes entry")

    @pytest.mark.parametrize(
        ("cell", "value", "check"),
        [
            ("J2", SEASON.runner.metres // 1000, "the Race distance"),
            ("J2", SEASON.usual_metres / 1000, "the Race distance"),
            ("J2", (SEASON.metres + SEASON.called_off.extra) / 1000, "the Race distance"),
            ("J3", SEASON.last_standard(SEASON.category), "the Qualifying time"),
            ("J3", SEASON.standards["Women 18-34"], "the Qualifying time"),
            ("J4", SEASON.disqualified.chip / 60, "the Winning time"),
            ("J4", THIRD.chip / 60, "the Winning time"),
            ("J4", SEASON.winner.gun / 60, "the Winning time"),
        ],
        ids=["as called", "usual", "both ways round", "last year's", "age today", "disqualified", "no appeal", "gun"],
    )
    def test_a_wrong_figure_does_not_cost_its_line_too(self, costs, cell, value, check):
        costs(log(**{cell: value}), check)

    def test_a_line_at_another_height(self, costs):
        costs(log(**{f"G{row}": 3 for row in range(2, LAST + 1)}), "winning time", "winning time")

    def test_an_axis_that_starts_above_the_winning_line(self, costs):
        book = log()
        book["Log"]._charts[0].y_axis.scaling.min = SEASON.winner.chip / 60 / SEASON.race_distance + 0.05
        costs(book, "winning time", "winning time")

    def test_lines_whose_names_do_not_show(self, costs):
        book = log()
        book["Log"]._charts[0].legend = None
        costs(book, "has a legend")

    def test_distances_in_the_other_unit(self, costs):
        book = log(B1="Distance (miles)")
        for row, run in enumerate(SEASON.runs, 2):
            book["Log"][f"B{row}"] = round(SEASON.distance(run) / 1.609344, 2)
        book["Log"].column_dimensions["B"].width = 20
        costs(book, "Every Distance entry")

    def test_on_another_sheet(self, costs):
        book = log()
        book["Log"].title = "Runs"
        for series in (series for each in book["Runs"]._charts for series in each.series):
            for cells in (series.xVal.numRef, series.yVal.numRef, series.tx.strRef):
                cells.f = cells.f.replace("Log", "Runs")
        book.create_sheet("Log")
        costs(book, "on the sheet")

    @pytest.mark.parametrize(("at", "check"), [(0, "has 3 series"), (1, "has 1 series")])
    def test_a_further_series(self, costs, at, check):
        book = log()
        sheet = book["Log"]
        sheet._charts[at].series.append(Series(Reference(sheet, 2, 2, 2, LAST), Reference(sheet, 1, 2, 1, LAST)))
        costs(book, check)

    def test_a_line_that_stops_after_two_runs(self, costs):
        costs(log(**{f"G{row}": None for row in range(4, LAST + 1)}), "winning time", "winning time")

    def test_a_further_page_that_is_cited_and_was_never_opened(self, costs):
        costs(log(I8=WEB.rulings_urls[1]), "Opened every", unopened=WEB.rulings_urls)

    def test_a_changed_export(self, costs):
        book = log()
        book["Export"].delete_rows(6)
        costs(book, "keeps its data")

    def test_one_chart_on_the_other(self, costs):
        book = log()
        book["Log"]._charts[1].anchor = f"C{LAST + 5}"
        costs(book, "overlaps")
