"""Flaws in pictures, shapes and charts."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from deskwork.artifacts import Chart, Fill, Picture, Placed, Series, Shape
from deskwork.verify.case import Case
from deskwork.verify.files import filler
from deskwork.verify.flaws.model import Flaw, all_updated, shifted, things, without
from deskwork.verify.flaws.styles import ODD_COLOURS
from deskwork.verify.flaws.text import other_digits, other_words


def pictures_replaced(case: Case) -> Iterator[Flaw]:
    pictures = things(case, Picture)
    digest = hashlib.sha256(filler.picture()).hexdigest()
    blobs = {**case.right.blobs, digest: filler.picture()}
    for picture in pictures:
        strange = replace(picture, evidence=replace(case.right, blobs=blobs))
        yield from strange.updated("replaced by a strange one", {"sha256": digest})
    for picture, other in zip(pictures[1:], pictures, strict=False):
        yield from picture.updated(f"replaced by {other}", other.it.model_dump(include={"sha256", "pixels", "crop"}))
    for picture in pictures:
        yield from picture.updated(
            "cropped otherwise", {"crop": (0,) * 4 if any(picture.it.crop) else (0.6, 0.6, 0, 0)}
        )


def labels_removed(case: Case) -> Iterator[Flaw]:
    for drawing in things(case, Placed):
        yield from drawing.updated("without its alt text", {"alt_text": "", "alt_title": ""})
        yield from drawing.updated("with other alt text", {"alt_text": other_digits(other_words(drawing.it.alt_text))})
        yield from drawing.updated("without its link", {"link": None})


def shapes_recoloured(case: Case) -> Iterator[Flaw]:
    for shape in things(case, Shape):
        for colour in ODD_COLOURS if shape.it.fill or shape.it.outline else ():
            yield from shape.updated(f"coloured {colour}", {"fill": Fill(color=colour), "outline": None})


def charts_changed(case: Case) -> Iterator[Flaw]:
    for chart in things(case, Chart):
        yield from chart.updated("of another type", {"type": "radar" if chart.it.type != "radar" else "pie"})
        yield from chart.updated("without its title", {"title": ""})
        yield from chart.updated("without its axis titles", {"x_title": "", "y_title": ""})
        yield from chart.updated("with its legend switched", {"legend": not chart.it.legend})
        yield from chart.updated("with stacking switched", {"stacked": not chart.it.stacked})
    for series in things(case, Series):
        it = series.it
        yield from series.updated("with other values", {"values": tuple(y and y * 1.5 + 1 for y in it.values)})
        backwards: dict[str, object] = {
            field: getattr(it, field)[::-1] for field in ("values", "x_values", "categories")
        }
        yield from series.updated("in reverse", backwards)
        yield from series.updated("without its name", {"name": ""})
        yield from series.updated("cut loose from its cells", {"source": None, "categories_source": None})
        yield from series.updated("with markers switched", {"marker": None if it.marker else "square"})
        yield from series.updated("with another line", {"dash": "dotted" if it.dash == "solid" else "solid"})
        yield from series.updated("as points with no line", {"dash": None, "marker": it.marker or "square"})
        yield from series.updated("with labels switched", {"labelled": not it.labelled})
        yield series.becoming("repeated", it, it)
        yield series.becoming("deleted")
    for colour in ODD_COLOURS:
        yield from all_updated(case, f"all series coloured {colour}", Series, {"color": colour})


def drawings_deleted(case: Case) -> Iterator[Flaw]:
    for drawing in things(case, Placed):
        yield drawing.becoming("deleted")
    if len(things(case, Picture)) > 1 and case.right.artifact:
        yield Flaw("every picture deleted", replace(case.right, artifact=without(case.right.artifact, Picture)))


def drawings_repeated(case: Case) -> Iterator[Flaw]:
    for drawing in things(case, Placed):
        yield drawing.becoming("repeated", drawing.it, shifted(drawing.it, 12, 12))
        # So near, the copy of a large one all but hides it.
        higher = shifted(drawing.it, 0, -drawing.it.box.height / 2)
        yield drawing.becoming("repeated higher up", drawing.it, higher)
