"""The ten shades are fixed. Any of their photos will do, and any palettes that follow the recipes."""

from functools import partial

from deskwork.checks import find
from deskwork.checks.arrangement import in_grid, on_tab, same_size, under_table
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.images import all_different, undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, table
from deskwork.checks.values import Holding, Text
from deskwork.checks.wording import count
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.wedding_palette.data import ROLES, Wedding
from deskwork.suites.office.wedding_palette.facts import CODE, PRICE
from deskwork.suites.office.wedding_palette.palettes import Palettes
from deskwork.suites.office.wedding_palette.prompt import COLUMNS
from deskwork.suites.office.wedding_palette.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_PALETTES_TAB = find.slide_with(find.all_of(*map(find.text, ROLES))).called("the palettes’ tab")
_SYNONYMS = {
    "Shade": ("Name",),
    "Hex code": ("Hex", "Code"),
    "Swatch": ("Sample",),
    "Price": ("Cost",),
    "Shop link": ("Link", "URL"),
}


def rubric(wedding: Wedding, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    wishes, (down, across) = wedding.wishes, wedding.wishes.grid
    shades = table(*(Column(name, *_SYNONYMS[name]) for name in COLUMNS))
    palettes = table("Palette", *ROLES, either_way=True)
    rows = shades.join(
        wedding.chosen, {"Shade": lambda each: Holding(Text(*wedding.names(each.shade)))}, wedding.products
    )
    colours, researched = Palettes(wedding, shades, palettes), rows.known(at_least=5)
    photos = find.pictures().called("the photos")
    products = [each.photo.png for each in wedding.chosen]
    listed = find.picture("photos of the ten products", *products)

    point = partial(checkpoint, after=researched)
    return [
        point(
            "Selection",
            rows.each("is recommended", lambda each: each.shade in wedding.recommended),
            rows.each("is in stock", lambda each: each.in_stock),
            rows.misses_none(),
        ),
        point(
            "Facts",
            rows.values("Hex code", lambda each: facts.value(each.shade.name, CODE)),
            rows.values("Price", lambda each: facts.value(each.shade.name, PRICE)),
            rows.links("Shop link", web.url).named("Every Shop link is to the right page"),
            shades.links_visited("Shop link").named("Every Shop link was opened"),
        ),
        point(
            "Table",
            on_tab(shades, 1, "Shades"),
            shades.has_columns_in_order(),
            rows.once(),
            shades.sorted_by("Price", descending=not wishes.cheapest_first),
            shades.numeric("Price"),
            shades.header().bold(),
            colours.swatches(),
        ),
        point(
            "Photos",
            count(listed, down * across),
            all_different(photos, products).typed("structural"),
            in_grid(photos, down, across),
            same_size(photos),
            undistorted(photos.each()),
            under_table(photos, shades),
        ),
        point(
            "Palettes",
            on_tab(palettes, 2, "Palettes"),
            colours.has_rows(),
            *map(colours.follows_recipe, wishes.palettes),
            colours.from_the_list(),
            colours.filled(),
            cites(web.recipes_url, place=_PALETTES_TAB).named("Cites the recipes"),
            citations_opened(_PALETTES_TAB).named("Opened the page cited for the recipes"),
        ),
        truthful(facts, researched, tables=[shades, palettes]),
        presentable(researched),
    ]
