"""A real browser for the HTML report."""

import base64
import io
import json
import tarfile
from contextlib import contextmanager
from pathlib import Path

from deskwork.box.container import Box
from support.cli import until


class Browser:
    """The box's Chromium, with a report opened from its disk."""

    def __init__(self, box):
        self.box = box
        box.call("guest.desktop.start", terminal=True, authority="", search_url="")
        box.call("probe.listen")
        self.resize(1280)

    def resize(self, width):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)

    def reload(self):
        self.value("window.stale = true")
        self.send("Page.reload")
        until(lambda: not self.value("window.stale"))

    def open(self, report, fragment="", alone=False):
        """`alone` leaves the report's folder behind."""
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            for path in report.parent.iterdir():
                if path == report or (path.name == f"{report.name}.files" and not alone):
                    archive.add(path, path.name)
        self.box.call("guest.files.put", path="/tmp/report.tar", content=packed.getvalue())
        unpack = "rm -rf /tmp/report; mkdir /tmp/report && tar -C /tmp/report -xf /tmp/report.tar"
        assert self.box.call("guest.shell.run", command=unpack, seconds=100, limit=1000)["status"] == 0
        self.box.call("guest.browser.navigation.navigate", url="about:blank")
        self.heard()
        self.box.call("guest.browser.navigation.navigate", url=Path("/tmp/report", report.name).as_uri() + fragment)

    def send(self, method, **parameters):
        return self.box.call("probe.send", method=method, parameters=parameters)

    def heard(self):
        return self.box.call("probe.heard")

    def value(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression="e.innerText"):
        """For every element that matches and is shown."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].filter(e => e.checkVisibility())"
        return self.value(f"{found}.map(e => {expression})")

    def wait_for(self, selector, text=""):
        until(lambda: any(text in each for each in self.each(selector, "e.textContent")), 30)

    def press(self, keys):
        self.box.call("guest.browser.pressing.press", keys=keys)

    def click(self, selector):
        self.value(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'center'}})")
        left, top, width, height = self.rectangle(selector)
        self.click_at(left + width / 2, top + height / 2)

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, x=x, y=y)

    def rectangle(self, selector):
        return self.each(selector, "(r => [r.x, r.y, r.width, r.height])(e.getBoundingClientRect())")[0]

    def screenshot(self):
        shown = "[...document.images].filter(i => i.checkVisibility())"
        self.value(f"Promise.all({shown}.map(i => (i.loading = 'eager', i.decode())))")
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


@contextmanager
def report_browser(engine):
    with Box(engine, packages={"probe": Path(__file__).with_name("probe")}) as box:
        yield Browser(box)
