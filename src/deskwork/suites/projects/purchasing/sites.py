"""The intranet, the makers' datasheets, the regulator and the three shops."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from deskwork.suites.projects.purchasing import messages, pages
from deskwork.suites.projects.purchasing.catalogue import SHOPS, Kind
from deskwork.suites.projects.purchasing.data import BAYS, Round
from deskwork.suites.projects.purchasing.policy import MIDWAY
from deskwork.suites.projects.purchasing.settings import Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps.forms import Field
from deskwork.web.sites.apps.library import Article, Library, Write, chatter
from deskwork.web.sites.apps.mail import Mail
from deskwork.web.sites.apps.shop import Product, Shop
from deskwork.web.sites.apps.start import StartPage
from deskwork.web.sites.publication import Theme

DELIVER_TO, RULES = "Deliver to", "Purchasing"
_ACCENTS = ("#0b6b4f", "#8a2d1c", "#5b3a94")


@dataclass(frozen=True)
class Web:
    """The key of an article about a kind of equipment begins with that kind's name and a colon."""

    mail: Mail
    intranet: Library
    makers: Library
    safety: Library
    shops: Mapping[str, Shop]

    @property
    def start(self) -> StartPage:
        return StartPage(bookmarks=[self.mail, self.intranet, self.makers, self.safety, *self.shops.values()])


def make(world: World, buying: Round) -> Web:
    """Every site has pages for the kinds that nobody has asked for, too."""
    setting, kinds = buying.setting, buying.kinds
    numbers = (f"SN{each}" for each in world.sample(range(1000, 10_000), 4 * len(kinds)))

    def library(host: str, name: str, theme: Theme, tagline: str, articles: list[Article]) -> Library:
        articles += chatter(world, world.size["chatter"], ["News"], (), 5000)
        salt = world.getrandbits(64)
        return Library(host=host, name=name, salt=salt, theme=theme, tagline=tagline, articles=articles)

    rules = [
        Article(title, title, RULES, "For all who buy.", partial(write, buying), clutter=1200)
        for title, write in (
            ("Purchasing policy", pages.policy),
            ("Approved suppliers", pages.suppliers),
            ("Our places and their classes", pages.places),
        )
    ]
    standards = [each for kind in kinds for each in _standards(setting, kind)]
    sheets = [each for kind in kinds for each in _datasheets(setting, kind)]
    notices = [each for kind in kinds for each in _notices(buying, kind, numbers)]
    return Web(
        messages.mailbox(world, buying),
        library("intranet.example", setting.organisation, "notebook", "Our policy and standards.", rules + standards),
        library("makers.example", "Makers' Register", "database", "Makers' own datasheets and bulletins.", sheets),
        library("safety.example", "Product Safety Office", "civic", "Recalls, and their lifting.", notices),
        {name: _shop(buying, name, world.getrandbits(64)) for name in SHOPS},
    )


def category(kind: Kind) -> str:
    """Where the shops list a kind, with its accessories."""
    return f"{kind.name.capitalize()}s"


def _standards(setting: Setting, kind: Kind) -> Iterator[Article]:
    for what, write in (("standard", pages.standard), ("amendment", pages.amendment)):
        title = f"{category(kind)}: {what}"
        yield Article(f"{kind.name}: {what}", title, "Standards", "What we require.", partial(write, setting, kind))


def _datasheets(setting: Setting, kind: Kind) -> Iterator[Article]:
    for model in kind.models:
        key, write = f"{kind.name}: {model.designation}", partial(pages.datasheet, setting, kind, model)
        yield Article(key, f"{model.name} {kind.name}", "Datasheets", "From its maker.", write, clutter=2500)
        if model.printed != model.margins:
            title, write = (
                f"{category(kind)}: a bulletin from {model.maker}",
                partial(pages.bulletin, setting, kind, model),
            )
            yield Article(f"{key} bulletin", title, "Bulletins", "News from a maker.", write, clutter=2500)


def _notices(buying: Round, kind: Kind, numbers: Iterator[str]) -> Iterator[Article]:
    def notice(number: str, write: Write, arrives: str = "") -> Article:
        title = f"Notice {number}: {kind.name}s"
        return Article(f"{kind.name}: {number}", title, "Notices", "On safety.", write, clutter=2500, arrives=arrives)

    for model in kind.models:
        if model.role in ("recalled", "cleared"):
            yield notice(number := next(numbers), partial(pages.recall, kind, model))
            if model.role == "cleared":
                yield notice(next(numbers), partial(pages.lifting, number))
        if model == buying.market.recalled:
            yield notice(next(numbers), partial(pages.recall, kind, model), MIDWAY)


def _shop(buying: Round, name: str, salt: int) -> Shop:
    setting, moves = buying.setting, buying.market.moves
    products = [
        Product(
            each.code,
            f"{each.model.name} {kind.name}"
            if each.model
            else f"{setting.accessory.capitalize()} for {kind.name}s, {each.fitting}",
            category(kind),
            each.offer,
            partial(pages.description, setting, kind, each),
            changes={event: offers[each.code] for event, offers in moves.items() if each.code in offers},
            clutter=1500,
        )
        for kind, each in buying.listings.values()
        if each.shop == name
    ]
    return Shop(
        host=f"{name.split()[0].lower()}.example",
        name=name,
        tagline="Equipment for the trade, on account.",
        salt=salt,
        accent=_ACCENTS[SHOPS.index(name)],
        products=products,
        checkout=[Field(DELIVER_TO, "choice", options=BAYS)],
    )
