"""Give the browser the cookies and storage of a Playwright storage state."""

import json
import time

from .. import Refusal
from ..processes import background, until
from .devtools import Json, ProtocolError, Tab, current_tab

_SESSION_SECONDS = 7 * 86400
"""A session's cookie gets an end, so that it is still there if the agent closes the browser."""
_FILL = """async ({localStorage: items, indexedDB: databases}) => {
  for (const {name, value} of items) localStorage.setItem(name, value);
  for (const {name, version, stores} of databases) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const each of stores) {
        const keyPath = each.keyPathArray ?? each.keyPath;
        const store = opening.result.createObjectStore(each.name, {keyPath, autoIncrement: each.autoIncrement});
        for (const index of each.indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
        for (const {key, value} of each.records) store.put(value, keyPath === null ? key ?? undefined : undefined);
      }
    };
    await new Promise((done, failed) => Object.assign(opening, {onsuccess: done, onerror: failed}));
    opening.result.close();
  }
  return true;
}"""


async def restore(cookies: list[Json], origins: list[Json]) -> None:
    """Start the browser with them, on its home page. No site is asked for anything in order to store them."""
    tab = await current_tab()
    history = await tab.send("Page.getNavigationHistory")
    home = history["entries"][history["currentIndex"]]["url"]
    for cookie in cookies:
        try:
            await tab.browser.send("Storage.setCookies", cookies=[_for_chromium(cookie)])
        except ProtocolError:
            raise Refusal(f"the browser does not take the cookie {cookie['name']} of {cookie['domain']}") from None
    if origins:
        await _store(tab, origins)
    await tab.send("Page.navigate", 120, url=home)
    await until(tab.has_loaded, 10, every=0.03)
    await tab.send("Page.resetNavigationHistory")


def _for_chromium(cookie: Json) -> Json:
    taken = {name: cookie[name] for name in ("name", "value", "domain", "path", "httpOnly", "secure")}
    taken["expires"] = cookie["expires"] if cookie["expires"] > 0 else time.time() + _SESSION_SECONDS
    # Other browsers save "None" for a cookie that names no rule, and Chromium drops that unless it is secure.
    if cookie["sameSite"] and (cookie["secure"] or cookie["sameSite"] != "None"):
        taken["sameSite"] = cookie["sameSite"]
    if site := cookie["partitionKey"]:
        taken["partitionKey"] = {"topLevelSite": site, "hasCrossSiteAncestor": cookie["_crHasCrossSiteAncestor"]}
    return taken


async def _store(tab: Tab, origins: list[Json]) -> None:
    """Only a page of an origin can write to its storage, so each gets an empty one."""

    async def answer() -> None:
        page = [{"name": "content-type", "value": "text/html"}, {"name": "cache-control", "value": "no-store"}]
        while request := await tab.paused.get():
            parameters = {"requestId": request, "responseCode": 200, "responseHeaders": page, "body": ""}
            background(tab.browser.send("Fetch.fulfillRequest", tab.session, **parameters))

    answering = background(answer())
    await tab.send("Fetch.enable")
    for origin in origins:
        failed = (await tab.send("Page.navigate", url=origin["origin"])).get("errorText")
        await until(tab.has_loaded, 10, every=0.03)
        if failed or await tab.evaluate(f"({_FILL})({json.dumps(origin)})") is not True:
            raise Refusal(f"the browser does not take the storage of {origin['origin']}")
    await tab.send("Page.navigate", url="about:blank")
    await tab.send("Fetch.disable")
    answering.cancel()
