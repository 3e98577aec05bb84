"""The kit's PDFs: served, found, read by source checks, and read and saved in the real browser."""

import html
import io
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from support.desk import bare_task, hands
from support.layouts import document, fails, passes, visit

from deskwork.checks.citations import cites, supported
from deskwork.checks.sources import visited
from deskwork.checks.values import Money
from deskwork.suites.common import research
from deskwork.tasks.lead import Lead
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import File
from deskwork.web.sites.blocks import Bullets, Facts, Figure, Heading, Lazy, Link, Notice, Prose, Table
from deskwork.web.sites.pages import Page
from deskwork.web.sites.pdfs import NewPage, Pdf
from deskwork.web.sites.pictures import Logo
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine
from deskwork.web.sites.website import Website

LONG = " ".join(f"Otter number {number} was weighed at the well-kept weir." for number in range(1, 9))
NOTE = "Sold with two oars, a mast, a red sail and a trailer that needs new tyres before it goes on the road"
LOGO = Logo("Otter Works", "fish", "teal")
PRICES = Pdf(
    "/files/prices.pdf",
    "Boats & <prices>",
    "What our boats cost.",
    [
        Heading("Survey"),
        Prose(LONG),
        Prose("A second paragraph, with ", Link("our home page", "https://yard.example/"), "."),
        Notice("Prices ≥ £100 include tax."),
        Bullets(["First point", "Second point"]),
        Table(["Boat", "Notes", "Price", "Stock"], [["Dinghy", NOTE, "£2,400", "3"], ["Skiff", "None", "12", "345"]]),
        NewPage(),
        Facts([("Founded", "1921"), ("Town", "Osiermere")]),
        Figure(LOGO, "Company logo", "Figure 1. The sign"),
    ],
    byline="Zoë Quarrendon",
    footer="Spring edition",
)
HOME = Page("/", "Yard", "Boats.", [Prose(Link("Price list", PRICES.path))])
YARD = Publication(host="yard.example", name="Yard", theme="corporate", write=lambda: [HOME, PRICES])
ENGINE = SearchEngine([YARD])
URL = YARD.url(PRICES.path)


def test_it_is_served_and_found_by_its_words_but_not_by_its_pictures():
    response = YARD.respond(Request(URL))
    assert (response.content_type, response.body) == ("application/pdf", PRICES.content())
    assert [len(page.images) for page in PdfReader(io.BytesIO(response.body)).pages] == [0, 1]
    for query in ("dinghy trailer", "Quarrendon", "spring edition"):
        assert [entry.url for entry in ENGINE.find(query)] == [URL]
    assert not ENGINE.find("company logo", images=True)


@pytest.mark.parametrize(("width", "points"), [(None, 360), (200, 150), (5000, 471)])
def test_a_figure_is_as_wide_as_it_asks_if_the_page_has_room(width, points):
    (page,) = PdfReader(io.BytesIO(Pdf("/a.pdf", "A", "", [Figure(LOGO, "", width=width)]).content())).pages
    drawn = []
    page.extract_text(visitor_operand_before=lambda operator, _, matrix, __: drawn.append((operator, matrix[0])))
    assert round(dict(drawn)[b"Do"]) == points


def test_another_process_draws_the_same_bytes():
    script = "import sys, test_sites_pdfs as t; sys.stdout.buffer.write(t.PRICES.content())"
    here = os.path.dirname(__file__)
    changed = {"PYTHONPATH": f"{here}:{here}/..", "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    drawn = subprocess.run([sys.executable, "-c", script], env=os.environ | changed, capture_output=True, check=True)
    assert drawn.stdout == PRICES.content()


@settings(max_examples=20)
@given(st.text("<>&;/#\"'()\\ab é£", min_size=1, max_size=30))
def test_text_stays_text(text):
    content = Pdf("/a.pdf", "T", "", [Prose(text)]).content()
    assert " ".join(text.split()) in " ".join(PdfReader(io.BytesIO(content)).pages[0].extract_text().split())


@pytest.mark.parametrize(
    ("block", "saying"),
    [
        (Lazy([]), "cannot hold a Lazy"),
        (Prose("東京"), "cannot print '東'"),
        (Prose(Link("Home", "/")), "must be a full URL"),
        (Table(["Wide" * 5] * 9, []), "wider than the page"),
    ],
)
def test_what_cannot_be_drawn_is_refused(block, saying):
    with pytest.raises((TypeError, ValueError), match=saying):
        replace(PRICES, blocks=[block]).content()


def test_source_checks_read_a_cited_pdf():
    visits = [visit(URL, PRICES.content(), content_type="application/pdf")]
    claims = (Money(2400, "GBP"), "Osiermere", NOTE[-60:].partition(" ")[2])  # The last wraps in its cell.
    for check in (visited(URL), cites(URL), *map(supported, claims)):
        passes(check, document("It costs £2,400 in Osiermere.", claims[-1], f"{URL}#page=2"), visits=visits)
    fails(supported(Money(2500, "GBP")), document("It costs £2,500.", URL), "on none of them", visits=visits)


@pytest.mark.parametrize("body", [b"", b"<html>Osiermere", PRICES.content()[:900]], ids=["empty", "html", "cut"])
def test_a_damaged_pdf_supports_nothing(body):
    visits = [visit(URL, body, content_type="application/pdf")]
    fails(supported("Osiermere"), document("In Osiermere.", URL), "on none of them", visits=visits)


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    broken = Website("broken.test", {"/a.pdf": Response(b"%PDF-1.4 and no more", content_type="application/pdf")})
    files = [File("~/Documents/price list.pdf", replace(PRICES, serif=True).content)]
    task = bare_task(sites=[*ENGINE.sites, broken], files=files)
    with hands(engine, tmp_path_factory.mktemp("pdfs"), task, routes=("screen", "browser")) as made:
        yield made


@pytest.mark.parametrize("url", [f"{URL}#page=2", "/home/user/Documents/price list.pdf"])
def test_the_browser_reads_a_paragraph_or_row_to_a_line(do, url):
    do("navigate", url=url)
    assert do("page_text").splitlines()[1:] == [
        "[PDF page 1 of 2]",
        "Spring edition\tPage 1",
        "Boats & <prices>",
        "Zoë Quarrendon",
        "Survey",
        LONG,
        "A second paragraph, with our home page.",
        "Prices ≥ £100 include tax.",
        "• First point",
        "• Second point",
        "Boat\tNotes\tPrice\tStock",
        f"Dinghy\t{NOTE}\t£2,400\t3",
        "Skiff\tNone\t12\t345",
        "Link -> https://yard.example/",
        "[PDF page 2 of 2]",
        "Spring edition\tPage 2",
        "Founded\t1921",
        "Town\tOsiermere",
        "Figure 1. The sign",
    ]
    assert do("read_page") == do("page_text")


def test_the_pdf_is_on_the_screen_when_navigation_returns_and_adds_no_tab(do):
    do("navigate", url="yard.example")
    assert "“Boats & <prices>”" in html.unescape(do.press("link", "Price list"))
    assert 'button "Download"' in do("read_screen", search="Download")
    assert len(do("tabs").splitlines()) == 1


def test_research_reaches_a_pdf_by_search_and_by_link_and_it_can_be_saved(do):
    by_search = Lead(URL, ["Skiff None 12 345"], query="dinghy price")
    research.consult(do, [by_search, Lead(URL, ["number 8 was weighed"], via=[YARD.url("/")])])
    assert do("download", url=URL) == "Downloaded to /home/user/Downloads/prices.pdf"
    saved = do.session.box.call("guest.files.get", path="~/Downloads/prices.pdf", limit=10**7)
    assert saved == PRICES.content()


def test_a_damaged_pdf_is_refused_and_the_next_page_is_read(do):
    do("navigate", url="broken.test/a.pdf")
    assert "cannot be read as text" in do.refused("page_text")
    do("navigate", url="yard.example")
    assert "Price list" in do("page_text")
