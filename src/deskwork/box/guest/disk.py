"""Hold the box to its share of the engine's disk, which engines can do only on some file systems.

Adding up the box's files is slow, so it is done only when the disk's free space, which other programs use too, has
fallen by enough for the box to be over its limit.
"""

import os
import signal
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from .processes import LIBC, UID

_PAUSE_SECONDS = 0.1
_FILE_BYTES = 4096
"""What even an empty file is taken to cost."""
_LOW_BYTES = 16 << 20
_IN_MEMORY = {"/dev", "/proc", "/sys"}


def watch(limit: int, alarm: Callable[[str], None]) -> None:
    """Never returns. The alarm is `limit` if the box is over its own, and `disk` if the engine's disk is full."""
    began, room, before = time.time() - 1, limit, os.statvfs("/")
    while True:
        time.sleep(_PAUSE_SECONDS)
        now = os.statvfs("/")
        room -= max(0, before.f_bavail - now.f_bavail) * now.f_frsize
        room -= max(0, before.f_ffree - now.f_ffree) * _FILE_BYTES
        before = now
        if _is_low(now):
            alarm("disk")
        if room <= 0:
            used = _used(began, limit)
            if used >= limit:
                alarm("limit")
                with suppress(ProcessLookupError):
                    os.kill(-1, signal.SIGKILL)
            room = max(limit - used, limit // 16)


async def is_full() -> bool:
    """Whether the engine's disk is full."""
    return _is_low(os.statvfs("/"))


def _is_low(disk: os.statvfs_result) -> bool:
    return bool(disk.f_blocks) and disk.f_bavail * disk.f_frsize < _LOW_BYTES


def _used(since: float, enough: int) -> int:
    total, seen = 0, set()
    for file in _files():
        if file.st_ctime >= since and file.st_ino not in seen:
            seen.add(file.st_ino)
            total += max(file.st_blocks * 512, _FILE_BYTES)
            if total >= enough:
                break
    return total


def _files() -> Iterator[os.stat_result]:
    yield from _removed_but_open()
    folders = ["/usr", "/"]  # The largest part, and the least likely to have changed, comes last.
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                with suppress(OSError):
                    details = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(details.st_mode) and entry.path not in _IN_MEMORY and entry.path != "/usr":
                        folders.append(entry.path)
                    yield details


def _removed_but_open() -> list[os.stat_result]:
    found = []
    for owner in (UID, 0):  # A box's root may not look into the user's processes. This changes one thread only.
        LIBC.setfsgid(owner)
        LIBC.setfsuid(owner)
        for process in filter(str.isdecimal, os.listdir("/proc")):
            with suppress(OSError):
                for link in Path("/proc", process, "fd").iterdir():
                    with suppress(OSError):
                        target = os.readlink(link)
                        if target.endswith(" (deleted)") and not target.startswith(("/memfd:", "/dev/")):
                            found.append(link.stat())
    return found
