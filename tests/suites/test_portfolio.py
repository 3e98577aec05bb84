"""The portfolio's world has one right answer, and on real files each mistake costs what it should."""

from dataclasses import replace
from functools import cache

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from support.grading import assert_costs
from support.sheets import lay_out

from deskwork.suites.office.portfolio import data, portfolio, sites, solution
from deskwork.suites.office.portfolio.prompt import WISHES
from deskwork.tasks.family import World

SECTOR, TEN = "was listed under", "Lists the ten"


@cache
def case(instance, seed=0):
    market = data.make(World(portfolio.task_id(instance), seed, instance))
    return market, WISHES[instance - 1], sites.Web(market)


MARKET, WISH, WEB = case(1)  # 200 shares of each, by market cap, with losses in red.


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_just_ten_firms_qualify_and_every_trap_changes_the_answer(seed, instance):
    market, wishes, _ = case(instance, seed)
    members = [firm for firm in market.firms if market.belongs(firm)]
    assert sorted(members, key=lambda firm: -firm.cap)[:10] == list(market.ten)
    for telling in ("name", "ticker", "cap"):
        assert len({getattr(firm, telling) for firm in market.firms}) == len(market.firms) <= 48
    assert market.misprinted not in sorted(members, key=lambda firm: -market.printed(firm, market.then))[:10]
    assert all(firm.cap > market.ten[-1].cap and not market.belongs(firm) for firm in market.outsiders)
    assert [firm for firm in market.ten if market.multiple(firm) > 1] == [market.issuer]
    assert [firm for firm in market.ten if firm.sector != market.sector] == [market.mover]
    assert all(firm.since > data.DAYS[market.then] for firm in market.firms if firm.former)
    assert all(firm.since < data.DAYS[market.then] for firm in market.firms if not firm.former)
    assert market.withdrawer.bonus[1] == 0
    assert wishes.of == "money" or wishes.stake % 10 == 0  # No fraction of a free share.
    gains = [solution.figures(market, wishes, firm)["Gain"] for firm in market.ten]
    assert 2 <= sum(gain < 0 for gain in gains) <= 4
    assert min(map(abs, gains)) > 1


@pytest.fixture
def costs(reader):
    return lambda book, *lost, instance=1, **more: assert_costs(reader, portfolio.make(instance), book, *lost, **more)


def listing(firms=MARKET.ten, market=MARKET):
    return solution.workbook(market, WISH, WEB, firms)


def swapping(old, new):
    return [new if firm == old else firm for firm in MARKET.ten]


class TestRealFiles:
    @pytest.mark.parametrize("instance", range(1, 6))
    def test_the_reference_passes(self, costs, instance):
        costs(solution.workbook(*case(instance), case(instance)[0].ten), instance=instance)

    def test_under_a_title_with_a_column_of_costs_and_losses_red_by_their_format(self, costs):
        book = openpyxl.Workbook()
        sheet = book.active
        header = ["Company", "Symbol", "Market cap (£m)", "Price then (£)", "Price now (£)", "Shares now", "Value (£)"]
        rows = [[*header, "Gain (£)", "Weight (%)", "Source", "Cost"]]
        for r, firm in enumerate(MARKET.ten, 4):
            prices = [firm.close(MARKET.then), firm.close(MARKET.now), f"=200*{MARKET.multiple(firm)}"]
            sums = [f"=ROUND(E{r}*F{r},2)", f"=G{r}-K{r}", f"=ROUND(100*G{r}/SUM(G$4:G$13),1)"]
            link = f'=HYPERLINK("{WEB.quote_url(firm)}","Tickerline")'
            rows.append([firm.name.upper(), firm.ticker, firm.cap, *prices, *sums, link, f"=200*D{r}"])
            sheet[f"H{r}"].number_format = "0.00;[RED]-0.00"
        lay_out(sheet, [*rows, ["Totals", *[None] * 5, "=SUM(G4:G13)", "=G14-SUM(K4:K13)"]], top=3)
        sheet["A1"], sheet.freeze_panes = f"Ranking: {WEB.ranking_urls(MARKET.then)[1]}", "B4"
        bars = BarChart()
        bars.title, bars.x_axis.delete = "Weights", False
        bars.add_data(Reference(sheet, 9, 4, 9, 13))
        bars.set_categories(Reference(sheet, 1, 4, 1, 13))
        sheet.add_chart(bars, "C17")
        costs(book)

    @pytest.mark.parametrize("outsider", MARKET.outsiders, ids=["joined late", "sounds as if it belongs"])
    def test_a_firm_of_another_sector(self, costs, outsider):
        costs(listing(swapping(MARKET.ten[-1], outsider)), SECTOR, TEN)

    @pytest.mark.parametrize("missed", [MARKET.misprinted, MARKET.mover], ids=["misprinted", "has left the sector"])
    def test_the_eleventh_in_place_of_one_that_takes_finding(self, costs, missed):
        eleventh = max((f for f in MARKET.firms if MARKET.belongs(f) and f not in MARKET.ten), key=lambda f: f.cap)
        costs(listing(swapping(missed, eleventh)), TEN)

    def test_a_correction_that_was_withdrawn(self, costs):
        firm = MARKET.miscorrected
        costs(listing(swapping(firm, replace(firm, cap=firm.cap + 180))), "Market cap entry")

    @pytest.mark.parametrize(
        ("firm", "shares"),
        [(MARKET.issuer, 200), (MARKET.issuer, 260 - 20 * MARKET.issuer.bonus[1]), (MARKET.withdrawer, 240)],
        ids=["missed", "as first announced", "voted down"],
    )
    def test_a_bonus_issue(self, costs, firm, shares):
        book = listing()
        row = MARKET.ten.index(firm) + 2
        book.active[f"F{row}"] = shares
        loses = shares * firm.close(MARKET.now) < 200 * firm.close(MARKET.then)
        book.active[f"H{row}"].font = Font(color="C00000" if loses else "000000")
        costs(book, "Shares now is")

    def test_a_further_page_that_is_cited_and_was_never_opened(self, costs):
        book, url = listing(), WEB.newspaper.url("/corrections")
        book.active["B15"] = url
        costs(book)
        costs(book, "Opened the other", unopened=[url])
        costs(book, "Source link was", unopened=[WEB.quote_url(MARKET.mover)])

    def test_values_charted_beside_the_weights(self, costs):
        book = listing()
        book.active._charts[0].add_data(Reference(book.active, 7, 2, 7, 11))
        costs(book, "has 1 series")

    def test_pence_taken_for_pounds(self, costs):
        firm = next(firm for firm in MARKET.ten if firm.in_hundredths)
        dear = replace(firm, worth=tuple(each * 100 for each in firm.worth))
        book = listing(swapping(firm, dear))
        costs(book, "Price then entry", "Price now entry")

    def test_prices_of_the_wrong_month(self, costs):
        costs(listing(market=replace(MARKET, now=MARKET.now - 1)), "Price now entry")

    def test_a_typed_gain(self, costs):
        book = listing()
        book.active["H2"] = solution.figures(MARKET, WISH, MARKET.ten[0])["Gain"]
        costs(book, "Gain is a formula")

    def test_another_quarters_ranking(self, costs):
        book, url = listing(), WEB.ranking_urls(data.QUARTERS[0])[0]
        book.active["B14"].value = book.active["B14"].hyperlink = url
        costs(book, "Cites that day")
