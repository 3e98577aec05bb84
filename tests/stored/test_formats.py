"""A run folder that an earlier release wrote. If this fails, mend the code or add a migration: never the folder."""

import json
import shutil
from pathlib import Path

import pytest
from support.cli import deskwork

from deskwork.runs.grading.grader import Grader
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import FORMAT
from deskwork.tools.transcript import Transcript

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request, tmp_path):
    return shutil.copytree(HERE / f"format-{request.param}", tmp_path / "stored")


def test_every_format_so_far_has_a_stored_run():
    assert {path.name for path in HERE.glob("format-*")} == {f"format-{n}" for n in range(1, FORMAT + 1)}


def test_it_is_reported_and_exported(stored, tmp_path):
    report = json.loads(deskwork("report", stored, "--json", "--html", tmp_path / "report.html").stdout)
    found = [
        (each["task"], each["status"], each["success"], each["answer"], each["steps"]) for each in report["attempts"]
    ]
    assert found == [
        ("desktop/rename-folder", "finished", True, "Done.", 1),
        ("office/letter/1", "finished", False, "Begun.", 2),
    ]
    assert report["metrics"]["sr"] == 0.5
    assert "office/letter/1" in (tmp_path / "report.html").read_text()
    for kind in ("atif", "knows"):
        exported = deskwork("export", stored, "--format", kind, "--out", tmp_path / kind)
        assert exported.stdout.startswith("Wrote 2 of 2")


def test_its_evidence_and_transcript_are_read(engine, stored):
    attempt = RunFolder(stored).attempt("office/letter/1", 1)
    with Grader(engine) as grader:
        evidence = grader.evidence(attempt.evidence)
    assert "Stored for later releases." in evidence.artifact.text
    assert "Stored" not in evidence.original.text
    assert evidence.visits
    actions = list(Transcript(attempt.path))
    assert [action.tool for action in actions] == ["type", "navigate", "finish"]
    assert (attempt.path / actions[0].screenshot).read_bytes().startswith(b"\xff\xd8")
