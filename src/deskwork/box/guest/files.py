"""Move files in and out of the box."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from . import Refusal
from .processes import HOME, UID


def resolve(path: str) -> Path:
    """A path as the user would mean it: `~` and relative paths start at their home."""
    return Path(HOME, path[2:] if path == "~" or path.startswith("~/") else path)


def exists(path: str) -> bool:
    return os.path.exists(resolve(path))


async def put(path: str, content: bytes, modified: float | None = None) -> None:
    """Write a file, and any folders above it, as the user's own."""
    target = resolve(path)
    # In a folder of the user's, any name may be a link that the agent made to lead root elsewhere.
    is_users = any(os.path.lexists(folder) and folder.lstat().st_uid == UID for folder in target.parents)
    with _as_user() if is_users else nullcontext():
        for folder in reversed(target.parents):
            if not folder.exists():
                folder.mkdir()
                os.chown(folder, UID, UID)
        target.unlink(missing_ok=True)
        target.write_bytes(content)
        os.chown(target, UID, UID)
        if modified is not None:
            os.utime(target, (modified, modified))


@contextmanager
def _as_user() -> Iterator[None]:
    """For the whole guest, so nothing may be awaited meanwhile."""
    os.setegid(UID)
    os.seteuid(UID)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(0)


async def get(path: str, limit: int) -> bytes:
    """A plain file's content. Anything else, such as a pipe or a device, is refused without being opened."""
    try:
        details = resolve(path).stat()
        if not stat.S_ISREG(details.st_mode):
            raise Refusal(f"{path} is not a plain file")
        if details.st_size > limit:
            raise Refusal(f"{path} is {details.st_size / 1e6:,.0f} MB, over the limit of {limit / 1e6:,.0f} MB")
        with resolve(path).open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}") from None
