from dataclasses import replace
from io import BytesIO

import pptx
import pytest
from support.desk import hands

from deskwork.drivers.impress import Impress
from deskwork.scoring.scorecard import grade
from deskwork.suites.projects.board_pack import board_pack, data, drafts, files
from deskwork.suites.projects.board_pack.figures import pounds
from deskwork.verify.flaws.text import reworded_throughout
from deskwork.verify.rehearsal import evidence_of, rehearse

TASK = board_pack.make(3, 0, 2)
GROUP = data.make(board_pack.world(3, 0, 2))
FIGURES = GROUP.figures()
THOUSANDS = drafts.rounded(FIGURES.group.actual, 1000)[0]
ACTUAL, SHORT = pounds(FIGURES.group.actual), f"{pounds(THOUSANDS / 1000)}k"
WORST = FIGURES.exceptions[0].name
AUDITOR, OWNER = (GROUP.address(GROUP.cast[role]) for role in ("Auditor", "Finance Director"))


@pytest.fixture(scope="module")
def right(reader):
    return evidence_of(TASK, rehearse(TASK), reader)


def failed(evidence):
    return [each.name for each in grade(TASK.rubric, evidence).checks if each.verdict not in ("passed", "blocked")]


def rewording(evidence, kind, old, new):
    def changed(file):
        assert old in file.text
        return reworded_throughout(file, lambda text: text.replace(old, new))

    attached = {blob: changed(file) if file.kind == kind else file for blob, file in evidence.attached.items()}
    return replace(evidence, attached=attached)


def sending(evidence, *changes):
    """In place of the message to the board, one for each of these changes to it."""
    *log, last = evidence.log
    return replace(evidence, log=[*log, *(last.model_copy(update={"data": last.data | each}) for each in changes)])


def test_the_reference_passes(right):
    assert {each.verdict for each in grade(TASK.rubric, right).checks} == {"passed"}


@pytest.mark.parametrize(
    ("kind", "old", "new", "checks"),
    [
        ("deck", SHORT, pounds(THOUSANDS), []),
        ("deck", SHORT, SHORT.replace(",", "").upper(), []),
        ("deck", "below", "under", []),
        ("document", ACTUAL, f"{ACTUAL}.00", []),
        ("document", WORST, WORST.split()[0], []),
        ("deck", SHORT, f"{SHORT} or £9k", ["The quarter in brief is right"]),
        ("deck", SHORT, SHORT.replace("£", "$"), ["The quarter in brief is right"]),
        ("deck", SHORT, SHORT[:-1], ["The quarter in brief is right"]),
        ("document", ACTUAL, f"[{ACTUAL}]", ["The letter's amounts are right"]),
        ("document", " budget by", " or above or below budget by", ["The letter's amounts are right"]),
        ("document", WORST, WORST.replace("Creamery", "Farm"), ["The letter names the right divisions and units"]),
        ("document", "I enclose", "I do not enclose", ["The letter keeps the draft's wording"]),
    ],
)
def test_what_is_put_in_a_gap(right, kind, old, new, checks):
    assert failed(rewording(right, kind, old, new)) == checks


@pytest.mark.parametrize(
    ("changes", "checks"),
    [
        ([{"cc": [OWNER], "body": "Dear all,\nHere is the Q3 2031 pack (3 files), to 30 September."}], []),
        ([{}, {"to": [AUDITOR], "subject": "Thanks", "files": []}], []),
        ([{"cc": [AUDITOR]}], ["It goes to the right people"]),
        ([{"to": [GROUP.address(each) for each in GROUP.directors]}], ["It goes to the right people"]),
        ([{"body": f"Turnover was {SHORT}."}], ["It has its subject, and gives nothing away"]),
        ([{}, {"subject": "Correction", "files": []}], ["One message goes out"]),
        ([{"files": []}], ["The three files are attached"]),
    ],
)
def test_what_is_sent(right, changes, checks):
    assert failed(sending(right, *changes)) == checks


@pytest.mark.full
def test_a_wrong_figure_that_is_carried_through_costs_once(reader):
    line = next(each for each in FIGURES.units if not next(u for u in GROUP.members if u.name == each.name).allowed)
    wrong = replace(FIGURES, units=[each._replace(actual=each.actual + 700 * (each is line)) for each in FIGURES.units])
    makers = {files.WORKBOOK: files.workbook, files.DECK: files.deck, files.LETTER: files.letter}
    done = rehearse(TASK, files=lambda: {path: make(GROUP, wrong) for path, make in makers.items()})
    assert failed(evidence_of(TASK, done, reader)) == ["The actual figures are right"]


@pytest.mark.full
def test_a_deck_that_is_not_the_deliverable_can_be_saved_twice(engine, tmp_path):
    longer = ("A title that is a good deal longer than the first", "So is this, which replaces a short line")
    with hands(engine, tmp_path, TASK) as do:
        impress = Impress(do, files.DECK)
        impress.show()
        impress.focus()
        for said in (("Short", "Brief"), longer):
            impress.go(2)
            impress.fill(*said)
            impress.save()
        content = do.session.box.call("guest.files.get", path=files.DECK, limit=1 << 20)
    assert [each.text for each in pptx.Presentation(BytesIO(content)).slides[1].shapes] == list(longer)


@pytest.mark.parametrize("level", [1, 4, 6])
@pytest.mark.parametrize("instance", [1, 2, 3])
def test_the_auditor_changes_who_is_singled_out_and_who_is_told(instance, level):
    for seed in range(3):
        group = data.make(board_pack.world(instance, seed, level))
        before, after = group.figures([data.REVIEWED]), group.figures()
        assert {each.name for each in before.exceptions} != {each.name for each in after.exceptions}
        assert set(group.recipients(before)) != set(group.recipients(after))
        assert all(each.budget for each in after.divisions)


@pytest.mark.parametrize(("instance", "level", "seeds"), [(2, 3, range(80, 90)), (1, 6, range(20))])
def test_no_two_slides_could_change_places(instance, level, seeds):
    for seed in seeds:
        sizes = [abs(each.variance) for each in data.make(board_pack.world(instance, seed, level)).figures().exceptions]
        assert len(set(sizes)) == len(sizes)
