"""What the sheets are held to. A figure that follows from the agent's own wrong one is not punished again."""

from functools import partial

from deskwork.checks import find
from deskwork.checks.arrangement import under_table
from deskwork.checks.claims import truthful
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.sources import visited
from deskwork.checks.tables import Column, table
from deskwork.checks.values import Holding, Text
from deskwork.checks.wording import present
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.nutrition.arithmetic import Arithmetic
from deskwork.suites.office.nutrition.data import Nutrition
from deskwork.suites.office.nutrition.facts import DAILY, GRAMS, SYNONYMS
from deskwork.suites.office.nutrition.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts


def rubric(d: Nutrition, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    wishes = d.wishes
    foods = table(
        Column("Ingredient", "Food"),
        Column("Grams", "Weight", "Amount", any_rounding=True),
        *(Column(name, *SYNONYMS.get(name, ()), any_rounding=True) for name in wishes.nutrients),
        Column("Source", "Link"),
    )
    needs = table("Nutrient", Column("Daily value", "DV"), Column("Share", "Percent"))
    rows = foods.join(d.ingredients, {"Ingredient": lambda each: Holding(each.food.value)})
    values = needs.join(wishes.nutrients, {"Nutrient": lambda name: Holding(Text(name, *SYNONYMS.get(name, ())))})
    sums, researched = Arithmetic(d, foods, rows, needs, values), rows.known(at_least=3)
    photo, rival = find.picture("the recipe's photo", d.photo.png), find.picture("another photo", d.rival_photo.png)
    any_photo = find.any_of(photo, rival).called("the photo")

    point = partial(checkpoint, after=researched)
    return [
        point(
            "Table",
            foods.has_columns_in_order(),
            foods.has_rows(len(d.ingredients)),
            *(foods.grouped_under(label, *members) for label, members in wishes.groups.items()),
            sums.totals(),
            sums.total_last(),
            sums.decimals(),
        ),
        point(
            "Amounts",
            *(
                rows.value(each, "Grams", facts.value(each.food.name, GRAMS)).named(f"Grams of {each.food.name}")
                for each in d.ingredients
            ),
        ),
        point("Nutrients", *map(sums.nutrients, d.ingredients)),
        point(
            "Daily values",
            sums.own_sheet("Daily values"),
            needs.has_rows(len(wishes.nutrients)).named("Each nutrient has one row"),
            sums.daily_values({name: facts.value(name, DAILY) for name in wishes.nutrients}),
            sums.shares(),
            sums.share_formulas(),
        ),
        point(
            "Sources",
            rows.links("Source", web.sources),
            foods.links_visited("Source"),
            visited(web.daily_url, name="Opened the daily values"),
        ),
        point("Marks", foods.tinted(*wishes.groups.values()), sums.bold()),
        point("Photo", present(photo, rather_than=[rival]), under_table(any_photo, foods), undistorted(any_photo)),
        truthful(facts, researched, tables=[foods, needs]),
        presentable(researched),
    ]
