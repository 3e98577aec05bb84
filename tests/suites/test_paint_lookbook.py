"""The paint lookbook: the verdict is clear at any seed, other layouts pass, and each trap costs its own check."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import assert_costs
from support.layouts import visit
from support.pictures import matches
from support.references import history

from deskwork.checks.values import Money, Number
from deskwork.suites.office.paint_lookbook import data, paint_lookbook, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.slides import WHOLE, Slide, Slides


def made(instance, seed=0):
    return data.make(World(paint_lookbook.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_one_colour_wins_and_no_figure_can_be_taken_for_another(seed, instance):
    book = made(instance, seed)
    assert len(set(book.wanted)) == 4
    assert len(book.best(book.wanted)) == 1
    assert book.best([book.dropped, *book.wanted]) == [book.dropped]
    assert book.houses[1].aspects[book.job.room] != book.aspect
    (retested,) = (paint for paint in book.wanted if paint.printed != paint.figures)
    as_printed = [replace(paint, figures=paint.printed) for paint in book.wanted]
    assert [each.shade for each in book.best(as_printed)] == [retested.shade] != [book.best(book.wanted)[0].shade]
    assert book.reprieved[0] in book.wanted
    assert not {book.reprieved[1], *book.also_dropped} & {*book.wanted, book.dropped}
    for paint in book.wanted:
        tin = book.job.finish, book.job.litres
        assert len(set(paint.figures.values())) == 3
        assert not Money(paint.full_price(*tin), "GBP").found_in(f"£{paint.prices[tin]:.2f}")
        beside = f"#{paint.shade.code}, {book.job.litres:g} L, £{paint.full_price(*tin):.2f}"
        picks = [each.figures[book.job.finish] for each in (*book.wanted, book.dropped)]
        assert not any(Number(x).found_in(beside) for x in (*paint.figures.values(), *paint.printed.values(), *picks))
        beside = f"#{paint.shade.code}, {book.job.litres:g} L, {paint.figures[book.job.finish]} {book.job.unit}"
        assert not any(Money(each.full_price(*tin), "GBP").found_in(beside) for each in (*book.wanted, book.dropped))


BOOK = made(1)  # A bedroom, 2.5 litres of matt, and the room's photo on the left.
WEB, FOUR = sites.Web(BOOK), BOOK.wanted
FIRST = FOUR[0]


@pytest.fixture(scope="module")
def costs(reader):
    task = paint_lookbook.make(1)
    read = history(task)

    def check(slides, *words, seen=(), unopened=()):
        also = [visit(WEB.gallery.url(photo.path), photo.png()) for photo in seen]
        also += [visit(WEB.photo_url(photo), f'<img src="{photo.path}">') for photo in seen]
        also += [visit(WEB.search.url(each.shade.name)) for each in (BOOK.dropped, BOOK.reprieved[1])]
        visits = [each for each in (*read, *also) if not any(part in each.url for part in unopened)]
        assert_costs(reader, task, slides.saved(), *words, visits=visits)

    return check


def with_first(**changes):
    return solution.deck(BOOK, WEB, [replace(FIRST, **changes), *FOUR[1:]])


def test_text_boxes_panels_tables_and_cropped_photos(costs):
    slides = Slides()
    slide = slides.add()
    slide.picture(BOOK.photo(BOOK.houses[0]).png(), (0, 70, 960, 470), cover=True)
    slide.text("OUR BEDROOM", (20, 8, 900, 56), 36)
    for paint in FOUR:
        slide = slides.add()
        slide.shape(WHOLE, paint.shade.code)
        slide.shape((200, 20, 560, 70), "FFFFFF", f"Brushwell {paint.shade.name}", 36)
        facts = [f"#{paint.shade.code}", f"{paint.full_price('matt', 2.5):.2f} GBP", f"{paint.figures['matt']} g/L"]
        slide.table([["Code", "Matt, 2.5 L", "VOC"], facts], (200, 120, 560, 90))
        for photo, left in ((paint.room, 0), (paint.door, 660)):
            slide.picture(
                photo.png(), (left, 320, 300, 220), alt=WEB.photo_url(photo).removeprefix("https://"), cover=True
            )
    (best,) = BOOK.best(FOUR)
    ground = "000000" if best.shade.depth != "deep" else "FFFFFF"
    slides.add(f"Verdict: {best.shade.name}", colour=best.shade.code, background=ground)
    costs(slides)


def test_the_house_in_another_town(costs):
    other = replace(BOOK.houses[0], photos=BOOK.houses[1].photos)
    costs(solution.deck(replace(BOOK, houses=(other,)), WEB, FOUR), "Has our bedroom")


def test_the_discontinued_colour_costs_one_check_although_it_wins(costs):
    paints = sorted(BOOK.picks[BOOK.aspect], key=lambda each: each.shade.name)
    costs(
        solution.deck(BOOK, WEB, paints),
        f"{BOOK.successor.shade.name} has",
        seen=[BOOK.dropped.room, BOOK.dropped.door],
    )


def test_another_tin_finish_room_or_code(costs):
    costs(with_first(prices={("matt", 2.5): FIRST.prices["matt", 5]}), "the price")
    costs(with_first(room=FIRST.other_room), "a bedroom in its colour in", seen=[FIRST.other_room])
    twin = next(x for x in BOOK.paints if x is not FIRST and x.shade.name.endswith(FIRST.shade.name.split()[1]))
    costs(with_first(door=twin.door), "Has a front door", seen=[twin.door])
    loser = next(each for each in FOUR if each not in BOOK.best(FOUR))
    painted = [replace(x, shade=replace(x.shade, code=twin.shade.code)) if x is loser else x for x in FOUR]
    costs(solution.deck(BOOK, WEB, painted), "background")


def test_the_wrong_winner_order_or_corners(costs):
    costs(solution.deck(replace(BOOK, job=replace(BOOK.job, highest_wins=True)), WEB, FOUR), "names the winner")
    costs(solution.deck(BOOK, WEB, FOUR[::-1]), "alphabetical")
    costs(
        solution.deck(replace(BOOK, job=replace(BOOK.job, room_side="right")), WEB, FOUR), "left corner", "right corner"
    )


def test_sources_that_were_not_searched_opened_or_named(costs):
    slides = solution.deck(BOOK, WEB, FOUR)
    costs(
        slides,
        "Searched",
        unopened=[f"={FIRST.shade.name.replace(' ', '+')}", f"+{FIRST.shade.name.replace(' ', '+')}"],
    )
    costs(slides, "from the opened page", unopened=[WEB.photo_url(FIRST.door)])
    slides.presentation.slides[1].shapes[-1].element.xpath(".//p:cNvPr")[0].set("descr", WEB.photo_url(FIRST.room))
    costs(slides, "from the opened page")


@pytest.mark.full
def test_a_small_jpeg_of_a_photo_matches_it_and_not_the_photo_in_its_twin_shade():
    for paint in BOOK.paints[:6]:
        twin = next(x for x in BOOK.paints if x is not paint and x.shade.name.endswith(paint.shade.name.split()[1]))
        for own, other in ((paint.room, twin.room), (paint.door, twin.door)):
            assert matches(own, own, other) == [True, False]


def test_two_photos_with_each_others_sources(costs):
    slides = solution.deck(BOOK, WEB, FOUR)
    for slide in list(slides.presentation.slides)[1:5]:
        room, door = slide.element.xpath(".//p:pic//p:cNvPr")
        own = room.get("descr"), door.get("descr")
        room.attrib["descr"], door.attrib["descr"] = own[::-1]
        costs(slides, "from the opened page")
        room.attrib["descr"], door.attrib["descr"] = own


@pytest.mark.parametrize("more", [", our pick", " again"])
def test_a_heading_that_says_more_than_the_name(costs, more):
    slides = solution.deck(BOOK, WEB, FOUR)
    slides.presentation.slides[2].shapes.title.text_frame.paragraphs[0].runs[0].text += more
    costs(slides, "just the colour's name")


def test_another_colours_price_and_figure_as_well(costs):
    slides, other = solution.deck(BOOK, WEB, FOUR), BOOK.dropped
    run = slides.presentation.slides[1].element.xpath(".//a:t[contains(., 'VOC')]")[0]
    run.text += f" Or {other.figures['matt']}, at £{other.full_price('matt', 2.5):.2f}."
    costs(slides, "the price", "gives the VOC content")


def test_a_price_before_tinting(costs):
    costs(with_first(tinting=0), "the price")


def test_the_data_sheets_figure_costs_the_figure_and_the_verdict(costs):
    paints = [replace(each, figures=each.printed) for each in FOUR]
    costs(solution.deck(BOOK, WEB, paints), "gives the VOC content", "names the winner")


def test_a_replacement_that_was_called_off(costs):
    kept, twin = BOOK.reprieved
    paints = sorted((twin if each is kept else each for each in FOUR), key=lambda each: each.shade.name)
    costs(solution.deck(BOOK, WEB, paints), f"{kept.shade.name} has", seen=[twin.room, twin.door])


def test_a_third_photo_and_a_bare_figure(costs):
    slides, extra = solution.deck(BOOK, WEB, FOUR), FIRST.other_room
    slide = Slide(slides.presentation.slides[1], "000000", "000000")
    slide.picture(extra.png(), (760, 20, 160, 90), alt=WEB.photo_url(extra))
    run = slide.raw.element.xpath(".//a:t[contains(., 'VOC')]")[0]
    run.text = str(FIRST.figures["matt"])
    costs(slides, "more than two photos", "a label or a unit", seen=[extra])


def test_our_room_as_an_inset_on_another(costs):
    slides = solution.deck(replace(BOOK, houses=BOOK.houses[1:2]), WEB, FOUR)
    slide = Slide(slides.presentation.slides[0], "000000", "000000")
    slide.picture(BOOK.photo(BOOK.houses[0]).png(), (780, 430, 160, 90))
    costs(slides, "The opening photo")


def test_a_verdict_with_the_opposite_reason(costs):
    slides = solution.deck(BOOK, WEB, FOUR)
    run = slides.presentation.slides[5].element.xpath(".//a:t[contains(., 'lowest')]")[0]
    run.text = run.text.replace("lowest", "highest")
    costs(slides, "goes against")


def test_labels_over_the_photos_and_over_each_others(costs):
    for labels, lost in ((("Bedroom", "Front door"), ()), (("Front door", "Bedroom"), ("goes against",))):
        slides = solution.deck(BOOK, WEB, FOUR)
        slide = Slide(slides.presentation.slides[1], "000000", "000000")
        for label, left in zip(labels, (24, 520), strict=True):
            slide.shape((left, 250, 300, 26), "FFFFFF", f"{label} in {FIRST.shade.name}", 14)
        costs(slides, *lost)
