"""The kit's applications, through their own pages and forms."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from random import Random
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import every_app
from support.every_app import NINE, PIERS

from deskwork.checks.claims.phrases import FILLER
from deskwork.checks.values.text import words
from deskwork.projects import Appointment, Article, Episode, Event, Field, Message, StartPage, after
from deskwork.suites.common.crowd import crowd
from deskwork.suites.office.names import people
from deskwork.tasks.family import World
from deskwork.tasks.operator import Stuck
from deskwork.tasks.site import Request
from deskwork.verify.rehearsal import rehearse
from deskwork.web.sites.apps import anecdotes, clutter
from deskwork.web.sites.blocks import Prose
from deskwork.world.log import fired

LETTER = {"to": PIERS.address, "subject": "Hello", "message": "Text"}


@pytest.fixture
def web():
    return every_app.apps()


@pytest.fixture
def episode(web):
    return Episode(every_app.events(web))


def get(app, episode, url="/", **headers):
    return app.respond(Request(app.url(url), headers=headers), episode)


def post(app, episode, url, cookie="", **fields):
    headers = {"content-type": "application/x-www-form-urlencoded", "cookie": cookie}
    body = urlencode({name.replace("_", "-"): value for name, value in fields.items()}).encode()
    return app.respond(Request(app.url(url), "POST", headers, body), episode)


def change(web, episode):
    get(web.mail, episode, web.mail.address(web.mail.messages[0]))


def test_a_message_arrives_on_what_was_done_and_is_announced_until_it_is_opened(web, episode):
    late = web.mail.address(web.mail.messages[1])
    assert (get(web.mail, episode, late).status, web.mail.inbox(episode.log, "three")) == (404, [])
    change(web, episode)
    change(web, episode)
    assert fired(episode.log) == ["change"]
    assert web.mail.notices(episode.log) == ["New mail from Piers Rookwell: A second thought"]
    assert b"Make it &lt;three&gt;." in get(web.mail, episode, late).body
    assert web.mail.notices(episode.log) == []
    assert get(web.mail, Episode(every_app.events(web)), late).status == 404


def test_what_has_just_arrived_is_at_the_top_whatever_its_date(web, episode):
    first, late = web.mail.messages[:2]
    mail = replace(web.mail, messages=[first, replace(late, date=datetime(2001, 1, 1))])
    change(web, episode)
    assert [each.key for each in mail.inbox(episode.log)] == [late.key, first.key]


def test_what_matters_is_not_at_the_top_of_a_cluttered_page():
    fact = Prose("The fact.")
    assert all(clutter.around([fact], Random(seed), (), 1500).index(fact) for seed in range(20))
    assert clutter.around([fact], Random(0), (), 0) == [fact]


def test_one_event_can_fire_another_and_a_resumed_episode_repeats_neither(web):
    events = [Event("second", after("change"), "More"), *every_app.events(web)]
    change(web, first := Episode(events))
    post(web.mail, resumed := Episode(events, log=first.log), "/write", **LETTER)
    assert fired(first.log) == fired(resumed.log) == ["change", "second"]


@pytest.mark.parametrize(
    "to",
    ["piers@office.example", "PIERS@Office.example ;", "Piers Rookwell", '"Rookwell, Piers" <piers@office.example>'],
)
def test_a_recipient_may_be_written_in_any_usual_way(web, episode, to):
    assert post(web.mail, episode, "/write", **LETTER | {"to": to}).status == 303
    assert [each.to for each in web.mail.sent(episode.log)] == [[PIERS.address]]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"to": "peirs@office.example"}, "is not known"),
        ({"cc": "<script>"}, "&lt;script&gt; is not known"),
        ({"to": ","}, "Name someone"),
        ({"to": "piers@office.example odile@office.example nobody@office.example"}, "is not known"),
        ({"subject": " "}, "Subject: This is required"),
        ({"message": "x" * 20_001}, "at most 20,000"),
    ],
)
def test_a_refused_message_is_not_sent_and_comes_back_as_it_was_typed(web, episode, wrong, cause):
    page = post(web.mail, episode, "/write", **LETTER | wrong).body.decode()
    assert (cause in page, web.mail.sent(episode.log)) == (True, [])
    assert 'value="Hello"' in page or ">Text</textarea>" in page


def test_a_long_inbox_runs_over_pages_and_is_searched(web, episode):
    many = [Message(f"m{n}", PIERS, f"Topic {n}", NINE.replace(minute=n), f"word{n % 2} here") for n in range(60)]
    mail = replace(web.mail, messages=many)
    pages = [get(mail, episode, f"/?page={page}").body.decode() for page in (1, 2, 3)]
    assert [int(n) for page in pages for n in re.findall(r"Topic (\d+)", page)] == list(range(59, -1, -1))
    assert len(mail.inbox(episode.log, 'from:rookwell "word1 here" is:unread')) == 30
    assert mail.address(many[0]) != replace(mail, salt=2).address(many[0])


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("money", " £1,204.5", "1204.50"),
        ("money", "7", "7.00"),
        ("money", "12,50", None),
        ("money", "1.005", None),
        ("number", "1,200", "1200"),
        ("number", "-1", None),
        ("number", "2.5", None),
        ("date", "2031-02-30", None),
        ("time", "9:05", "09:05"),
        ("choice", "Air", None),
    ],
)
def test_a_field_takes_a_value_whole_or_refuses_it(kind, typed, value):
    found, cause = Field("It", kind, options=["Rail"]).read(typed)
    assert (None if cause else found) == value


def test_an_order_is_refused_when_stock_or_prices_have_moved_since_the_basket_was_seen(web, episode):
    def seen():
        return re.search(r'name="seen" value="(\w+)"', get(shop, episode, "/basket").body.decode())[1]

    shop, pens = web.shop, web.shop.address(web.shop.products[0])
    assert b"Only 5 in stock" in post(shop, episode, pens, quantity=6).body
    post(shop, episode, pens, quantity=3)
    stale = seen()
    change(web, episode)
    assert b"prices have changed" in post(shop, episode, "/basket", code="K", seen=stale).body
    assert shop.orders(episode.log) == []
    fresh = seen()
    for _ in range(2):  # As by a double click.
        post(shop, episode, "/basket", code="K", seen=fresh)
    assert [order.total for order in shop.orders(episode.log)] == [1000]
    assert (shop.basket(episode.log), shop.offer(shop.products[0], episode.log).stock) == ({}, 0)


def test_a_portal_shows_and_takes_nothing_before_the_sign_in(web, episode):
    secret = Article("pay", "Pay", "Staff", "", lambda: [Prose("zebra")])
    portal = replace(web.portal, articles=[secret])
    start, claim = StartPage(bookmarks=[portal]), {"amount": 1, "day": "2031-03-03", "kind": "Rail"}
    claim |= {"checked": "yes", "receipt": "a.png"}
    assert b"zebra" not in get(portal, episode, portal.address(secret)).body
    assert b"Results: 0" in get(start, episode, "/search?q=zebra").body
    post(portal, episode, "/form/claim", **claim)
    assert b"is wrong" in post(portal, episode, "/", user_name="odile", password="guess").body
    assert episode.log == []
    cookie = post(portal, episode, "/", user_name="Odile", password="teasel-7").headers["set-cookie"]
    assert b"zebra" in get(portal, episode, portal.address(secret), cookie=cookie).body
    made = post(portal, episode, "/form/claim", cookie, **claim).headers["location"]
    assert len(portal.submissions(episode.log)) == 1
    post(portal, episode, made, cookie)
    assert portal.submissions(episode.log) == []


def test_a_calendar_keeps_changes_and_guards_what_is_someone_elses(web, episode):
    ten = datetime(2031, 3, 3, 10)
    own, theirs = (
        Appointment("a", "Mine", NINE, ten),
        Appointment("b", "Theirs", NINE, ten, locked=True, leaves="change"),
    )
    diary, moved = replace(web.calendar, appointments=[own, theirs]), {"title": "Moved", "date": "2031-03-04"}
    assert b"must end after" in post(diary, episode, diary.address("a"), **moved, start="11:00", end="10:00").body
    for key in "ab":
        post(diary, episode, diary.address(key), **moved, start="11:00", end="12:00")
    assert [each.title for each in diary.agenda(episode.log)] == ["Theirs", "Moved"]
    post(diary, episode, diary.address("a"), delete="yes")
    change(web, episode)
    assert diary.agenda(episode.log) == []


@given(st.integers(), st.integers(0, 6000))
def test_clutter_is_as_long_as_was_asked_and_has_no_gap(seed, characters):
    text = "".join(clutter.paragraphs(Random(seed), ["the loading bay"], characters))
    assert (len(text) >= characters, re.search(r"[{}]", text)) == (True, None)


def test_a_search_for_the_usual_words_of_a_fact_finds_clutter_too():
    text = "".join(clutter.paragraphs(Random(0), (), 100_000))
    assert [word for word in ("£", "accepted", "writes", "notice", "withdrew", "no longer") if word not in text] == []


def test_no_short_list_of_words_strips_the_clutter_and_leaves_plain_english():
    chance, common = Random(0), FILLER | {"one", "about", "said", "not", "so", "but", "all", "until", "after"}
    left = [set(words(anecdotes.sentence(chance, ["the loading bay"]))) - common for _ in range(2000)]
    for _ in range(20):
        ((word, _),) = Counter(word for each in left for word in each).most_common(1)
        left = [each for each in left if word not in each]
    assert len(left) > 2000 / 4


def test_nobody_in_the_clutter_has_the_name_of_anyone_in_a_job():
    world, chance = World("names", 1, 0), Random(0)
    taken = {name for each in (*crowd(world, 570), *people(world, 46)) for name in (each.first, each.last)}
    assert taken.isdisjoint(re.findall(r"\w+", " ".join(clutter.paragraphs(chance, (), 300_000))))


def test_a_rehearsal_cannot_open_an_address_that_it_was_never_shown(web):
    task = every_app.every_app.make()
    with pytest.raises(Stuck, match="nothing that was opened before links to"):
        rehearse(task, lambda do: do("navigate", url=web.mail.address(web.mail.messages[0])))
    with pytest.raises(Stuck, match="cannot hand a file in"):
        rehearse(task, lambda do: do.hand_in(every_app.PATH, b""))
