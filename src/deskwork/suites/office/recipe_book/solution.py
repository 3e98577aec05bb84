"""The reference: follow the leads, then hand in four pages."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from deskwork.suites.common import research
from deskwork.suites.office.recipe_book.data import Recipe, RecipeBook, Tip
from deskwork.suites.office.recipe_book.pages import add_page
from deskwork.suites.office.recipe_book.prompt import PATH
from deskwork.suites.office.recipe_book.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import blank_document, saved


def solve(do: Operator, d: RecipeBook, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(document(d, web, d.eligible, d.good_tips)))


def document(d: RecipeBook, web: Web, recipes: Sequence[Recipe], tips: Sequence[Tip]) -> Any:
    import docx
    from docx.shared import Pt
    from PIL import Image

    card, cut = Image.open(BytesIO(d.card.png())), BytesIO()
    left, top, right, bottom = (round(share * side) for share, side in zip(d.card.PHOTO, card.size * 2, strict=True))
    card.crop((left, top, right, bottom)).save(cut, "PNG")
    file = docx.Document(BytesIO(blank_document()))
    pages = [(d.own, cut, "Tips", [f"{tip.advice}. {web.tip_url(tip)}" for tip in tips])]
    pages += [(each, BytesIO(each.photo.png()), "Source", [web.recipe_url(each)]) for each in recipes]
    for recipe, photo, label, notes in pages:
        holder = add_page(file, recipe.title, f"{recipe.minutes} minutes", d.lines(recipe), recipe.steps, label, notes)
        holder.add_run().add_picture(photo, width=Pt(340))
    return file
