"""The manual's lines for Claude Code and Codex, with the real programs, confined, in a loopback-only network."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import vendor_api

MANUAL = (Path(__file__).parents[2] / "docs/agents.md").read_text()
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
    "codex-home/config.toml": f'model_provider = "mock"\n[model_providers.mock]\nname = "mock"\nbase_url = "{API}/v1"\n'
    'wire_api = "responses"',
}


@pytest.mark.full
@pytest.mark.parametrize("program", ["claude -p", "codex exec"])
def test_the_manuals_line_passes_a_task_and_lets_nothing_of_the_users_in(tmp_path, program):
    for name, text in USERS_OWN.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (lines,) = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if program in block]
    lines = lines.replace("run desktop", "run T5 --timeout 120 --out out --json")
    path = [PROGRAMS, Path(sys.executable).parent, Path(shutil.which("node")).parent, "/usr/sbin", os.defpath]
    env = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path / "tmp"), "PATH": os.pathsep.join(map(str, path))}
    env |= {"ANTHROPIC_BASE_URL": API, "ANTHROPIC_API_KEY": "made-up-key", "OPENAI_API_KEY": "made-up-key"}
    command = ["unshare", "--net", sys.executable, vendor_api.__file__, tmp_path / "requests", "sh", "-ec", lines]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    (result,) = report["attempts"]
    assert (result["success"], result["answer"], result["steps"], report["labels"]) == (True, "Made.", 2, [])
    requests = (tmp_path / "requests").read_text()
    assert re.search(r'data:image/\w+;base64|"media_type": "image/', requests), "the model is shown the screenshot"
    assert re.findall(r"private-\w+", requests) == []
