from dataclasses import replace
from io import BytesIO

import pptx
import pytest

from deskwork.artifacts import Chart, Paragraph, Series, Shape, Span
from deskwork.scoring.scorecard import grade
from deskwork.suites.projects.house_style import data, house_style
from deskwork.suites.projects.house_style.prompt import PATH
from deskwork.verify.flaws.model import rewritten
from deskwork.verify.flaws.text import reworded_throughout, with_spans
from deskwork.verify.rehearsal import evidence_of, rehearse
from deskwork.writers.blanks import saved

TASK = house_style.make(3, 0, 2)
TALK = data.make(house_style.world(3, 0, 2))
CHARTS = [each for each in TALK.slides if each.releases]
TEXT = next(each for each in TALK.slides if each.service and each.service.as_of(data.EVENTS) != each.service.original)


@pytest.fixture(scope="module")
def right(reader):
    return evidence_of(TASK, rehearse(TASK), reader)


def failed(evidence, deck=None):
    """With a deck, that is both the deliverable and what was submitted."""
    if deck:
        evidence = replace(evidence, artifact=deck, attached=dict.fromkeys(evidence.attached, deck))
    return [each.name for each in grade(TASK.rubric, evidence).checks if each.verdict not in ("passed", "blocked")]


def with_slide(deck, slide, change):
    slides = list(deck.slides)
    at = TALK.slides.index(slide) + 1
    slides[at] = change(slides[at])
    return deck.model_copy(update={"slides": tuple(slides)})


def noting(*lines):
    paragraphs = tuple(Paragraph(spans=(Span(text=each),)) for each in lines)
    return lambda slide: slide.model_copy(update={"note_paragraphs": (*slide.note_paragraphs, *paragraphs)})


def updating(kind, update):
    return lambda slide: rewritten(slide, kind, lambda it: it.model_copy(update=update(it)))


def in_a_pasted_font(slide):
    return rewritten(slide, Paragraph, lambda it: with_spans(it, lambda span: {"font": "DejaVu Serif"}))


def backwards(series):
    return {"values": series.values[::-1], "categories": series.categories[::-1]}


def test_the_reference_passes(right):
    assert {each.verdict for each in grade(TASK.rubric, right).checks} == {"passed"}


def test_other_ways_to_write_the_same_pass(right):
    deck = reworded_throughout(right.artifact, lambda text: text.replace("“", '"').replace("”", '"'))
    by_month, by_kind = sorted(CHARTS, key=lambda each: not each.by_month)
    short = updating(Series, lambda it: {"categories": tuple(f"{each[:3]} 2031" for each in it.categories)})
    deck = with_slide(with_slide(deck, by_month, short), by_kind, updating(Series, backwards))
    assert TALK.plotted(by_kind, data.EVENTS).type == "bar"
    deck = with_slide(deck, by_kind, noting(f"Data Office release {TALK.plotted(by_kind, data.EVENTS).source}"))
    assert failed(right, deck) == []


@pytest.mark.parametrize(
    ("slide", "change", "check"),
    [
        (CHARTS[0], noting(f"Source: {CHARTS[0].releases[0].paper.key}"), "Each chart's release is in the notes"),
        (TEXT, noting("Ask who has been there and back"), "Nothing else is in the notes"),
        (CHARTS[0], updating(Chart, lambda it: {"series": it.series * 2}), "Places' charts have the right figures"),
        (CHARTS[0], updating(Series, lambda it: {"name": "Column 1"}), "Each chart names its series, and has no title"),
        (TEXT, in_a_pasted_font, "The lettering is the master's"),
        (
            TEXT,
            updating(Shape, lambda it: {"role": None if it.role == "title" else it.role}),
            "Each title is in the title placeholder",
        ),
        (
            TEXT,
            updating(Shape, lambda it: {"role": None if it.role == "body" else it.role}),
            "The points are in the content placeholder",
        ),
    ],
)
def test_one_mistake_fails_one_check(right, slide, change, check):
    assert failed(right, with_slide(right.artifact, slide, change)) == [check]


def test_a_band_that_is_drawn_on_the_slide_is_no_master(right):
    deck = with_slide(right.artifact, TEXT, updating(Shape, lambda it: {"inherited": False}))
    assert "Each slide is on the right master" in failed(right, deck)


def test_a_name_in_a_quotation_stays(right):
    old, new = TEXT.service.original, TEXT.service.as_of(data.EVENTS)
    deck = reworded_throughout(right.artifact, lambda text: text.replace(old, new))
    assert failed(right, deck) == ["Services have their right names"]


def test_a_deck_that_was_not_saved_before_it_was_submitted_fails(right):
    stale = with_slide(right.artifact, CHARTS[0], updating(Chart, lambda it: {"type": "pie"}))
    sent = replace(right, attached=dict.fromkeys(right.attached, stale))
    assert failed(sent) == ["The final deck is the finished one"]


def test_the_messy_deck_is_no_proof(right):
    sent = replace(right, attached=dict.fromkeys(right.attached, right.original))
    assert "A rebuilt deck is submitted as a proof" in failed(sent)


@pytest.mark.full
def test_keeping_both_versions_fails_once(reader):
    def files():
        deck = pptx.Presentation(BytesIO(TASK.project.files()[PATH]))
        slide = next(each for each in TALK.slides if each.versions[1:])
        deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = slide.title
        listed = deck.element.sldIdLst
        listed.insert(TALK.slides.index(slide) + 2, listed[-1])
        return {PATH: saved(deck)}

    found = failed(evidence_of(TASK, rehearse(TASK, files=files), reader))
    assert [each for each in found if "placeholder text" not in each] == [
        "Of two versions, the manager's choice is kept"
    ]


@pytest.mark.parametrize("level", [1, 4, 6])
@pytest.mark.parametrize("instance", [1, 2, 3])
def test_every_change_alters_the_right_deck(instance, level):
    for seed in range(5):
        talk = data.make(house_style.world(instance, seed, level))
        matters = [each.division for each in talk.places] + [each.service for each in talk.slides if each.service]
        for matter in (each for each in matters if each.papers and each.papers[-1].arrives):
            assert matter.as_of(data.EVENTS) != matter.as_of(())
        charts = [each for each in talk.slides if each.releases]
        assert any(talk.plotted(each, ()).type != talk.plotted(each, data.EVENTS).type for each in charts)
