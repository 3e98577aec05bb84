"""What vendors' actions and pyautogui code are translated into. No box is needed: nothing is done."""

import json
from typing import get_args

import pytest
from anthropic.types import ComputerMemberName, ComputerToolUseBlock
from anthropic.types.beta import BetaComputerToolUseBlock
from google.genai import types as gemini
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.responses import ComputerAction, ResponseComputerToolCall
from pydantic import TypeAdapter
from pydantic_ai.models._google_computer import _FUNCTION_ARGS
from support.plans import planned, told

from deskwork.box.channel import Refused
from deskwork.box.guest import Size
from deskwork.client import plain
from deskwork.tools.catalogue import TOOLS
from deskwork.tools.vendors import anthropic, openai
from deskwork.tools.vendors.tools import requests

ANTHROPIC = [
    ("left_click", {"coordinate": [10, 20], "text": "ctrl+shift"}, "click 10 20 left 1 ctrl+shift"),
    ("left_click", {}, "click 50 60 left 1"),
    ("right_click", {"coordinate": [10, 20]}, "click 10 20 right 1"),
    ("middle_click", {"coordinate": [10, 20]}, "click 10 20 middle 1"),
    ("double_click", {"coordinate": [10, 20]}, "click 10 20 left 2"),
    ("triple_click", {"coordinate": [10, 20]}, "click 10 20 left 3"),
    ("mouse_move", {"coordinate": [10, 20]}, "click 10 20 0"),
    ("left_click_drag", {"start_coordinate": [1, 2], "coordinate": [3, 4], "text": "alt"}, "drag 1 2 3 4 left alt"),
    ("left_mouse_down", {}, "mouse_down 50 60 left"),
    ("left_mouse_up", {}, "mouse_up 50 60 left"),
    ("scroll", {"scroll_direction": "left", "scroll_amount": 130}, "scroll 50 60 left 100; scroll 50 60 left 30"),
    ("type", {"text": "é\n"}, "type é\n"),
    ("key", {"text": "ctrl++ Page_Down", "repeat": 2}, "key ctrl+plus Page_Down ctrl+plus Page_Down"),
    ("hold_key", {"text": "shift+Down", "duration": 2}, "key shift+Down 2.0"),
    ("wait", {"duration": 150}, "wait 100; wait 50.0"),
    ("screenshot", {}, ""),
    ("zoom", {"region": [10, 20, 110, 5000]}, "zoom 10 20 100 780"),
    ("cursor_position", {}, "X=50,Y=60"),
]
OPENAI = [
    ({"type": "click", "button": "wheel", "x": 1, "y": 2, "keys": ["SHIFT"]}, "click 1 2 middle 1 SHIFT"),
    ({"type": "click", "button": "back", "x": 1, "y": 2}, "click 1 2 back 1"),
    ({"type": "double_click", "x": 1, "y": 2, "keys": None}, "click 1 2 left 2"),
    ({"type": "drag", "path": [{"x": n, "y": n + 1} for n in (1, 3, 5, 7)]}, "drag 1 2 7 8 3,4 5,6 left"),
    ({"type": "move", "x": 1, "y": 2, "keys": ["CTRL"]}, "click 1 2 0 CTRL"),
    ({"type": "scroll", "x": 1, "y": 2, "scroll_x": -10, "scroll_y": 600}, "scroll 1 2 left 1; scroll 1 2 down 5"),
    ({"type": "keypress", "keys": ["CTRL", "A"]}, "key CTRL+a"),
    ({"type": "keypress", "keys": ["A"]}, "key a"),
    ({"type": "keypress", "keys": ["SHIFT", "DOWN", "DOWN"]}, "key SHIFT+DOWN SHIFT+DOWN"),
    ({"type": "type", "text": "a b"}, "type a b"),
    ({"type": "wait"}, "wait 2.0"),
    ({"type": "screenshot"}, ""),
]
MIDDLE = {"x": 500, "y": 500}
GOOGLE = [
    ("click", {"x": 999, "y": 999, "intent": "Open it"}, "click 1279 799 left 1"),
    ("click_at", {"x": 0, "y": 0}, "click 0 0 left 1"),
    ("hover_at", MIDDLE, "click 640 400 0"),
    ("drag_and_drop", {"start_x": 0, "start_y": 0, "end_x": 500, "end_y": 500}, "drag 0 0 640 400 left"),
    ("drag_and_drop", MIDDLE | {"destination_x": 0, "destination_y": 0}, "drag 640 400 0 0 left"),
    ("scroll", MIDDLE | {"direction": "up", "magnitude_in_pixels": 360}, "scroll 640 400 up 3"),
    ("scroll", MIDDLE | {"direction": "up", "magnitude_in_wheel_clicks": 7}, "scroll 640 400 up 7"),
    ("scroll_at", MIDDLE | {"direction": "down"}, "scroll 640 400 down 5"),
    ("scroll_document", {"direction": "down"}, "scroll 640 400 down 5"),
    ("type", {"text": "a", "press_enter": True}, "type a\n"),
    ("type_text_at", MIDDLE | {"text": "a"}, "click 640 400 left 1; key ctrl+a Delete; type a\n"),
    ("key_combination", {"keys": "Control+A"}, "key Control+A"),
    ("key_down", {"key": "Shift_L"}, "key_down Shift_L"),
    ("go_back", {}, "show_browser; key alt+Left"),
    ("wait_5_seconds", {}, "wait 5"),
]
OSWORLD = [
    ("MOVE_TO", {"x": 1280.0, "y": 20.7}, "click 1279 20 0"),
    ("CLICK", {"button": "right", "num_clicks": 2}, "click 50 60 right 2"),
    ("RIGHT_CLICK", {"x": 1, "y": 2}, "click 1 2 right 1"),
    ("DOUBLE_CLICK", {}, "click 50 60 left 2"),
    ("MOUSE_DOWN", {"button": "middle"}, "mouse_down 50 60 middle"),
    ("MOUSE_UP", {}, "mouse_up 50 60 left"),
    ("DRAG_TO", {"x": 1, "y": 2}, "drag 50 60 1 2 left"),
    ("SCROLL", {"dx": 2, "dy": -3}, "scroll 50 60 right 2; scroll 50 60 down 3"),
    ("TYPING", {"text": "it's"}, "type it's"),
    ("PRESS", {"key": "\n"}, "key enter"),
    ("KEY_DOWN", {"key": " "}, "key_down space"),
    ("KEY_UP", {"key": "+"}, "key_up plus"),
    ("HOTKEY", {"keys": ["ctrl", "s"]}, "key ctrl+s"),
    ("WAIT", {}, "wait 2"),
]


def sent(value):
    """As `Desk.computer` sends it."""
    return json.loads(json.dumps(value, default=plain))


def members(union):
    while len(get_args(union)) and not isinstance(get_args(union)[0], type):
        union = get_args(union)[0]
    return get_args(union)


@pytest.mark.parametrize(("name", "fields", "parts"), ANTHROPIC)
def test_anthropics_actions_in_the_toolset_and_in_the_single_tools(name, fields, parts):
    block = {"type": "tool_use", "id": "1", "caller": {"type": "direct"}, "name": name, "input": fields}
    member = TypeAdapter(ComputerToolUseBlock).validate_python(block | {"toolset_name": "computer"})
    single = {"action": name, **fields}
    for form in (member, single, block | {"name": "computer", "input": single}, json.dumps(single), [single]):
        assert told(planned(sent(form))) == parts


@pytest.mark.parametrize(("action", "parts"), OPENAI)
def test_openais_actions_alone_and_in_a_call(action, parts):
    typed = TypeAdapter(ComputerAction).validate_python(action)
    call = {"type": "computer_call", "id": "1", "call_id": "1", "pending_safety_checks": [], "status": "completed"}
    calls = [ResponseComputerToolCall(**call, action=action), ResponseComputerToolCall(**call, actions=[action])]
    for form in (action, typed, [typed], *calls, *(each.model_dump() for each in calls)):
        assert told(planned(sent(form))) == parts


@pytest.mark.parametrize(("name", "fields", "parts"), GOOGLE)
def test_geminis_functions_point_on_its_grid_whatever_the_picture(name, fields, parts):
    call = gemini.FunctionCall(name=name, args=fields, id="1")
    step = {"type": "function_call", "name": name, "arguments": fields}
    for form in (call, call.model_dump(), gemini.Part(function_call=call, thought_signature=b"\xff"), step):
        assert told(planned(sent(form))) == told(planned(sent(form), width=400)) == parts


@pytest.mark.parametrize(("name", "fields", "parts"), OSWORLD)
def test_osworlds_actions_with_and_without_parameters(name, fields, parts):
    for form in ({"action_type": name, "parameters": fields}, {"action_type": name, **fields}):
        assert told(planned(form)) == parts


def example(name, annotation):
    """A value for a field of one of the SDKs' actions."""
    special = {"region": [1, 2, 30, 40], "path": [{"x": 1, "y": 2}] * 2, "keys": ["shift"], "direction": "up"}
    special |= {"scroll_direction": "up", "press_enter": True, "text": "shift", "key": "shift"}
    words = [each for each in get_args(annotation) if isinstance(each, str)]
    return special.get(name) or (words[-1] if words else [3, 4] if "coordinate" in name else 2)


def filled(model):
    fields = {name: example(name, field.annotation) for name, field in model.model_fields.items()}
    model.model_validate(fields)
    return fields


def test_every_action_and_field_that_the_sdks_have_is_taken():
    blocks = [*members(ComputerToolUseBlock), *members(BetaComputerToolUseBlock)]
    inputs = [
        (example("", each.model_fields["name"].annotation), each.model_fields["input"].annotation) for each in blocks
    ]
    assert {name for name, _ in inputs} == set(get_args(ComputerMemberName)) == anthropic.ACTIONS.functions.keys()
    actions = [filled(each) for each in members(ComputerAction)]
    assert {each["type"] for each in actions} == openai.ACTIONS.functions.keys()
    actions += [{"name": name, "input": filled(model)} for name, model in inputs]
    # Google's SDK has no types for these, and pydantic-ai's come from its guide.
    actions += [{"name": name, "args": filled(model)} for name, model in _FUNCTION_ARGS.items()]
    for action in actions:
        for part in planned(action).parts:
            TOOLS[part.tool].signature.check(part.arguments)


@pytest.mark.parametrize("name", ["computer", "pyautogui"])
def test_an_mcp_client_can_pass_the_schema_on_to_gemini(name):
    """Its schemas are the narrowest: they take few keywords, and no array without a type for its items."""
    for argument in TOOLS[name].describe()["schema"]["properties"].values():
        schema = gemini.Schema.model_validate(argument)
        assert all(each.items.type for each in schema.any_of or () if each.type == "ARRAY")


def test_a_batch_follows_the_pointer_in_a_scaled_picture():
    batch = [{"type": "move", "x": 100, "y": 50}, {"action": "left_click_drag", "coordinate": [639, 359]}]
    batch += ["cursor_position", {"type": "scroll", "x": 0, "y": 0, "scroll_x": 0, "scroll_y": -90}]
    plan = planned(batch, screen=Size(2560, 1440), width=640)
    assert told(plan) == "click 402 202 0; drag 402 202 2558 1438 left; scroll 2 2 up 3; X=639,Y=359"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"action": "fly"}, "has no action 'fly': use left_click"),
        ({"action": "left_click", "coordinate": [1920, 1080]}, "off the screen, which is 1280 by 800"),
        ({"action": "left_click", "coordinate": [1, 2, 3]}, "coordinate: "),
        ({"action": "left_click", "x": 1, "y": 2}, r"left_click takes \[coordinate\]"),
        ({"action": "wait", "duration": 301}, "0 to 300 seconds"),
        ({"action": "wait", "duration": -1}, "0 to 300 seconds"),
        ({"action": "key", "text": "a", "repeat": 999_999}, "at most 50,000"),
        ({"action": "key", "text": ""}, "name a key"),
        ({"action": "zoom", "region": [9, 9, 9, 9]}, "must not be empty"),
        ({"type": "click", "button": "left"}, "x: field required"),
        ({"type": "drag", "path": [{"x": 1, "y": 2}]}, "at least 2"),
        ({"type": "type", "text": "a\0"}, "NUL"),
        ({"name": "click", "args": {"x": 1100, "y": 5}}, "a grid of 0 to 999"),
        ([{"type": "wait"}, {"type": "swipe"}], "action 2: "),
        (["DONE", {"type": "wait"}], "nothing can follow"),
        ([{"type": "screenshot"}] * 1001, "at most 1,000"),
        ([], "no action"),
        ({"colour": "red"}, "as the model gave it"),
    ],
)
def test_a_wrong_action_is_refused_with_its_cause(action, cause):
    with pytest.raises(Refused, match=cause):
        planned(action)


NAMES = st.sampled_from(
    [
        "action",
        "type",
        "name",
        "input",
        "args",
        "actions",
        "action_type",
        "parameters",
        "x",
        "y",
        "coordinate",
        "text",
        "keys",
        "path",
        "region",
        "duration",
    ]
)
WORDS = st.sampled_from([*anthropic.ACTIONS.functions, *openai.ACTIONS.functions, "computer", "CLICK", "DONE", "["])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=300)
@given(st.builds(dict.__or__, st.dictionaries(NAMES, VALUES, max_size=2), st.dictionaries(NAMES, WORDS, max_size=1)))
def test_any_value_is_translated_or_refused(value):
    requests("computer", value)
    try:
        parts = planned(value).parts
    except Refused:
        return
    for part in parts:
        TOOLS[part.tool].signature.check(part.arguments)


CODE = [
    ("pyautogui.click(100, 200)", "click 100 200 left 1"),
    (
        "import pyautogui; import time; pyautogui.click(x=1.9, y=2, button='RIGHT'); time.sleep(.5)",
        "click 1 2 right 1; wait 0.5",
    ),
    (
        "I will click.\n```python\n# Save\npyautogui.hotkey('ctrl', 's')\n```\nthen\n```\nWAIT\n```",
        "key ctrl+s; wait 2",
    ),
    ("```pyautogui.press('tab')```", "key tab"),
    ("    pyautogui.press('a')\n    pyautogui.press('B')\n", "key a B"),
    ("pyautogui.write('''```py\nDONE\n```''', interval=0.05)", "type ```py\nDONE\n```"),
    (
        "import pyautogui as p\nfrom time import sleep\np.FAILSAFE = False\np.doubleClick((5, 6)); sleep(1)",
        "click 5 6 left 2; wait 1",
    ),
    (
        "from pyautogui import *\nmoveTo(5, 6, 2, easeInQuad); drag(-99, 4, button=RIGHT)",
        "click 5 6 0; drag 5 6 0 10 right",
    ),
    ("pyautogui.click(3, 4); pyautogui.click()", "click 3 4 left 2"),
    ("pyautogui.click(clicks=2, interval=1)", "click 50 60 left 1; wait 1; click 50 60 left 1; wait 1"),
    ("pyautogui.scroll(-5, x=7); pyautogui.hscroll(-1)", "scroll 7 60 down 5; scroll 7 60 left 1"),
    ("pyautogui.typewrite(['a', 'left']); pyautogui.write('x\\b\\t')", "key a left; type x; key backspace; type \t"),
    (
        "pyautogui.hotkey(*['ctrl', '+']); pyautogui.hotkey(['alt', 'f4']); pyautogui.press('page down', 2)",
        "key ctrl+plus alt+f4 pagedown pagedown",
    ),
    ("with pyautogui.hold('shift'):\n  pyautogui.press(['left'] * 2)", "key_down shift; key left left; key_up shift"),
    (
        "w, h = pyautogui.size()\npyautogui.click(w // 2, h / 2)\nprint(pyautogui.position().x)",
        "click 640 400 left 1; 640",
    ),
    (
        "for i, (a, b) in enumerate([('x', 1.5), ('y', 2)], 1):\n  pyautogui.write(f'{i}:{a.upper()}={b:.2f}\\n')",
        "type 1:X=1.50\n2:Y=2.00\n",
    ),
    ("for k, v in {'a': 1, 'b': 2}.items():\n  if v > 1 and k != 'c': break\n  pyautogui.write(k + str(v))", "type a1"),
    (
        "n = 0\nwhile n < 3:\n  n += 1\n  if n % 2: continue\n  pyautogui.write('\\t'.join(str(m) for m in range(n)))",
        "type 0\t1",
    ),
    (
        "def put(text, key='tab'):\n  pyautogui.write(text[::-1]); pyautogui.press(key)\n"
        "if __name__ == '__main__':\n  put('ab')",
        "type ba; key tab",
    ),
    (
        "import os\ntry:\n  pyautogui.mouseDown(1, 2)\nexcept Exception:\n  os.abort()\n"
        "finally:\n  pyautogui.mouseUp()",
        "mouse_down 1 2 left; mouse_up 1 2 left",
    ),
    ("import pyperclip\npyperclip.copy('東京')\npyautogui.hotkey('ctrl', 'v')", "clipboard 東京; key ctrl+v"),
]


@pytest.mark.parametrize(("code", "parts"), CODE)
def test_pyautogui_as_agents_write_it(code, parts):
    assert told(planned(code=code)) == parts


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("pyautogui.click(1, 2)\nimport os\nos.system('date')", "line 3: os.system is not supported"),
        ("from subprocess import run\nrun(['date'])", "subprocess.run cannot be called"),
        ("open('notes.txt', 'w')", "open is not defined"),
        ("__import__('os')", "__import__ is not defined"),
        ("''.__class__", "__class__ is not supported"),
        ("'{0.name}'.format(pyautogui)", "format is not supported"),
        ("pyautogui.locateOnScreen('ok.png')", "locateOnScreen is not supported"),
        ("pyautogui.click('ok.png')", "finding a picture"),
        ("pyautogui.screenshot('a.png')", "cannot be saved"),
        ("pyautogui.click(0.5, 0.25)", "a share of the screen"),
        ("pyautogui.click(1900, 20)", "off the screen"),
        ("pyautogui.click(1, 2, colour='red')", "colour"),
        ("pyautogui.click", "does nothing"),
        ("pyautogui.press(7)", "named by a string"),
        ("pyautogui.click(1, 2", "line 1 is not Python"),
        ("Now I click on the button.", "is not Python"),
        ("DONE\npyautogui.click()", "nothing can follow"),
        ("class A: pass", "`class A:` is not supported"),
        ("", "no code"),
        ("#" * 100_001, "at most 100,000"),
        ("while True: pass", "never ends"),
        ("while True: pyautogui.scroll(1)", "at most 1,000 actions"),
        ("def f(): f()\nf()", "nested too deeply"),
        ("x = 1" + "+1" * 20_000, "cannot be read|nested too deeply"),
        ("time.sleep(9999)", "300 seconds"),
        ("x = 'a' * 99999999999", "longer than"),
        ("x = 9\nwhile True: x *= x", "too large"),
        ("x = 9 ** 9 ** 9", "not supported"),
        ("x = [1]\nwhile True: x = [x, x]", "more than 20,000"),
        ("x = []\nx.append(x)\nprint(x)", "more than 20,000"),
        ("f'{1:9999999999}'", "format"),
        ("x = 'a' * 99999\nx.replace('a', x)", "longer than"),
        ("pyautogui.press('a', presses=99999999999)", "at most 50,000"),
    ],
    ids=lambda text: text[:30],
)
def test_code_that_cannot_be_followed_is_refused_and_none_is_run(code, cause):
    with pytest.raises(Refused, match=cause):
        planned(code=code)


@settings(max_examples=300)
@given(
    st.sampled_from([code for code, _ in CODE]),
    st.integers(0, 150),
    st.integers(0, 6),
    st.sampled_from(["", "None", "[]", "''", "-1", "{}", "1e999", "time", ",", "*"]),
)
def test_damaged_code_is_translated_or_refused(code, start, length, piece):
    try:
        planned(code=code[:start] + piece + code[start + length :])
    except Refused as refusal:
        assert "\n" not in str(refusal)  # noqa: PT017


@pytest.mark.parametrize(
    ("tool", "arguments", "asked"),
    [
        ("pyautogui", {"code": " DONE\n"}, [""]),
        ("pyautogui", {"code": "It cannot be done. ```FAIL```"}, ["FAIL"]),
        ("pyautogui", {"code": "pyautogui.press('a')\nDONE"}, ["pyautogui", ""]),
        ("pyautogui", {"code": "pyautogui.press('a')  # then; DONE"}, ["pyautogui"]),
        ("pyautogui", {"code": "pyautogui.write('DONE')"}, ["pyautogui"]),
        ("computer", {"action": "DONE"}, [""]),
        ("computer", {"action_type": "FAIL"}, ["FAIL"]),
        ("computer", {"action": [{"type": "wait"}, {"action_type": "DONE"}]}, ["computer", ""]),
    ],
)
def test_done_and_fail_finish(tool, arguments, asked):
    assert [
        each.arguments["answer"] if each.tool == "finish" else each.tool for each in requests(tool, arguments)
    ] == asked
