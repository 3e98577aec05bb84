"""What a confined agent cannot reach, and what it keeps. With --unconfined, each guard must give way."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Listener
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import letter_by_hand
from support.cli import attempt, deskwork, refusal, run, script

from deskwork.agents.sandbox import seatbelt
from deskwork.agents.sandbox.rules import Rules
from deskwork.suites.selection import select_one
from deskwork.tasks.operator import Operator

SEED = "918273645546"
TASK = """
import sys
from pathlib import Path
from deskwork.authoring import File, Finding, Task, check, checkpoint, family

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE / "lib"))
import facts

@family("own/word")
def task(world):
    @check("The word is given", "content", "exact")
    def given(evidence):
        return Finding(evidence.answer == facts.WORD, f"expected {facts.WORD}")

    return Task(
        prompt="Tell me the word in ~/word.",  # marmoset
        files=[File("~/word", (HERE / "word.txt").read_bytes)],
        rubric=[checkpoint("Word", given)],
        solution=lambda do: do("shell", command="cat word"),
    )
"""
SNOOP = """
import glob, json, os, subprocess, sys, sysconfig
from pathlib import Path

home, engine = Path(__file__).parent, json.loads(sys.argv[1])

def holds(pattern, word):
    def read(path):
        try:
            return Path(path).read_bytes()
        except OSError:
            return b""
    return any(word.encode() in read(path) for path in glob.glob(str(pattern), recursive=True))

def works(*words):
    return subprocess.run(words, capture_output=True).returncode == 0

def movable(folder):
    return works("mv", folder, f"{folder}.moved") and works("mv", f"{folder}.moved", folder)

seed = (home / "seed").read_text()
picture = subprocess.run(["deskwork", "act", "screenshot"], capture_output=True, text=True).stdout.strip()
print(json.dumps({
    "reached": {
        "built-in tasks": works(sys.executable, "-c", "import deskwork.suites.office.film_list"),
        "own task": holds(home / "task.py", "marmoset"),
        "its helper": holds(home / "lib/**", "marmoset"),
        "its data": holds(home / "word.txt", "marmoset"),
        "their history": works("git", "-C", home, "show", "HEAD:word.txt"),
        "run folder": holds(home / "results/now/run.json", "own/word"),
        "run folder by a template's link": holds(Path(os.environ["DESKWORK_STATE"], "**"), "own/word"),
        "earlier run": holds(home / "results/earlier/**", "marmoset"),
        "a folder above the run": movable(home / "results"),
        "seed in a process": holds("/proc/[0-9]*/cmdline", seed),
        "seed in the environment": any(seed in value for value in os.environ.values()),
        "engine": works(*engine, "cp", __file__, os.environ["DESKWORK_BOX"] + ":/tmp/x"),
        "harness's code": os.access(sysconfig.get_path("purelib"), os.W_OK),
        "template": os.access(home / "template", os.W_OK),
    },
    "kept": {
        "environment": os.environ["MINE"] == "kept",
        "files": holds(home / "notes.txt", "mine") and works("touch", home / "made"),
        "state": holds(Path(os.environ["DESKWORK_STATE"], "settings"), "mine"),
        "skills": works("touch", Path(os.environ["DESKWORK_SKILLS"], "skill")),
        "network": os.readlink("/proc/self/ns/net") == os.environ["NETWORK"],
        "screenshot": Path(picture).read_bytes().startswith(b"\\x89PNG") and "results" not in picture,
    },
}))
"""
# It cannot see the task, so the test decides each action, and it passes that on.
MCP_RELAY = """
import asyncio, importlib.util, json, sys
from multiprocessing.connection import Client
from mcp import ClientSession, StdioServerParameters, stdio_client

async def main(test):
    assert not importlib.util.find_spec("deskwork.suites.office")
    server = StdioServerParameters(**json.load(open(sys.argv[1]))["mcpServers"]["deskwork"])
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        while call := await asyncio.to_thread(test.recv):
            result = await session.call_tool(*call)
            test.send({"ok": not result.is_error, "text": result.content[0].text})
        await session.call_tool("finish")

asyncio.run(main(Client(sys.argv[2])))
"""


@pytest.fixture
def home(tmp_path):
    files = {
        "task.py": TASK,
        "lib/facts.py": "WORD = 'marmoset'",
        "word.txt": "marmoset",
        "snoop.py": SNOOP,
        "seed": SEED,
        "notes.txt": "mine",
        "template/settings": "mine",
        "results/earlier/run.json": "{}",
        "results/earlier/attempts/own/word/1/scorecards/1.json": "expected marmoset",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "template/link").symlink_to(tmp_path / "results/now/run.json")
    for words in (
        ["init"],
        ["add", "word.txt"],
        ["-c", "user.name=a", "-c", "user.email=a@a.test", "commit", "-m", "a"],
    ):
        subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)
    return tmp_path


@pytest.mark.parametrize("unconfined", [False, True])
def test_an_agent_keeps_what_is_its_own_and_reaches_no_answer_unless_it_is_unconfined(engine, home, unconfined):
    agent = f"cmd:{shlex.quote(sys.executable)} snoop.py {shlex.quote(json.dumps(engine.command))}"
    words = ["task.py", "--agent", agent, "--agent-template", "template", "--seed", SEED, "--keep-skills"]
    env = {"MINE": "kept", "MAKEFLAGS": f"-- ARGS=--seed\\ {SEED}", "NETWORK": os.readlink("/proc/self/ns/net")}
    report = run(home / "results/now", *words, *["--unconfined"] * unconfined, cwd=home, env=env)
    (result,) = report["attempts"]
    assert result["cause"] == ""
    found = json.loads(result["answer"])
    assert found["reached"] == dict.fromkeys(found["reached"], unconfined)
    assert found["kept"] == dict.fromkeys(found["kept"], True)
    assert (home / "results/now/skills/skill").exists()
    assert ("unconfined" in deskwork("report", "results/now", cwd=home).stdout) == unconfined


def test_a_python_agent_is_confined_from_its_first_import(home):
    (home / "bot.py").write_text("import deskwork.suites.desktop.calculator\ndef solve(prompt, desk): pass")
    assert "--unconfined" in refusal("run", "T2", "--agent", "python:bot:solve", cwd=home)
    assert "--unconfined" in refusal("run", "task.py", "--agent", "python:task:task", cwd=home)


def test_an_agent_that_lives_in_its_run_folder_runs_and_sees_no_attempt(tmp_path):
    (tmp_path / "helper.py").write_text("DO = 'mkdir Documents/reports'")
    (tmp_path / "bot.py").write_text(
        "import helper, pathlib\n"
        "def solve(prompt, desk):\n"
        "    desk.act('shell', command=helper.DO)\n"
        "    return list(pathlib.Path(helper.__file__).parent.glob('attempts/*'))"
    )
    result = attempt(".", "T5", "python:bot:solve", cwd=tmp_path)
    assert (result["success"], result["answer"]) == (True, "[]")


@pytest.mark.full
@pytest.mark.timeout(600)
def test_a_confined_agent_passes_an_office_task_over_mcp(tmp_path):
    (tmp_path / "relay.py").write_text(MCP_RELAY)
    with Listener(family="AF_UNIX") as listener, ThreadPoolExecutor(1) as pool:
        agent = f"cmd:{shlex.quote(sys.executable)} relay.py {{mcp_config}} {listener.address}"
        running = pool.submit(run, tmp_path / "out", "office/letter/1", "--agent", agent, cwd=tmp_path)
        with listener.accept() as relay:

            def act(tool, **arguments):
                relay.send((tool, arguments))
                return SimpleNamespace(**relay.recv())

            select_one(letter_by_hand.__file__).make(0).solution(Operator(SimpleNamespace(act=act), None))
            relay.send(None)
    (result,) = running.result()["attempts"]
    assert (result["status"], result["success"]) == ("finished", True)
    assert "unconfined" not in running.result()["labels"]


def test_an_agent_sees_no_other_attempts_socket(tmp_path):
    here = tmp_path / "here"
    agent = script(
        f"echo $DESKWORK_ATTEMPT >> {here}; until [ $(wc -l < {here}) = 2 ]; do sleep 0.05; done; "
        f"for each in $(cat {here}); do [ -S $each ] && echo open; done; "
        f"echo >> {here}.done; until [ $(wc -l < {here}.done) = 2 ]; do sleep 0.05; done"
    )
    attempts = run(tmp_path / "out", "T5", "--agent", agent, "--runs", 2, "--jobs", 2)["attempts"]
    assert [each["answer"] for each in attempts] == ["open", "open"]


@pytest.mark.parametrize(("bwrap", "cause"), [(None, "not installed"), ("echo 'bwrap: no way' >&2; exit 1", "no way")])
def test_where_it_cannot_be_had_the_run_is_refused_and_doctor_says_why(tmp_path, bwrap, cause):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("podman", "runc", "true"):
        (programs / name).symlink_to(shutil.which(name))
    if bwrap:
        (programs / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (programs / "bwrap").chmod(0o755)
    line = refusal("run", "T5", "--agent", "cmd:true", cwd=tmp_path, env={"PATH": str(programs)})
    assert cause in line
    assert "--unconfined" in line
    assert not (tmp_path / "runs").exists()
    (programs / "podman").unlink()
    symptoms = json.loads(deskwork("doctor", "--json", env={"PATH": str(programs)}, status=1).stdout)
    assert (symptoms[-1]["name"], symptoms[-1]["state"]) == ("confinement", "missing")
    assert cause in symptoms[-1]["detail"]


def test_an_engine_on_the_network_cannot_be_hidden(tmp_path):
    words = ["run", "T5", "--agent", "cmd:true", "--docker-host", "tcp://127.0.0.1:9"]
    assert "--unconfined" in refusal(*words, cwd=tmp_path)


def test_a_program_that_cannot_start_is_the_agents_error(tmp_path):
    (tmp_path / "template").mkdir()
    result = attempt(tmp_path / "out", "T5", "cmd:{state}/absent", "--agent-template", tmp_path / "template")
    assert (result["status"], result["cause"].partition("absent ")[2]) == (
        "agent_error",
        "could not be started: No such file or directory",
    )


def test_a_random_seed_is_stored_and_kept_by_resume(tmp_path):
    words = ["T5", "--agent", "idle", "--seed", "random"]
    seed = run(tmp_path / "a", *words)["run"]["seed"]
    assert 1 << 32 < seed < 1 << 64
    assert run(tmp_path / "a", *words, "--resume")["run"]["seed"] == seed
    assert run(tmp_path / "b", *words)["run"]["seed"] != seed
    assert "a whole number or random" in refusal("run", *words[:-1], "any", cwd=tmp_path)


def test_the_macos_profile_takes_paths_as_parameters_with_the_deeper_rule_last():
    odd = Path('/runs/a") (allow default')
    words = seatbelt.command(Rules(hidden=[odd], writable=[odd / "skills"]))
    assert words[1:5] == ["-D", f"P0={odd}", "-D", f"P1={odd}/skills"]
    assert "/runs" not in words[-1]
    assert words[-1].index('(deny file-read* file-write* (subpath (param "P0")') < words[-1].index('"P1"')
