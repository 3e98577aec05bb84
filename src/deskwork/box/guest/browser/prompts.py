"""The browser's own questions, such as a sign-in or a permission. Only the desktop's accessibility bus has them."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .. import Refusal, atspi
from ..atspi import Node, State
from ..processes import until

_ACCEPTING = ("Sign in", "Allow", "Continue", "Wait")
_DECLINING = ("Cancel", "Block", "Never allow", "Close")
_last: list["Prompt"] = []
_chromium: list[Node] = []


class Prompt(NamedTuple):
    node: Node
    title: str
    modal: bool
    """Whether the page takes no input meanwhile."""

    @property
    def signs_in(self) -> bool:
        return self.title == "Sign in"

    def note(self) -> str:
        kind = "authentication" if self.signs_in else "question" if self.modal else "permission"
        how = ", with text=name:password" * self.signs_in
        return f"The browser shows a dialog ({kind}): “{self.title}”. Answer it with the dialog tool{how}."

    async def parts(self, *roles: str) -> list[Node]:
        """Its elements of these roles, in order."""
        found, waiting = [], [self.node]
        while waiting:
            node = waiting.pop()
            if State.SHOWING in await node.states():
                found += [node] * (await node.role() in roles)
                waiting += reversed(await node.children())
        return found

    async def answer(self, accept: bool) -> None:
        buttons = {str(await each.property("Name")): each for each in await self.parts("button", "push button")}
        words = _ACCEPTING if accept else _DECLINING
        button = next((buttons[name] for word in words for name in buttons if name.startswith(word)), None)
        if not button:
            raise Refusal(f"the dialog tool cannot {'accept' if accept else 'dismiss'} “{self.title}”")

        async def pressed() -> bool:  # Chromium ignores a press within half a second of the opening, or of a press.
            await button.activate()
            return await until(self._has_gone, 0.7)

        if not await until(pressed, 5):
            raise Refusal(f"“{self.title}” is still open: look at the screen")

    async def _has_gone(self) -> bool:
        return await find() != self


async def find(awaited: bool = False) -> Prompt | None:
    """The question that is open. If one is `awaited`, it is given a moment to appear."""
    _last.clear()
    with suppress(Refusal, OSError):
        _last.extend(await until(_prompts, 2 * awaited))
    return _last[0] if _last else None


async def refuse_if_modal() -> None:
    """A person cannot reach the page behind such a question."""
    if _last and (prompt := await find()) and prompt.modal:
        raise Refusal(prompt.note())


async def _prompts() -> list[Prompt]:
    return list(filter(None, await asyncio.gather(*map(_prompt_in, await _windows()))))


async def _windows() -> list[Node]:
    if _chromium and (windows := await _chromium[0].children()):
        return windows
    for application in await atspi.applications():
        with suppress(OSError):
            if Path(f"/proc/{await application.pid()}/comm").read_text() == "chromium\n":
                _chromium[:] = [application]
                return await application.children()
    return []


async def _prompt_in(window: Node) -> Prompt | None:
    role, children = await asyncio.gather(window.role(), window.children())
    if role == "alert" and " wants to" in (name := await window.property("Name") or ""):
        return Prompt(window, name, modal=False)
    if len(children) == 1 and await children[0].role() == "dialog":  # A modal dialog hides the rest of its window.
        return Prompt(children[0], await children[0].property("Name") or "", modal=True)
    return None
