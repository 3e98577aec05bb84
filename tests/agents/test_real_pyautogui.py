"""The real PyAutoGUI, run in a box, is the oracle for what the tool `pyautogui` makes of the same code."""

import inspect
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.events import events, open_events

from deskwork.tools.vendors.pyautogui import PyAutoGUI

pytestmark = pytest.mark.full
UV = shutil.which("uv") or Path(__file__).parents[2] / ".tools/bin/uv"
CODE = [
    "click(300, 300); rightClick(320, 340); middleClick(340, 380)",
    "doubleClick(300, 300); tripleClick((400, 400)); click(x=500, y=300, clicks=2, button='right')",
    "moveTo(300, 300); move(20, -30); click(); moveTo(None, 400); leftClick(); click(position().x + 50, 410)",
    "moveTo(300, 300); dragTo(400, 350, 0.2); drag(-50, 40, 0.2, button='middle')",
    "mouseDown(300, 300); moveTo(350, 320); mouseUp(); mouseDown(button='right'); mouseUp(400, 400, 'right')",
    "scroll(1, 300, 300); sleep(0.3); scroll(-1); sleep(0.3); vscroll(1, x=400, y=400)",
    "write('a B:1\\n\\t'); typewrite(['left', 'x', 'pgdn']); press('esc', presses=2); press(['home', 'f2', 'del'])",
    "hotkey('ctrl', 'a'); hotkey('ctrl', 'shift', 'left'); shortcut('shiftleft', 'tab')",
    "keyDown('shift'); press('a'); click(300, 300); keyUp('shift')\nwith hold('ctrl'):\n    press(['b', 'c'])",
]


@pytest.fixture(scope="module")
def real(box_hands, tmp_path_factory):
    """Runs code in the box with the real library, whose X client the box has already."""
    folder = tmp_path_factory.mktemp("pyautogui")
    install = [UV, "pip", "install", "--quiet", "--no-deps", "--target", folder / "lib"]
    subprocess.run([*install, "pyautogui==0.9.54", "pytweening"], check=True)
    box_hands.hand_in("/tmp/lib.zip", Path(shutil.make_archive(folder / "lib", "zip", folder / "lib")).read_bytes())

    def run(code):
        box_hands.hand_in("/tmp/code.py", f"from pyautogui import *\n{code}".encode())
        return box_hands.sh("touch ~/.Xauthority; PYTHONPATH=/tmp/lib.zip python3 -W ignore /tmp/code.py")

    return run


def received(box_hands):
    """Without moves, whose number depends on the pace, and Shift, which pyautogui presses twice for one capital.

    Each press still says whether Shift was held. A key's release does not: pyautogui lets Shift go before the letter.
    """
    box_hands("key", keys="F9")  # It arrives after all that came before.
    box_hands.sees("<keyup F9>")
    kept = [x for x in events(box_hands) if not x.startswith("mousemove") and not x.endswith((" Shift", " F9"))]
    return ["keyup" if each.startswith("keyup") else each for each in kept]


@pytest.mark.parametrize("code", CODE)
def test_a_program_gets_the_same_input_from_both(real, box_hands, code):
    open_events(box_hands)
    assert "Traceback" not in real(code)
    expected = received(box_hands)
    open_events(box_hands)
    box_hands("pyautogui", code=f"from pyautogui import *\n{code}")
    assert len(expected) >= 3
    assert received(box_hands) == expected


def test_the_functions_take_the_same_arguments(real):
    ours = {
        name: list(inspect.signature(method).parameters)[1:]
        for name, method in vars(PyAutoGUI).items()
        if not name.startswith("_") and name != "screenshot"  # That one is another package's.
    }
    listing = f"{{name: list(inspect.signature(globals()[name]).parameters) for name in {list(ours)}}}"
    assert json.loads(real(f"import inspect, json; print(json.dumps({listing}))").splitlines()[-1]) == ours


def test_every_key_that_it_presses_in_x_is_taken(real, box_hands):
    mapped = "[key for key in KEYBOARD_KEYS if pyautogui.platformModule.keyboardMapping.get(key)]"
    keys = json.loads(real(f"import json, pyautogui; print(json.dumps({mapped}))").splitlines()[-1])
    assert len(keys) > 100
    result = box_hands.desk.pyautogui("".join(f"pyautogui.press({key!r})\n" for key in [*keys, "nokey"]))
    assert "no key named 'nokey'" in result.text
