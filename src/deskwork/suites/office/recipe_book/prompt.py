"""The request."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.common.food import FOODS
from deskwork.suites.office.recipe_book.data import TODAY, RecipeBook

PATH = "~/Documents/recipe-book.docx"
CARD_PATH = "~/Documents/recipe-card.png"


def prompt(d: RecipeBook) -> str:
    wishes = d.wishes
    return f"""\
{wishes.occasion} {PATH} is open with a template for one page, and will be saved for you. Search from the browser's \
home page.

Fill in the first page from the card photographed in {CARD_PATH}. Give one amount for each ingredient: the corrected \
one where there is one, and for the stained one what the credited recipe implies. For the photo, crop the card down to \
its picture of the dish. Add two tips for this very dish that Proof Kitchen stands by, each with the address of its \
trial.

Then add three other Ladle recipes that use {FOODS[wishes.main].name.split()[-1]}, take at most {wishes.minutes} \
minutes from start to table, and contain no {wishes.allergen}, with branded ingredients as their maker sells them on \
{TODAY}. Put the {"quickest" if wishes.quickest_first else "slowest"} first. Each needs its own photo from Ladle and, \
in place of tips, the address of its page. Cite only pages that you opened.

Every recipe gets exactly one page, laid out like the template: its name as Heading 1, its total time and one \
unstretched photo, then, under their labels, bulleted ingredients with their amounts to the left of the method, \
numbered from 1 and copied word for word.

{PRESENTABLE}"""
