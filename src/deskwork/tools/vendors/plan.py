"""The calls of the screen tools that a vendor's action stands for. The whole plan is made before any of it is done."""

from collections.abc import Sequence
from typing import Any

from deskwork.box.channel import Refused
from deskwork.tools.scale import GRID, Scale
from deskwork.tools.transcript import Part

Point = tuple[int, int]
MOST_PARTS = 1000
MOST_SECONDS = 300
"""Of waiting and holding keys, in one call."""
MOST_CHARACTERS = 50_000
"""That one call types, with each press of a key counted as one."""
NOTCH_PIXELS = 120
"""How far Chromium scrolls for one notch of the wheel."""
# The most that one call of a screen tool takes.
_NOTCHES = _SECONDS = 100
_TEXT, _KEYS, _CLICKS = 10_000, 1000, 3
_KEY_NAMES = {" ": "space", "\n": "enter", "\r": "enter", "\t": "tab", "\b": "backspace", "+": "plus"}


class Plan:
    """Points are in the screen's pixels, as `point` and `grid_point` give them. None stands for the pointer's."""

    def __init__(self, scale: Scale, pointer: Point) -> None:
        self.scale, self.pointer = scale, pointer
        """The agent's coordinates, and where the pointer will be once the parts so far are done."""
        self.parts: list[Part] = []
        self.said: list[str] = []
        """What the agent asked to be told."""
        self._seconds, self._characters = 0.0, 0

    def point(self, x: float, y: float) -> Point:
        """A point of the agent's picture."""
        return _placed(self.scale, x, y)

    def grid_point(self, x: float, y: float) -> Point:
        return _placed(Scale(self.scale.screen, GRID), x, y)

    @property
    def position(self) -> Point:
        """The pointer in the agent's picture."""
        return self.scale.to_frame(self.pointer[0], 0), self.scale.to_frame(self.pointer[1], 1)

    def move(self, point: Point | None, hold: Sequence[str] = ()) -> None:
        self._point_at("click", point, count=0, hold=_chord(hold))

    def click(self, point: Point | None, button: str = "left", count: int = 1, hold: Sequence[str] = ()) -> None:
        for done in range(0, count, _CLICKS):
            self._point_at("click", point, button=button, count=min(count - done, _CLICKS), hold=_chord(hold))

    def set_button(self, point: Point | None, button: str, *, down: bool) -> None:
        self._point_at("mouse_down" if down else "mouse_up", point, button=button)

    def drag(self, path: Sequence[Point], button: str = "left", hold: Sequence[str] = ()) -> None:
        start, *between, (to_x, to_y) = path
        via = " ".join(f"{x},{y}" for x, y in between)
        self._point_at("drag", start, to_x=to_x, to_y=to_y, via=via, button=button, hold=_chord(hold))
        self.pointer = to_x, to_y

    def scroll(self, point: Point | None, direction: str, notches: int, hold: Sequence[str] = ()) -> None:
        if not notches:
            self.move(point)
        for done in range(0, notches, _NOTCHES):
            self._point_at(
                "scroll", point, direction=direction, amount=min(notches - done, _NOTCHES), hold=_chord(hold)
            )

    def scroll_by(self, point: Point | None, right: int, down: int, hold: Sequence[str] = ()) -> None:
        """In notches, each of which may be negative."""
        if right:
            self.scroll(point, "right" if right > 0 else "left", abs(right), hold)
        if down or not right:
            self.scroll(point, "down" if down > 0 else "up", abs(down), hold)

    def type(self, text: str) -> None:
        self._count_typed(len(text))
        text = self._take_back("type", "text") + text.replace("\r\n", "\n")
        for start in range(0, len(text), _TEXT):
            self.add("type", text=text[start : start + _TEXT])

    def press(self, keys: Sequence[str], times: int = 1) -> None:
        """Press keys together. From the first key that is named twice, they are pressed in turn."""
        if not keys:
            raise Refused("name a key, such as Enter or ctrl+s")
        self._count_typed(times * len(keys))
        repeated = next((place for place, key in enumerate(keys) if key in keys[place + 1 :]), len(keys) - 1)
        for _ in range(times):
            for key in keys[repeated:]:
                chord = _chord([*keys[:repeated], key])
                earlier = self._take_back("key", "keys", room=_KEYS - len(chord) - 1)
                self.add("key", keys=f"{earlier} {chord}".lstrip(" "))

    def hold(self, keys: Sequence[str], seconds: float) -> None:
        for share in self._shares(seconds) or [0]:
            self.add("key", keys=_chord(keys), seconds=share)

    def set_keys(self, keys: Sequence[str], *, down: bool) -> None:
        self.add("key_down" if down else "key_up", keys=_chord(keys))

    def wait(self, seconds: float) -> None:
        for share in self._shares(seconds):
            self.add("wait", seconds=share)

    def zoom(self, left: float, top: float, right: float, bottom: float) -> None:
        """The region's right and bottom edges lie just outside it."""
        if right <= left or bottom <= top:
            raise Refused("a region is its left, top, right and bottom, and must not be empty")
        (x, y), screen, size = self.point(left, top), self.scale.screen, self.scale.size
        width = round(min(right, size.width) * screen.width / size.width) - x
        height = round(min(bottom, size.height) * screen.height / size.height) - y
        self.add("zoom", x=x, y=y, width=max(width, 4), height=max(height, 4))

    def copy(self, text: str) -> None:
        self._count_typed(len(text))
        self.add("clipboard", text=text)

    def add(self, tool: str, /, **arguments: Any) -> None:
        if len(self.parts) >= MOST_PARTS:
            raise Refused(f"one call may make at most {MOST_PARTS:,} actions")
        given = {name: value for name, value in arguments.items() if value != "" or name in ("text", "keys")}
        self.parts.append(Part(tool=tool, arguments=given))

    def _point_at(self, tool: str, point: Point | None, **arguments: Any) -> None:
        self.pointer = point or self.pointer
        self.add(tool, x=self.pointer[0], y=self.pointer[1], **arguments)

    def _take_back(self, tool: str, argument: str, room: int = _TEXT) -> str:
        """Remove the last part and give its text, if more of the same can be joined to it."""
        last = self.parts[-1] if self.parts else None
        if last and last.tool == tool and [*last.arguments] == [argument] and len(last.arguments[argument]) <= room:
            return str(self.parts.pop().arguments[argument])
        return ""

    def _shares(self, seconds: float) -> list[float]:
        self._seconds += seconds
        if not (seconds >= 0 and self._seconds <= MOST_SECONDS):
            raise Refused(f"one call may wait and hold keys for 0 to {MOST_SECONDS} seconds in all")
        whole, rest = divmod(seconds, _SECONDS)
        return [_SECONDS] * int(whole) + ([rest] if rest else [])

    def _count_typed(self, characters: int) -> None:
        self._characters += max(characters, 0)
        if self._characters > MOST_CHARACTERS:
            raise Refused(f"one call may type at most {MOST_CHARACTERS:,} characters")


def notches(pixels: float) -> int:
    """The turn of the wheel that comes nearest to a distance. Any distance at all turns it."""
    count = max(1, int(abs(pixels) / NOTCH_PIXELS + 0.5)) if pixels else 0
    return count if pixels > 0 else -count


def split_keys(chord: str) -> list[str]:
    """The keys of `ctrl+shift+t`. The last of `ctrl++` is the plus key."""
    if len(chord) == 1:
        return [chord]
    names = [name.strip() for name in chord.removesuffix("+").split("+")]
    return [*filter(None, names), *["+"] * chord.endswith("+")]


def _chord(keys: Sequence[str]) -> str:
    """As the screen tools read it, to which a space or a plus sign would separate keys."""
    if "" in keys:
        raise Refused("a key's name is empty")
    return "+".join(_KEY_NAMES.get(name) or "".join(name.split()) for key in keys for name in split_keys(key))


def _placed(scale: Scale, x: float, y: float) -> Point:
    """The right and bottom edges count as on the screen."""
    size = scale.size
    if not (0 <= x <= size.width and 0 <= y <= size.height):
        raise Refused(f"{x:g},{y:g} is off the screen, which is {scale.describe()}")
    if 0 < x < 1 and 0 < y < 1:
        raise Refused(f"{x:g},{y:g} is a share of the screen: give coordinates on {scale.describe()}")
    return scale.to_screen(min(int(x), size.width - 1), 0), scale.to_screen(min(int(y), size.height - 1), 1)
