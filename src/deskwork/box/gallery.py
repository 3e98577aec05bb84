"""The screens of a run's attempts on one page, which follows them as they begin and end. It is only for watching."""

import itertools
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.server import ServerConnection

from deskwork.box import viewer
from deskwork.box.container import Box

_PAGE = "gallery.html"


class Gallery:
    def __init__(self, prompts: Mapping[str, str]) -> None:
        """`prompts` are by task."""
        self._prompts = prompts
        self._files = {_PAGE: Path(__file__).with_name(_PAGE).read_bytes()}
        self._shown: dict[tuple[str, int], tuple[str, Box]] = {}
        self._numbers = itertools.count(1)

    @contextmanager
    def served(self) -> Iterator[str]:
        """Yields an address for one browser."""
        with viewer.private_site(_PAGE, self._file, self._relay) as address:
            yield address

    def show(self, task: str, repeat: int, box: Box) -> None:
        """Call it before the box's agent starts, who could change the client's files."""
        if len(self._files) == 1:
            self._files |= viewer.client_files(box)
        self._shown[task, repeat] = f"{viewer.SOCKET}{next(self._numbers)}", box

    def hide(self, task: str, repeat: int) -> None:
        self._shown.pop((task, repeat), None)

    def _file(self, name: str) -> bytes | None:
        if name == "attempts.json":
            shown = {
                socket: {"title": f"{task}, attempt {repeat}", "prompt": self._prompts[task]}
                for (task, repeat), (socket, _) in list(self._shown.items())
            }
            return json.dumps(shown).encode()
        return self._files.get(name)

    def _relay(self, name: str, browser: ServerConnection) -> None:
        for socket, box in list(self._shown.values()):
            if socket == name:
                viewer.relay(box, browser, view_only=True)
