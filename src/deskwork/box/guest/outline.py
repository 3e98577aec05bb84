"""What the desktop's tree and a web page's tree share: ids that last, and the form of a line."""

from collections.abc import Hashable, Iterable
from json import JSONEncoder
from typing import Generic, TypeVar

from . import Refusal

K = TypeVar("K", bound=Hashable)
_JSON = JSONEncoder(ensure_ascii=False)


class Ids(Generic[K]):
    """Short ids for elements. An element always gets the same one, and none is used twice."""

    def __init__(self, prefix: str, tool: str) -> None:
        self._prefix, self._tool = prefix, tool
        self._ids: dict[K, str] = {}
        self._keys: dict[str, K] = {}

    def of(self, key: K) -> str:
        if not (id := self._ids.get(key)):
            id = self._ids[key] = f"{self._prefix}{len(self._ids) + 1}"
            self._keys[id] = key
        return id

    def key(self, id: str) -> K:
        try:
            return self._keys[id.strip("[] ")]
        except KeyError:
            raise Refusal(
                f"there is no element {id!r}: this tool takes an id from {self._tool}, such as {self._prefix}12"
            ) from None

    def stale(self, id: str) -> Refusal:
        return Refusal(f"element {id} no longer exists: use {self._tool} to see what is there now")


def quoted(text: str) -> str:
    return _JSON.encode(text)


def line(depth: int, id: str, role: str, name: str, details: Iterable[str] = ()) -> str:
    return " ".join([f"{'  ' * min(depth, 12)}[{id}]", role, quoted(" ".join(name.split())), *details])
