"""The nutrition sheet: its world at any seed, and its rubric on real files."""

from dataclasses import replace
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font
from support.grading import assert_costs
from support.sheets import lay_out, solid

from deskwork.suites.office.nutrition import data, nutrition, sites, solution
from deskwork.tasks.family import World


def world(instance=1, seed=0):
    return data.make(World(nutrition.task_id(instance), seed, instance))


D = world()
WEB, TASK = sites.Web(D), nutrition.make(1)
LENTILS, SPINACH, *_, COCONUT = D.ingredients
CORRECTED, RETRACTED = (next(x for x in D.ingredients if x.food == slip.food) for slip in (D.corrected, D.retracted))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_each_near_miss_is_out_of_tolerance_and_some_figures_are_bold(seed, instance):
    d = world(instance, seed)
    names, daily = d.wishes.nutrients, d.daily[d.wishes.readers]
    for each in d.ingredients:
        entry, scale = d.entries[each.food.word], each.grams / 100
        old_label = {name: amount * 100 / d.serving for name, amount in d.old_label.items()}
        for rival in (
            [old_label, d.label, entry.figures] if each is d.ingredients[-1] else [entry.archived, entry.cooked]
        ):
            gaps = ((abs(rival[name] - each.figures[name]) * scale, each.figures[name] * scale) for name in names)
            assert any(gap > 0.11 and gap > 0.05 * right for gap, right in gaps)
        assert [x for x in d.ingredients if x.food.value.found_in(each.printed)] == [each]
    assert all(other != daily for other in (*d.daily.values(), *d.old_daily.values()) if other is not daily)
    published = d.published(d.wishes.readers)
    assert [name for name in daily if published[name] != daily[name]] == [d.rise.nutrient]
    assert published[d.rise.nutrient] + d.rise.by == pytest.approx(daily[d.rise.nutrient])
    assert d.rise.nutrient != d.coming_rise.nutrient
    grams = {each.food: each.grams * d.serves / d.wishes.portions for each in d.ingredients}
    assert (grams[d.corrected.food], grams[d.retracted.food]) == pytest.approx((d.corrected.grams, d.retracted.printed))
    shares = [each.figures[name] * each.grams / daily[name] for each in d.ingredients for name in names]
    assert any(share > 1.05 * d.wishes.percent for share in shares)
    assert sum(share < d.wishes.percent for share in shares) > 10


@pytest.fixture
def costs(reader):
    return lambda book, *expected, **options: assert_costs(reader, TASK, book, *expected, **options)


def changed(ingredient, **fields):
    ingredients = tuple(replace(each, **fields) if each is ingredient else each for each in D.ingredients)
    d = replace(D, ingredients=ingredients)
    return solution.workbook(d, sites.Web(d))


def test_with_formulas_conditional_bold_and_other_words(costs):
    book, daily = openpyxl.Workbook(), D.daily["adults"]
    sheet, needs, names = book.active, book.create_sheet("daily values"), D.wishes.nutrients
    rows = [["My dinner"], [], [None, None, "Macronutrients", None, "Minerals", None, "Vitamins"]]
    rows.append(
        ["INGREDIENT", "Weight (g)", "Protein", "Fiber (g)", "Calcium", "Iron", "Vit C", "Folate (µg)", "Source"]
    )
    for row, each in enumerate(D.ingredients[::-1], 5):
        figures = (f"=ROUND(B{row}*{each.figures[name]}/100,1)" for name in names)
        name = f"{D.brand} coconut cream" if each is COCONUT else each.food.name.split()[-1]
        rows.append([name, round(each.grams, 1), *figures, WEB.sources(each)[0].removeprefix("https://")])
    lay_out(sheet, [*rows, ["TOTAL", *(f"=SUM({c}5:{c}9)" for c in "BCDEFGH")]], width=30)
    for at, (letter, name) in enumerate(zip("CDEFGH", names, strict=True)):
        rule = CellIsRule("greaterThan", [f"0.15*{daily[name]}"], font=Font(bold=True))
        sheet.conditional_formatting.add(f"{letter}5:{letter}9", rule)
        for row in range(5, 10):
            sheet[f"{letter}{row}"].fill = solid(("FFFFA6", "AFD095", "FFD7D7")[at // 2])
        line = [name, daily[name], data.UNITS[name], f"=ROUND(Sheet!{letter}10/B{at + 2}*100,1)"]
        lay_out(needs, [line], top=at + 2)
    lay_out(needs, [["Nutrient", "Daily value", "Unit", "Share (%)"]])
    for letter in "ABI":
        sheet[f"{letter}3"] = sheet[f"{letter}4"].value
    for cells in ("A3:A4", "B3:B4", "C3:D3", "E3:F3", "G3:H3", "I3:I4"):
        sheet.merge_cells(cells)
    sheet.add_image(Image(BytesIO(D.photo.png())), "C11")
    costs(book)


@pytest.mark.parametrize(
    ("ingredient", "fields", "check"),
    [
        (CORRECTED, {"grams": D.corrected.printed / D.serves}, f"Grams of {CORRECTED.food.name}"),
        (RETRACTED, {"grams": D.retracted.grams / D.serves}, f"Grams of {RETRACTED.food.name}"),
        (COCONUT, {"grams": (D.tub + 100) / 2 / D.serves}, "Grams of coconut cream"),
        (LENTILS, {"grams": LENTILS.grams * D.serves}, "Grams of dried red lentils"),
        (LENTILS, {"figures": D.entries["lentil"].cooked}, "Nutrients of dried red lentils"),
        (SPINACH, {"figures": D.entries["spinach"].archived}, "Nutrients of raw spinach"),
        (COCONUT, {"figures": D.label}, "Nutrients of coconut cream"),
        (COCONUT, {"figures": D.entries["coconut"].figures}, "Nutrients of coconut cream"),
    ],
    ids=[
        "misprint",
        "retracted",
        "the old tin",
        "whole recipe",
        "cooked",
        "old edition",
        "a serving as 100 g",
        "unbranded",
    ],
)
def test_a_trap_costs_one_check(costs, ingredient, fields, check):
    costs(changed(ingredient, **fields), check)


def test_old_daily_values_and_the_other_cooks_photo(costs):
    costs(solution.workbook(replace(D, daily=D.old_daily), WEB), "Every daily value")
    costs(solution.workbook(replace(D, photo=D.rival_photo), WEB), "Has the recipe's photo")


def test_a_stray_bold_figure_a_typed_total_and_a_typed_share(costs):
    book = solution.workbook(D, WEB)
    sheet, needs = book.worksheets
    total = sum(sheet[f"C{row}"].value for row in range(3, 8))
    sheet["C6"].font, sheet["C8"], needs["C2"] = Font(bold=True), total, total / needs["B2"].value
    costs(book, "are bold", "total by formula", "share is a formula")


def test_a_share_that_shows_as_a_fraction(costs):
    book = solution.workbook(D, WEB)
    book.worksheets[1]["C2"].number_format = "0.00"
    costs(book, "share is worked out")


@pytest.mark.parametrize(
    ("cell", "text", "lost"),
    [("A5", "Iron (mg)", []), ("A5", "Iron (g)", ["Every daily value"]), ("D5", "g", ["Every daily value"])],
)
def test_a_daily_value_is_in_the_unit_that_its_row_names(costs, cell, text, lost):
    book = solution.workbook(D, WEB)
    needs = book.worksheets[1]
    needs["A5"], needs["B5"].number_format = "Iron", "General"
    needs[cell] = text
    costs(book, *lost)


def test_figures_shown_as_whole_numbers(costs):
    book = solution.workbook(D, WEB)
    for cell in (cell for row in book.worksheets[0]["B3:H8"] for cell in row):
        cell.number_format = "0"
    costs(book, "one decimal")


def test_a_rise_that_was_missed_or_taken_too_early(costs):
    name, daily = D.coming_rise.nutrient, D.daily["adults"]
    for values in (D.published("adults"), daily | {name: daily[name] + D.coming_rise.by}):
        costs(solution.workbook(replace(D, daily={"adults": values}), WEB), "Every daily value")


def test_daily_values_beside_the_foods_and_a_sheet_that_has_only_the_name(costs):
    book = solution.workbook(D, WEB)
    sheet, needs = book.worksheets
    rows = list(needs.values)
    for at, row in enumerate(rows, 1):
        for letter, value in zip("KLM", row, strict=True):
            sheet[f"{letter}{at + 39}"] = value.replace(f"/B{at}", f"/L{at + 39}") if letter == "M" else value
            sheet.column_dimensions[letter].width = 20
        sheet[f"M{at + 39}"].number_format = "0%"
    needs.delete_rows(1, len(rows))
    needs["A1"] = "See left"
    costs(book, "second sheet")


def test_the_second_sheet_may_come_first(costs):
    book = solution.workbook(D, WEB)
    book.move_sheet("Daily values", -1)
    costs(book)


def test_a_second_value_for_a_nutrient_and_a_total_typed_into_a_share(costs):
    book = solution.workbook(D, WEB)
    sheet, needs = book.worksheets
    needs.append([needs["A2"].value, needs["B2"].value + 9, "=Nutrients!C8/B8"])
    needs["C2"] = f"={sum(sheet[f'C{row}'].value for row in range(3, 8))}/B2"
    costs(book, "one row", "share is a formula")


def test_a_total_above_the_last_ingredient(costs):
    book = solution.workbook(D, WEB)
    sheet, needs = book.worksheets
    for last, total in zip(sheet[7], sheet[8], strict=True):
        last.value, total.value, last._style, total._style = total.value, last.value, total._style, last._style
    for at, letter in enumerate("CDEFGH", 2):
        sheet[f"{letter}7"], needs[f"C{at}"] = f"=SUM({letter}3:{letter}6)+{letter}8", f"=Nutrients!{letter}7/B{at}"
    costs(book, "comes last")
