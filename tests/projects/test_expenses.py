"""projects/expenses: other right ways pass, and tricks fail."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from support.rehearsed_jobs import failed_in_apps, failed_in_book

from deskwork.suites.projects.expenses import data, expenses
from deskwork.suites.projects.expenses.model import Entry, Item, Line, Policy, Receipt, Trip
from deskwork.suites.projects.expenses.settings import CITIES, SETTINGS
from deskwork.verify.rehearsal import rehearse
from deskwork.world.log import Upload

FRIDAY = date(2031, 3, 7)
TRIP = Trip("TR-100", CITIES[0], tuple(FRIDAY + timedelta(days=at) for at in range(4)), "")


@pytest.fixture(scope="module")
def task():
    return expenses.make(1, 3, 1)


@pytest.fixture(scope="module")
def done(task):
    return rehearse(task)


def policy(instance):
    return Policy(SETTINGS[instance - 1], 1, {"Lyon": "A"}, {("A", "Hotel"): 10000, ("A", "Meals"): 4000})


def meal(day, *items, tip=0):
    return Line(1, FRIDAY, "", 0, Receipt(1, "", CITIES[0], TRIP.days[day], "Meals", TRIP, list(items), tip))


def refiled(done, change):
    """With the data of the first claim and the second changed together."""
    places = [at for at, each in enumerate(done.log) if each.kind == "submitted"]
    log = list(done.log)
    for at, changed in zip(places, change(*(log[at].data for at in places)), strict=True):
        log[at] = log[at].model_copy(update={"data": changed})
    return done._replace(log=log)


@pytest.mark.parametrize(("instance", "allowed"), [(1, 2200), (2, 2000), (3, 2400)])
def test_a_tip_is_held_to_its_share_of_what_is_allowed(instance, allowed):
    line = meal(0, Item("Stew", 2000), Item("Mug", 900, is_paid=False), tip=700)
    assert policy(instance).entry(line, True).allowed == allowed


@pytest.mark.parametrize(("instance", "days"), [(1, [7, 7, 7, 10]), (2, [7, 7, 7, 7]), (3, [6, 7, 7, 7])])
def test_a_weekend_has_no_rate_of_its_own(instance, days):
    assert [policy(instance).rate_day(meal(day).receipt).day for day in range(4)] == days


@pytest.mark.parametrize(("instance", "payable"), [(1, 7000), (2, 8500), (3, 6000)])
def test_meals_are_limited_as_each_policy_says(instance, payable):
    entries = [Entry(meal(day), "Claim", pence, Decimal(1)) for day, pence in ((0, 3000), (1, 2500), (1, 3000))]
    assert policy(instance).payable(TRIP, entries)["Meals"] == payable


@pytest.mark.parametrize("instance", [1, 2, 3])
def test_every_change_alters_what_is_payable(instance):
    for level, seed in ((level, seed) for level in (1, 2, 3, 4) for seed in range(6)):
        made = data.make(expenses.world(instance, seed, level))
        seconds = [each for claims in made.claims.values() for each in claims[1:]]
        assert seconds
        assert all(each.totals["Meals"] > 50 for each in seconds)
        assert all(min(claims[0].totals.values()) > 0 for claims in made.claims.values())
        before = replace(made, policy=replace(made.policy, circulars=made.policy.circulars[:-1]))
        assert before.claims[made.trips[0]][0].totals["Hotel"] != made.claims[made.trips[0]][0].totals["Hotel"]


def test_a_photograph_is_known_by_what_it_shows_and_not_by_its_name(task, done):
    def renamed(*claims):
        return [each | {"files": [Upload("scan.jpg", blob) for _, blob in each["files"][::-1]]} for each in claims]

    assert failed_in_apps(task, refiled(done, renamed)) == {}


def _everything_attached(first, second):
    return first, second | {"files": [*first["files"], *second["files"]]}


def _one_photograph_for_all(first, second):
    return first | {"files": [Upload(name, first["files"][0][1]) for name, _ in first["files"]]}, second


def _whole_trip_again(first, second):
    return first, second | {"values": second["values"] | {"Hotel": first["values"]["Hotel"]}}


def _a_penny_out(first, second):
    meals = Decimal(first["values"]["Meals"]) + Decimal("0.01")
    return first | {"values": first["values"] | {"Meals": str(meals)}}, second


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        (_a_penny_out, []),
        (_everything_attached, ["No claim has anything else attached"]),
        (_one_photograph_for_all, ["Each claim has its receipts attached"]),
        (_whole_trip_again, ["The amounts for Hotel are right"]),
    ],
)
def test_a_claim_that_is_wrong_in_one_way_fails_one_check(task, done, change, failed):
    assert list(failed_in_apps(task, refiled(done, change))) == failed


@pytest.mark.parametrize(
    ("way", "failed"),
    [
        ({"asks": False}, "The amounts for Meals are right"),
        ({"reads_late_mail": False}, "Every late receipt has its second claim"),
        ({"last_filed": 2}, "No claim is filed twice, or without cause"),
    ],
)
def test_a_lapse_costs_once(task, way, failed):
    assert list(failed_in_apps(task, rehearse(task, replace(task.solution.__self__, **way).solve))) == [failed]


def _claimed_rows(book):
    return [cell.row for cell in book["Statement"]["E"] if cell.value == "Claim"]


def _built_otherwise(book):
    statement, trips = book["Statement"], book["Trips"]
    statement["K1"] = "Notes"
    statement.column_dimensions["K"].width = 30
    for row in range(2, statement.max_row + 1):
        statement[f"J{row}"] = f'=IF(E{row}="Claim",ROUND(H{row}/I{row},2),"")'
    for row in _claimed_rows(book):
        statement[f"K{row}"] = "Receipt checked"
    trips["D2"] = '=SUMIFS(Statement!J:J,Statement!F:F,$A2,Statement!G:G,D$1,Statement!E:E,"Claim")'
    trips["B3"] = "=SUM(B2:B2)"


def _card_charge_taken(book):
    row = _claimed_rows(book)[-1]
    book["Statement"][f"J{row}"] = f"=D{row}+0*H{row}*I{row}"


def _line_deleted(book):
    sheet = book["Statement"]
    for cell in sheet[next(cell.row for cell in sheet["E"] if cell.value == "Duplicate")]:
        cell.value = None


def _wrong_rate(book):
    cell = book["Statement"][f"I{_claimed_rows(book)[-1]}"]
    cell.value += 0.01


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        (_built_otherwise, []),
        (_wrong_rate, ["Rates are right"]),
        pytest.param(_card_charge_taken, ["Sterling converts what is allowed"], marks=pytest.mark.full),
        pytest.param(_line_deleted, ["Every line is there once, and no other"], marks=pytest.mark.full),
    ],
)
def test_the_workbook_may_be_built_otherwise_and_a_mistake_costs_once(task, done, reader, change, failed):
    assert list(failed_in_book(task, done, reader, change)) == failed
