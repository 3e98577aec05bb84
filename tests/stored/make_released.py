"""Store what a released deskwork writes, in `released` beside this file. Never remake it: later releases must open it.

RELEASED_SOURCE=PATH/src pytest tests/stored/make_released.py
"""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from PIL import Image
from support.cli import run
from support.model_server import model_server  # noqa: F401
from support.providers import call, provider  # noqa: F401
from support.serving import fetch, serving
from support.wikipedia import wikipedia

STORED = Path(__file__).resolve().with_name("released")
SCREEN_SIZE = (160, 100)


@pytest.fixture(autouse=True)
def released(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", os.environ["RELEASED_SOURCE"])
    monkeypatch.chdir(tmp_path)


def keep(made, name):
    """As it was written, but for the pictures of the screen, which are made small."""
    for path in Path(made).rglob("screens/*"):
        Image.open(path).resize(SCREEN_SIZE).save(path)
    for path in filter(Path.is_file, Path(made).rglob("*")):
        assert not re.search(rb"/tmp/|/root|/work", path.read_bytes()), f"{path} names a folder of this machine"
    shutil.copytree(made, STORED / name)


@pytest.mark.usefixtures("model_server")
def test_run():
    tasks = ["desktop/timezone", "desktop/submit-form", "office/letter/2"]
    assert run("run", *tasks, "--agent", "reference", "--judge", "ollama:judge")["metrics"]["sr"] == 1
    keep("run", "run")


def test_skills(request):
    request.getfixturevalue("provider").script = [
        call("shell", command="find /usr/share/zoneinfo/[A-Z]* -name Tokyo"),
        call("shell", command="sudo ln -sf /usr/share/zoneinfo/Asia/Tokyo /etc/localtime"),
        call("finish", approach="Find the zone's file, and link it."),
    ]
    assert run("run", "T1", "--agent", "model:openai:big", "--keep-skills", "--routes", "shell")["metrics"]["sr"] == 1
    keep("run", "model-run")


def test_web_archive(tmp_path):
    with wikipedia(tmp_path) as origins:
        env = origins.env | {"PYTHONPATH": os.pathsep.join([os.environ["PYTHONPATH"], origins.env["PYTHONPATH"]])}
        assert run("run", "live/T7", "--agent", "reference", *origins.live, env=env)["metrics"]["sr"] == 1
    keep("run", "live-run")


def test_serve_log():
    with serving("desktop/T8", "--seed", 3, "--out", "served") as served:
        pattern = r"for (.+) with the form at (\S+) .* is (\S+) and .* is (\S+)\. .* is (.+), .* is (\w+), .* (\d) pl"
        name, url, *rest = re.search(pattern, served["prompt"]).groups()
        form = dict(zip(("name", "email", "phone", "course", "level", "places"), (name, *rest), strict=True))
        fetch(url)
        code = re.search(rb"code is (?:<\w+>)?(\w+)", fetch(url, urlencode(form)).body)[1]
    Path("served/answer.txt").write_bytes(code)
    shutil.rmtree("served/inputs")
    keep("served", "served")
