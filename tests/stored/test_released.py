"""What the released deskwork has stored opens, whole. If this fails, mend the code: never the files."""

import json
import shutil
from pathlib import Path

import pytest
from support.cli import deskwork, run
from support.origins import NO_ORIGINS
from support.providers import call, provider  # noqa: F401

from deskwork.errors import BadInput
from deskwork.runs.grading.regrading import regrade
from deskwork.runs.store.folder import RunFolder
from deskwork.suites.office import names
from deskwork.tools.transcript import Transcript

LETTER = "attempts/office/letter/2/1"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("released"), tmp_path / "released")


def held(path):
    return json.loads(path.read_text())


def holds(whole, part):
    """Whether every value of `part` is in `whole`, in the same place."""
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", ["run", "model-run", "live-run"])
def test_every_stored_value_of_a_run_is_read(stored, name):
    folder = RunFolder(stored / name)
    info = folder.info()
    assert holds(info.model_dump(mode="json"), held(folder.path / "run.json"))
    for task in info.tasks:
        attempt = folder.attempt(task.id, 1)
        result, lines = attempt.result(), (attempt.path / "transcript.jsonl").read_text().splitlines()
        assert holds(result.attempt.model_dump(mode="json"), held(attempt.path / "attempt.json"))
        assert holds(result.grading.model_dump(mode="json"), held(attempt.path / "scorecards/1.json"))
        assert holds([each.model_dump(mode="json") for each in Transcript(attempt.path)], list(map(json.loads, lines)))
        assert result.metrics.sr == 1


@pytest.mark.parametrize(("name", "attempts"), [("run", 3), ("model-run", 1)])
def test_a_run_is_reported_and_exported(stored, tmp_path, name, attempts):
    report = json.loads(deskwork("report", stored / name, "--json", "--html", tmp_path / "report.html").stdout)
    assert [each["success"] for each in report["attempts"]] == [True] * attempts
    assert "desktop/timezone" in (tmp_path / "report.html").read_text()
    for kind in ("atif", "knows"):
        exported = deskwork("export", stored / name, "--format", kind, "--out", tmp_path / kind)
        assert exported.stdout.startswith(f"Wrote {attempts} of {attempts}")


def test_a_regrade_agrees_and_takes_the_judges_stored_reply(stored):
    (reply,) = held(stored / "run" / LETTER / "evidence/judge.json")["replies"].values()
    report = json.loads(deskwork("regrade", stored / "run", "--json", env=NO_ORIGINS).stdout)
    assert [each["success"] for each in report["attempts"]] == [True] * 3
    assert reply["reason"] in (stored / "run" / LETTER / "scorecards/2.json").read_text()


def test_a_regrade_is_refused_after_one_more_first_name(engine, stored, monkeypatch):
    monkeypatch.setattr(names, "_MEN", (*names._MEN, "Zebedee"))
    with pytest.raises(BadInput, match="office/letter/2 no longer asks what it asked"):
        regrade(RunFolder(stored / "run"), engine, None)
    assert not list(stored.rglob("scorecards/2.json"))


def test_a_skill_is_replayed(stored, tmp_path, request):
    server = request.getfixturevalue("provider")
    server.script = [call("finish")]
    words = ["--agent", "model:openai:big", "--routes", "shell", "--keep-skills"]
    (attempt,) = run(tmp_path / "out", "T1", *words, "--skills", stored / "model-run/skills")["attempts"]
    assert (attempt["success"], attempt["replayed_steps"]) == (True, 2)
    assert "Find the zone's file, and link it." in server.asked[0].text


def test_a_web_archive_is_replayed(stored, tmp_path):
    report = run(tmp_path / "out", "live/T7", "--agent", "reference", "--web", stored / "live-run", env=NO_ORIGINS)
    assert report["metrics"]["sr"] == 1


def test_the_log_of_serve_is_graded(stored):
    words = ["desktop/T8", stored / "served/answer.txt", "--history", stored / "served/visits.jsonl", "--seed", 3]
    assert json.loads(deskwork("grade", *words, "--json").stdout)["success"]
