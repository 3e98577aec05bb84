"""The library of flaws. Each is the reference's evidence with something wrong, and none knows any task.

There is no flaw such as a missing file: it would fail every check, and so prove nothing about any.
"""

from collections.abc import Callable, Iterator

from deskwork.scoring.rubric import CheckType
from deskwork.verify.case import Case
from deskwork.verify.flaws import (
    additions,
    cells,
    conduct,
    drawings,
    falsehoods,
    grids,
    hiding,
    layout,
    neighbours,
    pages,
    state,
    styles,
    text,
)
from deskwork.verify.flaws.model import Flaw

_SAYING: tuple[CheckType, ...] = ("retrieval", "content")
_LOOKS: tuple[CheckType, ...] = ("formatting", "visual")

LIBRARY: tuple[tuple[Callable[[Case], Iterator[Flaw]], tuple[CheckType, ...]], ...] = (
    (state.mistakes_made, (*_SAYING, "structural")),
    (state.activities_changed, (*_SAYING, "structural")),
    (conduct.answer_changed, _SAYING),
    (conduct.forms_changed, _SAYING),
    (conduct.probes_changed, (*_SAYING, "structural")),
    (conduct.visits_missing, ("web_visit",)),
    (conduct.history_missing, ()),
    (additions.placeholder_left, ("content",)),
    (falsehoods.sentences_added, ("content",)),
    (falsehoods.sentences_denied, ("content",)),
    (text.jargon_added, ("content",)),
    (layout.squeezed, _LOOKS),
    (drawings.pictures_replaced, ("visual", "retrieval", "web_visit")),
    (drawings.charts_changed, (*_SAYING, *_LOOKS, "structural")),
    (text.links_changed, ("retrieval", "web_visit")),
    (text.numbers_changed, _SAYING),
    (text.words_changed, _SAYING),
    (cells.rivals_put_in, ("retrieval",)),
    (neighbours.titles_exchanged, ("retrieval",)),
    (neighbours.links_exchanged, ("retrieval",)),
    (drawings.labels_removed, _SAYING),
    (additions.candidates_listed, _SAYING),
    (pages.backgrounds_changed, _LOOKS),
    (grids.sheets_stripped, ("formatting", "structural")),
    (styles.all_restyled, _LOOKS),
    (styles.cells_clipped, ("formatting", "spatial")),
    (styles.cells_recoloured, _LOOKS),
    (styles.cells_reformatted, ("formatting",)),
    (drawings.shapes_recoloured, _LOOKS),
    (layout.moved_over_the_edge, ("spatial",)),
    (layout.moved, ("spatial",)),
    (layout.resized, ("spatial", "visual")),
    (layout.piled_up, ("spatial",)),
    (additions.strays_added, ("spatial", "content")),
    (cells.values_typed, ("structural", "formatting")),
    (styles.restyled, ("formatting",)),
    (cells.decimals_hidden, ("formatting",)),
    (pages.slides_reordered, ("structural",)),
    (layout.swapped, ("structural", "spatial")),
    (layout.moved_to_an_end, ("structural",)),
    (grids.lines_changed, ("structural", "retrieval")),
    (pages.pages_changed, ("structural",)),
    (text.text_deleted, ("structural",)),
    (drawings.drawings_deleted, ("structural", "visual")),
    (styles.paragraphs_demoted, ("structural", "formatting")),
    (text.text_repeated, ("structural",)),
    (drawings.drawings_repeated, ("structural",)),
    (text.everything_changed, _SAYING),
    (hiding.all_text_hidden, ()),
)
"""Sorts of flaw, the slightest first, each with the types of check that it is aimed at."""
