"""The trip plan: a plan exists at any seed, other plans and layouts pass, and each trap costs its own check."""

from dataclasses import replace
from io import BytesIO
from itertools import pairwise

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import PatternFill
from support.grading import assert_costs
from support.references import history

from deskwork.suites.office.trip_plan import data, sites, solution, trip_plan
from deskwork.suites.office.trip_plan.itinerary import name_of
from deskwork.tasks.family import World
from deskwork.writers import sheets


def made(instance, seed=0):
    return data.make(World(trip_plan.task_id(instance), seed, instance))


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_plan_works_and_the_sight_to_include_has_one_day(seed, instance):
    trip = made(instance, seed)
    plan = trip.plan()
    assert len({each.place.name for each in plan}) == 3 * (2 + len(trip.party.meals))
    for each in plan:
        opens, closes = each.place.hours[each.kind]
        first, last = data.MEAL_STARTS.get(each.kind, (data.SETTING_OUT + each.ride, closes))
        assert each.place.suits
        assert each.place.opens_on(each.day)
        assert opens <= each.start < each.end <= closes
        assert first <= each.start <= last
    assert all(one.end + two.ride <= two.start for one, two in pairwise(plan) if one.day == two.day)
    assert [each.day for each in plan if each.place is trip.must_see] == list(filter(trip.must_see.opens_on, trip.days))
    names = "\n".join(place.name for place in trip.places)
    assert len({mention.end for mention in name_of(trip.must_see).mentions(names)}) == 1
    assert len({trip.must_see.name, *(place.name for place in trip.claimants)}) == 4
    usual, dark = replace(trip, slowed=-1), trip.must_see.stop
    assert trip.ride(trip.hotel_stop, dark) > usual.ride(trip.hotel_stop, dark)
    assert all(
        (place.shut == trip.must_see.shut) == (place.stop == dark) for place in trip.places if not place.shut[1:]
    )


TRIP = made(5)  # Two adults and a child, with both meals.
WEB, PLAN = sites.Web(TRIP), TRIP.plan()


@pytest.fixture(scope="module")
def costs(reader):
    task = trip_plan.make(5)
    visits = history(task)
    return lambda book, *words, **more: assert_costs(reader, task, book, *words, visits=visits, **more)


def written(plan=PLAN, trip=TRIP):
    return solution.workbook(trip, WEB, plan)


def replanned(old, new):
    choice = [[(kind, new if place is old else place) for kind, place in day] for day in TRIP.choice]
    return replace(TRIP, choice=choice).plan()


def swapped_for(wanted):
    """A plan with a place of this kind in it, which breaks no rule of hours or rest days."""
    for new in (place for place in TRIP.places if wanted(place) and all(each.place is not place for each in PLAN)):
        for old in (each for each in PLAN if each.place is not TRIP.must_see and each.kind in new.hours):
            plan = replanned(old.place, new)
            if old.day.weekday() != new.rest_day and all(each.end <= each.place.hours[each.kind][1] for each in plan):
                return plan
    raise AssertionError("no such place fits")


def test_another_plan_typed_as_text_under_a_heading_with_a_total_for_each_day(costs):
    plan, book = swapped_for(lambda place: place.suits and not place.shut), openpyxl.Workbook()
    sheet = book.active
    sheet.append([f"Our days in {TRIP.town}"])
    sheet.append(["Day", "Start time", "End time", "Venue", "Tram (min)", "Cost (€)", "Link", "Notes"])
    for at, each in enumerate(plan):
        name = each.place.name if each.kind == "sight" else f"{each.kind.title()} at {each.place.name[4:]}"
        day = None if at % 4 else f"{each.day:%a} {each.day.day} {each.day:%B}"
        ride, link = f"{each.ride} min" if each.ride else "–", f'=HYPERLINK("{WEB.url(each.place)}","page")'
        sheet.append(
            [day, data.clock(each.start), data.clock(each.end), name, ride, TRIP.cost(each.place, each.kind), link]
        )
        if at % 4 == 3:
            sheet.append([None, None, None, "Subtotal", None, f"=SUBTOTAL(9,F{sheet.max_row - 3}:F{sheet.max_row})"])
    sheet.append([None, None, None, "Total", None, "=SUBTOTAL(9,F3:F17)"])
    for operator, bound, colour in (
        ("lessThan", 35, "00A933"),
        ("lessThan", 70, "FFFF00"),
        ("greaterThan", 0, "FF0000"),
    ):
        rule = CellIsRule(operator, [str(bound)], stopIfTrue=True, fill=PatternFill("solid", bgColor=colour))
        sheet.conditional_formatting.add("F3:F17", rule)
    for letter in "ABCDEFG":
        sheet.column_dimensions[letter].width = 36
    sheet.freeze_panes = "A3"
    sheet.add_image(Image(BytesIO(TRIP.tram.png())), "A21")
    costs(book)


@pytest.mark.parametrize(
    ("wanted", "check"),
    [
        (lambda place: place.is_sight and not place.suits, "suits the party"),
        (lambda place: not place.is_sight and not place.suits, "suits the diet"),
        (lambda place: len(place.shut) == 3, "opens on its day"),
    ],
)
def test_a_place_that_the_small_print_or_the_newspaper_rules_out(costs, wanted, check):
    costs(written(swapped_for(wanted)), check)


@pytest.mark.parametrize("belief", [{"tram": TRIP.old_tram}, {"slowed": -1}], ids=["the guide's map", "no works"])
def test_rides_that_do_not_hold_on_the_dates(costs, belief):
    believed = replace(TRIP, **belief).plan()
    costs(written([replace(each, ride=old.ride) for each, old in zip(PLAN, believed, strict=True)]), "ride's minutes")


def test_the_old_map(costs):
    costs(written(trip=replace(TRIP, tram=TRIP.old_tram)), "current tram map")


@pytest.mark.parametrize("levy", [0, TRIP.levy / 0.75], ids=["none", "as proposed"])
def test_a_wrong_levy(costs, levy):
    costs(written(trip=replace(TRIP, levy=levy)), "sight's cost")


def test_a_plan_without_the_sight_that_has_the_treasure(costs):
    choice = [[each for each in day if each[1] is not TRIP.must_see] for day in TRIP.choice]
    costs(written(replace(TRIP, choice=choice).plan()), "Includes", "has two sights")


def test_a_typed_total_and_a_formula_that_is_no_total(costs):
    for total, check in (
        (sum(TRIP.cost(each.place, each.kind) for each in PLAN), "is a formula"),
        ("=AVERAGE(F2:F13)", "has its total"),
    ):
        book = written()
        book.active["F14"] = total
        costs(book, check)


@pytest.mark.parametrize(
    ("change", "check"),
    [
        (lambda each: replace(each, end=each.end - 15), "long enough"),
        (lambda each: replace(each, end=each.place.hours["dinner"][1] + 15), "opening hours"),
        (lambda each: replace(each, kind="lunch"), "meal's cost"),
    ],
)
def test_one_wrong_dinner(costs, change, check):
    costs(written([*PLAN[:-1], change(PLAN[-1])]), check)


def test_no_time_for_a_ride(costs):
    at = next(
        at
        for at, each in enumerate(PLAN)
        if at % 4 == 1 and each.ride and each.start <= PLAN[at - 1].place.hours["sight"][1]
    )
    costs(written([*PLAN[: at - 1], replace(PLAN[at - 1], end=PLAN[at].start), *PLAN[at:]]), "time for every ride")


def test_rows_out_of_order_a_missing_meal_and_a_wrong_fill(costs):
    costs(written([PLAN[1], PLAN[0], *PLAN[2:]]), "time order")
    costs(written(PLAN[:-1]), "has lunch and dinner")
    book = written()
    sheets.fill(book.active["F2"], "blue")
    costs(book, "filled by")


def test_a_dinner_after_eight(costs):
    late = next(each for each in PLAN if each.kind == "dinner" and each.place.hours["dinner"][1] > 21 * 60)
    costs(written([replace(each, start=1215, end=1275) if each is late else each for each in PLAN]), "mealtimes")
