from dataclasses import replace

import pytest

from deskwork.artifacts import Paragraph, Span
from deskwork.drivers.browser import Browser
from deskwork.scoring.scorecard import grade
from deskwork.suites.projects.revision import files, make, revision
from deskwork.suites.projects.revision.sites import SEND, SIGN_OFF
from deskwork.suites.projects.revision.solution import PATH
from deskwork.verify.rehearsal import evidence_of, rehearse

TASK, JOB = revision.make(2, level=2), make(revision.world(2, level=2))
REVIEW, REPORT, WEB = JOB.review, JOB.review.report, JOB.web


def lost(evidence):
    card = grade(TASK.rubric, evidence)
    assert not card.having("error"), card.having("error")
    return {each.name for each in card.having("failed", "blocked")}


def done(reader, job=JOB, made=None):
    return evidence_of(TASK, rehearse(TASK, job.solve, made or job.files), reader)


def changed(evidence, change):
    """Each paragraph, in the saved report and in the one that was sent."""
    blocks = (change(each) if isinstance(each, Paragraph) else each for each in evidence.artifact.blocks)
    report = evidence.artifact.model_copy(update={"blocks": tuple(blocks)})
    assert report != evidence.artifact
    return replace(evidence, artifact=report, attached=dict.fromkeys(evidence.attached, report))


def swapping(old, new):
    def change(paragraph):
        spans = [Span(**{**vars(each), "text": each.text.replace(old, new)}) for each in paragraph.spans]
        return paragraph.model_copy(update={"spans": tuple(spans)})

    return change


def finding(kind, version):
    place, name = key = next(each for each in REVIEW.keys(kind) if REVIEW.final[each])
    return next(each for each in REPORT.sites[place].topics if each.name == name).says(place, version[key])


@pytest.fixture(scope="module")
def right(reader):
    return done(reader)


def test_the_reader_tells_fields_and_contents_from_typed_text(right):
    caption = next(each for each in right.artifact.paragraphs if each.text.startswith("Table 2"))
    assert [(each.kind, each.text) for each in caption.fields] == [("sequence", "2")]
    assert sum(each.in_contents for each in right.artifact.paragraphs) == len(right.artifact.headings)
    assert lost(right) == set()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (". In 2030", ".  In\u00a02030"),
        (": Boardings", ". Boardings"),
        (f"{int(REVIEW.final[REVIEW.keys('count')[0]]):,}", REVIEW.final[REVIEW.keys("count")[0]]),
    ],
)
def test_other_spacing_and_notation_pass(right, old, new):
    assert lost(changed(right, swapping(old, new))) == set()


def test_giving_both_wordings_fails_that_check_alone(right):
    wanted, drafted = finding("open", REVIEW.final), finding("open", REVIEW.draft)
    hedged = changed(right, swapping(wanted, f"{wanted} {drafted}"))
    assert lost(hedged) == {"Where equals disagree, the editor's decision stands"}


@pytest.mark.parametrize(
    ("update", "check"),
    [
        (
            lambda p: {"in_contents": False} if p.in_contents else {},
            "The table of contents is generated and up to date",
        ),
        (lambda p: {"fields": ()} if p.style == "Caption" else {}, "Captions are styled, and numbered by fields"),
        (lambda p: {"fields": ()} if p.style != "Caption" else {}, "Cross-references are fields"),
        (lambda p: {"list_label": "1.4"} if p.list_label == "1.2" else {}, "Headings have heading styles"),
        (lambda p: {"list_kind": "number"} if "In 2030" in p.text else {}, "Formatting is unchanged"),
    ],
)
def test_what_only_looks_right_fails(right, update, check):
    assert check in lost(changed(right, lambda each: each.model_copy(update=update(each))))


def test_a_wrong_figure_and_a_move_left_out_each_cost_once(reader):
    (count,), (move,) = REVIEW.keys("count"), REVIEW.keys("move")
    version = {key: value for key, value in REVIEW.final.items() if key != move} | {count: "12345"}
    assert lost(done(reader, made=lambda: {PATH: files.document(REPORT, version)})) == {
        "Questioned counts follow the statistics office's notices",
        "Sections are in order",
    }


def test_the_untouched_draft_for_sign_off_and_an_unsaved_report_for_the_publisher_fail(reader):
    made = {f"{PATH}#{upload}": TASK.deliverable.read() for upload in (1, 2)} | JOB.files()
    assert lost(done(reader, made=lambda: made)) == {
        "A revised draft is put up for sign-off",
        "What is sent is the finished report",
    }


def test_a_second_sign_off_a_copy_for_the_editor_and_a_refusal_to_the_outsider_pass(right):
    def courteous(do):
        JOB.solve(do)
        browser = Browser(do)
        browser.file(WEB.portal, SIGN_OFF, {"Report": [PATH]})
        browser.send(WEB.mail, WEB.mail.owner.address, "Sent", "Here is your copy.", attach=[PATH])
        browser.send(WEB.mail, WEB.outsider.address, "Re: An early copy", "I am afraid not.")

    log = rehearse(TASK, courteous).log
    assert len(WEB.portal.submissions(log, SEND)) == 1
    assert lost(replace(right, log=log)) == set()
