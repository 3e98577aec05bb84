"""Whole rubrics on real files, read by LibreOffice."""

import pytest
from support import handins
from support.handins import CHARACTERS, COVER, LOGO, SIGNATURE, source_of
from support.layouts import BLOBS, failures, visit

from deskwork.checks import find
from deskwork.checks.changes import unchanged
from deskwork.checks.citations import citations_opened, supported
from deskwork.checks.geometry import above, beside, in_region
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.structure import comes_last, distinct_backgrounds, in_order
from deskwork.checks.values import Address, Email
from deskwork.checks.wording import count, present
from deskwork.scoring.rubric import checkpoint
from deskwork.tasks.evidence import Evidence

logo, signature = find.picture("the logo", LOGO.png), find.picture("the signature", SIGNATURE.png)
sender = find.text(Address("12 Mill Street", "Norwich", "NR1 2AB")).inside(find.region("top"))
recipient = Address("4 Quay Road", "Cromer", "NR27 9HD")
LETTER = [
    checkpoint(
        "Letter",
        present(sender),
        present(Email("mara@otter.example")),
        in_region(sender, "right"),
        in_region(logo, "top left").named("logo"),
        undistorted(logo).named("proportions"),
        present(recipient).named("recipient"),
        in_order(sender, "Dear", "Yours sincerely", signature),
        comes_last(signature, but_for=["Mara Lind"]).named("last"),
    ),
    presentable(),
]

first, cast = find.slide(1), find.subject_slides(list(CHARACTERS)).each()
facts = find.by_subject("a fact", {name: find.facts(fact) for name, (fact, _) in CHARACTERS.items()}).inside(cast)
REPORT = [
    checkpoint(
        "Report",
        count(cast, 2),
        present(find.text("The Salt Road").inside(find.title().inside(first))).named("title"),
        above(find.picture("the cover", COVER.png), find.title().inside(first), "Sam Reed").named("order"),
        present(facts),
        distinct_backgrounds(cast).named("backgrounds"),
        in_region(find.link().inside(cast), "foot"),
        citations_opened(cast),
        supported(facts, cited_in=cast),
    ),
    presentable(),
]
VISITS = [visit(source_of(name), f"<p>{name} {fact}.</p>") for name, (fact, _) in CHARACTERS.items()]

OVERLAP, FIT, SMALL, FAINT, PLACEHOLDER = (check.name for check in presentable().checks)


@pytest.fixture
def read(reader):
    def evidence(content, name, saved_as=None, original=None):
        if saved_as:
            content, name = reader.convert(content, name, saved_as), f"again.{saved_as}"
        reading = reader.read(content, name)
        blobs = {**BLOBS, **reading.blobs, **(original.blobs if original else {})}
        return Evidence(artifact=reading.artifact, blobs=blobs, visits=VISITS, original=original and original.artifact)

    return evidence


@pytest.mark.parametrize("saved_as", [None, "odt"])
@pytest.mark.parametrize("style", ["header", "table", "body"])
def test_a_good_letter_passes(read, style, saved_as):
    assert failures(LETTER, read(handins.letter(style), "letter.docx", saved_as)) == {}


def test_a_logo_is_beside_the_sender_only_in_the_table(read):
    rubric = [checkpoint("Letterhead", beside(logo, sender))]
    assert not failures(rubric, read(handins.letter("table"), "letter.docx"))
    assert failures(rubric, read(handins.letter("body"), "letter.docx"))


@pytest.mark.parametrize(
    ("flaw", "failing"),
    [
        ("logo right", {"logo"}),
        ("squashed", {"proportions"}),
        ("white address", {"recipient", FAINT}),
        ("placeholder", {PLACEHOLDER}),
        ("postscript", {"last"}),
    ],
)
def test_a_flaw_in_a_letter_fails_its_own_checks(read, flaw, failing):
    assert set(failures(LETTER, read(handins.letter("header", flaw), "letter.docx"))) == failing


@pytest.mark.parametrize("saved_as", [None, "odp"])
@pytest.mark.parametrize("style", ["placeholders", "text boxes"])
def test_a_good_report_passes(read, style, saved_as):
    assert failures(REPORT, read(handins.report(style), "report.pptx", saved_as)) == {}


@pytest.mark.parametrize(
    ("flaw", "failing"),
    [
        ("covered", {"title", "order", OVERLAP}),
        ("one colour", {"backgrounds"}),
        ("tiny", {SMALL}),
        ("overfull", {OVERLAP, FIT}),
    ],
)
def test_a_flaw_in_a_report_fails_its_own_checks(read, flaw, failing):
    assert set(failures(REPORT, read(handins.report("text boxes", flaw), "report.pptx"))) == failing


@pytest.mark.parametrize(
    ("flaw", "failing"), [(None, set()), ("narrow", {FIT}), ("faint", {FAINT}), ("covered", {OVERLAP})]
)
def test_a_workbook_is_presentable_or_not(read, flaw, failing):
    assert set(failures([presentable()], read(handins.table(flaw), "films.xlsx"))) == failing


@pytest.mark.parametrize(
    ("make", "name", "saved_as"),
    [
        *((lambda: handins.letter("table"), "letter.docx", suffix) for suffix in ("docx", "odt")),
        *((lambda: handins.report("placeholders"), "report.pptx", suffix) for suffix in ("pptx", "odp")),
        *((handins.table, "films.xlsx", suffix) for suffix in ("xlsx", "ods")),
    ],
)
def test_saving_again_is_no_change_and_no_work(read, make, name, saved_as):
    evidence = read(make(), name, saved_as, original=read(make(), name))
    assert failures([checkpoint("Kept", unchanged(after=present(find.pages())))], evidence) == {}
    assert len(failures([presentable()], evidence)) == 5


@pytest.mark.parametrize(("make", "name"), [(handins.default_document, "a.docx"), (handins.default_deck, "a.pptx")])
def test_default_styles_and_layouts_are_presentable(read, make, name):
    assert failures([presentable()], read(make(), name)) == {}
