"""A recipe, what its ingredients hold, and the daily values, each with its near misses."""

from dataclasses import dataclass

from deskwork.suites.common import food
from deskwork.suites.common.food import FOODS, Food
from deskwork.suites.office import names
from deskwork.suites.office.names import Person
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.dishes import CLOTHS, Dish

Figures = dict[str, float]
"""By nutrient."""

UNITS = {"Protein": "g", "Fat": "g", "Fibre": "g", "Calcium": "mg", "Iron": "mg", "Potassium": "mg"}
UNITS |= {"Vitamin C": "mg", "Folate": "mcg"}
READERS = ("children", "teenagers", "adults", "people over 65", "pregnant women")
OUNCE = 28.35
TODAY = "1 March 2027"

_DAILY = (55, 70, 28, 900, 13, 3200, 75, 330)
_PER_100_G = {
    "lentil": (24, 2.2, 11, 48, 7.4, 670, 1.7, 204),
    "chickpea": (20, 6, 12, 57, 4.3, 720, 4, 550),
    "rice": (7.5, 3.2, 3.6, 12, 1.3, 250, 0.4, 23),
    "quinoa": (14, 6.1, 7, 47, 4.6, 560, 0.6, 184),
    "barley": (9.9, 1.2, 15, 29, 2.5, 280, 0.3, 23),
    "spinach": (2.9, 0.5, 2.2, 99, 2.7, 560, 28, 194),
    "kale": (2.9, 1.5, 4.1, 250, 1.6, 350, 93, 62),
    "broccoli": (2.8, 0.5, 2.6, 47, 0.8, 320, 89, 63),
    "carrot": (0.9, 0.3, 2.8, 33, 0.4, 320, 5.9, 19),
    "tomato": (0.9, 0.3, 1.2, 10, 0.4, 240, 14, 15),
    "mushroom": (3.1, 0.4, 1, 4, 0.5, 320, 2.1, 17),
    "squash": (1, 0.2, 2, 48, 0.7, 350, 21, 27),
    "leek": (1.5, 0.3, 1.8, 59, 2.1, 180, 12, 64),
    "beetroot": (1.6, 0.2, 2.8, 16, 0.8, 325, 4.9, 109),
    "almond": (21, 50, 12, 270, 3.7, 730, 0.3, 44),
    "walnut": (15, 62, 6.7, 98, 2.9, 440, 1.3, 98),
    "feta": (14, 21, 0.4, 490, 0.7, 62, 0.4, 32),
    "tofu": (16, 8.7, 2.3, 480, 2.7, 240, 0.4, 29),
    "coconut": (3.6, 33, 2.2, 11, 2.3, 325, 2.8, 23),
    "tahini": (17, 53, 9.3, 420, 8.9, 410, 0.5, 98),
}


@dataclass(frozen=True)
class Wishes:
    occasion: str
    domain: str
    title: str
    words: str
    """The foods: by the cup, by the ounce, two by the gram, branded, and an optional garnish."""
    portions: int
    readers: str
    groups: dict[str, tuple[str, ...]]
    percent: int

    @property
    def nutrients(self) -> list[str]:
        return [name for group in self.groups.values() for name in group]


def _groups(macros: str, minerals: str, vitamins: str = "") -> dict[str, tuple[str, ...]]:
    groups = {"Macronutrients": macros, "Minerals": minerals, "Vitamins": vitamins}
    return {label: names.listed(members) for label, members in groups.items() if members}


_VITAMINS = "Vitamin C, Folate"
WISHES = (
    Wishes(
        *("I am checking my weekday dinners.", "nutrition", "Lentil and spinach curry"),
        *("lentil spinach tomato carrot coconut almond", 1, "adults"),
        *(_groups("Protein, Fibre", "Calcium, Iron", _VITAMINS), 15),
    ),
    Wishes(
        *("I plan the meals at a care home.", "health", "Barley and leek stew"),
        *("barley leek mushroom kale tofu walnut", 1, "people over 65"),
        *(_groups("Protein, Fat, Fibre", "Calcium, Iron, Potassium"), 10),
    ),
    Wishes(
        *("My son, a swimmer, eats double helpings.", "sport", "Quinoa and broccoli salad"),
        *("quinoa broccoli beetroot almond feta tomato", 2, "teenagers"),
        *(_groups("Protein, Fat", "Iron, Potassium", _VITAMINS), 25),
    ),
    Wishes(
        *("I am a midwife writing a meal leaflet.", "health", "Chickpea and squash bake"),
        *("chickpea squash spinach leek tahini feta", 1, "pregnant women"),
        *(_groups("Fat, Fibre", "Calcium, Iron", _VITAMINS), 12),
    ),
    Wishes(
        *("My daughter has this for both lunch and supper.", "nutrition", "Mushroom and rice pilaf"),
        *("rice mushroom kale walnut tofu carrot", 2, "children"),
        *(_groups("Protein, Fibre", "Calcium, Potassium", _VITAMINS), 30),
    ),
)


@dataclass(frozen=True)
class Entry:
    """A food in the nutrient table."""

    food: Food
    figures: Figures
    """In 100 g, as the recipe asks for it."""
    archived: Figures
    cooked: Figures
    cup: int
    """Its weight in grams."""


@dataclass(frozen=True)
class Ingredient:
    food: Food
    printed: str
    """Its line in the recipe."""
    grams: float
    """In the portions that are asked about."""
    figures: Figures
    """In 100 g."""


@dataclass(frozen=True)
class Correction:
    """What the magazine later said of an amount in the whole recipe."""

    food: Food
    printed: int
    grams: int


@dataclass(frozen=True)
class Rise:
    """An amendment to a daily value."""

    nutrient: str
    by: float


@dataclass(frozen=True)
class Nutrition:
    wishes: Wishes
    cook: Person
    rival: Person
    """Who has a recipe of the same name."""
    photo: Dish
    rival_photo: Dish
    serves: int
    ingredients: tuple[Ingredient, ...]
    garnish: Food
    corrected: Correction
    retracted: Correction
    brand: str
    tub: int
    """The grams in one."""
    serving: int
    label: Figures
    """In one serving of the branded food."""
    old_label: Figures
    entries: dict[str, Entry]
    daily: dict[str, Figures]
    """Those in force."""
    old_daily: dict[str, Figures]
    rise: Rise
    """Made since the readers' page was published."""
    coming_rise: Rise

    def published(self, readers: str) -> Figures:
        """The daily values on their page."""
        values, name = self.daily[readers], self.rise.nutrient
        return values | {name: round(values[name] - self.rise.by, 1)} if readers == self.wishes.readers else values


def make(world: World) -> Nutrition:
    wishes = WISHES[world.instance - 1]
    *foods, garnish = (FOODS[word] for word in wishes.words.split())

    def near(figures: Figures, low: float, high: float) -> Figures:
        return {name: _rounded(amount * world.uniform(low, high)) for name, amount in figures.items()}

    def entry(word: str) -> Entry:
        figures = near(dict(zip(UNITS, _PER_100_G[word], strict=True)), 0.85, 1.15)
        cup = world.randint(165, 205) if word == foods[0].word else world.randint(60, 150)
        return Entry(FOODS[word], figures, near(figures, 1.15, 1.35), near(figures, 0.35, 0.7), cup)

    entries = {word: entry(word) for word in FOODS}
    cook, rival, maker = names.people(world, 3)
    brand, serves, serving = f"{maker.last}'s", world.choice((4, 5, 6)), world.choice((30, 40, 60))
    label = near(entries[foods[4].word].figures, 1.2 * serving / 100, 1.4 * serving / 100)
    cups, ounces, tub = world.choice((1.5, 2, 2.5)), world.randint(9, 16), world.randrange(260, 500, 20)
    weighed = dict(zip(foods[2:4], world.sample(range(120, 220, 10), 2), strict=True))
    corrected, retracted = (
        Correction(each, weighed[each], weighed[each] + world.randrange(100, 200, 10))
        for each in world.sample(foods[2:4], 2)
    )
    amounts = (
        (f"{cups:g} cups".replace(".5", "½"), cups * entries[foods[0].word].cup),
        (f"{ounces} oz", ounces * OUNCE),
        *((f"{grams} g", corrected.grams if each == corrected.food else grams) for each, grams in weighed.items()),
        (f"Half a tub of {brand}", tub / 2),
    )
    figures = [*(entries[each.word].figures for each in foods[:4]), {k: v * 100 / serving for k, v in label.items()}]
    ingredients = tuple(
        Ingredient(each, f"{amount} {each.name}", grams * wishes.portions / serves, held)
        for each, (amount, grams), held in zip(foods, amounts, figures, strict=True)
    )
    usual: Figures = dict(zip(UNITS, _DAILY, strict=True))
    scales = dict(zip(READERS, (0.6, 1.1, 1, 0.88, 1.25), strict=True))
    daily = {who: near(usual, scale * 0.96, scale * 1.04) for who, scale in scales.items()}
    photos = [food.photo(wishes.title.split()[-1], foods, cloth) for cloth in world.sample(CLOTHS, 2)]
    rise, coming = (Rise(x, _rounded(daily[wishes.readers][x] * 0.15)) for x in world.sample(wishes.nutrients, 2))
    return Nutrition(
        *(wishes, cook, rival, photos[0], photos[1], serves, ingredients, garnish, corrected, retracted),
        *(brand, tub, serving, label),
        old_label=near(label, 0.6, 0.8),
        entries=entries,
        daily=daily,
        old_daily={who: near(values, 0.7, 0.8) for who, values in daily.items()},
        rise=rise,
        coming_rise=coming,
    )


def _rounded(amount: float) -> float:
    return round(amount) if amount >= 20 else max(0.1, round(amount, 1))
