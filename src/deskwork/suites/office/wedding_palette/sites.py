"""A magazine that names shades, a register of their codes, a shop, and a stylist's notebook."""

from collections.abc import Iterator, Sequence
from datetime import date

from deskwork.suites.common.shades import DEPTHS, Shade
from deskwork.suites.office.names import a, long_date
from deskwork.suites.office.wedding_palette.data import YEAR, Product, Wedding
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Block,
    Bullets,
    Card,
    Cards,
    Facts,
    Figure,
    Frame,
    Heading,
    Link,
    Popup,
    Prose,
    Shadow,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pictures.canvas import mix
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_RECIPES = Link("My palette recipes", "/recipes")
_CORRECTIONS, _OFFERS = Link("Corrections", "/corrections"), Link("Delivery and offers", "/offers")
_LIST, _AMENDMENTS = Link("List of shades", "/shades"), Link("Amendments", "/amendments")
Dated = tuple[date, str]
_PRAISE = (
    "Start with {}, which flatters every guest.",
    "Florists keep asking us about {}, and we see why.",
    "Nothing suits candlelight better than {}.",
    "For the tables, we would reach for {}.",
    "A little {} lifts a plain room.",
    "Our photographers swear by {}.",
    "Do not overlook {}, even out of doors.",
)


class Web:
    def __init__(self, wedding: Wedding) -> None:
        self._wedding = wedding
        self.magazine = Publication(
            host="veilandvine.example",
            name="Veil & Vine",
            theme="magazine",
            write=lambda: _magazine(wedding),
            menu=[Link("Features", "/"), _CORRECTIONS],
            tagline="Weddings worth the trouble",
            accent="#8c3a5c",
            dead_links=["/real-weddings"],
        )
        self.register = Publication(
            host="shaderegister.example",
            name="The Shade Register",
            theme="database",
            write=lambda: _register(wedding),
            menu=[_LIST, _AMENDMENTS],
            tagline="One name, one colour.",
            accent="#37474f",
        )
        self.shop = Publication(
            host="trimbox.example",
            name="Trimbox",
            theme="corporate",
            write=lambda: _shop(wedding),
            menu=[_line(wedding.wishes.rival), _line(wedding.wishes.wanted), _OFFERS],
            tagline="Dyed to the Shade Register",
            accent="#2f6b5a",
            cookie_banner=True,
        )
        self.stylist = Publication(
            host=f"{slug(wedding.stylist.name)}.example",
            name=f"{wedding.stylist.name}, stylist",
            theme="notebook",
            write=lambda: _stylist(wedding),
            accent="#6b4f9e",
        )
        self.search = SearchEngine([self.magazine, self.register, self.shop, self.stylist])
        self.recipes_url = self.stylist.url(_RECIPES.to)

    def url(self, product: Product) -> str:
        return self.shop.url(_product(product).to)

    def leads(self) -> list[Lead]:
        wedding, wishes = self._wedding, self._wedding.wishes
        article = self.magazine.url(_article(wedding, YEAR).to)
        entries = [" ".join(_entry(wedding, each.shade)) for each in wedding.chosen]
        leads = [
            Lead(article, _printed(wedding), query=f"Veil Vine {wishes.setting} wedding shades {YEAR}"),
            Lead(self.magazine.url(_CORRECTIONS.to), [text for _, text in _corrections(wedding)]),
            Lead(self.recipes_url, [_recipe(wedding, name) for name in wishes.palettes], query=wedding.stylist.name),
            Lead(self.register.url(_LIST.to), entries, query="Shade Register hex codes"),
            Lead(self.register.url(_AMENDMENTS.to), [text for _, text in _amendments(wedding)]),
        ]
        for each in wedding.chosen:
            facts, photo = [f"£{each.shelf_price:.2f}", "In stock"], self.shop.url(each.photo.path)
            leads.append(Lead(self.url(each), facts, query=each.name, pictures=[photo]))
        return [*leads, Lead(self.shop.url(_OFFERS.to), _offers(wedding))]


def _article(wedding: Wedding, year: int) -> Link:
    setting = wedding.wishes.setting
    title = f"Our {setting} wedding shades for {year}" if year == YEAR else f"The best {setting} wedding shades"
    return Link(title, f"/features/{slug(title)}")


def _printed(wedding: Wedding) -> list[str]:
    names = [wedding.names(shade)[-1] for shade in (wedding.misprint, *wedding.recommended[1:])]
    return [_PRAISE[at * 3 % 7].format(name) for at, name in enumerate(names)]


def _dated(items: Sequence[Dated]) -> Block:
    return Table(["Date", "Notice"], [(long_date(day), text) for day, text in reversed(items)])


def _corrections(wedding: Wedding) -> list[Dated]:
    new, old = (f"“{_article(wedding, year).text}”" for year in (YEAR, YEAR - 2))
    meant, doubted = wedding.recommended[0].name, wedding.unchanged[0].name
    return [
        (date(YEAR - 2, 2, 3), f"{old} should also have recommended {wedding.misprint.name}."),
        (date(YEAR, 1, 19), f"{new} should not have included {doubted}."),
        (date(YEAR, 1, 26), "The cake on our January cover had four tiers, not five."),
        (date(YEAR, 2, 2), f"In {new} we printed {wedding.misprint.name} where we meant {meant}."),
        (date(YEAR, 2, 16), "We gave the wrong county for the florist of the month."),
        (date(YEAR, 2, 23), "Our notice of 19 January came from a misread draft, and we take it back."),
    ]


def _magazine(wedding: Wedding) -> Iterator[Page]:
    new, old = _article(wedding, YEAR), _article(wedding, YEAR - 2)
    yield Page("/", "Features", "Ideas for weddings.", [Bullets([old, new, Link("Real weddings", "/real-weddings")])])
    foot = Prose("Write to us about any slip: we publish all our ", Link("corrections", _CORRECTIONS.to), ".")
    praise = (Prose(_PRAISE[at % 7].format(wedding.names(shade)[-1])) for at, shade in enumerate(wedding.former))
    blocks: list[Block] = [Prose(f"Published 14 January {YEAR - 2}."), *praise, foot]
    yield Page(old.to, old.text, "Wedding colours and shades that we recommend.", blocks)
    blocks = [
        Popup("Planning a wedding?", "Subscribe for a free checklist."),
        Prose(f"Published 12 January {YEAR}. The names are those of the Shade Register."),
        *map(Prose, _printed(wedding)),
        Prose(f"We have tired of {' and '.join(shade.name for shade in wedding.tired)}, and advise against both."),
    ]
    yield Page(new.to, new.text, "This year's colours.", [*blocks, foot])
    yield Page(_CORRECTIONS.to, _CORRECTIONS.text, "For the record.", [_dated(_corrections(wedding))])


def _other_code(shade: Shade) -> str:
    """Far enough from the one in force that a swatch shows which was used."""
    return mix(f"#{shade.code}", "#D0D0D0" if shade.depth == "deep" else "#202020", 0.2).upper()


def _entry(wedding: Wedding, shade: Shade) -> tuple[str, str, str]:
    code = _other_code(shade) if shade == wedding.remeasured else f"#{shade.code}"
    code = ", ".join(map(str, bytes.fromhex(code[1:]))) if shade.depth == "deep" else code
    return wedding.names(shade)[-1], shade.undertone, code


def _amendments(wedding: Wedding) -> list[Dated]:
    _, withdrawn, later = wedding.unchanged
    return [
        (date(YEAR - 1, 10, 5), f"No. 1. {withdrawn.name} becomes {_other_code(withdrawn)}, with immediate effect."),
        (date(YEAR - 1, 11, 9), f"No. 2. {wedding.remeasured.name} becomes #{wedding.remeasured.code} from 1 January."),
        (date(YEAR - 1, 12, 7), "No. 3. Samples are to be measured by daylight. No code changes."),
        (date(YEAR, 1, 18), f"No. 4. {later.name} becomes {_other_code(later)} from 1 April."),
        (date(YEAR, 2, 1), f"No. 5. {wedding.old_name} is now called {wedding.renamed.name}. Its colour is the same."),
        (date(YEAR, 2, 22), "No. 6. Amendment 1 was measured from a faded sample, and is revoked."),
    ]


def _register(wedding: Wedding) -> Iterator[Page]:
    about = Prose("Every shade is pale, medium or deep, and has a warm or a cool undertone.")
    yield Page("/", "The Shade Register", "The register of named colours.", [about, Bullets([_LIST, _AMENDMENTS])])
    blocks: list[Block] = [Prose(f"The edition of September {YEAR - 1}.")]
    for depth in DEPTHS:
        head = ["Name", "Undertone", "Red, green, blue (0 to 255)" if depth == "deep" else "Hex code"]
        entries = sorted(_entry(wedding, each.shade) for each in wedding.products if each.shade.depth == depth)
        blocks += [Heading(f"{depth.title()} shades"), Table(head, entries)]
    yield Page(_LIST.to, _LIST.text, "Every shade's depth, undertone and hex code.", blocks)
    yield Page(_AMENDMENTS.to, _AMENDMENTS.text, "Decisions of the registrar.", [_dated(_amendments(wedding))])


def _line(line: str) -> Link:
    return Link(line.capitalize(), f"/{slug(line)}")


def _product(product: Product) -> Link:
    return Link(product.name, f"/{slug(product.line)}/{slug(product.shade.name)}")


def _shelf(products: Sequence[Product]) -> Block:
    return Cards([Card(_product(each), picture=each.photo) for each in products])


def _offers(wedding: Wedding) -> list[str]:
    (now, over, other), wishes, off = wedding.offers, wedding.wishes, wedding.off
    return [
        f"8 February to 7 March {YEAR}: {off}% off our {wishes.wanted} in the Register's {over} shades.",
        f"1 to 21 March {YEAR}: {off}% off our {wishes.rival} in the Register's {other} shades.",
        f"8 to 28 March {YEAR}: {off}% off our {wishes.wanted} in the Register's {now} shades.",
        f"15 March to 4 April {YEAR}: 10% off everything else.",
    ]


def _shop(wedding: Wedding) -> Iterator[Page]:
    lines = [_line(wedding.wishes.rival), _line(wedding.wishes.wanted)]
    yield Page("/", "Trimbox", "Wedding trimmings in every shade.", [Cards([*map(Card, lines)])])
    terms = Prose("Delivery is £3.95 an order. Offers need no code, and are taken off in your basket.")
    yield Page(_OFFERS.to, _OFFERS.text, "What Trimbox adds and takes off.", [terms, Bullets(_offers(wedding))])
    for line, products in zip(lines, (wedding.rivals, wedding.products), strict=True):
        yield from paginate(Page(line.to, line.text, "Browse by shade."), products, 12, _shelf)
        for each in products:
            path, stock = _product(each).to, "In stock" if each.in_stock else "Sold out. We can still send a sample."
            blocks = [
                Figure(each.photo, each.name),
                Facts([("Price", f"£{each.shelf_price:.2f}")]),
                Prose("See the rest of our ", line, ", or read about ", Link("delivery and offers", _OFFERS.to), "."),
                Frame([Prose(stock)], "Availability", f"{path}/stock"),
            ]
            yield Page(path, each.name, "Price and availability at Trimbox.", blocks)


def _recipe(wedding: Wedding, name: str) -> str:
    main, second, accent = (f"{a(depth)}, {undertone} shade" for depth, undertone in wedding.recipes[name])
    if len(name) % 2:
        return f"{name}: the accent is {accent}, set against {main} as the main colour and {second} as the second."
    return f"{name}: take {main} as the main colour, {second} as the second, and {accent} as the accent."


def _stylist(wedding: Wedding) -> Iterator[Page]:
    yield Page("/", wedding.stylist.name, "Notes on styling weddings.", [Bullets([_RECIPES])])
    recipes = Shadow([Prose(_recipe(wedding, name)) for name in wedding.recipes])
    blocks = [Prose("Never trust your eye for depth or undertone: I go by the Shade Register."), recipes]
    yield Page(_RECIPES.to, _RECIPES.text, "Three shades for each part of the day.", blocks)
