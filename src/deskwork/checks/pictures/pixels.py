"""Find one picture inside another, and measure how much the two differ there.

A perceptual hash calls two flat logos alike when only a colour or a word differs. So the pictures are laid on each
other to a fraction of a pixel, and judged by their worst patch. This module loads numpy: import it late.
"""

import io
import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat, UnidentifiedImageError

Window = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of a picture."""
Colour = tuple[int, int, int]
Pixels = NDArray[np.float32]

WHOLE: Window = (0, 0, 1, 1)
KEPT_SIDE = 384
COMPARED_SIDE = 96
MAX_PIXELS = 80_000_000
# Levels out of 255. Rescaling and JPEG disturb edges, but hardly the colour of an area.
EDGE_TOLERANCE = 26
AREA_TOLERANCE = 13
LEAST_DETAIL = 4
_LIKELY_PLACES = 96


def decode(content: bytes, window: Window = WHOLE) -> Image.Image | None:
    """A small upright RGBA copy of part of a picture. None for bytes that are no bitmap, or an empty window."""
    try:
        opened = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"))
        if opened.width * opened.height > MAX_PIXELS:
            return None
        ImageOps.exif_transpose(opened, in_place=True)
        # An opaque one is scaled in half the time without a fourth channel.
        image = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
    except (UnidentifiedImageError, OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    left, top, right, bottom = (round(edge) for edge in np.clip(window, 0, 1) * np.tile(image.size, 2))
    if right - left < 8 or bottom - top < 8:
        return None
    image = image.crop((left, top, right, bottom))
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS, reducing_gap=None)
    return image.convert("RGBA")


def ground_of(image: Image.Image) -> Colour | None:
    """The colour at an opaque picture's border. None for one that lets the page through."""
    return _border_colour(image) if np.asarray(image.getchannel("A")).min() > 250 else None


class Flat:
    """A picture on an opaque ground, with what is worked out once for all the comparisons that it is in."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def on(cls, ground: Colour, image: Image.Image) -> "Flat":
        return cls(Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB"))

    @cached_property
    def content(self) -> Window:
        """The window that leaves out a plain border."""
        image = self.image
        apart = ImageChops.difference(image, Image.new("RGB", image.size, _border_colour(image)))
        drawn = np.asarray(apart.point(([0] * 33 + [255] * 223) * 3).convert("L")) > 0
        rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
        if len(rows) < 8 or len(columns) < 8:
            return WHOLE
        width, height = image.size
        return columns[0] / width, rows[0] / height, (columns[-1] + 1) / width, (rows[-1] + 1) / height

    @cached_property
    def bare(self) -> "Flat":
        return self if self.content == WHOLE else self._cut(self.content)

    @cached_property
    def rimless(self) -> "Flat":
        return self._cut((0.02, 0.02, 0.98, 0.98))

    @cached_property
    def is_blank(self) -> bool:
        return max(ImageStat.Stat(self.image).stddev) < LEAST_DETAIL

    @cached_property
    def small(self) -> Image.Image:
        return self.image.reduce(max(1, min(self.image.size) // 96))

    @cached_property
    def outlines(self) -> tuple[Pixels, Pixels]:
        return _sample(self.small, WHOLE, (24, 24)), _sample(self.small, WHOLE, (12, 12))

    @cached_property
    def detail(self) -> Pixels:
        return _sample(self.image, WHOLE, (64, 64))

    @cached_property
    def plain_colours(self) -> NDArray[np.int16]:
        """Those of its plain areas, at 32 levels."""
        cells = np.asarray(self.small.resize((48, 48), Image.Resampling.BOX), np.int16).reshape(12, 4, 12, 4, 3)
        plain = cells.mean(axis=(1, 3))[np.ptp(cells, axis=(1, 3)).max(axis=-1) < AREA_TOLERANCE]
        return np.asarray(plain // 8, np.int16)

    @cached_property
    def palette(self) -> NDArray[np.bool_]:
        """Whether it has each colour, at 32 levels, or one within three levels of it."""
        # Coarsely too, where a fine pattern becomes the plain colour that a small copy shows.
        scales = [np.asarray(self.small.reduce(factor)).reshape(-1, 3) >> 3 for factor in (1, 2, 4)]
        known = np.zeros((38, 38, 38), bool)
        known[tuple(np.concatenate(scales).T + 3)] = True
        for _ in range(3):
            known = np.moveaxis(np.logical_or.reduce([known[at : at + 32] for at in range(7)]), 0, -1)
        return known

    def _cut(self, window: Window) -> "Flat":
        left, top, right, bottom = (round(edge) for edge in np.multiply(window, np.tile(self.image.size, 2)))
        return Flat(self.image.crop((left, top, right, bottom)))


def paint(image: Image.Image, window: Window) -> tuple[str, float]:
    """The mean colour and the opacity of a window."""
    left, top, right, bottom = map(float, np.clip(window, 0, 1) * np.tile(image.size, 2))
    left, top = min(left, image.width - 1), min(top, image.height - 1)
    box = left, top, max(right, left + 1), max(bottom, top + 1)
    *colour, alpha = image.resize((1, 1), Image.Resampling.BOX, box).convert("RGBA").tobytes()
    return bytes(colour).hex().upper(), alpha / 255


def locate(part: Flat, whole: Flat, smallest: float) -> tuple[float, Window]:
    """Where `part` fits `whole` best, at no less than `smallest` of its largest size, and how they differ there.

    A difference of 1 is the most that copies of one picture show.
    """
    best = (np.inf, WHOLE)
    # A blank is found in anything. Plain areas in colours that the whole lacks settle most misses without a search.
    if part.is_blank or np.count_nonzero(~whole.palette[tuple(part.plain_colours.T)]) > 4:
        return best
    tried: list[Window] = []
    target, outline = part.outlines
    for guess in _guesses(part.small, whole.small, smallest):
        window = _refine(target, whole.small, guess)
        gap = outline - _sample(whole.small, window, (12, 12))
        if np.abs(gap).mean() < AREA_TOLERANCE and all(math.dist(window, other) > 0.01 for other in tried):
            tried.append(window)
            window = _refine(part.detail, whole.image, window)
            best = min(best, (_difference(part.image, whole.image, window), window))
        if best[0] < 0.5:
            break
    return best


def _guesses(part: Image.Image, whole: Image.Image, smallest: float) -> Iterator[Window]:
    """Likely windows: everything, as for a plain copy, then the best of a coarse search at each scale."""
    yield WHOLE
    side = 10
    patch = _planes(part, (side, side))
    shape = (part.width / part.height) / (whole.width / whole.height)
    found = []
    for scale in np.geomspace(1, smallest, 1 + round(-np.log(smallest) / 0.06)):
        width, height = scale * min(1, shape), scale * min(1, 1 / shape)
        if min(width, height) < 0.08:
            break
        # At twice the patch's resolution, to step by half a cell.
        size = round(2 * side / width), round(2 * side / height)
        fine = _planes(whole, size)
        cells = (fine[:, :-1, :-1] + fine[:, 1:, :-1] + fine[:, :-1, 1:] + fine[:, 1:, 1:]) / 4
        error, row, column = _best_place(patch, cells.astype(np.float32, copy=False))
        window = column / size[0], row / size[1], (column + 2 * side) / size[0], (row + 2 * side) / size[1]
        found.append((error, window))
    yield from (window for error, window in sorted(found)[:4] if error < 2 * AREA_TOLERANCE)


def _planes(image: Image.Image, size: tuple[int, int]) -> Pixels:
    """Scaled, with the colour as the first axis: NumPy is slow where the last axis is short."""
    return np.asarray(image.resize(size, Image.Resampling.BOX)).transpose(2, 0, 1).astype(np.float32, order="C")


def _best_place(patch: Pixels, cells: Pixels) -> tuple[float, int, int]:
    """The least mean error of the patch on every second cell, with its row and column. Both are `_planes`."""
    side = patch.shape[1]
    height, width = (length - 2 * side + 2 for length in cells.shape[1:])
    places = np.arange(height * width)
    if len(places) > _LIKELY_PLACES:  # Sixteen of the patch's cells pick the places that are worth all of them.
        rough = sliding_window_view(cells, (height, width), axis=(1, 2))[:, ::6, ::6] - patch[:, ::3, ::3, None, None]
        misfits = np.abs(rough, out=rough).reshape(-1, len(places)).sum(axis=0)
        places = np.flatnonzero(misfits <= np.partition(misfits, _LIKELY_PLACES)[_LIKELY_PLACES])
        places = places[np.argsort(misfits[places], kind="stable")[:_LIKELY_PLACES]]
    rows, columns = np.divmod(places, width)
    offsets = np.arange(cells.size).reshape(cells.shape)[:, : 2 * side : 2, : 2 * side : 2].ravel()
    gaps = cells.take((rows * cells.shape[2] + columns)[:, None] + offsets) - patch.ravel()
    errors = np.abs(gaps, out=gaps).mean(axis=1)
    best = errors.argmin()
    return float(errors[best]), int(rows[best]), int(columns[best])


def _refine(target: Pixels, whole: Image.Image, window: Window) -> Window:
    """Move the window's four edges until it shows the target (Gauss-Newton)."""
    side = len(target)
    ramp = ((np.arange(side) + 0.5) / side).astype(np.float32)
    x, y = ramp[None, :, None], ramp[:, None, None]
    inner = np.s_[..., 2:-2, 2:-2, :]  # What lies just outside the window bleeds into its rim.
    best, least = window, math.inf
    for _ in range(10):
        seen = _sample(whole, window, (side, side))
        gap = (target - seen)[inner].ravel()
        if (error := float(np.square(gap).sum())) >= least:
            break
        best, least = window, error
        # The slopes of both: the target's alone are blind to a thing that the window takes in at its edge.
        down, across = np.gradient((target + seen) / 2, axis=(0, 1))
        slopes = np.stack([across * (1 - x), down * (1 - y), across * x, down * y])[inner].reshape(4, -1)
        step = np.linalg.solve(np.einsum("ij,kj->ik", slopes, slopes) + np.eye(4), np.einsum("ij,j->i", slopes, gap))
        extent = (window[2] - window[0], window[3] - window[1]) * 2
        left, top, right, bottom = (
            min(1, max(0, edge + min(2, max(-2, move)) * length / side))
            for edge, move, length in zip(window, step.tolist(), extent, strict=True)
        )
        if right - left < 0.04 or bottom - top < 0.04 or math.dist(window, (left, top, right, bottom)) * side < 0.01:
            break
        window = left, top, right, bottom
    return best


def _difference(part: Image.Image, whole: Image.Image, window: Window) -> float:
    # No finer than the coarser picture shows it.
    width = min(part.width, whole.width * (window[2] - window[0]))
    height = min(part.height, whole.height * (window[3] - window[1]))
    shrink = min(0.6, COMPARED_SIDE / (width * height) ** 0.5)
    size = max(8, round(width * shrink)), max(8, round(height * shrink))
    gap = (_sample(part, WHOLE, size) - _sample(whole, window, size))[1:-1, 1:-1]
    brightness = np.abs(gap @ np.array([0.299, 0.587, 0.114], np.float32))
    areas = sliding_window_view(gap, (6, 6), axis=(0, 1))[::2, ::2].mean(axis=(3, 4))
    return float(max(brightness.max() / EDGE_TOLERANCE, np.abs(areas).max() / (1.5 * AREA_TOLERANCE)))


def _sample(image: Image.Image, window: Window, size: tuple[int, int]) -> Pixels:
    width, height = image.size
    box = window[0] * width, window[1] * height, window[2] * width, window[3] * height
    small = image.resize(size, Image.Resampling.BILINEAR, box)
    return np.asarray(small.filter(ImageFilter.GaussianBlur(0.6)), np.float32)


def _border_colour(image: Image.Image) -> Colour:
    pixels = np.asarray(image)[..., :3]
    red, green, blue = map(int, np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0))
    return red, green, blue
