"""A deck with named masters. Impress shows each layout of a .pptx as a master slide of its own."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from deskwork.writers.slides import Frame, Slides

FONT, TITLE_INK, BODY_INK = "Liberation Sans", "1B2A41", "222222"
TITLE_PT, BODY_PT = 28, (20, 18)
"""The body's sizes are by level."""
TITLE: Frame = (60, 28, 852, 68)
CONTENT: Frame = (60, 116, 852, 380)
COVER, PLAIN = "Cover", "Old"

_EMU = 12700
_COVER, _CONTENT, _BLANK = 0, 1, 6
_BAND = """<p:sp {namespaces}><p:nvSpPr><p:cNvPr id="90" name="Band"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
<p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="381000" cy="6858000"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/>
</a:prstGeom><a:solidFill><a:srgbClr val="{colour}"/></a:solidFill><a:ln><a:noFill/></a:ln></p:spPr></p:sp>"""


def with_masters(bands: Mapping[str, str], *, plain: bool = False) -> Any:
    """A python-pptx deck with no slide. It has the layout `COVER`, and by name up to eight with a title, content and
    a band of that colour. With `plain` it also has `PLAIN`, which is empty."""
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    deck = Slides().presentation
    _style(deck.slide_master)
    layouts = list(deck.slide_layouts)
    for template in (deck.slide_master, *layouts):
        for footer in template.element.xpath(".//p:sp[.//p:ph[@type='dt' or @type='ftr' or @type='sldNum']]"):
            footer.getparent().remove(footer)
    content = deepcopy(layouts[_CONTENT].element.cSld)
    kept = {COVER: layouts[_COVER]} | ({PLAIN: layouts[_BLANK]} if plain else {})
    spare = [each for at, each in enumerate(layouts) if at not in (_COVER, _BLANK)]
    for (name, colour), layout in zip(bands.items(), spare, strict=False):
        layout.element.replace(layout.element.cSld, deepcopy(content))
        layout.element.set("type", "obj")
        layout.element.cSld.spTree.insert(2, parse_xml(_BAND.format(namespaces=nsdecls("p", "a"), colour=colour)))
        kept[name] = layout
    for layout in (each for each in layouts if each not in kept.values()):
        deck.slide_layouts.remove(layout)
    for name, layout in kept.items():
        layout.name = name
    return deck


def add_slide(deck: Any, master: str, title: str = "", lines: tuple[str, ...] = ()) -> Any:
    """A slide at the end, with its placeholders filled, or left out. A tab at a line's start makes it a sub-point."""
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name(master))
    for placeholder, texts in zip(list(slide.placeholders), ([title] if title else [], lines), strict=False):
        if not texts:
            placeholder.element.getparent().remove(placeholder.element)
            continue
        placeholder.text_frame.text = "\n".join(each.lstrip("\t") for each in texts)
        for paragraph, text in zip(placeholder.text_frame.paragraphs, texts, strict=True):
            paragraph.level = text.count("\t")
    return slide


def add_chart(slide: Any, kind: str, frame: Frame, series: Mapping[str, Mapping[str, float]]) -> Any:
    """A native column, bar or line chart. `series` gives, by name, the value for each category."""
    from pptx.chart.data import CategoryChartData
    from pptx.enum.chart import XL_CHART_TYPE

    data = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = list(next(iter(series.values())))
    for name, values in series.items():
        data.add_series(name, list(values.values()))  # type: ignore[no-untyped-call]
    types = {"column": XL_CHART_TYPE.COLUMN_CLUSTERED, "bar": XL_CHART_TYPE.BAR_CLUSTERED, "line": XL_CHART_TYPE.LINE}
    chart = slide.shapes.add_chart(types[kind], *(round(each * _EMU) for each in frame), data).chart
    chart.has_title, chart.has_legend = False, True
    chart.legend.include_in_layout = False
    return chart


def _style(master: Any) -> None:
    for placeholder, frame in zip(master.placeholders, (TITLE, CONTENT), strict=False):
        placeholder.left, placeholder.top, placeholder.width, placeholder.height = (each * _EMU for each in frame)
    for fit in master.element.xpath(".//a:normAutofit"):
        fit.getparent().remove(fit)
    levels = {
        "p:titleStyle/a:lvl1pPr": (TITLE_PT, TITLE_INK),
        "p:bodyStyle/a:lvl1pPr": (BODY_PT[0], BODY_INK),
        "p:bodyStyle/a:lvl2pPr": (BODY_PT[1], BODY_INK),
    }
    for path, (size, ink) in levels.items():
        (level,) = master.element.xpath(f".//{path}")
        level.set("algn", "l")
        level.find("{*}defRPr").set("sz", str(size * 100))
        level.find("{*}defRPr/{*}solidFill/{*}srgbClr").set("val", ink)
        level.find("{*}defRPr/{*}latin").set("typeface", FONT)
