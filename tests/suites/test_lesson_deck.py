"""The lesson's slides: their world at any seed, and their rubric on real files."""

from dataclasses import replace
from io import BytesIO

import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.util import Pt
from support.grading import assert_costs

from deskwork.suites.common import lessons
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.office.lesson_deck import data, lesson_deck, solution
from deskwork.tasks.family import World
from deskwork.writers.blanks import blank_deck


def world(instance=1, seed=0):
    return data.make(World(lesson_deck.task_id(instance), seed, instance))


LESSON = world()
UNIT, WEB, TASK = LESSON.unit, Web(LESSON.unit), lesson_deck.make(1)
TOPICS = UNIT.wanted


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_ranking_has_no_tie_by_either_figure_and_each_photo_has_its_own_maker(seed, instance):
    unit = world(instance, seed).unit
    sizes = sorted(topic.size for topic in unit.topics)
    assert len(set(sizes)) == len(sizes)
    for topic, facts in unit.superseded.items():
        for wrong in (fact.value.amount for fact in facts):
            assert wrong not in sizes
            assert sorted(wrong if each == topic.size else each for each in sizes).index(wrong) == sizes.index(
                topic.size
            )
    assert len({photo.photographer.last for photo in unit.photos} - {unit.uploader.last}) == len(unit.photos)
    assert unit.namesake.key in {topic.key for topic in unit.wanted}


@pytest.fixture
def costs(reader):
    return lambda file, *expected, **options: assert_costs(reader, TASK, file, *expected, **options)


def with_topic(at, topic):
    topics = [topic if place == at else each for place, each in enumerate(TOPICS)]
    return solution.deck(LESSON, WEB, topics).presentation


def by_hand(forms):
    """Placeholders, re-encoded and cropped pictures, and the recap in one sentence."""
    file = pptx.Presentation(BytesIO(blank_deck()))
    first = file.slides[0]
    first.shapes.title.text, first.placeholders[1].text = UNIT.title, f"Science for year {UNIT.year}"
    font = first.shapes.title.text_frame.paragraphs[0].runs[0].font
    font.bold, font.size, font.color.rgb = True, Pt(50), RGBColor(0x80, 0, 0x80)
    for topic in TOPICS:
        slide, copy = file.slides.add_slide(file.slide_layouts[3]), BytesIO()
        slide.shapes.title.text = f"Meet {topic.name}!"
        slide.placeholders[1].text = "\n".join(UNIT.wording(forms, topic.facts[x]) for x in LESSON.wishes.aspects)
        photo = [each for each in topic.photos if each.licence == lessons.FREE][-1]
        Image.open(BytesIO(photo.picture.png())).save(copy, "JPEG")
        slide.shapes.add_picture(copy, Pt(540), Pt(130), Pt(324), Pt(270)).crop_left = 0.1
        slide.shapes.add_textbox(Pt(540), Pt(410), Pt(324), Pt(30)).text = f"by {photo.photographer.name}"
        slide.notes_slide.notes_text_frame.text = f"Sources: {', '.join(WEB.sources(topic))}."
    last = file.slides.add_slide(file.slide_layouts[1])
    last.shapes.title.text = "Recap"
    last.placeholders[1].text = f"Biggest first: {', '.join(each.name for each in LESSON.ranked(list(TOPICS)))}."
    return file


def test_made_in_another_way(costs):
    costs(by_hand(("Width: {}", "Found: {}", "Finder: {}", "Ground: mostly {}")))


def test_copied_sentences(costs):
    costs(by_hand((UNIT.subject.told[0], *UNIT.subject.simply[1:])), "copied")


def test_missing_the_circular_costs_the_choice(costs):
    costs(with_topic(TOPICS.index(UNIT.swapped[0]), UNIT.topics[-1]), "syllabus's topics")


def test_the_older_figure(costs):
    topic = UNIT.survey.remeasured
    at, old = TOPICS.index(topic), replace(topic, facts=topic.facts | {"size": UNIT.superseded[topic][0]})
    costs(with_topic(at, old), f"Topic slide {at + 1}")


@pytest.mark.parametrize(("more", "check"), [((), "superseded"), (UNIT.topics[-1:], "recap lists just")])
def test_a_withdrawn_figure_or_a_sixth_topic_in_the_recap(costs, more, check):
    file, topic = by_hand(UNIT.subject.simply), UNIT.survey.doubted
    ranked = LESSON.ranked([*TOPICS, *more])
    said = [each.name + f" ({UNIT.superseded[topic][0].text})" * (each is topic and not more) for each in ranked]
    file.slides[-1].placeholders[1].text = ", ".join(said)
    costs(file, check)


def test_the_namesakes_facts_and_picture_or_only_its_name(costs):
    at = [each.key for each in TOPICS].index(UNIT.namesake.key)
    costs(with_topic(at, replace(UNIT.namesake, size=TOPICS[at].size)), "syllabus's topics", "pictures its topic")
    file = by_hand(UNIT.subject.simply)
    file.slides[at + 1].shapes.title.text = UNIT.namesake.name
    costs(file, "syllabus's topics", f"Topic slide {at + 1}")


def test_a_slide_without_notes_and_a_title_slide_without_the_year(costs):
    file = by_hand(UNIT.subject.simply)
    file.slides[3].notes_slide.notes_text_frame.text, file.slides[0].placeholders[1].text = "", "Science"
    costs(file, "address in its notes", f"Has “Year {UNIT.year}”", "title above")


def test_the_unit_as_a_subtitle(costs):
    file = by_hand(UNIT.subject.simply)
    title, below = file.slides[0].placeholders
    below.text_frame.paragraphs[0]._p.addprevious(title.text_frame.paragraphs[0]._p)
    title.text = "Our next lesson"
    costs(file, "slide 1 headed")


@pytest.mark.parametrize(
    ("photo", "check"),
    [
        (replace(TOPICS[0].photos[0], licence=lessons.FREE), "free for teaching"),
        (replace(TOPICS[0].free_photo, photographer=UNIT.uploader), "photographer"),
    ],
)
def test_a_reserved_picture_or_the_uploader_credited(costs, photo, check):
    costs(with_topic(0, replace(TOPICS[0], photos=(photo,))), check)


def test_a_recap_in_the_wrong_order_and_a_source_left_out(costs):
    backwards = replace(LESSON, wishes=replace(LESSON.wishes, largest_first=False))
    file = solution.deck(backwards, WEB, TOPICS).presentation
    file.slides[2].notes_slide.notes_text_frame.text = WEB.article_url(TOPICS[1])
    costs(file, "recap ranks", "notes cite")


def test_a_recap_with_a_figure_of_its_own_and_another_topics_fact_that_was_not_asked_for(costs):
    file = solution.deck(LESSON, WEB, TOPICS).presentation
    file.slides[-1].shapes.add_textbox(Pt(600), Pt(480), Pt(200), Pt(30)).text = f"Up to 999 {UNIT.subject.measure}"
    (unasked,) = set(lessons.ASPECTS) - set(LESSON.wishes.aspects)
    file.slides[1].shapes.add_textbox(Pt(60), Pt(480), Pt(300), Pt(30)).text = TOPICS[1].facts[unasked].text
    costs(file, "made up", "Topic slide 1")


def test_only_some_of_the_pages_behind_the_corrected_size(costs):
    file, topic = solution.deck(LESSON, WEB, TOPICS).presentation, UNIT.survey.remeasured
    file.slides[TOPICS.index(topic) + 1].notes_slide.notes_text_frame.text = "\n".join(WEB.sources(topic)[:3])
    costs(file, "notes cite")


def test_jargon_fails_without_a_judge(costs):
    file = by_hand(UNIT.subject.simply)
    jargon = "Contemporary investigations corroborate considerable morphological heterogeneity."
    file.slides[1].placeholders[1].text_frame.add_paragraph().text = jargon
    costs(file, "free of jargon")
