"""A real Ray cluster of two nodes, in a network namespace that has nothing but loopback. It needs root.

The driver works on a disk of its own, which the nodes cannot see.
"""

import gzip
import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from support.cli import DESKWORK, box_exists, until
from support.namespaces import family, namespace, processes, small_disk
from support.releases import release_with_a_new_image

from deskwork.box import images
from deskwork.errors import HarnessError
from deskwork.runs.cluster import transfer

HEAD = "127.0.0.1:6379"
TESTS = Path(__file__).parents[1]
OWN = """
from pathlib import Path
from deskwork.authoring import Finding, Probe, Task, check, checkpoint, family

@check("The word is there", "content", "exact")
def word(evidence):
    return Finding(evidence.probes["word"] == Path(__file__).with_name("word.txt").read_text(), "")

@family("own/word")
def task(world):
    probes, rubric = {"word": Probe("cat ~/word")}, [checkpoint("Word", word)]
    return Task(prompt="Write the word.", probes=probes, rubric=rubric, solution=lambda do: "")
"""
# On the second node, it hangs while the test says so.
BOT = """#!/bin/sh
deskwork act shell command="printf $(cat "$DESKWORK_STATE/.memory") > word"
if [ "$NODE" = second ] && [ -e "$SIGNS/hang" ]; then echo "$DESKWORK_BOX" > "$SIGNS/hung"; sleep 600; fi
until [ -s "$SIGNS/hung" ]; do sleep 0.1; done
echo "$NODE"
"""
JUDGED = """
from deskwork.authoring import Task, checkpoint, family
from deskwork.checks.judge import judged

@family("own/polite")
def task(world):
    polite = judged("It is polite", "Is this polite?", lambda evidence: evidence.answer)
    return Task(prompt="Greet me.", rubric=[checkpoint("Tone", polite)], solution=lambda do: "")
"""
# The agent's model, the judge and a site on the live web, all inside the namespace.
SERVER = """
import io, json
from http.server import ThreadingHTTPServer
from support.model_server import verdict
from support.providers import Say, _Handler, call

class Handler(_Handler):
    def do_POST(self):
        body = {"tools": []} | json.loads(self.rfile.read(int(self.headers["content-length"])))  # The judge has none.
        self.rfile = io.BytesIO(content := json.dumps(body).encode())
        self.headers.replace_header("content-length", str(len(content)))
        super().do_POST()

    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\\r\\nContent-Length: 9\\r\\n\\r\\nlive page")

server = ThreadingHTTPServer(("127.0.0.1", 8123), Handler)
fetch = call("shell", command="curl -s --noproxy '' http://127.0.0.1:8123/")
server.script = [fetch, call("finish", answer="Good day"), Say(text=verdict("yes"))]
server.asked, server.faults = [], []
print("ready", flush=True)
server.serve_forever()
"""


class Cluster:
    def __init__(self, network, mounts, home, inside, signs, env):
        self.home, self.signs, self.env, self.nodes = home, signs, env, {}
        self._network, self._mounts, self._inside = network, mounts, inside

    def start(self, words, **options):
        command = ["nsenter", f"--net=/proc/{self._network}/ns/net", *map(str, words)]
        return subprocess.Popen(command, **{"env": self.env, "stdin": subprocess.DEVNULL, "text": True} | options)

    def add_node(self, name, *words):
        ray = [Path(sys.executable).with_name("ray"), "start", "--block", "--disable-usage-stats", *words]
        sizes = ["--num-cpus=1", f"--memory={4 << 30}", f"--object-store-memory={100 << 20}"]
        log = self.signs / f"{name}.log"
        with log.open("w") as output:
            self.nodes[name] = node = self.start(
                [*ray, *sizes, "--node-ip-address=127.0.0.1"],
                env=self.env | {"NODE": name, "SIGNS": str(self.signs)},
                stdout=output,
                stderr=output,
                cwd=self.signs,
            )
        until(lambda: "Ray runtime started" in log.read_text() or node.poll() is not None, 300)
        assert node.poll() is None, log.read_text()

    def kill_node(self, name):
        """As a power cut would: all its processes at once. Its boxes have to end by themselves."""
        node = self.nodes.pop(name)
        doomed = family(node.pid)
        for how in (signal.SIGSTOP, signal.SIGKILL):
            for pid in doomed:
                with suppress(ProcessLookupError):
                    os.kill(pid, how)
        node.wait()

    def driver(self, *words, address=HEAD, env=None):
        inside = ["nsenter", f"--target={self._mounts}", "--mount", "env", f"--chdir={self._inside}"]
        command = [*inside, DESKWORK, "run", *words, "--ray", address, "--json"]
        return self.start(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=self.env | (env or {}))

    def run(self, *words, status=0, **options):
        with self.driver(*words, **options) as driver:
            output, said = driver.communicate()
        assert driver.returncode == status, said
        own = re.sub(r".*network_util.*\n", "", said)  # Ray's remark that this namespace has no route out.
        return json.loads(output) if output else None, own


@pytest.fixture(scope="module")
def cluster(engine, tmp_path_factory):
    root = tmp_path_factory.mktemp("ray")
    with (
        release_with_a_new_image(engine, root / "release") as release,
        namespace("net", "ip link set lo up") as network,
        small_disk(root / "driver", "64m") as (mounts, home),
        tempfile.TemporaryDirectory(dir="/tmp") as short,  # For Ray's sockets.
    ):
        devices = Path(f"/proc/{network}/net/dev").read_text()
        routes = Path(f"/proc/{network}/net/route").read_text().splitlines()[1:]
        assert ("lo:" in devices, "eth" in devices, routes) == (True, False, [])
        env = {name: os.environ[name] for name in ("PATH", "HOME")} | release
        env |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
        env |= {
            "RAY_TMPDIR": short,
            "TMPDIR": short,
            "PYTHONUNBUFFERED": "1",
            "OLLAMA_BASE_URL": "http://127.0.0.1:8123",
        }
        made = Cluster(network, mounts, home, root / "driver", root, env)
        try:
            made.add_node("first", "--head", "--port=6379", "--include-dashboard=false")
            made.add_node("second", f"--address={HEAD}", "--min-worker-port=21000", "--max-worker-port=21999")
            yield made
        finally:
            for name in list(made.nodes):
                made.kill_node(name)
            own = os.readlink(f"/proc/{network}/ns/net")
            for pid in processes().keys() - {network}:  # Only what this fixture started is in its namespace.
                with suppress(OSError):
                    if (
                        os.readlink(f"/proc/{pid}/ns/net") == own
                        and "conmon" not in Path(f"/proc/{pid}/comm").read_text()
                    ):
                        os.kill(pid, signal.SIGKILL)


@pytest.mark.full
@pytest.mark.timeout(1200)
def test_a_node_is_killed_mid_run_and_every_attempt_is_recorded_once(engine, cluster):
    home, signs = cluster.home, cluster.signs
    files = {"own/__init__.py": OWN, "own/word.txt": "hello", "bot.sh": BOT, "template/.memory": "hello"}
    transfer.unpack({name: (text.encode(), 0o755) for name, text in files.items()}, home)
    (signs / "hang").touch()
    words = ["own", "--agent", "cmd:./bot.sh", "--agent-template", "template", "--runs", 4, "--out", "out"]
    with cluster.driver(*words, "--jobs", 5) as driver:
        try:
            box = until(lambda: (signs / "hung").exists() and (signs / "hung").read_text().strip(), 400)
            early = until(lambda: {each: each.read_bytes() for each in home.glob("out/attempts/**/attempt.json")}, 200)
            assert driver.poll() is None
            assert not list((signs / "driver").iterdir())
            cluster.kill_node("second")
            output, said = driver.communicate()
        finally:
            driver.kill()
    assert driver.returncode == 0, said
    report = json.loads(output)
    found = [(each["repeat"], each["success"], each["answer"]) for each in report["attempts"]]
    assert found == [(repeat, True, "first") for repeat in (1, 2, 3, 4)]
    assert re.findall(r"\[(\d)/4\]", said) == ["1", "2", "3", "4"]
    for line in ("--jobs 5 is lowered to 4", "is building the box image", "own/word was lost with its worker"):
        assert line in said
    assert all(path.read_bytes() == content for path, content in early.items())
    assert len(list(home.glob("out/**/scorecards/*"))) == len(list(home.glob("out/**/transcript.jsonl"))) == 4
    built = images.find(engine, report["run"]["image"])
    assert {each["image_id"] for each in report["attempts"]} == {built.id} != {images.ensure(engine).id}
    until(lambda: not box_exists(engine, box))
    assert cluster.run(*words, "--resume")[0]["attempts"] == report["attempts"]


@pytest.mark.full
def test_an_office_task_a_python_agent_and_a_recording_travel(cluster):
    shutil.copy(TESTS / "support/note_task.py", cluster.home)
    (cluster.home / "bot.py").write_text(
        "def work(prompt, desk):\n    return desk.act('shell', command='curl -s http://old.example/').text"
    )
    page = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nrecorded"
    (cluster.home / "web.warc").write_text(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://old.example/\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(page)}\r\n\r\n{page}\r\n\r\n",
        newline="",
    )
    words = ["note_task.py", "--agent", "python:bot:work", "--routes", "shell", "--web", "web.warc"]
    (result,) = cluster.run(*words, "--out", "office")[0]["attempts"]
    assert (result["success"], result["answer"]) == (True, "recorded")
    assert list(cluster.home.glob("office/attempts/own/note/1/evidence/readings/*.json"))


@pytest.mark.full
def test_a_node_gets_the_real_command_line_and_the_run_folder_no_key(cluster):
    agent = "cmd:sh -c 'echo ${#1} ${#2} $1 $2' --password opensesame drivers-own-1"
    report, _ = cluster.run("T5", "--agent", agent, "--out", "keys", env={"MY_TOKEN": "drivers-own-1"})
    assert report["attempts"][0]["answer"] == "10 13 REDACTED REDACTED"
    assert not re.search("opensesame|drivers-own", (cluster.home / "keys/run.json").read_text())


@pytest.mark.full
def test_the_built_in_agent_the_judge_and_the_live_web_use_the_nodes_environment(cluster):
    (cluster.home / "judged.py").write_text(JUDGED)
    with cluster.start([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, cwd=TESTS) as server:
        try:
            assert server.stdout.readline() == "ready\n"
            words = ["judged.py", "--agent", "model:ollama:agent", "--judge", "ollama:judge", "--routes", "shell"]
            live = ["--web", "live", "--allow-host", "127.0.0.1:8123", "--out", "model"]
            report, _ = cluster.run(*words, *live, env={"OLLAMA_BASE_URL": ""})
        finally:
            server.kill()
    (result,) = report["attempts"]
    assert (result["success"], result["answer"], result["model_calls"]) == (True, "Good day", 2)
    evidence = cluster.home / "model/attempts/own/polite/1/evidence"
    assert b"live page" in gzip.decompress((evidence / "web.warc.gz").read_bytes())
    assert "It does." in (evidence / "judge.json").read_text()


@pytest.mark.full
def test_a_users_image_is_used_and_held_to_one_build(engine, cluster, tmp_path):
    name, builds = f"localhost/own-application-test:{secrets.token_hex(6)}", []

    def build(edition):
        (tmp_path / "Containerfile").write_text(f"ARG BOX\nFROM $BOX\nENV EDITION={edition}\n")
        said = subprocess.check_output([DESKWORK, "image", tmp_path, "--tag", name, "--json"], env=cluster.env)
        builds.append(json.loads(said)["id"])

    words = ["T5", "--agent", "cmd:deskwork act shell 'command=echo $EDITION'", "--image", name, "--out", "image"]
    try:
        build("first")
        (result,) = cluster.run(*words)[0]["attempts"]
        assert (result["answer"], result["image_id"]) == ("first", builds[0])
        build("second")
        assert f"the run's is {builds[0][:12]}" in cluster.run(*words, "--runs", 2, "--resume", status=2)[1]
    finally:
        engine.attempt("rmi", "--no-prune", *builds)


@pytest.mark.full
def test_what_a_node_lacks_is_refused_in_one_line(cluster):
    other = shutil.copytree(cluster.signs / "release", cluster.signs / "other")
    (other / "deskwork/errors.py").write_text((other / "deskwork/errors.py").read_text() + "\n")
    for words, options, cause in [
        (["--agent", "cmd:no-such-program"], {}, "no-such-program is not found"),
        (["--agent", "idle", "--judge", "anthropic:x"], {"env": {"ANTHROPIC_API_KEY": "x"}}, "needs ANTHROPIC_API_KEY"),
        (["--agent", "idle"], {"env": {"PYTHONPATH": str(other)}}, "has another deskwork"),
        (["--agent", "idle"], {"address": "127.0.0.1:9"}, "no Ray cluster answers"),
    ]:
        (line,) = cluster.run("T5", *words, status=2, **options)[1].splitlines()
        assert cause in line
    assert not (cluster.home / "runs").exists()


def test_a_parcel_keeps_links_targets_empty_folders_and_programs_and_stays_in_its_folder(tmp_path):
    (tmp_path / "from/empty").mkdir(parents=True)
    (tmp_path / "program").write_text("x")
    (tmp_path / "program").chmod(0o755)
    for name, target in {"link": "../program", "loop": ".", "dangling": "nothing"}.items():
        (tmp_path / "from" / name).symlink_to(target)
    transfer.unpack(transfer.pack(dict(transfer.listed(tmp_path / "from", "to"))), tmp_path)
    assert {path.name: path.is_file() for path in (tmp_path / "to").iterdir()} == {"empty": False, "link": True}
    assert os.access(tmp_path / "to/link", os.X_OK)
    for name in ("../escaped", str(tmp_path / "escaped")):
        with pytest.raises(HarnessError, match="outside its folder"):
            transfer.unpack({name: (b"", 0o644)}, tmp_path / "to")
