"""The box's isolation, whose things deskwork touches, and the other engines."""

import io
import json
import secrets
import socket
import struct
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import attempt, box_exists, deskwork, run, script, until

from deskwork.box import images, ownership
from deskwork.box.channel import BoxGone, Channel
from deskwork.box.container import MEMORY_MB, PROCESSES, Box
from deskwork.box.guest import frames
from deskwork.errors import HarnessError


def sh(box, command):
    return box.call("guest.shell.run", command=command, seconds=120, limit=10_000)


def test_a_box_is_limited_and_shares_nothing(engine, monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Oslo")
    monkeypatch.setenv("HTTPS_PROXY", "http://secret.invalid")
    with Box(engine) as box:
        environment = sh(box, "env")["output"]
        (details,) = json.loads(engine.output("container", "inspect", box.name))
        assert sh(box, f"python3 -c 'b\"x\" * ({MEMORY_MB + 200} << 20)'")["status"] in (137, -9)
        assert sh(box, "echo alive")["output"] == "alive\n"
    assert "Oslo" not in environment
    assert "secret.invalid" not in environment + str(details)
    limits = details["HostConfig"]
    assert (limits["NetworkMode"], limits["Memory"], limits["PidsLimit"]) == ("none", MEMORY_MB << 20, PROCESSES)
    assert not any([details["Mounts"], limits["PortBindings"], limits["Privileged"]])
    assert not box_exists(engine, box.name)


def test_the_images_cache_of_fonts_is_up_to_date(engine):
    with Box(engine) as box:
        listed = sh(box, "fc-list | grep -c Carlito; ls ~/.cache/fontconfig 2>/dev/null")["output"]
    assert listed == "4\n", "each box spends a third of a second on a cache of its own"


def test_nothing_leaks_from_one_box_to_the_next(engine):
    for _ in range(2):
        with Box(engine) as box:
            assert sh(box, "ls mark /mark; touch mark; sudo touch /mark")["output"].count("No such file") == 2


@pytest.fixture
def made(engine):
    """Makes stopped containers, and removes them afterwards."""
    ids = []

    def create(name, *options):
        ids.append(engine.output("create", "--name", name, *options, images.ensure(engine).id, "true").strip())
        return name

    yield create
    for each in ids:  # Podman removes none of a list if one has gone.
        engine.attempt("rm", "--force", each)


def test_clean_removes_what_a_power_cut_left_and_nothing_else(engine, made):
    left, lookalike, copy, starting = (f"deskwork-{secrets.token_hex(8)}" for _ in range(4))
    dead = ["--label", f"{ownership.BOX}={left}", "--label", f"{ownership.HARNESS}={socket.gethostname()}/old-boot/1"]
    made(left, *dead)
    others = [made(lookalike), made(copy, *dead), made(starting, *ownership.labels(starting))]
    assert left in ownership.remove_abandoned_boxes(engine)
    assert not box_exists(engine, left)
    ownership.remove_box(engine, lookalike)
    assert all(box_exists(engine, name) for name in others)


def test_only_our_own_old_images_are_removed_and_a_strangers_is_never_used(engine, tmp_path):
    old, stranger = (f"{images.REPOSITORY}:{secrets.token_hex(8)}" for _ in range(2))
    subprocess.run(["tar", "-cf", tmp_path / "empty.tar", "-T", "/dev/null"], check=True)
    for tag in (old, stranger):  # The stranger's carries our label, as an image built from ours would.
        change = ["--change", f"LABEL {images.LABEL}={old}", "--change", f"ENV NAME={tag}"]
        engine.output("import", *change, str(tmp_path / "empty.tar"), tag)
    try:
        with pytest.raises(HarnessError, match="not made by deskwork"):
            images.find(engine, stranger)
        assert old in json.loads(deskwork("clean", "--json").stdout)["images"]
        assert engine.attempt("image", "inspect", stranger).returncode == 0
        assert images.find(engine, images.current_tag())
    finally:
        engine.attempt("rmi", old, stranger)


def test_doctor(tmp_path):
    assert [each["state"] for each in json.loads(deskwork("doctor", "--json").stdout)][:3] == ["ok"] * 3
    bare = {"PATH": str(tmp_path), "DOCKER_HOST": ""}
    assert "mend: make setup" in deskwork("doctor", status=1, env=bare).stdout
    assert "no container engine" in deskwork("run", "T1", "--agent", "idle", status=1, env=bare, cwd=tmp_path).stderr


@pytest.fixture
def docker_host(engine, tmp_path_factory):
    address = tmp_path_factory.mktemp("api") / "socket"
    with subprocess.Popen([*engine.command, "system", "service", "--time", "0", f"unix://{address}"]) as service:
        until(address.exists)
        yield f"unix://{address}"
        service.terminate()


def test_through_the_docker_client(engine, docker_host, tmp_path):
    report = run(tmp_path / "tools", "T1", "T8", "--agent", "reference", "--docker-host", docker_host)
    assert (report["run"]["engine"], report["metrics"]["sr"]) == ("docker", 1)
    agent = script("docker exec $DESKWORK_BOX mkdir Documents/reports; echo $DESKWORK_BOX")
    confined = attempt(tmp_path / "confined", "T5", agent, env={"DOCKER_HOST": docker_host})
    assert (confined["success"], confined["steps"]) == (False, 0)
    result = attempt(tmp_path / "direct", "T5", agent, "--docker-host", docker_host, "--unconfined")
    assert (result["success"], result["steps"]) == (True, None)
    assert not box_exists(engine, result["answer"])


def test_a_file_that_podman_copies_in_is_noticed_and_one_that_sudo_makes_is_not(engine, tmp_path):
    (tmp_path / "note").write_text("Copied in.")
    with Box(engine) as box:
        box.watch_entries()
        sh(box, "sudo touch made-by-a-tool")
        assert not box.entered_directly()
        engine.output("cp", str(tmp_path / "note"), f"{box.name}:/home/user/Documents/")
        assert box.entered_directly()


def test_a_box_behind_the_docker_client_ends_with_a_killed_harness(engine, docker_host):
    code = f"""
from deskwork.box.container import Box, Engine
box = Box(Engine.find({docker_host!r}))
box.call("guest.tunnel.listen")
print(box.name, flush=True)
input()"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as harness:
        name = harness.stdout.readline().decode().strip()
        assert box_exists(engine, name)
        harness.kill()
    until(lambda: not box_exists(engine, name))


def test_an_engine_that_does_not_answer_is_named(tmp_path):
    words = "run", "T1", "--agent", "idle", "--docker-host", f"unix://{tmp_path}/nothing"
    assert "docker does not work" in deskwork(*words, status=1, cwd=tmp_path).stderr


@pytest.mark.full
def test_under_gvisor(tmp_path):
    assert run(tmp_path / "a", "T1", "T6", "T8", "--agent", "reference", "--runtime", "runsc")["metrics"]["sr"] == 1
    command = "sudo dmesg | head -1; ls -d /etc; echo in | sudo cat; sudo -u nobody whoami; sudo false"
    answer = attempt(tmp_path / "b", "T5", script(f"deskwork act shell 'command={command}'"), "--runtime", "runsc")[
        "answer"
    ]
    assert "gVisor" in answer
    assert answer.endswith("/etc\nin\nnobody\n[exit status 1]")
    agent = script("deskwork act launch app=files; deskwork act key keys=F4; deskwork act read_screen")
    without_shell = attempt(tmp_path / "c", "T5", agent, "--runtime", "runsc", "--routes", "screen")
    assert "Failed to execute child process" in without_shell["answer"]


@given(st.dictionaries(st.text(), st.integers() | st.text()), st.binary())
def test_frames_round_trip(header, blob):
    stream = io.BytesIO()
    frames.write(stream, header, blob)
    stream.seek(0)
    assert frames.read(stream) == (header, blob)


@given(
    st.binary()
    | st.sampled_from([b"[]", b"{}", b'{"id": []}', b'{"stream": "x"}']).map(
        lambda b: struct.pack(">II", len(b), 0) + b
    )
)
def test_whatever_a_box_sends_ends_in_a_clear_fault(noise):
    with pytest.raises(BoxGone):
        Channel(io.BytesIO(noise), io.BytesIO()).call("guest.anything", {}, 60)
