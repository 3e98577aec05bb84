"""The parts of a page that people name."""

from typing import NamedTuple

from deskwork.artifacts import Box

Range = tuple[float, float]
_ANYWHERE = (0.0, 1.0)
_ACROSS = {"left": (0.0, 0.45), "centre": (0.42, 0.58), "center": (0.42, 0.58), "right": (0.55, 1.0)}
_DOWN = {
    "top": (0.0, 0.35),
    "upper": (0.0, 0.5),
    "middle": (0.3, 0.7),
    "lower": (0.5, 1.0),
    "bottom": (0.62, 1.0),
    "foot": (0.75, 1.0),
}


class Region(NamedTuple):
    """A thing is in a region if its middle is. Ranges are fractions of the page."""

    name: str
    across: Range = _ANYWHERE
    down: Range = _ANYWHERE

    def holds(self, box: Box | None, page: Box) -> bool:
        area = self.on(page)
        return box is not None and area.left <= box.center[0] <= area.right and area.top <= box.center[1] <= area.bottom

    def on(self, page: Box) -> Box:
        (left, right), (top, bottom) = self.across, self.down
        return Box(left * page.width, top * page.height, (right - left) * page.width, (bottom - top) * page.height)


def as_region(where: str | Region) -> Region:
    if isinstance(where, Region):
        return where
    across = [_ACROSS[word] for word in where.split() if word in _ACROSS]
    down = [_DOWN[word] for word in where.split() if word in _DOWN]
    if len(across) > 1 or len(down) > 1 or not 0 < len(across + down) == len(where.split()):
        raise ValueError(f"{where!r} is no region: use one of {', '.join(_DOWN)}, one of {', '.join(_ACROSS)}, or both")
    return Region(where, *across or [_ANYWHERE], *down)


def describe(box: Box, page: Box) -> str:
    x, y = box.center[0] / (page.width or 1), box.center[1] / (page.height or 1)
    return f"its middle {x:.0%} across and {y:.0%} down"
