"""projects/purchasing: any lots and any layout pass, and a record that hedges or strays from the orders fails."""

from collections import Counter, defaultdict
from dataclasses import replace
from math import inf

import pytest
from support.reworked import Reworked

from deskwork.suites.common.labels import Labels
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.purchasing import data, purchasing, sites
from deskwork.suites.projects.purchasing.policy import LATE, MIDWAY, packs


@pytest.fixture(scope="module")
def work(reader):
    return Reworked(purchasing.make(1, 0, 1), reader)


@pytest.fixture(scope="module")
def buying():
    return data.make(purchasing.world(1, 0, 1))


def test_another_layout_and_true_remarks_pass(work, buying):
    def edit(book):
        shortlist, orders, summary = book.worksheets
        for cell in shortlist["B"][1:]:
            cell.value = cell.value.split()[1].lower()
        orders["B2"] = orders["B2"].value.split()[0]
        orders["A6"], orders["F6"] = "Total", "=SUM(F2:F5)"
        summary.move_range("E2:F3", rows=3, cols=-4)
        summary["B6"] = "=B5-Orders!F6"
        summary["C2"] = "=SUMPRODUCT((Orders!A2:A5=A2)*Orders!D2:D5*Orders!E2:E5)"
        for column, header in zip("DEFG", ("Needed by", "Sent", "Place", "Units asked for"), strict=True):
            summary[f"{column}1"], summary.column_dimensions[column].width = header, 28
        for row, each in enumerate(buying.queue, 2):
            remarks = (long_date(each.needed), long_date(each.sent), each.place.name, each.quantity)
            for column, remark in zip("DEFG", remarks, strict=True):
                summary[f"{column}{row}"] = remark
        summary["A8"] = f"The {buying.market.recalled.name} has been recalled, so it is not on the shortlist."

    assert work.failures(edit) == {}


def test_each_product_may_be_ordered_by_itself(work):
    def apart(order):
        return [order.model_copy(update={"data": order.data | {"lines": [line]}}) for line in order.data["lines"]]

    log = [one for each in work.right.log for one in (apart(each) if each.kind == "ordered" else [each])]
    assert work.failures_with(log=log) == {}


def test_money_cannot_be_spent_before_it_is_granted(work):
    log = sorted(work.right.log, key=lambda each: each.kind == LATE)
    assert work.failures_with(log=log).keys() == {"The orders stay within the budget"}


def test_listing_every_model_earns_nothing_for_the_shortlist(work, buying):
    def edit(book):
        book["Shortlist"].delete_rows(2, 50)
        for row, pair in enumerate(((r.number, model.name) for r in buying.queue for model in r.kind.models), 2):
            book["Shortlist"][f"A{row}"], book["Shortlist"][f"B{row}"] = pair

    with pytest.raises(AssertionError, match="The shortlist is mostly right"):
        work.failures(edit)


def test_a_record_that_strays_from_the_orders_fails(work):
    def edit(book):
        orders = book["Orders"]
        orders["A2"], orders["A4"] = orders["A4"].value, orders["A2"].value
        orders["E3"] = orders["E3"].value + 0.01
        orders["F5"] = f"={orders['D5'].value}*{orders['E5'].value}"

    assert work.failures(edit).keys() == {
        "Each product stands against its requisition",
        "Each row has its shop and the price paid",
        "Cost is a formula for Quantity times Price",
    }


@pytest.mark.parametrize(
    ("text", "label"),
    [("rq 4821", "RQ-4821"), ("RQ4821 (2 lots)", "RQ-4821"), ("RQ-4821 or 4822", None), ("RQ-4821, K24", None)],
)
def test_a_cell_gives_one_label_or_none(text, label):
    assert Labels(["RQ-4821", "K24"]).given_by(text) == label


@pytest.mark.parametrize("instance", [1, 2, 3])
@pytest.mark.parametrize("level", [1, 2, 4, 6])
def test_the_recall_bites_and_what_moves_later_leaves_the_first_orders_right(instance, level):
    for seed in range(6):
        buying = data.make(purchasing.world(instance, seed, level))
        market, due = buying.market, [*buying.first, *buying.second]
        assert buying.second
        assert all(each in [choice.requisition for choice in buying.first] for each in buying.undecided)
        assert replace(market, recalled=None).allocate(buying.queue[:1], inf, [])[0] != buying.first[0]
        assert market.allocate(buying.queue, buying.budget, [MIDWAY, LATE]) == buying.first
        assert sum(each.cost for each in due) <= buying.funds([LATE])
        stock = Counter({code: market.offer(buying.listings[code][1], [MIDWAY, LATE]).stock for code in packs(due)})
        assert packs(due) <= stock


@pytest.mark.parametrize("instance", [1, 2, 3])
def test_no_product_has_the_name_of_one_that_is_for_other_equipment(instance):
    world = purchasing.world(instance, 0, 4)
    categories = defaultdict(set)
    for shop in sites.make(world, data.make(world)).shops.values():
        for product in shop.products:
            categories[product.name].add(product.category)
    assert {len(each) for each in categories.values()} == {1}
