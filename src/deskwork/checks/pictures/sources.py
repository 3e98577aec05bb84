"""A task's own pictures, which are drawn only when a check needs them."""

from collections.abc import Callable, Sequence

from deskwork.checks.pictures.match import Bitmap

Source = bytes | Callable[[], bytes]
"""A picture file, or a function that draws it: listing tasks never calls that."""

_MOST_KEPT = 256
_drawn: dict[Source, Bitmap] = {}


def drawn(source: Source) -> Bitmap:
    if not (bitmap := _drawn.get(source)):
        if len(_drawn) >= _MOST_KEPT:
            forget_drawn()
        bitmap = _drawn[source] = Bitmap.of(source() if callable(source) else source)
    return bitmap


def source_of(sha256: str, sources: Sequence[Source]) -> Source | None:
    """The one whose very file this is. No more of them are drawn than it takes to tell."""
    drawn_first = sorted(sources, key=lambda each: each not in _drawn)
    return next((each for each in drawn_first if drawn(each).sha256 == sha256), None)


def forget_drawn() -> None:
    _drawn.clear()
