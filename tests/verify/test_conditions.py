"""Research that is out of reach, or that takes no research, is named. The subject is the family that `new` writes."""

from dataclasses import replace

import pytest

from deskwork.starters.office import ferries
from deskwork.tasks.evidence import Evidence, Visit
from deskwork.tasks.lead import Lead
from deskwork.tasks.task import File
from deskwork.verify import conditions
from deskwork.verify.browsing import holds
from deskwork.web.sites.blocks import Prose
from deskwork.web.sites.pages import Page
from deskwork.web.sites.search import SearchEngine

TASK = ferries.make(1, 0)
LEADS = TASK.leads()
HOME, TIME, FARE = LEADS[0], LEADS[1], LEADS[-1]
FACTS = ", ".join(fact for lead in LEADS for fact in lead.facts)
TICKETS, HARBOUR, _ = TASK.sites


def faults(leads=LEADS, **changes):
    return [(fault.kind, fault.what) for fault in conditions.of_task(replace(TASK, leads=lambda: leads, **changes))]


def with_pages(*pages):
    harbour = replace(HARBOUR, write=lambda: {**HARBOUR.pages, **{page.path: page for page in pages}}.values())
    return SearchEngine([TICKETS, harbour]).sites


def test_a_sound_task_has_no_fault():
    assert faults() == []


@pytest.mark.parametrize(
    ("lead", "what"),
    [
        (replace(FARE, query="zeppelin"), "a search for “zeppelin” does not find"),
        (replace(FARE, facts=["£999"]), "does not say “£999”"),
        (replace(FARE, facts=[FARE.facts[0][:-1]]), "does not say"),
        (replace(FARE, pictures=["https://tickets.example/media/a.png"]), "does not show"),
        (replace(FARE, query=HOME.query, via=[HOME.url]), f"{HOME.url} has no link to {FARE.url}"),
        (Lead(f"{LEADS[-2].url}/last-season/nothing"), "no search, earlier page, prompt or starting file leads to"),
    ],
)
def test_a_lead_that_cannot_be_followed(lead, what):
    kind, found = faults([*LEADS, lead])[0]
    assert kind == "unreachable"
    assert what in found


def test_an_address_may_be_given_in_the_prompt_or_in_a_file():
    leads = [replace(FARE, query=""), *LEADS]
    assert [kind for kind, _ in faults(leads)] == ["unreachable"]
    assert faults(leads, prompt=f"See {FARE.url.removeprefix('https://')}") == []
    assert faults(leads, files=[File("~/links.txt", FARE.url.encode())]) == []


def test_one_site_that_holds_everything():
    sites = with_pages(Page("/all", "All boats", "A list.", [Prose(FACTS)]))
    assert faults(sites=sites) == [("shallow", "harbour.example alone holds every fact")]


def test_snippets_that_give_the_facts_away():
    assert faults(sites=with_pages(Page("/all", "All boats", FACTS))) == [
        ("shallow", "search results alone show every fact")
    ]
    page = HARBOUR.pages[TIME.url.removeprefix("https://harbour.example")]
    assert faults(sites=with_pages(replace(page, summary=TIME.facts[0]))) == [
        ("shallow", f"the search result for {TIME.url} shows all its facts, so it need not be opened")
    ]


def test_too_little_research_and_nothing_to_look_at():
    assert {what for _, what in faults([HOME, TIME], rubric=[TASK.rubric[0], TASK.rubric[-1]])} >= {
        "its leads need at least 5 facts, and have 1",
        "its leads need at least 2 sites, and have 1",
        "its leads need at least 4 pages, and have 2",
        "it needs 4 to 10 checkpoints, and has 2",
        f"it has no spatial or visual check outside the checkpoint {TASK.rubric[-1].name}",
    }


def test_a_reference_that_skips_the_research():
    visits = [Visit(url=lead.url) for lead in LEADS]
    assert conditions.of_reference(TASK, Evidence(visits=visits), 10) == []
    assert [fault.what for fault in conditions.of_reference(TASK, Evidence(visits=visits[:-1]), 9)] == [
        f"the reference never opens {FARE.url}",
        "the reference takes 9 steps, and 10 are needed",
    ]


@pytest.mark.parametrize(
    ("text", "held"),
    [("It is 42.", True), ("(42)", True), ("142", False), ("42.5", False), ("1,42", False), ("42nd", False)],
)
def test_a_fact_is_held_whole(text, held):
    assert holds(text, "42") == held
