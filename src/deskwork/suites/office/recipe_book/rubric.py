"""Each recipe and tip that was chosen is held to its own facts, so a wrong choice costs one check."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deskwork.checks import find
from deskwork.checks.base import Check, counted, expect
from deskwork.checks.citations import citations_opened
from deskwork.checks.claims import truthful
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.geometry import above, beside
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.sections import Sections
from deskwork.checks.sources import visited
from deskwork.checks.structure import in_order, page_each, set_as
from deskwork.checks.values import AnyOf, Duration, Fuzzy, Number, Quantity, Quotation
from deskwork.checks.wording import count, present
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.food import Food
from deskwork.suites.office.recipe_book.data import CORRECTED, STAINED, Recipe, RecipeBook, Tip
from deskwork.suites.office.recipe_book.pages import PLACEHOLDER
from deskwork.suites.office.recipe_book.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_MEASURE = re.compile(r"\d\s*(g|grams?|ml|tbsp|tablespoons?)\b", re.IGNORECASE)
_TIME_LINE = re.compile(r"\s*total time\W*\d", re.IGNORECASE)


def rubric(d: RecipeBook, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    every = Sections("recipe", [d.own, *d.recipes], lambda each: each.title)
    own_heading = find.text(d.own.title).inside(find.headings(1))
    added = Sections("added recipe", d.recipes, lambda each: each.title, until=own_heading)
    card, wishes = every.about(d.own).called("the card's recipe"), d.wishes
    pages = Locator("the recipes", lambda scene, _: [each.whole for each in every.found(scene)])
    order, sign = ("quickest first", 1) if wishes.quickest_first else ("slowest first", -1)
    legible = [_line(*each) for at, each in enumerate(d.own.amounts) if at not in (STAINED, CORRECTED)]
    begun = present(find.any_of(*(_amounts(each, every.about(each)) for each in (d.own, *d.recipes))))

    def amount(at: int, *wrong: Recipe) -> Check:
        return present(_line(*d.own.amounts[at]).inside(card), [_line(*x.amounts[at]).inside(card) for x in wrong])

    def cited(scene: Scene, place: Part) -> Iterator[Part]:
        """An address may stand apart from its tip, but a tip's paragraph may not give only another's."""

        def trials(part: Part) -> list[Tip]:
            return [tip for tip in d.tips if find.link(*web.trial_urls(tip)).optional(scene, part)]

        for tip in trials(place):
            for said in find.facts(tip.value).optional(scene, place):
                if tip in (trials(Part.holding([Passage.of(said.passages[0].block)])) or [tip]):
                    yield said

    good, bad = ([tip.value for tip in d.tips if (tip in d.good_tips) == wanted] for wanted in (True, False))
    return [
        checkpoint(
            "The card",
            present(find.all_of(*legible).inside(card)).named("The card's legible ingredients"),
            amount(CORRECTED, d.uncorrected, d.original).named("The corrected amount"),
            amount(STAINED, d.original, d.namesake).named("The stained amount"),
            _method(d.own, card).named("The card's method"),
            present(find.crop("the card's picture of the dish", d.card.png, to=d.card.PHOTO).inside(card)),
        ),
        checkpoint(
            "Tips",
            count(find.facts(*good, *bad).inside(card), 2).typed("structural").named("Two tips are on the card's page"),
            present(find.text(*good).inside(card), [find.text(*bad).inside(card)]).named("The tips are confirmed"),
            count(Locator("tips with their trial's address", cited, "retrieval").inside(card), at_least=2),
        ),
        checkpoint(
            "Choice",
            count(added.heads, 3),
            added.all(f"uses the {wishes.main}", d.is_related),
            added.all(f"takes at most {wishes.minutes} minutes", d.is_quick),
            added.all(f"is free of {wishes.allergen}", d.is_safe),
        ),
        checkpoint(
            "Recipes",
            added.each("Every added recipe has its ingredients", _ingredients),
            added.each("Every added recipe has its method", _method),
            added.each(
                "Every added recipe has its photo",
                lambda each, at: present(find.picture("its photo", each.photo.png, cropping=True).inside(at)),
            ),
            every.each("Every recipe has its total time", _total_time),
        ),
        checkpoint(
            "Pages",
            page_each(pages),
            present(find.text(d.own.title).inside(every.heads.nth(1)))
            .typed("structural")
            .named("The card's recipe comes first"),
            added.sorted_by(order, lambda each: sign * each.thing.minutes).after(count(added.heads, at_least=2)),
            every.headed(1),
            every.once(1),
        ),
        checkpoint(
            "Layout",
            every.each("Ingredients are bulleted", lambda x, at: set_as(_amounts(x, at).each(), "bulleted list")),
            every.each("Steps are numbered from 1", _numbered),
            every.each("No recipe has an ingredient too many", _no_more),
            added.each("No added recipe has a step too many", _no_more_steps),
            every.each("Ingredients and method are labelled", _labelled),
            every.each("", _one_photo).typed("structural").named("No recipe has a second photo"),
            every.each("Ingredients are left of the method", lambda x, at: beside(_amounts(x, at), _steps(x, at))),
            every.each(
                "The photo is between name and ingredients",
                lambda x, at: above(every.head_of(x), find.pictures().inside(at), _amounts(x, at).each()),
            ),
            undistorted(find.pictures().inside(pages).each()).named("The photos keep their proportions"),
        ),
        checkpoint(
            "Sources",
            added.each(
                "Every added recipe cites its page", lambda x, at: present(find.link(web.recipe_url(x)).inside(at))
            ),
            citations_opened(),
            visited(web.guide_url, name="Opened the allergen guide"),
        ),
        truthful(facts, begun),
        presentable(begun, prompts=[PLACEHOLDER]),
    ]


def _no_more(recipe: Recipe, place: Locator) -> Check:
    """Tips may be bulleted too, so an ingredient is told by its amount."""

    def search(scene: Scene, within: Part) -> list[Part]:
        return [each for each in find.list_items().optional(scene, within) if _is_ingredient(each)]

    return _at_most(Locator("ingredients", search).inside(place), len(recipe.amounts) + bool(recipe.paste))


def _no_more_steps(recipe: Recipe, place: Locator) -> Check:
    def search(scene: Scene, within: Part) -> list[Part]:
        items = find.list_items().optional(scene, within)
        return [each for each in items if each.passages[0].block.paragraph.list_kind == "number"]

    return _at_most(Locator("steps", search).inside(place), len(recipe.steps))


def _total_time(recipe: Recipe, place: Locator) -> Check:
    """The steps give times too, so only the template's own line can give a wrong one."""
    right = AnyOf(Duration(recipe.minutes), Number(recipe.minutes))

    def search(scene: Scene, within: Part) -> list[Part]:
        lines = find.paragraphs().optional(scene, within)
        return [each for each in lines if _TIME_LINE.match(each.text) and not right.found_in(each.text)]

    wanted = replace(find.text(right), name=f"{recipe.minutes} minutes").inside(place)
    return present(wanted, rather_than=[Locator("another time", search).inside(place)])


def _is_ingredient(item: Part) -> bool:
    return item.passages[0].block.paragraph.list_kind == "bullet" and bool(_MEASURE.search(item.text))


def _one_photo(_: Recipe, place: Locator) -> Check:
    return _at_most(find.pictures().inside(place), 1)


def _at_most(things: Locator, most: int) -> Check:
    """That there are none is another check's business."""

    expected = counted(f"at most {most}", things)

    @located(expected, "structural", "tree_query")
    def test(scene: Scene, _: Evidence) -> Finding:
        found = things.optional(scene)
        spots = (spot for part in found[most:] for spot in part.spots)
        return expect(len(found) <= most, expected, str(len(found)), *spots)

    return test


def _labelled(_: Recipe, place: Locator) -> Check:
    labels = find.all_of(find.text("Ingredients"), find.text("Method")).inside(place)
    return present(labels).typed("structural")


def _line(grams: int, food: Food) -> Locator:
    line = find.all_of(find.text(Quantity(grams, "g")), find.text(food.value)).inside(find.paragraphs())
    return line.called(f"{grams} g of {food.name}")


def _ingredients(recipe: Recipe, place: Locator) -> Check:
    paste = find.all_of(find.text(Quantity(2, "tbsp")), find.text(recipe.paste)).inside(find.paragraphs())
    lines = *(_line(*each) for each in recipe.amounts), paste.called(f"2 tbsp of {recipe.paste}")
    return present(find.all_of(*lines).inside(place))


def _method(recipe: Recipe, place: Locator) -> Check:
    return in_order(*(find.text(Quotation(step, alone=True)).inside(place) for step in recipe.steps))


def _numbered(recipe: Recipe, place: Locator) -> Check:
    """A copy of the template's page goes on counting where the last recipe stopped."""
    steps = _steps(recipe, place)
    listed = set_as(steps.each(), "numbered list")

    @located("steps numbered from 1", "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        for step in steps.require(scene):
            mark = step.passages[0].block.paragraph.list_label
            if (digits := re.findall(r"\d+", mark)) and float(digits[-1]) > len(recipe.steps):
                found = f"{label(step)} as step {digits[-1]}"
                return expect(False, "steps numbered from 1", found, *step.spots, where=scene.place_of(step))
        finding = listed.test(evidence)
        assert isinstance(finding, Finding)
        return finding

    return test


def _amounts(recipe: Recipe, place: Locator) -> Locator:
    """Those that are right, which is enough to tell where the list is."""
    return find.facts(*(Quantity(grams, "g") for grams, _ in recipe.amounts)).inside(place).called("the ingredients")


def _steps(recipe: Recipe, place: Locator) -> Locator:
    return find.facts(*(Fuzzy(step.lower(), 0.3) for step in recipe.steps)).inside(place).called("the steps")
