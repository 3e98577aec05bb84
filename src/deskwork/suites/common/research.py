"""How a reference solution reaches a source: through search and links, in the real browser."""

import re
from collections.abc import Iterable

from deskwork.tasks.lead import Lead
from deskwork.tasks.operator import Operator, Stuck
from deskwork.web.sites.publication import SEARCH_HOST

_RESULT_PAGES = 3


def consult(do: Operator, leads: Iterable[Lead]) -> None:
    """Follow each lead, and assert that its page shows its facts and pictures."""
    for lead in leads:
        first, *rest = lead.trail
        if lead.query:
            search(do, lead.query, first, images=lead.images)
        elif _pointing_to(do, first, "link"):
            follow(do, first)
        else:  # As from an earlier tab. `verify` checks that the agent could know this address.
            do("navigate", url=first)
            _clear(do)
        for url in rest:
            follow(do, url)
        if lead.facts or lead.pictures:
            _unfold(do)
        do.sees(*lead.facts)
        for picture in lead.pictures:
            sees_picture(do, picture)


def search(do: Operator, query: str, url: str, *, images: bool = False) -> None:
    """Search, and click the result that leads to `url`."""
    do("navigate", url=f"https://{SEARCH_HOST}/")
    do("fill", id=do.element("searchbox", "Search the web"), text=query, submit=True)
    if images:
        do.press("link", "Images")
    for _ in range(_RESULT_PAGES - 1):
        if _pointing_to(do, url, "link"):
            break
        do.press("link", "Next")
    follow(do, url)


def follow(do: Operator, url: str) -> None:
    """Click this page's link to `url`, and clear the new page of its pop-up and its cookie banner."""
    link = _pointing_to(do, url, "link") or (_unfold(do) and _pointing_to(do, url, "link"))
    if not link:
        raise Stuck(f"the page has no link to {url}")
    do("page_click", id=link)
    _clear(do)


def sees_picture(do: Operator, url: str) -> None:
    """Assert that the page shows the picture at `url`, and scroll to it."""
    picture = _pointing_to(do, url, "image")
    if not picture:
        raise Stuck(f"the page does not show the picture {url}")
    do("page_scroll", id=picture)


def _clear(do: Operator) -> None:
    if _press_if_there(do, "No thanks", "Reject cookies") == "No thanks":
        _press_if_there(do, "Reject cookies")


def _unfold(do: Operator) -> bool:
    """Show what loads lazily. Returns whether there was any."""
    opened = False
    while button := re.search(r'\[(\w+)\] button "Show more"', do("read_page", search='button "')):
        do("page_click", id=button[1])
        opened = True
    return opened


def _press_if_there(do: Operator, *names: str) -> str | None:
    buttons = do("read_page", search='button "')
    for name in names:
        if button := re.search(rf'\[(\w+)\] button "{name}"', buttons):
            do("page_click", id=button[1])
            return name
    return None


def _pointing_to(do: Operator, url: str, role: str) -> str | None:
    found = re.search(rf"^\[(\w+)\] {role} .* -> {re.escape(url)}$", do("read_page", search=f"-> {url}"), re.MULTILINE)
    return found[1] if found else None
