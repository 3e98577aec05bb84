"""office/car-comparison: one right answer at any seed, and real decks with one mistake at a time."""

from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.decks import Plain
from support.grading import failing

from deskwork.suites.office.car_comparison import car_comparison, data, sites
from deskwork.tasks.family import World


def world(instance, seed=0):
    return data.make(World(car_comparison.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_each_figure_and_each_winner_is_beyond_doubt(instance, seed):
    cars = world(instance, seed)
    subject = cars.subject
    assert len({car.price for car in cars.models}) == 7
    assert sum(each.printed != each.measured for car in cars.shortlist for each in car.results) == 1
    assert (
        sorted((car.offer > 0, car.offer_holds) for car in cars.shortlist) == [(True, False)] * 2 + [(True, True)] * 2
    )
    assert len({(car.works, car.delivery) for car in cars.models}) == len({car.works for car in cars.shortlist}) == 4
    numbers = [figure for measure in subject.measures for figure in measure.scale]
    assert len(set(numbers)) == len(numbers)
    for at in range(3):
        assert len({car.results[at].measured for car in cars.models}) == 7
    for car in cars.models:
        assert [subject.equipment in adds for adds in car.adds] == [trim == car.trim for trim in range(3)]
        assert list(car.list_prices) == sorted(set(car.list_prices))
        assert [photo for photo in car.photos if photo.paint == subject.paint] == [car.photo]
        assert all(each.measured not in (each.claimed, each.older) for each in car.results)


@settings(max_examples=10)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_the_dealers_pages_add_up_to_each_price(instance, seed):
    cars = world(instance, seed)
    pages = sites.Web(cars).dealer.pages
    charges, offers = dict(pages["/terms"].blocks[1].rows), pages["/offers"].blocks[1].rows
    for car in cars.models:
        total = car.list_prices[car.trim] + int(charges[car.works][1:])
        for what, period, buyers in offers:
            last_day = datetime.strptime(period.partition(" to ")[2], "%d %B %Y").date()
            if car.name in what and buyers == "All buyers" and last_day >= cars.day:
                total -= int(what.split()[0][1:].replace(",", ""))
        assert total == car.price


CARS = world(1)
WEB, ORDER = sites.Web(CARS), CARS.ordered(CARS.shortlist)
FIRST = ORDER[0]
MISPRINTED = next(car for car in ORDER if any(each.printed != each.measured for each in car.results))


def deck(cars=ORDER, *, frame=(340, 112, 620, 428), winners=None, shortlist=WEB.shortlist_url, odd=FIRST, **changes):
    """Placeholders, a table with its units apart, a cropped photo on the right, and winners in sentences."""
    plain = Plain("Family Estates", shortlist.removeprefix("https://"))
    for car in cars:
        own = {"price": car.price, "figure": "measured", "photo": car.photo, "test": WEB.test_url(car)}
        own |= changes if car == odd else {}
        slide = plain.add(f"The {car.model}")
        rows = [
            (f"{each.measure.name} ({each.measure.unit})", str(getattr(each, own["figure"]))) for each in car.results
        ]
        if own.get("swapped"):
            rows[:2] = (rows[0][0], rows[1][1]), (rows[1][0], rows[0][1])
        slide.table([("Item", "Figure"), ("Cost (GBP)", str(own["price"])), *rows], (10, 130, 320, 250), 14)
        slide.picture(own["photo"].png(), frame, cover=True)
        slide.text(own["test"], (10, 500, 325, 30), 11)
    best = winners or [CARS.cheapest, *map(CARS.best, CARS.subject.measures)]
    praise = ("has the lowest overall price", "takes the most luggage", "is the most economical", "is the quietest")
    lines = [f"The {car.model} {words}." for car, words in zip(best, praise, strict=True)]
    plain.add("And the winners are…", [*lines, *changes.get("more", ())])
    return plain.saved()


PHOTO, RESULTS = (
    "Each photo shows the current model in red",
    "Car slide {} gives the boot space, fuel economy and cabin noise".format,
)
OTHER_TRIM = FIRST.list_prices[FIRST.trim - 1] + FIRST.delivery
RUNNER_UP = replace(CARS, shortlist=tuple(ORDER[1:])).cheapest
REDUCED, UNREDUCED = (next(car for car in ORDER if car.offer_holds == holds) for holds in (True, False))
PRICE, ONLY = "Car slide {} gives the price".format, "Lists the four categories, and no verdict or runner-up"
WRONG = {
    "an offer missed": ({"odd": REDUCED, "price": REDUCED.price + REDUCED.offer}, {PRICE(ORDER.index(REDUCED) + 1)}),
    "an offer that does not hold": (
        {"odd": UNREDUCED, "price": UNREDUCED.price - UNREDUCED.offer},
        {PRICE(ORDER.index(UNREDUCED) + 1)},
    ),
    "the car that stood in": (
        {"cars": CARS.ordered((*CARS.shortlist[1:], CARS.dropped[0]))},
        {"The cars are those now on the shortlist"},
    ),
    "a car twice": ({"cars": [*ORDER, ORDER[-1]]}, {"Has 6 slides"}),
    "a best buy": ({"more": [f"Best buy for us: {FIRST.name}"]}, {ONLY}),
    "a verdict in other words": ({"more": [f"We would buy the {FIRST.name}."]}, {ONLY}),
    "an overall verdict": ({"more": [f"Overall, buy the {FIRST.name}."]}, {ONLY}),
    "a verdict by the way": ({"more": [f"On balance, go for the {FIRST.name}."]}, {ONLY}),
    "a runner-up": ({"more": [f"Runner-up: {RUNNER_UP.name}"]}, {ONLY}),
    "the withdrawn car": (
        {"cars": CARS.ordered((*CARS.shortlist[:3], CARS.withdrawn))},
        {"The cars are those now on the shortlist"},
    ),
    "last year's list": ({"shortlist": WEB.last_years_url}, {"Cites the list"}),
    "dearest first": ({"cars": ORDER[::-1]}, {"The slides cheapest first"}),
    "no delivery charge": ({"price": FIRST.list_prices[FIRST.trim]}, {PRICE(1)}),
    "another version": ({"price": OTHER_TRIM}, {PRICE(1)}),
    "two prices": ({"price": f"{FIRST.price} or {OTHER_TRIM}"}, {PRICE(1)}),
    "two figures under each other's labels": ({"swapped": True}, {RESULTS(1)}),
    "the maker's claims": ({"figure": "claimed"}, {RESULTS(1)}),
    "the earlier model's results": ({"figure": "older"}, {RESULTS(1)}),
    "the misprint": ({"odd": MISPRINTED, "figure": "printed"}, {RESULTS(ORDER.index(MISPRINTED) + 1)}),
    "the earlier model's test": ({"test": WEB.test_url(FIRST, older=True)}, {"Each car slide cites its road test"}),
    "the earlier model's photo": ({"photo": FIRST.older_photo}, {PHOTO}),
    "another paint": ({"photo": next(each for each in FIRST.photos if each != FIRST.photo)}, {PHOTO}),
    "another car's photo": ({"photo": ORDER[1].photo}, {PHOTO}),
    "small photos": ({"frame": (380, 120, 540, 360)}, {"Each car's photo on 50% to 100% of the page"}),
    "a wrong winner": (
        {"winners": [RUNNER_UP, *map(CARS.best, CARS.subject.measures)]},
        {f"The winners' slide gives “{FIRST.name}” for “price”"},
    ),
}


def test_a_right_deck_in_another_style_passes(reader):
    assert failing(reader, car_comparison.make(1), deck()) == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_check(reader, name):
    changes, checks = WRONG[name]
    found = failing(reader, car_comparison.make(1), deck(**changes))
    assert set(found) == checks, found


@pytest.mark.parametrize(
    ("line", "between"),
    [("{figure}\n{label}", "\n"), ("{label}\n{figure}", "\n"), ("{figure} {label}", " · "), ("{label} {figure}", ", ")],
)
def test_a_label_may_come_before_or_after_its_figure(reader, line, between):
    plain = Plain("Family Estates", WEB.shortlist_url)
    for car in ORDER:
        said = [("price", f"£{car.price:,}"), *((x.measure.name, x.measure.shown(x.measured)) for x in car.results)]
        text = between.join(line.format(label=label, figure=figure) for label, figure in said)
        plain.add(car.name).text(text, (40, 130, 880, 380), 18)
    found = failing(reader, car_comparison.make(1), plain.saved())
    assert not {"The figures are labelled", PRICE(1), RESULTS(1), "Nothing goes against the sources"} & set(found)
