"""Locators of text and links."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby

from deskwork.checks.base import counted, joined, one_of, quote
from deskwork.checks.find.locator import Locator
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.values import AnyOf, Entry, Expected, Fuzzy, Number, Quotation, Url, Value, as_value
from deskwork.checks.values.amounts import figure
from deskwork.checks.values.text import words
from deskwork.checks.values.urls import canonical, find_urls

_MOST_RIVALS = 2
_SHORT = 120
# Without a scheme, `St.Mary` and `notes.pdf` look like addresses too.
_ADDRESS = re.compile(
    r"https?://|www\.|[^/]+\.(example|test|com|org|net|edu|gov)(/|$)|[^/]+\.[a-z]+/.|[^/]+\.localhost:\d+",
    re.IGNORECASE,
)


def text(expected: Expected, *other_forms: Expected) -> Locator:
    """Each place where this value is seen. It may run over spans, lines, paragraphs, cells and text boxes."""
    value = AnyOf(*map(as_value, (expected, *other_forms))) if other_forms else as_value(expected)
    if isinstance(value, Url):
        return link(value.url)
    return Locator(
        str(value),
        lambda scene, place: stating(value, place),
        "retrieval",
        value.mechanism,
        lambda scene, places: _instead(value, places),
        sought=lambda scene, places: str(value),
    )


def facts(*expected: Expected) -> Locator:
    """Those of these values that are seen, each once: for counting how many are."""
    values = [as_value(each) for each in expected]

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        return (part for value in values for part in stating(value, place)[:1])

    return Locator(
        f"facts such as {values[0]}",
        search,
        "retrieval",
        values[0].mechanism,
        lambda scene, places: _summary(places, values[0], "none"),
        sought=lambda scene, places: f"such as {values[0]}",
    )


def link(*urls: str) -> Locator:
    """Each web address, or each that is one of these: behind text or a picture, or typed out, wrapped or not."""
    wanted = set(map(canonical, urls))

    def search(scene: Scene, place: Part) -> Iterator[Part]:
        return (part for part in links_in(place) if not urls or wanted.intersection(map(canonical, part.addresses)))

    def instead(scene: Scene, places: Sequence[Part]) -> str:
        others = [part.addresses[0] for place in places for part in links_in(place)]
        return nearest_address(others, urls) if others else "no address"

    pages = one_of(urls, "pages")
    name = f"a link to {pages}" if urls else "a link"
    return Locator(name, search, "content", "exact", instead, sought=lambda scene, places: pages)


def nearest_address(found: Sequence[str], wanted: Sequence[str]) -> str:
    """For a reason: the address that is most like a wanted one, and how many others there are."""
    from rapidfuzz.distance import Prefix

    every = list(dict.fromkeys(found))
    nearest = max(every, key=lambda url: max((Prefix.similarity(url, each) for each in wanted), default=0))
    return quote(nearest) + f" and {counted(len(every) - 1, 'others')}" * bool(every[1:])


def stating(value: Value, place: Part) -> list[Part]:
    for passages in _readings(place.passages):
        prose = "\n".join(passage.text for passage in passages)
        found = [_cut(passages, start, end) for start, end in _statements(value, prose)]
        if found := found or [Part.holding([each]) for each in passages if _cell_means(value, each)]:
            return [replace(part, value=value, closeness=_closeness(value, part)) for part in found]
    return []


@lru_cache(maxsize=4096)
def _statements(value: Value, prose: str) -> list[tuple[int, int]]:
    """Many checks look for one value in one text, and `verify` grades much the same text hundreds of times."""
    return [(each.start, each.end) for each in value.mentions(prose) if each.right]


def links_in(place: Part) -> list[Part]:
    found = [part for passage in place.passages for part in _hyperlinks(passage)]
    prose = place.text
    for start, end in find_urls(prose):
        if _ADDRESS.match(prose[start:end]):
            typed = _cut(place.passages, start, end)
            readings = tuple(_unwrapped(prose, start, end))
            linked = next((part for part in found if _overlap(part, typed)), None)
            if linked is None:
                found.append(replace(typed, addresses=readings))
            elif canonical(linked.addresses[0]) == canonical(readings[0]):
                # Autocorrection links only the first line of a wrapped address. Otherwise the target is what counts.
                found[found.index(linked)] = replace(linked, addresses=readings)
    clickable = (each for each in place.drawings if each.link and _ADDRESS.match(each.link))
    return found + [replace(Part.holding([], [each]), addresses=(each.link or "",)) for each in clickable]


def _hyperlinks(passage: Passage) -> Iterator[Part]:
    for target, group in groupby((each for each in passage.glimpses if not each.unseen), lambda each: each.span.link):
        if target and _ADDRESS.match(target):
            glimpses = list(group)
            start, end = max(glimpses[0].start, passage.start), min(glimpses[-1].end, passage.end)
            yield replace(Part.holding([Passage(passage.block, start, end)]), addresses=(target,))


def _unwrapped(prose: str, start: int, end: int) -> Iterator[str]:
    """The address as it stands, and then with each further line that may belong to it."""
    yield prose[start:end]
    wrapped = re.match(r"\S+(?:[ \t]*\n[ \t]*(?!https?:|www\.)\S+){1,3}", prose[start:])
    pieces = wrapped[0].split() if wrapped else []
    for longer in list(accumulate(pieces))[1:]:
        yield from (longer[first:last] for first, last in find_urls(longer) if first == 0)


def _overlap(one: Part, other: Part) -> bool:
    return any(a.block is b.block and a.start < b.end and b.start < a.end for a in one.passages for b in other.passages)


def _readings(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    """Across and then down; failing that, down each column, as for an address in one column of a table."""

    def column(passage: Passage) -> tuple[int, float]:
        frame = passage.block.paragraph.box or passage.block.ink
        return passage.block.page, round(frame.left / 24) if frame else 0

    yield passages
    if (by_column := sorted(passages, key=column)) != list(passages):
        yield by_column


def _cut(passages: Sequence[Passage], start: int, end: int) -> Part:
    """The part that is `start:end` of the passages' text."""
    starts = [0, *accumulate(each.end - each.start + 1 for each in passages)]
    pieces = []
    for at in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
        block, first, last = passages[at]
        pieces.append(Passage(block, first + max(start - starts[at], 0), min(last, first + end - starts[at])))
    return Part.holding([piece for piece in pieces if piece.text.strip()] or pieces)


def _cell_means(value: Value, passage: Passage) -> bool:
    """A cell's number counts in any format that shows it fairly."""
    cell = passage.block.cell
    if cell is None or not isinstance(cell.value, int | float) or not passage.text.strip():
        return False
    return value.means(Entry(passage.text, cell.value)) is not None


def _closeness(value: Value, part: Part) -> float:
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.normalized_similarity(words(value.text), words(part.text)) if isinstance(value, Fuzzy) else 1


def _instead(value: Value, places: Sequence[Part]) -> str:
    for place in places:
        written = "\n".join(block.written[start:end] for block, start, end in place.passages)
        if mention := value.found_in(written):
            glimpses = (g for passage in _cut(place.passages, *mention[:2]).passages for g in passage.glimpses)
            if why := next((each.unseen for each in glimpses if each.unseen), None):
                return f"it only where it cannot be seen: it is {why}"
    said = (place.text[each.start : each.end] for place in places for each in value.mentions(place.text))
    rivals = list(dict.fromkeys(said))
    if isinstance(value, Number) and rivals[1:]:  # Any figure is a number, so only its length marks a rival.
        rivals = [each for each in rivals if _digits(each) == _digits(figure(value.amount))]
    if 0 < len(rivals) <= _MOST_RIVALS:
        return joined(map(quote, rivals))
    return _summary(places, value, "only others of its kind" if rivals else "no mention of it")


def _digits(number: str) -> int:
    return sum(map(str.isdigit, number))


def _summary(places: Sequence[Part], value: Value, otherwise: str) -> str:
    """All the text if it is short, or else the line that is most like the value's words, if any is."""
    from rapidfuzz import fuzz, process

    whole = " ".join(place.text for place in places)
    if len(whole) <= _SHORT:
        return quote(whole)
    if not str(value).startswith("“"):
        return otherwise
    lines = [line[:2000] for place in places for line in place.text.splitlines()[:2000]]
    wanted = value.text if isinstance(value, Fuzzy | Quotation) else str(value).strip("“”")
    nearest = process.extractOne(wanted[:2000], lines, scorer=fuzz.ratio, score_cutoff=52)
    return quote(nearest[0]) if nearest else otherwise
