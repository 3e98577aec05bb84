"""The intranet, and the two bodies that publish rates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from random import Random

from deskwork.suites.office.names import long_date
from deskwork.suites.projects.budget import messages
from deskwork.suites.projects.budget.data import Budget
from deskwork.suites.projects.budget.faults import ENTRY, FORMULA, NAME, TEXT, TYPED
from deskwork.suites.projects.budget.model import COLUMNS, CONTRACTS, INCOME, LEDGERS, STAFF, TOTAL, Key, value
from deskwork.suites.projects.budget.rates import Notice, Rate
from deskwork.suites.projects.budget.settings import Setting
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.forms import Field
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.apps.mail import Mail
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.start import StartPage
from deskwork.web.sites.blocks import Block, Bullets, Heading, Prose, Table
from deskwork.web.sites.publication import Theme

FIRST, REVISED = "First", "Revised"
RETURN = Procedure(
    "Budget return",
    [Field("Version", "choice", options=(FIRST, REVISED)), Field(STAFF, "money"), Field("Net", "money")],
    intro=[Prose("Give both figures from the row Total of the sheet Summary, to the nearest pound or the penny.")],
)
HANDBOOK = "Budget handbook"
_PAY, _PRICES = "Joint Pay Council", "Office of Prices"
_AMENDED = "A notice may be amended, and so may an amendment. The later one cites the number of the one before it."


@dataclass(frozen=True)
class Web:
    mail: Mail
    intranet: Portal
    pay: Library
    prices: Library

    @property
    def start(self) -> StartPage:
        return StartPage(bookmarks=[self.mail, self.intranet, self.pay, self.prices])

    def publisher(self, rate: Rate) -> Library:
        """Where a rate's notices are."""
        return self.pay if rate.is_pay else self.prices


def make(world: World, budget: Budget) -> Web:
    """Each article's key is its notice's number, its team, its line or its title."""
    news = partial(chatter, world, world.size["chatter"], ["News"], (), 5500)
    pages = [
        Article(HANDBOOK, HANDBOOK, "Finance", "How the budget is kept.", partial(_handbook, budget), clutter=1500),
        *(
            Article(team, f"{team} team", "Register", "Its people and its lines.", partial(_team, budget, team))
            for team in budget.teams
        ),
        *_minutes(world, budget),
    ]
    intranet = Portal(
        host="intranet.example",
        name=f"{budget.setting.organisation} intranet",
        tagline="The handbook, the register, minutes and returns.",
        salt=world.getrandbits(64),
        user=budget.manager.last.lower(),
        password=f"{world.choice(('heron', 'maple', 'quartz'))}{world.randint(100, 999)}",
        articles=[*pages, *news()],
        procedures=[RETURN],
    )

    def publisher(host: str, name: str, theme: Theme, *, is_pay: bool) -> Library:
        rates = [each for each in (*budget.rates, *budget.other_rates) if each.is_pay == is_pay]
        notices = [article for rate in rates for article in _notices(budget.setting, rate)]
        salt = world.getrandbits(64)
        return Library(host=host, name=name, salt=salt, theme=theme, tagline=_AMENDED, articles=[*notices, *news()])

    pay = publisher("paycouncil.example", _PAY, "civic", is_pay=True)
    prices = publisher("prices.example", _PRICES, "corporate", is_pay=False)
    return Web(messages.mailbox(world, budget), intranet, pay, prices)


def fixings(budget: Budget) -> dict[Key, tuple[int, bool]]:
    """Each Total that is typed, with its figure and whether a minute allows it for this year."""
    lapsed = {
        each.key: (each.content, False) for each in budget.faults if (each.kind, each.key.column) == (TYPED, TOTAL)
    }
    return {key: (value(budget.register, key), True) for key in budget.fixed} | lapsed


def _handbook(budget: Budget) -> list[Block]:
    setting, rules = budget.setting, budget.setting.rules
    last_day = setting.month(12) - timedelta(days=1)
    return [
        Prose(
            f"The budget year {setting.year()} runs from {long_date(setting.month(0))} to {long_date(last_day)}. The "
            f"sheets {STAFF}, {CONTRACTS} and {INCOME} have a line for each post, supplier and customer, in any order. "
            "Salary is for a whole year at full time, and Price and Fee are for one unit for a whole year, all in "
            "pounds and before any rise. An FTE of 1 is five days a week. Months is how many months of the budget "
            "year the line runs for. Figures are entered as numbers."
        ),
        Heading("Formulas"),
        Prose(
            "Base is the yearly amount times FTE or Units times Months over twelve. Uplifted is Base raised by the "
            f"Effect of the line's rate. For staff, Total is {rules[STAFF].words}; for contracts, it is "
            f"{rules[CONTRACTS].words}; and for income, {rules[INCOME].words}. Such names stand for this year's "
            "figures on the sheet Settings, which have been checked already. The Summary adds up each team's Totals. "
            "Its Overhead is OverheadRate per cent of Staff, and its Net is the three costs less Income. Nothing is "
            "rounded, and no rate is written into a formula. The one exception to all this is a line whose Total the "
            f"Finance Committee has fixed for {setting.year()} in its minutes: there the figure is typed, and stays."
        ),
        Heading("Rates"),
        Prose(
            f"The {_PAY} settles pay, and the {_PRICES} the indices that prices and fees follow. We use only what has "
            "been settled, as last amended. Amendments do not name their subject, so search for each notice's number. "
            f"We used to be among the employers {setting.bands[budget.band - 1]}, but for this budget we count as one "
            f"{setting.bands[budget.band]}. On the sheet Rates, a Rise of 2.5 means 2.5 per cent, Months is how many "
            "months of the budget year the rise counts for, and Effect is Rise times Months over twelve. "
            f"{setting.month_rule}"
        ),
        Heading("Changes"),
        Prose(
            "The register on this intranet gives each team's lines as they stood before the mail in this round, and "
            "it overrules the workbook. A line may be changed or added by mail from the head of the team that it is "
            f"registered with, or is to join. {setting.deputy_rule} Apart from {budget.manager.name}, nobody else's "
            "word counts."
        ),
        Heading("Corrections"),
        Prose(
            "Each inherited fault gets one row, for the place where it lies and not for those that it spreads to. Item "
            "is the Line, the Code of the rate, the Team of the row in the Summary, or the defined name. New rates and "
            "what the mail asks for are no faults, and are not listed. Kind is one of these:"
        ),
        Bullets(
            [
                f"{TYPED}: a figure stood where a formula belongs.",
                f"{FORMULA}: a cell had a formula, but not one that does what this handbook says.",
                f"{TEXT}: a number was text.",
                f"{ENTRY}: an input disagreed with the register.",
                f"{NAME}: a defined name stood for the wrong cells.",
            ]
        ),
        Heading("The return"),
        Prose(
            f"The {FIRST} return is filed once, and goes on the record as it is. A {REVISED} one is filed only when "
            "the Finance Office asks for it."
        ),
    ]


def _team(budget: Budget, name: str) -> list[Block]:
    head, deputy = budget.teams[name]
    blocks: list[Block] = [Prose(f"{head.name} is the head of {name}, with {deputy.name} as deputy.")]
    for sheet in LEDGERS:
        columns = [each for each in COLUMNS[sheet][1:7] if each != "Team"]
        lines = ((line, cells) for line, cells in budget.register[sheet].items() if cells["Team"] == name)
        rows = [[line, *(str(cells[each]) for each in columns)] for line, cells in lines]
        blocks += [Heading(sheet), Table(["Line", *columns], rows)]
    return blocks


def _minutes(world: World, budget: Budget) -> Iterator[Article]:
    typed, year = fixings(budget), budget.setting.year
    for number, key in zip(world.sample(range(100, 1000), len(typed)), typed, strict=True):
        (figure, stands), name = typed[key], budget.name(key)
        what = f"the Total for {name} at £{figure:,}"
        allowed = (
            f"After some debate it was resolved to fix {what} for {year()}, whatever the rates may do.",
            f"The fixing of {what}, first agreed for {year(-1)}, was extended by one year.",
            f"A motion to end the arrangement that holds {what} was lost, so it runs to the end of {year()}.",
        )
        lapsed = (
            f"After some debate it was resolved to fix {what} for {year(-1)}, and for that year alone.",
            f"A motion to fix {what} for {year()} was put, and lost.",
            f"The fixing of {what} was to have run through {year()}, but members voted to end it a year early.",
        )
        write = partial(_amid, number, world.choice(allowed if stands else lapsed))
        yield Article(key.row, f"Finance Committee, minute {number}", "Minutes", "As approved.", write)


def _amid(seed: object, *sentences: str) -> list[Block]:
    chance = Random(str(seed))
    return [Prose(" ".join([clutter.paragraph(chance), *sentences, clutter.paragraph(chance)]))]


def _notices(setting: Setting, rate: Rate) -> Iterator[Article]:
    for notice, year in ((rate.last_year, -1), (rate.proposal, 0), (rate.chain[0], 0)):
        title, write = f"{rate.covers.capitalize()}, {setting.year(year)}", partial(_terms, setting, rate, notice)
        yield Article(notice.number, title, "Notices", "A notice to employers.", write, clutter=2500)
    for at, notice in enumerate(rate.chain[1:]):
        write = partial(_amendment, setting.bands, rate.chain[at], notice)
        title = f"Notice {notice.number}"
        yield Article(notice.number, title, "Amendments", "An amendment.", write, clutter=2000, arrives=notice.arrives)


def _terms(setting: Setting, rate: Rate, notice: Notice) -> list[Block]:
    chance, what = Random(notice.number), f"the {'pay of' if rate.is_pay else 'index for'} {rate.covers}"
    first, *others = chance.sample(range(3), 3)
    said = [f"For employers {setting.bands[first]}, {what} goes up by {notice.tenths[first] / 10} per cent."]
    for band in others:
        rise, gap = notice.tenths[band] / 10, notice.tenths[band] - notice.tenths[first]
        ways = (
            f"Those {setting.bands[band]} should allow {rise}%.",
            f"A figure of {rise} per cent is thought fairer to those {setting.bands[band]}, and is what they get.",
            f"The rise for those {setting.bands[band]} is {_points(gap)} than for those {setting.bands[first]}.",
        )
        said.append(chance.choice(ways))
    day, payday = long_date(notice.starts), long_date(notice.starts.replace(day=28))
    dates = (f"All of this takes effect on {day}.", f"Records should be updated by {payday}, but it runs from {day}.")
    proposed = (
        "These terms were put out for comment, and have not been adopted.",
        "So runs the opening offer, which binds nobody.",
        "That was the panel's advice, but the board has since chosen other terms.",
    )
    settled = ("These terms are settled.", "The board has adopted this.", "Both sides have signed, and it is binding.")
    status = chance.choice(proposed if notice is rate.proposal else settled)
    return [
        Prose(f"Notice {notice.number}"),
        *_amid(notice.number, *said),
        Heading("Timing and standing"),
        *_amid(day, chance.choice(dates), status),
    ]


def _amendment(bands: Sequence[str], before: Notice, notice: Notice) -> list[Block]:
    cited, day, band = f"notice {before.number}", long_date(notice.starts), bands[notice.band]
    rise, gap = notice.tenths[notice.band] / 10, notice.tenths[notice.band] - before.tenths[notice.band]
    ways = {
        "revocation": (
            f"We revoke {cited}, so that what stood before it stands again.",
            f"It has emerged that {cited} was issued in error, and it is to be treated as never made.",
        ),
        "date": (
            f"The rise that {cited} concerns will instead run from {day}.",
            f"In the matter of {cited}, the starting day becomes {day}.",
        ),
        "figure": (
            f"The rise that {cited} concerns is restated as {rise} per cent for employers {band}.",
            f"For employers {band}, the rise is to be {_points(gap)} than it stood after {cited}.",
            f"Following {cited}, employers {band} objected, and their figure is now {_points(gap)} than it was.",
        ),
    }[notice.kind]
    return _amid(notice.number, Random(notice.number).choice(ways), "Nothing else changes, for anyone.")


def _points(tenths: int) -> str:
    return f"{abs(tenths) / 10} percentage points {'higher' if tenths > 0 else 'lower'}"
