"""An agent that takes too much. The box's limits are made small here, so that reaching them costs little."""

import json
import os
import subprocess
import threading
from types import SimpleNamespace

import pytest
from support.cli import DESKWORK, attempt, in_box, script, until
from support.namespaces import small_disk

from deskwork.agents.adapters.process import KEPT_BYTES
from deskwork.agents.choice import choose
from deskwork.box import container
from deskwork.box.channel import BoxGone, Channel
from deskwork.box.guest import frames
from deskwork.errors import HarnessError
from deskwork.runs.executors.runner import Watcher, execute
from deskwork.runs.plan.planning import plan
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options
from deskwork.suites.selection import select

SOLVE = "mkdir Documents/reports"


@pytest.fixture
def limited(engine, tmp_path, monkeypatch):
    """Makes an attempt in a box with these limits. Returns its record, its SR and its tools' results."""

    def make(agent, task="T5", **limits):
        for name, value in limits.items():
            monkeypatch.setattr(container, name, value)
        entries, folder = select([task]), RunFolder(tmp_path)
        info = plan(entries, agent, 0, Options(timeout_seconds=300), engine)
        execute(folder, info, entries, choose(agent), engine, Watcher())
        place = folder.attempt(entries[0].id, 1)
        lines = (place.path / "transcript.jsonl").read_text().splitlines()
        result = place.result()
        return result.attempt, result.metrics and result.metrics.sr, [json.loads(each)["result"] for each in lines]

    return make


def test_memory(limited, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hog = "for n in 1 2 3; do python3 -c 'b\"x\" * (400 << 20)' & done; wait $!"
    record, sr, results = limited(in_box(f"{SOLVE}; {hog}"), MEMORY_MB=256)
    assert (record.status, sr) == ("finished", 1)
    assert "[exit status 137]" in results[0]
    assert not (tmp_path / "oom").exists()


def test_processes(limited):
    # Each takes a place as soon as one is free, so the box stays full.
    hog = """import os, time
for _ in range(6000):
    try: os.fork() or (time.sleep(300), os._exit(0))
    except OSError: time.sleep(0.05)"""
    agent = script(
        f"deskwork act shell command=\"{SOLVE}; python3 -c '{hog}' & python3 -c '{hog}' &\"; "
        "while deskwork act shell command=true; do :; done; deskwork act screenshot; true"
    )
    record, sr, results = limited(agent, PROCESSES=64)
    assert (record.status, sr) == ("finished", 1)
    assert "could not be started" in results[-2]


@pytest.mark.parametrize(
    "filler",
    [
        "sudo dd if=/dev/zero of=/usr/lib/big bs=1M count=200",
        "for n in $(seq 20); do head -c 4M /dev/zero > .$n; done",
        pytest.param('for n in 3 4 5 6; do eval "exec $n> x; rm x; head -c 12M /dev/zero >&$n"; done', id="removed"),
        pytest.param("mkdir x; cd x; seq 12000 | xargs touch", marks=pytest.mark.full),
    ],
)
def test_disk(limited, filler):
    record, sr, _ = limited(
        script(f"deskwork act shell timeout=250 command='{SOLVE}; {filler}; sleep 250'"), DISK_MB=32
    )
    assert (record.status, record.cause, sr) == ("agent_error", "it wrote more than the box’s 32 MB of disk", 1)


def test_no_file_outgrows_the_limit_and_what_was_removed_does_not_count(engine, monkeypatch):
    monkeypatch.setattr(container, "DISK_MB", 32)
    with container.Box(engine) as box:
        command = "sudo fallocate -l 200M /big; stat -c %s /big; for n in $(seq 8); do head -c 20M /dev/zero > x; done"
        done = box.call("guest.shell.run", command=command, seconds=100, limit=1000)
        assert (done["output"].split()[-1], done["status"], box.overstepped()) == ("0", 0, "")


def test_what_is_fetched_from_the_web_is_limited_too(limited):
    agent = in_box("yes | head -c 1M | curl -s --data-binary @- 'http://encyclopedia.example/?[1-20]' > /dev/null")
    record, sr, _ = limited(agent, "T7", DISK_MB=16)
    assert (record.status, record.cause, sr) == ("agent_error", "it fetched more than 16 MB from the web", 0)


@pytest.mark.full
def test_a_full_disk_under_the_boxes_stops_the_run_and_blames_no_agent(engine, tmp_path):
    """Podman gets a store of its own on a small disk, and finds the image in the usual one."""
    usual = engine.output("info", "--format", "{{.Store.GraphRoot}}").strip()
    with small_disk(tmp_path / "disk", "48m") as (keeper, _):
        (tmp_path / "storage.conf").write_text(
            f'[storage]\ndriver = "overlay"\ngraphroot = "{tmp_path}/disk/store"\nrunroot = "{tmp_path}/disk/run"\n'
            f'[storage.options]\nadditionalimagestores = ["{usual}"]\n'
        )
        words = ["run", "T5", "--agent", in_box("head -c 60M /dev/zero > x; sleep 50"), "--out", tmp_path / "out"]
        done = subprocess.run(
            ["nsenter", f"--target={keeper}", "--mount", DESKWORK, *words],
            env=os.environ | {"CONTAINERS_STORAGE_CONF": str(tmp_path / "storage.conf")},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 1
    assert "the disk on which the container engine keeps its boxes is full" in done.stderr
    assert not list(tmp_path.glob("out/**/attempt.json"))


def test_a_flood_of_output_is_cut_short(tmp_path):
    flood = "deskwork act shell command='yes | head -c 50M'; yes | head -c 50M; yes | head -c 50M >&2"
    result = attempt(tmp_path, "T5", script(f"deskwork act shell command='{SOLVE}'; {flood}"))
    assert (result["status"], result["success"]) == ("finished", True)
    assert sum(path.stat().st_size for path in tmp_path.rglob("*")) < 6 * KEPT_BYTES  # Logs, and the answer twice.


def test_the_boxs_root_cannot_reach_the_channel(engine):
    with container.Box(engine) as box:
        command = (
            "for each in /proc/1/fd/* /proc/1/mem; do (echo noise > $each) 2>/dev/null && echo $each; done; echo end"
        )
        assert box.call("guest.shell.run", command=command, seconds=60, limit=1000, root=True)["output"] == "end\n"


@pytest.fixture
def ends():
    """A channel, and the pipe on which a box that reads nothing speaks to it."""
    (hear, say), (unread, tell) = os.pipe(), os.pipe()
    channel = Channel(open(hear, "rb"), open(tell, "wb"))  # noqa: SIM115
    with open(say, "wb") as box, open(unread, "rb"):
        yield channel, box


def test_a_box_that_reads_nothing_hangs_no_call(ends):
    with pytest.raises(HarnessError, match="gave no answer"):
        ends[0].call("guest.files.put", {"content": bytes(4 << 20)}, 0.01)
    ends[0].close()


@pytest.mark.parametrize(
    ("header", "blob"),
    [({"stream": float("inf")}, b""), ({"stream": 1}, bytes(frames.CHUNK_BYTES + 1))],
    ids=["", "long"],
)
def test_a_frame_that_no_guest_sends_ends_the_channel(ends, header, blob):
    frames.write(ends[1], header, blob)
    with pytest.raises(BoxGone):
        ends[0].call("guest.anything", {}, 60)


def test_connections_that_nobody_reads_are_cut_off(ends):
    (channel, box), flooded, sizes = ends, threading.Event(), []

    def serve(stream):
        flooded.wait()
        sizes.append(sum(map(len, iter(stream.receive, b""))))

    channel.on_stream = serve
    for number in range(4):
        frames.write(box, {"stream": number, "new": True})
    for count in range(2000):
        frames.write(box, {"stream": count % 4}, bytes(frames.CHUNK_BYTES))
    flooded.set()
    until(lambda: len(sizes) == 4)
    assert 60 << 20 < sum(sizes) < 65 << 20


@pytest.mark.full
def test_an_agent_that_fills_the_disk_with_its_own_files_is_scored(limited, monkeypatch):
    """A disk on which nothing is free stands in for a full one."""
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
    agent = script(f"deskwork act shell command='{SOLVE}'; head -c 33M /dev/zero > notes; false")
    record, sr, _ = limited(agent, DISK_MB=32)
    assert (record.status, sr) == ("agent_error", 1)
    assert record.cause == "it filled the disk with more than 32 MB of its own files"
