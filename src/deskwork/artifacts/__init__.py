"""Document, Workbook and Deck: what a person sees in an office file. Pure data.

Lengths are points, colours are RRGGBB, and pages, slides, sheets, rows and columns count from 1. Each fact is stored
once. Views such as `text`, `spans`, `links`, `headings`, `paragraphs`, `pictures`, `charts`, `tables` and `drawings`
are computed from it, and are the same for all three kinds, for a Sheet and for a Slide.
"""

from deskwork.artifacts.deck import Deck, Slide
from deskwork.artifacts.document import Document, Page
from deskwork.artifacts.drawings import (
    Chart,
    ChartType,
    Drawing,
    Fill,
    Picture,
    Placed,
    Role,
    Series,
    Shape,
    Table,
    TableCell,
)
from deskwork.artifacts.geometry import Box, enclosing, extent, position, reference
from deskwork.artifacts.text import Alignment, Paragraph, Place, Span, TextField, joined
from deskwork.artifacts.views import Content
from deskwork.artifacts.workbook import Cell, ConditionalFormat, Sheet, Workbook

Artifact = Document | Workbook | Deck

__all__ = [
    "Alignment",
    "Artifact",
    "Box",
    "Cell",
    "Chart",
    "ChartType",
    "ConditionalFormat",
    "Content",
    "Deck",
    "Document",
    "Drawing",
    "Fill",
    "Page",
    "Paragraph",
    "Picture",
    "Place",
    "Placed",
    "Role",
    "Series",
    "Shape",
    "Sheet",
    "Slide",
    "Span",
    "Table",
    "TableCell",
    "TextField",
    "Workbook",
    "enclosing",
    "extent",
    "joined",
    "position",
    "reference",
]
