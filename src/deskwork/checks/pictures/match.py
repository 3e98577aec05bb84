"""Whether a picture is a copy or a crop of another. Answers are kept by SHA-256."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

    from deskwork.checks.pictures.pixels import Colour, Flat

Window = tuple[float, float, float, float]

# A copy may lose a little of what is drawn, or gain a margin or a caption. Two pictures side by side are neither.
SAME_KEEPS = 0.9
SAME_FILLS = 0.55
SMALLEST_CROP = 0.2
_KEPT_ANSWERS = 20_000
_ODD_GROUND = (150, 170, 130)


@dataclass(frozen=True)
class Bitmap:
    """A picture file, and the part of it that is shown: left, top, right and bottom, as fractions."""

    sha256: str
    content: bytes = field(compare=False, repr=False)
    window: Window = (0, 0, 1, 1)

    @classmethod
    def of(cls, content: bytes, window: Window = (0, 0, 1, 1)) -> "Bitmap":
        return cls(hashlib.sha256(content).hexdigest(), content, window)


# Not an lru_cache, whose keys would keep every picture's bytes alive.
_answers: dict[tuple[Bitmap, Bitmap, bool], float] = {}


def same(shown: Bitmap, reference: Bitmap) -> bool:
    """All of the reference: scaled, re-encoded, flattened, trimmed of a plain border, or with a margin."""
    return shown == reference or bool(_answer(shown, reference, cropped=False))


def share_shown(shown: Bitmap, reference: Bitmap) -> float:
    """How much of what the reference draws is shown: 1 for the same picture, less for a crop, 0 for another."""
    return 1 if same(shown, reference) else _answer(shown, reference, cropped=True)


def window_shown(shown: Bitmap, reference: Bitmap) -> Window | None:
    """Which part of the reference is shown. None for another picture."""
    if shown.sha256 == reference.sha256:
        return shown.window
    from deskwork.checks.pictures import pixels

    if not (pair := _flattened(shown, reference)):
        return None
    difference, window = pixels.locate(*pair, SMALLEST_CROP)
    return window if difference <= 1 else None


def likeness(one: Window, other: Window) -> float:
    """The lesser of the shares that each has in the other."""
    return min(_share(one, other), _share(other, one))


def paint(bitmap: Bitmap) -> tuple[str, float] | None:
    """The mean colour of the part that is shown, and its opacity from 0 to 1. None if it is no bitmap."""
    from deskwork.checks.pictures import pixels

    image = _sketch(Bitmap(bitmap.sha256, bitmap.content))
    return pixels.paint(image, bitmap.window) if image else None


def size(bitmap: Bitmap) -> tuple[int, int] | None:
    """A width and a height in the proportions of the part that is shown."""
    image = _decoded(bitmap)
    return image.size if image else None


def forget_pixels() -> None:
    """Free the decoded pictures, which are of no use to another attempt. The answers are kept."""
    for kept in (_sketch, _decoded, _ground, _flat):
        kept.cache_clear()


@lru_cache(maxsize=64)
def _sketch(bitmap: Bitmap) -> "Image | None":
    """Small enough to sample under every word, with colours already weighted by opacity."""
    image = _decoded(bitmap)
    return image.convert("RGBa").resize((64, 64)) if image else None


def _answer(shown: Bitmap, reference: Bitmap, *, cropped: bool) -> float:
    key = replace(shown, content=b""), replace(reference, content=b""), cropped
    answer = _answers.get(key)
    if answer is None:
        if len(_answers) > _KEPT_ANSWERS:
            _answers.clear()
        pair = _flattened(shown, reference)
        answer = _answers[key] = (_part if cropped else _is_copy)(*pair) if pair else 0
    return answer


@lru_cache(maxsize=64)
def _decoded(bitmap: Bitmap) -> "Image | None":
    from deskwork.checks.pictures import pixels

    return pixels.decode(bitmap.content, bitmap.window)


@lru_cache(maxsize=64)
def _ground(bitmap: Bitmap) -> "Colour | None":
    from deskwork.checks.pictures import pixels

    return pixels.ground_of(image) if (image := _decoded(bitmap)) else None


@lru_cache(maxsize=64)
def _flat(bitmap: Bitmap, ground: "Colour") -> "Flat | None":
    from deskwork.checks.pictures import pixels

    return pixels.Flat.on(ground, image) if (image := _decoded(bitmap)) else None


def _flattened(shown: Bitmap, reference: Bitmap) -> "tuple[Flat, Flat] | None":
    """A see-through picture gets the ground of the opaque one, which may be that same picture flattened."""
    one = _flat(shown, _ground(shown) or _ground(reference) or _ODD_GROUND)
    other = _flat(reference, _ground(reference) or _ground(shown) or _ODD_GROUND)
    return (one, other) if one and other else None


def _is_copy(shown: "Flat", reference: "Flat") -> bool:
    from deskwork.checks.pictures import pixels

    difference, window = pixels.locate(shown, reference, SAME_KEEPS)
    if difference <= 1 and _share(window, reference.content) >= SAME_KEEPS:
        return True
    # The rim is left out, since a screenshot may cut into one side and overshoot another.
    difference, window = pixels.locate(reference.rimless, shown, SAME_FILLS)
    if difference <= 1 and _share(window, shown.content) >= SAME_FILLS:
        return True
    if shown.bare is shown and reference.bare is reference:
        return False
    difference, window = pixels.locate(shown.bare, reference.bare, 1)
    return difference <= 1 and _share(window, pixels.WHOLE) >= SAME_KEEPS


def _part(shown: "Flat", reference: "Flat") -> float:
    from deskwork.checks.pictures import pixels

    difference, window = pixels.locate(shown, reference, SMALLEST_CROP)
    return _share(window, reference.content) if difference <= 1 else 0


def _share(window: Window, of: Window) -> float:
    width = min(window[2], of[2]) - max(window[0], of[0])
    height = min(window[3], of[3]) - max(window[1], of[1])
    return max(0, width) * max(0, height) / ((of[2] - of[0]) * (of[3] - of[1]))
