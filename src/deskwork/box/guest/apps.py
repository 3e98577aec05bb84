"""The desktop's applications: ours, and those that a user's image adds with a desktop entry."""

import configparser
import os
import shlex
import shutil
from collections.abc import Container
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from . import Refusal
from .processes import ENVIRONMENT, HOME

SETTINGS = Path("/usr/local/share/deskwork")
_MENU = Path("/etc/xdg/openbox/menu.xml")
_PANEL = SETTINGS / "tint2rc"
_ENTRIES = (Path("/usr/share/applications"), Path("/usr/local/share/applications"))


class App(NamedTuple):
    command: list[str]
    window_class: str = ""
    """Part of its windows' class. Any window may be a user's own application's."""
    folder: str = HOME
    title: str = ""
    entry: Path | None = None


_OFFICE = ["soffice", "--nologo", "--norestore"]
_OURS = {
    "chromium": App(["chromium"], "chromium"),
    "calculator": App(["galculator"], "galculator"),
    "files": App(["pcmanfm", "--new-win"], "pcmanfm"),
    "terminal": App(["lxterminal"], "lxterminal"),
    "editor": App(["mousepad", "--opening-mode=window"], "mousepad"),
    "viewer": App(["gpicview"], "gpicview"),
    "writer": App([*_OFFICE, "--writer"], "libreoffice"),
    "calc": App([*_OFFICE, "--calc"], "libreoffice"),
    "impress": App([*_OFFICE, "--impress"], "libreoffice"),
}
_withheld: set[str] = set()


def named(name: str) -> App:
    """The application that the launch tool knows by this name."""
    present = {key: app for key, app in (added() | _OURS).items() if is_installed(app) and key not in _withheld}
    if name not in present:
        raise Refusal(f"there is no {name} on this computer: the apps are {', '.join(sorted(present))}")
    return present[name]


def is_installed(app: App) -> bool:
    return bool(shutil.which(app.command[0], path=ENVIRONMENT["PATH"]))


def entries(but: Container[str] = ()) -> dict[str, App]:
    """Every application that has a desktop entry, by the entry's name. `but` holds paths of entries to pass over."""
    found = {}
    for path in (path for folder in _ENTRIES for path in sorted(folder.glob("*.desktop")) if str(path) not in but):
        with suppress(configparser.Error, KeyError, ValueError):
            entry = _read(path)
            command = [word.replace("%%", "%") for word in shlex.split(entry["Exec"]) if not _is_field_code(word)]
            if command and path.stem not in _withheld:
                # Not the home folder, where an interpreter would find the agent's files among its modules.
                found[path.stem] = App(command, "", entry.get("Path") or "/", entry.get("Name", path.stem), path)
    return found


def added() -> dict[str, App]:
    """The applications that the image has gained since deskwork built it, and that are meant for a menu."""
    return {
        name: app
        for name, app in entries(but=_our_entries()).items()
        if app.entry and _read(app.entry).get("NoDisplay") != "true"
    }


def withhold_terminals() -> None:
    """Remove our terminal, and offer nothing that is a terminal, needs one, or could be rewritten by the agent."""
    for path in ("/usr/bin/lxterminal", "/usr/bin/x-terminal-emulator", "/usr/share/applications/lxterminal.desktop"):
        Path(path).unlink(missing_ok=True)
    for listing in (_MENU, _PANEL):
        listing.write_text("".join(line for line in listing.read_text().splitlines(True) if "lxterminal" not in line))
    for name, app in entries().items():
        assert app.entry
        entry = _read(app.entry)
        is_terminal = entry.get("Terminal") == "true" or "TerminalEmulator" in entry.get("Categories", "")
        if is_terminal or any(os.path.isfile(word) and os.stat(word).st_uid for word in app.command):
            _withheld.add(name)


def show_added() -> None:
    """Give the image's own applications a place in the panel and in the desktop's menu."""
    for app in added().values():
        with _PANEL.open("a") as panel:
            panel.write(f"launcher_item_app = {app.entry}\n")
        action = f'<action name="Execute"><command>{escape(shlex.join(app.command))}</command></action>'
        item = f'  <item label="{escape(app.title)}">{action}</item>\n'
        _MENU.write_text(_MENU.read_text().replace("</menu>", f"{item}</menu>"))


def _read(path: Path) -> configparser.SectionProxy:
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=["="])
    parser.read(path, "utf-8")
    return parser["Desktop Entry"]


def _is_field_code(word: str) -> bool:
    return len(word) == 2 and word[0] == "%" and word[1].isalpha()


@cache
def _our_entries() -> set[str]:
    return set((SETTINGS / "entries").read_text().splitlines())
