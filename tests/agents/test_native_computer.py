"""The built-in agent with its provider's own computer tool. Requests and replies are held to the SDKs' types."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from support import sdk_types
from support.cli import deskwork
from support.events import events, open_events
from support.providers import Say, call

from deskwork.agents.model import prompts
from deskwork.agents.model.settings import settle
from deskwork.errors import BadInput

FINISH = call("finish", answer="done")
TOOLSET, SINGLE, OLDER = "anthropic:claude-opus-5", "anthropic:claude-opus-4-6", "anthropic:claude-haiku-4-5"
GPT, GEMINI = "openai:gpt-5.5", "google:gemini-3-flash-preview"
NATIVE = {"native_computer": True, "observe": "screenshot", "screenshot_width": 640}
pytestmark = pytest.mark.filterwarnings("ignore:Model .* is deprecated")


def click(model, x, y):
    """At a point of a picture of 640 by 400 pixels."""
    if model == GPT:
        return Say([("computer_call", [{"type": "click", "button": "left", "x": x, "y": y}])])
    if model == GEMINI:
        return call("click", x=x * 1000 // 640, y=y * 1000 // 400, intent="Press it")
    return claude(model, "left_click", coordinate=[x, y])


def press(model, key):
    if model == GPT:
        return Say([("computer_call", [{"type": "keypress", "keys": [key.upper()]}, {"type": "screenshot"}])])
    return call("press_key", key=key) if model == GEMINI else claude(model, "key", text=key)


def claude(model, action, **fields):
    return call(f"computer.{action}", **fields) if model == TOOLSET else call("computer", action=action, **fields)


@pytest.fixture
def typed(provider, box_hands):
    provider.typed = True
    open_events(box_hands)
    return provider


@pytest.mark.parametrize(
    ("model", "declared", "result"),
    [
        (TOOLSET, '"type": "computer_toolset_20260801"', '"toolset_name": "computer"'),
        (SINGLE, '"type": "computer_20251124", "name": "computer", "display_width_px": 640', '"tool_result"'),
        (OLDER, '"type": "computer_20250124"', '"tool_result"'),
        (GPT, '{"type": "computer"}', '"computer_call_output"'),
        (GEMINI, '"environment": "ENVIRONMENT_DESKTOP"', '"functionResponse"'),
    ],
)
def test_the_tool_is_declared_its_calls_are_done_and_each_gets_the_screen(
    work, typed, box_hands, model, declared, result
):
    failing = press(model, "nokey") + click(model, 200, 200)
    done = work(click(model, 160, 200) + press(model, "q"), failing, FINISH, model=model, **NATIVE)
    first, second, last = typed.asked
    assert (done.session.answer, done.session.steps) == ("done", 2)
    x = 320 if model == GEMINI else 321
    assert events(box_hands, "mousedown|keydown") == [f"mousedown 0@{x},{x + 80}", "keydown q"]
    assert declared in json.dumps(first.body["tools"])
    assert ({"launch", "finish", "navigate"} <= first.tools.keys(), {"click", "key"} & first.tools.keys()) == (
        True,
        set(),
    )
    assert (result in json.dumps(second.messages), second.fresh, last.fresh) == (True, False, False)
    assert {each.size for each in last.pictures} == {(640, 400)}
    assert len(second.pictures) == (2 if model.startswith("anthropic") else 3)
    assert ("no key named" in last.news, prompts.NOT_RUN in last.news) == (True, True)
    assert [each.tool for each in done.actions] == ["screenshot", *["computer"] * 3, "finish"]
    if model.startswith("anthropic"):
        assert "text" not in [block["type"] for asked in (second, last) for block in asked.messages[-1]["content"]]
        assert ("computer-use" in first.headers.get("anthropic-beta", "")) == (model != TOOLSET)


def test_claudes_zoom_and_what_the_library_has_no_word_for(work, typed, box_hands):
    work(
        claude(TOOLSET, "zoom", region=[0, 0, 50, 50]) + claude(TOOLSET, "cursor_position"),
        FINISH,
        model=TOOLSET,
        **NATIVE,
    )
    assert [each.size for each in typed.asked[1].pictures] == [(640, 400), (400, 400), (640, 400)]
    assert "X=300,Y=250" in typed.asked[1].news
    work(
        Say([("computer_call", [{"type": "click", "button": "forward", "x": 200, "y": 200}])]),
        FINISH,
        model=GPT,
        **NATIVE,
    )
    assert events(box_hands, "mouseup") == ["mouseup 4@401,401"]


@pytest.mark.parametrize(
    ("model", "marks", "flaw"),
    [
        (GEMINI, {"safety_decision": {"decision": "require_confirmation", "explanation": "A banner."}}, "unconfirmed"),
        (GPT, {"pending_safety_checks": [{"id": "1", "code": "malicious_instructions"}]}, "unconfirmed"),
        (GPT, {"status": "incomplete"}, "cut short"),
    ],
)
def test_a_flagged_or_unfinished_action_is_not_done(work, typed, box_hands, model, marks, flaw):
    done = work(replace(click(model, 200, 200), marks=marks), FINISH, model=model, **NATIVE)
    assert (events(box_hands), done.session.answer) == ([], "done")
    assert prompts.FLAWS[flaw] in typed.asked[1].news


@pytest.mark.parametrize(
    ("model", "switches", "aim", "frame"),
    [
        ("google:gemini-2.5-flash", {}, (640, 400), "a grid of 0 to 999"),
        ("openai:google/gemini-2.5-pro", {}, (640, 400), "a grid of 0 to 999"),
        ("openai:qwen3-vl", {"coordinates": "grid"}, (640, 400), "a grid of 0 to 999"),
        ("google:gemini-2.5-flash", {"coordinates": "pixels"}, (625, 625), "1024 by 640 pixels"),
    ],
)
def test_gemini_points_on_its_grid_by_default(work, provider, box_hands, model, switches, aim, frame):
    done = work(call("click", x=500, y=500, count=0), call("pointer"), FINISH, model=model, **switches)
    assert done.chosen()[0].point == aim
    assert (frame in json.dumps(provider.asked[0].body), "at 500,500." in provider.asked[2].news) == (True, True)
    assert provider.asked[0].pictures[0].size == (1024, 640)


def test_each_of_two_models_reads_the_tree_in_its_own_coordinates(work, provider, box_hands):
    def hover(asked):
        _, x, y = asked.element("toggle button", "7")
        return call("click", x=int(x), y=int(y), count=0)

    box_hands("launch", app="calculator")
    script = [hover, call("delegate", plan="Point at 7."), hover, call("hand_back"), FINISH]
    done = work(*script, model="google:gemini-2.5-pro", step_model="openai:small", screenshot_width=500)
    box_hands.sh("pkill galculator; pidwait galculator; true")
    first, second = (each.point for each in done.actions if each.tool == "click")
    assert first == pytest.approx(second, abs=3)


@pytest.mark.parametrize(
    ("switches", "cause"),
    [
        ({"model": "openai:gpt-4o"}, "not known to have a computer tool"),
        ({"model": "openai-chat:gpt-5.5"}, "not known to have a computer tool"),
        ({"model": GPT, "observe": "tree"}, "needs the screen route"),
        ({"model": GPT, "coordinates": "grid"}, "does not go with"),
    ],
)
def test_a_tool_that_cannot_be_had_is_refused(work, switches, cause):
    with pytest.raises(BadInput, match=cause):
        work(FINISH, native_computer=True, **switches)


@pytest.mark.full
def test_the_manuals_command_solves_a_task_and_the_run_names_the_tool(provider, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/model-agent.md").read_text()
    _, _, _, *words = shlex.split(re.search("^deskwork run .*--native-computer.*", manual, re.MULTILINE)[0])
    typing = claude(TOOLSET, "type", text="1234*5678") + press(TOOLSET, "Return")
    provider.typed, provider.script = True, [call("launch", app="calculator"), typing, call("finish", answer="7006652")]
    shown = deskwork("run", "desktop/calculator", *words, "--out", tmp_path)
    (done,) = json.loads(deskwork("report", tmp_path, "--json").stdout)["attempts"]
    assert (done["success"], done["steps"], "--native-computer" in shown.stdout) == (True, 2, True)


def test_a_run_stores_how_its_models_point():
    def stored(model, **switches):
        return settle(model, None, **switches).coordinates

    assert [stored(GEMINI), stored(GEMINI, step_model=GPT), stored(GPT, coordinates=" Grid")] == [
        "grid",
        "mixed",
        "grid",
    ]
    assert [stored(GPT), stored(GEMINI, observe="tree"), stored(GEMINI, coordinates="pixels")] == [None] * 3
    with pytest.raises(BadInput, match="pixels or grid"):
        stored(GPT, coordinates="mixed")


def test_the_check_of_requests_finds_a_fault():
    result = {"type": "tool_result", "tool_use_id": "1", "content": [{"type": "image", "picture": ""}]}
    body = {"model": "m", "max_tokens": 1, "stream": True, "messages": [{"role": "user", "content": [result]}]}
    assert sdk_types.request_mismatch("/messages", body).endswith("content.0.picture: unknown or missing")
