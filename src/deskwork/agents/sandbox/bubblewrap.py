"""Rules on Linux: the program gets its own view of the files and processes, and no capabilities."""

import os
import shutil
import socket
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deskwork.agents.sandbox.rules import Rules, Unavailable, within
from deskwork.box.engine import last_line

_INSTALL = "run make setup (on Debian or Ubuntu: sudo apt-get install bubblewrap)"
_ALLOW = "let bwrap make user namespaces (on Ubuntu, make setup does; a container must be privileged)"
_DEVICES = ("shm", "dri", "kfd", "dxg", "accel", "nvidia*", "snd")
"""What local models and browsers use. Disks and the user's terminals are left out."""
_TRIES = 3
"""bubblewrap fails if a mount goes away while it starts, as that of an ending box does."""

Spawn = Callable[[Sequence[str], Sequence[int]], subprocess.Popen[bytes]]


def start(rules: Callable[[], Rules], words: Sequence[str], spawn: Spawn) -> subprocess.Popen[bytes]:
    """Start a program, and return once its sandbox stands. `spawn` takes a command and the descriptors to pass on."""
    if not (program := shutil.which("bwrap")):
        raise Unavailable("bubblewrap is not installed", _INSTALL)
    for _ in range(_TRIES):
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                ours.sendall(b".")
                options = [*_options(rules()), "--block-fd", str(theirs.fileno())]
                process = spawn([program, *options, "--", *words], [theirs.fileno()])
            # The byte is read when all is mounted. A socket that is closed with it unread resets its peer.
            with suppress(ConnectionResetError):
                ours.recv(1)
                return process
        cause = last_line(process.communicate()[1].decode(errors="replace"))
    raise Unavailable(f"bubblewrap fails ({cause})", _ALLOW)


def _options(rules: Rules) -> Iterator[str]:
    yield from ("--unshare-pid", "--die-with-parent", "--cap-drop", "ALL")
    yield from ("--bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "--ro-bind-try", "/sys", "/sys")
    for device in (str(found) for pattern in _DEVICES for found in Path("/dev").glob(pattern)):
        yield from ("--dev-bind-try", device, device)
    mounts = {path: _bind("--bind", path) for path in (*_movable_parents(rules), *rules.writable)}
    mounts |= {path: _bind("--ro-bind", path) for path in rules.read_only}
    mounts |= {path: ["--perms", "0700", "--tmpfs", str(path)] for path in rules.private}
    mounts |= {path: _cover(path) for path in rules.hidden}
    for path in sorted(mounts):  # A folder comes before what is in it.
        yield from mounts[path]


def _bind(option: str, path: Path) -> list[str]:
    return [option, str(path), str(path)]


def _cover(path: Path) -> list[str]:
    return ["--perms", "0500", "--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]


def _movable_parents(rules: Rules) -> set[Path]:
    """By renaming one of these, the program could put a folder of its own where the harness reads or writes.

    A mount point cannot be renamed, so each is mounted on itself.
    """
    guarded = [*rules.hidden, *rules.private, *rules.read_only]
    parents = {parent for path in guarded for parent in path.parents[:-1]}
    return {each for each in parents if os.access(each.parent, os.W_OK) and not within(each, guarded)}
