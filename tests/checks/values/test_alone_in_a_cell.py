"""Figures as they are written where nothing else stands with them."""

import pytest

from deskwork.checks.values import Money, Number, Percent, Quantity


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (Number(-5), ["minus 5", "Negative five", "- 5", "5-", "(5)", "(5.0)", "－５"], ["5", "five", "10 minus 5"]),
        (Number(5), ["(5)", "**5**", r"\boxed{5}", "five."], ["minus 5", "minus five", "(5.0)", "five or six"]),
        (Number(142), ["one hundred and forty-two", "a hundred forty two"], ["forty-two", "one forty two"]),
        (Number(2500), ["two thousand five hundred", "2{,}500", r"2\,500", "2.5 k"], ["two thousand"]),
        (Percent(20), ["20\\%", "$20\\%$", "twenty per cent", "20 pct"], ["(20%)", "minus 20%", "2\\%"]),
        (Percent(-2.5), ["(2.5%)", "(2.5)%", "minus 2.5 percent"], ["2.5%"]),
        (Money(0.5, "GBP"), ["50p", "50 pence", "fifty pence", "50p each"], ["50¢", "5p", "£50", "50 pages"]),
        (Money(0.99), ["99¢", "99c", "99 cents"], ["99p", "$99"]),
        (Money(460), ["$460", "\\$460", "460.-", "USD 460"], ["($460)", "$(460)", "$ (460.00)", "460.00-", "-$ 460"]),
        (Money(-460), ["($460)", "$ (460.00)", "(460 USD)", "minus $460", "- $460", "$-460", "-USD 460"], ["(£460)"]),
        (Money(2.5e6), ["$2.5m", "$2.5 M", "2.5 million dollars"], ["$2.5b"]),
        (Quantity(-14, "°C"), ["minus 14 °C", "14 °C below zero", "minus fourteen"], ["14 °C"]),
        (Quantity(5, "m"), ["5 M", "five metres"], ["five miles"]),
    ],
    ids=str,
)
def test_spellings(value, right, wrong):
    assert [text for text in right + wrong if value.means(text)] == right


def test_in_prose():
    assert Number(-5).found_in("It fell to minus 5 overnight")
    assert Percent(20).found_in("about 20\\% of them")
    assert Money(0.5, "GBP").found_in("a bag is 50p more")
    assert not Money(10.8, "GBP").found_in("a 1080p screen")
