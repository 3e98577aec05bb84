"""Bring the desktop up."""

import asyncio
import json
import os
import subprocess
from importlib import import_module
from pathlib import Path

from . import DEFAULT_SCREEN, Size, apps, sudo, tunnel
from .processes import ENVIRONMENT, Child, background

FRAMEBUFFER = Path(ENVIRONMENT.get("XDG_RUNTIME_DIR", ""), "Xvfb_screen0")
_AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
_HERTZ = 240
"""A browser action waits for two or three frames, until its effect is on the screen. Only moving pages pay for more."""
_started: dict[tuple[bool, Size], asyncio.Task[None]] = {}


async def begin() -> None:
    """Start the usual desktop, with a terminal and the default screen, before it is known which task it is for."""
    await _desktop(True, DEFAULT_SCREEN)


async def start(terminal: bool, authority: str, search_url: str, screen: Size = DEFAULT_SCREEN) -> None:
    """Returns when windows can open.

    Without `terminal`, the agent has no other way to a shell either. `authority` is the PEM certificate behind the
    task's sites, if it has any.
    """
    _configure_web(authority, search_url)
    await _desktop(terminal, Size(*screen))


def _desktop(terminal: bool, size: Size) -> asyncio.Task[None]:
    if not _started:
        _started[terminal, size] = background(_start_desktop(terminal, size))
    return _started[terminal, size]  # One of another kind is a fault: its programs may be unguarded.


async def _start_desktop(terminal: bool, size: Size) -> None:
    ENVIRONMENT["SSL_CERT_FILE"] = _AUTHORITIES  # OpenSSL's own default file may be absent.
    screen = ["-screen", "0", f"{size}x24", "-dpi", "96", "-fbdir", str(FRAMEBUFFER.parent)]
    # Without GLX, which nothing here uses, the server starts in half the time. -r: a slow box must not repeat keys.
    server = _ready(["Xvfb", ":0", *screen, "-displayfd", "1", "-noreset", "-s", "0", "-r", "-extension", "GLX"])
    if not terminal:
        from . import lockdown

        await lockdown.switch_on()
    apps.show_added()
    buses = [
        ["--session", f"--address={ENVIRONMENT['DBUS_SESSION_BUS_ADDRESS']}"],
        [
            "--config-file=/usr/share/defaults/at-spi2/accessibility.conf",
            f"--address={ENVIRONMENT['AT_SPI_BUS_ADDRESS']}",
        ],
    ]
    await asyncio.gather(
        *(_ready(["dbus-daemon", "--nofork", "--print-address", *bus]) for bus in buses),
        tunnel.listen(),
        _mend_ls(),
        *([sudo.mend()] if terminal else []),
        _furnish_screen(server),
    )


async def _furnish_screen(server: asyncio.Future[None]) -> None:
    await server
    Child(["openbox", "--sm-disable", "--config-file", f"{apps.SETTINGS}/openbox.xml"])
    from . import display  # Slow to import, so it is done while the window manager starts.

    import_module("guest.probes")  # Every attempt needs it next.
    Child(["xsetroot", "-solid", "#35607a", "-cursor_name", "left_ptr"])
    await display.use(display.set_refresh_rate, _HERTZ)
    await display.use(display.await_window_manager)
    Child(["tint2", "-c", f"{apps.SETTINGS}/tint2rc"])


def _ready(command: list[str]) -> asyncio.Future[None]:
    """Start a server that prints a line when it is ready."""
    outlet, inlet = os.pipe()
    Child(command, stdio=(subprocess.DEVNULL, inlet, subprocess.DEVNULL))
    os.close(inlet)
    loop = asyncio.get_running_loop()
    line: asyncio.Future[None] = loop.create_future()

    def drain() -> None:  # For ever, since what a bus starts inherits the pipe.
        data = os.read(outlet, 1 << 16)
        if not data:
            loop.remove_reader(outlet)
            os.close(outlet)
        if line.done():
            return
        if data:
            line.set_result(None)
        else:
            line.set_exception(RuntimeError(f"{command[0]} did not start"))

    loop.add_reader(outlet, drain)
    return line


async def _mend_ls() -> None:
    """Debian 12's gVisor refuses the way in which coreutils looks at a file. BusyBox's way works."""
    if await Child(["ls", "/"]).wait() != 0:
        for name in ("ls", "stat"):
            Path("/usr/local/bin", name).symlink_to("/usr/bin/busybox")


def _configure_web(authority: str, search_url: str) -> None:
    policy: dict[str, object] = {}
    if authority:
        with open(_AUTHORITIES, "a") as bundle:
            bundle.write(authority)
        policy["CACertificates"] = ["".join(line for line in authority.splitlines() if "-----" not in line)]
    if search_url:
        home = "/".join(search_url.split("/")[:3]) + "/"
        policy |= {
            "DefaultSearchProviderEnabled": True,
            "DefaultSearchProviderName": "Search",
            "DefaultSearchProviderSearchURL": search_url,
            "HomepageLocation": home,
            "NewTabPageLocation": home,
        }
    if policy:
        # Of two files that set a policy, the one whose name sorts last wins.
        Path("/etc/chromium/policies/managed/task.json").write_text(json.dumps(policy))
