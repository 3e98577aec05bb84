"""A family's recipe card, tips that were put to the test, and a magazine's recipes, with their near misses."""

from dataclasses import dataclass, replace

from deskwork.checks.values import Stems
from deskwork.suites.common import food
from deskwork.suites.common.food import FOODS, Food
from deskwork.suites.office import names
from deskwork.suites.office.names import Person
from deskwork.tasks.family import World
from deskwork.web.sites.pictures.dishes import CLOTHS, Dish, RecipeCard

PREPARATION = 10
SERVES = 4
TODAY = "1 March 2027"
STAINED, CORRECTED = 1, 3
"""Which of the card's ingredients, from 0."""

_VEGETABLES = names.listed("spinach, kale, broccoli, carrot, tomato, mushroom, squash, leek, beetroot")
_STYLES = names.listed("Smoky, Golden, Harvest, Midweek, Fireside, Peppery, Garden, Rustic, Velvet, Market, Spiced")
_PASTES = names.listed("ember paste, meadow paste, saffron paste, harbour paste")
_TIPS = (
    ("vinegar*", "Stir in a spoonful of cider vinegar just before serving"),
    ("bay", "Cook it with two bay leaves, and fish them out at the end"),
    ("rind*", "Drop in an old cheese rind while it cooks"),
    ("bicarb*", "Add a pinch of bicarbonate of soda to the water"),
    ("nutmeg*", "Grate a little nutmeg over each helping"),
    ("zest*", "Finish it with the zest of half a lemon"),
    ("seaweed*", "Simmer it with a strip of dried seaweed"),
    ("honey*", "Round it off with a teaspoon of honey"),
    ("cocoa*", "Deepen the flavour with a pinch of cocoa"),
)


@dataclass(frozen=True)
class Wishes:
    occasion: str
    main: str
    kind: str
    minutes: int
    allergen: str
    quickest_first: bool


WISHES = (
    Wishes("I am turning my grandmother's recipes into a book.", "lentil", "soup", 45, "sesame", True),
    Wishes("Our allotment society is printing a cookbook.", "barley", "stew", 60, "celery", False),
    Wishes("My nephew needs a few recipes to take to college.", "rice", "pilaf", 35, "peanuts", True),
    Wishes("The school fair is selling a family cookbook.", "chickpea", "bake", 50, "mustard", False),
    Wishes("I am making a recipe book for a wedding present.", "quinoa", "hash", 40, "soya", True),
)


@dataclass(frozen=True)
class Recipe:
    title: str
    cook: Person
    amounts: tuple[tuple[int, Food], ...]
    """In grams. The main ingredient is first."""
    paste: str
    steps: tuple[str, ...]
    cooking: int
    resting: int
    photo: Dish
    serves: int = SERVES

    @property
    def minutes(self) -> int:
        return PREPARATION + self.cooking + self.resting


@dataclass(frozen=True)
class Tip:
    number: int
    stem: str
    advice: str
    dish: str
    verdict: str
    """`confirmed`, `failed`, or `overturned` by a second test."""
    retest: int | None = None
    """The number of that second trial, if there was one."""

    @property
    def value(self) -> Stems:
        return Stems(self.stem)


@dataclass(frozen=True)
class RecipeBook:
    wishes: Wishes
    own: Recipe
    """The card's, as it should be typed."""
    card: RecipeCard
    uncorrected: Recipe
    """As it was first written on the card."""
    original: Recipe
    """As the magazine has it, for another number of people."""
    namesake: Recipe
    recipes: tuple[Recipe, ...]
    brand: str
    unsafe: tuple[str, ...]
    """The pastes with the allergen. The guide has it only in the second, some of which now goes into the first."""
    changing: str
    """A paste that the second will go into, but not yet."""
    pastes: tuple[str, ...]
    tips: tuple[Tip, ...]

    def is_related(self, recipe: Recipe) -> bool:
        return recipe.amounts[0][1].word == self.wishes.main

    def is_quick(self, recipe: Recipe) -> bool:
        return recipe.minutes <= self.wishes.minutes

    def is_safe(self, recipe: Recipe) -> bool:
        return recipe.paste not in self.unsafe

    @property
    def eligible(self) -> list[Recipe]:
        fit = [each for each in self.recipes if self.is_related(each) and self.is_quick(each) and self.is_safe(each)]
        return sorted(fit, key=lambda each: each.minutes, reverse=not self.wishes.quickest_first)

    @property
    def good_tips(self) -> list[Tip]:
        return [tip for tip in self.tips if tip.dish == self.own.title and tip.verdict == "confirmed"]

    def lines(self, recipe: Recipe) -> list[str]:
        paste = [f"2 tbsp {self.brand} {recipe.paste}"] if recipe.paste else []
        return [*(f"{grams} g {each.name}" for grams, each in recipe.amounts), *paste]


def make(world: World) -> RecipeBook:
    wishes = WISHES[world.instance - 1]
    maker, *cooks = names.people(world, 14)
    pastes, limit = world.sample(_PASTES, 4), wishes.minutes

    def recipe(style: str, main: str, kind: str, paste: str, minutes: int, resting: int = 0) -> Recipe:
        foods = [FOODS[word] for word in (main, *world.sample(_VEGETABLES, 3 if paste else 4))]
        amounts = tuple(zip(world.sample(range(100, 400, 10), len(foods)), foods, strict=True))
        cooking, (grain, first, second, *rest) = minutes - PREPARATION - resting, (x.name.split()[-1] for x in foods)
        start = world.randint(3, 6)
        steps = (
            f"{world.choice(('Soften', 'Brown', 'Sweat'))} the {first} and {second} in a pan for {start} minutes.",
            f"Add the {grain}, cover with water and cook for {cooking - start} minutes.",
            f"Fold in the {' and '.join([*rest, *['paste'] * bool(paste)])}, then season to taste.",
        )
        photo = food.photo(kind, foods, world.choice(CLOTHS))
        return Recipe(f"{style} {main} {kind}", cooks.pop(), amounts, paste, steps, cooking, resting, photo)

    original = recipe("Sunday", wishes.main, wishes.kind, "", world.randint(13, 17) * 5)
    changed = list(original.amounts)
    spare = world.sample([n for n in range(100, 400, 10) if n not in {grams for grams, _ in changed}], 6)
    changed[CORRECTED] = spare.pop(), changed[CORRECTED][1]
    cloths = world.sample([each for each in CLOTHS if each != original.photo.cloth], 2)
    frying = world.randint(7, 12)
    steps = (
        f"Melt some butter and fry all the vegetables for {frying} minutes.",
        f"Tip in the {original.amounts[0][1].name.split()[-1]} with enough hot stock to cover.",
        f"Leave on a low heat for {original.cooking - frying} minutes, stirring now and then.",
    )
    own = replace(original, amounts=tuple(changed), steps=steps, photo=replace(original.photo, cloth=cloths[0]))
    theirs = tuple(zip(spare, (each for _, each in original.amounts), strict=True))
    serves = world.choice((SERVES // 2, SERVES * 2))
    printed = replace(original, serves=serves, amounts=tuple((n * serves // SERVES, x) for n, x in original.amounts))
    namesake = replace(original, cook=cooks.pop(), amounts=theirs, photo=replace(original.photo, cloth=cloths[1]))
    written = tuple(("" if at == STAINED else f"{n} g", each.name) for at, (n, each) in enumerate(original.amounts))
    note = f"Serves {SERVES}. After {own.cook.name} in Ladle. Takes {own.minutes} minutes in all."
    card = RecipeCard(own.title, note, written, (CORRECTED, f"{changed[CORRECTED][0]} g"), steps, own.photo)

    other = world.choice([each.main for each in WISHES if each is not wishes])
    # Paste, total minutes and resting. Three will do; then three with the allergen, and three that take too long.
    fit = zip(world.sample((2, 2, 3), 3), (limit, limit - 5, limit - 15), (10, 0, 0), strict=True)
    plans = [*fit, (0, limit - 10, 0), (0, limit - 5, 0), (1, limit - 15, 0)]
    plans += [(2, limit + 15, 0), (3, limit + 10, 25), (2, limit + 20, 30), (3, limit - 5, 0)]
    recipes = [
        recipe(style, wishes.main if at < 9 else other, world.choice(list(food.VESSELS)), pastes[paste], *times)
        for at, (style, (paste, *times)) in enumerate(zip(world.sample(_STYLES, 10), plans, strict=True))
    ]
    verdicts = ["confirmed"] * 2 + ["overturned"] * 2 + ["failed"] * 2 + ["confirmed"] * 3
    dishes = [own.title] * 6 + [f"Sunday {other} {wishes.kind}", f"Monday {wishes.main} {wishes.kind}", "Rye bread"]
    retests = dict(zip((1, 2, 3, 6), world.sample(range(800, 990), 4), strict=True))
    trials = zip(world.sample(range(401, 800), 9), world.sample(_TIPS, 9), dishes, verdicts, strict=True)
    tips = [Tip(n, *tip, dish, verdict, retests.get(at)) for at, (n, tip, dish, verdict) in enumerate(trials)]
    return RecipeBook(
        wishes=wishes,
        own=own,
        card=card,
        uncorrected=original,
        original=printed,
        namesake=namesake,
        recipes=tuple(world.sample(recipes, len(recipes))),
        brand=f"{maker.last}'s",
        unsafe=tuple(pastes[:2]),
        changing=pastes[2],
        pastes=_PASTES,
        tips=tuple(sorted(tips, key=lambda tip: -tip.number)),
    )
