"""The rubric of office/book-report against real files: right decks in many layouts, and one mistake at a time."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import grading
from support.book_reports import DARK, PALEST, draft, entry, typeset, world

from deskwork.suites.office.book_report import book_report, data, solution
from deskwork.suites.office.book_report.data import Fact
from deskwork.suites.office.book_report.wordings import value_of
from deskwork.tasks.evidence import Visit
from deskwork.writers.blanks import blank_deck


@pytest.fixture
def failing(reader):
    def check(instance, deck, unopened=()):
        task = book_report.make(instance)
        visits = [*grading.every_page(task), Visit(url=world(instance)[1].cover_url)]
        return grading.failing(reader, task, deck, visits=visits, unopened=unopened)

    return check


D, WEB = world(1)
GOOD = draft(D, WEB)
CAST, OLDER = D.chosen, next(one for one in D.sequel.characters if one.person == D.narrator.person)
LATER = entry(D, WEB, OLDER, D.sequel)
NEWCOMER = entry(D, WEB, D.cast[-1], D.sequel)


def retold(one):
    job, age, fear = (fact.key for fact in data.on(D.subject.topics, one))
    lines = [f"A {age}-year-old {job.title()}", f"Terrified of {fear}!", f"First seen in chapter {one.chapter}"]
    return replace(entry(D, WEB, one), heading=f"Meet {one.person.first}", lines=lines)


def recast(cast):
    return GOOD.but(cast=cast, references=[*(each.sources[0] for each in cast), *GOOD.references[5:]])


RIGHT = {
    **{style: GOOD.but(style=style) for style in ("placeholders", "boxes", "table", "links")},
    "dark panels": GOOD.but(style="panels", colours=DARK),
    "the palest colours": GOOD.but(colours=PALEST),
    "other characters": draft(D, WEB, D.book.characters[:2:-1]),
    "own words": GOOD.but(cast=[retold(one) for one in CAST]),
    "a summary too": GOOD.but(order="summary cast author references"),
    "the author on the title slide": GOOD.but(title=f"{GOOD.title} by {GOOD.author.heading}"),
    "fuller references": GOOD.but(
        references=[
            *(f"Margin Notes. {url.removeprefix('https://')}." for url in GOOD.references[:7]),
            WEB.cover_url,
            WEB.guide_url,
        ]
    ),
}
FACTS = "Character slide {} gives the occupation, age and fear".format
COUNT, CHOICE = "Five characters have a slide each", "The characters are ones asked for"
CITES, COVER = "Each character slide cites that character's page", f"Has the cover of the {D.edition.name} in slide 1"
TWICE = "No character has two slides"
LISTED = "Every page cited in the character slides listed in the references"
LIFE = {f"The author's slide gives the {topic}" for topic in D.subject.author_topics}
STRANGER = [fact.sentence for fact in D.namesake.facts]
WRONG = {
    **{f"wrong cover {at}": (GOOD.but(covers=[each.png()]), {COVER}) for at, each in enumerate(D.wrong_covers)},
    "two covers": (GOOD.but(covers=[*GOOD.covers, D.wrong_covers[0].png()]), {COVER}),
    "squashed portrait": (GOOD.but(portrait_box=(660, 140, 240, 110)), {"The portrait in proportion"}),
    "stretched cover": (GOOD.but(cover_box=(330, 30, 300, 300)), {"The cover in proportion"}),
    "cover beside": (
        GOOD.but(cover_box=(20, 300, 140, 210)),
        {"The cover above the book's title above the pupil's name"},
    ),
    "upright title": (GOOD.but(italic=False), {"The book's title italic"}),
    "four characters": (recast(GOOD.cast[:4]), {COUNT, FACTS(5)}),
    "one character twice": (recast([*GOOD.cast[:4], GOOD.cast[0]]), {COUNT, TWICE, FACTS(5)}),
    "all eight": (
        draft(D, WEB, D.book.characters).but(colours=(*solution.TINTS, *DARK)),
        {COUNT},
    ),
    "one from the sequel": (recast([*GOOD.cast[:4], NEWCOMER]), {CHOICE}),
    "the narrator of the sequel": (recast([LATER, *GOOD.cast[1:]]), {FACTS(1), CITES}),
    "both narrators": (GOOD.with_first(lines=GOOD.cast[0].lines + LATER.lines), {FACTS(1)}),
    "a fact short": (GOOD.with_first(lines=GOOD.cast[0].lines[1:]), {FACTS(1)}),
    "another's facts": (GOOD.with_first(lines=GOOD.cast[1].lines), {FACTS(1)}),
    "everyone's facts": (
        GOOD.but(cast=[replace(each, lines=[" ".join(one.lines) for one in GOOD.cast]) for each in GOOD.cast]),
        set(map(FACTS, range(1, 6))),
    ),
    "one colour twice": (
        GOOD.but(colours=solution.TINTS[:4]),
        {"A different background on each of the character slides"},
    ),
    "no source": (GOOD.with_first(sources=()), {CITES}),
    "another's source": (GOOD.with_first(sources=GOOD.cast[1].sources), {CITES}),
    "two sources": (GOOD.with_first(sources=GOOD.cast[0].sources + GOOD.cast[1].sources), {CITES}),
    "sources on top": (GOOD.but(source_top=105), {"The sources are at the foot of their slides"}),
    "the sculptor's life": (GOOD.but(author=replace(GOOD.author, lines=STRANGER)), LIFE),
    "both lives": (GOOD.but(author=replace(GOOD.author, lines=GOOD.author.lines + STRANGER[:3])), LIFE),
    "the sculptor's face": (
        GOOD.but(portrait=D.namesake.portrait.png()),
        {"Has the author's portrait in the author's slide"},
    ),
    "no name over the author": (
        GOOD.but(author=replace(GOOD.author, heading="About the author")),
        {"The author's name heads a slide"},
    ),
    "author first": (GOOD.but(order="author cast references"), {"The character slides, then the author's slide"}),
    "references early": (GOOD.but(order="cast references author"), {"The references come last"}),
    "a reference short": (GOOD.but(references=GOOD.references[1:]), {LISTED}),
    "the sculptor cited too": (GOOD.but(references=[*GOOD.references, WEB.namesake_url]), {"Lists the author's page"}),
    "no source for the cover": (GOOD.but(references=GOOD.references[:-1]), {"Lists a page that shows the cover"}),
}


@pytest.mark.parametrize("instance", range(1, 6))
def test_the_reference_deck_passes(failing, instance):
    assert failing(instance, solution.deck(*world(instance))) == {}


MUDDLED = next(one for one in D.book.characters if one.misprint)
SPARED, RETRACTED = D.retracted


def told(one, facts, **changes):
    """A deck that begins with this character, of whom it says these things."""
    others = [entry(D, WEB, each) for each in CAST if each != one][:4]
    return recast([replace(entry(D, WEB, one), lines=[fact.sentence for fact in facts], **changes), *others])


def life(*facts):
    return GOOD.but(author=replace(GOOD.author, lines=[fact.sentence for fact in facts]))


SLIP = {f"The author's slide gives the {D.book.author.misprint.topic}"}
BOTH_PAGES = told(MUDDLED, data.on(D.subject.topics, MUDDLED), sources=(WEB.character_url(MUDDLED), WEB.errata_url))
DEEPER = {
    "the errata cited too": (BOTH_PAGES.but(references=[*BOTH_PAGES.references, WEB.errata_url]), set()),
    "the guide as printed": (
        told(MUDDLED, [x for x in data.printed(MUDDLED) if x.topic in D.subject.topics]),
        {FACTS(1)},
    ),
    "the misprint and the erratum": (
        told(MUDDLED, [*data.on(D.subject.topics, MUDDLED), MUDDLED.misprint]),
        {FACTS(1)},
    ),
    "the withdrawn correction": (
        told(SPARED, [RETRACTED if x.topic == RETRACTED.topic else x for x in data.on(D.subject.topics, SPARED)]),
        {FACTS(1)},
    ),
    "the encyclopedia's word": (life(*data.printed(D.book.author)), SLIP),
    "both words": (life(*D.book.author.facts, D.book.author.misprint), SLIP),
    "the author's site not listed": (
        GOOD.but(references=[url for url in GOOD.references if url != WEB.about_url]),
        {"Lists the author's own site"},
    ),
    "a sixth slide that repeats a character": (GOOD.but(cast=[*GOOD.cast, GOOD.cast[0]]), {TWICE}),
}


@pytest.mark.parametrize("name", DEEPER)
def test_what_another_page_overrules(failing, name):
    deck, checks = DEEPER[name]
    found = failing(1, typeset(deck))
    assert set(found) == checks, found


@settings(max_examples=40)
@given(st.integers(1, 5), st.integers(0, 10**6))
def test_every_choice_meets_an_erratum_and_one_edition_is_meant(instance, seed):
    report, _ = world(instance, seed)
    sound = [one for one in report.book.characters if not one.misprint]
    assert len(sound) == 4
    assert report.retracted[0] in sound
    for one in (*report.book.characters, report.book.author):
        if one.misprint:
            assert one.misprint.topic in (*report.subject.topics, *report.subject.author_topics)
            assert not any(value_of(one.misprint).found_in(fact.sentence) for fact in one.facts)
    editions = report.book.editions
    assert report.won not in [each.year for each in editions]
    assert report.won < 2026
    assert [each for each in editions if each.year < report.won][-1] == report.edition
    assert [each for each in editions if each.year < report.shortlisted][-1] != report.edition


def test_the_blank_deck_earns_nothing(failing):
    assert len(failing(1, blank_deck())) == sum(len(point.checks) for point in book_report.make(1).rubric)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_deck_passes(failing, name):
    assert failing(1, typeset(RIGHT[name])) == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_checks(failing, name):
    wrong, checks = WRONG[name]
    found = failing(1, typeset(wrong))
    assert set(found) == checks, found


def test_a_page_that_was_not_opened_is_no_source(failing):
    assert set(failing(1, typeset(GOOD), unopened=GOOD.cast[2].sources)) == {"Opened every page cited"}


@pytest.mark.parametrize("instance", range(2, 6))
def test_the_request_limits_the_choice(failing, instance):
    report, web = world(instance)
    barred = [one for one in report.book.characters if one not in report.eligible]
    cast = [*barred[:1], *(one for one in report.eligible if one != report.required)][:5]
    assert set(failing(instance, typeset(draft(report, web, cast)))) == {CHOICE}


@pytest.mark.parametrize(
    ("topic", "key", "right", "wrong"),
    [
        ("age", "34", "She is thirty-four.", "Read on 3 May, aged thirty, with £1,034"),
        ("age", "30", "Age: 30", "thirty-four"),
        ("age", "25", "a 25-year-old", "accessed 25 March 2027"),
        ("occupation", "net mender", "He mends fishing nets", "He has a net"),
        ("occupation", "jeweller", "A jeweler", "A welder"),
        ("occupation", "beekeeper", "Keeps bees", "Has been away"),
        ("keepsake", "brass compass", "her compass, made of brass", "full of compassion"),
        ("fear", "darkness", "scared of the dark", "a dark secret"),
        ("fear", "moths", "A moth makes him shake", "his mother"),
        ("pastime", "juggling", "She juggles", "She jogs"),
        ("prize", "Osierby Prize", "the Osierby award", "a prize"),
    ],
)
def test_a_fact_in_other_words(topic, key, right, wrong):
    value = value_of(Fact(topic, key, ""))
    assert value.found_in(right)
    assert not value.found_in(wrong)


@pytest.mark.parametrize("instance", range(1, 6))
def test_no_true_sentence_is_taken_for_another_fact(instance):
    for seed in range(3):
        report, _ = world(instance, seed)
        setting = f"{report.book.title}, in which {report.book.premise}. The narrator, the villain, chapter 18."
        characters = (*report.book.characters, *report.sequel.characters)
        for group in (characters, (report.book.author, report.namesake, report.lookalike.author)):
            facts = {fact: value_of(fact) for one in group for fact in one.facts}
            for one in group:
                said = " ".join([setting, one.person.name, *(fact.sentence for fact in one.facts)])
                assert {fact for fact, value in facts.items() if value.found_in(said)} == set(one.facts)
