"""The built-in agent as a user runs it: whole runs, their reports, and what is refused before a box starts."""

import csv
import json
import sys

import pytest
from support.cli import attempt, deskwork, refusal, run
from support.protocols import TOKENS_IN, TOKENS_OUT
from support.providers import call, error

from deskwork.agents.choice import choose
from deskwork.agents.model.settings import settle
from deskwork.errors import BadInput

TOKYO = call("shell", command="sudo ln -sf /usr/share/zoneinfo/Asia/Tokyo /etc/localtime")
FINISH = call("finish")


@pytest.mark.full
def test_a_run_is_scored_split_by_role_and_compared_with_another_harness(provider, tmp_path):
    # The pause is longer than the whole attempt may take, and is not held against it.
    pause = error(429, retry_after=11)
    provider.script = [call("delegate", plan="Link Tokyo."), pause, TOKYO + call("hand_back"), FINISH]
    words = ["--step-model", "openai:small", "--price", "2,10", "--price", "openai:small=1,0", "--timeout", 10]
    done = attempt(tmp_path / "split", "T1", "model:anthropic:big", *words)
    main, step, seconds = done["roles"]["main"], done["roles"]["step"], done["seconds"]
    assert (done["status"], done["success"], done["steps"], done["model_calls"]) == ("finished", True, 2, 3)
    assert (done["actions"], done["route_switches"], done["experience"]) == ({"shell": 1}, 0, None)
    assert (main["model"], main["calls"], main["cost_usd"]) == ("anthropic:big", 2, 0.005)
    assert (step["model"], step["calls"], step["cost_usd"]) == ("openai:small", 1, 0.001)
    assert (done["tokens"], done["cost_usd"]) == (3 * (TOKENS_IN + TOKENS_OUT), 0.006)
    assert seconds["model"] < 11 <= step["wait_seconds"] == done["wait_seconds"] <= seconds["harness"]
    assert main["seconds"] + step["seconds"] <= seconds["model"] + 0.01

    report = deskwork("report", tmp_path / "split", "--html", tmp_path / "report.html").stdout
    for text in (report, (tmp_path / "report.html").read_text()):
        assert all(each in text for each in ("anthropic:big", "$0.0050", "--step-model openai:small", "waiting"))
    rows = csv.DictReader(deskwork("report", tmp_path / "split", "--csv", "--table", "roles").stdout.splitlines())
    assert [(row["role"], float(row["cost_usd"])) for row in rows] == [("main", 0.005), ("step", 0.001)]
    deskwork("export", tmp_path / "split", "--format", "atif", "--out", tmp_path / "atif")
    steps = json.loads((tmp_path / "atif/desktop/timezone/1/trajectory.json").read_text())["steps"]
    assert [(each["source"], each.get("model_name"), each.get("metrics", {}).get("cost_usd")) for each in steps] == [
        ("user", None, None),
        ("system", None, None),
        ("agent", "anthropic:big", 0.0025),
        ("agent", "openai:small", 0.001),
        ("agent", "anthropic:big", 0.0025),
    ]

    provider.script = [TOKYO + FINISH]
    run(tmp_path / "plain", "T1", "--agent", "model:anthropic:big", "--observe", "tree")
    found = json.loads(deskwork("compare", tmp_path / "split", tmp_path / "plain", "--json").stdout)
    assert (found["measures"]["model_calls"]["before"], found["measures"]["model_calls"]["after"]) == (3, 1)
    assert "--observe (both, tree)" in " ".join(found["warnings"])
    assert "--step-model (openai:small, off)" in " ".join(found["warnings"])
    resumed = ["run", "T1", "--agent", "model:anthropic:big", "--out", tmp_path / "plain", "--resume"]
    assert "observe was tree, and is now both" in refusal(*resumed)


def test_a_provider_that_stays_down_gives_no_score(provider, tmp_path):
    provider.script = [TOKYO, error(503), error(503, retry_after=600)]
    report = run(tmp_path, "T1", "--agent", "model:openai:big", "--routes", "shell", status=1)
    (down,) = report["attempts"]
    assert (down["status"], down["success"], report["metrics"]) == ("harness_error", None, None)
    assert "failed on try 2, and asks for a wait of 600 s" in down["cause"]


@pytest.mark.full
def test_a_mute_provider_gives_no_score_and_a_slow_model_runs_out_of_time(provider, tmp_path):
    provider.script = [provider.hang, TOKYO, provider.hang]
    words = ["--agent", "model:openai:big", "--routes", "shell", "--runs", 2, "--timeout", 10]
    mute, slow = run(tmp_path, "T1", *words, status=1)["attempts"]
    assert (mute["status"], mute["success"], "giving no reply" in mute["cause"]) == ("harness_error", None, True)
    assert (slow["status"], slow["success"], slow["model_calls"]) == ("timeout", True, 1)


@pytest.mark.full
def test_an_office_task_needs_only_a_key(provider, tmp_path):
    provider.script = [call("type", text="Title\tYear\n"), FINISH]
    done = attempt(tmp_path, "office/film-list/1", "model:anthropic:big")
    assert (done["status"], done["success"], done["steps"]) == ("finished", False, 1)
    assert "shell" not in provider.asked[0].tools
    assert 'cell "B1" value="Year"' in provider.asked[1].news


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--agent", "model:xai:grok-4"], "needs XAI_API_KEY"),
        (["--agent", "idle", "--observe", "tree"], "--observe goes with a model: agent"),
        (["--agent", "model:openai:big", "--price", "bgi=1,2"], "names no model of this run"),
        (["--agent", "idle", "--skills", "kept"], "--skills goes with --keep-skills"),
        (["--agent", "idle", "--keep-skills", "--skills", sys.executable], "is not a folder"),
        (["--agent", "idle", "--agent", "idle", "--keep-skills", "--skills", "kept"], "cannot share --skills"),
        (["--agent", "idle", "--keep-skills", "--jobs", 2], "--jobs above 1"),
    ],
)
def test_bad_input_is_refused_before_anything_is_made(provider, monkeypatch, tmp_path, words, cause):
    monkeypatch.delenv("XAI_API_KEY")
    assert cause in refusal("run", "T1", *words, cwd=tmp_path)
    assert not [*tmp_path.iterdir(), *provider.asked]


@pytest.mark.parametrize(
    ("switches", "cause"),
    [
        ({"observe": "pixels"}, "tree, screenshot or both"),
        ({"observe": "both", "routes": ("shell",)}, "needs the screen route"),
        ({"observe": "tree", "screenshot_width": 800}, "--screenshot-width goes with"),
        ({"max_cost": 0}, "above 0"),
        ({"max_cost": float("nan")}, "above 0"),
        ({"max_cost": 1, "step_model": "homemade"}, "add --price openai:homemade=IN,OUT"),
        ({"price": ["1"]}, "--price takes"),
        ({"price": ["-1,2"]}, "--price takes"),
        ({"step_model": "antropic:small"}, "unknown model provider"),
        ({"step_model": ""}, "PROVIDER:NAME"),
        ({"step_model": "google:small"}, "needs GOOGLE_API_KEY"),
    ],
)
def test_bad_switches_are_named(provider, monkeypatch, switches, cause):
    monkeypatch.delenv("GOOGLE_API_KEY")
    with pytest.raises(BadInput, match=cause):
        choose("model:openai:gpt-4o", None, settle("model:openai:gpt-4o", **{"routes": None} | switches))


def test_a_missing_extra_is_named(provider, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai.models", None)
    with pytest.raises(BadInput, match="EXTRAS=models"):
        choose("model:openai:big")


def test_a_step_model_has_the_main_models_provider_unless_it_names_its_own():
    named = [settle("ollama:big:70b", None, step_model=name).step_model for name in ("small:1b", "model:xai:fast")]
    assert named == ["ollama:small:1b", "xai:fast"]
