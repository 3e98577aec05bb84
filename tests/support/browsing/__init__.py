"""Small pages, what is done to each, and what a person would get. Our tools and Playwright both play them."""

from deskwork.tasks.site import Response
from deskwork.web.sites.website import Website
from support.browsing import clicks, fields, keys, lists, scrolls, transfers
from support.browsing.scenario import TOP

SCENARIOS = {
    f"{module.__name__.rpartition('.')[2]}: {each.name}": each
    for module in (clicks, fields, lists, keys, scrolls, transfers)
    for each in module.SCENARIOS
}
_PATHS = {name: f"/s{number}" for number, name in enumerate(SCENARIOS)}
_PAGES = {
    **{
        path: TOP + SCENARIOS[name].html.replace("FRAME", f"https://far.test{path}/in") for name, path in _PATHS.items()
    },
    **{f"{path}/in": TOP + SCENARIOS[name].frame for name, path in _PATHS.items()},
    **transfers.PAGES,
    "/words": Response(b"more words", content_type="text/plain"),
    "/next": TOP + "<input autofocus oninput=show(value)>",
}
SITES = [Website("near.test", _PAGES), Website("far.test", _PAGES)]


def address(name):
    return f"https://near.test{_PATHS[name]}"
