"""Answering a dialog, whether the page's or the browser's."""

import base64
from contextlib import suppress

from .. import Refusal, screen
from ..processes import background, until
from . import downloads, prompts
from .devtools import Tab, current_tab
from .settling import perform


async def answer(accept: bool, text: str | None) -> str:
    front = await current_tab()
    tab = next((each for each in (front, *front.browser.tabs.values()) if each.dialog), None)
    if tab and tab.dialog:
        if text and accept and tab.dialog["type"] != "prompt":
            raise Refusal(f"this dialog ({tab.dialog['type']}) takes no text")
        if tab.dialog["type"] == "print":
            return await perform(tab, lambda: _answer_print(tab, accept))
        return await perform(tab, lambda: _answer_script(tab, accept, text))
    if prompt := await prompts.find():
        return await perform(front, lambda: _answer_browser(front, prompt, accept, text))
    raise Refusal("no dialog is open. A box drawn by the page itself is part of read_page")


async def _answer_script(tab: Tab, accept: bool, text: str | None) -> None:
    asked = tab.dialog or {}
    reply = asked.get("defaultPrompt", "") if text is None else text
    await tab.browser.send("Page.handleJavaScriptDialog", tab.session, accept=accept, promptText=reply)
    await until(lambda: tab.dialog is not asked, 5)


async def _answer_print(tab: Tab, accept: bool) -> str | None:
    """The box's one printer saves a PDF."""
    asked, send = tab.dialog or {}, tab.browser.send
    session = (await send("Target.attachToTarget", targetId=asked["target"], flatten=True))["sessionId"]

    async def close() -> None:  # Closing the preview as a tab would leave the page stopped.
        with suppress(Refusal):
            await send("Runtime.evaluate", session, expression="chrome.send('dialogClose')")

    async def closed() -> bool:
        closing = background(close())  # The preview may go before it has replied.
        gone = await until(lambda: tab.dialog is not asked, 1)
        closing.cancel()
        return gone

    if not await until(closed, 20):
        raise Refusal("the print dialog is still open: look at the screen")
    if not accept:
        return None
    content = base64.b64decode((await tab.send("Page.printToPDF", 50))["data"])
    return await downloads.keep(f"{await tab.evaluate('document.title') or 'page'}.pdf", content)


async def _answer_browser(tab: Tab, prompt: prompts.Prompt, accept: bool, text: str | None) -> None:
    if accept and prompt.signs_in:
        if not text or ":" not in text or not text.isprintable():
            raise Refusal("to sign in, give text=name:password")
        await tab.show()
        for field, value in zip(await prompt.parts("entry", "password text"), text.split(":", 1), strict=False):
            left, top, width, height = await field.box()
            await screen.click(left + width // 2, top + height // 2, "left", 3, "")
            await screen.type_text(value)
    elif accept and text:
        raise Refusal(f"“{prompt.title}” takes no text")
    tab.challenged = False
    loads = tab.loads
    await prompt.answer(accept)
    if prompt.signs_in:
        await until(lambda: tab.loads != loads or tab.requests, 1)
