"""The desktop's accessibility tree: what is showing, with the front window first."""

import asyncio
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from . import Refusal, atspi, display, notices, picture
from .atspi import Node, State
from .outline import Ids, line, quoted
from .processes import until

_LONG_TABLE_CELLS = 200
_SPREADSHEET_CELLS = 1_000_000
_SHEET_PANE = "document spreadsheet"
_LONGEST_VALUE = 4000
_CONTAINERS = {"filler", "panel", "section", "scroll pane", "viewport", "split pane", "root pane", "layered pane"}
_NOISE = {"separator", "scroll bar", "ruler", "redundant object"}
_FLAGS = (State.FOCUSED, State.CHECKED, State.PRESSED, State.SELECTED, State.EXPANDED)
Box = tuple[int, int, int, int]
Point = tuple[int, int]


class _Key(NamedTuple):
    node: Node
    cell: str = ""
    """A grid makes its cells anew for every look, so a cell is known by the grid and its name."""


class _Around(NamedTuple):
    """What an element takes from those above it."""

    window: int
    parent: Node | None = None
    depth: int = 0
    name: str = ""
    role: str = ""
    shift: Point = (0, 0)
    """How far it is from where it says that it is."""
    pane: tuple[Node, Node] | None = None
    """The root pane above it and that one's parent, from which the shift follows."""


_ids: Ids[_Key] = Ids("d", "read_screen")
_places: dict[_Key, _Around] = {}
_last_focused: dict[int, Node] = {}
"""By window. To ask it is much cheaper than to search."""
_met: set[int] = set()
"""The windows that have been waited for."""


async def tree() -> list[str]:
    tops: list[tuple[Node, display.Window | None]] = []

    async def all_announced() -> bool:  # A new window reaches the accessibility bus a moment after the screen.
        tops[:] = await _tops()
        return all(window in [home for _, home in tops] for window in await _windows() if window.id not in _met)

    await until(all_announced, 3, every=0.05)
    windows = await _windows()
    _met.update(window.id for window in windows)
    # Menus and pop-ups belong to no managed window, and lie above them all.
    pop_ups = [await _window_lines(top, None) for top, home in tops if home is None]
    lines = [text for pop_up in pop_ups if pop_up[1:] for text in pop_up]
    for window in windows:
        top = next((top for top, home in tops if home and home.id == window.id), None)
        if top and not window.minimised:
            lines += await _window_lines(top, window)
        else:
            lines.append(f"window {quoted(window.title)} {'minimised' if window.minimised else 'has no tree'}")
    announced = [f"notification {quoted(notice)}" for notice in notices.shown]
    return announced + (lines or ["No window is open. Use launch to start an app."])


async def locate(id: str) -> tuple[int, int]:
    """The middle of an element, once its window is in front."""
    key = _ids.key(id)
    try:
        if State.DEFUNCT in await key.node.states():
            raise _ids.stale(id)
        if _places[key].window:
            await display.use(display.activate, _places[key].window)
        node = (await _named_cells(key.node)).get(key.cell) if key.cell else key.node
        middle = node and (key.cell or State.SHOWING in await node.states()) and await _middle_now(key, node)
    except TimeoutError:
        raise Refusal(f"the program with element {id} is not responding") from None
    if not middle:
        raise Refusal(f"element {id} is not showing: open or scroll to its place first")
    return middle


async def _middle_now(key: _Key, node: Node) -> Point | None:
    """The shift is found anew: LibreOffice's ends when the pointer first meets a toolbar."""
    around, box = _places[key], await node.box()
    around = around._replace(shift=await _below_menu_bar(*around.pane) if around.pane else (0, 0))
    return _middle(box, around.shift if key.cell else await _shift(node, await node.role(), box, around))


async def shown_text(program: str) -> str:
    """The multi-line text fields in the windows of a program, whether or not they are minimised."""

    async def fields(node: Node) -> list[str]:
        states = await node.states()
        if State.VISIBLE not in states:
            return []
        if State.MULTI_LINE in states:
            return [await node.text()]
        return [text for child in await node.children() for text in await fields(child)]

    texts = []
    for application in await atspi.applications():
        with suppress(OSError):  # A program that has gone, or does not answer, shows nothing.
            if _runs(await application.pid(), program):
                texts += [text for top in await application.children() for text in await fields(top)]
    return "\n".join(texts)


async def focused_field(window: display.Window) -> Node | None:
    """The field or other control that has the focus in a window. None if the focus is in its document, or nowhere."""

    async def focused(node: Node) -> list[Node]:
        states, role = await asyncio.gather(node.states(), node.role())
        if State.SHOWING not in states or role.startswith("document") or role == "menu bar":
            return []
        children = await node.children() if 0 < (await node.property("ChildCount") or 0) <= _LONG_TABLE_CELLS else []
        below = list(chain(*await asyncio.gather(*map(focused, children))))
        return below or ([node] if State.FOCUSED in states and role not in _CONTAINERS else [])

    with suppress(TimeoutError, Refusal):
        if (last := _last_focused.pop(window.id, None)) and {State.FOCUSED, State.SHOWING} <= await last.states():
            return _last_focused.setdefault(window.id, last)
        for top in (top for top, home in await _tops() if home and home.id == window.id):
            for field in await focused(top):
                return _last_focused.setdefault(window.id, field)
    return None


def _runs(pid: int, program: str) -> bool:
    # /proc/PID/exe is closed to us without CAP_SYS_PTRACE, but the kernel takes this name from the executable.
    with open(f"/proc/{pid}/comm") as name:
        return name.read().strip() == program[:15]


async def _windows() -> list[display.Window]:
    return [window for window in await display.use(display.windows) if not window.panel]


async def _tops() -> list[tuple[Node, display.Window | None]]:
    """Every program's top-level elements, each with the X window that it fills."""
    tops: list[tuple[Node, display.Window | None]] = []
    windows = await _windows()
    for application in await atspi.applications():
        with suppress(TimeoutError):
            pid = await application.pid()
            boxes = {
                top: await top.box() for top in await application.children() if State.VISIBLE in await top.states()
            }
            names = {top: await top.property("Name") for top in boxes}
            for window in (window for window in windows if window.pid == pid and boxes):
                top = min(boxes, key=lambda top: (names[top] != window.title, _distance(boxes[top], window.box)))
                tops.append((top, window))
                del boxes[top]
            tops += [(top, None) for top in boxes]
    return tops


async def _window_lines(top: Node, window: display.Window | None) -> list[str]:
    try:
        async with asyncio.timeout(40):
            return await _lines(top, _Around(window.id if window else 0))
    except TimeoutError:
        return [f"window {quoted(window.title if window else '')} is not responding"]


async def _lines(node: Node, around: _Around) -> list[str]:
    states = await node.states()
    if State.SHOWING not in states and not (State.VISIBLE in states and await _is_pane_of_sheet(node, around)):
        return []
    role, (name, description, count) = await asyncio.gather(node.role(), node.summary())
    if role in _NOISE:
        return []
    if role == "root pane" and around.parent:
        around = around._replace(shift=await _below_menu_bar(node, around.parent), pane=(node, around.parent))
    if role == "menu" and any(around.shift) and not await node.drawn_by_gtk():
        return []  # LibreOffice's own menu bar says that it is showing, but GTK's has taken its place.
    if around.role == _SHEET_PANE and not _middle(await node.box()):
        return []  # Every pane lists every shape, with no size if it is in another.
    own: list[str] = []
    if role not in _CONTAINERS or (name and name != around.name):
        box, interfaces = await asyncio.gather(node.box(), node.interfaces())
        text = await node.text() if "Text" in interfaces and role != "password text" else ""
        if role in ("slider", "progress bar") and not text:
            text = f"{await node.property('CurrentValue', 'Value') or 0:g}"
        name = name or description
        repeats = role in ("static", "label") and name in around.name and text.strip() in around.name
        if _middle(box) and not repeats and (name or text or role != "table cell"):
            own = [
                _line(
                    _Key(node),
                    around._replace(shift=await _shift(node, role, box, around)),
                    role,
                    name,
                    text,
                    states,
                    box,
                )
            ]
            around = around._replace(depth=around.depth + 1, name=name, role=role)
    if not 0 <= count < _SPREADSHEET_CELLS:
        return own + await _cell_lines(node, around)
    long = count > _LONG_TABLE_CELLS and role in ("table", "tree table")
    children = await _visible_cells(node) if long else await node.children() if count else []
    below = await asyncio.gather(*(_lines(child, around._replace(parent=node)) for child in children))
    return own + [text for lines in below for text in lines]


async def _is_pane_of_sheet(node: Node, around: _Around) -> bool:
    """Calc says of some panes, such as one of frozen rows, that they are not showing when they are."""
    role = await node.role()
    return role == _SHEET_PANE or (role == "table" and around.role == _SHEET_PANE)


async def _shift(node: Node, role: str, box: Box, around: _Around) -> Point:
    if role == "list item" and around.parent and not any(around.shift):
        # In LibreOffice's dialogs, the items of a gallery count from the gallery's corner.
        left, top, width, height = await around.parent.box()
        if (box[0] < left or box[1] < top) and 0 <= box[0] < width and 0 <= box[1] < height:
            return left, top
    return around.shift if any(around.shift) and not await node.drawn_by_gtk() else (0, 0)


async def _below_menu_bar(pane: Node, parent: Node) -> Point:
    """LibreOffice places what it draws itself too high, by the height of its menu bar. GTK's frame around it knows."""
    own, frame = await asyncio.gather(pane.box(), parent.box())
    return 0, frame[1] - own[1] if own[2:] == frame[2:] else 0


def _line(key: _Key, around: _Around, role: str, name: str, text: str, states: set[State], box: Box) -> str:
    _places[key] = around
    text = text.strip()
    details = [f"value={quoted(text[:_LONGEST_VALUE])}"] if text not in ("", name) else []
    if details and len(text) > _LONGEST_VALUE:
        details.append(f"(cut: {len(text) - _LONGEST_VALUE} more characters)")
    details += [flag.name.lower() for flag in _FLAGS if flag in states]
    details += [] if states & {State.SENSITIVE, State.ENABLED} else ["disabled"]
    x, y = _middle(box, around.shift) or (0, 0)
    return line(around.depth, _ids.of(key), role, name, [*details, f"at {x},{y}"])


async def _cell_lines(grid: Node, around: _Around) -> list[str]:
    async def describe(name: str, cell: Node) -> list[str]:
        text, states = await asyncio.gather(cell.text(), cell.states())
        if not text and State.FOCUSED not in states:
            return []
        return [_line(_Key(grid, name), around, "cell", name, text, states, await cell.box())]

    described = await asyncio.gather(*(describe(*named) for named in (await _named_cells(grid)).items()))
    return [text for lines in described for text in lines]


async def _named_cells(grid: Node) -> dict[str, Node]:
    cells = await _visible_cells(grid)
    names = await asyncio.gather(*(cell.property("Name") for cell in cells))
    return {name: cell for name, cell in zip(names, cells, strict=True) if name}


async def _visible_cells(grid: Node) -> list[Node]:
    """Found by where they are: a long list is slow to walk, and a spreadsheet claims two billion children."""
    left, top, width, height = await grid.box()

    async def starts(axis: int, start: int, end: int, across: int) -> list[int]:
        found = []
        while start < end:
            cell = await grid.child_at(*((start, across), (across, start))[axis])
            box = await cell.box() if cell else (0, 0, 0, 0)
            found += [start] if cell else []
            start = max(start + 8, box[axis] + box[axis + 2] + 4)
        return found

    async def all_starts(axis: int, start: int, end: int, lines: list[int]) -> list[int]:
        """Along several lines, since on one a merged cell may hide the rows or columns that it spans."""
        return sorted(set(chain(*await asyncio.gather(*(starts(axis, start, end, across) for across in lines)))))

    ys = await all_starts(1, top + 2, top + height, [left + 2, left + width // 2, left + width - 2])
    xs = await all_starts(0, left + 2, left + width, [ys[0], ys[len(ys) // 2], ys[-1]]) if ys else []
    cells = await asyncio.gather(*(grid.child_at(x, y) for y in ys for x in xs))
    return list(dict.fromkeys(cell for cell in cells if cell))


def _middle(box: Box, shift: Point = (0, 0)) -> Point | None:
    """Of the part that is on the screen."""
    x, y = box[0] + shift[0], box[1] + shift[1]
    width, height = picture.size()
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + box[2], width), min(y + box[3], height)
    return ((left + right) // 2, (top + bottom) // 2) if right > left and bottom > top else None


def _distance(one: Box, other: Box) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))
