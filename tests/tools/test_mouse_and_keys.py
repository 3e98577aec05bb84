"""What a program receives from the mouse and the keyboard, as a page in Chromium notes it."""

import re
import time

import pytest
from support.desk import hands

PAGE = b"""<title>Events</title><body style="margin:0;height:100vh;overflow:hidden;user-select:none"><script>
for (const kind of ["keydown", "keyup", "mousedown", "mouseup", "mousemove", "wheel", "contextmenu"])
  addEventListener(kind, event => {
    event.preventDefault();
    if (kind == "contextmenu" || (kind == "mousemove" && !event.buttons)) return;
    const held = ["ctrl", "alt", "shift"].filter(name => event[name + "Key"]).map(name => name + "+").join("");
    const what = event.key ?? (kind == "wheel" ? Math.sign(event.deltaY) : event.button);
    const place = event.key ? "" : `@${event.screenX},${event.screenY}`;
    document.body.append(`<${kind} ${/^(Control|Alt|Shift)$/.test(what) ? "" : held}${what}${place}> `);
  }, {passive: false});
</script>"""
PYAUTOGUI_NAMES = """add alt altleft altright apps backspace browserback browserfavorites browserforward browserhome
browserrefresh browsersearch browserstop capslock clear convert ctrl ctrlleft ctrlright decimal del delete divide down
end enter esc escape execute f1 f12 f13 f24 hanguel hangul hanja help home insert junja kana kanji launchapp1 launchapp2
launchmail launchmediaselect left modechange multiply nexttrack nonconvert num0 num9 numlock pagedown pageup pause pgdn
pgup playpause prevtrack print printscreen prntscrn prtsc prtscr return right scrolllock select separator shift
shiftleft shiftright sleep space stop subtract tab up volumedown volumemute volumeup win winleft winright yen command
option optionleft optionright"""


@pytest.fixture(scope="module")
def shared(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("events")) as made:
        made.hand_in("/tmp/events.html", PAGE)
        yield made


@pytest.fixture
def do(shared):
    shared("navigate", url="file:///tmp/events.html")
    shared("click", x=600, y=500, count=0)
    yield shared
    assert "held" not in shared("pointer")


def events(do, kinds=r"\w+"):
    return re.findall(rf"<((?:{kinds}) .+?)>", do("page_text"))


def test_a_button_stays_down_while_the_pointer_moves(do):
    assert do("mouse_down", x=300, y=300).endswith("Still held down: the left button.")
    do("click", x=420, y=360, count=0)
    assert do("pointer") == "The pointer is at 420,360. Still held down: the left button."
    do("mouse_up")
    do("mouse_up")
    assert events(do, "mousedown|mouseup") == ["mousedown 0@300,300", "mouseup 0@420,360"]
    assert "mousemove 0@360,330" in events(do)


@pytest.mark.parametrize(("button", "number"), [("left", 0), ("middle", 1), ("right", 2)])
def test_a_drag_follows_its_path_with_any_button(do, button, number):
    do("drag", via="700,300 400,300", to_x=400, to_y=600, button=button, hold="shift")
    assert events(do, "mousedown|mouseup") == [f"mousedown shift+{number}@600,500", f"mouseup shift+{number}@400,600"]
    assert {"700,300", "400,300"} <= {event.partition("@")[2] for event in events(do, "mousemove")}


def test_the_back_and_forward_buttons(do):
    do("click", button="back")
    do("click", button="forward")
    assert events(do, "mouseup") == ["mouseup 3@600,500", "mouseup 4@600,500"]


def test_the_wheel_turns_at_the_pointer_or_in_the_middle(do):
    do("scroll", at_pointer=True, amount=1, direction="up", hold="ctrl")
    do("scroll", amount=1)
    assert events(do, "wheel") == ["wheel ctrl+-1@600,500", "wheel 1@640,400"]


def test_a_held_key_applies_to_every_action_until_it_is_let_go(do):
    do("key_down", keys="shift")
    do("type", text="aB")
    do("key", keys="shift+Left ctrl+Right")
    do("click", hold="shift")
    do("click")
    do("key_up", keys="shift")
    do("type", text="a")
    assert events(do, "keydown|mousedown") == [
        *("keydown Shift", "keydown shift+A", "keydown shift+B", "keydown shift+ArrowLeft", "keydown Control"),
        *("keydown ctrl+shift+ArrowRight", "mousedown shift+0@600,500", "mousedown shift+0@600,500", "keydown a"),
    ]
    assert events(do).count("keyup Shift") == 1


def test_a_capital_and_its_small_letter_are_one_key(do):
    do("key_down", keys="A")
    do("key_up", keys="a")
    assert events(do) == ["keydown Shift", "keydown shift+A", "keyup shift+A", "keyup Shift"]


def test_a_key_held_for_a_time_repeats_and_a_modifier_does_not(do):
    began = time.monotonic()
    do("key", keys="shift ctrl+Down", seconds=0.7)
    do("wait", seconds=0.3)
    assert time.monotonic() - began > 1.7
    assert events(do, "keydown") == ["keydown Shift", "keydown Control", *["keydown ctrl+ArrowDown"] * 6]


def test_names_from_other_tools_press_their_keys(do):
    do(
        "key",
        keys="ARROWLEFT Page_Down pgup KeyQ Digit7 num4 KP_5 divide ControlOrMeta+a shiftright minus kp_enter",
    )
    do("key", keys="\t")
    pressed = "ArrowLeft PageDown PageUp q 7 4 5 / Control ctrl+a Shift - Enter Tab"
    assert events(do, "keydown") == [f"keydown {key}" for key in pressed.split()]


def test_pyautogui_names_are_known(do):
    do("key_up", keys=PYAUTOGUI_NAMES)
    assert "no key named 'fn'" in do.refused("key_up", keys="fn")
