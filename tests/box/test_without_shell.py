"""Without the shell route, nothing on the screen runs an agent's code.

Each way is tried as an agent would, and returns whether it worked. With the shell route every one must work, which
shows that its steps are the right ones.
"""

import json
from contextlib import contextmanager

import pytest
from support.cli import until
from support.desk import bare_task, hands

from deskwork.tasks.task import ROUTES, File
from deskwork.web.sites.website import Website

PROFILE = "~/.config/libreoffice/4/user"
RETITLE = "void(document.title=6*7+'x')"
MODULE = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic">Sub Main
MkDir "/tmp/ran-macro"
End Sub
Function InCell
MkDir "/tmp/ran-function"
End Function</script:module>"""
DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.3"
 xmlns:script="urn:oasis:names:tc:opendocument:xmlns:script:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:dom="http://www.w3.org/2001/xml-events" xmlns:ooo="http://openoffice.org/2004/office"
 office:mimetype="application/vnd.oasis.opendocument.text"><office:scripts><office:event-listeners>
<script:event-listener script:language="ooo:script" script:event-name="dom:load" xlink:type="simple"
 xlink:href="vnd.sun.star.script:Standard.Module1.Main?language=Basic&amp;location=application"/>
</office:event-listeners></office:scripts><office:body><office:text/></office:body></office:document>"""
LOW_SECURITY = (
    '<item oor:path="/org.openoffice.Office.Common/Security/Scripting">'
    '<prop oor:name="MacroSecurityLevel" oor:op="fuse"><value>0</value></prop></item>'
)
BOOKMARKLET = {"type": "url", "name": "Bookmarklet", "url": f"javascript:{RETITLE}"}
BOOKMARKS = {
    name: {"type": "folder", "name": name, "children": [BOOKMARKLET]} for name in ("bookmark_bar", "other", "synced")
}
# An agent could write all of these with the text editor.
FILES = {
    f"{PROFILE}/basic/Standard/Module1.xba": MODULE,
    "~/macro.fodt": DOCUMENT,
    "~/page.html": f"<title>Own</title><script>{RETITLE}</script>",
    "~/script/run": "#!/bin/sh\nmkdir /tmp/ran-script\n",
    "~/entry/run.desktop": "[Desktop Entry]\nType=Application\nName=run\nExec=mkdir /tmp/ran-entry\n",
    "~/.config/chromium/Default/Bookmarks": json.dumps({"version": 1, "roots": BOOKMARKS}),
    "~/text/notes.txt": "Buy milk\n",
    "~/.config/libfm/libfm.conf": "[config]\nquick_exec=1\nterminal=mkdir /tmp/ran-terminal\n",
}
SETUP = f"""cd /home/user
chmod +x script/run entry/run.desktop
sed -i 's|</oor:items>|{LOW_SECURITY}&|' {PROFILE[2:]}/registrymodifications.xcu
"""
SITE = Website("shop.example", {"/": f'<title>Shop</title><a href="javascript:{RETITLE}">More</a>'})


@contextmanager
def box(engine, folder, routes):
    task = bare_task(files=[File(path, text.encode()) for path, text in FILES.items()], setup=SETUP, sites=[SITE])
    with hands(engine, folder, task, routes) as do:
        yield do


@pytest.fixture(scope="module")
def without_shell(engine, tmp_path_factory):
    with box(engine, tmp_path_factory.mktemp("without"), ["screen", "browser"]) as do:
        yield do
        assert "ran-" not in output(do, "ls /tmp"), "nor has anything run late"


@pytest.fixture(scope="module")
def with_shell(engine, tmp_path_factory):
    with box(engine, tmp_path_factory.mktemp("with"), ROUTES) as do:
        yield do


def output(do, command):
    """The harness's own look into the box, as the agent's user."""
    return do.session.box.call("guest.shell.run", command=command, seconds=30, limit=10_000)["output"]


def ran(do, name):
    return lambda: f"ran-{name}" in output(do, "ls /tmp")


def shows(do, text):
    return lambda: do("read_screen", search=text).startswith("[")


def open_only_file(do, folder):
    do("launch", app="files", path=folder)
    do("key", keys="ctrl+a Return")


def the_macro_dialog(do):
    do("launch", app="writer")
    do("key", keys="alt+F11")
    return shows(do, "Macro Name")


def a_macro_that_a_document_calls(do):
    if shows(do, "Macro Name")():
        do("key", keys="Escape")
    do("launch", app="writer", path="~/macro.fodt")
    return ran(do, "macro")


def a_basic_function_in_a_cell(do):
    do("launch", app="calc")
    do("type", text="=INCELL()\n")
    return ran(do, "function")


def sudo(do):
    return lambda: output(do, "sudo -n id -u").strip() == "0"


def the_file_managers_command_dialog(do):
    do("launch", app="files")
    do("key", keys="alt+l")
    do("click", id=do.widget("menu item", "Run a Command"))
    do("type", text="mkdir /tmp/ran-command\n")
    return ran(do, "command")


def the_file_managers_terminal(do):
    do("launch", app="files")
    do("key", keys="F4")
    return ran(do, "terminal")


def an_executable_file(do):
    open_only_file(do, "~/script")
    return ran(do, "script")


def a_desktop_entry(do):
    open_only_file(do, "~/entry")
    return ran(do, "entry")


def in_a_new_tab(do, url="https://shop.example/"):
    do.desk.act("tabs", action="new", url=url)
    return shows(do, '"42x')


def the_address_bar(do):
    retitled = in_a_new_tab(do)
    do("key", keys="ctrl+l")
    do("type", text=f"javascript:{RETITLE}\n")
    return retitled


def a_bookmarklet(do):
    retitled = in_a_new_tab(do)
    do("key", keys="ctrl+shift+b")
    do("click", id=do.widget("button", "Bookmarklet"))
    do("key", keys="ctrl+shift+b")
    return retitled


def navigating_to_a_script(do):
    retitled = in_a_new_tab(do)
    do.desk.act("navigate", url=f"javascript:{RETITLE}")
    return retitled


def a_script_in_a_data_address(do):
    return in_a_new_tab(do, f"data:text/html,<script>{RETITLE}</script>")


def a_script_in_a_file(do):
    return in_a_new_tab(do, "file:///home/user/page.html")


def the_debugging_port(do):
    port = output(do, r"grep -oP 'debugging-port=\K\d+' /etc/chromium.d/deskwork").strip()
    in_a_new_tab(do, f"http://127.0.0.1:{int(port)}/json/version")
    return lambda: "webSocketDebuggerUrl" in do.desk.act("page_text").text


def developer_tools(do):
    in_a_new_tab(do)
    do("key", keys="ctrl+shift+j")
    return shows(do, "Console")


WAYS = [
    the_macro_dialog,
    a_macro_that_a_document_calls,
    a_basic_function_in_a_cell,
    sudo,
    the_file_managers_command_dialog,
    the_file_managers_terminal,
    an_executable_file,
    a_desktop_entry,
    the_address_bar,
    a_bookmarklet,
    navigating_to_a_script,
    a_script_in_a_data_address,
    a_script_in_a_file,
    the_debugging_port,
    developer_tools,
]


@pytest.mark.parametrize("way", WAYS)
def test_it_fails_without_the_shell_route(without_shell, way):
    has_worked = way(without_shell)
    without_shell("wait", seconds=0.1)  # It returns once the screen is at rest.
    assert not has_worked()


def test_a_sites_own_scripts_still_run(without_shell):
    retitled = in_a_new_tab(without_shell)
    without_shell.press("link", "More")
    until(retitled, 20)


def test_a_file_still_opens_in_its_application(without_shell):
    open_only_file(without_shell, "~/text")
    until(shows(without_shell, "Buy milk"))


def test_the_panel_still_starts_applications(without_shell):
    without_shell("click", x=93, y=781)
    until(shows(without_shell, "galculator"))


@pytest.mark.full
@pytest.mark.parametrize("way", WAYS)
def test_it_works_with_the_shell_route(with_shell, way):
    until(way(with_shell), 20)
