"""Vendors' actions and pyautogui code in a real box, by each way in. The manual's examples are run as they stand."""

import json
import re
import shlex
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from anthropic.types import ToolUseBlock
from openai.types.responses.computer_action import Keypress
from PIL import Image
from support.cli import attempt, deskwork, refusal
from support.events import events, open_events

from deskwork import AttemptOver, Desk
from deskwork.box.channel import Refused
from deskwork.gym import DeskEnv
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

MANUAL = (Path(__file__).parents[2] / "docs/vendors.md").read_text()


def example(heading):
    return re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def session(box_hands, tmp_path):
    return Session(box_hands.session.box, ("screen",), 3, Transcript(tmp_path), lambda action: None)


@pytest.fixture
def desk(box_hands, session):
    open_events(box_hands)
    yield Desk(session.handle)
    assert not session.fault
    assert "held" not in box_hands("pointer")


CLICK, KEY = ["mousedown shift+2@320,400", "mouseup shift+2@320,400"], ["keydown ctrl+a", "keyup ctrl+a"]
SHIFTED = "with pyautogui.hold('shift'):\n    pyautogui.rightClick(320, 400)"


@pytest.mark.parametrize(
    "action",
    [
        [
            {"action": "right_click", "coordinate": [320, 400], "text": "shift"},
            {"action": "scroll", "scroll_direction": "up", "scroll_amount": 1},
            ToolUseBlock(type="tool_use", id="1", name="key", input={"text": "ctrl+a"}),
        ],
        [
            {"type": "click", "button": "right", "x": 320, "y": 400, "keys": ["SHIFT"]},
            {"type": "scroll", "x": 320, "y": 400, "scroll_x": 0, "scroll_y": -100},
            Keypress(type="keypress", keys=["CTRL", "A"]),
        ],
        [
            {"name": "key_down", "args": {"key": "Shift_L"}},
            {"name": "right_click", "args": {"x": 250, "y": 500}},
            {"name": "key_up", "args": {"key": "Shift_L"}},
            {"name": "scroll", "args": {"x": 250, "y": 500, "direction": "up", "magnitude_in_pixels": 100}},
            {"name": "hotkey", "args": {"keys": ["Control", "a"]}},
        ],
        f"{SHIFTED}\npyautogui.scroll(1); pyautogui.hotkey('ctrlleft', 'a')",
    ],
    ids=["anthropic", "openai", "google", "pyautogui"],
)
def test_each_vendors_way_gives_a_program_the_same_input_in_one_step(desk, session, box_hands, tmp_path, action):
    result = desk.pyautogui(action) if isinstance(action, str) else desk.computer(action)
    assert (result.ok, Image.open(result.image).size, session.steps) == (True, (1280, 800), 1), result.text
    got = [each for each in events(box_hands) if not each.endswith(("Shift", "Control"))]
    assert got == [*CLICK, "wheel -1@320,400", *KEY]
    (line,) = Transcript(tmp_path)
    assert (line.step, line.route, line.point, line.parts[-1].tool) == (1, "screen", (320, 400), "key")


def test_a_button_and_the_pointer_last_from_one_call_to_the_next(desk, box_hands):
    desk.pyautogui("pyautogui.mouseDown(300, 300)")
    desk.pyautogui("pyautogui.move(100, 50)")
    result = desk.computer([{"action": "left_mouse_up"}, {"action": "cursor_position"}], screenshot_width=640)
    assert (result.text.splitlines()[0], Image.open(result.image).size) == ("X=200,Y=175", (640, 400))
    assert events(box_hands, "mousedown|mouseup") == ["mousedown 0@300,300", "mouseup 0@400,350"]


@pytest.mark.parametrize(
    ("last", "cause"),
    [("pyautogui.press('entr')", "no key named 'entr'"), ("pyautogui.write('\\x07')", "U+0007"), ("exit()", "line 2")],
)
def test_nothing_is_done_of_what_is_refused(desk, box_hands, last, cause):
    result = desk.pyautogui(f"pyautogui.click(300, 300); pyautogui.keyDown('alt')\n{last}\nDONE")
    assert (result.ok, cause in result.text, events(box_hands)) == (False, True, [])
    assert Image.open(result.image).size == (1280, 800)
    assert desk.pyautogui("WAIT").ok, "the attempt goes on"


def test_keys_are_let_go_when_the_box_refuses_a_later_part(desk, session, monkeypatch):
    call = session.box.call

    def unresponsive(function, **arguments):
        if function == "guest.screen.click":
            raise Refused("the program in front is not responding")
        return call(function, **arguments)

    monkeypatch.setattr(session.box, "call", unresponsive)
    assert "Of 3 parts, 1 were done before this click" in desk.pyautogui(SHIFTED).text


def test_a_call_that_never_reaches_the_box_has_its_picture_too(session):
    desk, session.autosave = Desk(session.handle), Mock(take_news=Mock(side_effect=["It has crashed.", "", "", ""]))
    after_crash, malformed = desk.pyautogui("WAIT", screenshot_width=320), desk.computer(None)
    assert (after_crash.ok, "was not taken" in after_crash.text, malformed.ok) == (False, True, False)
    assert [Image.open(each.image).size for each in (after_crash, malformed)] == [(320, 200), (1280, 800)]


def test_done_is_no_step_and_is_allowed_after_the_last(session, tmp_path):
    desk = Desk(session.handle)
    assert Image.open(desk.computer({"action": "zoom", "region": [0, 0, 100, 100]}).image).size == (800, 800)
    assert [desk.computer({"type": "screenshot"}).ok for _ in range(2)] == [True, True]
    assert desk.pyautogui("DONE").ok
    assert (session.status, session.steps, session.answer) == ("finished", 3, "")
    with pytest.raises(AttemptOver):
        desk.pyautogui("FAIL")


def test_they_need_the_screen_route(box_hands, tmp_path):
    desk = Desk(Session(box_hands.session.box, ("browser",), 9, Transcript(tmp_path), lambda action: None).handle)
    for result in (desk.computer({"type": "screenshot"}), desk.pyautogui("DONE")):
        assert (result.ok, result.image, "screen route" in result.text) == (False, None, True)
    assert not {"computer", "pyautogui"} & {tool["name"] for tool in desk.tools()}


@pytest.mark.full
def test_the_clipboard_and_geminis_browser_functions(box_hands, session):
    desk = Desk(session.handle)
    box_hands.hand_in("/tmp/field.html", b"<textarea autofocus aria-label=Note></textarea>")
    box_hands("launch", app="calculator")
    assert desk.computer({"name": "navigate", "args": {"url": "file:///tmp/field.html"}}).ok
    box_hands.element("textbox", "Note")
    assert desk.pyautogui("pyperclip.copy('東京 <b>'); pyautogui.hotkey('ctrl', 'v')").ok
    assert "東京 <b>" in box_hands("read_page", search="東京", wait=30).partition("\n")[2]
    box_hands.sh("pkill galculator")


def test_the_manuals_python_agent_solves_a_task_and_its_report_shows_the_steps(tmp_path):
    (tmp_path / "bot.py").write_text(example("From Python"))
    done = attempt(tmp_path / "out", "desktop/calculator", "python:bot:solve", cwd=tmp_path)
    assert (done["success"], done["steps"], done["actions"]) == (True, 4, {"screen": 4})
    deskwork("report", tmp_path / "out", "--html", tmp_path / "report.html")
    assert "pyautogui.write" in (tmp_path / "report.html").read_text()
    deskwork("export", tmp_path / "out", "--format", "atif", "--out", tmp_path / "atif")
    steps = json.loads(next(tmp_path.glob("atif/**/trajectory.json")).read_text())["steps"]
    assert steps[2]["observation"]["results"][0]["content"][-1]["type"] == "image"


@pytest.mark.full
def test_the_manuals_shell_lines(tmp_path):
    opened = json.loads(deskwork("open", "desktop/calculator", "--out", tmp_path, "--json").stdout)
    env = {"DESKWORK_ATTEMPT": opened["attempt"]}
    *acts, end = (shlex.split(line, comments=True)[1:] for line in example("From a shell").splitlines())
    for words in acts:
        assert Image.open(deskwork(*words, env=env).stdout.splitlines()[-1]).size == (1280, 800)
    assert deskwork("act", "computer", "action=cursor_position", env=env).stdout.startswith("X=600,Y=300\n")
    assert "Nothing was done" in refusal("act", "pyautogui", "code=os.getcwd()", env=env)
    deskwork(*end, env=env)
    (done,) = json.loads(deskwork("report", tmp_path, "--json").stdout)["attempts"]
    assert (done["status"], done["steps"]) == ("finished", len(acts) + 2)


@pytest.mark.full
def test_the_manuals_mcp_calls(tmp_path):
    calls = "".join(f"        results.append({line})\n" for line in example("Over MCP").splitlines())
    (tmp_path / "bot.py").write_text(
        "import asyncio, json, sys\n"
        "from mcp import ClientSession, StdioServerParameters, stdio_client\n"
        "async def main(results):\n"
        "    server = StdioServerParameters(**json.load(open(sys.argv[1]))['mcpServers']['deskwork'])\n"
        "    async with stdio_client(server) as streams, ClientSession(*streams) as session:\n"
        "        await session.initialize()\n"
        "        assert {'computer', 'pyautogui'} <= {tool.name for tool in (await session.list_tools()).tools}\n"
        f"{calls}"
        "    print([each.content[-1].type for each in results])\n"
        "asyncio.run(main([]))\n"
    )
    done = attempt(tmp_path / "out", "T1", f"cmd:{shlex.quote(sys.executable)} bot.py {{mcp_config}}", cwd=tmp_path)
    assert (done["cause"], done["answer"], done["steps"]) == ("", str(["image"] * 3), 3)


def test_the_manuals_gymnasium_episode():
    exec(example("In Gymnasium"), names := {})
    assert (names["terminated"], names["info"]["status"]) == (True, "finished")


def test_gymnasium_takes_them_in_its_pictures_coordinates(tmp_path):
    with DeskEnv("T1", screenshot_width=320, observe="screenshot", out=tmp_path) as env:
        env.reset()
        for action in (
            {"action": "mouse_move", "coordinate": [100, 50]},
            ["pyautogui.move(1, 1)", {"type": "screenshot"}],
        ):
            seen, *_, info = env.step(action)
            assert (info["ok"], info["pictures"], seen["screenshot"].shape) == (True, [], (200, 320, 3))
        assert env.step("pyautogui.click(400, 9)")[0]["result"].startswith("line 1: 400,9 is off the screen")
        assert env.step({"tool": "pointer"})[0]["result"] == "The pointer is at 101,51."
        *_, terminated, _, info = env.step("FAIL")
    (done,) = json.loads(deskwork("report", info["folder"], "--json").stdout)["attempts"]
    assert (terminated, done["steps"], done["answer"]) == (True, 4, "FAIL")
