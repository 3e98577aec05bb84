"""Start applications for the programs that may start nothing themselves. See lockdown.py.

A request is the command that the program wanted to run. That command is never run: it only picks one of the
desktop's applications, and the files or web addresses that the application is to open.
"""

import asyncio
import os
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from . import Refusal, apps, shell
from .processes import ENVIRONMENT, Child

ADDRESS = "/etc/deskwork/launcher"
_CLIENT = f"""#!/usr/bin/python3 -I
import os, socket, sys
guest = socket.socket(socket.AF_UNIX)
guest.connect({ADDRESS!r})
guest.sendall(b"".join(os.fsencode(word) + b"\\0" for word in sys.argv))
guest.shutdown(socket.SHUT_WR)
sys.exit(guest.recv(1) != b"y")
"""
_OUR_ENTRIES = re.compile(r"chromium|galculator|gpicview|libreoffice-.*|org\.xfce\.mousepad|pcmanfm")
"""The others in our image, such as the window manager's and the VNC server's, are no applications for an agent."""


async def listen() -> None:
    # An image's own application is not guarded, and through these two it would run the agent's desktop entries.
    for opener in (Path("/usr/bin/xdg-open"), *Path("/usr/lib").glob("*/glib-2.0/gio-launch-desktop")):
        opener.write_text(_CLIENT)
    await asyncio.start_unix_server(_answer, ADDRESS)
    os.chmod(ADDRESS, 0o666)


async def _answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(Refusal, OSError, ValueError):
        words = [os.fsdecode(word) for word in (await reader.read()).split(b"\0")[:-1]]
        app, targets = await _understand(_unwrapped(words))
        Child([*app.command, *targets], folder=app.folder)
        writer.write(b"y")
    writer.close()


def _unwrapped(words: list[str]) -> list[str]:
    """The command without what toolkits put around it."""
    match [os.path.basename(word) for word in words[:1]] + words[1:]:
        case ["sh" | "bash", "-c", line]:
            return shlex.split(re.sub(r"^\( (.*) \) &$", r"\1", line))
        case ["gio-launch-desktop", *command]:
            return command
    return words


async def _understand(words: list[str]) -> tuple[apps.App, list[str]]:
    if len(words) == 2 and os.path.basename(words[0]) == "xdg-open" and _is_target(words[1]):
        return await _default_app(words[1]), words[1:]
    for app in _offered().values():
        start, rest = words[: len(app.command)], words[len(app.command) :]
        if start[1:] == app.command[1:] and _programs(start) == _programs(app.command) and all(map(_is_target, rest)):
            return app, rest
    raise Refusal("this is no application")


def _offered() -> dict[str, apps.App]:
    return {name: app for name, app in apps.entries().items() if _OUR_ENTRIES.fullmatch(name)} | apps.added()


def _programs(command: list[str]) -> list[str]:
    return [os.path.realpath(shutil.which(name, path=ENVIRONMENT["PATH"]) or name) for name in command[:1]]


def _is_target(word: str) -> bool:
    """Whether it can only be taken for a file or a web page: not for an option, a macro or a script."""
    return word.startswith(("/", "file:///", "http://", "https://"))


async def _default_app(target: str) -> apps.App:
    if target.startswith("http"):
        return _offered()["chromium"]
    path = unquote(urlsplit(target).path) if target.startswith("file:") else target
    # Away from the home folder, so that none of the agent's files is read as a setting.
    query = f'export HOME=/; xdg-mime query default "$(xdg-mime query filetype {shlex.quote(path)})"'
    name = (await shell.run(query, 30, 1000))["output"].strip().removesuffix(".desktop")
    if name not in _offered():
        raise Refusal("no application opens this")
    return _offered()[name]
