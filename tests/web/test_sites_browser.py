"""What the kit's script and styles do to a page, in the box's Chromium."""

import html
from base64 import b64encode
from typing import get_args

import pytest
from bs4 import BeautifulSoup

from deskwork.box.container import Box
from deskwork.tasks.site import Request
from deskwork.web.sites.blocks import Figure, Lazy, Popup, Prose, Shadow
from deskwork.web.sites.pages import Page
from deskwork.web.sites.pictures import Logo
from deskwork.web.sites.publication import Publication, Theme

READER = """<script>
const before = document.querySelector("main").innerText;
const offer = document.querySelector("dialog"), wasOpen = offer.open;
for (const button of document.querySelectorAll("dialog button, [data-lazy] button, #cookies button")) button.click();
document.title = [
  wasOpen, offer.open, before.includes("late fact"), document.querySelector("main").innerText.includes("late fact"),
  document.querySelector("[data-shadow]").shadowRoot.querySelector("p").innerText, !!document.querySelector("#cookies"),
].join();
</script>"""
MEASURER = """<script>onload = () => document.title = [...document.querySelectorAll("iframe")].map(
  frame => [...frame.contentDocument.querySelectorAll("figure img")].map(picture => picture.width)).join(" ")
</script>"""


def title_of(engine, page):
    # Not the `chromium` command, whose flags are for the browser route and its window.
    command = "/usr/lib/chromium/chromium --headless --no-sandbox --disable-gpu --dump-dom /tmp/page.html 2>/dev/null"
    with Box(engine) as box:
        box.call("guest.files.put", path="/tmp/page.html", content=page.encode())
        shown = box.call("guest.shell.run", command=command, seconds=100, limit=5_000_000)["output"]
    return BeautifulSoup(shown, "html.parser").title.text


def test_popups_and_banners_close_and_held_back_text_appears(engine):
    blocks = [Popup("Offer", "Subscribe."), Shadow([Prose("shadowed fact")]), Lazy([Prose("late fact")])]
    pages = [Page("/", "Home", "", blocks)]
    site = Publication(host="a.example", name="A", theme="magazine", write=lambda: pages, cookie_banner=True)
    served = site.respond(Request(site.url("/"))).body
    assert all(fact in BeautifulSoup(served, "html.parser").text for fact in ("shadowed fact", "late fact"))
    assert title_of(engine, served.decode() + READER) == "true,false,false,true,shadowed fact,false"


@pytest.mark.full
def test_a_figure_has_the_width_that_it_asks_for_in_every_theme(engine):
    logo = Logo("Otter Works", "fish", "teal")
    pages = [Page("/", "Home", "", [Figure(logo, "", width=width) for width in (100, 520, 5000)])]
    frames = ""
    for theme in get_args(Theme):
        site = Publication(host="a.example", name="A", theme=theme, write=lambda: pages)
        # The file has no site to load pictures from, and a picture that is missing is laid out as text.
        served = site.markup(pages[0]).replace(
            site.url(logo.path), "data:image/png;base64," + b64encode(logo.png()).decode()
        )
        frames += f'<iframe width=1280 srcdoc="{html.escape(served)}"></iframe>'
    themes = [
        [*map(int, widths.split(","))] for widths in title_of(engine, f"<title></title>{MEASURER}{frames}").split()
    ]
    assert [widths[:2] for widths in themes] == [[100, 520]] * len(get_args(Theme))
    assert all(520 < widths[2] < 1280 for widths in themes)
