"""Which parts of a document may read differently than before, going by Chromium's snapshots of its nodes."""

from collections.abc import Iterable
from itertools import chain, repeat

from .devtools import Json

STYLES = ["cursor", "visibility", "display", "content", "content-visibility", "interactivity"]
"""What a snapshot must have of each box."""
_PLAIN = frozenset(
    """a abbr address article aside b bdi bdo blockquote br caption cite code col colgroup dd del dfn div dl dt em
    figcaption figure font footer g h1 h2 h3 h4 h5 h6 header hr i img ins kbd li link main mark meta nav ol p path
    picture pre q s samp script section small source span strong style sub sup svg table tbody td tfoot th thead time
    tr u ul var wbr""".split()  # noqa: SIM905
)
"""How one of these reads depends only on what a snapshot shows of it, its contents and its ancestors."""
_NOT_PLAIN = ("aria-", "role", "contenteditable", "popover", "interestfor", "usemap")
"""The starts of attributes that can make it depend on more."""


class Outline:
    """The main frame's nodes in a snapshot, each by its number. A page has thousands, so they are compared as sets."""

    def __init__(self, snapshot: Json) -> None:
        string = [*snapshot["strings"], ""].__getitem__  # A missing string is number -1.
        document = snapshot["documents"][0]
        nodes, layout = document["nodes"], document["layout"]
        numbers, pictures = nodes["backendNodeId"], nodes["currentSourceURL"]
        number_at = [*numbers, 0].__getitem__
        self._address = string(document["baseURL"]), string(document["documentURL"])
        self._in_shadows = set(map(number_at, nodes["shadowRootType"]["index"]))
        self._tags = dict(zip(numbers, map(string, nodes["nodeName"]), strict=True))
        self._parents = dict(zip(numbers, map(number_at, nodes["parentIndex"]), strict=True))
        """Parents come before their children."""
        self._attributes = {
            number: pairs
            for number, words in zip(numbers, nodes["attributes"], strict=True)
            if words and (pairs := _attributes(list(map(string, words))))
        }
        self._inherited = {*self._parents.items(), *self._attributes.items()}
        """Facts that bear on a node's descendants too. Each begins with the node's number."""
        styles = (tuple(map(string, each)) for each in layout["styles"])
        self._own: set[tuple[int, object, object]] = {
            *zip(numbers, map(string, nodes["nodeValue"]), [0, *numbers], strict=False),  # With the node before it.
            *zip(map(number_at, layout["nodeIndex"]), map(string, layout["text"]), styles, strict=True),
            *zip(map(number_at, pictures["index"]), map(string, pictures["value"]), repeat("picture")),
        }

    def changed_since(self, before: "Outline") -> set[int]:
        """The nodes that are new, differ or have lost a child, and all in one that moved or has other attributes."""
        if self._address != before._address:
            return set(self._parents)
        altered = {fact[0] for fact in self._inherited ^ before._inherited}
        left = {before._parents[number] for number in altered if number in before._parents}
        return self._with_descendants(altered) | left | {fact[0] for fact in self._own ^ before._own}

    def volatile(self) -> set[int]:
        """The nodes that can change with no trace in a snapshot, such as fields, and all within a custom element."""
        custom, found = set(), set(self._in_shadows)
        for number, tag in self._tags.items():
            if tag[0] not in "#:":
                attributes = dict(self._attributes.get(number, ()))
                if "-" in tag or "is" in attributes:
                    custom.add(number)
                elif not _is_plain(tag.lower(), attributes):
                    found.add(number)
        return found | self._with_descendants(custom)

    def owned(self) -> set[int]:
        """The elements that `aria-owns` takes out of their place."""
        pairs = chain.from_iterable(self._attributes.values())
        ids = {("id", each) for name, value in pairs if name == "aria-owns" for each in value.split()}
        return {number for number, pairs in self._attributes.items() if not ids.isdisjoint(pairs)}

    def clear_of(self, numbers: Iterable[int]) -> set[int]:
        """The nodes that neither are one of these nor hold one."""
        clear = set(self._parents)
        for start in numbers:
            number = start
            while number in clear:
                clear.remove(number)
                number = self._parents[number]
        return clear

    def _with_descendants(self, numbers: set[int]) -> set[int]:
        found = set(numbers)
        for number, parent in self._parents.items():
            if parent in found:
                found.add(number)
        return found


def _attributes(words: list[str]) -> tuple[tuple[str, str], ...]:
    """Names and values, without those that act only through styles."""
    return tuple(pair for pair in zip(words[::2], words[1::2], strict=True) if pair[0] not in ("class", "style"))


def _is_plain(tag: str, attributes: dict[str, str]) -> bool:
    if tag == "a" and "href" not in attributes:  # A listener would make it a link.
        return False
    return tag in _PLAIN and not any(name.startswith(_NOT_PLAIN) for name in attributes)
