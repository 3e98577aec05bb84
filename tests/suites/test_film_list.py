"""The film list's rubric, on real files: right lists in many layouts pass, and a mistake costs what it should."""

from dataclasses import replace
from functools import cache

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, PieChart, Reference
from openpyxl.chart.label import DataLabelList
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.table import Table, TableStyleInfo
from support.grading import assert_costs
from support.sheets import solid

from deskwork.suites.office.film_list import data, film_list, sites, solution
from deskwork.suites.office.film_list.prompt import WISHES, columns
from deskwork.tasks.family import World

GENRE, FLOOR, WON, ALL = "is filed under", "is rated at least", "won an award", "Lists all"


@cache
def case(instance, seed=0):
    world = data.make(World(film_list.task_id(instance), seed, instance))
    return world, WISHES[instance - 1], sites.Web(world)


WORLD, WISH, WEB = case(1)  # Title, Year, Award, Minutes, Rating, Film source, Award source; shortest first.
FILMS = list(WORLD.eligible)
LAST = len(FILMS) + 1


def listing(films=FILMS, instance=1):
    world, wishes, web = case(instance)
    return solution.workbook(world, wishes, web, solution.shortlist(replace(world, eligible=tuple(films)), wishes))


def misses(kind, instance=1):
    return [film for miss, film in case(instance)[0].near_misses if miss == kind]


@pytest.fixture
def costs(reader):
    return lambda book, *lost, instance=1, **more: assert_costs(reader, film_list.make(instance), book, *lost, **more)


def own_layout(header=None, change=lambda film, row: row, top=1, left=1):
    """The plain table, with its marks and chart, and its total left to the caller."""
    book = openpyxl.Workbook()
    sheet = book.active
    rows = [header or columns(WORLD), *(change(film, solution.cells(WORLD, WEB, film)) for film in FILMS)]
    for r, row in enumerate(rows, top):
        for c, value in enumerate(row, left):
            cell = sheet.cell(r, c, value)
            cell.font = Font(bold=r == top)
            sheet.column_dimensions[cell.column_letter].width = 75 if c >= left + 5 else 50
    ratings = [sheet.cell(top + at, left + 4) for at in range(1, LAST)]
    max(ratings, key=lambda cell: cell.value).fill = solid("00A933")
    min(ratings, key=lambda cell: cell.value).fill = solid("FF0000")
    sheet.freeze_panes = f"A{top + 1}"
    bars = BarChart()
    bars.title, bars.x_axis.delete = "Ratings", False
    bars.add_data(Reference(sheet, left + 4, top + 1, left + 4, top + LAST - 1))
    bars.set_categories(Reference(sheet, left, top + 1, left, top + LAST - 1))
    sheet.add_chart(bars, f"B{top + LAST + 5}")
    return book, sheet


@pytest.mark.parametrize("instance", range(1, 6))
def test_the_reference_passes(costs, instance):
    costs(listing(case(instance)[0].eligible, instance), instance=instance)


def test_under_a_heading_with_other_words_and_the_total_beside_its_label(costs):
    def wordy(film, row):
        won = f"Winner, {film.won[0]} ({film.year})"
        return [film.label, str(film.year), won, *row[3:5], row[5].removeprefix("https://"), WEB.award_urls(film)[-1]]

    header = ["FILM", "Release year", "Award won", "Running time (min)", "ReelIndex rating", "Film link", "Award link"]
    book, sheet = own_layout(header, wordy, top=4, left=2)
    sheet["B1"], sheet["B2"] = "Science fiction season", "Rated 7.5 or more, with a festival award"
    sheet.merge_cells("B1:H1")
    sheet[f"B{LAST + 5}"], sheet[f"C{LAST + 5}"] = "Total minutes:", f"=SUM(E5:E{LAST + 3})"
    sheet[f"B{LAST + 6}"] = "Key: green is the highest rating, and red the lowest."
    costs(book)


def test_with_labelled_links_a_further_column_and_the_total_at_the_side(costs):
    def linked(film, row):
        return [
            *row[:5],
            f'=HYPERLINK("{row[5]}","ReelIndex")',
            f'=HYPERLINK("{row[6]}","Results")',
            film.director.name,
        ]

    book, sheet = own_layout([*columns(WORLD), "Director"], linked)
    sheet["J1"], sheet["J2"], sheet.column_dimensions["J"].width = "Total minutes", "=SUM(D:D)", 20
    costs(book)


def test_with_the_total_in_the_next_row_beside_its_label(costs):
    book, sheet = own_layout()
    sheet.append(["Total minutes", f"=SUM(D2:D{LAST})"])
    costs(book)


def test_with_the_total_above_and_labels_of_title_and_year(costs):
    book, sheet = own_layout(top=3)
    sheet["A1"], sheet["B1"] = "Total minutes", f"=SUM(D4:D{LAST + 2})"
    sheet._charts[0].set_categories(Reference(sheet, 1, 4, 2, LAST + 2))
    costs(book)


def test_as_a_styled_table_with_conditional_marks_and_wrapped_links(costs):
    book, sheet = own_layout()
    sheet.add_table(Table(displayName="Films", ref=f"A1:G{LAST}", tableStyleInfo=TableStyleInfo("TableStyleLight1")))
    for row in range(2, LAST + 1):
        sheet[f"E{row}"].fill, sheet[f"D{row}"].number_format = PatternFill(), '0" min"'
        sheet[f"F{row}"].alignment = Alignment(wrap_text=True)
    sheet.column_dimensions["F"].width = 30
    for extreme, colour in (("MAX", "AFD095"), ("MIN", "FFA6A6")):
        rule = FormulaRule([f"$E2={extreme}($E$2:$E${LAST})"], fill=solid(colour))
        sheet.conditional_formatting.add(f"E2:E{LAST}", rule)
    sheet.append([None, None, "Total minutes", f"=SUBTOTAL(9,D2:D{LAST})", f"=AVERAGE(E2:E{LAST})"])
    costs(book)


def test_with_the_label_and_the_total_in_one_cell(costs):
    book, sheet = own_layout()
    sheet.append([f'="Total minutes: "&SUM(D2:D{LAST})'])
    costs(book)
    sheet[f"A{LAST + 1}"] = f'="Total minutes: "&SUM(D3:D{LAST})'
    costs(book, "Gives the")


def test_with_the_total_beside_a_row_of_data(costs):
    book, sheet = own_layout()
    sheet["I3"], sheet["J3"], sheet.column_dimensions["I"].width = "Total minutes", f"=SUM(D2:D{LAST})", 20
    costs(book)


@pytest.mark.parametrize(
    ("instance", "kind", "check"),
    [
        (1, "genre", GENRE),
        (1, "rating", FLOOR),
        (1, "nominee", WON),
        (1, "remake", WON),
        (2, "category", WON),
        (1, "stripped", WON),
    ],
)
def test_a_near_miss_fails_its_filter(costs, instance, kind, check):
    film = misses(kind, instance)[0]
    book = listing([*case(instance)[0].eligible, film], instance)
    if instance == 1 and not film.won:
        row = next(row for row in book.active.rows if row[5].value == WEB.film_url(film))
        row[2].value = (*film.nominated, "Best Director")[0]
    costs(book, check, ALL, instance=instance)


def test_a_remake_in_place_of_the_original_is_known_by_its_figures(costs):
    remake = misses("remake", 2)[0]
    films = [remake if film.title == remake.title else film for film in case(2)[0].eligible]
    costs(listing(films, 2), WON, ALL, instance=2)


def test_listing_every_candidate_earns_nothing_for_the_selection(costs):
    world = case(2)[0]
    costs(listing([*world.eligible, *(film for _, film in world.near_misses)], 2), GENRE, FLOOR, WON, ALL, instance=2)


def test_the_film_that_was_handed_its_award_later_is_left_out(costs):
    costs(listing([film for film in FILMS if film != WORLD.heir]), ALL)


def test_each_film_is_listed_once(costs):
    costs(listing([*FILMS, FILMS[2]]), "comes twice")


def test_the_results_of_the_night_do_not_show_a_later_win(costs):
    book = listing()
    cell = book.active[f"G{FILMS.index(WORLD.heir) + 2}"]
    cell.value = cell.hyperlink = WEB.results_url(WORLD.heir.year)
    costs(book, "Award source link is")


def test_the_length_of_the_directors_cut(costs):
    costs(listing([replace(film, minutes=film.minutes + film.added) for film in FILMS]), "Every Minutes")


@pytest.mark.parametrize("written", ["{0.first_title}", "{0.title} (shown as {0.first_title})"])
def test_a_renamed_film_goes_by_either_title(costs, written):
    book, (film,) = listing(), (film for film in FILMS if film.first_title)
    book.active[f"A{FILMS.index(film) + 2}"], book.active.column_dimensions["A"].width = written.format(film), 80
    costs(book)


def test_two_right_rows_earn_nothing(costs):
    costs(listing(FILMS[:2]), "everything")


FIRST = FILMS[0]
RIVAL = next(name for name in data.CATEGORIES if name not in FIRST.won)


@pytest.mark.parametrize(
    ("cell", "value", "checks"),
    [
        ("A2", FIRST.title[:-1], ["Every Title entry"]),
        ("B2", FIRST.year + 1, ["Every Year"]),
        ("B2", f"{FIRST.year}/{FIRST.year + 1}", ["Every Year"]),
        ("C2", RIVAL, ["Every Award entry"]),
        ("C2", f"{FIRST.won[0].removeprefix('Best ')}/{RIVAL.removeprefix('Best ')}", ["Every Award entry"]),
        ("D2", FIRST.minutes - 9, ["Every Minutes"]),
        (f"D{LAST}", FILMS[-1].minutes + 14, ["Every Minutes"]),
        ("F2", WEB.film_url(FILMS[1]), ["Film source link is"]),
        ("G2", WEB.festival.url("/"), ["Award source link is"]),
        ("G2", WEB.results_url(FILMS[1].year), ["Award source link is"]),
        (f"D{LAST + 1}", sum(film.minutes for film in FILMS), ["is a formula"]),
        (f"D{LAST + 1}", f"=SUM(D3:D{LAST})", ["Gives the"]),
        (f"D{LAST + 1}", f"=AVERAGE(D2:D{LAST})", ["Gives the"]),
    ],
)
def test_one_wrong_cell(costs, cell, value, checks):
    book = listing()
    book.active[cell].hyperlink, book.active[cell].value = None, value
    book.active.column_dimensions[cell[0]].width = 70
    costs(book, *checks)


def test_the_critics_score_is_not_the_rating(costs):
    book = listing([replace(film, rating=film.critics / 10) for film in FILMS])
    cell = book.active[f"G{FILMS.index(WORLD.heir) + 2}"]
    cell.value = cell.hyperlink = WEB.award_url(WORLD.heir)
    costs(book, "Every Rating")


def test_a_running_time_left_as_the_page_wrote_it(costs):
    world = case(2)[0]
    book, longest = listing(world.eligible, 2), world.eligible[-1].minutes
    book.active["C2"] = f"{longest // 60}h {longest % 60:02}m"
    costs(book, "plain numbers", "Gives the", instance=2)  # The formula now leaves that film out.


def test_a_page_that_was_never_opened(costs):
    costs(listing(), "Film source link was", unopened=[WEB.film_url(FIRST)])
    costs(listing(), "Award source link was", unopened=[WEB.award_url(FIRST)])


def test_the_wrong_order(costs):
    costs(solution.workbook(WORLD, WISH, WEB, FILMS[::-1]), "Sorted")


def test_swapped_marks(costs):
    costs(solution.workbook(WORLD, replace(WISH, best="red", worst="green"), WEB, FILMS), "highest", "lowest")


def test_a_header_that_is_neither_frozen_nor_bold(costs):
    book = listing()
    book.active.freeze_panes, book.active["B1"].font = None, Font(color="FFFFFF")
    costs(book, "frozen", "bold")


@pytest.mark.parametrize(
    ("anchor", "checks"), [("I2", ["below"]), (f"I{LAST + 3}", ["below"]), ("A4", ["below", "overlaps"])]
)
def test_a_chart_in_the_wrong_place(costs, anchor, checks):
    book = listing()
    book.active._charts[0].anchor = anchor
    costs(book, *checks)


def test_a_chart_of_the_wrong_figures(costs):
    costs(solution.workbook(WORLD, replace(WISH, charted="Minutes"), WEB, FILMS), "its data")
    book = listing()
    book.active._charts[0].add_data(Reference(book.active, 4, 2, 4, LAST))
    costs(book, "has 1 series")


def test_bars_must_be_named_on_the_axis_or_by_labels(costs):
    def unnamed(**changes):
        book = listing()
        (bars,) = book.active._charts
        bars.x_axis.delete, bars.x_axis.tickLblPos, bars.dataLabels = (changes.get(x) for x in ("gone", "at", "labels"))
        return book

    costs(unnamed(gone=True), "its data")
    costs(unnamed(gone=True, labels=DataLabelList(showCatName=False, showVal=True)), "its data")
    costs(unnamed(gone=True, labels=DataLabelList(showCatName=True)))
    costs(unnamed(gone=False, at="low"))


def test_a_chart_too_small_to_read(costs):
    book = listing()
    book.active._charts[0].width, book.active._charts[0].height = 6, 3.5
    costs(book, "too small")


def test_a_pie_with_no_title(costs):
    book, pie = listing(), PieChart()
    book.active._charts.clear()
    pie.add_data(Reference(book.active, 5, 2, 5, LAST))
    pie.set_categories(Reference(book.active, 1, 2, 1, LAST))
    book.active.add_chart(pie, f"A{LAST + 3}")
    costs(book, "column or bar", "a title")


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_prompt_gives_no_film_away_and_four_films_take_more_than_two_pages(seed, instance):
    world, _, web = case(instance, seed)
    prompt = film_list.make(instance, seed).prompt
    assert 180 <= len(prompt.split()) <= 250
    (renamed,), (recut,) = ([film for film in world.eligible if getattr(film, key)] for key in ("first_title", "added"))
    assert len({world.heir, world.cleared, renamed, recut} & set(world.eligible)) == 4
    assert (world.announced(world.heir), world.announced(world.stripped)) == ((), world.heir.won)
    assert world.stripped.year == world.heir.year
    assert [film for film in world.films if {film.title, film.first_title} & {renamed.title, renamed.first_title}] == [
        renamed
    ]
    for film in world.eligible:
        assert film.title not in prompt
        assert len(web.award_urls(film)) == {world.heir: 1, world.cleared: 3}.get(film, 2)
    assert len(web.leads()) <= 16
