"""What `Slides` builds is what LibreOffice shows."""

import pytest

from deskwork.web.sites.pictures import Portrait
from deskwork.writers.slides import FOOT, Slides

URL = "https://tides.example/tables"


def sample():
    deck, face = Slides(accent="7B1FA2"), Portrait("Ada", True).png()
    slide = deck.add("Tides", background="FAF8F3")
    slide.shape((0, 0, 960, 110), "EEDDFF", behind=True)
    slide.bullets(["Two a day", "\tHighest at full moon"], (48, 130, 400, 200))
    slide.picture(face, (500, 130, 400, 240), alt="The harbour master")
    slide.text(f"Source: {URL}", FOOT, 12, linked=True)
    slide.notes(["Speak slowly.", "Take questions."])
    slide = deck.add()
    slide.picture(face, (0, 0, 400, 240), cover=True)
    slide.table([["Port", "Range"], ["Osierby", "4 m"]], (440, 100, 480, 100), fills={(1, 1): "C6EFCE"}, widths=(3, 1))
    return deck.saved()


@pytest.mark.full
def test_everything_is_where_and_as_it_was_put(live_reader):
    first, second = live_reader.read(sample(), "sample.pptx").artifact.slides
    assert (first.title, first.background.color, first.links) == ("Tides", "FAF8F3", (URL,))
    assert first.notes == "Speak slowly.\nTake questions."
    assert next(each for each in first.shapes if not each.inherited).fill.color == "EEDDFF"
    assert [each.list_level for each in first.paragraphs if each.list_level] == [1, 2]
    (fitted,), (cropped,), (table,) = first.pictures, second.pictures, second.tables
    assert (fitted.alt_text, fitted.box) == ("The harbour master", pytest.approx((600, 130, 200, 240), abs=1))
    assert (cropped.box, cropped.crop) == (
        pytest.approx((0, 0, 400, 240), abs=1),
        pytest.approx((0, 0.25, 0, 0.25), abs=0.01),
    )
    assert (second.title, table.cells[0].fill, table.cells[3].fill) == ("", "7B1FA2", "C6EFCE")
    assert table.cells[0].box.width == pytest.approx(360, abs=1)
