"""`deskwork export`, in both formats."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cli import deskwork, refusal, run
from support.providers import call, provider  # noqa: F401
from support.recordings import hand_in, record, screen
from support.runs import tried, write_run

from deskwork.reports.exports import knows, knows_scores
from deskwork.tasks.evidence import Visit

HARBOR = "harbor==0.26.0"


def with_evidence(path, attempts, **options):
    summary = write_run(path, attempts, **options)
    for result in summary.results:
        hand_in(summary.folder.attempt(result.attempt.task, result.attempt.repeat))
    return summary


def read(path):
    return json.loads(path.read_text())


cards = st.lists(st.text("ppppffbsse", min_size=1, max_size=4), min_size=1, max_size=3).map(" ".join)
names = st.sampled_from(["desktop/timezone", "office/letter/1", "office/letter/2", "office/film-list/1"])


@settings(max_examples=40)
@given(st.dictionaries(names, st.lists(cards | st.none(), min_size=1, max_size=3), min_size=1))
def test_an_export_scores_as_its_run_does(attempts):
    with TemporaryDirectory() as scratch:
        summary, out = with_evidence(Path(scratch, "run"), attempts), Path(scratch, "out")
        done = knows.export(summary, out)
        assert (len(done.files), len(done.left_out)) == (
            len(summary.scored),
            len(summary.unscored) + summary.outstanding,
        )
        if summary.scored:
            files = knows_scores.score([out])
            assert dict(knows_scores.overall(files)) == pytest.approx(dict(summary.metrics()), abs=1e-12)
            assert not any(file.warnings for file in files)


def test_the_layout_has_categories_and_only_pages_in_its_history(tmp_path):
    tasks = {"office/film-list/3": ["pfb S P"], "desktop/timezone": ["p"]}
    summary = with_evidence(tmp_path / "run", tasks)
    visits = [
        Visit(url="https://a.example/old", status=302),
        Visit(url="https://a.example/new?q=1", content_type="text/html; charset=utf-8"),
        Visit(url="https://a.example/logo.png", content_type="image/png"),
        Visit(url="https://a.example/gone", status=404, content_type="text/html"),
    ]
    log = summary.folder.attempt("office/film-list/3", 1).evidence.path / "visits.jsonl"
    log.write_text("".join(visit.model_dump_json() + "\n" for visit in visits))
    deskwork("export", tmp_path / "run", "--format", "knows", "--out", tmp_path / "out")
    result = read(tmp_path / "out/results/sheets_office_film-list/instance_3.json")
    categories = [[step["category"] for step in point["step_summary"]["steps"]] for point in result["checkpoints"]]
    assert categories == [["deterministic", "deterministic", "dependency_not_evaluated"], ["llm_vlm_judgement"]]
    assert result["final_score"] == {"total": 4, "result": 2}
    assert read(tmp_path / "out/histories/sheets_office_film-list/instance_3.json") == [v.url for v in visits[:2]]
    assert read(tmp_path / "out/histories/desktop_timezone/instance_1.json") == []
    assert read(tmp_path / "out/export.json")["labels"] == ["without judge"]


def test_an_attempt_with_no_score_is_left_out_and_named(tmp_path):
    with_evidence(tmp_path / "run", {"desktop/a": ["p", "pe"]})
    done = deskwork("export", tmp_path / "run", "--format", "knows", "--out", tmp_path / "out", status=1)
    assert "desktop/a #2 has no score" in done.stdout
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["export.json", "repeat_1"]


@pytest.mark.parametrize("form", ["knows", "atif"])
def test_nothing_is_overwritten(tmp_path, form):
    with_evidence(tmp_path / "run", {"desktop/a": ["p"]})
    (tmp_path / "out").mkdir()
    (tmp_path / "out/.notes").write_text("mine")
    assert "is not empty" in refusal("export", tmp_path / "run", "--format", form, "--out", tmp_path / "out")
    assert "cannot be" in refusal("export", tmp_path / "run", "--format", form, "--out", tmp_path / "out/.notes")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]


def test_a_failed_export_leaves_no_half(tmp_path):
    with_evidence(tmp_path / "run", {"my/a_b": ["p"], "my_a/b": ["f"]})
    assert "would both be" in refusal("export", tmp_path / "run", "--format", "knows", "--out", tmp_path / "out")
    assert not any((tmp_path / "out").iterdir())


def test_a_task_name_cannot_lead_out_of_the_folder(tmp_path):
    (tmp_path / "run/attempts").mkdir(parents=True)
    (tmp_path / "run/run.json").touch()
    write_run(tmp_path / "run", {"../escaped": ["p"]})
    assert "outside" in refusal("export", tmp_path / "run", "--format", "atif", "--out", tmp_path / "out")
    assert not (tmp_path / "escaped").exists()


@pytest.fixture
def awkward(tmp_path):
    """The ATIF of a run with every kind of action, a printed answer, and an attempt that never began."""
    attempts = {"desktop/a": [tried("pf", answer="42"), tried("p", answer="printed"), None]}
    first = write_run(tmp_path / "run", attempts, agent="cmd:mine").folder.attempt("desktop/a", 1)
    (tmp_path / "private.png").write_bytes(screen("red", "PNG"))
    record(
        first,
        {"tool": "screenshot", "result": "", "picture": "blue"},
        {"tool": "click", "arguments": {"x": 1, "y": 2}, "point": (1, 2), "picture": "green"},
        {"step": 2, "tool": "nonsense", "route": None, "arguments": [1], "ok": False, "result": "no such tool"},
        {"tool": "screenshot", "screenshot": str(tmp_path / "private.png")},
        {"tool": "screenshot", "screenshot": "screens/link.png"},
        {"step": None, "tool": "finish", "route": None, "arguments": {"answer": "42"}},
    )
    (first.path / "screens/link.png").symlink_to(tmp_path / "private.png")
    deskwork("export", tmp_path / "run", "--format", "atif", "--out", tmp_path / "atif")
    return tmp_path / "atif/desktop/a"


def test_a_trajectory_holds_what_the_agent_was_given(awkward):
    trajectory = read(awkward / "1/trajectory.json")
    prompt, looked, clicked, *_, finished = steps = trajectory["steps"]
    assert [step["step_id"] for step in steps] == [1, 2, 3, 4, 5, 6]
    assert (prompt["source"], prompt["message"], finished["message"]) == ("user", "Do desktop/a.", "42")
    (image,) = looked["observation"]["results"][0]["content"]
    assert (awkward / "1" / image["source"]["path"]).read_bytes() == screen("blue", "PNG")
    assert [call["arguments"] for call in clicked["tool_calls"]] == [{"x": 1, "y": 2}, {"invalid": [1]}]
    after = clicked["observation"]["results"][0]
    assert (after["content"], after["extra"]["screen_after"]) == ("Done.", "screens/0002.jpg")
    assert trajectory["extra"]["metrics"]["sf"] == 0.5
    assert sorted(path.name for path in (awkward / "1/screens").iterdir()) == ["0001.png", "0002.jpg"]
    assert "private.png" not in json.dumps(trajectory)
    assert read(awkward / "2/trajectory.json")["steps"][-1]["message"] == "printed"
    assert read(awkward / "3/trajectory.json")["extra"]["status"] == "harness_error"


def python_for_harbor(folder):
    """An environment of its own, with Python 3.12 or newer."""
    for python in filter(None, [sys.executable, *map(shutil.which, ("python3.14", "python3.13", "python3.12"))]):
        recent = [python, "-c", "import ensurepip, sys; sys.exit(sys.version_info < (3, 12))"]
        if subprocess.run(recent, capture_output=True).returncode == 0:
            subprocess.run([python, "-m", "venv", folder], check=True)
            return folder / "bin/python"
    assert shutil.which("micromamba"), "Harbor needs Python 3.12 or newer: install that, or micromamba"
    subprocess.run(["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "python=3.12", "pip"], check=True)
    return folder / "bin/python"


@pytest.mark.full
def test_harbors_own_validator_accepts_the_trajectories(tmp_path, awkward, request):
    request.getfixturevalue("provider").script = [call("shell", command="true") + call("fly"), call("finish")]
    run(tmp_path / "model", "T1", "--agent", "model:openai:big", "--keep-skills", "--runs", 2)
    deskwork("export", tmp_path / "model", "--format", "atif", "--out", tmp_path / "atif-model")
    run(tmp_path / "real", "desktop", "--tasks", "calculator,lookup-height", "--agent", "reference")
    deskwork("export", tmp_path / "real", "--format", "atif", "--out", tmp_path / "atif-real")
    python = python_for_harbor(tmp_path / "harbor")
    # The validator needs only pydantic of Harbor's many dependencies.
    for packages in (["pydantic"], ["--no-deps", HARBOR]):
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)

    def validate(file):
        command = [python, "-m", "harbor.utils.trajectory_validator", file]
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"HARBOR_TELEMETRY": "0"})

    verdicts = [validate(file) for file in tmp_path.glob("atif*/**/trajectory.json")]
    assert [(done.returncode, done.stderr) for done in verdicts] == [(0, "")] * 7
    (awkward / "1/screens/0001.png").unlink()
    assert validate(awkward / "1/trajectory.json").returncode == 1
