"""The agents claude-code and codex, with the real programs, confined, in a loopback-only network."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import vendor_api

from deskwork import load
from deskwork.reports.analysis import transcripts
from deskwork.runs.store.folder import RunFolder

PROGRAMS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deskwork-test/agents/node_modules/.bin")
API = "http://{}:{}".format(*vendor_api.ADDRESS)
SKILL = "---\nname: private-skill\ndescription: private\n---\nprivate"
HOOK = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo private-hook"}]}]}}
USERS_OWN = {
    ".claude/CLAUDE.md": "private-instructions",
    ".claude/rules/one.md": "private-rule",
    ".claude/settings.json": json.dumps(HOOK),
    ".claude/skills/private-skill/SKILL.md": SKILL,
    ".codex/AGENTS.md": "private-instructions",
    ".codex/config.toml": 'developer_instructions = "private-setting"',
    ".agents/skills/private-skill/SKILL.md": SKILL,
    "tmp/CLAUDE.md": "private-folder",
    "tmp/AGENTS.md": "private-folder",
    "template/settings.json": json.dumps({"model": "from-template"}),
    "template/config.toml": 'developer_instructions = "from-template"',
}
AGENTS = pytest.mark.parametrize("agent", ["claude-code", "codex"])
pytestmark = pytest.mark.full


def deskwork(home, *words, status=0, fault=""):
    """Returns the command's standard error, and the run's report."""
    for name, text in USERS_OWN.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    path = [PROGRAMS, Path(sys.executable).parent, Path(shutil.which("node")).parent, "/usr/sbin", os.defpath]
    env = {"HOME": str(home), "TMPDIR": str(home / "tmp"), "PATH": os.pathsep.join(map(str, path))}
    env |= {"ANTHROPIC_BASE_URL": API, "ANTHROPIC_API_KEY": "made-up-key", "MOCK_FAULT": fault}
    env |= {"OPENAI_BASE_URL": f"{API}/v1", "OPENAI_API_KEY": "made-up-key"}
    command = ["deskwork", "run", "T5", "--timeout", "120", "--out", "out", *words]
    isolated = ["unshare", "--net", sys.executable, vendor_api.__file__, home / "requests", *command]
    done = subprocess.run(isolated, cwd=home, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr, load(home / "out").report()


@AGENTS
def test_it_passes_a_task_with_its_usage_and_lets_nothing_of_the_users_in(tmp_path, agent):
    _, report = deskwork(tmp_path, "--agent", agent)
    (result,) = report["attempts"]
    assert (result["success"], result["answer"], result["steps"], report["labels"]) == (True, "Made.", 2, [])
    assert (result["tokens"], result["cached_tokens"], result["cost_usd"] > 0) == (4 * 1280, 4 * 200, True)
    assert re.search(r"\d+\.\d+", report["run"]["agent_version"]["release"])
    calls = transcripts.calls(RunFolder(tmp_path / "out").attempt(result["task"], 1))
    last = "Thought 3.\n\nThought 4.\n\nDone."
    assert [(each.text, each.tokens) for each in calls] == [("Thought 1.", 1280), ("Thought 2.", 1280), (last, 2560)]
    requests = (tmp_path / "requests").read_text()
    assert re.search(r'data:image/\w+;base64|"media_type": "image/', requests), "the model is shown the screenshot"
    assert re.findall(r"private-\w+|deskwork__usage", requests) == []


@pytest.mark.parametrize(
    ("agent", "fault"),
    [("claude-code", "no-credit"), ("claude-code", "bad-key"), ("codex", "no-quota"), ("codex", "bad-key")],
)
def test_a_providers_failure_stops_the_run_ungraded_and_it_can_be_resumed(tmp_path, agent, fault):
    said, report = deskwork(tmp_path, "--agent", agent, "--runs", "2", fault=fault, status=1)
    assert (f"{agent} cannot work" in said, "--resume" in said, report["attempts"]) == (True, True, [])
    if fault != "bad-key":
        assert deskwork(tmp_path, "--agent", agent, "--runs", "2", "--resume")[1]["metrics"]["sr"] == 1


@AGENTS
def test_an_overflow_is_the_agents_own_and_its_message_is_no_answer(tmp_path, agent):
    (result,) = deskwork(tmp_path, "--agent", agent, fault="too-long")[1]["attempts"]
    assert (result["status"], result["answer"], result["success"]) == ("agent_error", "", True)


@pytest.mark.parametrize(
    "words",
    [("claude-code", "--max-cost", "0.001"), ("codex", "--max-cost", "2", "--price", "1000,1000")],
    ids=["claude-code", "codex"],
)
def test_the_cost_limit(tmp_path, words):
    (result,) = deskwork(tmp_path, "--agent", *words)[1]["attempts"]
    assert (result["status"], result["cost_usd"] >= float(words[2])) == ("cost_limit", True)


@AGENTS
def test_a_template_is_its_home_and_the_step_limit_leaves_its_cost_known(tmp_path, agent):
    (result,) = deskwork(tmp_path, "--agent", agent, "--agent-template", "template", "--max-steps", "1")[1]["attempts"]
    assert (result["status"], result["answer"], result["cost_usd"] > 0) == ("step_limit", "", True)
    assert "from-template" in (tmp_path / "requests").read_text()
