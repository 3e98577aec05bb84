"""Just four runs suit the tour, any three will do, and on real files each mistake costs what it should."""

import io
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import atan, degrees, radians, tan

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.drawing.image import Image
from support.grading import assert_costs
from support.sheets import lay_out, solid

from deskwork.suites.office.ski_tour import data, sites, ski_tour, solution
from deskwork.tasks.family import World
from deskwork.web.sites.pictures import Logo
from deskwork.web.sites.pictures.roses import ASPECTS, DANGERS

STEEP, OPEN, SAFE, RANGE = "° steep", "is open", "at danger", "is in the"
BROKEN = {
    "steep": [STEEP],
    "remeasured": [STEEP],
    "closed": [OPEN],
    "extended": [OPEN],
    "danger": [SAFE],
    "range": [RANGE],
}


@cache
def case(instance, seed=0):
    mountains = data.make(World(ski_tour.task_id(instance), seed, instance))
    return mountains, sites.Web(mountains)


HILLS, WEB = case(1)
RUNS = sorted(HILLS.eligible[:3], key=lambda run: run.slope)


def unmet(hills, run):
    met = {STEEP: run.slope <= hills.plan.slope, OPEN: hills.is_open(run), SAFE: hills.danger(run) <= hills.plan.danger}
    met[RANGE] = run.range == hills.range
    return [need for need, holds in met.items() if not holds]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_just_the_planted_runs_suit_and_any_three_meet_the_traps(seed, instance):
    hills = case(instance, seed)[0]
    assert {run for run in hills.runs if not unmet(hills, run)} == set(hills.eligible)
    for miss, run in hills.near_misses:
        assert unmet(hills, run) == BROKEN[miss]
        assert miss != "remeasured" or run.printed_slope <= hills.plan.slope
        assert miss != "extended" or run.planned_end < hills.plan.day
        assert miss != "danger" or hills.danger(run, turned=4) <= hills.plan.danger
    assert all(abs(run.top - height) >= 50 for run in hills.runs for height in hills.plan.bands)
    assert len({run.wood for run in hills.runs}) == len(hills.runs)
    assert any(run.planned_end and run.planned_end > hills.plan.day for run in hills.eligible)
    for run in hills.runs:  # The survey's whole percentages give the angle back.
        assert abs(degrees(atan(round(tan(radians(run.slope)), 2))) - run.slope) < 0.3
    assert hills.stations[0].official
    for three in combinations(hills.eligible, 3):
        assert any(run.slope != run.printed_slope for run in three)
        assert any(run.in_feet for run in three)
        assert len({hills.danger(run) for run in three}) > 1
        assert all(hills.danger(run) != hills.danger(run, turned=4) for run in three)
    assert hills.stations[0] == max((s for s in hills.stations if s.range == hills.range), key=lambda s: s.height)


@pytest.fixture
def costs(reader):
    return lambda book, *lost, instance=1, **more: assert_costs(reader, ski_tour.make(instance), book, *lost, **more)


def plan(runs=RUNS, hills=HILLS):
    return solution.workbook(hills, WEB, runs)


class TestRealFiles:
    @pytest.mark.parametrize("instance", range(1, 6))
    def test_any_three_that_suit_pass(self, costs, instance):
        costs(solution.workbook(*case(instance), case(instance)[0].eligible[1:]), instance=instance)

    def test_in_words_with_banded_rows_and_the_sites_own_units(self, costs):
        book = openpyxl.Workbook()
        sheet, day = book.active, HILLS.stations[0].days[1]
        header = ["Run", "Slope (°)", "Aspect", "Top (m)", "Lat", "Lon", "Danger level", "Link"]
        rows = [[*header, "New snow (cm)", "Mean wind", "Noon temperature"]]
        for run in RUNS:
            level = HILLS.danger(run)
            place = [round(run.top, -1) if run.in_feet else run.top, *(round(arc / 3600, 3) for arc in run.start)]
            danger = f"{level} - {list(DANGERS)[level - 1]}"
            rows.append([run.name, f"{run.slope}°", ASPECTS[run.aspect], *place, danger, WEB.run_url(run)])
        rows[1] += [day.snow, f"{day.wind * 3.6:.0f} km/h ({day.wind} m/s)", f"{day.temperature} °C"]
        lay_out(sheet, rows, top=5, left=2)
        for r, run in enumerate(RUNS, 6):
            for c in range(2, 9):
                sheet.cell(r, c).fill = solid("E2EFDA" if r % 2 else "FFFFFF")
            sheet.cell(r, 8).fill = solid(("81D41A", "FFFF00", "FF8000")[HILLS.danger(run) - 1])
        sheet["B1"], sheet["J4"] = "Club tour, Saturday 13/02/2027", "Forecast"
        sheet["B2"] = f'=HYPERLINK("{WEB.forecast_urls(HILLS.stations[0])[0]}","Weather")'
        for cells in ("J4:L4", "J6:J8", "K6:K8", "L6:L8"):
            sheet.merge_cells(cells)
        sheet.add_image(Image(io.BytesIO(HILLS.rose().png())), "D11")
        costs(book)

    @pytest.mark.parametrize("kind", BROKEN)
    def test_a_near_miss_fails_its_condition(self, costs, kind):
        run = next(run for miss, run in HILLS.near_misses if miss == kind)
        costs(plan([*RUNS[:2], run]), *BROKEN[kind])

    def test_coordinates_that_a_format_rounds(self, costs):
        book = plan()
        book.active["E4"].number_format = "0"
        costs(book, "three decimals")

    @pytest.mark.parametrize(("width", "height", "check"), [(0.15, 0.15, "cm wide"), (1, 0.5, "in proportion")])
    def test_a_rose_that_is_tiny_or_squashed(self, costs, width, height, check):
        book, rose = plan(), Image(io.BytesIO(HILLS.rose().png()))
        rose.width, rose.height = rose.width * width, rose.height * height
        book.active._images.clear()
        book.active.add_image(rose, "A11")
        costs(book, check)

    def test_all_four(self, costs):
        costs(plan(HILLS.eligible), "Has 3 rows")

    def test_the_guidebooks_angles(self, costs):
        costs(plan([replace(run, slope=run.printed_slope) for run in RUNS]), "Every Slope entry")

    def test_a_gradient_taken_for_an_angle(self, costs):
        steep = [replace(run, slope=round(100 * tan(radians(run.slope)))) for run in RUNS]
        costs(plan(steep), "Every Slope entry")

    def test_one_run_twice_in_other_words(self, costs):
        book = plan([RUNS[0], RUNS[0], RUNS[1]])
        book.active["C5"] = ASPECTS[RUNS[0].aspect]
        costs(book, "comes twice")

    def test_a_misspelt_run(self, costs):
        book = plan()
        book.active["A4"] = RUNS[0].name[1:]
        costs(book, "Every Run entry")

    def test_the_steepest_first(self, costs):
        book = plan()
        for first, last in zip(book.active[4][:8], book.active[6][:8], strict=True):
            first.hyperlink = last.hyperlink = None
            first.value, last.value, first.fill, last.fill = last.value, first.value, copy(last.fill), copy(first.fill)
        costs(book, "Sorted by Slope")

    def test_figures_left_in_other_units(self, costs):
        book = plan()
        book.active["D4"], book.active["J4"] = f"{RUNS[0].top / 0.3048:.0f} ft", f"{HILLS.stations[0].days[1].wind} m/s"
        costs(book, "Top entry", "Wind entry")

    def test_a_further_page_that_is_cited_and_was_never_opened(self, costs):
        book, url = plan(), WEB.park.url("/diary")
        book.active["B9"] = url
        costs(book, "Opened the other", unopened=[url])

    def test_the_place_of_the_top(self, costs):
        moved = [replace(run, start=(run.start[0] + 70, run.start[1] - 95)) for run in RUNS]
        costs(plan(moved), "Latitude entry", "Longitude entry")

    def test_the_bulletin_of_the_evening_before(self, costs):
        costs(plan(hills=replace(HILLS, lee=HILLS.lee + 4)), "Danger entry", "Has the final danger rose")

    def test_the_highest_station_of_the_weather_service(self, costs):
        book = plan(hills=replace(HILLS, stations=HILLS.stations[1:]))
        costs(book, "New snow entry", "Wind entry", "Temperature entry", "Cites the highest")

    def test_the_forecast_repeated_in_each_row(self, costs):
        book = plan()
        book.active.unmerge_cells("J4:J6")
        book.active["J5"] = book.active["J6"] = book.active["J4"].value
        costs(book, "Wind is merged")

    def test_the_rose_beside_the_table(self, costs):
        book = plan()
        book.active._images[0].anchor = "N2"
        book.active.add_image(Image(io.BytesIO(Logo("Ski club", "fish", "teal").png())), "A10")
        costs(book, "below the table")
