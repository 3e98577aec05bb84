"""The reference: the ten holdings, with their sums and their chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskwork.suites.common import research
from deskwork.suites.office.portfolio.data import Firm, Market
from deskwork.suites.office.portfolio.facts import figures
from deskwork.suites.office.portfolio.prompt import COLUMNS, PATH, Wishes
from deskwork.suites.office.portfolio.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers import sheets
from deskwork.writers.blanks import saved

if TYPE_CHECKING:
    from openpyxl import Workbook


def solve(do: Operator, market: Market, wishes: Wishes, web: Web) -> None:
    research.consult(do, web.leads())
    do.hand_in(PATH, saved(workbook(market, wishes, web, market.ten)))


def workbook(market: Market, wishes: Wishes, web: Web, firms: Sequence[Firm]) -> "Workbook":
    firms = sorted(firms, key=lambda firm: -figures(market, wishes, firm)[wishes.order])
    numbers = [figures(market, wishes, firm) for firm in firms]
    cost = f"{wishes.stake}*{{Price then}}" if wishes.of == "shares" else wishes.stake
    sums = ["={Shares now}*{Price now}", f"={{Value}}-{cost}", f"={{Value}}/G${len(firms) + 2}"]
    rows: list[list[sheets.Content]] = [
        [firm.name, firm.ticker, *(own[name] for name in COLUMNS[2:6]), *sums, web.quote_url(firm)]
        for firm, own in zip(firms, numbers, strict=True)
    ]
    formats = dict.fromkeys(("Price then", "Price now", "Value", "Gain"), f'"{market.currency.sign}"#,##0.00')
    formats |= {"Market cap": "#,##0", "Shares now": "0" if wishes.of == "shares" else "0.00", "Weight": "0.0%"}

    book, sheet = sheets.new_book(market.sector)
    held = sheets.write_table(sheet, COLUMNS, rows, formats=formats, freeze=True)
    held.add_totals("Total", {name: f"=SUM({held.range(name)})" for name in ("Value", "Gain", "Weight")})
    gains = [own["Gain"] for own in numbers]
    for cell, gain in zip(held.cells("Gain"), gains, strict=True):
        if wishes.mark == "losses" and gain < 0:
            sheets.restyle(cell, color="C00000")
        elif wishes.mark == "best" and gain == max(gains):
            sheets.fill(cell, "green")
    sheets.put(sheet[f"A{held.last + 3}"], "Ranking:")
    sheets.put(sheet[f"B{held.last + 3}"], web.ranking_urls(market.then)[0])
    sheet.add_chart(sheets.bar_chart(held, "Company", "Weight", "Share of the portfolio's value"), f"A{held.last + 5}")
    return book
