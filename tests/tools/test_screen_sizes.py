"""`--screen`: the desktop, the tools and the stored run all have the size that was asked for."""

import json
import re

import pytest
from PIL import Image
from support.cli import deskwork, refusal, run
from support.desk import hands

from deskwork.box.screens import LARGEST, SMALLEST, parse_screen
from deskwork.gym import DeskEnv


@pytest.mark.parametrize("typed", ["1366x768", "1366X768", "1366×768", " 1366 x 768 ", "1366*768", (1366, 768)])
def test_a_size_as_people_write_it(typed):
    assert parse_screen(typed) == (1366, 768)


@pytest.mark.parametrize("typed", ["1023x768", "2560x1441", "1080p", ""])
def test_any_other_size_is_refused(typed, tmp_path):
    said = refusal("run", "desktop/timezone", "--agent", "idle", "--screen", typed, "--out", tmp_path / "run")
    assert "from 1024x768 to 2560x1440" in said


@pytest.mark.parametrize("size", [SMALLEST, (1367, 777), LARGEST], ids=str)
def test_the_tools_reach_the_whole_screen_and_no_further(engine, tmp_path, size):
    width, height = size
    with hands(engine, tmp_path, screen=size) as do:
        with Image.open(do.desk.act("screenshot").image) as screen:
            assert screen.size == size
            assert screen.getpixel((width - 1, 0)) == screen.getpixel((0, height - 40)) == (0x35, 0x60, 0x7A)
            assert screen.getpixel((width - 1, height - 1)) == (0x20, 0x26, 0x2E), "the panel"
        tools = {tool["name"]: tool for tool in do.desk.tools()}
        assert f"{width} by {height} pixels" in tools["screenshot"]["description"]
        limits = re.findall(r'"exclusiveMaximum": (\d+)', json.dumps(tools["drag"]["schema"]))
        assert [int(limit) for limit in limits] == [*size, *size]
        do("click", x=width - 1, y=height - 1, count=0)
        assert f"{width - 1},{height - 1}" in do("pointer")
        assert f"off the screen, which is {width} by {height}" in do.refused("drag", to_x=5, to_y=height)
        with Image.open(do.desk.act("zoom", x=width - 200, y=height - 200, width=999, height=999).image) as part:
            assert part.size == (height, height)

        do("launch", app="calculator")
        x, y = map(int, re.findall(r"\d+", do("read_screen", search='menu "File"', wait=60).split(" at ")[1])[:2])
        do("drag", x=x + 100, y=y - 22, to_x=width - 250, to_y=height - 420)
        do("click", id=do.widget("toggle button", "7"))
        assert 'value="7' in do("read_screen")


def test_a_small_picture_of_a_large_screen_is_clicked_in_its_own_coordinates():
    with DeskEnv("desktop/timezone", screen="1920x1080", screenshot_width=960, observe="screenshot") as env:
        seen, info = env.reset(seed=0)
        assert seen["screenshot"].shape == (540, 960, 3)
        assert "960 by 540" in next(tool["description"] for tool in info["tools"] if tool["name"] == "screenshot")
        env.step({"tool": "click", "arguments": {"x": 950, "y": 500, "count": 0}})
        where = "python3 -c 'from Xlib.display import Display; print(Display().screen().root.query_pointer())'"
        said = env.step({"tool": "shell", "arguments": {"command": where}})[0]["result"]
        assert re.findall(r"root_[xy]': (\d+)", said) == ["1901", "1001"]


def test_a_run_keeps_its_size(tmp_path):
    words = ["desktop/rename-folder", "--agent", "reference"]
    assert run(tmp_path, *words, "--screen", "1600x900")["attempts"][0]["metrics"]["sr"] == 1
    assert json.loads((tmp_path / "run.json").read_text())["options"]["screen"] == "1600x900"
    assert "screen was 1600x900, and is now 1280x800" in refusal("run", *words, "--out", tmp_path, "--resume")
    deskwork("run", *words, "--out", tmp_path, "--resume", "--screen", "1600x900")


@pytest.mark.full
@pytest.mark.parametrize("size", [SMALLEST, LARGEST], ids=str)
def test_the_desktop_tasks_can_be_done_at_either_extreme(tmp_path, size):
    attempts = run(tmp_path, "desktop", "--agent", "reference", "--screen", size)["attempts"]
    assert attempts
    assert [each["task"] for each in attempts if each["metrics"]["sr"] != 1] == []
