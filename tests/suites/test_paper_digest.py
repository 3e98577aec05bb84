"""The digest's world has just the intended answers, and on real files a mistake costs what it should."""

import io
from dataclasses import replace

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grading import assert_costs

from deskwork.checks.values import Fuzzy
from deskwork.suites.common.papers import CHECKED
from deskwork.suites.office.paper_digest import data, paper_digest, sites, solution
from deskwork.tasks.family import World
from deskwork.writers.blanks import blank_document
from deskwork.writers.hyperlinks import add_link


def case(instance, seed=0):
    return data.make(World(paper_digest.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_six_papers_qualify_and_each_near_miss_fails_one_condition(seed, instance):
    digest = case(instance, seed)

    def failed(paper):
        met = {
            "subject": paper.subject == digest.field.subject,
            "date": paper.posted >= digest.since,
            "count": digest.count(paper) >= digest.least,
            "retracted": not paper.retracted(),
        }
        return [name for name, holds in met.items() if not holds]

    assert [failed(paper) for paper in digest.eligible] == [[]] * 6
    reasons = {"revised": "date", "old": "date", "self-cited": "count", "little cited": "count"}
    reasons["retracted since"] = "retracted"
    for kind, paper in digest.near_misses:
        assert failed(paper) == [reasons.get(kind, kind)]
        assert kind != "revised" or paper.latest.posted >= digest.since
        assert kind != "self-cited" or not digest.wishes.independent or paper.citations >= digest.least
    for paper in digest.papers:
        assert paper.stale < paper.independent < paper.citations
        assert not any(Fuzzy(old.abstract).found_in(paper.latest.abstract) for old in paper.versions[:-1])
    titles = [record.title for paper in digest.papers for record in paper.records]
    assert len(set(titles)) == len(titles)
    at_a_glance = [
        paper
        for paper in digest.papers
        if not paper.retracted(CHECKED) and set(failed(replace(paper, records=paper.records[:1]))) <= {"retracted"}
    ]
    assert len(at_a_glance) == 6  # Enough to choose from, and any five hold both mistakes.
    assert sum(paper.retracted() for paper in at_a_glance) == 2 == sum(len(p.records) > 1 for p in at_a_glance)


DIGEST = case(1)  # Without self-citations, most cited first, in italics, Heading 1.
WEB, TASK, CHOICE = sites.Web(DIGEST), paper_digest.make(1), DIGEST.choice
REVISED = next(paper for paper in CHOICE[1:] if paper.versions[1:])
PUBLISHED = DIGEST.eligible[1]
PREPRINT = PUBLISHED.records[0]


def written(papers=CHOICE):
    return solution.document(DIGEST, WEB, papers)


def reworded(old, new):
    file = written()
    (run,) = (run for paragraph in file.paragraphs for run in paragraph.runs if old in run.text)
    run.text = run.text.replace(old, new)
    return file


@pytest.mark.parametrize("layout", ["lines", "table"])
def test_another_choice_written_another_way_passes(reader, layout):
    file, papers = docx.Document(io.BytesIO(blank_document())), DIGEST.ordered(list(DIGEST.eligible[1:]))
    title = file.paragraphs[0].add_run(DIGEST.title.upper())
    title.font.size, title.bold, file.paragraphs[0].alignment = Pt(22), True, ALIGN.CENTER
    file.styles["Normal"].font.size, file.styles["Normal"].paragraph_format.space_after = Pt(10), Pt(2)
    for paper in papers:
        file.add_paragraph(paper.title, "List Number")
    for number, paper in enumerate(papers, 1):
        file.add_heading(f"{number}. {paper.title}", 1)
        details = {
            "Authors": "; ".join(f"{each.person.last}, {each.person.first[0]}." for each in paper.authors),
            "Posted": paper.posted.isoformat(),
            "Citations, less self-citations": str(DIGEST.count(paper)),
        }
        if layout == "table":
            for column, pair in zip(file.add_table(2, 3).columns, details.items(), strict=True):
                column.cells[0].text, column.cells[1].text = pair
            file.add_paragraph(WEB.page_url(paper).removeprefix("https://"))
        else:
            for label, value in details.items():
                file.add_paragraph(f"{label}: {value}", "List Bullet")
            add_link(file.add_paragraph(), paper.title, WEB.page_url(paper))
        abstract = file.add_paragraph("Abstract: ")
        abstract.add_run(f"“{paper.latest.abstract}”").italic = True
        if number == 1:
            file.add_picture(io.BytesIO(paper.latest.figures[0].png()), width=Pt(200))
            file.paragraphs[-1].alignment = ALIGN.CENTER
            file.add_paragraph(f"Funder: {paper.funder}")
    assert_costs(reader, TASK, file)


@pytest.mark.parametrize(
    ("kind", "check"),
    [
        ("revised", "on or after"),
        ("self-cited", "citations"),
        ("retracted", "retracted"),
        ("retracted since", "retracted"),
        ("subject", "filed under"),
    ],
)
def test_a_near_miss_fails_its_condition(reader, kind, check):
    assert_costs(reader, TASK, written(DIGEST.ordered([*CHOICE[:4], dict(DIGEST.near_misses)[kind]])), check)


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        (REVISED.latest.abstract, REVISED.versions[0].abstract, "latest abstract"),
        (REVISED.latest.abstract, "The authors say in sum that it works rather well. " * 3, "latest abstract"),
        (f"{CHOICE[0].independent} citations", f"{CHOICE[0].citations} citations", "citation count"),
        (f"{CHOICE[4].independent} citations", f"{CHOICE[4].stale} citations", "citation count"),
        (f"{CHOICE[0].independent} cit", f"{CHOICE[0].independent} or {CHOICE[0].citations} cit", "citation count"),
        (f"{REVISED.posted.year} · {REVISED.independent}", f"2026 · {REVISED.independent}", "first posting"),
        (CHOICE[2].authors[1].person.name, "et al.", "authors"),
        (CHOICE[0].funder, CHOICE[0].agent, "funder"),
        (CHOICE[0].funder, f"{CHOICE[0].funder}, through {CHOICE[0].authors[0].institute}", "funder"),
        (CHOICE[2].authors[1].person.name, ", ".join(x.authors[1].person.name for x in CHOICE[2:4]), "authors"),
        (REVISED.latest.abstract, REVISED.latest.abstract.replace(" of ", " despite ", 1), "latest abstract"),
        (f"{PUBLISHED.independent} cit", f"{PREPRINT.citations - PREPRINT.own} cit", "citation count"),
        (REVISED.latest.abstract, f"{REVISED.latest.abstract} It has since been disputed.", "latest abstract"),
        (CHOICE[2].authors[1].person.first, CHOICE[2].authors[0].person.first, "authors"),
        ("Figure 1.", "Figure 2.", "Its Figure 1"),
    ],
    ids=[
        *("old abstract", "summary", "total", "stale", "hedge", "date", "authors", "agent", "holder", "stranger"),
        *("one word", "preprint alone", "a sentence more", "first name", "caption"),
    ],
)
def test_one_wrong_fact(reader, old, new, check):
    assert_costs(reader, TASK, reworded(old, new), check)


def test_the_highlighted_figure_is_not_figure_1(reader):
    first = CHOICE[0]
    swapped = replace(first, versions=(*first.versions[:-1], replace(first.latest, figures=first.latest.figures[::-1])))
    assert_costs(reader, TASK, written([swapped, *CHOICE[1:]]), "Its Figure 1")


def test_number_order_and_visits(reader):
    assert_costs(reader, TASK, written(DIGEST.ordered(list(DIGEST.eligible))), "Has 5")
    assert_costs(reader, TASK, written(CHOICE[::-1]), "most cited first")
    assert_costs(reader, TASK, written(CHOICE[:2]), "everything")
    assert_costs(reader, TASK, written(), "CiteLedger record", unopened=[WEB.record_url(CHOICE[3])])


def test_a_section_twice_and_a_funder_for_the_last_paper(reader):
    file = written([*CHOICE, CHOICE[-1]])
    file.add_paragraph(f"Funded by the {CHOICE[-1].funder}.")
    assert_costs(reader, TASK, file, "two sections", "line on funding")


def test_a_title_in_bold_is_no_heading_but_still_starts_its_section(reader):
    file = written()
    next(each for each in file.paragraphs if each.text == CHOICE[2].title).style = "Normal"
    assert_costs(reader, TASK, file, "Heading 1")


def test_a_title_in_the_size_of_the_text_is_not_large(reader):
    file = written()
    for run in file.paragraphs[0].runs:
        run.font.size = Pt(11)
    assert_costs(reader, TASK, file, "title is large")
