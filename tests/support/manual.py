"""The examples in the manual, so that tests run the very text that users copy."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("docs/*.md"), *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md"))])
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)


def blocks(path, language=None):
    """A page's blocks of code: all, or those in one language."""
    return [textwrap.dedent(code) for kind, code in _BLOCK.findall(path.read_text("utf-8")) if language in (None, kind)]


def prose(path):
    """A page without its blocks of code."""
    return _BLOCK.sub("", path.read_text("utf-8"))


def example(page, containing):
    """The one block of code on a page of docs/ that holds this text."""
    (block,) = (block for block in blocks(ROOT / "docs" / page) if containing in block)
    return block
