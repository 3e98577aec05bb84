"""Each author has one right further paper, and on real files a mistake costs what it should."""

import hashlib
import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.drawing.image import Image
from openpyxl.styles import Font, PatternFill
from support.grading import assert_costs

from deskwork.suites.common.papers import CHECKED
from deskwork.suites.office.paper_library import data, paper_library, sites, solution
from deskwork.tasks.family import World


def case(instance, seed=0):
    return data.make(World(paper_library.task_id(instance), seed, instance))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_one_paper_wins_for_each_author_and_two_would_but_for_a_condition(seed, instance):
    library = case(instance, seed)
    merit = {
        "most cited": lambda paper: paper.citations,
        "newest": lambda paper: paper.posted.toordinal(),
        "oldest": lambda paper: -paper.posted.toordinal(),
    }[library.wishes.pick]
    for shelf in library.shelves:
        named = [p for p in library.papers if p != shelf.owned and shelf.author.person in [a.person for a in p.authors]]
        fit = [paper for paper in named if paper.authors[0].number == shelf.author.number and not paper.retracted()]
        assert [paper for paper in fit if merit(paper) >= merit(shelf.added)] == [shelf.added]
        assert sum(merit(paper) > merit(shelf.added) for paper in named) == 2
    hidden = [
        (s.added.retracted(CHECKED), s.added.authors[0] != s.author, len(s.added.records) > 1) for s in library.shelves
    ]
    assert sorted(hidden) == [(False, False, True), (False, True, False), (True, False, False)]
    assert 2 <= sum(map(library.matches, library.wanted)) <= 4
    assert all(paper.latest.posted.year > paper.posted.year for paper in library.wanted)
    assert len({paper.citations for paper in library.papers}) == len(library.papers)


LIBRARY = case(1)  # The most cited; Open code; then by Citations; green.
WEB, TASK, PAPERS = sites.Web(LIBRARY), paper_library.make(1), solution.ordered(LIBRARY, LIBRARY.wanted)
SHELF = LIBRARY.shelves[0]


def files(papers=PAPERS):
    return {solution.file_name(LIBRARY, WEB, paper): WEB.content(paper) for paper in papers}


def seen(papers, downloads=None):
    folders = {"Papers": papers, "Downloads": downloads or {}}
    return {
        folder: "".join(f"{hashlib.sha256(content).hexdigest()}  ./{name}\0" for name, content in held.items())
        for folder, held in folders.items()
    }


def written(papers=PAPERS):
    return solution.workbook(LIBRARY, WEB, solution.ordered(LIBRARY, papers))


def test_another_way_passes(reader):
    book, held = openpyxl.Workbook(), {}
    sheet = book.active
    sheet.append(["My papers"])
    sheet.append(
        ["Paper title", "First Author", "Year posted", "Total citations", "Open code?", "URL", "File", "Figure 1"]
    )
    for row, paper in enumerate(PAPERS, 3):
        person, name = paper.authors[0].person, solution.file_name(LIBRARY, WEB, paper).replace("fp", "Saved ")
        held[name], answer = WEB.content(paper), "YES" if LIBRARY.matches(paper) else "no"
        facts = [paper.title, f"{person.last}, {person.first[0]}.", paper.posted.year, paper.citations, answer]
        sheet.append([*facts, f'=HYPERLINK("{WEB.page_url(paper)}","Foreprint")', f"~/Documents/Papers/{name}"])
        picture = Image(io.BytesIO(paper.latest.figures[0].png()))
        sheet.row_dimensions[row].height, picture.width, picture.height = 62, 120, 80
        sheet.add_image(picture, f"H{row}")
        for cell in sheet[row][:1] if LIBRARY.matches(paper) else ():
            cell.fill = PatternFill("solid", fgColor="81D41A")
    for cell in sheet[2]:
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), 90 if cell.column == 1 else 40
    sheet.freeze_panes = "A3"
    assert_costs(reader, TASK, book, probes=seen(held))


@pytest.mark.parametrize("kind", ["retracted", "retracted since", "namesake", "second author", "revised"])
def test_a_near_miss_in_place_of_the_right_paper(reader, kind):
    shelf, miss = next((shelf, p) for shelf in LIBRARY.shelves for each, p in shelf.near_misses if each == kind)
    papers = [miss if paper == shelf.added else paper for paper in PAPERS]
    assert_costs(reader, TASK, written(papers), shelf.author.person.name, probes=seen(files(papers)))


@pytest.mark.parametrize(
    ("cell", "value", "check"),
    [
        ("A2", PAPERS[0].title[:-3], "Every Title"),
        ("B2", PAPERS[0].authors[1].person.name, "Every First author"),
        ("C2", PAPERS[0].latest.posted.year, "Every Year"),
        ("D7", PAPERS[5].stale, "Every Citations"),
        ("F2", WEB.record_url(PAPERS[0]), "right page"),
        ("G2", solution.file_name(LIBRARY, WEB, PAPERS[1]), "Every File"),
    ],
)
def test_one_wrong_cell(reader, cell, value, check):
    book = written()
    book.active[cell].hyperlink, book.active[cell].value = None, value
    book.active.column_dimensions["F"].width = 120
    assert_costs(reader, TASK, book, check, probes=seen(files()))


def test_the_preprints_citations_alone(reader):
    added = [shelf.added for shelf in LIBRARY.shelves]
    papers = [replace(paper, records=paper.records[:1]) if paper in added else paper for paper in PAPERS]
    assert_costs(reader, TASK, written(papers), "Every Citations", probes=seen(files()))


def test_a_misread_statement_or_the_wrong_figure(reader):
    last, added = PAPERS[-1], SHELF.added
    misread = replace(added, practices=() if LIBRARY.matches(added) else ("code",))
    book = written([misread if paper == added else paper for paper in PAPERS])
    assert_costs(reader, TASK, book, "Open code", probes=seen(files()))
    for figures in (last.latest.figures[::-1], last.versions[0].figures):
        book = written()
        book.active._images[-1].ref = io.BytesIO(figures[0].png())
        assert_costs(reader, TASK, book, "latest Figure 1", probes=seen(files()))


def test_the_folder(reader):
    name, added = solution.file_name(LIBRARY, WEB, SHELF.added), SHELF.added
    others = {each: content for each, content in files().items() if each != name}
    old = WEB.pdf(added, added.versions[0]).content()
    assert_costs(reader, TASK, written(), "in the folder", probes=seen(others, downloads=files([added])))
    assert_costs(reader, TASK, written(), "in the folder", probes=seen(others | {name: old}))
    assert_costs(reader, TASK, written(), "six files", probes=seen(files() | {"old/copy.pdf": old}))
    renamed = {each.replace(SHELF.file_name, f"old/{SHELF.file_name}"): content for each, content in files().items()}
    assert_costs(reader, TASK, written(), "keeps its files", probes=seen(renamed))


def test_order_and_pictures(reader):
    by_count = sorted(PAPERS, key=lambda paper: (LIBRARY.matches(paper), -paper.citations))
    assert_costs(reader, TASK, solution.workbook(LIBRARY, WEB, by_count), "at the top", probes=seen(files()))
    assert_costs(
        reader,
        TASK,
        solution.workbook(LIBRARY, WEB, by_count[::-1]),
        "Yes rows are sorted",
        "other rows are sorted",
        probes=seen(files()),
    )
    for width, check in ((60, "cm wide"), (204, "within its cell")):
        book = written()
        book.active._images[-1].width, book.active._images[-1].height = width, width * 2 // 3
        assert_costs(reader, TASK, book, check, probes=seen(files()))
    book = written()
    book.active._images.pop()
    assert_costs(reader, TASK, book, "has a picture", probes=seen(files()))
