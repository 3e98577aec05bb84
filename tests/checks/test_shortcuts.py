"""What only makes grading quicker gives the same answers as the long way."""

from hypothesis import given, settings
from hypothesis import strategies as st
from support import pictures
from support.layouts import fails, image, one_slide, passes

from deskwork.checks import find
from deskwork.checks.charts.points import means
from deskwork.checks.claims.phrases import beginnings, phrases
from deskwork.checks.values import Entry, Number, Quantity
from deskwork.checks.wording import present

WORDS = st.sampled_from(["price", "Cost", "gain*", "CO2", "£", "father's", "per cent", "Straße", "é", "km/h", "*ing"])
SAID = st.sampled_from(["PRICE", "cost", "Gains", "co2", "£", "Father’s", "per-cent", "STRAßE", "É", "km/h", "going"])


@settings(derandomize=True)
@given(st.lists(WORDS, min_size=1, max_size=3), st.lists(SAID, max_size=4))
def test_a_text_with_a_phrase_has_its_beginning(listed, said):
    listed, text = ", ".join(listed), " ".join(said)
    assert beginnings(listed).search(text.casefold()) or not phrases(listed).search(text)


@settings(derandomize=True)
@given(st.integers(-5000, 5000), st.integers(-20, 20), st.sampled_from([0, 0.051]), st.sampled_from(["", "km", "°F"]))
def test_a_plotted_number_is_read_as_a_cell_that_stores_it(tenths, off, within, unit):
    value = Quantity(tenths / 10, unit, within=within) if unit else Number(tenths / 10, within=within)
    plotted = tenths / 10 + off / 100
    assert means(value, plotted) == bool(value.means(Entry(f"{plotted:.6f}", plotted, as_stored=True)))


def test_pictures_are_drawn_only_until_one_is_the_very_file():
    files, drawn = [pictures.logo(), pictures.cover(), pictures.logo(colour=2)], []
    first, second, third = (lambda at=at: drawn.append(at) or files[at] for at in range(3))
    passes(present(find.picture("it", first, second, besides=[third])), one_slide(image(files[0], 20, 20, 150)))
    fails(present(find.picture("it", second, besides=[third, first])), one_slide(image(files[0], 20, 20, 150)))
    assert drawn == [0]
