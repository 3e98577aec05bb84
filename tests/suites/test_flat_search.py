"""Just the planted flats meet the needs, and on real files each mistake costs what it should."""

from dataclasses import replace
from datetime import timedelta
from functools import cache

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.formatting.rule import ColorScaleRule
from support.grading import assert_costs
from support.sheets import lay_out

from deskwork.suites.office.flat_search import data, flat_search, sites, solution
from deskwork.suites.office.flat_search.prompt import WISHES
from deskwork.tasks.family import World

BEDROOMS, BUDGET, NEAR, TERM, LET = "enough bedrooms", "the budget", "near enough", "allows a cat", "still to let"
BROKEN = {
    "bedrooms": BEDROOMS,
    "charge": BUDGET,
    "weekly": BUDGET,
    "fee": BUDGET,
    "timetable": NEAR,
    "walk": NEAR,
    "term": TERM,
    "let": LET,
}


@cache
def case(instance, seed=0):
    town = data.make(World(flat_search.task_id(instance), seed, instance))
    return town, WISHES[instance - 1], sites.Web(town)


TOWN, WISH, WEB = case(1)  # By cost, noting baths.
FLATS = TOWN.eligible


def unmet(needs, flat):
    met = {
        BEDROOMS: flat.bedrooms >= needs.bedrooms,
        BUDGET: flat.cost <= needs.budget,
        NEAR: flat.commute <= needs.commute,
        TERM: needs.term in flat.terms,
        LET: not flat.let,
    }
    return [need for need, holds in met.items() if not holds]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_just_the_planted_flats_qualify_and_a_near_miss_fails_one_need(seed, instance):
    town = case(instance, seed)[0]
    needs = town.needs
    assert {flat for flat in town.flats if not unmet(needs, flat)} == set(town.eligible)
    assert len({flat.address for flat in town.flats}) == len(town.flats)
    assert all(flat.rent * 12 % 52 == 0 for flat in town.flats if flat.weekly)
    for miss, flat in town.near_misses:
        assert unmet(needs, flat) == [BROKEN[miss]]
        assert miss != "charge" or flat.rent <= needs.budget
        assert miss != "weekly" or flat.cost * 48 / 52 <= needs.budget
        assert miss != "fee" or flat.rent <= needs.budget < flat.cost - 1.5
        assert miss != "timetable" or flat.walk + flat.stop.rival_ride <= needs.commute
    for kind in (
        lambda f: f.weekly,
        lambda f: f.charge,
        lambda f: f.back and not f.weekly,
        lambda f: f.has(needs.feature),
        lambda f: not f.has(needs.feature),
    ):
        assert any(map(kind, town.eligible))
    assert all(stop.rival_ride > 0 for stop in town.stops)
    start, step = sites._printed_start(town), timedelta(7 if town.postponed else -7)
    running = [start + weeks * step <= data.MOVING_DAY for weeks in (0, 2, 5)]
    assert running == [town.postponed, town.postponed, not town.postponed]


@pytest.fixture
def costs(reader):
    return lambda book, *lost, instance=1, **more: assert_costs(reader, flat_search.make(instance), book, *lost, **more)


def listing(flats=FLATS):
    return solution.workbook(TOWN, WISH, WEB, flats)


class TestRealFiles:
    @pytest.mark.parametrize("instance", range(1, 6))
    def test_the_flats_that_qualify_pass(self, costs, instance):
        costs(solution.workbook(*case(instance), case(instance)[0].eligible), instance=instance)

    def test_all_of_them_with_units_in_the_headers_three_colours_and_the_summary_in_a_row(self, costs):
        book = openpyxl.Workbook()
        sheet = book.active
        rows = [["Address", "Beds", "Cost (£/month)", "Size (m2)", "Commute (min)", "Cost per m2", "Bath?", "Link"]]
        for r, flat in enumerate(sorted(TOWN.eligible, key=lambda flat: flat.cost), 4):
            size = round(flat.size * 10.7639) * 0.0929 if flat.weekly else flat.size
            figures = [
                flat.bedrooms,
                f"=ROUND({flat.rent}*(1+{flat.fee}%),0)+{flat.charge}",
                size,
                flat.commute,
                f"=ROUND(C{r}/D{r},1)",
            ]
            link = f'=HYPERLINK("{WEB.listing_url(flat)}","See it")'
            rows.append([f"{flat.address}, {TOWN.name}", *figures, "Y" if flat.bath else "N", link])
        lay_out(sheet, rows, top=3, width=38)
        lay_out(sheet, [WISH.summary, ["=AVERAGE(C:C)", "=MIN(E4:E10)", "=MAX(D4:D10)"]], top=3, left=9)
        sheet["A1"] = f"Commutes are from {WEB.timetable_url}"
        for letter, low, high in (("C", "00A933", "FF0000"), ("D", "FF0000", "00A933"), ("E", "63BE7B", "F8696B")):
            ends = {"start_type": "min", "start_color": f"FF{low}", "end_type": "max", "end_color": f"FF{high}"}
            rule = ColorScaleRule(mid_type="percentile", mid_value=50, mid_color="FFFFFF00", **ends)
            sheet.conditional_formatting.add(f"{letter}3:{letter}40", rule)
        costs(book)

    @pytest.mark.parametrize("kind", BROKEN)
    def test_a_near_miss_fails_its_need(self, costs, kind):
        flat = next(flat for miss, flat in TOWN.near_misses if miss == kind)
        costs(listing([*FLATS, flat]), BROKEN[kind])

    def test_the_flat_that_came_back_left_out_and_another_given_twice(self, costs):
        costs(listing([flat for flat in FLATS if not flat.back]), "left out")
        costs(listing([*FLATS, FLATS[0]]), "comes twice")

    def test_a_typed_summary_and_one_of_the_wrong_kind(self, costs):
        for figure, check in ((min(flat.commute for flat in FLATS), "commute is a formula"), ("=MAX(E2:E9)", "Gives")):
            book = listing()
            book.active["K3"] = figure
            costs(book, check)

    def test_both_timetables_cited(self, costs):
        book = listing()
        book.active["B14"] = WEB.rival_timetable_url
        costs(book, "timetable in force")

    @pytest.mark.parametrize(
        ("change", "check"),
        [
            (lambda flat: {"charge": 0}, "Every Cost entry"),
            (lambda flat: {"fee": max(0, flat.fee - 2)}, "Every Cost entry"),
            (lambda flat: {"rent": flat.rent * 48 // 52} if flat.weekly else {}, "Every Cost entry"),
            (lambda flat: {"size": round(flat.size * 10.7639)} if flat.weekly else {}, "Every Size entry"),
            (lambda flat: {"stop": replace(flat.stop, ride=flat.stop.rival_ride)}, "Every Commute entry"),
            (lambda flat: {"bath": True}, "Every Bath entry"),
        ],
        ids=["no charge", "last year's fee", "four weeks", "square feet", "other timetable", "photographs unseen"],
    )
    def test_a_figure_taken_hastily(self, costs, change, check):
        costs(listing([replace(flat, **change(flat)) for flat in FLATS]), check)

    def test_the_summary_under_the_table(self, costs):
        book = listing()
        book.active.move_range("J2:K4", rows=8, cols=-9)
        costs(book, "beside it")

    @pytest.mark.parametrize("url", [WEB.timetable_url, WEB.listing_url(FLATS[0])])
    def test_a_page_that_was_never_opened(self, costs, url):
        costs(listing(), "Opened every", unopened=[url])
