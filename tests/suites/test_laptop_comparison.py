"""office/laptop-comparison: one right answer at any seed, and real decks with one mistake at a time."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import failing

from deskwork.checks.colours import alike
from deskwork.suites.office.laptop_comparison import data, laptop_comparison, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.slides import Slides


def world(instance, seed=0):
    return data.make(World(laptop_comparison.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_three_laptops_suit_and_none_ties(instance, seed):
    advice = world(instance, seed)
    suitable, thrifty = advice.suitable, advice.students[-1]
    assert len(suitable) == 3
    assert sum(map(advice.old_rules.allow, advice.stock)) == 6
    assert sum(map(advice.handbook.allow, advice.stock)) == 4
    assert sum(advice.handbook.allow(one) for one in advice.stock if not one.folds) == 3
    assert sum(one.folds for one in suitable) == 1
    assert all(one.price * 100 == one.list_price * (100 - one.percent_off) for one in advice.stock)
    assert all(len(set(map(goal, suitable))) == 3 for goal in data.GOALS.values())
    assert len({round(one.kilos, 1) for one in suitable}) == 3
    assert sum(one.price <= thrifty.budget for one in suitable) == 2
    assert advice.best_for(thrifty) != advice.best_for(replace(thrifty, budget=None))
    assert sum(one.first_hours != one.hours for one in suitable) == 1
    for other in ("FFFFFF", advice.old_brand.background, advice.sports_brand.background):
        assert not alike(advice.brand.background, other)
    assert not any(alike(advice.brand.primary, each.primary) for each in (advice.old_brand, advice.sports_brand))


ADVICE = world(1)
WEB, SUITABLE, THRIFTY = sites.Web(ADVICE), ADVICE.suitable, ADVICE.students[-1]


def deck(laptops=SUITABLE, rows=SUITABLE, students=ADVICE.students, rules=ADVICE.rules, **changes):
    """Other units, LibreOffice's own colours, advice on cards, and addresses without their scheme."""
    brand = changes.get("brand", ADVICE.brand)
    slides = Slides(accent=brand.primary, paper=brand.background)
    slides.add(ADVICE.title.upper()).picture(changes.get("logo", ADVICE.brand.logo).png(), (700, 400, 200, 80))
    needs = [("Part", "At least"), ("RAM (GB)", str(rules.memory)), ("SSD (GB)", str(rules.storage))]
    needs[1:] = changes.get("needs", needs[1:])
    slides.add("Course requirements").table([*needs, (changes.get("bar", "Ruled-out chips"), rules.barred)])
    for one in reversed(laptops):
        slide = slides.add(f"Option: {one.name}")
        slide.picture(one.photo.png(), (500, 120, 400, 340), cover=True)
        sizes = changes.get("sizes", "{0.memory}GB RAM (you need {1.memory} GB), {0.storage}GB SSD")
        slide.text(sizes.format(one, ADVICE.rules), (48, 200, 400, 99))
    cells = [
        (
            one.model,
            str(one.price),
            f"{one.kilos * 1000:.0f} g",
            "{} h {} min".format(*divmod(round(one.hours * 60), 60)),
        )
        for one in rows
    ]
    standard = dict(zip(("A9DFA5", "FFEB84", "F4A09A"), changes.get("lights", LIGHTS), strict=True))
    fills = {place: standard[colour] for place, colour in solution.lights(rows).items()}
    head = ("Laptop", "Student price (£)", "Weight with charger", "Battery life")
    order = changes.get("columns", range(4))
    fills = {(row, order.index(column)): colour for (row, column), colour in fills.items()}
    slides.add("Comparison").table([[row[at] for at in order] for row in (head, *cells)], fills=fills, colour="000000")
    slide, reason = slides.add("Our recommendations"), changes.get("reason", "Just what you wanted")
    for at, student in enumerate(students):
        lines = [f"For {student.name}", ADVICE.best_for(student).name, f"{reason}, {student.name}!"]
        slide.shape((48 + 295 * at, 140, 275, 280), "FFFFFF", lines)
    urls = [changes.get("handbook", WEB.handbook_url), *map(WEB.review_url, SUITABLE)]
    slides.add("Sources").text([url.removeprefix("https://") for url in urls], size=16)
    return slides.saved()


LIGHTS = ("00A933", "FFFF00", "FF0000")
BARRED = next(one for one in ADVICE.stock if one.processor == ADVICE.rules.barred)
RIGHT = "Every {} entry is right".format
MINIMUMS, LABELS = {"The minimum memory and storage"}, "The figures in the {} are labelled".format
WRONG = {
    "the old logo": ({"logo": ADVICE.old_brand.logo}, {"Has the current logo in slide 1"}),
    "the old colours": (
        {"brand": ADVICE.old_brand},
        {"Every heading is in the primary colour", "Every slide has the background colour"},
    ),
    "last year's rules": ({"rules": replace(ADVICE.old_rules, barred=BARRED.processor)}, MINIMUMS),
    "the handbook as printed": ({"rules": ADVICE.handbook}, MINIMUMS),
    "notices that do not apply": ({"rules": ADVICE.higher}, MINIMUMS),
    "two processors": (
        {"rules": replace(ADVICE.rules, barred=f"{BARRED.processor} or {SUITABLE[0].processor}")},
        {"The processor that is ruled out"},
    ),
    "the barred processor required": ({"bar": "Processor needed"}, {"Has “Ruled out” in the Requirements slide"}),
    "minimums under each other's labels": (
        {"needs": [("Memory", f"{ADVICE.rules.storage} GB"), ("Storage", f"{ADVICE.rules.memory} GB")]},
        MINIMUMS,
    ),
    "sizes under each other's labels": (
        {"sizes": "Memory: {0.storage} GB, storage: {0.memory} GB"},
        {"Each laptop's memory and storage"},
    ),
    "sizes without labels": ({"sizes": "{0.memory} GB / {0.storage} GB"}, {LABELS("laptop slides")}),
    "columns in another order": (
        {"columns": (0, 3, 2, 1)},
        {"Has the columns Laptop, Price, Weight, Battery, in that order"},
    ),
    "last year's handbook": ({"handbook": WEB.old_handbook_url}, {"Lists the handbook"}),
    "a barred processor": ({"laptops": [*SUITABLE[:2], BARRED]}, {"The laptops meet the requirements"}),
    "a barred row": ({"rows": [*SUITABLE[:2], BARRED]}, {"Every Laptop qualifies, and none is repeated"}),
    "no discount": ({"rows": [replace(x, percent_off=0) for x in SUITABLE]}, {RIGHT("Price")}),
    "no charger": ({"rows": [replace(x, charger_grams=0) for x in SUITABLE]}, {RIGHT("Weight")}),
    "the first battery test": ({"rows": [replace(x, hours=x.first_hours) for x in SUITABLE]}, {RIGHT("Battery")}),
    "lights reversed": (
        {"lights": LIGHTS[::-1]},
        {f"{column} is filled by rank" for column in ("Price", "Weight", "Battery")},
    ),
    "no reasons": ({"reason": "Enjoy"}, {"The advice speaks of what each student wants"}),
    "over budget": (
        {"students": [*ADVICE.students[:2], replace(THRIFTY, budget=None)]},
        {f"The Recommendations slide gives “{ADVICE.best_for(THRIFTY).name}” for “{THRIFTY.name}”"},
    ),
}


def test_a_right_deck_in_another_style_passes(reader):
    assert failing(reader, laptop_comparison.make(1), deck()) == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_checks(reader, name):
    changes, checks = WRONG[name]
    found = failing(reader, laptop_comparison.make(1), deck(**changes))
    assert set(found) == checks, found
