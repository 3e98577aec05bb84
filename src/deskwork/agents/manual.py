"""The agent behind `deskwork open`: whoever is at the shell."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from deskwork.agents.agent import Brief, Outcome
from deskwork.client import Message
from deskwork.tools.endpoint import endpoint, private_root

_KEPT_SECONDS = 7 * 24 * 3600
"""How long after `open` its address still leads to its run folder."""


class Manual:
    """`announce` is told the attempt's address. The reply to `finish` is held until the `with` block ends, so that
    the run folder is complete by then."""

    outside = True

    def __init__(self, run_folder: Path, announce: Callable[[Brief, str], None]) -> None:
        self._run_folder, self._announce = run_folder.resolve(), announce
        self._recorded = threading.Event()
        self._endpoints = ExitStack()

    def run(self, brief: Brief) -> Outcome:
        def handle(message: Message) -> Message:
            reply = brief.session.handle(message)
            if brief.session.status:
                self._recorded.wait()
                return reply | {"folder": str(self._run_folder)}
            return reply

        address = self._endpoints.enter_context(endpoint(handle))
        _leave_pointer(address, self._run_folder)
        self._announce(brief, address)
        brief.session.ended.wait()
        return Outcome()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._recorded.set()
        self._endpoints.close()


def folder_of(address: str) -> Path | None:
    """The run folder of an attempt that `open` gave this address, also once it has ended."""
    with suppress(OSError):
        return Path(os.readlink(_pointer(address)))
    return None


def _pointer(address: str) -> str:
    return f"{os.path.dirname(address)}.run"


def _leave_pointer(address: str, folder: Path) -> None:
    for old in private_root().glob("*.run"):
        with suppress(OSError):
            if not old.exists() or time.time() - old.lstat().st_mtime > _KEPT_SECONDS:
                old.unlink()
    os.symlink(folder, _pointer(address))
