import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.cli import until
from support.desk import hands

from deskwork.box.guest.keys import chords
from deskwork.tools.catalogue import TOOLS


@pytest.fixture(scope="module")
def shared(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("screen")) as made:
        yield made


@pytest.fixture
def do(shared):
    yield shared
    shared.sh("for app in galculator mousepad lxterminal pcmanfm; do pkill -9 -x $app; pidwait -x $app; done; true")
    shared.sh("rm -rf ~/.local/share/Mousepad")


def place(do, search):
    return [int(number) for number in re.search(r"at (\d+),(\d+)", do("read_screen", search=search, wait=60)).groups()]


def test_screenshot_and_zoom(do):
    def background_and_panel():
        with Image.open(do.desk.act("screenshot").image) as screen:
            assert (screen.format, screen.size) == ("PNG", (1280, 800))
            return screen.getpixel((100, 100)), screen.getpixel((1200, 790))

    until(lambda: background_and_panel() == ((0x35, 0x60, 0x7A), (0x20, 0x26, 0x2E)))  # A new box waits for neither.
    with Image.open(do.desk.act("zoom", x=960, y=600, width=999, height=999).image) as part:
        assert part.size == (1280, 800)
        assert part.getpixel((640, 790)) == (0x20, 0x26, 0x2E)


def test_clicks_by_id_and_by_place_and_ids_that_last(do):
    do("launch", app="calculator")
    seven = do.widget("toggle button", "7")
    do("click", id=seven)
    x, y = place(do, 'toggle button "8"')
    do("click", x=x, y=y)
    assert 'value="78' in do("read_screen")
    assert do.widget("toggle button", "7") == seven
    do("key", keys="alt+F4")
    do.sh("pidwait -x galculator; true")
    assert "no longer exists" in do.refused("click", id=seven)


def test_the_front_window_comes_first_and_a_click_raises_a_covered_one(do):
    do("launch", app="calculator")
    do("click", id=do.widget("toggle button", "8"))
    do("key", keys="alt+F4")  # After this, a click that came with no movement before it was lost.
    do.sh("pidwait -x galculator; true")
    do("launch", app="calculator")
    five = do.widget("toggle button", "5")
    do("launch", app="editor")
    assert "Mousepad" in do("read_screen").splitlines()[0]
    do("click", id=five)
    assert "galculator" in do("read_screen").splitlines()[0]
    assert 'value="5' in do("read_screen")


def test_alt_tab_switches_windows_and_leaves_no_switcher_open(do):
    do("launch", app="calculator")
    do("launch", app="editor")
    for front in ["galculator", "Mousepad"] * 4:
        assert front in do("key", keys="alt+Tab")


def test_the_editor_opens_a_second_window(do):
    for _ in range(2):
        do("launch", app="editor")
    assert len([line for line in do("read_screen", search="Mousepad").splitlines() if " frame " in line]) == 2


def test_an_open_menu_can_be_read_and_clicked(do):
    do("launch", app="editor")
    do("click", id=do.widget("menu", "File"))
    assert "Save As" in do("click", id=do.widget("menu item", "Save As"))


def test_any_unicode_is_typed_exactly(do):
    text = 'Plain, SHIFTED <&> ~`|\\ "q" é É ß Ж ж 😀 ñ €\n\t' + "".join(map(chr, range(0x4E00, 0x4E64)))
    do.sh("touch typed.txt")
    do("launch", app="editor", path="~/typed.txt")
    do("key", keys="CapsLock")
    do("type", text=text)
    do("key", keys="ctrl+s")
    assert do.sh("until [ -s typed.txt ]; do :; done; cat typed.txt") == text


def test_drag_moves_a_window(do):
    do("launch", app="calculator")
    before = place(do, 'toggle button "7"')
    x, y = place(do, 'menu "File"')
    do("drag", x=x + 100, y=y - 22, to_x=x + 300, to_y=y + 28)
    after = place(do, 'toggle button "7"')
    assert after == pytest.approx([before[0] + 200, before[1] + 50], abs=20)


def test_scroll_moves_a_list(do):
    do.sh("mkdir -p many && cd many && touch $(seq -w 300)")
    do("launch", app="files", path="many")
    x, y = place(do, '"001"')
    do("scroll", x=x, y=y, amount=20)
    names = re.findall(r'table cell "(\d{3})"', do("read_screen"))
    assert len(names) > 8
    assert names == [f"{number:03}" for number in range(int(names[0]), int(names[-1]) + 1)] != ["001", *names[1:]]


def test_the_terminal_runs_what_is_typed(do):
    do("launch", app="terminal")
    do("type", text="echo $((6 * 7))x\n")
    assert do("read_screen", search="42x", wait=60).startswith("[")


def test_without_the_shell_route_there_is_no_terminal(engine, tmp_path):
    with hands(engine, tmp_path, routes=["screen"]) as do:
        assert "withholds" in do.refused("shell", command="true")
        assert "withholds" in do.refused("navigate", url="about:blank")
        assert "no terminal" in do.refused("launch", app="terminal")
        assert {tool["route"] for tool in do.desk.tools()} == {"screen", None}
        search = "ls /usr/bin/*term /usr/bin/*terminal* 2>/dev/null; grep -rl lxterminal /etc/xdg/openbox/menu.xml"
        found = do.session.box.call("guest.shell.run", command=search, seconds=20, limit=1000)["output"]
        assert set(found.split()) <= {"/usr/bin/setterm", "/usr/bin/sensible-terminal"}, "neither is a terminal"


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("click", {"x": 1280, "y": 5}, "x: 1280 is off the screen, which is 1280 by 800 pixels"),
        ("click", {"x": 5}, "click takes x and y, or an id"),
        ("click", {"id": "e4"}, "there is no element 'e4': this tool takes an id from read_screen"),
        ("key", {"keys": "ctrl+banana"}, "there is no key named 'banana'"),
        ("mouse_down", {"y": 5}, "give both x and y"),
        ("drag", {"to_x": 1, "to_y": 1, "via": "3;4"}, "via: give up to 500 points"),
        ("drag", {"to_x": 1, "to_y": 1, "via": "3,800"}, "via: 3,800 is off the screen"),
        ("scroll", {"x": 1, "at_pointer": True}, "scroll takes x and y, or at_pointer"),
        ("key", {"keys": "a b", "seconds": 51}, "at most 100 seconds"),
        ("type", {"text": "a\x07"}, "U+0007"),
        ("launch", {"app": "editor", "path": "nowhere.txt"}, "there is no file nowhere.txt"),
        ("read_screen", {"page": 9}, "there is no page 9"),
    ],
)
def test_a_bad_argument_is_explained(do, tool, arguments, words):
    assert words in do.refused(tool, **arguments)


@pytest.mark.parametrize(
    ("keys", "pressed"),
    [
        ("Ctrl+A Delete", [["Control_L", "a"], ["Delete"]]),
        ("ctrl + shift + T", [["Control_L", "Shift_L", "t"]]),
        ("ctrl++", [["Control_L", "+"]]),
        ("+ - A", [["+"], ["-"], ["A"]]),
        ("Page_Down ArrowLeft KP_Enter", [["Next"], ["Left"], ["KP_Enter"]]),
    ],
)
def test_key_names(keys, pressed):
    assert chords(keys) == pressed


JUNK = st.one_of(st.text(max_size=6), st.integers(-2, 2000), st.floats(), st.none(), st.booleans(), st.just(["a"]))
QUICK = [name for name, tool in TOOLS.items() if tool.route == "screen" and name != "wait"]


@settings(max_examples=150)
@given(data=st.data())
def test_no_argument_breaks_the_harness(shared, data):
    name = data.draw(st.sampled_from(QUICK))
    names = sorted(TOOLS[name].describe()["schema"]["properties"].keys() - {"wait", "seconds"}) or ["extra"]
    result = shared.desk.act(name, **data.draw(st.dictionaries(st.sampled_from(names), JUNK)))
    assert result.ok or result.text
    assert shared.session.status is None
