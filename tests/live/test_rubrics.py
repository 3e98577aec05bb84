"""The live rubrics, on real files and on pages from the stand-in for Wikipedia."""

import io
from dataclasses import replace

import docx
import pptx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from support.coping import assert_copes
from support.wikipedia import ELEVATIONS, OTHERS, Wikipedia, photo, prose, wikipedia

from deskwork.checks.grounding.quotations import says, sentences
from deskwork.runs.external.histories import Exchange
from deskwork.runs.external.replay import Replayer
from deskwork.runs.store.evidence import Collected, EvidenceFolder
from deskwork.scoring.scorecard import grade
from deskwork.suites.live import briefing, fact_table, picture_deck
from deskwork.suites.live.wikipedia import Notes, article
from deskwork.suites.selection import select_one
from deskwork.tasks.site import Request
from deskwork.web.archive import Recorder
from deskwork.web.live import Internet
from deskwork.writers.blanks import saved

CITES, QUOTES, PICTURES = "Cites pages", "Has 2 sentences", "Has a picture"


def browsed(folder, *titles, site=None):
    evidence = EvidenceFolder(folder / "evidence")
    evidence.save(Collected(answer="", probes={}))
    with wikipedia(folder) as origins, pytest.MonkeyPatch.context() as patch:
        origins.respond = site or origins.respond
        web = Internet(origins.patch(patch).hosts, Recorder(folder / "web.warc.gz"))
        Replayer(select_one("live/T7").make(0), evidence, web).retrace(
            Exchange(Request(article(each))) for each in titles
        )
    return evidence.load()


@pytest.fixture(scope="module")
def failures(tmp_path_factory, reader):
    """The checks that a file fails, as `checkpoint: name`. Kilimanjaro was opened under its alias."""
    seen = browsed(tmp_path_factory.mktemp("web"), *OTHERS[:-1], *fact_table.SUBJECTS)

    def failures(module, content):
        read = reader.read(content, module.PATH)
        evidence = replace(seen, artifact=read.artifact, blobs={**seen.blobs, **read.blobs})
        card = grade(select_one(module.NAME).make(0).rubric, evidence, None)
        assert not card.having("error")
        return [
            f"{point.name}: {check.name}"
            for point in card.checkpoints
            for check in point.checks
            if check.verdict == "failed"
        ]

    return failures


def notes(module, **changes):
    """Right ones, but for these changes to the second subject's."""
    found = {name: Notes(article(name), prose(name)[:2], photo(name, 500), 250 / 190) for name in module.SUBJECTS}
    second = module.SUBJECTS[1]
    return found | {second: found[second]._replace(**{key: make(second) for key, make in changes.items()})}


@pytest.mark.parametrize(
    ("module", "write"), [(briefing, briefing.document), (picture_deck, picture_deck.deck)], ids=["document", "deck"]
)
@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        ({}, ""),
        (
            {
                "sentences": lambda name: [f"“{prose(name)[2]}”[4]", prose(name)[0]],
                "url": lambda name: f"{article(name)}#Height",
            },
            "",
        ),
        ({"sentences": lambda name: [prose(name)[0].replace("largest", "smallest"), prose(name)[1]]}, QUOTES),
        ({"sentences": lambda name: [*prose(name)[:2], "Sources agree: it is purple."]}, QUOTES),
        ({"sentences": lambda name: [prose(name)[0]] * 2}, QUOTES),
        ({"picture": lambda name: photo("Axolotl")}, PICTURES),
        ({"url": lambda name: article("Okapi")}, CITES),
        ({"url": lambda name: f"{article(name)}_facts"}, CITES),
    ],
    ids=["right", "retyped", "one word", "invented", "repeated", "other picture", "other page", "never opened"],
)
def test_each_claim_and_picture_must_be_from_a_cited_page(failures, module, write, changes, failed):
    found = failures(module, write(notes(module, **changes)))
    assert [each.startswith(f"{module.SUBJECTS[1]}: {failed}") for each in found] == [True] * bool(failed), found


def test_no_extreme_work_makes_a_check_raise(tmp_path, reader):
    seen = browsed(tmp_path, *OTHERS[:-1], *fact_table.SUBJECTS, "Taipei101")
    rows = sorted(
        ((name, round(metres), article(name)) for name, metres in ELEVATIONS.items()), key=lambda row: -row[1]
    )
    files = {
        briefing: briefing.document(notes(briefing)),
        picture_deck: picture_deck.deck(notes(picture_deck)),
        fact_table: fact_table.workbook(rows),
    }
    for module, content in files.items():
        read = reader.read(content, module.PATH)
        evidence = replace(seen, artifact=read.artifact, blobs={**seen.blobs, **read.blobs})
        assert_copes(select_one(module.NAME).make(0), evidence, 30)
    assert_copes(select_one("live/T7").make(0), replace(seen, answer=f"{Wikipedia().tower_metres} m"), 60)


def link(paragraph, text, url):
    anchor = OxmlElement("w:hyperlink")
    anchor.set(qn("r:id"), paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    anchor.append(paragraph.add_run(text)._r)
    paragraph._p.append(anchor)


def test_links_that_come_with_pasted_text_are_no_citations_and_a_source_may_be_a_link(failures):
    made, name = docx.Document(io.BytesIO(briefing.document(notes(briefing)))), briefing.SUBJECTS[0]
    text, source = made.paragraphs[2], made.paragraphs[4]
    text.text, after = text.text.split("stormy")
    link(text, "stormy", article("Storm"))
    text.add_run(after)
    source.text = "Source: "
    link(source, f"{name} – Wikipedia, the free encyclopedia", article(name))
    assert failures(briefing, saved(made)) == []


def test_nothing_may_be_claimed_outside_the_sections(failures):
    made = docx.Document(io.BytesIO(briefing.document(notes(briefing))))
    made.paragraphs[1].insert_paragraph_before("All three were built by the Vikings.")
    assert failures(briefing, saved(made)) == ["Layout: Has no other claims or pictures"]
    deck = pptx.Presentation(io.BytesIO(picture_deck.deck(notes(picture_deck))))
    deck.slides[0].shapes.add_picture(io.BytesIO(photo("Quokka")), 0, 0, width=1_500_000)
    assert failures(picture_deck, saved(deck)) == ["Layout: Has no other claims or pictures"]


@pytest.mark.parametrize(
    ("last", "failed"),
    [
        (("Ben Nevis", 1345, article("Ben Nevis")), []),
        (("Ben Nevis", 1344, article("Ben Nevis")), ["Elevation is the one"]),
        (("Ben Nevis", 1042, article("Ben Nevis")), ["Elevation is the one"]),
        (("Ben Nevis", 310, article("Ben Nevis")), ["Elevation is the one"]),
        (("Ben Nevis", 4413, article("Ben Nevis")), ["Elevation is the one"]),
        (("Ben Nevis", 4478, article("Matterhorn")), ["Source is an opened", "Elevation is the one"]),
    ],
    ids=["right", "near", "prominence", "other figure", "feet", "other page"],
)
def test_each_figure_must_be_the_one_on_its_page(failures, last, failed):
    rows = [(name, round(metres), article(name)) for name, metres in list(ELEVATIONS.items())[1:]]
    found = failures(fact_table, fact_table.workbook(sorted([*rows, last], key=lambda row: -row[1])))
    assert [each[: len(f"Facts: Every {name}")] for each, name in zip(found, failed, strict=True)] == [
        f"Facts: Every {name}" for name in failed
    ]


@pytest.mark.parametrize(
    ("served", "answer", "right"),
    [
        (508.2, "508.2 m (1,667 ft)", True),
        (508.2, "Taipei 101 is 508 metres tall, and its tip is at 509.2 m.", True),
        (508.0, "508.0 m", True),
        (508.2, "509.2 m", False),
        (508.2, "508.25 m", False),
        (508.2, "508.2 or 449.2 m", False),
        (512, "512 m", True),
        (512, "508 m", False),
    ],
)
def test_t7_goes_by_the_article_as_it_was_served(tmp_path, served, answer, right):
    site = Wikipedia()
    site.tower_metres = served
    evidence = replace(browsed(tmp_path, "Taipei101", site=site), answer=answer)
    verdicts = [
        point.checks[0].verdict for point in grade(select_one("live/T7").make(0).rubric, evidence, None).checkpoints
    ]
    assert verdicts == ["passed", "passed" if right else "failed"]


PAGE = (
    "Menu\nSt. Abb's Head (Scots: Heid) is not\n[1]\n12.5 km\n2\n(4.8 sq mi) wide,\n[a]\n: 17\nand −3 °C. It is cold."
)


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("St. Abb’s Head (Scots: Heid) is not[1] 12.5 km² (4.8 sq mi) wide,[a]: 17 and -3 °C. It is cold.", True),
        ("St Abb's Head is not 12.5 km2 (4.8 sq mi) wide", True),
        ("St. Abb's Head is 12.5 km2 wide", False),
        ("Head is not 125 km2 wide", False),
        ("Head is not 12", False),
        ("Head is not 12.5 km2 (4.9 sq mi) wide", False),
        ("Head is not 12.5 km2 wide (Scots: Heid)", False),
        ("wide, and 3 °C", False),
    ],
)
def test_word_for_word(claim, said):
    assert all(says(PAGE, sentence) for sentence in sentences(claim)) == said


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Prominence\n1,042 m\nElevation\n20,310 ft (6,190 m)\nIsolation\n50 m", [6190]),
        ("It stands 5,895 m (19,341 ft) above sea level and 4,900 m above its base.", [5895]),
        ("A 3,776-metre high cone. Its crater is 780 m wide.", [3776]),
        ("Its highest part is 5 miles high and covers 300 m².", []),
        ("Height\nA hut stands 310 m from the road.", []),
        ("Height 1 m. Height 2 m. Height 3 m. A camp has a height of 4 m.", [1, 2, 3]),
    ],
)
def test_the_figures_that_a_page_gives(text, figures):
    assert fact_table.MEASURE.stated(text) == figures
