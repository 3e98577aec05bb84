"""A block that states a fact makes its page that fact's source, and the end of its lead."""

import pytest

from deskwork.authoring import Attribute, Facts, Lead, Money, Page, Publication, SearchEngine
from deskwork.web.sites import blocks
from deskwork.web.sites.blocks import Bullets, Card, Cards, Frame, Heading, Lazy, Link, Prose, Stated, Table
from deskwork.web.sites.pdfs import Pdf

PRICE, LENGTH = Attribute("price"), Attribute("length")
HOLDERS = {
    "prose": lambda words: Prose("It is ", words),
    "heading": Heading,
    "table": lambda words: Table(["Price"], [(words,)]),
    "labelled": lambda words: blocks.Facts([("Price", words)]),
    "card": lambda words: Cards([Card(Link("Home", "/"), words)]),
    "nested": lambda words: Lazy([Frame([Bullets([words])], "Prices", "/frame")]),
}


@pytest.fixture
def facts():
    made = Facts()
    boat = made.subject("Dinghy", kind="boat")
    boat.has(PRICE, Money(24, "GBP"), outdated=[22], rivals=[30])
    boat.has(LENGTH, 3, rivals=[4])
    return made


def web(facts, *pages):
    search = SearchEngine([Publication(host="yard.example", name="Yard", theme="civic", write=lambda: pages)])
    facts.sites = search.sites
    return search


@pytest.mark.parametrize("holder", HOLDERS)
def test_any_block_states_a_fact_and_shows_it_as_plain_text(facts, holder):
    price, words = facts.fact("Dinghy", PRICE), "<b>£24"
    plain, stating = (
        Page(path, "Boat", "", [HOLDERS[holder](said)]) for path, said in (("/", words), ("/a", Stated(price, words)))
    )
    search = web(facts, plain, stating)
    assert price.sources == ["https://yard.example/a"]
    assert search.lead(price, query="dinghy") == Lead("https://yard.example/a", [words], query="dinghy")
    assert search.publications[0].markup(stating) == search.publications[0].markup(plain)


def test_a_lead_goes_to_a_page_with_all_its_facts_and_says_if_there_is_none(facts):
    price, length = (facts.fact("Dinghy", each) for each in (PRICE, LENGTH))
    home = Page("/", "Home", "", [Prose(Stated(price, "£24"))])
    with pytest.raises(ValueError, match="no page states the length of Dinghy"):
        web(facts, home).lead(length)
    sheet = Pdf("/sheet.pdf", "Sheet", "", [Prose(Stated(length, "3 m"), ", ", Stated(price, "24 pounds"))])
    assert web(facts, home, sheet).lead(price, length) == Lead("https://yard.example/sheet.pdf", ["24 pounds", "3 m"])
    assert (len(price.sources), price.rivals) == (2, [22, 30])
