"""The lesson plan: its world at any seed, and its rubric on real files."""

import re
from copy import deepcopy
from dataclasses import replace
from io import BytesIO

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.grading import assert_costs

from deskwork.suites.common import lessons
from deskwork.suites.common.lesson_sites import Web
from deskwork.suites.office.lesson_plan import data, lesson_plan, solution
from deskwork.tasks.family import World
from deskwork.writers.hyperlinks import add_link
from deskwork.writers.outlines import add_list


def world(instance=1, seed=0):
    return data.make(World(lesson_plan.task_id(instance), seed, instance))


PLAN = world()
UNIT, WEB, TASK = PLAN.unit, Web(PLAN.unit), lesson_plan.make(1)
TOPICS = UNIT.wanted
SUPERSEDED = [(TOPICS.index(topic), fact) for topic, facts in UNIT.superseded.items() for fact in facts]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_a_topics_sentences_state_its_facts_and_no_others(seed, instance):
    unit = world(instance, seed).unit
    known = unit.known(lessons.ASPECTS)
    for topic in unit.wanted:
        assert [other for other in unit.topics if other.value.found_in(f"{unit.title} {topic.name}")] == [topic]
        assert topic.photos[0].licence == lessons.RESERVED != topic.free_photo.licence
        for forms in (unit.subject.told, unit.subject.simply):
            said = " ".join([topic.name, *(unit.wording(forms, fact) for fact in topic.facts.values())])
            assert {value for value in known if value.found_in(said)} == {fact.value for fact in topic.facts.values()}


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_pages_give_the_set_topics_and_a_size_that_none_prints(seed, instance):
    unit = world(instance, seed).unit
    web, topic = Web(unit), unit.survey.remeasured
    texts = {
        site.url(x.path): site.text(x)
        for site in (web.county, web.encyclopedia, web.museum)
        for x in site.pages.values()
    }
    listed = re.search(rf"Year {unit.year}\W+([^.]+)\.", texts[web.syllabus_url])[1]
    circulars = {url.rpartition("/")[2]: text for url, text in texts.items() if "/circulars/" in url}
    del circulars[re.search(r"Circular (\d+) is revoked", " ".join(circulars.values()))[1]]
    for coming, going in re.findall(
        rf"2026, ([\w ]+) takes the place of ([\w ]+) in Year {unit.year}", " ".join(circulars.values())
    ):
        listed = listed.replace(going, coming)
    assert listed.split(", ") == [each.name for each in unit.wanted]
    article, _, *reports = web.sources(topic)
    old, gain, excess = (
        int(re.search(rf"([\d,]+) {unit.subject.measure}\b", texts[url])[1].replace(",", ""))
        for url in (article, *reports)
    )
    assert old + gain - excess == topic.size
    assert not any(map(topic.facts["size"].value.found_in, texts.values()))


def test_a_size_may_stand_under_a_report_on_its_topic_and_no_other():
    reports = [WEB.museum.url(path) for path in WEB.museum.pages if path.startswith("/reports/")]
    for topic in TOPICS:
        upholding = [url for url in reports if WEB.bears_out(url, topic.facts["size"].value)]
        assert len(upholding) == (2 if topic in UNIT.superseded else 1)
        assert not any(WEB.bears_out(url, topic.facts["year"].value) for url in reports)


@pytest.fixture
def costs(reader):
    return lambda file, *expected, **options: assert_costs(reader, TASK, file, *expected, **options)


def by_hand(flat=False, colours=("YELLOW", "BRIGHT_GREEN", "TURQUOISE", "GRAY_25")):
    """Highlights, labelled links, and re-encoded pictures in a table with captions."""
    file, items, levels = docx.Document(), [], []
    file.add_heading(PLAN.title, 0)
    for topic, colour in zip(TOPICS, colours, strict=True):
        for level, text in solution.outline(PLAN, WEB, topic):
            items.append(file.add_paragraph())
            levels.append(1 if flat else level)
            if level == 2:
                run = add_link(items[-1], f"A page on the {topic.name}", text)
            else:
                run = items[-1].add_run(f"The {text}" if level == 1 else f"{topic.key}: {text.lower()}")
            run.font.highlight_color = WD_COLOR_INDEX[colour]
    add_list(file, items, levels)
    for topic, column in zip(TOPICS, file.add_table(2, 4).columns, strict=True):
        photo, copy = [each for each in topic.photos if each.licence == lessons.FREE][-1], BytesIO()
        Image.open(BytesIO(photo.picture.png())).resize((240, 180)).save(copy, "JPEG")
        column.cells[0].paragraphs[0].add_run().add_picture(copy, Pt(90))
        column.cells[1].text = topic.name
    file.add_heading("Summary", 1)
    file.add_paragraph(solution.summary(PLAN, TOPICS))
    return file


def with_topic(at, **fields):
    """The reference, with one topic told otherwise."""
    topics = [replace(topic, **fields) if place == at else topic for place, topic in enumerate(UNIT.topics)]
    plan = replace(PLAN, unit=replace(UNIT, topics=tuple(topics)))
    return plan, plan.unit.wanted


def test_made_in_another_way(costs):
    costs(by_hand())


@pytest.mark.parametrize("is_prose", [True, False])
def test_a_short_sentence_under_another_topics_picture_is_a_caption_unless_it_is_part_of_prose(costs, is_prose):
    file = by_hand()
    (table,) = file.tables
    table._tbl.remove(table.rows[1]._tr)
    cell, words = table.cell(0, 0), f"We also meet the {TOPICS[1].name}."
    cell.add_paragraph(words + is_prose * (" Pupils look at it closely, and then talk it over in pairs" * 3 + "."))
    costs(file, *([] if is_prose else ["against the sources"]))


def test_a_line_that_mentions_a_dropped_topic_opens_no_branch(costs):
    file = by_hand()
    line = file.paragraphs[2]
    aside = deepcopy(file.paragraphs[3]._p)
    line._p.addnext(aside)
    file.paragraphs[3].runs[0].text = f"Now set in place of {UNIT.topics[-1].name}"
    costs(file)


def test_a_flat_list_in_too_few_colours_keeps_its_facts(costs):
    costs(by_hand(True, ["YELLOW", "TURQUOISE"] * 2), "no further item", "second level", "third level", "highlight")


@pytest.mark.parametrize("circular", range(3), ids=["missed", "revoked", "not yet in force"])
def test_a_misread_circular_costs_the_choice(costs, circular):
    topics = [UNIT.topics[-1 - circular] if each is UNIT.swapped[circular] else each for each in TOPICS]
    costs(solution.document(PLAN, WEB, topics), "The syllabus's topics")


@pytest.mark.parametrize(("at", "size"), SUPERSEDED[:2], ids=["old", "uncorrected"])
def test_a_superseded_size(costs, at, size):
    plan, topics = with_topic(at, facts=TOPICS[at].facts | {"size": size})
    costs(solution.document(plan, WEB, topics), f"wingspan in topic {at + 1}")


def test_a_withdrawn_size_in_the_summary(costs):
    file, (at, size) = solution.document(PLAN, WEB, TOPICS), SUPERSEDED[2]
    file.paragraphs[-1].add_run(f" One is {size.text} across.")
    costs(file, f"wingspan in topic {at + 1}")


def test_the_namesakes_facts(costs):
    at = [each.key for each in TOPICS].index(UNIT.namesake.key)
    topics = [*TOPICS[:at], replace(UNIT.namesake, photos=TOPICS[at].photos), *TOPICS[at + 1 :]]
    lost = (f"{fact} in topic {at + 1}" for fact in ("wingspan", "food"))
    costs(solution.document(PLAN, WEB, topics), "The syllabus's topics", *lost)


def test_a_fifth_item_and_more_after_the_summary(costs):
    file = solution.document(PLAN, WEB, TOPICS)
    first = file.paragraphs[1]
    first._p.addprevious(deepcopy(first._p))
    file.paragraphs[1].runs[0].text = "Warm-up game"
    file.add_paragraph("For homework, pupils draw their favourite.")
    costs(file, "no further item", "ends the plan")


def test_a_reserved_picture(costs):
    plan, topics = with_topic(0, photos=(replace(TOPICS[0].photos[0], licence=lessons.FREE),))
    costs(solution.document(plan, WEB, topics), "free for teaching")


def test_facts_under_the_wrong_page_and_topics_out_of_order(costs):
    file = solution.document(PLAN, WEB, TOPICS[::-1])
    one, other = [each.runs[0] for each in file.paragraphs if each.text.startswith("https:")][:2]
    one.text, other.text = other.text, one.text
    costs(file, "under a page that states it", "topics are in order")


def test_a_heading_under_the_list(costs):
    file = solution.document(PLAN, WEB, TOPICS)
    file.paragraphs[-2]._p.addprevious(file.paragraphs[0]._p)
    costs(file, "heading comes first")


def test_a_corrected_size_needs_every_page_behind_it(costs):
    file, report = solution.document(PLAN, WEB, TOPICS), WEB.evidence(UNIT.survey.remeasured, "size")[1]
    at = [each.text for each in file.paragraphs].index(report)
    for paragraph in file.paragraphs[at : at + 2]:
        file.element.body.remove(paragraph._p)
    costs(file, "under a page that states it")
