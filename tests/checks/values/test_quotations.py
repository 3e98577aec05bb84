"""A quotation is word for word."""

import random

import pytest

from deskwork.checks.values import Quotation

SAID = 'The well-known "first" trial - run by O\'Neil (c) - lost 1/2 of its fish... It was not a success, I fear.'


@pytest.mark.parametrize(
    "text",
    [
        SAID,
        "The well‑known “ﬁrst” trial—run by O’Neil ©—lost ½ of its ﬁsh… It was not a success, I fear.",
        "the well-known 'first' trial -- run by O'Neil (C) -- lost 1/2 of its fish . . . it was not a success, i fear",
        SAID.replace("well-known", "well-\nknown").replace("success", "suc-\ncess").replace("trial", "tri\u00adal"),
        SAID.replace(" ", " \u00a0"),
        f"“{SAID[:-1]},”",
    ],
)
def test_typography_is_forgiven(text):
    assert Quotation(SAID).means(text)
    prose = f"Ofﬁcially: {text}\nSo she wrote."
    found = Quotation(SAID).found_in(prose)
    assert prose[found.start : found.end].lower().split()[0] == "the"
    assert prose[found.start : found.end].endswith("fear")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The ", "A "),
        (" a ", " the "),
        (" a ", " "),
        ("not ", ""),
        ("fish", "Fish"),
        ("O'Neil", "O'Néil"),
        ("success,", "success"),
        ("fear.", "fear not."),
        ("fear.", "feared."),
        ("1/2", "1/3"),
        ("run by", "runby"),
    ],
)
def test_any_other_change_is_not(old, new):
    assert not Quotation(SAID).found_in(SAID.replace(old, new))


def test_a_cell_holds_nothing_else():
    assert not Quotation("It rained.").means("It rained. Or so they say.")


def test_a_source_may_be_hyphenated_and_a_sign_counts():
    assert Quotation("an inter-\nnational low of -5").found_in("An international low of −5.")
    assert not Quotation("a low of -5").found_in("a low of 5")
    assert not Quotation("a low of 5").found_in("a low of 5.5")


def test_no_word_can_be_dropped():
    chance = random.Random(3)
    for _ in range(50):
        words = chance.sample(["a", "the", "sea", "is", "not", "14", "calm", "Oslo", "an", "very"], 6)
        assert Quotation(" ".join(words)).found_in(f"“{'  '.join(words)}”")
        at = chance.randrange(6)
        assert not Quotation(" ".join(words)).found_in(" ".join(words[:at] + words[at + 1 :]))
