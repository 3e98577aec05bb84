import copy
import hashlib
import io

import pptx
import pytest
from pptx.chart.data import BubbleChartData, CategoryChartData, XyChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.packuri import PackURI
from pptx.util import Pt
from support.office_files import painted, photo, read_as, saved

CHARTS = {
    "COLUMN_STACKED": "column",
    "BAR_CLUSTERED": "bar",
    "LINE_MARKERS": "line",
    "AREA": "area",
    "PIE": "pie",
    "DOUGHNUT": "doughnut",
    "RADAR": "radar",
    "XY_SCATTER": "scatter",
    "BUBBLE": "bubble",
}


def at(*box):
    return [Pt(each) for each in box]


def paint(fill, rgb):
    fill.solid()
    fill.fore_color.rgb = RGBColor.from_string(rgb)


def text_box(slide, name, text, box, fit=MSO_AUTO_SIZE.NONE):
    shape = slide.shapes.add_textbox(*at(*box))
    shape.name, shape.text_frame.text, shape.text_frame.word_wrap, shape.text_frame.auto_size = name, text, True, fit
    return shape


def named(slide, name):
    return next(shape for shape in slide.shapes if shape.name == name)


def add_words(slide):
    slide.shapes.title.text = "Harbour"
    slide.placeholders[1].text = "Boats\nFerries\nSource"
    _, second, third = slide.placeholders[1].text_frame.paragraphs
    second.level = 1
    second.runs[0].font.color.theme_color = MSO_THEME_COLOR.ACCENT_2
    third.runs[0].hyperlink.address = "https://a.test/boats#top"
    slide.notes_slide.notes_text_frame.text = "Say hello.\nThen go on."
    line = text_box(slide, "Right", "Right edge", (300, 400, 400, 60)).text_frame.paragraphs[0]
    line.alignment, line.runs[0].font.size, line.runs[0].font.color.rgb = PP_ALIGN.RIGHT, Pt(30), RGBColor(255, 0, 255)
    text_box(slide, "Spill", "Too many words. " * 12, (20, 300, 200, 40))
    shrunk = text_box(slide, "Shrunk", "Many more words. " * 12, (500, 250, 200, 90), MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE)
    shrunk.text_frame._txBody.bodyPr[0].set("fontScale", "55000")


def add_things(slide):
    paint(slide.background.fill, "102040")
    group = slide.shapes.add_group_shape()
    group.name = "Pair"
    for name, box in [("Disc", (400, 50, 60, 60)), ("Tilted", (500, 60, 100, 40))]:
        shape = group.shapes.add_shape(MSO_SHAPE.OVAL if name == "Disc" else MSO_SHAPE.RECTANGLE, *at(*box))
        shape.name = name
    shape.rotation = 30
    paint(shape.fill, "00FF00")
    picture = slide.shapes.add_picture(io.BytesIO(photo()), *at(20, 200, 150, 100))
    picture.name, picture.crop_top, picture.rotation = "Photo", 0.2, 350
    picture._element.nvPicPr.cNvPr.set("descr", "A fractal")
    picture.click_action.hyperlink.address = "https://a.test/photo"
    slide.shapes.add_picture(io.BytesIO(photo()), *at(20, 400, 90, 60)).auto_shape_type = MSO_SHAPE.OVAL
    slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *at(10, 520, 300, 520)).name = "Rule"
    table = slide.shapes.add_table(3, 2, *at(300, 200, 300, 90)).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text, table.cell(1, 0).text = "Head", "A cell with enough words to make its row grow taller"
    paint(table.cell(2, 1).fill, "FF8800")


@pytest.fixture(scope="module")
def content():
    made = pptx.Presentation()
    paint(made.slide_master.background.fill, "FFF8E0")
    add_words(made.slides.add_slide(made.slide_layouts[1]))
    add_things(made.slides.add_slide(made.slide_layouts[6]))
    third = made.slides.add_slide(made.slide_layouts[0])
    third.background.fill.gradient()
    for stop, rgb in zip(third.background.fill.gradient_stops, ["FF0000", "0000FF"], strict=True):
        stop.color.rgb = RGBColor.from_string(rgb)
    made.slide_layouts[0].shapes._spTree.append(text_box(third, "Motto", "On the layout", (10, 10, 200, 30))._element)
    footer = copy.deepcopy(made.slide_layouts[0].placeholders[3]._element)
    third.shapes._spTree.append(footer)
    third.shapes[-1].text_frame.text = "At the foot"
    hidden = made.slides.add_slide(made.slide_layouts[5])
    hidden.shapes.title.text = "Skipped"
    hidden._element.set("show", "0")
    return saved(made)


@pytest.fixture(scope="module", params=[None, "odp", "pptx"], ids=["as made", "as odp", "saved again"])
def deck(request, reader, content):
    if request.param:
        content = reader.convert(content, "a.pptx", request.param)
    return reader.read(content, f"a.{request.param or 'pptx'}").artifact


def test_titles_notes_and_hidden_slides(deck):
    assert (deck.width, deck.height) == (720, 540)
    assert [(slide.title, slide.hidden) for slide in deck.slides] == [
        ("Harbour", False),
        ("", False),
        ("", False),
        ("Skipped", True),
    ]
    assert (deck.slides[0].notes, deck.slides[1].notes) == ("Say hello.\nThen go on.", "")
    assert "Skipped" not in deck.text


def test_text_has_inherited_and_themed_styles(deck):
    body = next(shape for shape in deck.slides[0].shapes if shape.text.startswith("Boats"))
    found = [(each.text, each.list_level, each.spans[0].size_pt, each.spans[0].color) for each in body.paragraphs]
    assert found == [("Boats", 1, 32, "000000"), ("Ferries", 2, 28, "C0504D"), ("Source", 1, 32, "0000FF")]
    assert (body.role, body.paragraphs[2].links, body.overflows) == ("body", ("https://a.test/boats#top",), False)
    assert named(deck.slides[0], "Right").paragraphs[0].list_level is None


def test_overflow_and_shrinking(deck):
    spill, shrunk = named(deck.slides[0], "Spill"), named(deck.slides[0], "Shrunk")
    assert (spill.overflows, shrunk.overflows) == (True, False)
    assert spill.text_box.bottom > spill.box.bottom + 100
    assert 7 < shrunk.paragraphs[0].spans[0].size_pt < 14


def test_backgrounds(deck):
    found = [(slide.background.color, slide.own_background) for slide in deck.slides[:3]]
    assert found == [("FFF8E0", False), ("102040", True), ("800080", True)]
    assert set(deck.slides[2].background.stops) == {"FF0000", "0000FF"}


def test_prompts_are_not_text_but_the_layouts_shapes_are(deck):
    slide = deck.slides[2]
    assert set(slide.text.splitlines()) == {"On the layout", "At the foot"}
    assert [shape.role for shape in slide.shapes if shape.empty_placeholder] == ["title", "subtitle"]
    assert (named(slide, "Motto").inherited, named(slide, "Motto").z < 0) == (True, True)
    assert all(paragraph.lines for paragraph in slide.paragraphs)


def test_groups_and_rotation(deck):
    disc, tilted, rule = (named(deck.slides[1], name) for name in ("Disc", "Tilted", "Rule"))
    assert (disc.group, disc.geometry, named(deck.slides[1], "Pair").kind, rule.kind) == (
        "Pair",
        "ellipse",
        "group",
        "line",
    )
    assert (tilted.rotation, tilted.fill.color, tilted.z) == (30, "00FF00", disc.z + 1)
    assert tilted.box == pytest.approx((500, 60, 100, 40), abs=0.2)


def test_pictures(deck):
    picture, oval = deck.pictures
    assert picture.sha256 == oval.sha256 == hashlib.sha256(photo()).hexdigest()
    assert (picture.alt_text, picture.rotation, picture.link) == ("A fractal", 350, "https://a.test/photo")
    assert picture.box == pytest.approx((20, 200, 150, 100), abs=0.2)
    assert picture.crop == pytest.approx((0, 0.2, 0, 0), abs=0.01)


def test_a_picture_that_is_cropped_and_masked_is_cropped_once(reader):
    file = pptx.Presentation()
    picture = file.slides.add_slide(file.slide_layouts[6]).shapes.add_picture(io.BytesIO(photo()), *at(20, 20, 90, 45))
    picture.crop_bottom, picture.auto_shape_type = 0.25, MSO_SHAPE.OVAL
    (read,) = reader.read(saved(file), "masked.pptx").artifact.pictures
    left, top, right, bottom = read.crop
    assert read.pixels[0] * (1 - left - right) / (read.pixels[1] * (1 - top - bottom)) == pytest.approx(2, abs=0.05)


def test_tables(deck):
    (table,) = deck.tables
    assert [len(row) for row in table.rows] == [1, 2, 2]
    head = table.cells[0]
    assert (head.text, head.column_span, head.fill, head.spans[0].color) == ("Head", 2, "4F81BD", "FFFFFF")


def test_positions_agree_with_the_rendered_slides(reader, content, deck):
    first, second, _, _ = reader.render(content, "a.pptx")
    assert named(deck.slides[0], "Right").text_box == pytest.approx(painted(first, "FF00FF"), abs=6)
    assert named(deck.slides[1], "Tilted").bounds == pytest.approx(painted(second, "00FF00"), abs=3)
    assert deck.tables[0].cells[-1].box == pytest.approx(painted(second, "FF8800"), abs=2)


def test_a_turned_group_keeps_its_frame_and_a_footer_its_name(reader, content):
    made = pptx.Presentation(io.BytesIO(content))
    made.slides[1].shapes[0].rotation = 90
    deck = reader.read(saved(made), "a.pptx").artifact
    assert (named(deck.slides[1], "Pair").box, named(deck.slides[1], "Pair").rotation) == ((400, 50, 200, 60), 90)
    assert named(deck.slides[1], "Disc").box == pytest.approx((470, -20, 60, 60), abs=0.2)
    assert named(deck.slides[2], "Footer Placeholder 4").text == "At the foot"


@pytest.mark.parametrize("charset", ["0", "1", "2", "-52", "-128"])
def test_lines_are_found_whatever_the_fonts_encoding(reader, charset):
    made = pptx.Presentation()
    shape = text_box(made.slides.add_slide(made.slide_layouts[6]), "Words", "Zoë и 日本", (50, 50, 400, 60))
    font = shape.text_frame.paragraphs[0].runs[0].font
    font.name = "Arial"
    font._rPr.latin.set("charset", charset)
    (paragraph,) = reader.read(saved(made), "a.pptx").artifact.paragraphs
    assert [line.left for line in paragraph.lines] == pytest.approx([57.2], abs=0.5)


def chart_data(kind):
    if kind == "BUBBLE":
        data = BubbleChartData()
        data.add_series("Trips").add_data_point(1, 4, 2)
    elif kind == "XY_SCATTER":
        data = XyChartData()
        data.add_series("Trips").add_data_point(1, 4)
    else:
        data = CategoryChartData()
        data.categories = ["North"]
        data.add_series("Trips", [4])
    return data


@pytest.mark.parametrize("suffix", ["pptx", "odp"])
def test_every_type_of_chart(reader, suffix):
    made = pptx.Presentation()
    slide = made.slides.add_slide(made.slide_layouts[6])
    for kind in CHARTS:
        slide.shapes.add_chart(XL_CHART_TYPE[kind], *at(10, 10, 300, 200), chart_data(kind))
    charts = read_as(reader, saved(made), "a.pptx", suffix).charts
    assert [chart.type for chart in charts] == list(CHARTS.values())
    assert {(each.name, each.values, each.source) for chart in charts for each in chart.series} == {
        ("Trips", (4,), None)
    }
    assert (charts[0].stacked, charts[1].stacked, charts[0].series[0].categories) == (True, False, ("North",))


@pytest.mark.parametrize("name", ["{}", "Same", ""])
def test_a_deck_reads_the_same_whether_or_not_its_unused_layouts_are_loaded(reader, content, name):
    made = pptx.Presentation(io.BytesIO(content))
    for layout in made.slide_layouts:
        layout.name = name.format(layout.name)
    light = saved(made)
    part = pptx.opc.package.Part(PackURI("/filling.bin"), "application/octet-stream", made.part.package, bytes(1 << 26))
    made.part.relate_to(part, "https://example.org/filling")  # Too large to be copied without them.
    assert reader.read(light, "a.pptx").artifact == reader.read(saved(made), "a.pptx").artifact
