"""Runs in the box: the least that typing a table takes, when the program comes to rest only at the end."""

import re

from guest import display, keyboard, pace, screen


async def type_table(text: str) -> None:
    await display.use(_send, text)
    await pace.until_idle(len(text))
    await screen.settled()


def _send(text: str) -> None:
    """Wait only until each Tab and Enter has been read, since they move the focus."""
    for cell, end in re.findall(r"(.+?)([\t\n])", text):
        keyboard.type_some(cell, len(cell))
        keyboard.press(["Tab" if end == "\t" else "Return"])
        display.catch_up(60)
