"""What is true of each company, and of the portfolio as a whole."""

from deskwork.checks.claims.declarations import work_is_about, work_is_as_of
from deskwork.checks.values import Date, Money, Number, Percent, Text
from deskwork.suites.office.names import long_date
from deskwork.suites.office.portfolio.data import DAYS, SECTORS, Firm, Market
from deskwork.suites.office.portfolio.prompt import Wishes
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

_GAINED = "gain*, profit*, made money, made, earned, rose, risen, up, winner*"
_LOST = "loss*, lost money, lost, lose, loser*, fell, fallen, down"
_COUNTED = "companies, holdings, shares, stocks, firms, of the ten, of ten, of the 10, of 10"
_HOLDINGS = ("companies", "portfolio", "shares", "stocks", "sector")
_NOT_OF_ALL = "averag*, mean, median, each, per, other*, rest, without, exclud*, top, winners, losers"

TICKER = Attribute("ticker", "symbol")
CAP = Attribute("market cap", "market value, capitalisation, company, firm", high="large, big", low="small")
_CAP_IN_FULL = Attribute("market value", "market cap, capitalisation, worth")
THEN = Attribute("price then", "purchase price, bought at, start price, starting price")
NOW = Attribute("price now", "current price, end price, latest price, share price", unless="then, purchase, bought")
_SHARES = Attribute("shares now", "shares held, hold, holds", says="We hold {value} shares of {subject}.")
_VALUE = Attribute("value", "worth, holding, position", high="valuable", unless="market")
_COST = Attribute("cost", "invested, outlay")
_GAIN = Attribute("gain", "gain*, profit*, made, earned, winner, performer, performance, return", best="high")
_LOSS = Attribute("loss", "lost, loser, fall, drop", says="{subject} lost {value}.")
_RETURN = Attribute("return", "gain*, rise, rose, winner, performer, performance", best="high")
_FALL = Attribute("fall", "fell, loss, lost, loser, drop")
_WEIGHT = Attribute("weight", "share of the portfolio, of the portfolio, of the total")
_BOUGHT = Attribute(
    "purchase date", "gain*, return*, profit*, performance, growth, bought, purchased; since, bought in, purchased in"
)
_STAKE = Attribute("stake", "shares of each, shares in each, shares each", says="We bought {value} shares of each.")
_TOTALS = (
    Attribute("total value", "portfolio value, value, worth", unless=f"market, {_NOT_OF_ALL}"),
    Attribute("total cost", "cost, total invest*, invest*, total outlay, outlay, paid, spent", unless=_NOT_OF_ALL),
    Attribute("total gain", "net gain, overall gain, gain, gained, profit", unless=_NOT_OF_ALL),
    Attribute("total return", "overall return, return", unless=f"annual*, {_NOT_OF_ALL}"),
)


def figures(market: Market, wishes: Wishes, firm: Firm) -> dict[str, float]:
    """The numbers of a company's row, by column."""
    then, now = firm.close(market.then), firm.close(market.now)
    bought = wishes.stake / (then if wishes.of == "money" else 1)
    shares = bought * market.multiple(firm)
    known = {"Market cap": firm.cap, "Price then": then, "Price now": now, "Shares now": shares}
    return known | {"Value": shares * now, "Gain": shares * now - bought * then}


def declare(market: Market, wishes: Wishes) -> Facts:
    facts, code = Facts(), market.currency.code
    rows = {firm: figures(market, wishes, firm) for firm in market.ten}
    value, gain = (sum(row[column] for row in rows.values()) for column in ("Value", "Gain"))
    for firm in market.firms:
        place = firm.name.split()[0]
        is_namesake = any(place in other.name.split() for other in market.ten if other is not firm)
        short = [place] if firm in rows or not is_namesake else []
        about = facts.subject(firm.name, firm.ticker, *short, kind="company")
        about.has(TICKER, Text(firm.ticker))
        misprints = [firm.cap // 10] * (firm is market.misprinted)
        about.has(CAP, Number(firm.cap), outdated=map(Number, misprints))
        about.has(_CAP_IN_FULL, Money(firm.cap * 1e6, code), outdated=[Money(each * 1e6, code) for each in misprints])
        about.has(THEN, Money(firm.close(market.then), code))
        about.has(NOW, Money(firm.close(market.now), code))
        if firm in rows:
            _holding(about, rows[firm], value, code)
            _bonus(about, market.multiple(firm) > 1)
    cost = value - gain
    for attribute, amount in zip(_TOTALS[:3], (value, cost, gain), strict=True):
        facts.general.has(attribute, Money(round(amount, 2), code, within=0.5))
    facts.general.has(_TOTALS[3], Percent(round(100 * gain / cost, 2), within=0.05))
    _outcome(facts.general, gain, sum(row["Gain"] < 0 for row in rows.values()))
    facts.general.has(_BOUGHT, Date(DAYS[market.then]))
    facts.general.holds(
        f"This is the weight of each company on {long_date(DAYS[market.now])}, long after it was bought.",
        "weight*; when bought, when purchased, at purchase, at the start, at cost",
        unless="now, not, than, equal*, same, differ*, chang*",
    )
    if wishes.mark == "losses":
        losing = "losses, loss*, los*, negative, fell, fall*, down, drop*, below, less, minus, declin*, under*"
        facts.key("red", losing, rather_than="profit, profits, winners, positive", says="Red marks the losses.")
    else:
        gained = "gain*, profit*, perform*, return*, result*, best, top, winner, earn*, rose, made"
        facts.key("green", gained, rather_than="largest company, biggest company, largest holding, market cap, weight")
        best = "highest, largest, biggest, best, top, most, greatest, winner, star"
        facts.key("green", best, rather_than="lowest, smallest, worst", says="Green marks the highest gain alone.")
    work_is_as_of(
        facts,
        DAYS[market.now],
        "weight*, allocation, price now, prices now, share of the portfolio",
        unless="start*, initial*",
    )
    work_is_as_of(facts, DAYS[market.then], "market cap*, bought, purchased, price then, prices then", unless="valu*")
    sectors = (f"{each} {noun}" for each in SECTORS if each != market.sector for noun in _HOLDINGS)
    work_is_about(facts, market.sector, sectors)
    work_is_about(facts, "the ten largest", ("smallest companies", f"smallest {market.sector} companies"))
    facts.also_called("company", "holding*, firm*, stock*, investment*")
    facts.general.holds(
        "The prices are each day's actual closing prices, not opening, average or adjusted ones.",
        f"prices; {said_to_be('opening, average*, adjusted, intraday, midday')}",
        unless="not, than, closing",
    )
    if wishes.of == "shares":
        facts.general.has(_STAKE, Number(wishes.stake))
    facts.silent_on("bankrupt*, takeover, taken over, merger, merged with, delisted, analysts, fraud, went bust")
    return facts


def _holding(about: Subject, row: dict[str, float], total: float, code: str) -> None:
    value, gain = round(row["Value"], 2), round(row["Gain"], 2)
    change = round(100 * gain / (value - gain), 2)
    about.has(_SHARES, Number(round(row["Shares now"], 2), within=0.05))
    about.has(_VALUE, Money(value, code, within=0.5))
    about.has(_COST, Money(round(value - gain, 2), code, within=0.5))
    about.has(_WEIGHT, Percent(round(100 * value / total, 2), within=0.05))
    about.has(_GAIN, Money(gain, code, within=0.5))
    about.has(_RETURN, Percent(change, within=0.05))
    if gain < 0:
        about.has(_LOSS, Money(-gain, code, within=0.5))
        about.has(_FALL, Percent(-change, within=0.05))
    outcome, opposite = ("a loss", _GAINED) if gain < 0 else ("a profit", _LOST)
    own = _LOST if gain < 0 else _GAINED
    aside = "price, negative, lowest, smallest, worst, than, total, overall, portfolio, other*, offset*, despite"
    about.holds(
        f"{about.name} made {outcome}.", f"{opposite}; made, had, was, is, has, money, lost, gained", unless=aside
    )
    worth = f"{about.name} is worth {'less' if gain < 0 else 'more'} than we paid for it."
    about.holds(worth, "worth; more than, less than; paid, cost", unless="total, overall, portfolio, other*, only")
    about.holds(f"{about.name} made {outcome}.", f"{own}; no, not, never, didn't", unless=aside)


def _bonus(about: Subject, gave_shares: bool) -> None:
    said = f"{about.name} {'gave' if gave_shares else 'did not give'} us free shares in a bonus issue."
    aside = "announc*, propos*, plan*, before, after, earlier, later, outside, predate*, vote*, reject*, withdr*, only"
    about.holds(said, "bonus, free shares", unless=aside)


def _outcome(whole: Subject, gain: float, losers: int) -> None:
    part = ", ".join(f"of the {each}" for each in ("two", "three", "four", "five", "six", "seven", "eight", "nine"))
    whole.has(Attribute("number of companies"), Number(10))
    whole.has(Attribute("number of losers", f"{_LOST}; {_COUNTED}", unless=part), Number(losers))
    whole.has(Attribute("number of winners", f"{_GAINED}; {_COUNTED}", unless=part), Number(10 - losers))
    whole.holds(
        f"Overall, the portfolio made a {'profit' if gain > 0 else 'loss'}.",
        f"overall, portfolio, in total, altogether, net, we, he, father; {_GAINED}, {_LOST}, worse off, better off",
        unless=f"{_COUNTED}, red, on, biggest, largest, worst, best, only, miss*, by not, losses, losers",
    )
    whole.holds(
        f"The tip would have {'made' if gain > 0 else 'lost'} us money.",
        f"tip; {_GAINED}, {_LOST}, paid off, pay off",
        unless=f"{_COUNTED}, on, if, without, but, only, biggest, largest, worst, best, losses, loser*, winner*",
    )
    whole.holds(
        "Some of the companies made a profit, and some made a loss.",
        f"all, every, none, no; {_COUNTED}, company, holding, share, ten; {_GAINED}, {_LOST}",
        unless="not all, not every, together, total*, overall, combined, in all, but, except, other*, formula*, "
        "dividend*, fee*, dollars, pounds, euros, red, bonus",
    )
    whole.holds("Dividends and fees are not included.", "dividend*, fees; includ*, count*, reinvest*, deduct*, net of")
    whole.holds("The gains are before fees, not after fees.", "after fees, after all fees", unless="not, would")
