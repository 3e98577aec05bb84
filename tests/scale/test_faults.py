"""What breaks around an attempt: the harness, its disk, the box, the browser and the reader."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from support.cli import DESKWORK, attempt, deskwork, run, script, until
from support.namespaces import boxes_of, small_disk

from deskwork.tools.endpoint import endpoint

OFFICE = Path(__file__).parents[1] / "support/note_task.py"


def records(out):
    return {path: path.read_bytes() for path in out.glob("attempts/**/attempt.json")}


@pytest.mark.parametrize(("seed", "kills"), [(1, 4), *(pytest.param(n, 12, marks=pytest.mark.full) for n in (2, 3))])
def test_killed_at_random_moments_and_resumed_every_attempt_is_there_once(engine, tmp_path, seed, kills):
    chance, out, calls, temporary = Random(seed), tmp_path / "out", tmp_path / "calls", tmp_path / "tmp"
    temporary.mkdir()
    agent = script(f"deskwork act shell command='mkdir Documents/reports' >&2; echo $DESKWORK_BOX | tee -a {calls}")
    words = ["T5", "--agent", agent, "--runs", str(kills + 2), "--jobs", "2", "--resume"]
    finished, harnesses = {}, []
    for _ in range(kills):
        # A moment is so many changes to the run folder away, so that the machine's speed does not choose it.
        changes, state = chance.randrange(1, 12), None
        command, env = [DESKWORK, "run", *words, "--out", out], os.environ | {"TMPDIR": str(temporary)}
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as harness:
            while changes and harness.poll() is None:
                before, state = state, [(folder, len(files)) for folder, _, files in os.walk(out)]
                changes -= before not in (None, state)
                time.sleep(0.003)
            harness.kill()
        harnesses.append(harness)
        assert finished.items() <= records(out).items()
        finished = records(out)
    assert any(each.returncode == -9 for each in harnesses)
    attempts = run(out, *words)["attempts"]
    assert finished.items() <= records(out).items()
    assert [(each["repeat"], each["success"]) for each in attempts] == [(n + 1, True) for n in range(kills + 2)]
    assert len({each["answer"] for each in attempts} & set(calls.read_text().split())) == kills + 2
    assert len(list(out.glob("attempts/**/scorecards/*.json"))) == kills + 2
    assert not list(out.glob("abandoned/**/attempt.json"))
    until(lambda: not boxes_of(engine, *(each.pid for each in harnesses)))
    until(lambda: not list(temporary.iterdir()))


def test_of_two_runs_started_on_one_folder_one_is_refused_and_without_out_each_gets_its_own(tmp_path):
    agent = script(f"until [ -e {tmp_path}/go ]; do sleep 0.05; done")

    def two(*words):
        command = [DESKWORK, "run", "T5", "--agent", agent, *words]
        return [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) for _ in range(2)]

    shared, apart = two("--out", "out", "--resume"), two()
    try:
        (refused,) = until(lambda: [each for each in shared if each.poll() is not None])
    finally:
        (tmp_path / "go").touch()
    said = {each: each.communicate()[1] for each in shared + apart}
    assert (refused.returncode, said[refused]) == (2, "deskwork: out is in use by another deskwork command\n")
    assert sorted(each.returncode for each in said) == [0, 0, 0, 2]
    assert [len(records(each)) for each in (tmp_path / "out", *tmp_path.glob("runs/*"))] == [1, 1, 1]


def test_a_full_disk_stops_the_run_keeps_what_is_finished_and_blames_no_agent(engine, tmp_path):
    with small_disk(tmp_path / "disk", "1m") as (_, disk):
        calls, out = tmp_path / "calls", disk / "out"
        agent = script(
            f"echo >> {calls}; [ $(wc -l < {calls}) = 2 ] && head -c 2M /dev/zero > {disk}/ballast; "
            "deskwork act shell command='mkdir Documents/reports'"
        )
        words = ["T5", "--agent", agent, "--runs", 3, "--resume", "--unconfined"]
        for _ in range(2):  # The second time it is full from the start.
            said = deskwork("run", *words, "--out", out, status=1).stderr.splitlines()[-1]
            assert said.startswith("deskwork: the disk is full")
            assert said.endswith(f"--out {out} --resume")
            (kept,) = json.loads(deskwork("report", out, "--json", status=1).stdout)["attempts"]
            assert (kept["success"], len(calls.read_text())) == (True, 2)
        (disk / "ballast").unlink()
        first, *rest = run(out, *words)["attempts"]
        assert [first, *(each["success"] for each in rest)] == [kept, True, True]
        assert not list(out.rglob("*.partial"))


def test_an_agent_that_fails_for_want_of_this_machines_disk_is_not_blamed(tmp_path):
    with small_disk(tmp_path / "disk", "1m") as (_, disk):
        words = ["run", "T5", "--agent", script("head -c 2M /dev/zero > notes"), "--out", tmp_path / "out"]
        words.append("--unconfined")  # The small disk is reached through another process.
        assert "where the agent works, is full" in deskwork(*words, status=1, env={"TMPDIR": str(disk)}).stderr
    assert not records(tmp_path / "out")


def test_a_box_that_dies_while_the_agent_thinks_ends_that_attempt_alone_and_at_once(engine, tmp_path):
    kill = f"mkdir {tmp_path}/once && {' '.join(engine.command)} kill $DESKWORK_BOX && sleep 3000"
    agent = script(f"{kill}; deskwork act shell command='mkdir Documents/reports'")
    dead, sound = run(
        tmp_path / "out", "T5", "--agent", agent, "--runs", 2, "--timeout", 3000, "--unconfined", status=1
    )["attempts"]
    assert (dead["status"], dead["metrics"], sound["success"]) == ("harness_error", None, True)
    assert "the box has stopped" in dead["cause"]


@pytest.mark.full
def test_a_browser_that_dies_comes_back_and_the_visits_before_it_count(tmp_path):
    agent = script(
        "set -e; deskwork act navigate url=https://encyclopedia.example/wiki/taipei-101 >&2; "
        "deskwork act shell command='pkill -9 chromium; pidwait chromium; true'; "
        "deskwork act navigate url=https://encyclopedia.example/ | grep -q 'Main page'; echo 508 m"
    )
    result = attempt(tmp_path, "T7", agent)
    assert (result["status"], result["success"]) == ("finished", True)


@pytest.mark.full
def test_a_reader_that_dies_mid_attempt_is_replaced(engine, tmp_path):
    agent = script(f"echo $DESKWORK_BOX > {tmp_path}/box; until [ -e {tmp_path}/go ]; do sleep 0.05; done")
    words = [DESKWORK, "run", OFFICE, "--agent", agent, "--out", tmp_path / "out", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as harness:
        try:
            own = until(lambda: (tmp_path / "box").exists() and (tmp_path / "box").read_text().strip())
            (reader,) = set(boxes_of(engine, harness.pid)) - {own}
            engine.output("kill", reader)
        finally:
            (tmp_path / "go").touch()
        (result,) = json.load(harness.stdout)["attempts"]
    assert (result["status"], result["success"]) == ("finished", True)


@pytest.mark.full
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (f"ln -s {__file__} note.docx", "No such file"),
        ("ln -s /etc/passwd note.docx", "note.docx"),
        ("ln -s note.docx note.docx", "symbolic links"),
        ("mkfifo note.docx", "not a plain file"),
        ("truncate -s 3G note.docx", "over the limit"),
    ],
)
def test_a_link_a_pipe_or_a_huge_file_as_the_deliverable_is_the_agents_failure(tmp_path, damage, cause):
    agent = script(f"deskwork act shell command='rm note.docx; {damage}'")
    result = attempt(tmp_path / "out", OFFICE, agent, "--routes", "shell")
    assert (result["status"], result["success"]) == ("finished", False)
    assert cause in result["checkpoints"][0]["checks"][0]["reason"]
    assert sum(path.stat().st_size for path in (tmp_path / "out").rglob("*")) < 1 << 20


def test_an_attempts_socket_is_closed_to_other_users():
    mask = os.umask(0)
    try:
        with endpoint(lambda message: {}) as address:
            assert Path(address).parent.stat().st_mode & 0o077 == 0
            if os.geteuid() == 0:  # Only root can become another user, to try.
                code = f"import os, socket; s = socket.socket(socket.AF_UNIX); os.setuid(65534); s.connect({address!r})"
                assert (
                    "PermissionError"
                    in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.decode()
                )
    finally:
        os.umask(mask)
