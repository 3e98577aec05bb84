"""Whatever an agent does once it has begun, its attempt has a score."""

import json
import os
import socket
import subprocess
import threading
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import DESKWORK, attempt, deskwork, in_box, run, script, until
from support.desk import hands

from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.client import Desk
from deskwork.tools import listener
from deskwork.tools.catalogue import TOOLS
from deskwork.tools.endpoint import endpoint
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

SOLVE = "mkdir Documents/reports"


def test_a_tool_that_raises_is_a_refusal_and_the_guests_files_are_not_needed(tmp_path):
    agent = script(
        "deskwork act download 'url=//['; deskwork act shell command='sudo rm -rf /run/deskwork'; "
        f"deskwork act read_screen; deskwork act shell command='{SOLVE}'"
    )
    result = attempt(tmp_path, "T5", agent)
    assert (result["status"], result["success"]) == ("finished", True)
    (transcript,) = tmp_path.glob("attempts/**/transcript.jsonl")
    assert [json.loads(line)["ok"] for line in transcript.read_text().splitlines()] == [False, True, True, True]


@pytest.mark.full
@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("sudo rm /usr/bin/find", "it needs find, which has been removed"),
        ("sudo ln -s /usr/bin/true /usr/local/bin/find", "it needs find"),
        ("sudo rm /usr/bin/bash", "could not look"),
        ("sudo rm -rf /usr/lib", "could not look"),
        ("sudo prlimit --pid 1 --nofile=3:3", "could not look"),
        ("sudo prlimit --pid 1 --as=1:1", "could not look"),
    ],
)
def test_a_probe_that_cannot_look_fails_its_checks_for_good(tmp_path, damage, reason):
    result = attempt(tmp_path, "T5", in_box(f"{SOLVE}; {damage}"))
    assert result["success"] is False
    assert reason in result["checkpoints"][0]["checks"][0]["reason"]
    (again,) = json.loads(deskwork("regrade", tmp_path, "--json").stdout)["attempts"]
    assert again["checkpoints"] == result["checkpoints"]


@pytest.mark.full
def test_a_box_that_is_brought_down_from_within_is_scored_and_not_made_again(tmp_path):
    agent = script(
        "deskwork act shell command='sudo prlimit --pid 1 --cpu=0:0'; while deskwork act screenshot; do :; done"
    )
    result = attempt(tmp_path, "T5", agent)
    assert (result["status"], result["success"]) == ("agent_error", False)
    assert "the box has stopped" in result["cause"]
    report = run(tmp_path, "T5", "--agent", agent, "--resume")
    assert (report["attempts"], report["abandoned"]) == ([result], 0)


@pytest.mark.full
def test_a_pipe_in_place_of_a_file_hangs_no_tool(engine, tmp_path):
    with hands(engine, tmp_path) as do:
        do.sh(
            "mkfifo pipe.pdf; for each in /usr/share/applications/*.desktop; do break; done; "
            "sudo rm $each; sudo mkfifo $each"
        )
        for tool, arguments in [("launch", {"app": "nothing"}), ("navigate", {"url": "file:///home/user/pipe.pdf"})]:
            do.desk.act(tool, **arguments)
            assert do.sh("echo alive") == "alive"


@pytest.mark.full
def test_a_site_that_a_request_breaks_is_named_and_the_attempt_is_scored(tmp_path):
    (tmp_path / "task.py").write_text("""
from deskwork.authoring import Task, check, checkpoint, expect, family
from deskwork.tasks.site import Response

class Pages:
    host = "pages.test"

    def respond(self, request):
        return Response(b"%d" % int(request.url.rpartition("/")[2] or 0))

@check("It is answered", "content", "exact")
def answered(evidence):
    return expect(evidence.answer == "7", "7", evidence.answer)

@family("own/pages")
def pages(world):
    return Task(prompt="Say 7.", sites=[Pages()], rubric=[checkpoint("Answer", answered)], solution=lambda do: "7")
""")
    result = attempt(tmp_path / "out", tmp_path / "task.py", in_box("curl -s pages.test/seven", "6"))
    assert (result["status"], result["success"]) == ("finished", False)
    assert "serving http://pages.test/seven broke: ValueError" in result["cause"]


class BrokenBox:
    screen = DEFAULT_SCREEN

    def call(self, function, **arguments):
        raise RuntimeError(f"\ud83d\0{function}")


TEXT = st.text(st.characters() | st.sampled_from("\0\ud83d\udc00\n\u2028"), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**4000) | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
NAMES = sorted({name for each in TOOLS.values() for name in each.describe()["schema"]["properties"]})


@given(
    tool=st.sampled_from(sorted(TOOLS)) | TEXT,
    arguments=st.dictionaries(st.sampled_from(NAMES) | TEXT, VALUES, max_size=2) | VALUES,
)
def test_any_call_is_answered_and_can_be_read_back(tmp_path_factory, tool, arguments):
    transcript = Transcript(tmp_path_factory.mktemp("attempt"))
    session = Session(BrokenBox(), ("shell", "screen", "browser"), 10, transcript, lambda action: None)
    reply = session.handle({"tool": tool, "arguments": arguments})
    assert (session.fault, session.status in (None, "finished")) == (None, True)
    (action,) = transcript
    assert (action.ok, action.result) == (reply["ok"], reply["text"])


def test_idle_connections_take_few_of_the_harnesss_files_and_the_next_is_served(monkeypatch):
    monkeypatch.setattr(listener, "MOST_CONNECTIONS", 4)
    with endpoint(lambda message: {"tools": []}) as address:
        monkeypatch.setenv("DESKWORK_ATTEMPT", address)
        before, replies = set(threading.enumerate()), []
        with ExitStack() as idle:
            for _ in range(40):
                idle.enter_context(socket.socket(socket.AF_UNIX)).connect(address)
            until(lambda: len(set(threading.enumerate()) - before) >= 4)
            asking = threading.Thread(target=lambda: replies.append(Desk.connect().tools()))
            asking.start()
            asking.join(0.2)
            assert len(set(threading.enumerate()) - before - {asking}) == 4
        asking.join()
    assert replies == [[]]


ANSWERS = {
    "It is 12. \ud83d": "It is 12. \ufffd",
    "It is\0 12.\0": "It is 12.",
    "\U0001f600 \\ud83d": "\U0001f600 \\ud83d",
}


@pytest.mark.parametrize(("given_answer", "kept"), ANSWERS.items(), ids=["half", "nul", "whole"])
def test_an_answer_over_mcp_keeps_all_that_can_be_read(tmp_path, given_answer, kept):
    session = Session(BrokenBox(), ("shell",), 10, Transcript(tmp_path), lambda action: None)
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "finish", "arguments": {"answer": given_answer}}},
    ]
    with endpoint(session.handle) as address:
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen([DESKWORK, "mcp"], env=os.environ | {"DESKWORK_ATTEMPT": address}, **options) as server:
            for message in messages:
                print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin)
                if "id" in message:
                    assert "result" in json.loads(server.stdout.readline())
    assert session.answer == kept


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        (r"return 'It is\0 12. \ud83d'", "It is 12. \ufffd"),
        pytest.param(
            r"import os; os.write(1, b'It is\0 12. \xf0\x9f'); os._exit(0)", "It is 12. \ufffd", marks=pytest.mark.full
        ),
        pytest.param(
            r"import os; os.system(b'deskwork finish It is 12. \xf0')", "It is 12. \ufffd", marks=pytest.mark.full
        ),
    ],
)
def test_an_answer_with_a_nul_or_half_an_emoji_is_kept(tmp_path, ending, kept):
    (tmp_path / "bot.py").write_text(f"def solve(prompt, desk):\n    {ending}\n")
    result = attempt(tmp_path / "out", "T5", "python:bot:solve", cwd=tmp_path)
    assert (result["status"], result["answer"]) == ("finished", kept)


@pytest.mark.full
@pytest.mark.parametrize("megabytes", [2, 9])
def test_an_answer_that_is_too_long_is_not_dropped_in_silence(tmp_path, megabytes):
    (tmp_path / "bot.py").write_text(f"def solve(prompt, desk):\n    return 'x' * ({megabytes} << 20)\n")
    result = attempt(tmp_path / "out", "T5", "python:bot:solve", cwd=tmp_path)
    assert (result["status"], result["success"]) == ("agent_error", False)
    assert "its answer was refused" in result["cause"]
