"""The files that users' tasks read while they are loaded and built: their helper modules and their data."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from glob import escape
from pathlib import Path
from typing import Any

_SHARED = ("/usr", "/etc", "/lib", "/proc", "/sys", "/dev", "/System", "/Library")
_watching = ContextVar("watching", default=False)
_opened: set[str] = set()


@contextmanager
def watched() -> Iterator[None]:
    """Note the files that this thread opens for reading meanwhile."""
    _install()
    token = _watching.set(True)
    try:
        yield
    finally:
        _watching.reset(token)


def files(libraries: Sequence[Path]) -> set[Path]:
    """Those noted so far, with the compiled forms of modules.

    Left out is what an agent may need as much as a task does: the system's files, the `libraries`, and settings such
    as `.env`.
    """
    shared = [folder.resolve() for folder in (*map(Path, _SHARED), *libraries)]
    found = set()
    for path in (Path(os.path.realpath(name)) for name in list(_opened)):
        if path.name.startswith(".") or any(map(path.is_relative_to, shared)) or not path.is_file():
            continue
        if path.parent.name == "__pycache__":
            path = path.parent.with_name(f"{path.name.partition('.')[0]}.py")
        found |= {path, *path.parent.glob(f"__pycache__/{escape(path.stem)}.*.pyc")}
    return found


@cache
def _install() -> None:
    sys.addaudithook(_note)


def _note(event: str, details: tuple[Any, ...]) -> None:
    if event == "open" and _watching.get():
        name, _, flags = details
        if not isinstance(name, int) and flags & os.O_ACCMODE == os.O_RDONLY:
            _opened.add(os.path.abspath(os.fsdecode(name)))
