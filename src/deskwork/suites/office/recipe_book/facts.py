"""What is true of each recipe, and of the tips for the card's."""

from deskwork.checks.values import Duration, Number, Quantity, Text
from deskwork.suites.common.food import FOODS
from deskwork.suites.office.recipe_book.data import PREPARATION, WISHES, Recipe, RecipeBook
from deskwork.suites.office.recipe_book.sites import Web, allergens
from deskwork.web.sites.pictures.dishes import RecipeCard
from deskwork.world.facts import Attribute, Facts, Subject

_AMOUNTS = {
    food: Attribute(food.word, f"{food.word}*", says=f"{{subject}} needs {{value}} of {food.name}.")
    for food in FOODS.values()
}
_PASTE = Attribute("paste", says="{subject} needs {value} of paste.", unless="jar*")
_TOTAL = Attribute(
    "total time", "ready, take, takes, in all", says="{subject} takes {value} in all.", low="quick, fast", high="slow"
)
_PREPARATION = Attribute("preparation time", "prep, preparation, prepare")
_COOKING = Attribute("cooking time", "cooking, cook time, cooks in")
_RESTING = Attribute("resting time", "rest, rests, resting")
_SERVES = Attribute(
    "serves", "serving*, feeds, portions, people", says="{subject} serves {value}.", unless="doubl*, halv*, scal*, per"
)
_KEEPS = Attribute("days", "days; keep*, fridge", says="{subject} keeps for {value} days in the fridge.")
_AUTHOR = Attribute("author", "recipe by, after, credit*, created by", says="{subject} is by {value}.")
_NAMES = {"peanuts": "peanut*, nut, nuts", "soya": "soy, soya"}
_VERDICTS = "Proof Kitchen, taster*, trial*, tip*; fail*, overturn*, reject*, less, worse, untested, not, never"


def declare(d: RecipeBook, web: Web) -> Facts:
    """A subject for the card's recipe, and for each of the magazine's with another name."""
    facts = Facts()
    facts.given(_text_of(d.card))
    facts.silent_on("award*, prize*, voted, Michelin, best selling, most popular, cures, invented, originat*")
    facts.silent_on("can be frozen, freezes, freezer, low fat, low calorie, microwave")
    facts.also_called("recipe", "dish, dishes, meal*")
    card = _declare_recipe(facts, d.own)
    card.holds(f"{d.own.title} is made with butter.", "vegan, dairy free, no dairy", unless="oil, swap, instead, make")
    card.holds(f"{d.own.title} contains no {d.wishes.allergen}.", _words(d.wishes.allergen), unless="stock, other*")
    card.holds("Proof Kitchen tested these tips and recommends them.", _VERDICTS, unless="other*, left out, plain")
    for tip in d.good_tips:
        advice = f"{tip.advice}."
        card.has(Attribute(f"tip {tip.number}"), tip.value, says=advice, sources=web.trial_urls(tip))
        card.holds(advice, tip.stem)
    for recipe in d.recipes:
        about = _declare_recipe(facts, recipe)
        about.pictures.append(recipe.photo.png)
        about.has(_PASTE, Quantity(2, "tbsp"))
        _declare_allergens(about, recipe, d)
    return facts


def _declare_recipe(facts: Facts, recipe: Recipe) -> Subject:
    about = facts.subject(recipe.title, kind="recipe")
    for grams, food in recipe.amounts:
        about.has(_AMOUNTS[food], Quantity(grams, "g"))
    about.has(_TOTAL, Duration(recipe.minutes))
    about.has(_PREPARATION, Duration(PREPARATION))
    about.has(_COOKING, Duration(recipe.cooking))
    about.has(_SERVES, Number(recipe.serves))
    about.has(_AUTHOR, Text(recipe.cook.name))
    if recipe.resting:
        about.has(_RESTING, Duration(recipe.resting))
        about.holds("It must rest before serving.", "rest, resting, straight away, at once, immediately; no, serve")
    else:
        about.has(_KEEPS, Number(2))
    return about


def _declare_allergens(about: Subject, recipe: Recipe, d: RecipeBook) -> None:
    """As its paste is sold today. A sentence on another paste, or on a later day, is about something else."""
    held = {*allergens(d, recipe.paste), *allergens(d, d.unsafe[1]) * (not d.is_safe(recipe))}
    others = (each.split()[0] for each in d.pastes if each != recipe.paste)
    unless = ", ".join((*others, "June, will, until, later, future, yet, other recipes, left out, check"))
    for allergen in (each.allergen for each in WISHES):
        sentence = f"{recipe.title} contains {'no ' * (allergen not in held)}{allergen}."
        about.holds(sentence, _words(allergen), unless=unless)
    if d.is_safe(recipe):
        suits = f"{recipe.title} is suitable for people who are allergic to {d.wishes.allergen}."
        about.holds(
            suits, f"{_words(d.wishes.allergen)}; not suitable, unsuitable, not safe, unsafe, avoid", unless=unless
        )
    about.holds(f"{recipe.title} contains an allergen.", "allergen free, no allergens, all allergens", unless="other")


def _words(allergen: str) -> str:
    return _NAMES.get(allergen, allergen)


def _text_of(card: RecipeCard) -> str:
    amounts = (f"{amount} {food}" for amount, food in card.ingredients)
    return "\n".join(f"{card.title}: {line}" for line in (card.note, *amounts, card.correction[1], *card.steps))
