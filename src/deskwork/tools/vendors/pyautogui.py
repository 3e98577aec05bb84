"""pyautogui's functions, with its own signatures, adding to a plan in place of acting.

Arguments that only set a pace (`interval`, `duration`, `tween`) are taken and left unused, since every action waits
for the application.
"""

import re
import textwrap
from functools import partial
from typing import Any

from deskwork.box.channel import Refused
from deskwork.tools.vendors import osworld
from deskwork.tools.vendors.interpreter import Block, Function, Module, interpret, is_python
from deskwork.tools.vendors.plan import Plan, Point
from deskwork.tools.vendors.values import Extent, Position, check_length

MOST_CODE = 100_000
DOUBLE_CLICK_SECONDS = 0.4
"""Clicks that are further apart are separate ones."""
_BUTTONS = {"left": "left", "primary": "left", "middle": "middle", "right": "right", "secondary": "right"}
_CURVES = ("Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Elastic", "Back", "Bounce")
_TWEENS = ("linear", *(f"ease{end}{curve}" for end in ("In", "Out", "InOut") for curve in _CURVES))
_ALIASES = {
    "vscroll": "scroll",
    "move": "moveRel",
    "drag": "dragRel",
    "write": "typewrite",
    "shortcut": "hotkey",
    "resolution": "size",
}
_FENCE = re.compile(r"```(?:(?:python3?|py)\b|[a-z]*(?=[ \t]*\r?\n))?(.*?)(?:```|\Z)", re.DOTALL | re.IGNORECASE)
_ENDING = re.compile(rf"^(?:[^#\n]*;)?[ \t]*({'|'.join(osworld.ENDINGS)})\Z", re.MULTILINE)


def read_code(text: str) -> tuple[str, str | None]:
    """The code, out of any fences, and the answer if it ends with DONE or FAIL."""
    if len(text) > MOST_CODE:
        raise Refused(f"the code may be at most {MOST_CODE:,} characters long")
    fenced = not is_python(text) and _FENCE.findall(text)
    code = "\n".join(textwrap.dedent(block).strip() for block in fenced) if fenced else text
    code = code.strip() if is_python(code.strip()) else textwrap.dedent(code).strip()
    ending = _ENDING.search(code)
    return (code[: ending.start(1)].rstrip(), osworld.ENDINGS[ending[1]]) if ending else (code, None)


def add_code(plan: Plan, code: str) -> None:
    """Raises Refused, with the line and the cause."""
    own = PyAutoGUI(plan)
    names = {name: name for name in vars(PyAutoGUI) if not name.startswith("_")} | _ALIASES
    members: dict[str, object] = {name: Function(name, getattr(own, method)) for name, method in names.items()}
    members |= {name.upper(): name for name in _BUTTONS} | {name: name for name in _TWEENS}
    modules = [
        Module("pyautogui", members),
        Module("time", {"sleep": members["sleep"]}),
        Module("pyperclip", {"copy": Function("copy", partial(_copy, plan))}),
    ]
    words = {word: partial(osworld.ACTIONS.add, plan, word, {}) for word in ("WAIT", *osworld.ENDINGS)}
    interpret(code, modules, [Function("print", partial(_print, plan))], words)


class PyAutoGUI:
    """Each public method is pyautogui's function of that name."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def size(self) -> Extent:
        return Extent(*self._plan.scale.size)

    def position(self, x: Any = None, y: Any = None) -> Position:
        now_x, now_y = self._plan.position
        return Position(now_x if x is None else int(x), now_y if y is None else int(y))

    def onScreen(self, x: Any, y: Any = None) -> bool:
        x, y = x if y is None else (x, y)
        return 0 <= int(x) < self.size().width and 0 <= int(y) < self.size().height

    def moveTo(
        self,
        x: Any = None,
        y: Any = None,
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.move(self._at(x, y))

    def moveRel(
        self,
        xOffset: Any = None,
        yOffset: Any = None,
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.move(self._beside(xOffset, yOffset))

    def dragTo(
        self,
        x: Any = None,
        y: Any = None,
        duration: Any = 0.0,
        tween: Any = None,
        button: Any = "primary",
        logScreenshot: Any = None,
        _pause: Any = True,
        mouseDownUp: Any = True,
    ) -> None:
        self._drag(self._at(x, y), button, mouseDownUp)

    def dragRel(
        self,
        xOffset: Any = 0,
        yOffset: Any = 0,
        duration: Any = 0.0,
        tween: Any = None,
        button: Any = "primary",
        logScreenshot: Any = None,
        _pause: Any = True,
        mouseDownUp: Any = True,
    ) -> None:
        if xOffset or yOffset:
            self._drag(self._beside(xOffset, yOffset), button, mouseDownUp)

    def mouseDown(
        self,
        x: Any = None,
        y: Any = None,
        button: Any = "primary",
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.set_button(self._at(x, y), _button(button), down=True)

    def mouseUp(
        self,
        x: Any = None,
        y: Any = None,
        button: Any = "primary",
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.set_button(self._at(x, y), _button(button), down=False)

    def click(
        self,
        x: Any = None,
        y: Any = None,
        clicks: Any = 1,
        interval: Any = 0.0,
        button: Any = "primary",
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        point, button = self._at(x, y), _button(button)
        if clicks < 1:
            self._plan.move(point)
        elif interval < DOUBLE_CLICK_SECONDS:
            self._click(point, button, clicks)
        else:
            for _ in range(clicks):
                self._plan.click(point, button)
                self._plan.wait(interval)

    def leftClick(
        self,
        x: Any = None,
        y: Any = None,
        interval: Any = 0.0,
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self.click(x, y, 1, interval, "left")

    def rightClick(
        self,
        x: Any = None,
        y: Any = None,
        interval: Any = 0.0,
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self.click(x, y, 1, interval, "right")

    def middleClick(
        self,
        x: Any = None,
        y: Any = None,
        interval: Any = 0.0,
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self.click(x, y, 1, interval, "middle")

    def doubleClick(
        self,
        x: Any = None,
        y: Any = None,
        interval: Any = 0.0,
        button: Any = "left",
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.click(self._at(x, y), _button(button), 2)

    def tripleClick(
        self,
        x: Any = None,
        y: Any = None,
        interval: Any = 0.0,
        button: Any = "left",
        duration: Any = 0.0,
        tween: Any = None,
        logScreenshot: Any = None,
        _pause: Any = True,
    ) -> None:
        self._plan.click(self._at(x, y), _button(button), 3)

    def scroll(self, clicks: Any, x: Any = None, y: Any = None, logScreenshot: Any = None, _pause: Any = True) -> None:
        self._plan.scroll_by(self._at(x, y), 0, -int(clicks))

    def hscroll(self, clicks: Any, x: Any = None, y: Any = None, logScreenshot: Any = None, _pause: Any = True) -> None:
        self._plan.scroll_by(self._at(x, y), int(clicks), 0)

    def keyDown(self, key: Any, logScreenshot: Any = None, _pause: Any = True) -> None:
        self._plan.set_keys(_keys([key]), down=True)

    def keyUp(self, key: Any, logScreenshot: Any = None, _pause: Any = True) -> None:
        self._plan.set_keys(_keys([key]), down=False)

    def press(
        self, keys: Any, presses: Any = 1, interval: Any = 0.0, logScreenshot: Any = None, _pause: Any = True
    ) -> None:
        for _ in range(presses if _keys(keys) else 0):
            for key in _keys(keys):
                self._plan.press([key])

    def hold(self, keys: Any, logScreenshot: Any = None, _pause: Any = True) -> Block:
        set_keys = partial(self._plan.set_keys, _keys(keys))
        return Block(partial(set_keys, down=True), partial(set_keys, down=False))

    def typewrite(self, message: Any, interval: Any = 0.0, logScreenshot: Any = None, _pause: Any = True) -> None:
        if not isinstance(message, str):
            self.press(message)
            return
        for piece in re.split("(\b)", message):
            if piece == "\b":
                self._plan.press([piece])
            else:
                self._plan.type(piece)

    def hotkey(self, *args: Any, **kwargs: Any) -> None:
        self._plan.press(_keys(args[0] if len(args) == 1 else args))

    def sleep(self, seconds: Any) -> None:
        self._plan.wait(seconds)

    def countdown(self, seconds: Any) -> None:
        self._plan.wait(seconds)

    def screenshot(self, imageFilename: Any = None, region: Any = None) -> None:
        """Every call ends with one."""
        if imageFilename is not None:
            raise Refused("a screenshot cannot be saved to a file: every call gives one back")
        if region:
            left, top, width, height = region
            self._plan.zoom(left, top, left + width, top + height)

    def _at(self, x: Any, y: Any) -> Point:
        """A pair or a box may stand in place of x. A coordinate that is left out is the pointer's."""
        if isinstance(x, str) and y is None:
            raise Refused("finding a picture on the screen is not supported: give x and y")
        if isinstance(x, list | tuple) and y is None:
            x, y = (x[0] + x[2] // 2, x[1] + x[3] // 2) if len(x) == 4 else x
        if x is None and y is None:
            return self._plan.pointer
        now_x, now_y = self._plan.position
        return self._plan.point(now_x if x is None else float(x), now_y if y is None else float(y))

    def _beside(self, right: Any, down: Any) -> Point:
        """A point at a distance from the pointer, which stops at the screen's edge."""
        right, down = right if isinstance(right, list | tuple) else (right, down)
        (x, y), (width, height) = self._plan.position, self._plan.scale.size
        return self._plan.point(min(max(x + int(right or 0), 0), width), min(max(y + int(down or 0), 0), height))

    def _drag(self, end: Point, button: Any, press: Any) -> None:
        if press:
            self._plan.drag([self._plan.pointer, end], _button(button))
        else:
            self._plan.move(end)

    def _click(self, point: Point, button: str, count: int) -> None:
        """pyautogui is so quick that a click straight after the same click makes a double one."""
        plan, same = self._plan, {"x": point[0], "y": point[1], "button": button, "count": 1}
        if count == 1 and plan.parts and (plan.parts[-1].tool, plan.parts[-1].arguments) == ("click", same):
            plan.parts.pop()
            count = 2
        plan.click(point, button, count)


def _button(name: Any) -> str:
    if str(name).lower() not in _BUTTONS:
        raise Refused(f"button takes one of {', '.join(_BUTTONS)}")
    return _BUTTONS[name.lower()]


def _keys(keys: Any) -> list[str]:
    listed = [keys] if isinstance(keys, str) else keys
    if not (isinstance(listed, list | tuple) and all(isinstance(key, str) for key in listed)):
        raise Refused("a key is named by a string, such as 'enter'")
    return list(listed)


def _copy(plan: Plan, text: object) -> None:
    plan.copy(str(text))


def _print(plan: Plan, *things: object, sep: str = " ", end: str = "\n", flush: bool = False) -> None:
    check_length(len(plan.said), 1000)
    check_length(len(sep) * len(things))
    plan.said.append(sep.join(str(thing)[:1000] for thing in things)[:1000])
