"""The wedding palette: just ten shades qualify at any seed, other layouts pass, and each trap costs its own check."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font
from support.grading import assert_costs
from support.pictures import matches
from support.references import history

from deskwork.checks.colours import distance
from deskwork.suites.common import shades
from deskwork.suites.office.wedding_palette import data, sites, solution, wedding_palette
from deskwork.tasks.family import World
from deskwork.writers import sheets


def made(instance, seed=0):
    return data.make(World(wedding_palette.task_id(instance), seed, instance))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_ten_qualify_with_every_tone_and_no_two_shades_can_be_confused(seed, instance):
    wedding = made(instance, seed)
    qualifying = {each for each in wedding.products if each.in_stock and each.shade in wedding.recommended}
    assert qualifying == set(wedding.chosen)
    assert {each.off for each in qualifying} == {0, wedding.off}
    assert all(round(each.shelf_price * 100) * each.off % 100 == 0 for each in qualifying)
    touched = {wedding.recommended[0], wedding.renamed, wedding.remeasured, *wedding.unchanged}
    assert len(touched & {each.shade for each in qualifying}) == 6
    assert all(sites._other_code(shade) != f"#{shade.code}" for shade in touched)
    assert len({data.tone(each.shade) for each in qualifying}) == 6
    every = [each.shade for each in wedding.products]
    assert len({name for shade in every for name in wedding.names(shade)}) == len(every) + 1
    for one, other in combinations(every, 2):
        if one.name.split()[1] == other.name.split()[1]:
            assert distance(one.code, other.code) > 2 * shades.EXACTLY
    for each in wedding.chosen:
        assert distance(each.shade.code, sites._other_code(each.shade)) > 2 * shades.EXACTLY


WEDDING = made(1)  # Cheapest first, with two rows of three photos.
WEB, TEN = sites.Web(WEDDING), list(WEDDING.chosen)


@pytest.fixture(scope="module")
def costs(reader):
    task = wedding_palette.make(1)
    visits = history(task)
    return lambda book, *words, **more: assert_costs(reader, task, book, *words, visits=visits, **more)


def written(products=TEN, frames=None, photos=TEN):
    book = solution.workbook(WEDDING, WEB, sorted(products, key=lambda each: each.price))
    book["Shades"]._images.clear()
    frames = frames or [(10 + 110 * (at % 3), 300 + 110 * (at // 3), 100, 100) for at in range(6)]
    for each, frame in zip(photos, frames, strict=False):
        solution.add_photo(book["Shades"], each.photo.png(), *frame)
    return book


def test_other_photos_placed_by_eye_and_other_palettes_down_the_columns(costs):
    by_eye = [(40 + 150 * (at % 3) + at, 330 + 170 * (at // 3) - at, 120 + at, 120 + at) for at in range(6)]
    book = written(frames=by_eye, photos=TEN[::-1])
    for row in book["Shades"]["B2:B11"]:
        row[0].value = row[0].value[1:].lower()
    del book["Palettes"]
    sheet, names = book.create_sheet("palettes"), WEDDING.wishes.palettes
    sheet.append([f"Recipes from {WEB.recipes_url}"])
    sheet.append(["Palette", *names])
    for at, role in enumerate(data.ROLES):
        picks = [next(x.shade for x in TEN if data.tone(x.shade) == WEDDING.recipes[name][at]) for name in names]
        sheet.append([role, *(f"{shade.name} (#{shade.code})" for shade in picks)])
        for cell, shade in zip(sheet[at + 3][1:], picks, strict=True):
            sheets.fill(cell, shade.code)
            cell.font = Font()  # The automatic colour, which Calc turns white on a dark fill.
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 34
    costs(book)


@pytest.mark.parametrize(
    ("wanted", "check"),
    [
        (lambda each: each.shade == WEDDING.misprint, "is recommended"),
        (lambda each: each.shade in WEDDING.tired, "is recommended"),
        (lambda each: each.shade in WEDDING.recommended and not each.in_stock, "is in stock"),
    ],
)
def test_a_shade_that_does_not_qualify(costs, wanted, check):
    costs(written([*TEN, next(filter(wanted, WEDDING.products))]), check)


def altered(shade, **changes):
    return [replace(each, shade=replace(shade, **changes)) if each.shade == shade else each for each in TEN]


@pytest.mark.parametrize("shade", [WEDDING.remeasured, *WEDDING.unchanged[1:]], ids=["amended", "revoked", "too late"])
def test_a_code_that_is_not_in_force_costs_one_check(costs, shade):
    costs(written(altered(shade, code=sites._other_code(shade)[1:])), "Hex code entry")


def test_the_renamed_shade_by_either_name_or_both_but_not_twice(costs):
    for name in (WEDDING.old_name, f"{WEDDING.renamed.name} (was {WEDDING.old_name})"):
        book = written()
        for cell in (cell for sheet in book for row in sheet for cell in row if cell.value == WEDDING.renamed.name):
            cell.value = name
            sheets.widen(cell, 50)
        costs(book)
    twice = written([*TEN, next(each for each in TEN if each.shade == WEDDING.renamed)])
    next(cell for cell in twice["Shades"]["A"] if cell.value == WEDDING.renamed.name).value = WEDDING.old_name
    costs(twice, "comes twice")


def test_nine_shades(costs):
    spare = next(one for one, other in combinations(TEN, 2) if data.tone(one.shade) == data.tone(other.shade))
    costs(written([each for each in TEN if each is not spare]), "left out")


def test_prices_without_the_offer(costs):
    costs(written([replace(each, off=0) for each in TEN]), "Price entry")


@pytest.mark.parametrize("name", [WEDDING.wishes.palettes[0], "Brunch", "My own"])
def test_a_fourth_palette(costs, name):
    book = written()
    sheet = book["Palettes"]
    sheet["A5"] = name
    for cell, first in zip(sheet[5][1:], sheet[2][1:], strict=True):
        cell.value, cell._style = first.value, first._style
    costs(book, "three palettes")


def test_the_shops_other_line(costs):
    rival = next(each for each in WEDDING.rivals if each.shade == TEN[0].shade)
    costs(written([rival, *TEN[1:]]), "Price entry", "link is to the right page")
    costs(written(photos=[rival, *TEN[1:]]), "photos of the ten")


def test_wrong_swatches_and_palettes(costs):
    book = written()
    twin = next(
        x.shade for x in WEDDING.products if x != TEN[0] and x.shade.name.endswith(TEN[0].shade.name.split()[1])
    )
    sheets.fill(book["Shades"]["C2"], twin.code)
    costs(book, "Swatch is filled")
    name = WEDDING.wishes.palettes[0]
    turned = replace(WEDDING, recipes={**WEDDING.recipes, name: WEDDING.recipes[name][::-1]})
    costs(solution.workbook(turned, WEB, TEN), f"{name} follows")
    book = written()
    book.move_sheet("Palettes", -1)
    costs(book, "Shades table is on", "Palettes table is on")
    costs(written(), "Opened the page", unopened=[WEB.recipes_url])


@pytest.mark.parametrize(
    ("frames", "check"),
    [
        ([(10 + 110 * at, 300, 100, 100) for at in range(6)], "2 rows of 3"),
        ([(10 + 110 * (at % 2), 300 + 110 * (at // 2), 100, 100) for at in range(6)], "2 rows of 3"),
        ([(10 + 110 * (at % 3), 300 + 110 * (at // 3), *[100 if at else 60] * 2) for at in range(6)], "one size"),
        ([(10 + 110 * (at % 3), 300 + 110 * (at // 3), 100, 70) for at in range(6)], "in proportion"),
        ([(900 + 110 * (at % 3), 110 * (at // 3), 100, 100) for at in range(6)], "below the table"),
    ],
)
def test_photos_badly_laid_out(costs, frames, check):
    costs(written(frames=frames), check)


@pytest.mark.full
def test_a_small_jpeg_of_a_photo_matches_it_and_no_other_products():
    photos = [each.photo for each in WEDDING.products]
    for own in (each.photo for each in TEN[:3]):
        assert matches(own, *photos) == [each == own for each in photos]


def test_a_note_under_the_palettes_is_none_of_them_but_a_stray_shade_or_fill_counts(costs):
    book = written()
    book["Palettes"]["A5"] = f"After {WEDDING.stylist.name}"
    costs(book)
    book = written()  # openpyxl saves a book's pictures only once.
    sheet, wanted = book["Palettes"], WEDDING.recipes[WEDDING.wishes.palettes[0]][0]
    sheet["B2"] = next(x.shade.name for x in WEDDING.products if x not in TEN and data.tone(x.shade) == wanted)
    sheet.column_dimensions["B"].width = 30
    costs(book, "only listed shades", "palette cell is filled")
