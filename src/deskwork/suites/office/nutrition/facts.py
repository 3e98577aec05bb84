"""What is true of each ingredient, of each nutrient, and of the recipe."""

from deskwork.checks.claims.declarations import work_is_about
from deskwork.checks.values import Number, Percent, Quantity, Text
from deskwork.suites.office.nutrition.data import OUNCE, READERS, UNITS, Nutrition
from deskwork.world.facts import Attribute, Facts, Subject

SYNONYMS = {"Fibre": ("Fiber",), "Vitamin C": ("Vit C",)}
GRAMS = Attribute("weight", "grams, weighs", high="heavy", low="light", unless="recipe, cup*, tub, serving, per")
DAILY = Attribute("daily value", "DV, daily need*, daily requirement*, daily allowance", unless=", ".join(READERS))
_TOTAL = Attribute(
    "total", "in all, altogether, dish, meal, provide*, contain*", unless="per, recipe, one portion, each"
)
_SHARE = Attribute("share", "daily, DV, day's; gives, provides, covers, meal, dish, is, of", unless="bold*, exceed*")
_ANIMAL, _NUTS = {"feta"}, {"almond", "walnut"}


def declare(d: Nutrition) -> Facts:
    facts, wishes = Facts(), d.wishes
    held = {
        name: Attribute(
            name.lower(), f"source of {name}, in {name}", high=f"{name} rich", unless="per, 100, label, serving"
        )
        for name in wishes.nutrients
    }
    for each in d.ingredients:
        about = facts.subject(each.food.name, each.food.value, kind="ingredient")
        about.has(GRAMS, Quantity(each.grams, "g", relative=0.015))
        for name, attribute in held.items():
            amount = round(each.figures[name] * each.grams / 100, 3)
            about.has(attribute, Quantity(amount, UNITS[name], within=0.051, relative=0.02))
        about.holds(
            f"The dish contains {each.food.name}.",
            "left out, omit*, exclud*, not included, optional",
            unless="water, seasoning, garnish, salt",
        )
        whole = each.grams * d.serves / wishes.portions
        per_100_g = ", ".join(f"{each.figures[name]:.2f} {UNITS[name]}" for name in wishes.nutrients)
        facts.given(f"{each.food.name}: {whole:.2f} g in the recipe, {whole / d.serves:.2f} g a portion; {per_100_g}")
    garnish = facts.subject(d.garnish.name, d.garnish.value, kind="ingredient")
    garnish.holds(f"The figures do not include the {d.garnish.name}.", "includ*, counted", unless="not, no, if")
    for name in wishes.nutrients:
        _nutrient(facts.subject(name, *SYNONYMS.get(name, ()), kind="nutrient"), d)
    _recipe(facts.general, d)
    label = ", ".join(f"{name} {d.label[name]:g} {unit}" for name, unit in UNITS.items())
    facts.given(f"The label gives, per {d.serving} g serving: {label}\nAn ounce, 1 oz, is {OUNCE} g, or 28.3495 g.")
    facts.given(f"The portions are {wishes.portions}/{d.serves} of the recipe, or {wishes.portions / d.serves:.4f}.")
    portions = ("one portion", "two portions")[wishes.portions - 1]
    other = (("two portions", "2 portions"), ("one portion", "1 portion", "per portion", "per serving"))
    whole_dish = ("whole recipe", "full recipe", "entire recipe", "whole dish", "per 100 g", "per 100g")
    work_is_about(
        facts,
        portions,
        (*other[wishes.portions - 1], *whole_dish),
        called=f"{wishes.title}, nutrients, nutrition*",
        unless=f"{', '.join(other[2 - wishes.portions])}, double, NutriTable*, label*",
    )
    facts.also_called("ingredient", "food*")
    others = ", ".join(f"{each}%, {each} per cent" for each in range(5, 101, 5) if each != wishes.percent)
    says = f"Bold figures are more than {wishes.percent}% of the daily value."
    large = "exceed*, above, over, more, high*, large*, big*, rich*, good, major, significant*, notabl*, total*, head*"
    facts.key("bold", large, rather_than="below, under, less, low*", says=says)
    facts.key("bold", str(wishes.percent), rather_than=others)
    facts.silent_on("lowers cholesterol, cures, prevents, organic, award*, superfood, clinically")
    return facts


def _nutrient(about: Subject, d: Nutrition) -> None:
    name, readers = about.name, d.wishes.readers
    total, daily = sum(each.figures[name] * each.grams / 100 for each in d.ingredients), d.daily[readers][name]
    earlier = {d.published(readers)[name], d.old_daily[readers][name]} - {daily}
    about.has(_TOTAL, Quantity(round(total, 2), UNITS[name], within=0.051, relative=0.01))
    about.has(DAILY, Quantity(daily, UNITS[name]), outdated=[Quantity(each, UNITS[name]) for each in sorted(earlier)])
    about.has(_SHARE, Percent(round(100 * total / daily, 1), within=0.6))
    about.holds(
        f"The dish contains {name.lower()}.",
        "no, free; contain*, has, have, provid*, gives",
        unless="almost, ingredient*, single, bold, than, chang*",
    )
    about.holds(
        f"The dish gives {'more' if total > daily else 'less'} than the daily value of {name.lower()}.",
        "exceed*, meets, met, covers, more than, falls short, fall short, short of, below; daily, day's, DV",
        unless="bold*, of the daily, of their daily, of its daily, of a day's, half, quarter, third, only, other*",
    )
    if total < daily:
        about.holds(
            f"A portion covers only a small part of the {name.lower()} that is needed in a day, not all of it.",
            "portion, serving, dish, meal; all the, all of, all your, whole day, full day, enough; day, daily",
            unless="portions, servings, not, almost, nearly, if, with, but, half, third, quarter",
        )


def _recipe(recipe: Subject, d: Nutrition) -> None:
    wishes, foods = d.wishes, {each.food.word for each in d.ingredients}
    recipe.has(Attribute("number of servings", "serves, recipe serves, recipe makes"), Number(d.serves))
    recipe.has(Attribute("cook", "recipe by"), Text(d.cook.name), rivals=[Text(d.rival.name)])
    forms = ("values for {}", "values are for {}", "values are those for {}", "value for {}", "values shown are for {}")
    others = [Text(*(form.format(each) for form in forms)) for each in READERS if each != wishes.readers]
    recipe.has(Attribute("readers", says="The daily values are for {value}."), Text(wishes.readers), rivals=others)
    count = ("one portion", "two portions")[wishes.portions - 1]
    recipe.holds(
        f"The figures are for {count}.",
        "figures, values, amounts, totals; portion*, whole recipe, whole dish, entire dish, entire recipe, full recipe",
        unless=f"{count}, {wishes.portions}, daily, divid*, scal*, times, multipl*",
    )
    recipe.holds(
        f"The figures are for {count}, not for 100 g.",
        "figures are, values are, amounts are, figures shown, all figures; 100 g, 100g",
        unless="NutriTable*, label*, source*, scal*, from, portion*, not",
    )
    if foods & _ANIMAL:
        recipe.holds(
            "The dish contains cheese, so it is not vegan or dairy-free.",
            "vegan, dairy free, no dairy",
            unless="swap, replace, without, omit, for a",
        )
    if foods & _NUTS:
        recipe.holds(
            "The dish contains nuts.",
            "nut free, no nuts, free of nuts, free from nuts",
            unless="swap, replace, omit, for a, leave",
        )
