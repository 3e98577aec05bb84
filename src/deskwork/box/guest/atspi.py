"""The accessibility bus, spoken directly: many calls can be in flight at once, which libatspi does not allow."""

import asyncio
from enum import IntEnum
from typing import Any, NamedTuple

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus
from dbus_fast.auth import UID_NOT_SPECIFIED, AuthExternal

from . import Refusal
from .processes import ENVIRONMENT

_PREFIX = "org.a11y.atspi."
_PROPERTIES = "org.freedesktop.DBus.Properties"
_SCREEN = 0
_buses: list[Any] = []
_in_flight = asyncio.Semaphore(64)


class State(IntEnum):
    CHECKED = 4
    DEFUNCT = 6
    ENABLED = 8
    EXPANDED = 10
    FOCUSED = 12
    MULTI_LINE = 17
    PRESSED = 20
    SELECTED = 23
    SENSITIVE = 24
    SHOWING = 25
    VISIBLE = 30


class Node(NamedTuple):
    """An accessible object. One that has gone, or lacks an interface, answers with the empty value.

    A program that is too busy to answer raises TimeoutError.
    """

    bus: str
    path: str

    async def states(self) -> set[State]:
        low, high = await self._call("Accessible", "GetState") or (1 << State.DEFUNCT, 0)
        return {state for state in State if (high << 32 | low) >> state & 1}

    async def role(self) -> str:
        return str(await self._call("Accessible", "GetRoleName") or "")

    async def property(self, name: str, interface: str = "Accessible") -> Any:
        found = await _call(self, _PROPERTIES, "Get", "ss", [_PREFIX + interface, name])
        return found.value if found else None

    async def summary(self) -> tuple[str, str, int]:
        """Its name, its description and its number of children."""
        # Never GetAll: it also asks for the locale, which in some of LibreOffice's widgets aborts the program.
        name, description, count = await asyncio.gather(*map(self.property, ("Name", "Description", "ChildCount")))
        return (name or "").strip(), (description or "").strip(), count or 0

    async def drawn_by_gtk(self) -> bool:
        return bool((await self._call("Accessible", "GetAttributes") or {}).get("toolkit") == "gtk")

    async def interfaces(self) -> set[str]:
        return {name.removeprefix(_PREFIX) for name in await self._call("Accessible", "GetInterfaces") or []}

    async def children(self) -> list["Node"]:
        return [Node(*child) for child in await self._call("Accessible", "GetChildren") or []]

    async def box(self) -> tuple[int, int, int, int]:
        left, top, width, height = await self._call("Component", "GetExtents", "u", _SCREEN) or (0, 0, 0, 0)
        return left, top, width, height

    async def text(self) -> str:
        return str(await self._call("Text", "GetText", "ii", 0, -1) or "").replace("\ufffc", "")

    async def child_at(self, x: int, y: int) -> "Node | None":
        found = await self._call("Component", "GetAccessibleAtPoint", "iiu", x, y, _SCREEN)
        return Node(*found) if found and not found[1].endswith("/null") else None

    async def activate(self) -> None:
        """Do its first action, such as a button's press."""
        await self._call("Action", "DoAction", "i", 0)

    async def pid(self) -> int:
        daemon = Node("org.freedesktop.DBus", "/org/freedesktop/DBus")
        return int(await _call(daemon, daemon.bus, "GetConnectionUnixProcessID", "s", [self.bus]) or 0)

    async def _call(self, interface: str, member: str, signature: str = "", *body: object) -> Any:
        return await _call(self, _PREFIX + interface, member, signature, list(body))


async def applications() -> list[Node]:
    if not (_buses and _buses[-1].connected):
        try:
            # No user is claimed, since gVisor tells the bus of another than the true one.
            bus = MessageBus(bus_address=ENVIRONMENT["AT_SPI_BUS_ADDRESS"], auth=AuthExternal(UID_NOT_SPECIFIED))
            _buses.append(await bus.connect())
        except (OSError, EOFError):
            raise Refusal("the desktop's accessibility service is not running") from None
    return await Node(_PREFIX + "Registry", "/org/a11y/atspi/accessible/root").children()


async def _call(node: Node, interface: str, member: str, signature: str, body: list[object]) -> Any:
    message = Message(node.bus, node.path, interface, member, signature=signature, body=body)
    async with _in_flight, asyncio.timeout(10):
        try:
            reply = await _buses[-1].call(message)
        except (ConnectionError, EOFError):
            return None
    return reply.body[0] if reply and reply.message_type == MessageType.METHOD_RETURN and reply.body else None
