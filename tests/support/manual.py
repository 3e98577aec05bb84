"""The examples in the manual, so that tests run the very text that users copy."""

import re
from pathlib import Path


def example(page, containing):
    """The one block of code on a page of docs/ that holds this text."""
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    (block,) = (block for block in re.findall(r"^```\w+\n(.*?)^```", text, re.M | re.S) if containing in block)
    return block
