"""The hands of a reference solution: an agent's tools, with errors raised and elements found by name."""

import json
import re
from collections.abc import Callable, Collection

from deskwork.client import Desk, Message

NODE = re.compile(r'^\s*\[(?P<id>\w+)\] (?P<role>[\w -]+?) (?P<name>"(?:[^"\\]|\\.)*")', re.MULTILINE)
"""A line of an accessibility tree. Its name is a JSON string."""
_PATIENCE_SECONDS = 30
LOOKS = ("read_screen", "read_page", "page_text", "ask")
"""The tools whose text a solution may depend on."""


class Stuck(Exception):
    """A reference solution could not go on."""


class Operator:
    """`blind` names the tools that give nothing, because the steps are only being counted or rehearsed."""

    def __init__(
        self,
        desk: Desk,
        place: Callable[[str, bytes], None],
        fetch: Callable[[str], bytes] | None = None,
        blind: Collection[str] = (),
    ) -> None:
        self._desk, self._place, self._fetch, self.blind = desk, place, fetch, blind

    def __call__(self, tool: str, **arguments: object) -> str:
        """Use a tool and return its text."""
        result = self._desk.act(tool, **arguments)
        if not result.ok:
            raise Stuck(f"{tool}: {result.text}")
        return result.text

    def element(self, role: str, name: str) -> str:
        """The id of the web page's first element with this role and name, or failing that, with it in its name."""
        return self._find("read_page", role, name)

    def widget(self, role: str, name: str) -> str:
        """The same, on the desktop."""
        return self._find("read_screen", role, name)

    def press(self, role: str, name: str) -> str:
        """Click a web page's link, button or other element."""
        return self("page_click", id=self.element(role, name))

    def sees(self, *facts: str) -> None:
        """Assert that the web page shows each of these."""
        for fact in facts:
            self.look("page_text", fact)

    def look(self, tool: str, search: str = "") -> str:
        """The lines of `read_screen`, `read_page` or `page_text` that hold this text, once there are any. One step."""
        found = self(tool, search=search, wait=_PATIENCE_SECONDS)
        if found.rpartition("\n")[2].startswith("No match"):
            raise Stuck(f"the {'screen' if tool == 'read_screen' else 'page'} does not show {search!r}")
        return found

    def ask(self, question: str, expecting: str) -> None:
        """Put a question to a project's user, and assert that the reply holds these words."""
        reply = self("ask", question=question)
        if "ask" not in self.blind and expecting not in reply:
            raise Stuck(f"the reply to {question!r} lacks {expecting!r}: {reply}")

    def hand_in(self, path: str, content: bytes) -> None:
        """Put a finished file in place, whatever the routes. This is no step, and no agent can do it."""
        self._place(path, content)

    def take(self, path: str) -> bytes:
        """A file from the box, such as a download. This is no step either."""
        if not self._fetch:
            raise Stuck("this operator cannot read the box's files")
        return self._fetch(path)

    def _find(self, tool: str, role: str, name: str) -> str:
        if tool in self.blind:
            return self(tool)
        exact = f"{role} {json.dumps(name, ensure_ascii=False)}"
        # The wait is for a name that starts so: a bare "1" would be found at once, in some id or coordinate.
        for search, wait in ((exact, 0), (name, 0), (exact[:-1], _PATIENCE_SECONDS), (name, 0)):
            nodes = [node for node in NODE.finditer(self(tool, search=search, wait=wait)) if node["role"] == role]
            names = {json.loads(node["name"]): node["id"] for node in reversed(nodes)}
            if found := names.get(name) or next(
                (node["id"] for node in nodes if name in json.loads(node["name"])), None
            ):
                return found
        raise Stuck(f"{tool} shows no {role} named {name!r}")


def refuse_hand_in(path: str, content: bytes) -> None:
    """In place of `hand_in`, for a project."""
    raise Stuck("a project's reference works through the screen and the browser, so it cannot hand a file in")


def count_steps(solution: Callable[[Operator], object]) -> int:
    """How many tools a solution uses when none of them does anything."""
    used: list[object] = []

    def count(message: Message) -> Message:
        used.append(message["tool"])
        return {"text": "", "ok": True, "image": None}

    solution(Operator(Desk(count), refuse_hand_in, blind=LOOKS))
    return len(used)
