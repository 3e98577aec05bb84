from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st

from deskwork.tasks.site import Request
from deskwork.web.sites.blocks import (
    Bullets,
    Card,
    Cards,
    Facts,
    Figure,
    Frame,
    Heading,
    Lazy,
    Link,
    Popup,
    Prose,
    Shadow,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pictures import Logo
from deskwork.web.sites.publication import Publication, Theme
from deskwork.web.sites.search import SearchEngine

LOGO = Logo("Otter Works", "fish", "teal")


def site(*pages, host="a.example", theme="civic"):
    return Publication(host=host, name="Site", theme=theme, write=lambda: pages, cookie_banner=True)


def soup(server, url):
    return BeautifulSoup(server.respond(Request(url)).body, "html.parser")


def results(url):
    return [link["href"] for link in soup(ENGINE, url).select("ol h2 a")]


ENGINE = SearchEngine(
    [
        site(
            Page("/body", "Rivers", "About rivers.", [Prose("An otter weighs 11 kg.")]),
            Page("/title", "Otters", "About them.", [Figure(LOGO, "Company logo")]),
            Page("/both", "Mammals", "A list.", [Frame([Prose("The sea otter of the café")], "More", "/frame")]),
            Page("/hidden", "Otter", "Unlisted.", searchable=False),
        ),
        site(*(Page(f"/{n}", f"Sea chart {n}", "A chart.") for n in range(20)), host="b.example"),
    ]
)


@pytest.mark.parametrize("theme", Theme.__args__)
def test_text_stays_text_in_every_theme(theme):
    text = '<i onclick="x">{{ 1 }}&amp;'
    blocks = [Heading(text), Prose(text, Link(text, "/")), Facts([(text, text)]), Table([text], [[text]])]
    blocks += [Figure(LOGO, text, text), Popup(text, text), Lazy([Shadow([Bullets([text])])])]
    page = soup(site(Page("/", text, text, blocks), theme=theme), "https://a.example/")
    assert not page.select("i, [onclick]")
    assert page.h1.text == page.li.text == page.img["alt"] == text


def test_frames_and_pictures_are_served_and_other_paths_are_not():
    served = ENGINE.publications[0]
    assert "sea otter" in soup(served, soup(served, "https://a.example/both").iframe["src"]).text
    assert served.respond(Request(served.url(LOGO.path))).body == LOGO.png()
    assert served.respond(Request("https://a.example/media/")).status == 404


def test_two_pages_cannot_share_a_path():
    with pytest.raises(ValueError, match="two pages at /"):
        site(Page("/", "One", ""), Page("/", "Two", "")).respond(Request("https://a.example/"))


@given(st.integers(0, 30), st.integers(1, 9))
def test_next_links_lead_through_every_item_once(count, size):
    items = [f"item {n}" for n in range(count)]
    served, url, seen = site(*paginate(Page("/", "List", ""), items, size, Bullets)), "https://a.example/", []
    while url:
        page = soup(served, url)
        seen += [item.text for item in page.select("main li")]
        url = (page.find(rel="next") or {}).get("href")
    assert seen == items


@pytest.mark.parametrize(
    ("query", "first", "count"),
    [
        ("otter", "https://a.example/title", 3),
        ("the sea otters", "https://a.example/both", 23),
        ('"sea otter"', "https://a.example/both", 1),
        ("CAFE", "https://a.example/both", 1),
        ("sea site:a.example", "https://a.example/both", 1),
        ("site:b.example", "https://b.example/0", 20),
    ],
)
def test_ranking(query, first, count):
    found = ENGINE.find(query)
    assert (found[0].url, len(found)) == (first, count)


def test_results_are_paginated_and_snippets_keep_the_body_back():
    pages = [results(ENGINE.url("chart", page=page)) for page in (1, 2, 3)]
    assert [len(page) for page in pages] == [8, 8, 4]
    assert len({url for page in pages for url in page}) == 20
    assert results(ENGINE.url("chart") + "&page=-1²") == pages[0]
    assert results(ENGINE.url("weighs")) == ["https://a.example/body"]
    assert "11 kg" not in soup(ENGINE, ENGINE.url("weighs")).text


def test_a_sites_own_search_box_keeps_to_that_site():
    assert results("https://find.example/search?site=a.example&q=sea") == ["https://a.example/both"]


def test_image_search_shows_the_picture_and_links_to_its_page():
    url = ENGINE.url("otter logo", images=True)
    assert soup(ENGINE, url).img["src"] == f"https://a.example{LOGO.path}"
    assert results(url) == ["https://a.example/title"]


@given(st.text() | st.text('"*^:()-+ \0_ANDORsite'), st.booleans())
@example('"><script>alert(1)</script>', False)
@example("NEAR(otter sea) OR title:* NOT", False)
@example(" ".join(map(str, range(5000))), False)
def test_any_query_is_safe(query, images):
    response = ENGINE.respond(Request(ENGINE.url(query, images=images)))
    assert response.status == 200
    assert b"<script" not in response.body


def test_many_threads_can_search_a_new_engine():
    engine = SearchEngine(ENGINE.publications)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(engine.find, ["sea otter"] * 200)) == [ENGINE.find("sea otter")] * 200


def test_slug():
    assert slug("Zoë's Café (2nd ed.)") == "zoes-cafe-2nd-ed"


def test_a_thumbnail_leads_where_its_title_does():
    cards = soup(
        site(Page("/", "Films", "", [Cards([Card(Link("Otters", "/otters"), picture=LOGO)])])), "https://a.example/"
    )
    found = soup(ENGINE, ENGINE.url("otters", images=True))
    assert cards.select_one("li img").parent["href"] == "https://a.example/otters"
    assert found.select_one("li img").parent["href"] == "https://a.example/title"


def test_a_notebooks_search_box_suits_any_kind_of_site():
    page = soup(site(Page("/", "News", ""), theme="notebook"), "https://a.example/")
    assert page.select_one("[type=search]")["placeholder"] == "Search Site"
