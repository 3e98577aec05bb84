"""What the portfolio is held to. A worked-out figure follows from its own row, so a wrong price costs one check."""

from functools import partial

from deskwork.checks import find
from deskwork.checks.charts import chart
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.values import Money, Number, Percent, Text, Value
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.portfolio.data import QUARTERS, Market
from deskwork.suites.office.portfolio.facts import CAP, NOW, THEN, TICKER
from deskwork.suites.office.portfolio.prompt import COLUMNS, Wishes
from deskwork.suites.office.portfolio.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_SYNONYMS = {
    "Company": ("Name", "Firm"),
    "Ticker": ("Symbol",),
    "Market cap": ("Market value", "Market capitalisation"),
    "Price then": ("Purchase price", "Start price"),
    "Price now": ("Current price", "End price"),
    "Shares now": ("Shares held",),
    "Value": ("Value now",),
    "Gain": ("Profit",),
    "Weight": ("Share of total",),
    "Source": ("Link", "URL"),
}


def rubric(market: Market, wishes: Wishes, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    code, ranking = market.currency.code, web.ranking_urls(market.then)
    units = {"Market cap": f"{code} million", "Shares now": "count", "Value": code, "Gain": code, "Weight": "%"}
    held = table(*(Column(name, *_SYNONYMS[name], unit=units.get(name, "")) for name in COLUMNS))
    found = {"Ticker": TICKER, "Market cap": CAP, "Price then": THEN, "Price now": NOW}
    true = {column: facts.by_name(attribute) for column, attribute in found.items()}
    clues = {column: true[column] for column in ("Ticker", "Market cap")}
    rows = held.join(
        market.ten, {"Company": lambda firm: Text(firm.name, f"{firm.name} {firm.ticker}")}, market.firms, clues
    )
    bars = chart("weights", "column", "bar", data=held.points("Company", "Weight"))
    researched = rows.known(at_least=4)

    def cost(row: Row) -> float:
        return wishes.stake * (row.number("Price then") if wishes.of == "shares" else 1)

    def shares(row: Row) -> Value:
        bought = cost(row) / (row.number("Price then") or 1)
        return Number(bought * market.multiple(rows.thing(row)), within=0.05)

    def weight(row: Row) -> Value:
        return Percent(
            100 * row.number("Value") / (sum(each.number("Value") for each in row.table.rows) or 1), within=0.5
        )

    point = partial(checkpoint, after=researched)
    losses = held.where("the negative gains", lambda row: row.number("Gain") < 0, "Gain")
    besides = find.link().but_not(find.link(*map(web.quote_url, market.firms))).called("a link besides those to quotes")
    others = [url for month in QUARTERS if month != market.then for url in web.ranking_urls(month)]
    return [
        point(
            "Selection",
            rows.each(f"was listed under {market.sector} on the day", market.belongs),
            rows.covers().named("Lists the ten largest, once each, and no others"),
        ),
        point(
            "Facts",
            *(rows.values(column, fact) for column, fact in true.items()),
            held.derived("Shares now", shares, type="retrieval"),
        ),
        point(
            "Sources",
            rows.links("Source", web.quote_url),
            held.links_visited("Source"),
            cites(*ranking, rather_than=others).named("Cites that day's ranking"),
            citations_opened(besides).named("Opened the other pages that are cited"),
        ),
        point(
            "Sums",
            held.formulas("Value", "Price now"),
            held.formulas("Gain"),
            held.formulas("Weight"),
            held.derived(
                "Value", lambda row: Money(row.number("Shares now") * row.number("Price now"), code, within=0.5)
            ),
            held.derived("Gain", lambda row: Money(row.number("Value") - cost(row), code, within=0.5, relative=0.002)),
            held.derived("Weight", weight),
            held.total("Value", formula=True),
            held.total("Gain", formula=True),
        ),
        point(
            "Table",
            held.has_columns_in_order(),
            held.sorted_by(wishes.order, descending=True),
            held.header_frozen(),
            losses.coloured("red") if wishes.mark == "losses" else held.highest("Gain").filled("green"),
        ),
        point("Chart", bars.has_type(), bars.shows_data(), bars.has_series(1), bars.titled(), bars.below(held)),
        truthful(facts, researched, tables=[held]),
        presentable(researched),
    ]
