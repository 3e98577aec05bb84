"""`open --view` and `run --view`, in a real browser."""

import http.client
import json
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from support.cli import DESKWORK, deskwork, process_exists, until
from support.manual import example
from support.own_browser import own_browser
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

_PAINTER = """
import os, pathlib, socket, sys

def solve(prompt, desk):
    print(os.environ, [path.read_bytes() for path in pathlib.Path("/proc").glob("[0-9]*/cmdline")], file=sys.stderr)
    with socket.create_connection(("127.0.0.1", %d)) as test:
        desk.act("shell", command=f"xsetroot -solid '#{test.recv(6).decode()}'")
        test.recv(1)
    return desk.act("pointer").text
"""
_COLOURS = """Object.fromEntries([...document.querySelectorAll('figure:has(canvas)')].map(figure => [
    figure.firstChild.textContent,
    [...figure.querySelector('canvas').getContext('2d').getImageData(1270, 300, 1, 1).data]]))"""


@contextmanager
def viewed(out, task):
    """What `open` printed. It gains the `report` at the end."""
    opened = json.loads(deskwork("open", task, "--view", "--out", out, "--json").stdout)
    opened["env"] = {"DESKWORK_ATTEMPT": opened["attempt"]}
    try:
        yield opened
    finally:
        if "report" not in opened:
            opened["report"] = json.loads(deskwork("finish", "--json", env=opened["env"]).stdout)


def get(url, **headers):
    client = http.client.HTTPConnection(urlsplit(url).netloc)
    client.request("GET", url.split(urlsplit(url).netloc)[1], headers=headers)
    response = client.getresponse()
    client.close()
    return response


@pytest.mark.full
def test_a_person_watches_and_types_in_a_browser(engine, tmp_path):
    with viewed(tmp_path / "run", "desktop/calculator") as opened:

        def shell(command):
            return deskwork("act", "shell", f"command={command}", env=opened["env"]).stdout.strip()

        with own_browser(engine, tmp_path, urlsplit(opened["view"]).port) as do:

            def pixel():
                code = (
                    "[...document.querySelector('canvas')?.getContext('2d').getImageData(1270, 300, 1, 1).data ?? []]"
                )
                return do.box.call(
                    "probe.send", method="Runtime.evaluate", parameters={"expression": code, "returnByValue": True}
                )["result"]["value"]

            do("navigate", url=opened["view"])
            until(lambda: pixel() == [0x35, 0x60, 0x7A, 255])
            shell("xsetroot -solid '#ff0000'")
            until(lambda: pixel() == [255, 0, 0, 255])
            shell("setsid lxterminal --geometry=120x40 -e 'touch ready; head -1 > typed' >/dev/null 2>&1 &")
            until(
                lambda: "ready" in shell("ls") and "ready" in deskwork("act", "read_screen", env=opened["env"]).stdout
            )
            do("click", x=640, y=420)
            do("type", text="By hand: 7 * 6!\n")
            assert until(lambda: shell("cat typed").startswith("By hand: 7 * 6!"))
            assert get(opened["view"]).status == 403
            do("navigate", url=opened["view"])
            do.sees(opened["prompt"][:30])
            opened["report"] = json.loads(deskwork("finish", "--json", env=opened["env"]).stdout)
            do.sees("The attempt has ended")
    assert opened["report"]["attempts"][0]["steps"] is None


def test_only_the_first_to_come_with_the_token_gets_in_and_watching_is_no_work(tmp_path):
    with viewed(tmp_path / "run", "desktop/calculator") as opened:
        address = urlsplit(opened["view"])
        origin = f"http://{address.netloc}"
        assert address.hostname == "127.0.0.1"
        assert get(f"{origin}/").status == get(opened["view"], host="far.test").status == 403
        entered = get(opened["view"])
        page, cookie = origin + entered.headers["location"], entered.headers["set-cookie"].partition(";")[0]
        folder = page.partition("/vnc.html")[0]
        assert (get(opened["view"]).status, get(page).status, get(page, cookie=cookie).status) == (403, 403, 200)
        assert get(f"{folder}/../../etc/passwd", cookie=cookie).status == 404
        screen = f"ws{folder.removeprefix('http')}/screen"
        for headers in ({}, {"cookie": cookie, "origin": "http://127.0.0.1:1"}):
            with pytest.raises(InvalidStatus, match="403"):
                connect(screen, additional_headers=headers, proxy=None).close()
        with connect(screen, additional_headers={"cookie": cookie}, proxy=None) as watching:
            assert watching.recv(60) == b"RFB 003.008\n"
        deskwork("act", "shell", "command=true", env=opened["env"])
    assert opened["report"]["attempts"][0]["steps"] == 1
    until(lambda: not process_exists(opened["pid"]))
    with socket.socket() as late:
        assert late.connect_ex(("127.0.0.1", address.port)) != 0


@pytest.mark.full
def test_a_run_shows_each_attempts_screen_and_takes_no_input(engine, tmp_path):
    """Each agent paints its screen, says what it knows, and waits until the test has seen that."""
    with socket.create_server(("127.0.0.1", 0)) as gate:
        (tmp_path / "bot.py").write_text(_PAINTER % gate.getsockname()[1])
        words = example("box.md", "--jobs 2 --view").split()[1:]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([DESKWORK, *words, "--out", "run", "--json"], cwd=tmp_path, **pipes) as run:
            try:
                name, _, url = run.stderr.readline().strip().partition("=")
                assert name == "DESKWORK_VIEW"
                with own_browser(engine, tmp_path, urlsplit(url).port) as do:

                    def evaluate(code):
                        parameters = {"expression": code, "returnByValue": True}
                        return do.box.call("probe.send", method="Runtime.evaluate", parameters=parameters)["result"][
                            "value"
                        ]

                    do("navigate", url=url)
                    titles = set()
                    for colour in ([255, 0, 0], [0, 0, 255]):
                        with gate.accept()[0] as agent:
                            agent.sendall(bytes(colour).hex().encode())
                            until(lambda colour=colour: [*colour, 255] in evaluate(_COLOURS).values())
                            titles |= evaluate(_COLOURS).keys()
                            assert "calculator" in evaluate("document.querySelector('blockquote').innerText").lower()
                            do("click", x=300, y=450, button="right")
                    assert titles == {f"desktop/calculator, attempt {number}" for number in (1, 2)}
                    do.sees("The run has ended.")
                report = json.loads(run.stdout.read())
            finally:
                run.kill()
    assert [each["steps"] for each in report["attempts"]] == [2, 2]
    assert {each["answer"] for each in report["attempts"]} == {"The pointer is at 640,400."}
    secret = urlsplit(url).path[1:].encode()
    assert not any(secret in path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file())
