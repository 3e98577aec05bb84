"""Firefox from conda-forge, for the HTML report. It needs `micromamba`.

It runs in a network namespace that has nothing but loopback, and this file is its relay there: it takes WebDriver's
commands as lines of JSON.
"""

import base64
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

_KEYS = {"Left": "\ue012", "Right": "\ue014", "Esc": "\ue00c"}


class Firefox:
    """Has the methods of report_browser.Browser that differ. Pages are shown in a window of at least 500 pixels."""

    def __init__(self, relay):
        self._relay, self._session = relay, ""
        options = {"args": ["-headless"]}
        made = self._post("/session", capabilities={"alwaysMatch": {"moz:firefoxOptions": options}})
        self._session = f"/session/{made['sessionId']}"

    def _post(self, path, method="POST", **body):
        print(json.dumps([method, self._session + path, body]), file=self._relay.stdin, flush=True)
        value = json.loads(self._relay.stdout.readline())["value"]
        assert not (isinstance(value, dict) and "error" in value), value
        return value

    def resize(self, width):
        self._post("/window/rect", width=width, height=900)

    def open(self, report, fragment=""):
        self._post("/url", url="about:blank")
        self._post("/url", url=report.as_uri() + fragment)

    def reload(self):
        self._post("/refresh")

    def value(self, expression):
        return self._post("/execute/sync", script=f"return {expression}", args=[])

    def press(self, keys):
        strokes = [
            {"type": kind, "value": _KEYS.get(key, key)} for key in keys.split() for kind in ("keyDown", "keyUp")
        ]
        self._post("/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._post("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def screenshot(self):
        return base64.b64decode(self._post("/screenshot", "GET"))

    def quit(self):
        self._post("", "DELETE")


@contextmanager
def relay(scratch):
    """Yields the relay's process. $DESKWORK_TEST_FIREFOX may name a conda environment that has Firefox already."""
    tools = Path(os.environ.get("DESKWORK_TEST_FIREFOX") or scratch / "firefox")
    if not tools.exists():
        packages = ["firefox", "geckodriver", "gtk3", "alsa-lib"]
        subprocess.run(["micromamba", "create", "-qy", "-p", tools, "-c", "conda-forge", *packages], check=True)
    own_user = ["--map-root-user"] if os.geteuid() else []
    words = ["unshare", *own_user, "--net", sys.executable, "-I", __file__, tools]
    environment = {"PATH": os.environ["PATH"], "HOME": str(scratch), "LD_LIBRARY_PATH": str(tools / "lib")}
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as process:
        yield process


def _serve(tools):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    command = [tools / "bin/geckodriver", "--binary", tools / "bin/FirefoxApp/firefox"]
    opener, address = build_opener(ProxyHandler({})), "http://127.0.0.1:4444"
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) as driver:
        try:
            while driver.poll() is None:
                with suppress(OSError), opener.open(f"{address}/status"):
                    break
                time.sleep(0.05)
            for method, path, body in map(json.loads, sys.stdin):
                data = json.dumps(body).encode() if method == "POST" else None
                try:
                    reply = opener.open(
                        Request(address + path, data, {"content-type": "application/json"}, method=method)
                    )
                except HTTPError as error:
                    reply = error
                print(json.dumps(json.load(reply)), flush=True)
        finally:
            driver.terminate()


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
