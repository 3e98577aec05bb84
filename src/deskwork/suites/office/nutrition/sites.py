"""A recipe magazine, a nutrient table, a food maker and a health office."""

from collections.abc import Iterator
from functools import partial

from deskwork.suites.common.food import FOODS, Food, recipe_link, recipe_page
from deskwork.suites.office.nutrition.data import READERS, UNITS, Correction, Figures, Ingredient, Nutrition, Rise
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Bullets,
    Card,
    Cards,
    Facts,
    Figure,
    Frame,
    Heading,
    Lazy,
    Link,
    Popup,
    Prose,
    Shadow,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pictures.dishes import NutritionLabel
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_CORRECTIONS = Link("Corrections", "/corrections")
_ANNOUNCEMENTS = Link("Announcements", "/announcements")
_RISE = Link("Outcome of the autumn review", "/announcements/autumn-review")


class Web:
    def __init__(self, d: Nutrition) -> None:
        self._d = d
        self.magazine = Publication(
            host="ladle.example",
            name="Ladle",
            theme="magazine",
            write=lambda: _magazine(d),
            menu=[Link("Recipes", "/"), _CORRECTIONS, Link("Meal planner", "/planner")],
            tagline="Supper, sorted.",
            accent="#a8431c",
            dead_links=["/planner"],
        )
        self.table = Publication(
            host="nutritable.example",
            name="NutriTable",
            theme="database",
            write=lambda: _table(d),
            menu=[Link("All foods", "/")],
            accent="#1d6b55",
        )
        self.maker = Publication(
            host=f"{slug(d.brand)}.example",
            name=d.brand,
            theme="corporate",
            write=lambda: _maker(d),
            tagline="Good things in small tubs.",
            accent="#6a3d8f",
            cookie_banner=True,
        )
        self.office = Publication(
            host="dietoffice.example",
            name="Diet Office",
            theme="civic",
            write=lambda: _office(d),
            menu=[Link("Daily values", "/"), _ANNOUNCEMENTS],
        )
        self.search = SearchEngine([self.magazine, self.table, self.maker, self.office])
        self.recipe_url = self.magazine.url(recipe_link(d.wishes.title, d.cook).to)
        self.daily_url = self.office.url(_values(d.wishes.readers).to)

    def sources(self, ingredient: Ingredient) -> list[str]:
        """The addresses that give its figures."""
        if ingredient is self._d.ingredients[-1]:
            return [self.maker.url("/products/original"), self.maker.url(_label(self._d, self._d.label).path)]
        return [self.table.url(_entry(ingredient.food).to)]

    def leads(self) -> list[Lead]:
        d, wishes = self._d, self._d.wishes
        recipe, values = f"{wishes.title} {d.cook.name}", f"Diet Office daily values {wishes.readers}"
        *plain, branded = d.ingredients
        product, label = self.sources(branded)
        lines, photo = [each.printed for each in d.ingredients], self.magazine.url(d.photo.path)
        return [
            Lead(self.recipe_url, lines, query=recipe, pictures=[photo]),
            Lead(self.magazine.url(_issue("November 2026").to), [_correction(d, d.corrected)], query=recipe),
            Lead(self.magazine.url(_issue("January 2027").to), [_retraction(d)], query=recipe),
            *(
                Lead(
                    self.sources(each)[0],
                    [*_stated(each.figures, wishes.nutrients), f"{d.entries[each.food.word].cup} g"],
                    query=f"NutriTable {each.food.name}",
                )
                for each in plain
            ),
            Lead(product, [f"{d.tub} g"], query=f"{d.brand} {branded.food.name}", pictures=[label]),
            Lead(self.daily_url, _stated(d.published(wishes.readers), wishes.nutrients), query=values),
            Lead(self.office.url(_RISE.to), [_raised(d.rise, wishes.readers, "1 January 2027")], query=values),
        ]


def _rows(figures: Figures) -> list[tuple[str, str]]:
    return [(name, f"{figures[name]:g} {unit}") for name, unit in UNITS.items()]


def _stated(figures: Figures, nutrients: list[str]) -> list[str]:
    return [amount for name, amount in _rows(figures) if name in nutrients]


def _issue(month: str) -> Link:
    return Link(f"Corrections, {month}", f"{_CORRECTIONS.to}/{slug(month)}")


def _correction(d: Nutrition, slip: Correction) -> str:
    return f"{d.wishes.title} by {d.cook.name} needs {slip.grams - slip.printed} g more {slip.food.name} than we said."


def _retraction(d: Nutrition) -> str:
    return (
        f"In November we changed the amount of {d.retracted.food.name} in {d.wishes.title} by {d.cook.name}. "
        "We had misread the cook's note, and that amount was right the first time."
    )


def _magazine(d: Nutrition) -> Iterator[Page]:
    title, foods = d.wishes.title, [each.food for each in d.ingredients]
    steps = [
        f"Rinse the {foods[0].name} and simmer in plenty of water until tender.",
        "Chop what needs chopping, and cook it gently in a wide pan.",
        f"Bring everything together with the {foods[4].name}, and season.",
    ]
    extras = ["Water, salt and pepper", f"Optional, to serve: 40 g {d.garnish.name}"]
    cards = [Card(recipe_link(title, d.rival), d.rival.name, d.rival_photo)]
    cards += [Card(recipe_link(title, d.cook), d.cook.name, d.photo)]
    yield Page("/", "Recipes", "What our cooks are making.", [Cards(cards)])
    theirs = [f"{300 - 35 * at} g {each.name}" for at, each in enumerate(foods)]
    praise = Prose(f"Our most cooked {title.lower()}. {d.cook.name} has a version too, but I like mine richer.")
    yield recipe_page(title, d.rival, d.rival_photo, [("Serves", "3")], [*theirs, *extras], steps, praise)
    facts = [("Serves", str(d.serves)), ("Issue", "October 2026")]
    yield recipe_page(
        *(title, d.cook, d.photo, facts, [*(x.printed for x in d.ingredients), *extras], steps),
        Popup("Hungry for more?", "Get a recipe from us every Friday."),
    )
    slips = [
        f"Our {each.word} fritters need {150 + 10 * at} g of {each.name}." for at, each in enumerate(FOODS.values())
    ]
    ours = sorted(_correction(d, each) for each in (d.corrected, d.retracted))
    issues = {
        "February 2027": slips[:2],
        "January 2027": [slips[2], _retraction(d), slips[3]],
        "December 2026": [f"{title} by {d.rival.name} needs 90 g less {foods[1].name} than we said.", slips[4]],
        "November 2026": [slips[5], ours[0], slips[6], ours[1]],
        "October 2026": slips[7:9],
    }
    yield Page(_CORRECTIONS.to, "Corrections", "Where we slipped up.", [Bullets([_issue(each) for each in issues])])
    for month, said in issues.items():
        blocks = [Prose("Amounts are for the whole recipe."), Bullets(said)]
        yield Page(_issue(month).to, _issue(month).text, "What we put right that month.", blocks)


def _entry(food: Food, kind: str = "") -> Link:
    plain = food.name.split()[-1]
    if kind == "cooked":
        return Link(f"{plain.capitalize()}, cooked", f"/foods/{slug(plain)}-cooked")
    if kind == "archived":
        return Link(f"{food.name.capitalize()}: nutrients", f"/6/foods/{slug(food.name)}")
    return Link(food.name.capitalize(), f"/foods/{slug(food.name)}")


def _table(d: Nutrition) -> Iterator[Page]:
    links = [_entry(each, kind) for each in FOODS.values() for kind in ("", "cooked")]
    first = Page("/", "All foods", "The seventh edition of the nutrient table.")
    yield from paginate(first, sorted(links, key=lambda link: link.text), 14, Bullets)
    for entry in d.entries.values():
        now, cooked = _entry(entry.food), _entry(entry.food, "cooked")
        for link, figures, cup, opening in (
            (_entry(entry.food, "archived"), entry.archived, entry.cup + 22, Prose("Sixth edition, 2016.")),
            (
                now,
                entry.figures,
                entry.cup,
                Prose("Seventh edition, 2025. Weighed before cooking; compare ", cooked, "."),
            ),
            (
                cooked,
                entry.cooked,
                entry.cup - 19,
                Prose("Seventh edition, 2025. Weighed after cooking; compare ", now, "."),
            ),
        ):
            measures = Facts([("1 cup", f"{cup} g"), ("1 tablespoon", f"{cup / 16:.1f} g")])
            blocks = [opening, Table(["Nutrient", "In 100 g"], _rows(figures)), Heading("Measures"), Shadow([measures])]
            if link is now:
                blocks.append(Prose(Link("Earlier figures", _entry(entry.food, "archived").to)))
            yield Page(link.to, link.text, "Nutrients and household measures.", blocks)


def _label(d: Nutrition, figures: Figures) -> NutritionLabel:
    colour = "#6a3d8f" if figures is d.label else "#8f8a7c"
    return NutritionLabel(f"Per {d.serving} g serving", tuple(_rows(figures)), colour)


def _maker(d: Nutrition) -> Iterator[Page]:
    name = f"{d.brand} {d.ingredients[-1].food.name}"
    now, light = Link(name, "/products/original"), Link(f"{name}, light", "/products/light")
    old = Link(f"{name}: nutrition label", "/products/tin")
    cards = [Card(now), Card(light), Card(old, "From the archive")]
    yield Page("/", "Our range", f"Everything that {d.brand} makes.", [Cards(cards)])
    halved = {key: round(each / 2, 1) for key, each in d.label.items()}
    pages = [
        (old, d.old_label, Prose(f"Our 2019 recipe, in a tin of {d.tub + 100} g.")),
        (now, d.label, Prose(f"The original, in its {d.tub} g tub. Recipes that just say our name mean this one.")),
        (light, halved, Prose(f"A {d.tub - 60} g tub, and half as rich as ", now, ".")),
    ]
    for link, figures, opening in pages:
        label = Figure(_label(d, figures), "The label on the pack")
        yield Page(link.to, link.text, "What is in the pack.", [opening, label, Prose("Keep cool once opened.")])


def _values(readers: str, old: bool = False) -> Link:
    if old:
        return Link(f"Daily values for {readers}", f"/archive/{slug(readers)}")
    return Link(f"What {readers} need each day", f"/guidance/{slug(readers)}")


def _raised(rise: Rise, readers: str, day: str) -> str:
    amount = f"{rise.by:g} {UNITS[rise.nutrient]}"
    return f"From {day}, the daily value of {rise.nutrient} for {readers} is {amount} higher than we published in 2025."


def _announcements(d: Nutrition) -> Iterator[Page]:
    readers = d.wishes.readers
    others = READERS[READERS.index(readers) - 1]
    coming = _raised(d.coming_rise, readers, "1 September 2027")
    items = [
        ("8 February 2027", Link("Outcome of the winter review", "/announcements/winter-review"), coming),
        ("18 January 2027", Link("Leaflets in large print", "/announcements/leaflets"), "Ask at any clinic for one."),
        ("7 December 2026", Link("Salt in bread", "/announcements/salt"), "Bakers have agreed to use less."),
        ("9 November 2026", _RISE, _raised(d.rise, readers, "1 January 2027")),
        (
            "10 August 2026",
            Link("Outcome of the summer review", "/announcements/summer-review"),
            f"We looked again at the daily values for {others}, and found no reason to change them.",
        ),
    ]
    first = Page(_ANNOUNCEMENTS.to, _ANNOUNCEMENTS.text, "News from the Diet Office.")
    yield from paginate(first, [item[:2] for item in items], 3, partial(Table, ["Posted", "Announcement"]))
    for day, link, text in items:
        yield Page(link.to, link.text, "An announcement.", [Prose(f"Posted on {day}."), Prose(text)])


def _office(d: Nutrition) -> Iterator[Page]:
    yield Page("/", "Daily values", "Guidance for each group.", [Bullets([_values(who) for who in READERS])])
    yield from _announcements(d)
    for who in READERS:
        old, now, head = _values(who, old=True), _values(who), ["Nutrient", "Daily value"]
        dated = Prose("Published in May 2014.")
        yield Page(old.to, old.text, "A table of daily values.", [dated, Table(head, _rows(d.old_daily[who]))])
        rows = _rows(d.published(who))
        blocks = [
            Prose(f"Our daily values for {who}, published in April 2025."),
            Frame([Table(head, rows[:3])], "Macronutrients", f"{now.to}/macronutrients"),
            Heading("Minerals and vitamins"),
            Lazy([Table(head, rows[3:])]),
            Prose(Link("Earlier guidance", old.to)),
        ]
        yield Page(now.to, now.text, "Guidance on nutrients.", blocks)
