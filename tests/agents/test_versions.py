"""Which changes make an agent another version."""

import subprocess
from functools import partial
from pathlib import Path

import pytest

from deskwork.agents.versions.finding import version_of


def write(name, text="new"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=t", "-c", "user.email=t@t.example", *words], check=True, capture_output=True
    )


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bot.py", "import json\nfrom parts import prompts")
    write("parts/prompts.py", "from . import words")
    for name in ("parts/words.py", "prompt.txt", "home/settings.json", "home/auth.json", "run.log"):
        write(name, "old")


def difference(agent, change, template=None):
    before = version_of(agent, template, [])
    change()
    return before.difference(version_of(agent, template, []))


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("python:bot:solve", "bot.py"),
        ("python:bot:solve", "parts/words.py"),
        ("cmd:python bot.py", "parts/prompts.py"),
        ("cmd:cat --prompt=prompt.txt", "prompt.txt"),
    ],
)
def test_a_file_that_it_was_given_or_imports(agent, name):
    assert difference(agent, partial(write, name)) == f"{name} has changed"


def test_a_template_but_not_its_key_or_a_log():
    home = Path("home").resolve()
    assert not difference("cmd:cat run.log", lambda: [write("home/auth.json"), write("run.log")], home)
    assert difference("cmd:cat", partial(write, "home/memory/notes"), home) == "home has changed"


def test_git_sees_the_commit_and_what_is_uncommitted_but_not_what_a_run_leaves():
    git("init")
    git("add", "bot.py", "prompt.txt")
    git("commit", "-m", "first")
    write("runs/1/run.json"), write("runs/1/attempts/a/attempt.json"), write("result.json", "")
    agent, left = "python:bot:solve", ["runs/1/run.json", "runs/2/run.json", "result.json", "run.log", "notes.md"]
    assert not difference(agent, lambda: list(map(write, left)))
    first = version_of(agent, None, [])
    assert difference(agent, partial(write, "prompt.txt")) == "prompt.txt has changed"
    assert difference(agent, partial(write, "prompt.txt", "third")) == "prompt.txt has changed"
    assert difference(agent, partial(write, "home/settings.json")) == "home/settings.json has changed"
    assert (len(first.commit), first.changes != version_of(agent, None, []).changes) == (40, True)
    assert "git commit was" in difference(agent, partial(git, "commit", "-am", "second"))


CELL = """
SYSTEM, calls, seen = "Be brief.", 0, []
def ask(text, tries=1): return SYSTEM + text
def solve(prompt, desk):
    global calls
    calls += 1
    seen.append(prompt)
    return [ask(each) for each in {"a", "b"}]
"""


@pytest.mark.parametrize(
    ("old", "new"), [("brief", "thorough"), ("tries=1", "tries=2"), ("+ text", "* 2"), ('b"', 'c"')]
)
def test_a_function_is_known_by_its_code_and_the_values_that_it_reads(old, new):
    def version(source):
        exec(source, names := {"__name__": "notebook"})
        first = version_of(names["solve"], None, [])
        names["solve"]("a prompt", None)
        assert version_of(names["solve"], None, []) == first
        return first

    assert not version(CELL).difference(version(f"\n\n# Moved down.{CELL}"))
    assert "function" in version(CELL).difference(version(CELL.replace(old, new)))
