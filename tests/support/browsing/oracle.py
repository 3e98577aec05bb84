"""Playing a scenario with Playwright."""

from contextlib import suppress

from playwright.sync_api import Error

from support.browsing import SCENARIOS, address
from support.browsing.scenario import FILES

_PATIENCE_MS = 20_000
_REFUSAL_MS = 2_500
"""Playwright refuses by giving up, so a step that is expected to be refused is not tried for long."""
_WHEEL = {"down": (0, 600), "up": (0, -600), "right": (600, 0), "bottom": (0, 99_999), "top": (0, -99_999)}


class Player:
    """Each tool's nearest call in Playwright, as its documentation advises."""

    def __init__(self, page):
        self.page, self.saved, self._answer = page, None, None
        page.on("dialog", self._on_dialog)

    def play(self, name, refused):
        """Raises Playwright's Error if a step is refused."""
        steps = SCENARIOS[name].steps
        self.saved, self._answer = None, next((each.arguments for each in steps if each.tool == "dialog"), None)
        self.page.goto(address(name), timeout=_PATIENCE_MS)
        for each in steps:
            self.page.set_default_timeout(_REFUSAL_MS if refused and each is steps[-1] else _PATIENCE_MS)
            scope = self.page.frame_locator("iframe") if SCENARIOS[name].frame else self.page
            getattr(self, each.tool)(scope.locator(f"#{each.target}") if each.target else None, **each.arguments)

    def page_click(self, element, count):
        [element.hover, element.click, element.dblclick][count]()

    def fill(self, element, text, submit):
        element.fill(text)
        if submit:
            element.press("Enter")

    def select(self, element, option):
        element.select_option(option)

    def page_key(self, _, keys):
        for chord in keys.split():
            self.page.keyboard.press(chord, delay=40)

    def page_scroll(self, element, to):
        if element and not to:
            element.scroll_into_view_if_needed()
            return
        if element:
            element.hover()
        else:
            self.page.mouse.move(*self.page.evaluate("[innerWidth / 2, innerHeight / 2]"))
        self.page.screenshot()  # The wheel goes by what has been drawn.
        self.page.mouse.wheel(*_WHEEL[to or "down"])

    def upload(self, element, path):
        files = [{"name": name, "mimeType": "text/plain", "buffer": FILES[name].encode()} for name in path]
        if element.evaluate("each => each.matches('input, label')"):
            element.set_input_files(files)
            return
        with self.page.expect_file_chooser() as asked:
            element.click()
        asked.value.set_files(files)

    def download(self, element):
        with self.page.expect_download() as started:
            element.click()
        self.saved = started.value.suggested_filename

    def dialog(self, _, **answer):
        """It was answered as it opened."""

    def _on_dialog(self, dialog):
        if self._answer is not None and self._answer.get("accept", True):
            dialog.accept(self._answer.get("text"))
        else:
            dialog.dismiss()


def check(player, name):
    """Playwright does what the scenario expects of our tools, or what it says that Playwright does in place of that."""
    scenario = SCENARIOS[name]
    expected = scenario.playwright.title if scenario.playwright else None if scenario.refused else scenario.title
    try:
        player.play(name, refused=expected is None)
    except Error:
        if expected is not None:
            raise
        return
    if expected is not None:
        with suppress(Error):
            player.page.wait_for_function("it => document.title == it", arg=f"-{expected}", polling=50, timeout=5000)
    assert player.page.title().removeprefix("-") == expected
    if player.saved:
        assert scenario.says == f"/Downloads/{player.saved}"
