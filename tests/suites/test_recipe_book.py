"""The recipe book: its world at any seed, and its rubric on real files."""

from dataclasses import replace
from io import BytesIO

import docx
import pytest
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import assert_costs

from deskwork.suites.office.recipe_book import data, recipe_book, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.hyperlinks import add_link
from deskwork.writers.outlines import add_list


def world(instance=1, seed=0):
    return data.make(World(recipe_book.task_id(instance), seed, instance))


D = world()
WEB, TASK = sites.Web(D), recipe_book.make(1)
RECIPES, TIPS = D.eligible, D.good_tips


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_three_recipes_and_two_tips_will_do_and_each_near_miss_fails_one_rule(seed, instance):
    d = world(instance, seed)
    faults = [(d.is_related(each), d.is_quick(each), d.is_safe(each)).count(False) for each in d.recipes]
    assert sorted(faults) == [0] * 3 + [1] * 7
    assert len({each.minutes for each in d.eligible}) == 3
    assert not d.is_quick(d.own)
    assert len(d.good_tips) == 2
    assert d.changing in {each.paste for each in d.eligible}
    assert all(tip.retest for tip in d.tips if tip.verdict == "overturned")
    own, printed, other = (each.amounts[data.STAINED][0] for each in (d.own, d.original, d.namesake))
    assert own * d.original.serves == printed * d.own.serves
    assert own not in (printed, other)
    assert d.own.amounts[data.CORRECTED] != d.uncorrected.amounts[data.CORRECTED]
    said = " ".join([*d.lines(d.own), *d.own.steps, d.own.title])
    for tip in d.tips:
        assert [other for other in d.tips if other.value.found_in(f"{said} {tip.advice}")] == [tip]


@pytest.fixture
def costs(reader):
    return lambda file, *expected, **options: assert_costs(reader, TASK, file, *expected, **options)


def book(d=D, recipes=RECIPES, tips=TIPS):
    return solution.document(d, WEB, sorted(recipes, key=lambda each: each.minutes), tips)


def by_hand(crop, breaks=True):
    """The card is cropped in the file, the columns have a header row, and a tip cites its second trial."""
    file = docx.Document()
    for recipe in (D.own, *D.eligible):
        file.add_heading(recipe.title.title(), 1)
        if recipe is D.own:
            left, top, right, bottom = crop
            picture = file.add_picture(BytesIO(D.card.png()), Pt(200), Pt(140 * (bottom - top) / (right - left)))
            cuts = zip("ltrb", (left, top, 1 - right, 1 - bottom), strict=True)
            window = picture._inline.graphic.graphicData.pic.blipFill
            tag = window.tag.replace("picture}blipFill", "main}srcRect")
            window.insert(1, window.makeelement(tag, {side: str(round(cut * 100_000)) for side, cut in cuts}))
        else:
            file.add_picture(BytesIO(recipe.photo.png()), Pt(160))
        hours = f"{recipe.minutes // 60} h {recipe.minutes % 60} min" if recipe.minutes > 60 else ""
        file.add_paragraph(f"Ready in {hours or f'{recipe.minutes} mins'}")
        head, body = file.add_table(2, 2).rows
        lines = [f"{food.name.split()[-1].title()}, {grams}g" for grams, food in recipe.amounts]
        lines += [f"{recipe.paste.title()}: 2 tablespoons"] if recipe.paste else []
        for at, (name, texts) in enumerate((("Ingredients", lines), ("Method", recipe.steps))):
            head.cells[at].text = name
            add_list(file, [body.cells[at].add_paragraph(text) for text in texts], numbered=bool(at))
        if recipe is D.own:
            file.add_heading("Tips", 2)
            for tip in D.good_tips:
                add_link(
                    file.add_paragraph(f"For {D.own.title}, try {tip.stem.strip('*')}: "),
                    "trial",
                    WEB.trial_urls(tip)[-1],
                )
        else:
            file.add_paragraph(f"From {WEB.recipe_url(recipe).removeprefix('https://')}")
        if breaks and recipe is not D.eligible[-1]:
            file.add_page_break()
    return file


def test_another_layout_with_a_rough_crop(costs):
    costs(by_hand((0.58, 0.24, 0.9, 0.59)))


@pytest.mark.parametrize("crop", [(0, 0, 1, 1), (0.05, 0.2, 0.45, 0.6), (0.3, 0.1, 0.95, 0.6)])
def test_a_crop_that_is_not_the_dish(costs, crop):
    costs(by_hand(crop), "picture of the dish")


def test_recipes_that_run_together(costs):
    costs(by_hand(D.card.PHOTO, breaks=False), "A page each", "between name and ingredients")  # One is split.


@pytest.mark.parametrize(
    ("rule", "check"),
    [
        (lambda each: each.resting and not D.is_quick(each), "takes at most"),
        (lambda each: each.paste == D.unsafe[0], "is free of"),
        (lambda each: not D.is_related(each), "uses the"),
    ],
)
def test_a_near_miss_fails_its_rule(costs, rule, check):
    costs(book(recipes=[*RECIPES[:2], next(filter(rule, D.recipes))]), check)


@pytest.mark.parametrize(
    ("at", "source", "check"),
    [
        (data.STAINED, D.namesake, "stained"),
        (data.STAINED, D.original, "stained"),
        (data.CORRECTED, D.uncorrected, "corrected"),
    ],
)
def test_a_wrong_amount_on_the_card(costs, at, source, check):
    amounts = tuple(source.amounts[at] if place == at else each for place, each in enumerate(D.own.amounts))
    costs(book(replace(D, own=replace(D.own, amounts=amounts))), check)


def test_an_overturned_tip_and_a_guide_that_was_never_opened(costs):
    overturned = next(tip for tip in D.tips if tip.verdict == "overturned")
    costs(book(tips=[TIPS[0], overturned]), "confirmed", "allergen guide", unopened=[WEB.guide_url])


def test_a_wrong_total_time_with_the_right_figure_elsewhere(costs):
    file = book()
    line = [each for each in file.paragraphs if each.text.startswith("Total time")][-1]
    file.add_paragraph(line.text.replace("Total time:", "Ready in under"))
    line.text = "Total time: 3 minutes"
    costs(file, "total time")


def test_a_step_that_was_made_up(costs):
    first = replace(RECIPES[0], steps=(*RECIPES[0].steps, "Bake in a hot oven."))
    costs(book(recipes=[first, *RECIPES[1:]]), "a step too many")


def test_a_step_with_another_vegetable_is_not_word_for_word(costs):
    file = book()
    step = file.tables[1].cell(0, 1).paragraphs[1].runs[0]
    verb, article, _, *rest = step.text.split()
    step.text = " ".join([verb, article, "turnips", *rest])
    costs(file, "has its method")


def test_step_numbers_that_run_on_from_the_recipe_before(costs):
    file = book()
    first, *others = (step._p.pPr.numPr.numId for each in file.tables for step in each.cell(0, 1).paragraphs[1:])
    for other in others:
        other.val = first.val
    costs(file, "numbered from 1")


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["{0} {2}", "{1} {3}"], False),
        (["{0}", "{2}", "{1}", "{3}"], False),
        (["{2}", "{0}", "{3}", "{1}"], False),
        (["{0} ({2}). {1} ({3}).", ""], False),
        (["{0}", "{1}", "Trials: {2} and {3}"], False),
        (["{0} {3}", "{1} {2}"], True),
    ],
)
def test_a_tip_goes_with_its_own_trial(costs, lines, lost):
    file = book()
    one, other = (each for each in file.paragraphs if "/trials/" in each.text)
    for line in lines:
        one.insert_paragraph_before(line.format(*(tip.advice for tip in TIPS), *map(WEB.tip_url, TIPS)))
    one.text = other.text = ""
    costs(file, *["trial's address"] * lost)


def test_an_ingredient_a_photo_and_a_tip_too_many_and_a_label_too_few(costs):
    file = book(tips=[*TIPS, next(tip for tip in D.tips if tip.verdict == "failed")])
    add_list(file, [file.tables[1].cell(0, 0).add_paragraph("75 g sugar")], numbered=False)
    holder = [each for each in file.paragraphs if each._p.xpath(".//w:drawing")][2]
    holder.add_run().add_picture(BytesIO(D.namesake.photo.png()), Pt(80))
    file.tables[3].cell(0, 1).paragraphs[0].text = ""
    costs(file, "too many", "second photo", "labelled", "Two tips", "confirmed")


def test_a_false_start_before_the_cards_page(costs):
    file = book()
    heading = file.paragraphs[0]
    heading.insert_paragraph_before(D.own.title, "Heading 1")
    heading.insert_paragraph_before("Total time: 3 minutes")
    heading.paragraph_format.page_break_before = True
    costs(file, "two sections")


def test_a_recipe_that_is_written_twice_costs_nothing_of_the_one_before(costs):
    costs(solution.document(D, WEB, [*RECIPES[:2], *RECIPES[1:]], TIPS), "two sections")


@pytest.mark.parametrize(("old", "new"), [("Fold in", "Do not fold in"), ("to taste.", "to taste. Serve it cold.")])
def test_a_step_with_more_words_is_not_word_for_word(costs, old, new):
    file = book()
    step = file.tables[1].cell(0, 1).paragraphs[3].runs[0]
    step.text = step.text.replace(old, new)
    costs(file, "has its method")
