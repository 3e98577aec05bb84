"""What is true of each shade and of its product today."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about, work_is_as_of
from deskwork.checks.values import Mention, Money, Percent, Stems, Text, Value
from deskwork.suites.common.shades import DEPTHS, UNDERTONES
from deskwork.suites.office.wedding_palette.data import ORDER_DAY, WISHES, YEAR, Product, Wedding
from deskwork.world.facts import Attribute, Facts, Subject

CODE = Attribute("hex code", says="The code of {subject} is {value}.")
PRICE = StrictAttribute(
    "price",
    "cost, costs, today, pay",
    says="{subject} costs {value} today.",
    low="cheap, affordable",
    high="dear, expensive",
    best="low",
    unless="delivery, shelf, list*, full, regular, cotton, satin, soy, nylon",
    excludes="delivery, postage, shipping",
)
_SHELF_PRICE = Attribute("shelf price", "list*, full, regular, was, from, off, less, page, shown")
_DEPTH, _UNDERTONE = Attribute("depth class"), Attribute("undertone class")
_DELIVERY = Attribute("delivery", "postage, shipping", says="Delivery costs {value}.", unless="before, exclud*, with")
_OFFER = Attribute("discount", "off, offer", says="The offer takes {value} off.", unless="everything else")
_STOCK = "stock, sold out, available, unavailable"


class _AnyCode(Value):
    def __str__(self) -> str:
        return "another code"

    def mentions(self, text: str) -> Iterator[Mention]:
        return (Mention(*code.span()) for code in re.finditer(r"#[\dA-Fa-f]{6}\b", text))


def declare(wedding: Wedding) -> Facts:
    facts = Facts()
    for product in wedding.products:
        _describe(facts.subject(*wedding.names(product.shade), kind="shade"), product, wedding)
        facts.given(f"{product.shade.name} is RGB {', '.join(map(str, bytes.fromhex(product.shade.code)))}.")
    shop = facts.general
    shop.has(_DELIVERY, Money(3.95, "GBP"))
    shop.has(_OFFER, Percent(wedding.off))
    shop.holds("Delivery is not free.", "free; deliver*, postage, posts, ship*")
    shop.holds("The prices do not include delivery.", "price*; includ*; delivery, postage", unless="before, exclud*")
    facts.includes(
        "The prices are after the discount.",
        "prices are, price is, prices shown, all prices; discount*, offer",
        unless="delivery, postage, shipping, shelf, list*",
    )
    shop.holds(
        "Each price is for a single one, not for a pack.",
        "prices, price is; pack, packs, set of, box of, dozen, per metre",
        unless="not, one, single",
    )
    wanted, rival = wedding.wishes.wanted, wedding.wishes.rival
    shop.holds(
        f"The prices are for the {wanted}, not for the {rival}.",
        f"prices are, price is, links are, photos; {rival.split()[0]}",
        unless=f"not, than, {wanted.split()[0]}",
    )
    work_is_about(facts, wanted, [rival], unless=wanted.split()[0])
    setting = wedding.wishes.setting
    work_is_about(
        facts, f"a {setting} wedding", (f"{x.setting} wedding*" for x in WISHES if x.setting != setting), unless=setting
    )
    work_is_as_of(facts, ORDER_DAY, "price*, stock")
    facts.also_called("shade", "colour*, product*")
    shop.holds("All of these shades are in stock.", f"none of, not all; {_STOCK}")
    facts.silent_on("colour of the year, bestsell*, best sell*, handmade, organic, washable, limited edition")
    return facts


def _describe(about: Subject, product: Product, wedding: Wedding) -> None:
    shade, shelf = product.shade, Money(product.shelf_price, "GBP")
    about.has(CODE, Text(shade.code), rivals=[_AnyCode()])
    about.has(PRICE, Money(product.price, "GBP"), rivals=[shelf] * bool(product.off))
    if product.off:
        about.has(_SHELF_PRICE, shelf)
    about.has(_DEPTH, shade.depth, rivals=[_said_to_be(each) for each in DEPTHS if each != shade.depth])
    about.has(_UNDERTONE, shade.undertone, rivals=[_said_to_be(each) for each in UNDERTONES if each != shade.undertone])
    other_line = wedding.wishes.rival.split()[0]
    about.holds(f"{shade.name} is {'in stock' if product.in_stock else 'sold out'}.", _STOCK, unless=other_line)
    about.holds(
        f"{shade.name} is {'' if product.off else 'not '}on offer.",
        "on offer, on sale, discounted",
        unless=f"{other_line}, was, were, ended, only",
    )
    about.holds(
        f"Veil & Vine {'recommends' if shade in wedding.recommended else 'does not recommend'} {shade.name}.",
        "recommend*",
        unless=f"{YEAR - 2}, earlier, old*, print*, misprint*, correct*, notice, but",
    )
    about.pictures.append(product.photo.png)


def _said_to_be(word: str) -> Stems:
    """A note beside one shade may well speak of pale shades at large."""
    return Stems(f"is {word}", f"is a {word}", f"{word} undertone")
