"""Boxes that are made ready ahead, and the bound on --jobs."""

import json
import subprocess
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import DESKWORK, refusal, run, script, until
from support.namespaces import boxes_of

from deskwork.agents.agent import Outcome
from deskwork.box import memory
from deskwork.box.container import MEMORY_MB
from deskwork.runs.executors.runner import Watcher, execute
from deskwork.runs.plan.planning import plan
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options
from deskwork.suites.selection import select


def test_the_next_box_is_made_ready_while_the_agent_works_and_none_is_used_twice(engine, tmp_path):
    seen, go = tmp_path / "seen", tmp_path / "go"
    agent = script(
        f"deskwork act shell command='ls mark; touch mark'; echo $DESKWORK_BOX >> {seen}; "
        f"until [ -e {go} ]; do sleep 0.05; done"
    )
    words = [DESKWORK, "run", "T5", "--agent", agent, "--runs", "3", "--out", tmp_path / "out", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as harness:
        try:
            first = until(lambda: seen.exists() and seen.read_text().strip())
            (spare,) = until(lambda: set(boxes_of(engine, harness.pid)) - {first})
            until(lambda: engine.attempt("exec", spare, "pgrep", "tint2").returncode == 0)
            assert seen.read_text().split() == [first]
        finally:
            go.touch()
        attempts = json.load(harness.stdout)["attempts"]
    names = seen.read_text().split()
    assert (names[:2], len(set(names))) == ([first, spare], 3)
    assert all("No such file" in each["answer"] for each in attempts)
    assert not boxes_of(engine, harness.pid)


def test_jobs_work_at_the_same_time(tmp_path):
    agent = script(f"echo >> {tmp_path}/here; until [ $(wc -l < {tmp_path}/here) = 2 ]; do sleep 0.05; done")
    attempts = run(tmp_path / "out", "T5", "--agent", agent, "--runs", 2, "--jobs", 2, "--timeout", 120)["attempts"]
    assert [each["status"] for each in attempts] == ["finished"] * 2


def test_jobs_are_lowered_to_what_memory_holds_and_it_is_said(engine, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(memory, "free_mb", lambda engine: 3072)
    alone, overlaps = threading.Lock(), []

    class Agent:
        outside = False

        def run(self, brief):
            overlaps.append(not alone.acquire(blocking=False))
            brief.session.handle({"tool": "shell", "arguments": {"command": "true"}})
            alone.release()
            return Outcome()

    entries = select(["T5"])
    info = plan(entries, "own", 0, Options(runs=3), engine)
    execute(RunFolder(tmp_path), info, entries, Agent(), engine, Watcher(), jobs=8)
    assert overlaps == [False] * 3
    said = "deskwork: --jobs 8 is lowered to 1: 3 at a time need 4.5 GB of memory, and there is 3.0 GB\n"
    assert capsys.readouterr().err == said


@given(st.integers(0, 300_000), st.integers(1, 200), st.booleans(), st.booleans())
def test_the_boxes_fit_the_memory_and_no_more_would(free, wanted, reader, heavy):
    def needed(jobs):
        boxes = [MEMORY_MB if heavy or number % 4 == 0 else memory.WORKING_MB for number in range(jobs)]
        return memory.HARNESS_MB + reader * (MEMORY_MB + memory.JUDGE_MB) + sum(boxes)

    jobs, spares = memory.room(free, wanted, reader=reader, heavy=heavy)
    taken = needed(jobs)
    assert 0 <= spares <= jobs <= wanted
    assert taken + spares * memory.WAITING_MB <= free or (jobs, spares) == (1, 0)
    assert jobs == wanted or needed(jobs + 1) > free


def test_boxes_on_real_sites_or_a_users_image_get_their_whole_limit():
    assert [Options(**given).has_heavy_boxes for given in ({}, {"web": "live"}, {"image": "own"})] == [
        False,
        True,
        True,
    ]


def test_the_engines_storage_is_where_it_says(engine):
    said = engine.output("info", "--format", "{{.Store.GraphRoot}}\n{{.Store.RunRoot}}").splitlines()
    assert list(map(str, engine.storage())) == said


def test_free_memory_is_this_machines(engine):
    total = int(subprocess.run(["free", "-m"], capture_output=True, text=True).stdout.split("Mem:")[1].split()[0])
    assert 0 < memory.free_mb(engine) <= total


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--jobs", "2", "--keep-skills"], "does not go with --jobs"),
        (["--ray", "auto", "--keep-skills"], "does not go with --ray"),
        (["--ray", "auto", "--docker-host", "unix:///nothing"], "each node uses its own engine"),
        *((["--ray", address], "--ray takes auto, or") for address in ("local", "", "head", "head:x", "ray://head:1")),
    ],
)
def test_what_cannot_be_done_in_parallel_is_refused(tmp_path, words, cause):
    assert cause in refusal("run", "T5", "--agent", "idle", *words, cwd=tmp_path)
    assert not list(tmp_path.iterdir())
