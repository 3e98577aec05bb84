"""Saving pictures, the targets of links and what buttons make, under the names that the browser would give them."""

import base64
import itertools
import mimetypes
import os
import re
from email.message import Message
from email.utils import collapse_rfc2231_value
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import urlopen

from .. import Refusal, files
from ..processes import until
from . import targets, watching
from .clicking import press_mouse
from .devtools import Tab, current_tab
from .elements import Element, find, listeners, root
from .navigation import full_url
from .settling import perform

_STARTING_SECONDS = 5
_NAME_BYTES = 200
_SOURCE = """function () {
  const link = closest(this, 'a[href], area[href]');
  if (this.currentSrc) return {address: this.currentSrc, name: ''};
  if (link) {
    const address = new URL(link.getAttribute('href'), link.baseURI).href;
    const leads = /^(https?|data|blob|file):/.test(address) && !link.getAttribute('href').startsWith('#');
    return leads && link.getAttribute('href') ? {address, name: link.getAttribute('download') ?? '', link: true} : null;
  }
  if (closest(this, CONTROLS)) return null;
  if (is(this, 'canvas')) return {address: this.toDataURL(), name: ''};
  const drawing = is(this, 'svg') && encodeURIComponent(new XMLSerializer().serializeToString(this));
  if (drawing) return {address: 'data:image/svg+xml,' + drawing, name: ''};
  const background = is(this, '[role=img]') && getComputedStyle(this).backgroundImage.match(/^url\\("(.*?)"\\)/);
  return background ? {address: background[1], name: ''} : null;
}"""
_READ_BLOB = """async function (address) {
  const blob = await (await fetch(address)).blob();
  return `data:${blob.type.split(';')[0]};base64,${new Uint8Array(await blob.arrayBuffer()).toBase64()}`;
}"""


@targets.recorded
async def download(id: str, url: str) -> str:
    """Save a picture, the target of a link, an address, or whatever a click on a button makes."""
    if not id:
        document = await root(await current_tab())
        base = await document.run("function () { return location.href }")
        try:
            address = urljoin(base, url) if url.startswith(("/", "./", "../", "?")) else url
        except ValueError:
            raise Refusal(f"{url!r} is not a web address") from None
        return await _save(document, full_url(address), "")
    element = await find(id)
    if await element.run("function () { return disabled(this) }"):
        raise Refusal(f"element {id} is disabled")
    source = await element.run(_SOURCE)
    if source and not (source.get("link") and await _has_handler(element)):
        return await _save(element, source["address"], source["name"])
    downloads = element.tab.browser.downloads
    before = len(downloads)

    async def click() -> None:
        await press_mouse(element, alt=bool(source))  # With Alt, the browser saves a link's target.
        await watching.end(element)
        await until(lambda: len(downloads) > before or element.tab.dialog, _STARTING_SECONDS)

    async def verify() -> None:
        if len(downloads) == before:
            raise Refusal(f"a click on element {id} started no download")

    async with watching.giving_input(element.tab):
        return await perform(element.tab, click, verify)


async def fetch(tab: Tab, url: str) -> tuple[bytes, dict[str, str]]:
    """The body and headers at an address, asked for with the tab's cookies."""
    options = {"disableCache": True, "includeCredentials": True}
    loaded = await tab.send("Network.loadNetworkResource", frameId=tab.target["targetId"], url=url, options=options)
    resource = loaded["resource"]
    if not resource["success"]:
        raise Refusal(f"{url} could not be loaded: {resource.get('httpStatusCode') or resource.get('netErrorName')}")
    content = bytearray()
    while True:
        chunk = await tab.send("IO.read", handle=resource["stream"])
        content += base64.b64decode(chunk["data"]) if chunk.get("base64Encoded") else chunk["data"].encode()
        if chunk["eof"]:
            break
    await tab.send("IO.close", handle=resource["stream"])
    return bytes(content), resource.get("headers", {})


async def keep(name: str, content: bytes) -> str:
    """Write a file to ~/Downloads, under a name that no other has, and say where."""
    stem, suffix = os.path.splitext(re.sub(r"[\0-\x1f/\\]", "_", name).strip(". ") or "download")
    if stem.endswith(".tar"):
        stem, suffix = stem.removesuffix(".tar"), f".tar{suffix}"
    stem, suffix = stem.encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore"), suffix[:12]
    names = (f"{stem}{f' ({number})' if number else ''}{suffix}" for number in itertools.count())
    path = next(path for name in names if not os.path.lexists(path := str(files.resolve(f"Downloads/{name}"))))
    try:
        await files.put(path, content)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}") from None
    return f"Downloaded to {path}"


async def _has_handler(element: Element) -> bool:
    """Whether a script has a say in what the link gives, so that only a click will do."""
    link = await element.related("function () { return closest(this, 'a[href], area[href]') }") or element
    node = (await link.tab.send("DOM.describeNode", objectId=link.handle))["node"]["backendNodeId"]
    return any(each["type"] in ("click", "mousedown") for each in await listeners(link.tab, node))


async def _save(near: Element, url: str, name: str) -> str:
    """`name` is the one that a link proposes. One that the server gives comes before it."""
    if url.startswith("blob:"):
        url = await watching.glance(near, _READ_BLOB, url)
        if not url:
            raise Refusal("the page no longer holds that file: click what makes it")
    headers = Message()
    if url.startswith("data:"):
        try:
            with urlopen(url) as data:
                content, headers = data.read(), data.headers
        except ValueError:
            raise Refusal("that data: address is damaged") from None
    elif url.startswith("file:"):
        raise Refusal(f"that file is already in the box, at {unquote(urlsplit(url).path)}")
    elif url.lower().startswith(("http:", "https:")):
        content, sent = await fetch(near.tab, url)
        for header, value in sent.items():
            headers[header] = value.partition("\n")[0]
        name = _given_name(headers) or name or os.path.basename(unquote(urlsplit(url).path))
    else:
        raise Refusal(f"{url[:200]} is no address of a file")
    name = name.strip(". ") or "download"
    if not os.path.splitext(name)[1] and "content-type" in headers:
        kind = headers.get_content_type()
        name += "" if kind == "application/octet-stream" else mimetypes.guess_extension(kind) or ""
    return await keep(name, content)


def _given_name(headers: Message) -> str:
    """Of `filename` and `filename*`, the second, which can hold any character."""
    given = [value for key, value in headers.get_params([], "content-disposition") if key == "filename"]
    encoded = [collapse_rfc2231_value(value) for value in given if isinstance(value, tuple)]
    plain = [unquote(value) for value in given if isinstance(value, str)]
    return os.path.basename(next(iter(encoded + plain), ""))
