"""The values that pyautogui code may work out, and what may be done with them. Each has a bounded size."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from deskwork.box.channel import Refused

MOST_ITEMS = 20_000
MOST_TEXT = 100_000
_LARGEST = 1e15
_FORMAT = re.compile(r"(.?[<>=^])?[-+ ]?#?0?[0-9]{0,3}[,_]?(\.[0-9]{1,2})?[a-zA-Z%]?", re.DOTALL)


class Position(NamedTuple):
    x: int
    y: int


class Extent(NamedTuple):
    width: int
    height: int


def size_of(value: object) -> int:
    """How many items a value holds at any depth, with 100 characters counted as one. Refuses one that is too large."""
    size, pending = 0, [value]
    while pending:
        item = pending.pop()
        size += 1
        if isinstance(item, str):
            check_length(len(item))
            size += len(item) // 100
        elif isinstance(item, list | tuple):
            pending += item
        elif isinstance(item, dict):
            pending += [*item, *item.values()]
        elif isinstance(item, int | float) and not abs(item) < _LARGEST:
            raise Refused("a number is too large")
        if size + len(pending) > MOST_ITEMS:
            raise Refused(f"a value holds more than {MOST_ITEMS:,} items")
    return size


def check_length(length: int, most: int = MOST_TEXT) -> None:
    if length > most:
        raise Refused(f"a value would be longer than {most:,}")


def formatted(value: object, form: str) -> str:
    if not _FORMAT.fullmatch(form):
        raise Refused(f"the format {form[:20]!r} is not supported")
    return format(value, form)


def _multiply(left: Any, right: Any) -> Any:
    for sequence, count in ((left, right), (right, left)):
        if isinstance(sequence, str | list | tuple) and isinstance(count, int):
            check_length(len(sequence) * count)
    return left * right


def _remainder(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        raise Refused("% is not supported for text: use an f-string")
    return left % right


def _is_in(item: object, container: Any) -> bool:
    return item in container


def _is_not_in(item: object, container: Any) -> bool:
    return item not in container


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _multiply,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: _remainder,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: _is_in,
    ast.NotIn: _is_not_in,
}


def _range(*limits: int) -> list[int]:
    check_length(len(numbers := range(*limits)), MOST_ITEMS)
    return list(numbers)


def _enumerate(items: Any, start: int = 0) -> list[tuple[int, Any]]:
    return list(enumerate(items, start))


def _zip(*columns: Any, strict: bool = False) -> list[tuple[Any, ...]]:
    check_length(len(columns) * min(map(len, columns), default=0))
    return list(zip(*columns, strict=strict))


def _reversed(items: Any) -> list[Any]:
    return list(reversed(items))


def _sorted(items: Any, *, reverse: bool = False) -> list[Any]:
    return sorted(items, reverse=reverse)


def _min(*items: Any) -> Any:
    return min(*items)


def _max(*items: Any) -> Any:
    return max(*items)


def _sum(items: Any) -> Any:
    return sum(items)


def _round(number: float, ndigits: int | None = None) -> float:
    check_length(abs(ndigits or 0), 100)
    return round(number, ndigits)


def _str(value: object = "") -> str:
    return str(value)


BUILT_INS: dict[str, Callable[..., Any]] = {
    **{function.__name__: function for function in (abs, bool, chr, float, int, len, list, ord, tuple)},
    **{
        function.__name__[1:]: function
        for function in (_enumerate, _max, _min, _range, _reversed, _round, _sorted, _str, _sum, _zip)
    },
}


def _join(separator: str, items: Any) -> str:
    check_length(len(separator) * len(items))
    return separator.join(items)


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    check_length(text.count(old) * len(new))
    return text.replace(old, new, count)


def _items(mapping: dict[Any, Any]) -> list[tuple[Any, Any]]:
    return list(mapping.items())


def _values(mapping: dict[Any, Any]) -> list[Any]:
    return list(mapping.values())


_TEXT_METHODS = (
    *("capitalize", "endswith", "isalpha", "isdigit", "islower", "isupper", "lower", "lstrip", "rstrip", "split"),
    *("splitlines", "startswith", "strip", "title", "upper"),
)
METHODS: dict[type, dict[str, Callable[..., Any]]] = {
    str: {name: getattr(str, name) for name in _TEXT_METHODS} | {"join": _join, "replace": _replace},
    list: {"append": list.append, "extend": list.extend, "index": list.index},
    dict: {"get": dict.get, "items": _items, "keys": list, "values": _values},
}
