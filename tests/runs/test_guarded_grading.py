"""Work that breaks or stalls a check or the reader is scored. A check that is broken for everyone is an error."""

import io
import json
import math
import subprocess
import sys
import threading

import docx
import openpyxl
import pytest
from support.cli import attempt, deskwork, script
from support.references import handed_in

from deskwork.artifacts import Document
from deskwork.errors import BadInput, HarnessError
from deskwork.reader import Reader, ReaderBroke
from deskwork.runs.grading.cpu_limit import OutOfTime, call_within
from deskwork.runs.grading.guards import grade_guarded
from deskwork.runs.grading.readings import reading
from deskwork.runs.store.evidence import Collected, CollectedFile, EvidenceFolder
from deskwork.scoring.metrics import measure
from deskwork.scoring.rubric import Check, Finding, Spot, checkpoint
from deskwork.scoring.scorecard import Scorecard
from deskwork.suites.selection import select_one
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Probe, Task
from deskwork.writers.blanks import saved

BLANK = Evidence(probes={"before": "", "after": ""}, artifact=Document(), original=Document())


def graded(*tests, evidence=BLANK, **options):
    checks = [Check(f"check {number}", "content", "exact", test) for number, test in enumerate(tests)]
    probes = {"before": Probe("true", at_start=True), "after": Probe("true")}
    task = Task(prompt="Work.", probes=probes, rubric=[checkpoint("All", checks)], solution=lambda do: "")
    return grade_guarded(task, evidence, **options)


def passes(evidence):
    return Finding(True, "")


def spins(evidence):
    while True:
        try:
            sum(range(1000))
        except Exception:  # noqa: BLE001
            continue


def recurses(evidence):
    return evidence.artifact and recurses(evidence)


def raising(error):
    def test(evidence):
        assert not evidence.answer
        raise error

    return test


@pytest.mark.parametrize(
    "test",
    [
        lambda evidence: int(evidence.answer),
        lambda evidence: json.loads(evidence.probes["after"]),
        lambda evidence: evidence.visits[-1],
        lambda evidence: evidence.artifact.tables[0],
        lambda evidence: evidence.blobs["gone"],
        recurses,
        raising(MemoryError()),
        raising(OSError("image file is truncated")),
    ],
)
def test_a_check_that_even_blank_work_makes_raise_fails_alone(test):
    card = graded(test, passes)
    assert [(each.verdict, each.overwhelmed) for each in card.checks] == [("failed", True), ("passed", False)]
    assert card.checks[0].reason.startswith("the check broke on this work: ")
    assert measure(card).sf == 0.5


@pytest.mark.parametrize(
    "test",
    [
        lambda evidence: 1 / 0,
        lambda evidence: evidence.anwser,
        lambda evidence: evidence.probes["misspelt"],
        lambda evidence: int(evidence.probes["before"]),
        lambda evidence: evidence.original.tables[0],
        raising(ImportError("no numpy")),
        raising(FileNotFoundError(2, "no such file")),
        raising(BadInput("a blob is damaged")),
    ],
)
def test_what_no_agent_could_have_caused_is_an_error(test):
    card = graded(test, passes)
    assert [each.verdict for each in card.checks] == ["error", "passed"]
    assert measure(card) is None


def test_a_check_that_never_ends_fails_and_the_next_still_runs():
    card = graded(spins, passes, spins, seconds=0.1)
    assert [(each.verdict, each.overwhelmed) for each in card.checks] == [
        ("failed", True),
        ("passed", False),
        ("failed", True),
    ]
    assert card.checks[0].reason == "this work is too much to grade in 0.1 s"


def test_only_a_threads_own_processor_time_counts():
    stopped = threading.Event()

    def other():
        with pytest.raises(OutOfTime):
            call_within(0.4, lambda: spins(None))
        stopped.set()

    threading.Thread(target=other, daemon=True).start()
    assert call_within(0.1, lambda: stopped.wait(60))


def test_grading_can_be_profiled():
    script = f"import cProfile, {call_within.__module__} as m; cProfile.run('m.call_within(9, int); (lambda: 1)()')"
    assert b"call_within" in subprocess.check_output([sys.executable, "-c", script], timeout=60)


def test_a_reason_and_a_place_that_json_cannot_hold_are_stored_and_read_back():
    spots = (Spot(1, (0, 0, math.inf, 1)), Spot(1, (0, 0, 1, 1)))
    card = graded(lambda evidence: Finding(False, "\ud83d" + "x" * 10**6, spots))
    (check,) = Scorecard.model_validate_json(card.model_dump_json()).checks
    assert (check.verdict, check.spots, len(check.reason)) == ("failed", spots[1:], 4000)


OWN = """
from deskwork.authoring import Finding, Task, check, checkpoint, family

@check("It is 4", "content", "exact")
def four(evidence):
    return Finding(int(evidence.answer) == 4, evidence.answer)

@family("own/sum")
def task(world):
    return Task(prompt="What is 2 + 2?", rubric=[checkpoint("Sum", four)], solution=lambda do: "4")
"""


def test_an_answer_that_breaks_a_check_scores_0_at_every_regrade_until_the_check_is_mended(tmp_path):
    (own := tmp_path / "task.py").write_text(OWN)
    assert attempt(tmp_path / "out", own, script("echo 4.0"))["success"] is False
    said = " ".join(deskwork("regrade", tmp_path / "out").stdout.split())
    assert "0 of 1 passed" in said
    assert "1 check could not cope with the work" in said
    own.write_text(OWN.replace("(int(", "(float("))
    assert json.loads(deskwork("regrade", tmp_path / "out", "--json").stdout)["metrics"]["sr"] == 1


def test_1e308_in_the_time_cells_of_the_trip_plan_is_a_wrong_time(tmp_path):
    task = select_one("office/trip-plan/1").make(0)
    book = openpyxl.load_workbook(io.BytesIO(handed_in(task)[0][task.deliverable.path]))
    times = [cell for row in book.active for cell in row if ":mm" in cell.number_format.lower()]
    assert times
    for cell in times:
        cell.value = 1e308
    book.save(tmp_path / "plan.xlsx")
    first = deskwork("grade", task.id, tmp_path / "plan.xlsx", "--out", tmp_path / "out", "--json")
    again = deskwork("regrade", tmp_path / "out", "--json")
    for result in (json.loads(first.stdout), *json.loads(again.stdout)["attempts"]):
        assert 0 < result["metrics"]["sf"] < 1
        assert not any(check["overwhelmed"] for point in result["checkpoints"] for check in point["checks"])


def document(text):
    made = docx.Document()
    made.add_paragraph(text)
    return saved(made)


def collected(path, content, original, name):
    folder = EvidenceFolder(path)
    files = [CollectedFile(name=name, blob=folder.blobs.add(each)) for each in (content, original)]
    folder.save(Collected(answer="", probes={}, deliverable=files[0], original=files[1]))
    return files[0], folder


@pytest.mark.full
def test_a_formula_that_hangs_the_reader_is_the_works_fault(engine, tmp_path):
    book = openpyxl.Workbook()
    for row in range(1, 2001):
        book.active[f"A{row}"] = f"=SUMPRODUCT(SIN(ROW(B1:B1000000)*{row}))"
    work = collected(tmp_path, saved(book), saved(openpyxl.Workbook()), "a.xlsx")
    with Reader(engine, patience=3) as impatient:
        read = impatient.read

        def read_blank_with_patience(content, name):
            impatient._patience = 3 if content == work[1].blobs[work[0].blob] else 120
            return read(content, name)

        impatient.read = read_blank_with_patience
        found = reading(*work, impatient)
    assert (found.artifact, "not finished after 3 s, twice" in found.problem) == (None, True)


def test_a_file_that_broke_the_reader_is_tried_again_at_a_regrade(reader, tmp_path, monkeypatch):
    work, read = collected(tmp_path, content := document("a"), document(""), "a.docx"), reader.read

    def breaking(given, name):
        if given == content:
            raise ReaderBroke("a.docx cannot be read")
        return read(given, name)

    with monkeypatch.context() as patch:
        patch.setattr(reader, "read", breaking)
        assert reading(*work, reader).problem == "a.docx cannot be read"
    assert reading(*work, reader).artifact.text == "a"


def test_a_reader_that_cannot_read_the_starting_file_either_fails_no_work(reader, tmp_path, monkeypatch):
    def broken(content, name):
        raise ReaderBroke(f"{name} cannot be read")

    monkeypatch.setattr(reader, "read", broken)
    with pytest.raises(HarnessError, match="starting file"):
        reading(*collected(tmp_path, document("a"), document(""), "a.docx"), reader)
