"""The course has just the intended links, and on real files a mistake costs what it should."""

import io
from dataclasses import replace
from datetime import timedelta

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.shared import Pt, RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import assert_costs

from deskwork.checks.values import Text
from deskwork.suites.office.reference_list import data, reference_list, sites, solution
from deskwork.suites.office.reference_list.prompt import draft
from deskwork.tasks.family import World
from deskwork.writers.hyperlinks import add_bookmark, add_link


def case(instance, seed=0):
    return data.make(World(reference_list.task_id(instance), seed, instance))


def given_by(lecture):
    return [*lecture.on_page, *lecture.folded, *lecture.in_handout]


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_ten_links_two_repeats_three_dead_and_one_lecture_moved_past_another(seed, instance):
    course = case(instance, seed)
    links = [each for lecture in course.wanted for each in course.links(lecture)]
    assert (len(links), len(set(links)), sum(map(course.is_repeat, set(links)))) == (10, 8, 2)
    assert sum(each.state != "live" for lecture in course.wanted for each in given_by(lecture)) == 3
    assert course.added in links
    assert not {course.dropped, *course.carried} & set(links)
    numbers = [lecture.number for lecture in course.wanted]
    assert numbers != sorted(numbers) == [course.brief.first + at for at in range(3)]
    assert len({each.topic for each in given_by(course.swapped)}) == len(given_by(course.swapped))
    assert [each for each in course.resources if each.topic == course.added.topic] == [course.added, course.twin]
    assert course.twin.kind != course.added.kind
    assert course.twin.number % 2 == course.added.number % 2
    assert len({each.number for each in course.resources}) == len(course.resources)
    assert [each for each in links if each.topic == course.restored.topic] == [course.restored]
    assert course.moved.held == course.lectures[course.moved.number].held + timedelta(1)
    titles = [each.title for each in (*course.resources, *course.lectures)]
    assert all(len(Text(title).mentions(" | ".join(titles))) == 1 for title in titles)


COURSE = case(1)  # Articles, Videos, Datasets; bullets; the logo on the right.
WEB, TASK, LINKS = sites.Web(COURSE), reference_list.make(1), solution.links(COURSE)
SINGLE = next(each for links in LINKS.values() for each in links if not COURSE.is_repeat(each))
REPEAT = next(each for links in LINKS.values() for each in links if COURSE.is_repeat(each))


def written(links=LINKS, course=COURSE):
    return solution.document(course, WEB, links)


def runs_of(file, text):
    return [run for each in file.paragraphs for link in each.hyperlinks if link.text == text for run in link.runs]


def with_changed(old, new):
    return written({lecture: [new if each == old else each for each in links] for lecture, links in LINKS.items()})


def test_another_way_passes(reader):
    file = docx.Document(io.BytesIO(draft(COURSE, WEB)))
    _, _, contents, carried, *old = file.paragraphs
    header = file.sections[0].header.paragraphs[0]
    header.add_run().add_picture(io.BytesIO(COURSE.logo.png()), width=Pt(100))
    header.alignment = ALIGN.RIGHT
    contents.add_run("Contents: ")
    for lecture, links in LINKS.items():
        add_link(contents, f"Lecture {lecture.number}: {lecture.title}", f"#L{lecture.number}")
        contents.add_run(" | ")
        heading = f"{lecture.held:%a %d %b} – Lecture {lecture.number}: {lecture.title.upper()}"
        add_bookmark(carried.insert_paragraph_before(heading, "Heading 1"), f"L{lecture.number}")
        add_link(carried.insert_paragraph_before("From the "), "lecture page", WEB.lecture_url(lecture))
        for kind in (kind for kind in COURSE.brief.kinds if any(each.kind == kind for each in links)):
            carried.insert_paragraph_before(f"{kind}:", "Heading 2")
            for each in (each for each in reversed(links) if each.kind == kind):
                item, repeat = carried.insert_paragraph_before(style="List Bullet 2"), COURSE.is_repeat(each)
                colour = "00A933" if repeat else "000080"
                add_link(item, f"{each.title} | Open Shelf", f"{WEB.url(each)}/", colour).bold = repeat
                item.add_run(f" ({kind.lower()})")
    for item in (item for item, each in zip(old, COURSE.carried, strict=True) if each in COURSE.red):
        file.element.body.remove(item._p)
    assert_costs(reader, TASK, file)


@pytest.mark.parametrize("state", ["missing", "removed"])
def test_a_dead_link(reader, state):
    lecture, dead = next((one, each) for one in LINKS for each in given_by(one) if each.state == state)
    assert_costs(reader, TASK, written(LINKS | {lecture: [*LINKS[lecture], dead]}), "is dead")


def test_the_notices_were_not_read(reader):
    assert_costs(reader, TASK, with_changed(COURSE.added, COURSE.dropped), f"links of lecture {COURSE.swapped.number}")
    as_planned = {replace(each, held=each.planned): LINKS[each] for each in sorted(LINKS, key=lambda x: x.number)}
    moved = next(each for each in LINKS if each.held != each.planned)
    assert_costs(reader, TASK, written(as_planned), f"date of lecture {moved.number}")


@pytest.mark.parametrize("hidden", ["in_handout", "folded"])
def test_links_that_are_not_in_plain_sight_were_missed(reader, hidden):
    lecture = next(each for each in LINKS if getattr(each, hidden))
    fewer = LINKS | {lecture: [each for each in LINKS[lecture] if each not in getattr(lecture, hidden)]}
    assert_costs(reader, TASK, written(fewer), f"links of lecture {lecture.number}")


def test_a_link_with_the_wrong_format_or_text_or_never_opened(reader):
    other = next(kind for kind in COURSE.brief.kinds if kind != SINGLE.kind)
    assert_costs(reader, TASK, with_changed(SINGLE, replace(SINGLE, kind=other)), "under its format")
    assert_costs(
        reader, TASK, with_changed(SINGLE, replace(SINGLE, title=f"An introduction to {SINGLE.topic}")), "text is"
    )
    assert_costs(reader, TASK, written(), "every link", unopened=[WEB.url(SINGLE)])


def test_marks_on_too_few_or_too_many(reader):
    file = written()
    runs_of(file, REPEAT.title)[0].font.color.rgb = RGBColor(0, 0, 128)
    assert_costs(reader, TASK, file, "repeated links")
    file = written()
    runs_of(file, SINGLE.title)[0].bold = True
    assert_costs(reader, TASK, file, "No other link")


def test_the_draft_and_the_logo(reader):
    kept = next(each for each in COURSE.carried if each not in COURSE.red)
    assert_costs(reader, TASK, written(course=replace(COURSE, red=COURSE.red[1:])), "red links")
    assert_costs(reader, TASK, written(course=replace(COURSE, red=(*COURSE.red, kept))), "Nothing else")
    assert_costs(reader, TASK, written(course=replace(COURSE, logo=COURSE.old_logo)), "this year's logo")


def test_contents_that_lead_to_the_wrong_lecture(reader):
    file = written()
    first, second, _ = file.element.xpath("//w:hyperlink[@w:anchor]")
    first.anchor, second.anchor = second.anchor, first.anchor
    assert_costs(reader, TASK, file, "bookmark")


def test_a_notice_that_was_overtaken_and_the_twin_of_the_new_link(reader):
    assert_costs(reader, TASK, with_changed(COURSE.added, COURSE.twin), f"links of lecture {COURSE.swapped.number}")
    doubted = next(each for each in LINKS if COURSE.restored in LINKS[each])
    fewer = LINKS | {doubted: [each for each in LINKS[doubted] if each != COURSE.restored]}
    assert_costs(reader, TASK, written(fewer), f"links of lecture {doubted.number}")
    moved = COURSE.moved
    early = {replace(x, held=x.planned + timedelta(2 * (x == moved))): LINKS[x] for x in COURSE.lectures if x in LINKS}
    assert_costs(reader, TASK, written(early), f"date of lecture {moved.number}")


def test_two_dates_in_a_heading_and_a_dead_link_kept_as_text(reader):
    file, moved = written(), COURSE.moved
    heading = next(each for each in file.paragraphs if each.text.startswith(f"{moved.title},"))
    heading.add_run(f" or {moved.planned:%-d %B}")
    dead = next(each for each in COURSE.resources if each.state == "removed")
    item = next(each for each in file.paragraphs if each.text == SINGLE.title)
    item.insert_paragraph_before(dead.title, "List Bullet")
    assert_costs(reader, TASK, file, f"date of lecture {moved.number}", "lacks its link")


def test_any_second_date_in_a_heading_but_not_the_same_one_again(reader):
    lecture = next(each for each in LINKS if each.held == each.planned)
    for words, lost in (
        (f" or {lecture.held + timedelta(1):%-d %B}", [f"date of lecture {lecture.number}"]),
        (f" ({lecture.held:%A %d/%m/%Y}, lecture {lecture.number})", []),
    ):
        file = written()
        next(each for each in file.paragraphs if each.text.startswith(f"{lecture.title},")).add_run(words)
        assert_costs(reader, TASK, file, *lost)


def test_a_false_start_before_the_first_lecture(reader):
    file = written()
    heading = next(each for each in file.paragraphs if each.style.name == "Heading 1" and "," in each.text)
    heading.insert_paragraph_before(heading.text, "Heading 1")
    add_link(heading.insert_paragraph_before(style="List Bullet"), COURSE.twin.title, WEB.url(COURSE.twin))
    assert_costs(reader, TASK, file, "two sections")


def test_a_false_start_before_a_later_lecture(reader):
    file = written()
    heading = [each for each in file.paragraphs if each.style.name == "Heading 1"][1]
    heading.insert_paragraph_before(heading.text, "Heading 1")
    add_link(heading.insert_paragraph_before(style="List Bullet"), COURSE.twin.title, WEB.url(COURSE.twin))
    assert_costs(reader, TASK, file, "two sections")


def test_another_lectures_number_and_another_format_beside_a_link(reader):
    file, lecture = written(), COURSE.wanted[0]
    next(each for each in file.paragraphs if each.text.startswith(f"{lecture.title},")).add_run(" (lecture 6)")
    other = next(kind for kind in COURSE.brief.kinds if kind != SINGLE.kind)
    next(each for each in file.paragraphs if each.text == SINGLE.title).add_run(f" ({other.lower()})")
    assert_costs(reader, TASK, file, "lecture's number", "under its format")
