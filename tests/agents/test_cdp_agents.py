"""The manual's examples for Playwright and browser-use, confined, on desktop tasks."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import vendor_api
from support.cli import deskwork, refusal, run, script
from support.manual import example

from deskwork.tools.transcript import Transcript

OURS = Path(sys.executable).parent
BROWSER_USE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deskwork-test/browser-use/bin")


def follow(folder, program, programs, *before, **variables):
    """Save an example and run its line. Returns the one attempt of the run, which must have passed, and its actions."""
    (folder / f"{program}.py").write_text(example("cdp.md", {"lookup": "sync_playwright", "browse": "Agent("}[program]))
    line = example("cdp.md", f"python {program}.py").strip() + " --timeout 240 --out out --json"
    env = os.environ | {"PATH": os.pathsep.join([*map(str, programs), os.environ["PATH"], "/usr/sbin"])} | variables
    done = subprocess.run([*before, "sh", "-ec", line], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    (result,) = report["attempts"]
    (stored,) = (folder / "out").rglob("transcript.jsonl")
    assert result["success"], (result["answer"], stored.with_name("agent.stderr").read_text())
    assert (report["labels"], report["unconfined"]) == (["with CDP"], False)
    actions = [action for action in Transcript(stored.parent) if action.step]
    assert len(actions) == result["steps"]
    assert all(action.ok and (stored.parent / action.screenshot).is_file() for action in actions)
    return result, actions


def test_playwright_passes_a_task_and_the_run_is_labelled(tmp_path):
    _, actions = follow(tmp_path, "lookup", [OURS])
    assert [action.tool for action in actions] == ["navigate", "type", "key", "click"]
    assert "with CDP" in deskwork("report", tmp_path / "out").stdout


def test_an_agent_that_never_connects_earns_no_label_and_the_address_needs_its_route(tmp_path):
    report = run(tmp_path, "T7", "--agent", script('echo "$DESKWORK_CDP"'))
    assert report["attempts"][0]["answer"].startswith("http://127.0.0.1:")
    assert report["labels"] == []
    words = ("run", "T7", "--agent", "cmd:echo {cdp_url}", "--routes", "screen,shell")
    assert refusal(*words).endswith("{cdp_url} needs the browser route, which --routes withholds")


@pytest.mark.full
def test_an_attempt_that_was_opened_by_hand_has_an_address_until_it_ends(tmp_path):
    lines = deskwork("open", "T7", "--out", tmp_path / "out").stdout.splitlines()
    opened = dict(line.split("=", 1) for line in lines if line.startswith("DESKWORK_"))
    (tmp_path / "lookup.py").write_text(example("cdp.md", "sync_playwright"))
    client = [sys.executable, tmp_path / "lookup.py", opened["DESKWORK_CDP"]]
    answer = subprocess.run(client, capture_output=True, text=True).stdout
    deskwork("finish", answer, env=opened)
    report = json.loads(deskwork("report", tmp_path / "out", "--json").stdout)
    assert [(each["success"], each["steps"]) for each in report["attempts"]] == [(True, 4)]
    assert "with CDP" in report["labels"]
    assert subprocess.run(client, capture_output=True).returncode


@pytest.mark.full
def test_browser_use_passes_a_task_in_a_loopback_only_network(tmp_path):
    model = Path(vendor_api.__file__).with_name("booking_model.py")
    _, actions = follow(
        tmp_path,
        "browse",
        [BROWSER_USE, OURS],
        *("unshare", "--net", sys.executable, model, tmp_path / "requests"),
        HOME=str(tmp_path),
        OPENAI_API_KEY="made-up-key",
        OPENAI_BASE_URL="http://{}:{}/v1".format(*vendor_api.ADDRESS),
        no_proxy="127.0.0.1",
    )
    assert [action.tool for action in actions] == ["navigate", *["type"] * 4, "select", "click", "click"]
    assert [action.arguments["text"] for action in actions[1:3]] == ["Noor Valdane", "noor.valdane@post.example"]
    assert "deskwork act" not in (tmp_path / "requests").read_text()
