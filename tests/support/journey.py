"""A real run of the built-in agent against a scripted model, whose work grows and then breaks."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from support import providers
from support.cli import deskwork
from support.protocols import Say

TASK = "own/note-to-a-friend"


def _thinking(text, tool, /, **arguments):
    return Say([(tool, arguments)], text)


def _follow_link(asked):
    link = re.findall(r"\[(e\d+)\] link", asked.text)[-1]
    return _thinking("That link should say who it is for.", "page_click", id=link)


def make(folder):
    """Three repeats: the real attempt, which fails, a copy of it, and one with no score. Returns the run's folder.

    A snapshot is taken before each wait, so the work is seen after steps 1 and 3.
    """
    shutil.copy(Path(__file__).with_name("note_to_a_friend.py"), task := folder / "note.py")
    with pytest.MonkeyPatch.context() as patch, contextmanager(providers.provider.__wrapped__)(patch) as provider:
        provider.script = [
            _thinking("I will greet her first.", "type", text="Dear Ada"),
            providers.call("wait", seconds=0.1),
            _thinking("Her name may be <b>wrong</b>.", "key", keys="BackSpace BackSpace BackSpace"),
            providers.call("wait", seconds=0.1),
            providers.call("navigate", url="https://who.example/"),
            providers.call("read_page"),
            _follow_link,
            _thinking("Nothing is left to do.", "finish", answer="done"),
        ]
        words = ["--agent", "model:openai:big", "--price", "2,10", "--observe", "tree"]
        deskwork("run", task, *words, "--out", run := folder / "run")
    deskwork("report", run, "--progress", "--html", folder / "drawn.html")
    (first,) = run.glob("attempts/**/attempt.json")
    for repeat, changes in {2: {}, 3: {"status": "harness_error", "cause": "the provider stayed down"}}.items():
        copy = shutil.copytree(first.parent, first.parent.with_name(str(repeat)))
        (copy / "attempt.json").write_text(json.dumps(json.loads(first.read_text()) | changes | {"repeat": repeat}))
    info = json.loads((run / "run.json").read_text())
    (run / "run.json").write_text(json.dumps(info | {"options": info["options"] | {"runs": 3}}))
    return run
