"""Runs in the box: the least that typing a table takes, with no waiting for the program to come to rest."""

import re

from guest import display, keyboard, screen


async def type_table(text: str) -> None:
    await display.use(_send, text)
    await screen.settled()


def _send(text: str) -> None:
    """Wait only until each Tab and Enter has been read, since they move the focus."""
    for cell, end in re.findall(r"(.+?)([\t\n])", text):
        keyboard.type_some(cell, len(cell))
        keyboard.press(["Tab" if end == "\t" else "Return"])
        display.catch_up(60)
