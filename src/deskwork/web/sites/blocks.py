"""What a page is made of. All text is plain text: the templates escape it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from deskwork.web.sites.pictures import Picture
from deskwork.world.facts import Fact


@dataclass(frozen=True)
class Link:
    text: str
    to: str
    """A path on the same site, or a URL."""


class Stated(str):
    """Words that state a fact. They go wherever a block takes text, and make its page a source of that fact."""

    fact: Fact

    def __new__(cls, fact: Fact, words: str) -> Self:
        stated = super().__new__(cls, words)
        stated.fact = fact
        return stated


Inline = str | Link


class Block:
    """Drawn by the macro of the same name in templates/blocks.html."""

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


@dataclass(frozen=True)
class Heading(Block):
    text: str


class Prose(Block):
    """A paragraph."""

    def __init__(self, *parts: Inline) -> None:
        self.parts = parts


class Notice(Prose):
    """A paragraph that stands out, such as the warning on an outdated page."""


@dataclass(frozen=True)
class Bullets(Block):
    entries: Sequence[Inline]


@dataclass(frozen=True)
class Facts(Block):
    """Labelled values. Each theme places them in its own way."""

    pairs: Sequence[tuple[str, Inline]]


@dataclass(frozen=True)
class Table(Block):
    head: Sequence[str]
    rows: Sequence[Sequence[Inline]]


@dataclass(frozen=True)
class Figure(Block):
    """A picture. Image search finds it by its alt text, its caption and its page's title."""

    picture: Picture
    alt: str
    caption: str = ""
    width: int | None = None
    """How wide it is shown, in pixels, as far as the page has room. By default the theme decides."""


@dataclass(frozen=True)
class Card:
    link: Link
    text: str = ""
    picture: Picture | None = None


@dataclass(frozen=True)
class Cards(Block):
    cards: Sequence[Card]


@dataclass(frozen=True)
class Pager(Block):
    paths: Sequence[str]
    current: int
    """From 1."""


@dataclass(frozen=True)
class Popup(Block):
    """A modal box that opens once in a browser tab. Its button is "No thanks"."""

    title: str
    text: str


@dataclass(frozen=True)
class Group(Block):
    blocks: Sequence[Block]


class Lazy(Group):
    """In the served HTML, but on the page only after scrolling to, or pressing, its "Show more" button."""


class Shadow(Group):
    """In the served HTML, and moved into an open shadow root by a script."""


@dataclass(frozen=True)
class Frame(Group):
    """An inline frame, served at `path`."""

    title: str
    path: str


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, and all those inside them."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)


def stated_in(held: object) -> Iterator[Stated]:
    """Every `Stated` in a block or a list of blocks, at any depth."""
    if isinstance(held, Stated):
        yield held
    elif isinstance(held, Block | Card | list | tuple):
        for each in held if isinstance(held, list | tuple) else vars(held).values():
            yield from stated_in(each)
