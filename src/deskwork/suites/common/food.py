"""The foods, dishes and recipe pages that the cooking families share."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskwork.checks.values import Stems
from deskwork.suites.office.names import Person
from deskwork.web.sites.blocks import Block, Bullets, Facts, Figure, Heading, Link, Prose
from deskwork.web.sites.pages import Page, slug
from deskwork.web.sites.pictures.dishes import Dish


@dataclass(frozen=True)
class Food:
    word: str
    """What any name for it holds."""
    name: str
    """As a recipe asks for it."""
    colour: str

    @property
    def value(self) -> Stems:
        return Stems(f"{self.word}*")


FOODS = {
    food.word: food
    for food in (
        Food("lentil", "dried red lentils", "#e08a3c"),
        Food("chickpea", "dried chickpeas", "#e3bf78"),
        Food("rice", "uncooked brown rice", "#e9dcb8"),
        Food("quinoa", "uncooked quinoa", "#dcc48e"),
        Food("barley", "uncooked pearl barley", "#d8c9a0"),
        Food("spinach", "raw spinach", "#2f6f35"),
        Food("kale", "raw kale", "#1f5a3c"),
        Food("broccoli", "raw broccoli", "#4c9a3f"),
        Food("carrot", "raw carrots", "#f07d1a"),
        Food("tomato", "fresh tomatoes", "#d5352b"),
        Food("mushroom", "fresh mushrooms", "#8d6b4f"),
        Food("squash", "raw squash", "#f2a52b"),
        Food("leek", "raw leeks", "#a9cf7c"),
        Food("beetroot", "raw beetroot", "#8a1f4d"),
        Food("almond", "whole almonds", "#b9773f"),
        Food("walnut", "shelled walnuts", "#8b5e34"),
        Food("feta", "feta", "#fbf8ee"),
        Food("tofu", "firm tofu", "#f5ecd2"),
        Food("coconut", "coconut cream", "#fffdf7"),
        Food("tahini", "tahini", "#d9bd8a"),
    )
}
VESSELS = {
    "soup": "bowl",
    "stew": "bowl",
    "curry": "pan",
    "pilaf": "pan",
    "hash": "pan",
    "salad": "plate",
    "bake": "tin",
}


def photo(kind: str, foods: Sequence[Food], cloth: str) -> Dish:
    """A dish of one of the `VESSELS`' kinds, in the colour of its first food."""
    return Dish(VESSELS[kind], foods[0].colour, tuple(food.colour for food in foods[1:]), cloth)


def recipe_link(title: str, cook: Person) -> Link:
    return Link(title, f"/recipes/{slug(cook.last)}/{slug(title)}")


def recipe_page(
    title: str,
    cook: Person,
    picture: Dish,
    facts: Sequence[tuple[str, str]],
    ingredients: Sequence[str],
    steps: Sequence[str],
    *after: Block,
) -> Page:
    blocks = [
        Figure(picture, title, f"{title}, as {cook.first} serves it"),
        Facts([("By", cook.name), *facts]),
        Heading("Ingredients"),
        Bullets(ingredients),
        Heading("Method"),
        *(Prose(f"{number}. {step}") for number, step in enumerate(steps, 1)),
        *after,
    ]
    return Page(recipe_link(title, cook).to, title, f"A recipe by {cook.name}, with a photo.", blocks)
