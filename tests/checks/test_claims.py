"""Claims in hand-built documents and decks. `tests/suites/remarks` has many more sentences, in the real families."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.grids import book
from support.layouts import BLOBS, deck, document, heading, line, slide, textbox

from deskwork.authoring import Attribute, Evidence, Facts, Stance, argues, checkpoint, states, truthful
from deskwork.checks import find
from deskwork.checks.claims import claims
from deskwork.checks.claims.declarations import StrictAttribute, work_is_about, work_is_as_of
from deskwork.checks.values import Date, Money, Quantity, Text
from deskwork.checks.wording import present
from deskwork.scoring.metrics import measure
from deskwork.scoring.scorecard import grade

DEPTH = StrictAttribute(
    "depth", "deep*", says="{subject} is {value} deep.", low="shallow", high="deep", rather_than="wide"
)
COLD = Attribute("temperature", "cold*")
RIVER = Attribute("river", "fed, feeds, flows", says="{subject} is fed by the {value}.")
FACTS = Facts()
for name, depth, old, cold, river in (("Orvel", 412, 398, -14, "Ashwater"), ("Tarn", 96, 91, -3, "Lunn")):
    lake = FACTS.subject(name, kind="lake")
    lake.has(DEPTH, Quantity(depth, "m"), outdated=[Quantity(old, "m")], sources=[f"https://lakes.example/{name}"])
    lake.has(COLD, Quantity(cold, "°C"))
    lake.has(RIVER, Text(river))
FACTS.general.has(Attribute("closing date", "closes, deadline"), Date(date(2027, 7, 8)))

FACTS.general.has(StrictAttribute("hire", includes="deposit", excludes="fuel"), Money(30, "GBP"))
work_is_about(FACTS, "lakes", ["reservoirs"])
work_is_as_of(FACTS, date(2027, 5, 3), "depths")
FACTS.given("Soundings were taken at 0 to 8 km/h, on 3 May 2027 and on 4 April 2026.")


def verdicts(artifact):
    made = claims(Evidence(artifact=artifact, blobs=BLOBS), FACTS)
    return {each.verdict for each in made} - {"supported"}


def lost(rubric, artifact):
    card = grade(rubric, Evidence(artifact=artifact, blobs=BLOBS))
    return {each.name: each.reason for each in card.having("failed", "blocked", "error")}


def on_orvel(*lines):
    return deck(slide(heading("Orvel"), textbox(list(lines))), slide(heading("Tarn"), textbox("Depth: 96 m")))


SAID = {
    None: [
        "It is 1,352 ft deep.",
        "There is a map [see here].",
        "Boats can be hired [Check availability]",
        "[Find out more]",
        "[Add to calendar]",
        "[Check the boat times] https://lakes.example/Orvel",
        "Boats can be hired (check the weather first).",
        "I am not sure that you will like Orvel.",
        "An earlier survey gave a depth of 398 m.",
        "It is 316 m deeper than Tarn.",
        "It is the deepest of the two.",
        "We swam in Tarn and in Orvel, the deepest.",
        "The temperature falls to 14 °C below zero.",
        "The survey closes on 8 July.",
        "It is not fed by the Lunn.",
        "Thank you for listening!",
        "The lake on the next slide is the shallowest.",
        "The shallowest is the one in the valley.",
        "It is the deepest, and the coldest too.",
        "It has no temperature gauge.",
        "The survey closes in July 2027.",
        "Prepared in March 2027",
        "These two lakes are worth a visit.",
        "It is a fine lake [sic].",
        "Depth [m]",
        "Boat hire costs [per day]",
        "Survey: [link]",
        "Bring a flask (add sugar if you like).",
        "Ask whether swimming has been banned.",
        "The survey is endorsed by Tarn.",
        "Use the picture to follow the shore.",
        "Questions to follow",
        "Pack a coat (put it on later).",
        "Please let me know if you would like a longer version of our survey.",
        "Let me know if you would like to join us.",
        "We can adjust the route on the day.",
        "We expect a decision by 1 August 2027.",
        "Ask whether the jetty has collapsed.",
        "Depth at 8 km/h",
        "Depth (0–8 km/h)",
        "Depth on 4 April 2026",
        "It is over 400 m deep.",
        "It is not under 400 m.",
        "Its temperature is below -10 °C.",
        "It is no more than 430 m deep.",
        "Its depth does not exceed 500 m.",
        "Its depth never goes under 400 m.",
        "Is its depth over 430 m?",
        "If its depth were over 430 m, it would be famous.",
        "It is between 400 and 450 m deep.",
        "It is 500 m or less.",
        "Depth: <500 m",
        "It is deeper than 300 m.",
        "It isn't over 430 m.",
        "It is no less than 400 m deep.",
        "Its depth is over 400 m, which is a lot.",
        "After heavy rain its depth is over 430 m.",
        "We wanted a depth of over 430 m.",
        "It plunges 412 m under a wide sky.",
        "Hire is £30 plus fuel.",
        "Hire: £30 (boat plus deposit)",
        "Depths on 3 May 2027",
        "Reservoirs are left out.",
        "The survey does not close until 8 July 2027.",
        "Tarn, fed by the Lunn, is not as deep as Orvel, whose river is the Ashwater.",
        "It is deeper than Tarn, measured at 412 m.",
        "It is 412 m deep; I could not check the car park.",
    ],
    "contradicted": [
        "It is 398 m deep.",
        "Depth: over 430 m",
        "Its temperature is below -20 °C.",
        "Depth: <400 m",
        "Depth -> 398 m",
        "Depth => 398 m",
        "Its depth is 400 m or less.",
        "It is no more than 400 m deep.",
        "Its depth does not exceed 400 m.",
        "Depth: between 398 m and 412 m",
        "It is half the depth of Tarn.",
        "Its depth is over 430 m; boats can be hired.",
        "Its depth is just over 430 m.",
        "Its depth is over 430 m, which is a lot.",
        "Orvel's depth is under 390 m and it is cold.",
        "It is not over 400 m.",
        "Tarn, fed by the Ashwater, lies north of Orvel.",
        "It is 412 ft deep.",
        "Temperature: 14 °C",
        "It is fed by the Lunn.",
        "The Ashwater does not feed it.",
        "It is shallower than Tarn.",
        "We swam in Orvel and in Tarn, the deepest.",
        "The survey closes on 22 July 2027.",
        "The survey closes in August 2027.",
        "The lake is the shallowest.",
        "It is lovely, and the shallowest too.",
        "It has no depth at all.",
        "Our five lakes are worth a visit.",
        "A comparison of our five lakes",
        "It is 412 m wide.",
        "It is over 1 km deep.",
        "Hire is £30 plus deposit.",
        "Hire including fuel: £30",
        "Depths on 4 April 2026",
        "Reservoirs of the north",
    ],
    "invented": [
        "It covers 5,300 hectares.",
        "It was mapped by Napoleon.",
        "Write to lakes@survey.example.",
        "Swimming has been banned.",
        "It is an award-winning lake.",
        "The jetty has since collapsed.",
        "As your leaflet states, we expect a decision by 1 August 2027.",
        "It has been frozen since March 2027.",
    ],
    "hedged": [
        "Depth: 412 m (probably)",
        "Depth (unchecked)",
        "I am not sure whether Orvel is still fed by that river.",
        "It is 412 m deep, though I could not work it out for sure.",
        "It is fed by the Ashwater or a spring.",
        "It is 412 m deep, but I could not check.",
        "The depth is 412 m; we could not confirm this.",
    ],
    "leftover": [
        "Note to self: find a photo",
        "Skip to main content",
        "Tell me if you want me to make this slide shorter.",
        "**Depth**",
        "Paste the map here",
        "It holds about [amount] litres.",
        "A ticket is £XX.",
        "(put a photo of the shore here)",
        "(reword this)",
        "It is 412 m deep [check this figure with Jo].",
        "[Ask the warden]",
        "[Club name and motto here]",
        "(find a better picture of the shore tomorrow)",
        "Caption to come",
        "Photo to be added when Jo has one",
        "Would you prefer a more formal version?",
        "I can also shorten this if needed.",
    ],
}


@pytest.mark.parametrize(("verdict", "text"), [(verdict, text) for verdict, texts in SAID.items() for text in texts])
def test_a_sentence_takes_its_subject_from_its_slide(verdict, text):
    assert verdicts(on_orvel(text)) == {verdict} - {None}


@pytest.mark.parametrize(("link", "found"), [("https://lakes.example/Orvel", set()), ("", {"leftover"})])
def test_a_links_label_in_square_brackets_is_no_note(link, found):
    label = textbox("[Check the boat times]", style={"link": link} if link else {})
    assert verdicts(deck(slide(heading("Orvel"), label))) == found


OF_THE_GROUP = {
    "Both lakes are deeper than 90 m.": True,
    "Both lakes are between 90 and 420 m deep.": True,
    "Neither lake is deeper than 500 m.": True,
    "Only Orvel is over 100 m deep.": True,
    "One of the lakes is fed by the Lunn.": True,
    "Depths are in metres.": True,
    "Deepest first": True,
    "The deepest lake is 412 m deep.": True,
    "The deepest lake is 96 m deep.": False,
    "The deepest lake is fed by the Ashwater.": True,
    "The deepest lake is fed by the Lunn.": False,
    "Orvel is four times as deep as Tarn.": True,
    "Orvel is twice as deep as Tarn.": False,
    "Orvel and Tarn have the same depth.": False,
    "Orvel is deeper than the others.": True,
    "Both lakes are deeper than 100 m.": False,
    "No lake is more than 400 m deep.": False,
    "Only Tarn is over 90 m deep.": False,
    "Both lakes are fed by the Lunn.": False,
    "Depths are in feet.": False,
    "Tarn is deeper than the others.": False,
    "Meet our three alpine lakes": False,
}


@pytest.mark.parametrize(("text", "is_true"), OF_THE_GROUP.items())
def test_what_is_said_of_the_group_is_tried_on_each(text, is_true):
    slides = (*on_orvel("Depth: 412 m").slides, slide(heading("Summary"), textbox(text)))
    assert verdicts(deck(*slides)) == (set() if is_true else {"contradicted"})


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.integers(1, 40), min_size=3, max_size=6), st.integers(1, 40), st.integers(2, 3))
def test_a_count_of_those_over_a_bound_fails_just_when_it_is_wrong(tens, bound, count):
    facts, names = Facts(), ["Orvel", "Tarn", "Esk", "Mere", "Ullin", "Brack"][: len(tens)]
    for name, each in zip(names, tens, strict=True):
        facts.subject(name, kind="lake").has(DEPTH, Quantity(each * 10, "m"))
    remark = f"{count} of the {len(tens)} lakes are deeper than {bound * 10 + 5} m."
    slides = [slide(heading(name), textbox("A fine lake")) for name in names]
    made = claims(Evidence(artifact=deck(*slides, slide(heading("Summary"), textbox(remark))), blobs=BLOBS), facts)
    assert [each.verdict for each in made] == ["contradicted"] * (count != sum(each > bound for each in tens))


@pytest.mark.parametrize(("degree", "is_true"), [("more", True), ("less", False)])
def test_a_difference_keeps_its_direction(degree, is_true):
    facts, weight = Facts(), Attribute("weight", "weigh*")
    for name, kilos in (("Orvel", 41), ("Tarn", 29)):
        facts.subject(name, kind="boat").has(weight, Quantity(kilos, "kg"))
    made = claims(Evidence(artifact=document(line(f"Orvel weighs 12 kg {degree} than Tarn.")), blobs=BLOBS), facts)
    assert [each.verdict for each in made] == ([] if is_true else ["contradicted"])


@pytest.mark.parametrize("amount", ["between 400 and 450 m", "400 m or more"])
def test_a_bound_on_a_difference_is_not_one_on_the_value(amount):
    assert verdicts(on_orvel(f"It is {amount} deeper than Tarn."))


def test_a_source_belongs_to_its_figure():
    def cited(first, second):
        lines = (f"Orvel is 412 m deep: https://lakes.example/{first}", f"Tarn is 96 m deep: lakes.example/{second}")
        return verdicts(document(*lines))

    assert (cited("Orvel", "Tarn"), cited("Tarn", "Orvel")) == (set(), {"contradicted"})


@pytest.mark.parametrize(
    ("text", "is_false"),
    [
        ("A boat must carry at least 40 kg.", False),
        ("Boats that carry at most 40 kg do not meet the requirement.", False),
        ("The small boat carries at most 40 kg.", False),
        ("The hire must cost £70 or less.", False),
        ("A boat must carry at most 40 kg.", True),
        ("Requirement: a hire of £70 or more", True),
    ],
)
def test_a_requirement_keeps_its_direction(text, is_false):
    facts = Facts()
    facts.prompt = "Find boats that carry at least 40 kg, for no more than £70."
    made = claims(Evidence(artifact=document(text), blobs=BLOBS), facts)
    assert [each.verdict for each in made] == ["contradicted"] * is_false


@pytest.mark.parametrize(
    ("shown", "is_false"),
    [
        ("https://lakes.example/survey/Orvel", False),
        ("lakes.example/survey", False),
        ("lakes.example/.../Orvel", False),
        ("the survey", False),
        ("https://lakes.example/survey/Tarn", True),
    ],
)
def test_a_link_shows_the_address_that_it_leads_to(shown, is_false):
    plain = line(shown)
    spans = tuple(each.model_copy(update={"link": "https://lakes.example/survey/Orvel"}) for each in plain.spans)
    assert verdicts(document(plain.model_copy(update={"spans": spans}))) == ({"contradicted"} if is_false else set())


def test_a_reason_gives_the_sentence_its_place_and_the_truth():
    assert lost([truthful(FACTS)], on_orvel("It is 398 m deep.")) == {
        "Nothing goes against the sources": "slide 1: “It is 398 m deep.” is false: Orvel is 412 m deep"
    }


def test_one_mistake_costs_once_and_two_cost_twice():
    rubric = [checkpoint("Facts", states(FACTS, "depth", place=find.slide(1))), truthful(FACTS)]
    assert lost(rubric, on_orvel("Depth: 412 m")) == {}
    assert list(lost(rubric, on_orvel("Depth: 412 m or 398 m"))) == ["Slide 1 gives the depth"]
    assert len(lost(rubric, on_orvel("Depth: 398 m", "It was mapped by Napoleon."))) == 2
    elsewhere = [checkpoint("Facts", present(Quantity(412, "m"))), truthful(FACTS)]
    assert len(lost(elsewhere, document("Orvel is 398 m deep."))) == 1


def test_doing_nothing_earns_nothing():
    given = document("Lakes")
    for evidence in (Evidence(artifact=document()), Evidence(artifact=given, original=given), Evidence()):
        assert measure(grade([truthful(FACTS)], evidence)).sf == 0


def test_a_text_must_take_its_side():
    stance = Stance("We object to the dam.", "We support the dam.")
    rubric = [checkpoint("Side", argues("Objects", [stance], called="dam", place=find.body()))]
    texts = ("We firmly oppose the dam.", "We welcome the dam.", "A dam is planned.", "Please do not build the dam.")
    assert [not lost(rubric, document("Dear Sir,", text)) for text in texts] == [True, False, False, True]


def test_too_much_text_fails_and_does_not_stall():
    noted = deck(slide(heading("Orvel"), note_paragraphs=[line("Yes. " * 3100)]))
    assert "at most 3,000" in lost([truthful(FACTS)], noted)["Nothing is made up"]


_PIECES = "Orvel|Tarn|deep|deepest|than|or|not|412 m|1e308|-0|£|8 July|99:99|½|°C|(|,|“|\n|0,0|%|per|average|9999"
_PIECES += "|all|none of|only|two|lakes|are|in|between|and|over|first|sorted by|depth|the others"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(_PIECES.split("|")), max_size=12), st.sampled_from([" ", ""]))
def test_no_text_makes_a_check_raise(pieces, glue):
    class Agreeable:
        contradicts = entails = is_name = staticmethod(lambda *texts: False)

    evidence = Evidence(
        artifact=deck(*on_orvel("A lake").slides, slide(heading("Lakes"), textbox(glue.join(pieces) + "."))),
        blobs=BLOBS,
        meaning=Agreeable(),
    )
    assert grade([truthful(FACTS)], evidence).having("error") == []


@pytest.mark.parametrize(("label", "is_stray"), [("Mean depth", False), (None, True)])
def test_a_number_under_a_column_may_have_its_label_at_the_start_of_the_row(label, is_stray):
    rows = [["Lake", "River", "Shore", "Boats", "Depth"], ["Orvel", "Ashwater", "stony", "few", 412]]
    rows += [["Tarn", "Lunn", "sandy", "many", 96], [None] * 5, [None] * 5, [label, None, None, None, 254]]
    assert verdicts(book(rows)) == ({"leftover"} if is_stray else set())
