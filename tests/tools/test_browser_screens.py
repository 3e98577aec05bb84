"""What the screen shows when a browser action has returned, and where on it the action's element is said to be."""

import io
import itertools

import pytest
from PIL import Image, ImageChops
from support.desk import bare_task, hands

from deskwork.tools.transcript import Transcript
from deskwork.web.sites.website import Website

COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
LIME = "style='background:lime;color:lime;border:0;outline:0;width:120px;height:40px;margin:30px 70px;appearance:none'"
BUTTON = f"<button {LIME}>Go</button>"
GAP = "<div style=height:2000px></div>"
SITE = Website(
    "paint.test",
    {
        **{
            f"/{colour}": f"""<body style=background:{colour}><a href=/{after}>Next</a>
                <a href=/{after} target=_blank>Apart</a>
                <button onclick="document.body.style.background = '{after}'">Paint</button>
                <form action=/{after}><input aria-label=Word></form>"""
            for colour, after in itertools.pairwise([*COLOURS, "red"])
        },
        "/button": BUTTON,
        "/far": f"{GAP}<button {LIME} onclick=\"location = '/red'\">Go</button>{GAP}",
        "/framed": "<iframe src=/button style='margin:99px;border:9px solid'></iframe>",
        "/disabled": f"<button disabled {LIME}>Go</button>",
        "/field": f"<input aria-label=Go {LIME}>",
        "/list": f"<select aria-label=Go {LIME}><option>Ash<option>Elm</select>",
        "/opener": "<button onclick=\"open('/button', '', 'width=500,height=300,left=200,top=150')\">Open</button>",
    },
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("screens")


@pytest.fixture(scope="module")
def do(engine, folder):
    with hands(engine, folder, bare_task(sites=[SITE])) as made:
        yield made


def colour_of(picture):
    with Image.open(picture) as image:
        pixel = image.convert("RGB").getpixel((640, 500))
    return next((name for name, exact in COLOURS.items() if pixel == pytest.approx(exact, abs=20)), pixel)


@pytest.mark.parametrize("rounds", [1, pytest.param(30, marks=pytest.mark.full)])
def test_neither_the_stored_screen_nor_a_screenshot_is_stale(do, folder, rounds):
    def shows(colour):
        at_once = do.session.box.call("guest.picture.screenshot")
        *_, last = Transcript(folder)
        assert (colour_of(folder / last.screenshot), colour_of(io.BytesIO(at_once))) == (colour, colour), last

    for _ in range(rounds):
        do("navigate", url="paint.test/red")
        shows("red")
        do.press("link", "Next")
        shows("lime")
        do("fill", id=do.element("textbox", "Word"), text="a", submit=True)
        shows("blue")
        do("back")
        shows("lime")
        do.press("link", "Apart")
        shows("blue")
        do("tabs", action="close")
        shows("lime")
        do.press("button", "Paint")
        shows("blue")
        do("tabs", action="new", url="paint.test/red")
        shows("red")
        do("tabs", action="close")
        shows("blue")


def lime_box(picture):
    """The left, top, width and height of what is lime in a picture."""
    with Image.open(picture) as image:
        red, green, _ = image.convert("RGB").crop((0, 0, 1280, 750)).split()  # Without the panel.
    left, top, right, bottom = ImageChops.subtract(green, red).point(lambda level: 255 * (level > 150)).getbbox()
    return left, top, right - left, bottom - top


def marked(folder):
    """The last action, whose element must be the lime one on the screen that the record refers to."""
    *earlier, last = Transcript(folder)
    before = next(each.screenshot for each in reversed(earlier) if each.screenshot)
    assert last.element.box == pytest.approx(lime_box(folder / (last.element.screenshot or before)), abs=2)
    return last


@pytest.mark.parametrize(
    ("path", "role", "tool", "arguments", "scrolls"),
    [
        ("button", "button", "page_click", {}, False),
        ("framed", "button", "page_click", {}, False),
        ("far", "button", "page_click", {}, True),
        ("far", "button", "page_scroll", {}, True),
        ("disabled", "button", "page_click", {}, False),
        ("field", "textbox", "fill", {"text": "a"}, False),
        ("list", "combobox", "select", {"option": "Elm"}, False),
    ],
)
def test_an_action_records_its_element(do, folder, path, role, tool, arguments, scrolls):
    do("navigate", url=f"paint.test/{path}")
    do.desk.act(tool, id=do.element(role, "Go"), **arguments)
    action = marked(folder)
    assert (action.element.role, action.element.name, bool(action.element.screenshot)) == (role, "Go", scrolls)
    assert action.ok == (path != "disabled")
    if action.ok and tool != "page_scroll":
        left, top, width, height = action.element.box
        assert action.point == pytest.approx((left + width / 2, top + height / 2), abs=2)


def test_an_element_in_a_pop_up_or_a_tab_behind(do, folder):
    do("navigate", url="paint.test/opener")
    do.press("button", "Open")
    do.press("button", "Go")
    marked(folder)
    do("tabs", action="close")
    do("navigate", url="paint.test/button")
    button = do.element("button", "Go")
    do("tabs", action="new", url="paint.test/red")
    do("page_click", id=button)
    assert marked(folder).element.screenshot


def test_an_element_that_has_gone_keeps_its_name(do, folder):
    do("navigate", url="paint.test/button")
    button = do.element("button", "Go")
    do("navigate", url="paint.test/red")
    do.refused("page_click", id=button)
    *_, last = Transcript(folder)
    assert (last.element.name, last.element.box) == ("Go", None)


def test_an_element_of_a_page_that_is_zoomed(do, folder):
    do("navigate", url="paint.test/framed")
    do("key", keys="ctrl+plus ctrl+plus ctrl+plus")
    do("navigate", url="paint.test/framed")
    assert "Tab" in do.press("button", "Go")
    assert marked(folder).element.box[2:] == pytest.approx((180, 60), abs=1)
    do("key", keys="ctrl+0")
