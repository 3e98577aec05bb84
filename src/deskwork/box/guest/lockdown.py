"""Without the shell route, the agent can run no code of its own in the box.

All that an agent can reach is the programs on the screen. image/guard.c has the kernel refuse them every exec, and
keeps them from loading a library that the agent made; launcher.py starts applications for them. That leaves the
interpreters inside LibreOffice and Chromium, which are switched off in files that only root can change.

The harness's own scripts, and a task's set-up and probes, are no such programs, and run as they always do.
"""

import json
import re
from pathlib import Path

from . import Refusal, apps, launcher, office_settings
from .processes import ENVIRONMENT

_GUARD = "/usr/local/lib/deskwork/guard.so"
_GUARDED = Path("/etc/deskwork/guarded")
_OFFICE = Path("/usr/lib/libreoffice")
_CHROMIUM = "/usr/lib/chromium/chromium"
# Each guarded program, and the helpers that it may still run, by the name that it asks for.
_PROGRAMS: dict[str, dict[str, str]] = {
    "chromium": {
        "self": _CHROMIUM,
        "chromium": _CHROMIUM,
        "chrome_crashpad_handler": "/usr/lib/chromium/chrome_crashpad_handler",
    },
    "soffice.bin": {"xpdfimport": f"{_OFFICE}/program/xpdfimport"},
    **{name: {} for name in ("galculator", "gpicview", "mousepad", "openbox", "pcmanfm", "tint2")},
}
_SYSTEM_SERVICES = "<servicedir>/usr/share/dbus-1/services</servicedir>"
"""The session's bus would also start what the home folder lists."""

_USUAL_PORT = 9222
_BARRED_PORT = 10080
"""One of those to which the Fetch standard lets no page, frame or script connect."""
_BROWSER_POLICY = {
    "URLBlocklist": ["javascript://*", "devtools://*", "chrome://inspect", "chrome://flags"],
    "ExtensionInstallBlocklist": ["*"],
    "ExtensionDeveloperModeSettings": 1,
    "DownloadDirectory": "/home/user/Downloads",  # Or a script in the settings page could name any folder.
    "DefaultFileSystemReadGuardSetting": 2,
    "DefaultFileSystemWriteGuardSetting": 2,
    "NativeMessagingBlocklist": ["*"],
    "PolicyTestPageEnabled": False,
    # A site's scripts run. Those of a page that the agent can write itself, at data: or file:, do not.
    "DefaultJavaScriptSetting": 2,
    "JavaScriptAllowedForUrls": ["http://*", "https://*"],
}


def is_on() -> bool:
    return _GUARDED.is_dir()


def debugging_port() -> int:
    return _BARRED_PORT if is_on() else _USUAL_PORT


def check_address(url: str) -> None:
    """Refuse what the browser's policy keeps from a person, but not from the tools' own connection."""
    # A browser overlooks control characters and spaces in some places, so here they count nowhere.
    if is_on() and re.match(r"(?i)(view-source:)*(javascript|devtools):", re.sub(r"[\0- ]", "", url)):
        raise Refusal("scripts and developer tools need the shell route, which this run withholds")


async def switch_on() -> None:
    """To be called before any of the desktop's programs starts."""
    apps.withhold_terminals()
    Path("/etc/sudoers.d/user").unlink(missing_ok=True)
    Path("/usr/bin/sudo").chmod(0o700)  # A user's image may have rules of its own.
    ENVIRONMENT["PYTHONNOUSERSITE"] = "1"  # Or a file in the home folder would run in every probe that uses Python.
    _edit(Path("/usr/share/dbus-1/session.conf"), r"<standard_session_servicedirs */>", _SYSTEM_SERVICES)
    _lock_browser()
    _lock_office()
    _guard_programs()
    await launcher.listen()


def _guard_programs() -> None:
    for program, helpers in _PROGRAMS.items():
        (_GUARDED / program).mkdir(parents=True)
        for name, path in helpers.items():
            (_GUARDED / program / name).symlink_to(path)
    # The loader only warns of a library that is missing.
    Path("/etc/ld.so.preload").write_text(f"{Path(_GUARD).resolve(strict=True)}\n")


def _lock_browser() -> None:
    Path("/etc/chromium/policies/managed/without-shell.json").write_text(json.dumps(_BROWSER_POLICY))
    _edit(Path("/etc/chromium.d/deskwork"), f"port={_USUAL_PORT}", f"port={_BARRED_PORT} --no-experiments")


def _lock_office() -> None:
    layer = _OFFICE / "share/without-shell"
    layer.mkdir()
    (layer / "final.xcd").write_text(office_settings.FINAL)
    # The profile lists the extensions' settings and components, so those lists are not read.
    _edit(_OFFICE / "program/fundamentalrc", r"bundledext:.*(?= user:)", f"xcsxcu:{layer.as_uri()}")
    _edit(_OFFICE / "program/lounorc", r"(?m)^(PKG_\w+UnoFile=).*", r"\1")
    (_OFFICE / "program/libpythonloaderlo.so").unlink()


def _edit(path: Path, pattern: str, replacement: str) -> None:
    text, changes = re.subn(pattern, replacement, path.read_text())
    if not changes:
        raise RuntimeError(f"{path} is not as deskwork built it, so the shell cannot be withheld")
    path.write_text(text)
